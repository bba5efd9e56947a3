#include <fmt/core.h>

#include <algorithm>

#include "documents/schema_validator.hpp"

namespace kithost::documents {
namespace {

// How strongly each sign says that a branch is the one meant.
constexpr std::ptrdiff_t tag_score = 1000;
constexpr std::ptrdiff_t choice_score = 3;
constexpr std::ptrdiff_t listed_key_score = 4;
constexpr std::ptrdiff_t near_miss_score = 3;

bool takes_type(const SchemaNode& node, const Value& value) {
  const Types type = type_of(value);
  // 1.5 is nearer to a branch for whole numbers than to one for text.
  return (node.possible_types & ((type & types::number) != 0 ? types::number : type)) != 0;
}

/// The keys of a schema that says nothing but `required`.
std::span<const Value> bare_requirement(const SchemaNode& node) {
  return node.source->members().size() == 1 ? node.required : std::span<const Value>();
}

std::string quote_keys(std::span<const Value> keys) {
  std::string text;
  for (const Value& key : keys) text += (text.empty() ? "" : " with ") + quoted(key.as_text());
  return text;
}

Fault too_many_matches(const SchemaNode& first, const SchemaNode& second) {
  if (!bare_requirement(first).empty() && !bare_requirement(second).empty()) {
    return {"bad-value",
            fmt::format("cannot have both {} and {}", quote_keys(first.required),
                        quote_keys(second.required)),
            "remove one of them"};
  }
  return {"bad-value", "fits more than one of its forms, and must fit exactly one",
          fmt::format("it fits {} and {}", show_schema(first), show_schema(second))};
}

Fault ruled_out(const SchemaNode& negated, const Value& value) {
  if (value.is_map() && !bare_requirement(negated).empty()) {
    return {"bad-value", "cannot have " + quote_keys(negated.required), {}};
  }
  const bool is_scalar = !value.is_map() && !value.is_list();
  return {"bad-value", is_scalar ? "cannot be " + describe(value) : "has a form that is ruled out",
          "it must not fit " + show_schema(negated)};
}

}  // namespace

bool Validator::check_branches(const Visit& visit) {
  const SchemaNode& node = visit.node;
  Verdict verdict{visit.wanted};
  for (const SchemaNode* part : node.all_of) {
    if (!verdict.take(check_also(*part, visit))) return false;
  }
  if (!verdict.take(check_alternatives(visit, node.any_of, false))) return false;
  if (!verdict.take(check_alternatives(visit, node.one_of, true))) return false;
  if (node.condition != nullptr && !verdict.take(check_condition(visit))) return false;
  if (node.negated != nullptr && holds(*node.negated, visit.value)) {
    return fail(visit, [&] { return ruled_out(*node.negated, visit.value); });
  }
  return verdict.valid;
}

bool Validator::check_condition(const Visit& visit) {
  const SchemaNode& node = visit.node;
  const bool met = holds(*node.condition, visit.value);
  if (met && visit.wanted.references) {
    check({*node.condition, visit.value, visit.place, {.references = true}});
  }
  const SchemaNode* branch = met ? node.then_branch : node.else_branch;
  return branch == nullptr || check_also(*branch, visit);
}

bool Validator::check_alternatives(const Visit& visit, const SchemaNodes& branches, bool only_one) {
  if (branches.empty()) return true;
  SchemaNodes holding;
  for (const SchemaNode* branch : branches) {
    if (!holds(*branch, visit.value)) continue;
    if (!only_one && visit.wanted.nothing()) return true;
    if (only_one && !holding.empty()) {
      return fail(visit, [&] { return too_many_matches(*holding.front(), *branch); });
    }
    holding.push_back(branch);
  }
  if (holding.empty()) {
    if (visit.wanted.faults) explain_alternatives(visit, branches);
    return false;
  }
  // Only now is it known whose references and warnings count.
  if (!visit.wanted.nothing()) {
    for (const SchemaNode* branch : holding) check_also(*branch, visit);
  }
  return true;
}

void Validator::explain_alternatives(const Visit& visit, const SchemaNodes& branches) {
  SchemaNodes fitting;
  Types offered = 0;
  std::vector<const Value*> choices;
  bool all_are_choices = true;
  bool fitting_are_choices = true;
  for (const SchemaNode* branch : branches) {
    const std::vector<const Value*> own = choices_of(*branch);
    choices.insert(choices.end(), own.begin(), own.end());
    offered |= branch->possible_types;
    all_are_choices = all_are_choices && !own.empty();
    if (!takes_type(*branch, visit.value)) continue;
    fitting.push_back(branch);
    fitting_are_choices = fitting_are_choices && !own.empty();
  }

  const auto is_value = [&](const Value* choice) { return *choice == visit.value; };
  const bool is_no_choice = (fitting.empty() ? all_are_choices : fitting_are_choices) &&
                            std::ranges::none_of(choices, is_value);
  if (is_no_choice) {
    fail(visit, [&] {
      Fault fault = not_a_choice(choices, visit.value);
      if (all_are_choices) return fault;
      fault.complaint = "cannot be " + describe(visit.value);
      if (fault.hint.empty()) fault.hint = "it must fit " + show_schema(visit.node);
      return fault;
    });
  } else if (fitting.empty() && offered != 0) {
    fail(visit, [&] { return wrong_type(offered, visit.value); });
  } else if (!explain_by_tag(visit, fitting) && !explain_by_required(visit, fitting)) {
    const SchemaNode* best = fitting.empty() ? branches.front() : best_branch(fitting, visit.value);
    check({*best, visit.value, visit.place, {.faults = true}});
  }
}

/// When one key tells the branches apart and its value fits none, that is the only fault to name.
bool Validator::explain_by_tag(const Visit& visit, const SchemaNodes& branches) {
  if (branches.size() < 2) return false;
  for (const Member& member : visit.value.members()) {
    std::vector<const Value*> choices;
    const auto refuses_tag = [&](const SchemaNode* branch) {
      for (const SchemaNode* part : conjuncts_of(*branch, budget_)) {
        const auto property = part->properties.find(member.key);
        if (property == part->properties.end()) continue;
        const std::vector<const Value*> own = choices_of(*property->second);
        if (own.empty()) continue;
        choices.insert(choices.end(), own.begin(), own.end());
        return std::ranges::none_of(own, [&](const Value* tag) { return *tag == member.value; });
      }
      return false;
    };
    if (!std::ranges::all_of(branches, refuses_tag)) continue;
    const Place place{&visit.place, &member};
    fail({visit.node, member.value, place, visit.wanted},
         [&] { return not_a_choice(choices, member.value); });
    return true;
  }
  return false;
}

/// When nothing points to one branch, naming the first one's missing key would hide the others.
bool Validator::explain_by_required(const Visit& visit, const SchemaNodes& branches) {
  if (branches.size() < 2 || !visit.value.is_map()) return false;
  const std::ptrdiff_t first_score = score_branch(*branches.front(), visit.value);
  std::vector<std::string> keys;
  for (const SchemaNode* branch : branches) {
    if (score_branch(*branch, visit.value) != first_score) return false;
    std::string missing;
    for (const SchemaNode* part : conjuncts_of(*branch, budget_)) {
      const auto absent = std::ranges::find_if(part->required, [&](const Value& name) {
        return visit.value.find(name.as_text()) == nullptr;
      });
      if (missing.empty() && absent != part->required.end()) missing = quoted(absent->as_text());
    }
    if (missing.empty()) return false;
    if (std::ranges::find(keys, missing) == keys.end()) keys.push_back(std::move(missing));
  }
  if (keys.size() < 2) return false;
  fail(visit, [&] { return Fault{"missing-key", "needs the key " + join_with_or(keys), {}}; });
  return true;
}

/// The values that a schema is limited to, as written. Empty when it is not limited so.
std::vector<const Value*> Validator::choices_of(const SchemaNode& node) {
  std::vector<const Value*> choices;
  for (const SchemaNode* part : conjuncts_of(node, budget_)) {
    if (part->choices != nullptr) {
      for (const Value& choice : part->choices->items()) choices.push_back(&choice);
      break;
    }
    if (part->constant != nullptr) return {part->constant};
  }
  return choices;
}

const SchemaNode* Validator::best_branch(const SchemaNodes& branches, const Value& value) {
  const SchemaNode* best = nullptr;
  std::ptrdiff_t best_score = 0;
  for (const SchemaNode* branch : branches) {
    if (!takes_type(*branch, value)) continue;
    const std::ptrdiff_t score = score_branch(*branch, value);
    if (best == nullptr || score > best_score) {
      best = branch;
      best_score = score;
    }
  }
  return best;
}

std::ptrdiff_t Validator::score_branch(const SchemaNode& branch, const Value& value) {
  const Budget::Level level(budget_);
  // A branch that takes a range of values has more to say than a list of choices.
  std::ptrdiff_t score = choices_of(branch).empty() ? 0 : -1;
  for (const SchemaNode* part : conjuncts_of(branch, budget_)) {
    for (const SchemaNodes* inner : {&part->any_of, &part->one_of}) {
      std::optional<std::ptrdiff_t> best;
      for (const SchemaNode* option : *inner) {
        if (!takes_type(*option, value)) continue;
        const std::ptrdiff_t option_score = score_branch(*option, value);
        best = std::max(best.value_or(option_score), option_score);
      }
      score += best.value_or(0);
    }
    score += value.is_map() ? score_keys(*part, value) : score_entries(*part, value);
  }
  return score;
}

std::ptrdiff_t Validator::score_entries(const SchemaNode& node, const Value& value) {
  const std::span<const Value> entries = value.items();
  std::ptrdiff_t score = value.is_list() && !node.entry_count.contains(entries.size()) ? -1 : 0;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const SchemaNode* schema = node.schema_at(index);
    if (schema == nullptr) break;
    if (takes_type(*schema, entries[index])) ++score;
    if (holds(*schema, entries[index])) ++score;
  }
  return score;
}

std::ptrdiff_t Validator::score_keys(const SchemaNode& node, const Value& value) {
  budget_.spend(node.required.size() + value.members().size());
  std::ptrdiff_t score = 0;
  std::vector<std::string> missing;
  for (const Value& name : node.required) {
    if (value.find(name.as_text()) != nullptr) {
      ++score;
    } else {
      missing.emplace_back(name.as_text());
    }
  }
  for (const Member& member : value.members()) {
    const auto property = node.properties.find(member.key);
    if (property == node.properties.end()) {
      if (!closest(member.key, missing).empty()) score += near_miss_score;
      continue;
    }
    score += listed_key_score;
    const std::size_t choices = choices_of(*property->second).size();
    const std::ptrdiff_t weight = choices == 0 ? 1 : (choices == 1 ? tag_score : choice_score);
    score += holds(*property->second, member.value) ? weight : -weight;
  }
  return score;
}

}  // namespace kithost::documents
