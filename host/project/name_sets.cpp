#include "project/name_sets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "documents/shortlist.hpp"
#include "documents/unicode.hpp"

namespace kithost {
namespace {

using Role = Reference::Role;

/// All that the game's kits say of one set, and all of its names.
class NameSet {
 public:
  NameSet(const Project& project, const std::string& id) : noun_(id) {
    std::ranges::replace(noun_, '-', ' ');
    for (const ManifestPtr& kit : project.catalog.manifests()) {
      if (const Value* entry = kit->source["names"].find(id)) declare(*entry);
    }
    if (const Declaration* kind = project.catalog.search(KH_KIND_CONTENT, id).found) {
      exists_ = true;
      for (const Member& document : project.documents[project.catalog.index_of(*kind)].members())
        names_.push_back(document.key);
    }
    for (const Reference& use : project.name_uses) {
      if (use.role == Role::defines && use.kind == id && !use.id.empty()) names_.push_back(use.id);
    }
    std::ranges::sort(names_);
    names_.erase(std::ranges::unique(names_).begin(), names_.end());
  }

  /// None when the name is right, or may be.
  [[nodiscard]] std::optional<Diagnostic> fault_of(const Reference& mention,
                                                   bool is_incomplete) const {
    if (!exists_ || mention.id.empty() || has(mention.id)) return std::nullopt;
    const std::vector<std::string> near = shortlist_in(mention.id, names_, std::identity());
    if ((is_open_ || is_incomplete) && closest(mention.id, near).empty()) return std::nullopt;
    const std::string hint = suggest(mention.id, near);
    return Diagnostic{Severity::warning, "unknown-name",
                      fmt::format("there is no {} {}", noun_, quoted(mention.id)), mention.location,
                      hint.empty() ? summary_ : hint};
  }

 private:
  void declare(const Value& entry) {
    exists_ = true;
    is_open_ = is_open_ || entry["open"].as_bool();
    ignores_case_ = ignores_case_ || entry["ignoreCase"].as_bool();
    if (summary_.empty()) summary_ = entry["summary"].as_text();
    for (const Value& name : entry["builtIn"].items()) names_.emplace_back(name.as_text());
    if (!entry["pattern"].is_text()) return;
    Diagnostics reported_with_the_manifest;
    patterns_.push_back(
        Schema::compile(Value::map({{"pattern", entry["pattern"]}}), reported_with_the_manifest)
            .value_or(Schema()));
  }

  [[nodiscard]] bool has(const std::string& written) const {
    const std::string name = ignores_case_ ? documents::ascii_lower(written) : written;
    return std::ranges::binary_search(names_, written) ||
           std::ranges::binary_search(names_, name) ||
           std::ranges::any_of(patterns_, [&](const Schema& pattern) {
             Diagnostics ignored;
             return pattern.validate(name, "", ignored);
           });
  }

  std::string noun_;
  std::string summary_;
  std::vector<std::string> names_;
  std::vector<Schema> patterns_;
  bool exists_ = false;  ///< Else it is an absent kit's.
  bool is_open_ = false;
  bool ignores_case_ = false;
};

bool is_strict(const Project& project, std::string_view set) {
  return std::ranges::any_of(project.catalog.manifests(), [&](const ManifestPtr& kit) {
    return kit->source["names"][set]["strict"].as_bool();
  });
}

void add_constant_colors(const Value& look, std::vector<Reference>& uses) {
  if (const Value& constant = look["value"]; constant.is_text())
    uses.push_back({"color", std::string(constant.as_text()), constant.location, Role::mentions});
  for (const char* branch : {"then", "else"}) {
    if (const Value* inner = look.find(branch)) add_constant_colors(*inner, uses);
  }
}

/// The roles under `shows`. Another viewport may know more, so their sets are open.
void add_roles(const Manifest& kit, std::vector<Reference>& uses) {
  for (const Declaration& each : kit.declarations) {
    const Value& shows = each.source["shows"];
    if (each.kind == KH_KIND_EVENT && shows.is_text())
      uses.push_back({"event-role", std::string(shows.as_text()), shows.location, Role::mentions});
    if (each.kind != KH_KIND_COMPONENT) continue;
    for (const Member& role : shows.members())
      uses.push_back({"entity-role", role.key, role.key_location, Role::mentions});
    for (const char* role : {"color", "tintColor"}) add_constant_colors(shows[role], uses);
  }
}

}  // namespace

void note_literal(Project& project, const Field& field, const Value& value,
                  std::vector<Reference> found, Diagnostics& diagnostics) {
  Diagnostics faults;
  field.expects.validate(value, quoted(field.name), faults, &found);
  for (Diagnostic fault : faults.all()) {
    fault.severity = Severity::warning;
    if (!field.expectation.empty()) fault.hint = field.expectation;
    diagnostics.add(std::move(fault));
  }
  for (Reference& use : found) {
    if (use.role != Role::refers_to) project.name_uses.push_back(std::move(use));
  }
}

void check_mentions(const Project& project, Diagnostics& diagnostics) {
  // What has a fault may not have been read, and so has defined nothing.
  const bool is_incomplete = diagnostics.has_errors();
  std::vector<Reference> roles;
  for (const ManifestPtr& kit : project.catalog.manifests()) add_roles(*kit, roles);
  std::set<std::string> faulty_places;
  for (const Diagnostic& each : diagnostics.all()) faulty_places.insert(each.location.to_string());
  std::map<std::string, NameSet> sets;
  for (const std::vector<Reference>* uses : {&project.name_uses, &std::as_const(roles)}) {
    for (const Reference& use : *uses) {
      if (use.role != Role::mentions) continue;
      const NameSet& set = sets.try_emplace(use.kind, project, use.kind).first->second;
      const std::optional<Diagnostic> fault = set.fault_of(use, is_incomplete);
      if (fault && faulty_places.insert(use.location.to_string()).second) diagnostics.add(*fault);
    }
  }
}

void keep_strict_names(Project& project) {
  std::map<std::string, bool> strictness;
  std::erase_if(project.name_uses, [&](const Reference& use) {
    if (use.role != Role::defines) return true;
    const auto [set, is_new] = strictness.try_emplace(use.kind);
    if (is_new) set->second = is_strict(project, use.kind);
    return !set->second;
  });
}

void check_strict_name(const Project& project, const Field& field, const Value& value,
                       Diagnostics& faults) {
  const std::string set(field.schema_source["mentions"].as_text());
  if (set.empty() || !is_strict(project, set)) return;
  const auto fault = NameSet(project, set).fault_of({set, std::string(value.as_text())}, false);
  if (fault) faults.error(fault->code, value.location, fault->message, fault->hint);
}

void check_name_set(const Project& project, const Manifest& kit, const Reference& mark,
                    Diagnostics& diagnostics) {
  const Catalog& catalog = project.catalog;
  const auto is_absent = [&](const Dependency& each) {
    return catalog.manifest(each.id) == nullptr;
  };
  if (std::ranges::any_of(kit.optional, is_absent)) return;
  std::vector<std::string> sets;
  for (const ManifestPtr& each : catalog.manifests()) {
    for (const Member& set : each->source["names"].members()) sets.push_back(set.key);
  }
  for (const Declaration* kind : catalog.all(KH_KIND_CONTENT)) sets.push_back(kind->name);
  if (std::ranges::count(sets, mark.kind) != 0) return;
  const std::string hint = suggest(mark.kind, sets);
  diagnostics.error("unknown-name", mark.location,
                    fmt::format("there is no set of names {}", quoted(mark.kind)),
                    hint.empty() ? "declare it under `names`" : hint);
}

}  // namespace kithost
