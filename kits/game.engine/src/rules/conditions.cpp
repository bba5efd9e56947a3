#include <algorithm>
#include <cmath>

#include "../content/blueprint_reader.hpp"
#include "compiler.hpp"

namespace kits::game_engine {
namespace {

// Below 2^53 it makes no difference whether integers are compared as doubles.
std::optional<kh_range> range_of(const std::vector<Test>& tests) {
  kh_range range{-HUGE_VAL, HUGE_VAL};
  for (const auto& [comparison, operand] : tests) {
    const double bound = operand.constant.as_real();
    if (operand.op != Expression::Op::constant || !operand.constant.is_number() ||
        !(std::abs(bound) < 0x1p53) || comparison == Comparison::ne ||
        comparison == Comparison::in) {
      return std::nullopt;
    }
    if (comparison != Comparison::lt && comparison != Comparison::lte) {
      const bool is_strict = comparison == Comparison::gt;
      range.minimum = std::max(range.minimum, is_strict ? std::nextafter(bound, HUGE_VAL) : bound);
    }
    if (comparison != Comparison::gt && comparison != Comparison::gte) {
      const bool is_strict = comparison == Comparison::lt;
      range.maximum = std::min(range.maximum, is_strict ? std::nextafter(bound, -HUGE_VAL) : bound);
    }
  }
  return tests.empty() ? std::nullopt : std::optional(range);
}

}  // namespace

Condition Compiler::conditions(const Node& source) {
  Condition all;
  all.source = source;
  for (const Node& each : source.items()) all.parts.push_back(condition(each));
  return all;
}

std::vector<Test> Compiler::tests(const Node& map) {
  std::vector<Test> all;
  for (std::size_t index = 0; index < comparison_names.size(); ++index) {
    const Node operand = map[comparison_names[index]];
    if (!operand.exists()) continue;
    const auto comparison = static_cast<Comparison>(index);
    const bool is_order = comparison >= Comparison::lt && comparison <= Comparison::gte;
    if (is_order && !operand.is_number() && !is_expression(operand)) {
      game_.error(operand, codes::wrong_type,
                  kh::format("{} compares numbers", comparison_names[index]),
                  operand.is_text() ? kh::format("for a path, write ={}", operand.as_text()) : "");
    } else if (comparison == Comparison::in && !operand.is_list() && !is_expression(operand)) {
      game_.error(operand, codes::wrong_type, "`in` takes a list");
    }
    const bool is_entity = operand.as_text() == "self" || operand.as_text() == "actor";
    all.push_back({comparison, is_entity ? entity(operand) : value(operand)});
  }
  return all;
}

void Compiler::check_comparisons(std::string_view path, const Node& map) const {
  const Content& content = shared_.content;
  const Words parts = split_path(path);
  const bool is_of_entity = parts.size() > 1 && (parts[0] == "self" || parts[0] == "actor" ||
                                                 shared_.vocabulary.is_entity(parts[0]));
  const bool is_ordered =
      map["lt"].exists() || map["lte"].exists() || map["gt"].exists() || map["gte"].exists();
  if (is_of_entity && is_ordered) {
    const TypedPaths::Found typed = content.typed.find(path.substr(parts[0].size() + 1));
    if (typed.component != nullptr && typed.field == nullptr && typed.rest.empty()) {
      std::string fields;
      for (const std::string& each : typed.component->field_names())
        fields.append(fields.empty() ? "" : ", ").append(each);
      game_.error(map["var"], codes::wrong_type,
                  kh::format("{:?} is a component, not a number", path),
                  kh::format("name one of its fields: {}", fields));
    }
  }
  std::vector<Node> operands = map["in"].items();
  operands.insert(operands.end(), {map["eq"], map["ne"]});
  for (const Node& operand : operands) {
    if (!is_expression(operand)) check_compared_name(path, operand);
  }
}

void Compiler::check_compared_name(std::string_view path, const Node& name) const {
  if (name.as_text().empty()) return;
  const Content& content = shared_.content;
  const Words parts = split_path(path);
  Node entry;
  if (parts.size() == 3 && parts[0] == "quests" && parts[2] == "status") {
    entry = Signature::of(game_, QuestChange::Meta::id).manifest(game_)["fields"]["status"];
  } else if (parts.size() == 2 && parts[0] == "event") {
    if (triggers_.size() == 1) entry = triggers_[0].event.manifest(game_)["fields"][parts[1]];
  } else if (!shared_.old_names && !shared_.vocabulary.is_variable(parts[0]) &&
             !find_local(parts[0])) {
    entry = content.typed.entry_at(game_, path);
  }
  for (const char* mark : {"refersTo", "defines", "mentions"}) {
    if (entry[mark].is_text()) game_.mention_name(entry[mark].as_text(), name);
  }
  Words choices;
  for (const Node& choice : entry["enum"].items()) choices.emplace_back(choice.as_text());
  if (choices.empty() || std::ranges::count(choices, name.as_text()) != 0) return;
  game_.warning(name, codes::unknown_name, kh::format("{:?} is never {:?}", path, name.as_text()),
                hint_for(game_, name.as_text(), choices));
}

void Compiler::check_compared_names(const Node& where, const Expression& formula) const {
  for (const Expression& operand : formula.operands) check_compared_names(where, operand);
  if (formula.op != Expression::Op::compare) return;
  for (std::size_t side = 0; side < 2; ++side) {
    const Expression& path = formula.operands[side];
    const Value& text = formula.operands[1 - side].constant;
    if (path.op != Expression::Op::read || formula.comparison == Comparison::in) continue;
    check_compared_name(path.reference.text,
                        game_.node(Value(kh::Text(text_of(game_, text))).from(where)));
  }
}

Condition Compiler::condition(const Node& source) {
  if (source.is_list()) return conditions(source);
  Condition made;
  made.source = source;
  if (source.is_bool()) {
    made.kind = source.as_bool() ? Condition::Kind::all : Condition::Kind::any;
    return made;
  }
  if (is_expression(source)) {
    made.kind = Condition::Kind::value;
    made.value = value(source);
    return made;
  }
  Words others(comparison_names.begin(), comparison_names.end());
  if (source["var"].exists()) {
    others.emplace_back("var");
    check_keys(game_, source, "a comparison", others);
    const std::string_view text = source["var"].as_text();
    made.kind = Condition::Kind::value;
    made.value = source["var"].is_text()
                     ? formula(source["var"], text.substr(text.starts_with('=') ? 1 : 0))
                     : value(source["var"]);
    for (const char* comparison : {"eq", "ne"}) {
      const Node operand = source[comparison];
      if (operand.as_text() != "self" && operand.as_text() != "actor")
        check_literal(made.value.reference, operand);
    }
    made.tests = tests(source);
    if (made.value.op == Expression::Op::read) made.range = range_of(made.tests);
    check_comparisons(text.substr(text.starts_with('=') ? 1 : 0), source);
    return made;
  }
  others.emplace_back("as");
  const auto item = verb_of(source, others);
  if (!item) return made;
  const auto& [name, given] = *item;
  if (name.as_text() == "all" || name.as_text() == "any" || name.as_text() == "not") {
    check_keys(game_, source, name.as_text() == "not" ? "a negation" : "a group",
               {std::string(name.as_text())});
    made = conditions(given);
    made.source = source;
    made.kind = name.as_text() == "all"   ? Condition::Kind::all
                : name.as_text() == "any" ? Condition::Kind::any
                                          : Condition::Kind::negation;
    return made;
  }

  const std::optional<Signature> verb = find_verb(name, {"var", "all", "any", "not"});
  if (!verb) return made;
  const std::string_view kind = verb->manifest(game_)["kind"].as_text();
  if (kind != "condition" && kind != "query") {
    game_.error(name, codes::not_allowed,
                kh::format("{} is an action, not a condition", verb->name()),
                "put it under `then`");
    return made;
  }
  made.kind = Condition::Kind::call;
  Arguments arguments = gather(*verb, name, given);
  if (verb->kit() == "game.engine") check_own_verb(verb->name(), name, arguments);
  made.call = call_site(*verb, name, arguments);
  made.tests = tests(source);
  keep_result(made.call, source["as"]);
  return made;
}

}  // namespace kits::game_engine
