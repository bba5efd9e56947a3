#pragma once

#include <string>
#include <vector>

#include "project/project.hpp"

namespace kithost {

/// How `Project::references` and content edits name a document or a config.
std::string target_of(const Declaration& kind, std::string_view id);
std::string config_target(std::string_view kit);

/// Each fills in defaults, reports faults, and notes the references and faulty kits in the project.
void apply_config_schema(Project& project, const Manifest& kit, Value& config,
                         Diagnostics& diagnostics);
void check_references(Project& project, Diagnostics& diagnostics);

/// The schema of each content kind, with the keys that other kits add to it.
class ContentSchemas {
 public:
  ContentSchemas(Project& project, Diagnostics& diagnostics);

  /// As `apply_config_schema`, for a document.
  void apply(const Declaration& kind, const std::string& id, Value& document);

 private:
  struct AddedKey {
    const Extension* extension;
    const Manifest* kit;
  };

  void gather_added_keys();
  [[nodiscard]] bool lacks_a_dependency(const Manifest& kit) const;
  void add_key(const Declaration& kind, const AddedKey& added);

  Project& project_;
  const Catalog& catalog_;
  Diagnostics& diagnostics_;
  std::vector<std::vector<AddedKey>> added_keys_;
};

}  // namespace kithost
