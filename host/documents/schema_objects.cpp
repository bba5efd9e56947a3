#include <fmt/core.h>

#include <algorithm>

#include "documents/schema_validator.hpp"

namespace kithost::documents {
namespace {

bool is_closed(const SchemaNode& node) {
  return node.other_properties != nullptr && node.other_properties->refuses_all;
}

/// It lists some keys, and says nothing about the others.
bool is_open(const SchemaNode& node) {
  return !node.properties.empty() && node.other_properties == nullptr &&
         node.pattern_properties.empty();
}

bool mentions(const SchemaNode& node, std::string_view key) {
  const auto is_key = [&](const Value& name) { return name.as_text() == key; };
  const auto in_dependency = [&](const Member* dependency) {
    return dependency->key == key || std::ranges::any_of(dependency->value.items(), is_key);
  };
  return node.properties.contains(key) || std::ranges::any_of(node.required, is_key) ||
         std::ranges::any_of(node.key_dependencies, in_dependency) ||
         std::ranges::any_of(node.schema_dependencies,
                             [&](const auto& entry) { return entry.first == key; }) ||
         std::ranges::any_of(node.pattern_properties,
                             [&](const auto& entry) { return entry.first.matches(key); });
}

std::vector<std::string> listed_keys(const SchemaNode& node) {
  std::vector<std::string> keys;
  for (const Member* member : (*node.source)["properties"].members_as_written()) {
    if (!node.properties.at(member->key)->refuses_all) keys.push_back(member->key);
  }
  return keys;
}

const Location& key_location_of(const Member& member) {
  return member.key_location.file ? member.key_location : member.value.location;
}

}  // namespace

bool Validator::check_map(const Visit& visit) {
  const std::span<const Member> members = visit.value.members();
  Verdict verdict{visit.wanted};
  if (!verdict.take(check_size(visit, visit.node.key_count, members.size()))) return false;
  if (!verdict.take(check_required(visit))) return false;

  if (visit.wanted.nothing()) {
    for (const Member& member : members) {
      if (!check_member(visit, member)) return false;
    }
  } else {
    // People read faults from the top of the file down.
    for (const Member* member : visit.value.members_as_written()) {
      if (!verdict.take(check_member(visit, *member))) return false;
    }
  }
  verdict.take(check_dependencies(visit));
  if (visit.wanted.faults && is_open(visit.node)) warn_of_near_misses(visit);
  return verdict.valid;
}

bool Validator::check_member(const Visit& visit, const Member& member) {
  const SchemaNode& node = visit.node;
  budget_.spend((1 + node.pattern_properties.size()) * (1 + member.key.size() / 64));
  Verdict verdict{visit.wanted};
  if (node.property_names != nullptr) {
    Value key(member.key);
    key.location = key_location_of(member);
    const Place place{&visit.place, &member, 0, true};
    if (!verdict.take(check({*node.property_names, key, place, visit.wanted}))) return false;
  }

  const Place place{&visit.place, &member};
  for (const SchemaNode* schema : node.schemas_for(member.key)) {
    if (schema == node.other_properties && schema->refuses_all) {
      report_unknown_key(visit, member);
      return false;
    }
    if (!verdict.take(check({*schema, member.value, place, visit.wanted}))) return false;
  }
  return verdict.valid;
}

void Validator::report_unknown_key(const Visit& visit, const Member& member) {
  fail(visit, key_location_of(member), [&] {
    std::vector<std::string> keys = absent_keys(visit);
    if (closest(member.key, keys).empty()) keys = listed_keys(visit.node);
    std::string hint = suggest(member.key, keys);
    bool has_near_miss = !closest(member.key, keys).empty();
    if (member.value.is_null() && member.key.find(':') != std::string::npos) {
      hint = "put a space after the colon";
      has_near_miss = false;
    } else if (hint.empty() && !visit.node.pattern_properties.empty()) {
      hint = "a key may match the pattern " +
             quoted(visit.node.pattern_properties.front().first.source);
    }
    return Fault{"unknown-key", "has no key " + quoted(member.key), std::move(hint), has_near_miss};
  });
}

std::vector<std::string> Validator::absent_keys(const Visit& visit) {
  budget_.spend(visit.node.properties.size());
  std::vector<std::string> keys;
  for (const auto& [key, schema] : visit.node.properties) {
    if (!schema->refuses_all && visit.value.find(key) == nullptr) keys.emplace_back(key);
  }
  return keys;
}

/// The absent keys that an `unknown-key` error already suggests.
std::set<std::string> Validator::misspelt_keys(const Visit& visit) {
  std::set<std::string> misspelt;
  if (!is_closed(visit.node) || is_full(diagnostics_)) return misspelt;
  const std::vector<std::string> absent = absent_keys(visit);
  for (const Member& member : visit.value.members()) {
    if (visit.node.schemas_for(member.key).front() != visit.node.other_properties) continue;
    budget_.spend(absent.size());
    const std::string_view meant = closest(member.key, absent);
    if (!meant.empty()) misspelt.emplace(meant);
  }
  return misspelt;
}

bool Validator::check_required(const Visit& visit) {
  budget_.spend(visit.node.required.size());
  std::optional<std::set<std::string>> misspelt;
  for (const Value& name : visit.node.required) {
    const std::string_view key = name.as_text();
    if (visit.value.find(key) != nullptr) continue;
    if (!visit.wanted.faults) return false;
    if (!misspelt) misspelt = misspelt_keys(visit);
    if (misspelt->contains(std::string(key))) continue;
    fail(visit, [&] {
      const Value& description = (*visit.node.source)["properties"][key]["description"];
      return Fault{"missing-key", "needs the key " + quoted(key),
                   std::string(description.as_text())};
    });
  }
  return !misspelt.has_value();
}

bool Validator::check_dependencies(const Visit& visit) {
  budget_.spend(visit.node.key_dependencies.size() + visit.node.schema_dependencies.size());
  Verdict verdict{visit.wanted};
  for (const Member* dependency : visit.node.key_dependencies) {
    const Member* present = visit.value.member(dependency->key);
    if (present == nullptr) continue;
    budget_.spend(dependency->value.items().size());
    for (const Value& name : dependency->value.items()) {
      if (visit.value.find(name.as_text()) != nullptr) continue;
      fail(visit, key_location_of(*present), [&] {
        return Fault{"missing-key",
                     fmt::format("needs the key {}, because it has {}", quoted(name.as_text()),
                                 quoted(dependency->key)),
                     {}};
      });
      if (!verdict.take(false)) return false;
    }
  }
  for (const auto& [key, schema] : visit.node.schema_dependencies) {
    if (visit.value.find(key) != nullptr && !verdict.take(check_also(*schema, visit))) return false;
  }
  return verdict.valid;
}

void Validator::warn_of_near_misses(const Visit& visit) {
  std::optional<std::vector<std::string>> absent;
  SchemaNodes relatives;
  for (const Member& member : visit.value.members()) {
    if (is_full(diagnostics_)) return;
    if (visit.node.properties.contains(member.key)) continue;
    if (!absent) absent = absent_keys(visit);
    budget_.spend(absent->size());
    if (closest(member.key, *absent).empty()) continue;

    if (relatives.empty()) relatives = schemas_at(visit.place);
    budget_.spend(relatives.size());
    const auto knows_key = [&](const SchemaNode* node) { return mentions(*node, member.key); };
    if (std::ranges::any_of(relatives, knows_key)) continue;
    diagnostics_.warning("unknown-key", key_location_of(member),
                         fmt::format("{} has no key {}", name_of(visit.place), quoted(member.key)),
                         suggest(member.key, *absent));
  }
}

/// Every schema that could apply at a place, by any branch of any schema above it.
SchemaNodes Validator::schemas_at(const Place& place) {
  if (place.parent == nullptr) return relatives_of({&root_}, budget_);
  SchemaNodes schemas;
  for (const SchemaNode* parent : schemas_at(*place.parent)) {
    if (place.member != nullptr) {
      const SchemaNodes given = parent->schemas_for(place.member->key);
      schemas.insert(schemas.end(), given.begin(), given.end());
      continue;
    }
    for (const SchemaNode* given : {parent->schema_at(place.index), parent->contains}) {
      if (given != nullptr) schemas.push_back(given);
    }
  }
  return relatives_of(schemas, budget_);
}

}  // namespace kithost::documents
