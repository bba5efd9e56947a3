#include "project/content_schemas.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace kithost {
namespace {

void find_formulas(const Value& value, std::set<std::string>& places) {
  if (value.as_text().starts_with('=')) places.insert(value.location.to_string());
  for (const Value& item : value.items()) find_formulas(item, places);
  for (const Member& member : value.members()) find_formulas(member.value, places);
}

void apply_schema(Project& project, const std::string& target, const Schema& schema, Value& value,
                  std::string_view subject, const Manifest& viewer, Diagnostics& diagnostics) {
  std::vector<Reference> found;
  Diagnostics faults;
  std::set<std::string> formulas;
  if (!schema.apply(value, subject, faults, &found)) {
    project.faulty_kits.insert(viewer.id);
    find_formulas(value, formulas);
  }
  for (Diagnostic fault : faults.all()) {
    if (fault.code == "wrong-type" && formulas.contains(fault.location.to_string()))
      fault.hint =
          "this value is literal, and `=` computes nothing here; to follow an option, write a "
          "patch with an `if` for each value";
    diagnostics.add(std::move(fault));
  }
  for (Reference& reference : found) {
    if (reference.role == Reference::Role::refers_to) {
      project.references[target].push_back({std::move(reference), &viewer});
    } else {
      project.name_uses.push_back(std::move(reference));
    }
  }
}

}  // namespace

std::string target_of(const Declaration& kind, std::string_view id) {
  return fmt::format("{}/{}", kind.qualified_name(), id);
}

std::string config_target(std::string_view kit) { return fmt::format("config/{}", kit); }

void apply_config_schema(Project& project, const Manifest& kit, Value& config,
                         Diagnostics& diagnostics) {
  project.references.erase(config_target(kit.id));
  apply_schema(project, config_target(kit.id), kit.config, config,
               fmt::format("the config of {}", kit.id), kit, diagnostics);
}

void check_references(Project& project, Diagnostics& diagnostics) {
  for (const auto& [target, references] : project.references) {
    for (const auto& [reference, viewer] : references) {
      if (!project.check_reference(reference, *viewer, &diagnostics)) {
        project.faulty_kits.insert(viewer->id);
      }
    }
  }
}

ContentSchemas::ContentSchemas(Project& project, Diagnostics& diagnostics)
    : project_(project),
      catalog_(project.catalog),
      diagnostics_(diagnostics),
      added_keys_(catalog_.all(KH_KIND_CONTENT).size()) {
  gather_added_keys();
}

void ContentSchemas::gather_added_keys() {
  for (const ManifestPtr& kit : catalog_.manifests()) {
    for (const Extension& extension : kit->extensions) {
      const Mention& mention = extension.kind;
      Lookup lookup = catalog_.resolve(KH_KIND_CONTENT, mention.name, kit.get());
      // A qualified name may reach any kit that is present, and is idle when that is not.
      if (const auto dot = mention.name.rfind('.'); dot != std::string::npos) {
        if (catalog_.manifest(mention.name.substr(0, dot)) == nullptr) continue;
        lookup = catalog_.resolve(KH_KIND_CONTENT, mention.name);
      }
      if (lookup.found == nullptr && lacks_a_dependency(*kit)) continue;
      if (lookup.or_report(mention.location, diagnostics_) != nullptr) {
        add_key(*lookup.found, {&extension, kit.get()});
      }
    }
  }
}

bool ContentSchemas::lacks_a_dependency(const Manifest& kit) const {
  return std::ranges::any_of(
      kit.required, [&](const Dependency& each) { return catalog_.manifest(each.id) == nullptr; });
}

void ContentSchemas::add_key(const Declaration& kind, const AddedKey& added) {
  std::vector<AddedKey>& keys = added_keys_[catalog_.index_of(kind)];
  const std::string& key = added.extension->key;
  const auto rival =
      std::ranges::find(keys, key, [](const AddedKey& each) { return each.extension->key; });
  if (rival == keys.end() && kind.source["schema"]["properties"].find(key) == nullptr) {
    keys.push_back(added);
    return;
  }
  diagnostics_.error("duplicate-name", added.extension->location,
                     fmt::format("{} already has the key {}, from {}", kind.name, quoted(key),
                                 rival == keys.end() ? kind.kit : rival->kit->id));
}

// Added keys are set aside while the owner's schema runs, since each has a schema of its own.
void ContentSchemas::apply(const Declaration& kind, const std::string& id, Value& document) {
  const std::string target = target_of(kind, id);
  std::vector<Member> added;
  for (const auto& [extension, kit] : added_keys_[catalog_.index_of(kind)]) {
    if (!document.is_map() && !document.is_null()) break;
    const Member* given = document.member(extension->key);
    if (given == nullptr && extension->default_value.is_null()) continue;
    added.push_back(given != nullptr ? *given
                                     : Member{extension->key, extension->default_value, {}, 0});
    document.erase(extension->key);
    apply_schema(project_, target, extension->schema, added.back().value, quoted(extension->key),
                 *kit, diagnostics_);
  }
  const bool takes_an = std::string_view("aeiou").find(kind.name[0]) != std::string_view::npos;
  apply_schema(project_, target, kind.schema, document,
               kind.file.empty() ? fmt::format("{} {}", takes_an ? "an" : "a", kind.name)
                                 : fmt::format("the {} document", kind.name),
               *catalog_.manifest(kind.kit), diagnostics_);
  for (Member& member : added) {
    document.set(member.key, std::move(member.value), member.key_location);
  }
}

std::vector<Reference> check_field(const Project& project, const Declaration& owner,
                                   const Field& field, const Value& value, std::string_view subject,
                                   Diagnostics& faults) {
  std::vector<Reference> references;
  field.schema.validate(value, subject, faults, &references);
  for (const Reference& reference : references) {
    project.check_reference(reference, *project.catalog.manifest(owner.kit), &faults);
  }
  return references;
}

}  // namespace kithost
