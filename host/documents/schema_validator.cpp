#include "documents/schema_validator.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "documents/compare.hpp"
#include "documents/numbers.hpp"
#include "documents/schema_keywords.hpp"
#include "documents/unicode.hpp"

namespace kithost::documents {
namespace {

/// A longer path loses its first steps, since the last say the most.
constexpr std::size_t longest_path = 90;

bool is_within_bounds(const SchemaNode& node, const Value& number) {
  const auto passes = [&](const Value* bound, auto accepts) {
    return bound == nullptr || accepts(compare_numbers(number, *bound));
  };
  return passes(node.minimum, [](auto order) { return std::is_gteq(order); }) &&
         passes(node.exclusive_minimum, [](auto order) { return std::is_gt(order); }) &&
         passes(node.maximum, [](auto order) { return std::is_lteq(order); }) &&
         passes(node.exclusive_maximum, [](auto order) { return std::is_lt(order); });
}

}  // namespace

bool Validator::validate(const Value& value) {
  return check({root_, value, Place{}, {.faults = true, .references = references_ != nullptr}});
}

bool Validator::holds(const SchemaNode& node, const Value& value) {
  return check({node, value, Place{}, {}});
}

bool Validator::check_also(const SchemaNode& node, const Visit& visit) {
  return check({node, visit.value, visit.place, visit.wanted});
}

bool Validator::check(const Visit& visit) {
  const Budget::Level level(budget_);
  const SchemaNode& node = visit.node;
  const Value& value = visit.value;
  if (node.refuses_all) {
    return fail(visit, [] { return Fault{"not-allowed", "is not allowed here", "remove it"}; });
  }
  // Any other complaint about a value of the wrong type would be noise.
  if (node.own_types != types::any && (node.own_types & type_of(value)) == 0) {
    return fail(visit, [&] { return wrong_type(node.own_types, value); });
  }
  if (!check_choices(visit)) return false;

  Verdict verdict{visit.wanted};
  if (value.is_number()) verdict.take(check_number(visit));
  if (value.is_text()) verdict.take(check_text(visit));
  if (value.is_list()) verdict.take(check_list(visit));
  if (value.is_map()) verdict.take(check_map(visit));
  if (node.is_meta_schema) verdict.take(check_meta_schema(visit));
  if (node.target != nullptr) verdict.take(check_target(visit));
  if (!verdict.valid && !visit.wanted.faults) return false;

  verdict.take(check_branches(visit));
  if (verdict.valid) collect_reference(visit);
  return verdict.valid;
}

bool Validator::check_target(const Visit& visit) {
  const SchemaNode& target = *visit.node.target;
  const bool is_scalar = !visit.value.is_list() && !visit.value.is_map();
  if (is_scalar || !visit.wanted.nothing()) return check_also(target, visit);

  const Pairing pairing{&target, &visit.value};
  if (const auto known = verdicts_.find(pairing); known != verdicts_.end()) return known->second;
  const bool valid = check_also(target, visit);
  verdicts_.emplace(pairing, valid);
  return valid;
}

bool Validator::check_meta_schema(const Visit& visit) {
  budget_.spend(weight_of(visit.value));
  Diagnostics unheard;
  return check_schema_form(visit.value, UnknownKeywords::allowed,
                           visit.wanted.faults ? diagnostics_ : unheard);
}

bool Validator::check_choices(const Visit& visit) {
  const SchemaNode& node = visit.node;
  if (node.constant != nullptr && *node.constant != visit.value) {
    return fail(visit, [&] { return not_a_choice({&node.constant, 1}, visit.value); });
  }
  if (node.choices == nullptr ||
      std::ranges::binary_search(node.sorted_choices, &visit.value, comes_before)) {
    return true;
  }
  return fail(visit, [&] { return not_a_choice(choices_of(node), visit.value); });
}

bool Validator::check_number(const Visit& visit) {
  const SchemaNode& node = visit.node;
  if (!is_within_bounds(node, visit.value)) {
    return fail(visit, [&] { return out_of_bounds(node, visit.value); });
  }
  if (node.multiple_of == nullptr || is_multiple(visit.value, *node.multiple_of)) return true;
  return fail(visit, [&] {
    return Fault{"bad-value",
                 fmt::format("must be a multiple of {}, not {}", to_json(*node.multiple_of),
                             to_json(visit.value)),
                 {}};
  });
}

bool Validator::check_text(const Visit& visit) {
  const SchemaNode& node = visit.node;
  const std::string_view text = visit.value.as_text();
  budget_.spend(text.size() / 64);
  if (!check_size(visit, node.length, count_characters(text))) return false;
  if (!node.pattern || node.pattern->matches(text)) return true;
  return fail(visit, [&] {
    return Fault{"bad-value", "cannot be " + quoted(text),
                 "it must match the pattern " + printable(node.pattern->source.substr(0, 200))};
  });
}

bool Validator::check_size(const Visit& visit, const SizeRange& range, std::size_t size) {
  return range.contains(size) || fail(visit, [&] { return wrong_size(range, size, visit.value); });
}

bool Validator::check_list(const Visit& visit) {
  const SchemaNode& node = visit.node;
  const std::span<const Value> entries = visit.value.items();
  Verdict verdict{visit.wanted};
  if (!verdict.take(check_size(visit, node.entry_count, entries.size()))) return false;

  for (std::size_t index = 0; index < entries.size(); ++index) {
    const SchemaNode* schema = node.schema_at(index);
    if (schema == nullptr) break;
    const Place place{&visit.place, nullptr, index};
    if (!verdict.take(check({*schema, entries[index], place, visit.wanted}))) return false;
  }
  if (node.contains != nullptr && !verdict.take(check_contains(visit))) return false;
  if (node.unique_entries) verdict.take(check_unique(visit));
  return verdict.valid;
}

bool Validator::check_contains(const Visit& visit) {
  const SchemaNode& schema = *visit.node.contains;
  const std::span<const Value> entries = visit.value.items();
  bool found = false;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    if (!holds(schema, entries[index])) continue;
    if (!visit.wanted.references) return true;
    found = true;
    check({schema, entries[index], Place{&visit.place, nullptr, index}, {.references = true}});
  }
  return found || fail(visit, [&] {
           return Fault{"bad-value", "lacks an entry that it needs",
                        "one entry must fit " + show_schema(schema)};
         });
}

bool Validator::check_unique(const Visit& visit) {
  const std::span<const Value> entries = visit.value.items();
  budget_.spend(weight_of(visit.value));
  std::set<const Value*, decltype(&comes_before)> seen(comes_before);
  Verdict verdict{visit.wanted};
  for (const Value& entry : entries) {
    const auto insertion = seen.insert(&entry);
    if (insertion.second) continue;
    fail(visit, entry.location, [&] {
      return Fault{"bad-value",
                   fmt::format("holds {} more than once",
                               entry.is_map() || entry.is_list() ? "this entry" : describe(entry)),
                   fmt::format("it repeats entry {}; remove one of them",
                               *insertion.first - entries.data() + 1)};
    });
    if (!verdict.take(false)) break;
  }
  return verdict.valid;
}

void Validator::collect_reference(const Visit& visit) {
  if (!visit.wanted.references || !visit.value.is_text()) return;
  // A key is checked as a passing copy, so its member stands for it.
  const void* identity = &visit.value;
  if (visit.place.is_key) identity = visit.place.member;
  for (std::size_t role = 0; role < visit.node.marks.size(); ++role) {
    const Value* kind = visit.node.marks[role];
    if (kind == nullptr || !collected_.emplace(identity, kind->as_text(), role).second) continue;
    references_->push_back({std::string(kind->as_text()), std::string(visit.value.as_text()),
                            visit.value.location, static_cast<Reference::Role>(role)});
  }
}

std::string Validator::name_of(const Place& place) const {
  if (place.parent == nullptr) return std::string(subject_);
  if (place.is_key) return "a key of " + name_of(*place.parent);
  if (place.member == nullptr && place.parent->parent == nullptr) {
    return fmt::format("entry {} of {}", place.index + 1, subject_);
  }

  std::string path;
  for (const Place* step = &place; step->parent != nullptr; step = step->parent) {
    const std::string text = step->member != nullptr
                                 ? '.' + step->member->key.substr(0, 8 * longest_path)
                                 : fmt::format("[{}]", step->index);
    if (!path.empty() && path.size() + text.size() > longest_path) {
      return quoted((path.starts_with('.') ? ".." : "...") + path);
    }
    path.insert(0, text);
  }
  return quoted(path.starts_with('.') ? path.substr(1) : path);
}

}  // namespace kithost::documents
