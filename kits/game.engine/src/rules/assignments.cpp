// `set_state` and `add_state`, and the checks of a literal against the path that it meets.

#include <algorithm>
#include <utility>

#include "compiler.hpp"

namespace kits::game_engine {
namespace {

const char* type_of(const Value& value) {
  if (value.is_bool()) return "true or false";
  if (value.is_number()) return "a number";
  return value.is_list() ? "a list" : value.is_map() ? "a map" : "text";
}

/// Without the marks that other languages put round an expression.
std::string_view bare_expression(std::string_view text) {
  if (text.starts_with('$')) text.remove_prefix(1);
  if (text.starts_with('{') && text.ends_with('}')) text = text.substr(1, text.size() - 2);
  return text;
}

/// What `add_state: {x: 1}` or `set_state: {x: =x + 1}` adds, if that is a constant integer.
std::optional<std::int64_t> increment_of(const Assignment& assignment, bool adds) {
  using enum Expression::Op;
  const Expression& value = assignment.value;
  const bool is_sum = !adds && (value.op == add || value.op == subtract) &&
                      value.operands[0].op == read &&
                      value.operands[0].reference.own_field == assignment.target.own_field;
  if (!adds && !is_sum) return std::nullopt;
  const Expression& amount = adds ? value : value.operands[1];
  if (amount.op != constant || !amount.constant.is_integer() ||
      !std::in_range<std::int32_t>(amount.constant.as_integer())) {
    return std::nullopt;
  }
  return value.op == subtract ? -amount.constant.as_integer() : amount.constant.as_integer();
}

}  // namespace

void Compiler::assignments(Action& action, const Node& verb, const Node& given) {
  const bool is_wrapped = given["values"].is_map();
  const bool has_target = given["target"].exists() && given.size() > 1;
  const Node values = is_wrapped ? given["values"] : given;
  if (!values.is_map() || values.size() == 0 ||
      (given["path"].is_text() && given["value"].exists())) {
    return game_.error(given.exists() ? given : verb, codes::wrong_type,
                       kh::format("{} takes a map from paths to values", verb.as_text()),
                       kh::format("write {{{}: {{{}: VALUE}}}}", verb.as_text(),
                                  given["path"].is_text() ? given["path"].as_text() : "PATH"));
  }
  const std::optional<Selectors> outer = each_;
  std::vector<std::pair<Node, Node>> members = values.members();
  if (has_target) {
    action.target = entity(given["target"]);
    const std::string_view name = given["target"].as_text();
    if (name != "self")
      each_ = shared_.vocabulary.is_entity(name) ? shared_.selectors(given["target"]) : Selectors();
    if (!is_wrapped)
      std::erase_if(members, [](const auto& each) { return each.first.as_text() == "target"; });
  }
  for (const auto& [key, value] : members) assignment(action, key, value);
  each_ = outer;
  for (std::size_t index = 0; index < members.size(); ++index) {
    action.assignments[index].value = value(members[index].second);
  }
  if (members.size() != 1 || action.may_move) return;
  const Assignment& only = action.assignments.front();
  const bool is_at_hand =
      only.value.op == Expression::Op::constant ||
      (only.value.op == Expression::Op::read && only.value.reference.is_whole_local());
  action.is_plain_set = action.kind == Action::Kind::set && !action.target && is_at_hand &&
                        only.target.root == Reference::Root::path && !only.target.owner;
  if (const auto increment = increment_of(only, action.kind == Action::Kind::add)) {
    action.counter = only.target.own_field;
    action.increment = *increment;
  }
}

void Compiler::assignment(Action& action, const Node& key, const Node& given) {
  const std::string_view path = key.as_text();
  Reference target = reference(key, path, true);
  if (action.target) target.own_field = 0;
  permit_write(action.source, target);
  const std::string name(path);
  if (std::ranges::count(let_names_, name) != 0 && !action.target &&
      (action.kind == Action::Kind::add || given.as_text() != "=" + name)) {
    game_.warning(key, codes::shadowed_name,
                  kh::format("this writes a field of self, and not the {:?} of `let`", name),
                  kh::format("to change that, write {{let: {{{}: VALUE}}}}; for the field, self.{}",
                             name, name));
  }
  const bool is_on_entity = target.owner || target.root != Reference::Root::path;
  const auto typed = shared_.content.typed.find(path.substr(path.find('.') + 1));
  if (action.kind == Action::Kind::add && !given.is_number() && !is_expression(given)) {
    game_.error(given, codes::wrong_type, "only a number can be added",
                given.is_text()
                    ? kh::format("for a path, write ={}", bare_expression(given.as_text()))
                    : "");
  } else if (is_on_entity && typed.field != nullptr && typed.rest.empty()) {
    if (action.kind == Action::Kind::set && !is_computed(given)) {
      static_cast<void>(typed.component->fits(game_, *typed.field, given));
    }
  } else if (action.kind == Action::Kind::set) {
    check_literal(target, given);
  }
  for (const std::string& part : split_path(path))
    action.may_move |= part == "x" || part == "y" || part == "tags" || part == "archetype";
  action.assignments.push_back({std::move(target), {}});
}

void Compiler::check_literal(const Reference& path, const Node& literal) const {
  if (literal.is_null() || is_computed(literal)) return;
  const std::string_view text = bare_expression(literal.as_text());
  const std::size_t dot = text.find('.');
  const std::string_view root = text.substr(0, dot);
  const Vocabulary& known = shared_.vocabulary;
  const bool looks_like_a_path =
      dot != std::string_view::npos && dot + 1 < text.size() && text[dot + 1] != ' ' &&
      !shared_.content.texts.is_key(text) && !game_.has_asset(text) &&
      (root == "self" || root == "actor" || root == "event" || find_local(root) ||
       known.is_entity(root) || known.is_variable(root) ||
       shared_.content.typed.begins_state(root));
  const std::string as_path = kh::format("to work it out, write ={}", text);
  const Value& declared = path.declared;
  const bool is_mistyped =
      (declared.is_bool() && !literal.is_bool()) || (declared.is_number() && !literal.is_number());
  if (is_mistyped) {
    game_.error(
        literal, codes::wrong_type,
        kh::format("{:?} is {}, and this is {}", path.text, type_of(declared), type_of(literal)),
        looks_like_a_path    ? as_path
        : declared.is_bool() ? "write true or false"
                             : "write a number with no quotes, or = and an expression");
  } else if (looks_like_a_path) {
    game_.warning(
        literal, codes::literal_path,
        kh::format("this is the text {:?}, not what is at that path", literal.as_text()),
        kh::format("{}; if the text is meant, write \"='{}'\"", as_path, literal.as_text()));
  }
}

}  // namespace kits::game_engine
