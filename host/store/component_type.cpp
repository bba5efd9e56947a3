#include "store/component_type.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace kithost {
namespace {

std::vector<std::uint32_t> resolve_all(const std::vector<Mention>& mentions, const Manifest& viewer,
                                       const Catalog& catalog, Diagnostics& diagnostics) {
  std::vector<std::uint32_t> indexes;
  for (const Mention& mention : mentions) {
    if (catalog.is_of_absent_kit(mention.name, viewer)) continue;
    const Lookup lookup = catalog.resolve(KH_KIND_COMPONENT, mention.name, &viewer);
    if (lookup.or_report(mention.location, diagnostics) != nullptr) {
      indexes.push_back(catalog.index_of(*lookup.found));
    }
  }
  return indexes;
}

}  // namespace

ComponentTypes link_components(const Catalog& catalog, Diagnostics& diagnostics) {
  ComponentTypes types;
  std::vector<std::vector<std::uint32_t>> required;
  for (const Declaration* declaration : catalog.all(KH_KIND_COMPONENT)) {
    const Manifest& kit = *catalog.manifest(declaration->kit);
    const auto event = [&](const char* suffix) {
      return catalog.index_of(*catalog.find(KH_KIND_EVENT, kit.id, declaration->name + suffix));
    };
    ComponentType& type = types.emplace_back();
    type.declaration = declaration;
    type.record = declaration->record.get();
    type.size = type.record->size();
    type.is_plain = type.record->is_plain();
    for (const Field& field : type.record->fields()) {
      if (owns_memory(field.type))
        type.owners.push_back({&field, static_cast<std::uint32_t>(type.cells.size())});
      type.cells.push_back({field.offset, field.size});
    }
    type.excluded = resolve_all(declaration->excluded, kit, catalog, diagnostics);
    type.added_event = event("-added");
    type.removed_event = event("-removed");
    required.push_back(resolve_all(declaration->required, kit, catalog, diagnostics));
  }

  for (std::uint32_t index = 0; index < types.size(); ++index) {
    std::vector<std::uint32_t> closure = {index};
    for (std::size_t next = 0; next < closure.size(); ++next) {
      for (const std::uint32_t need : required[closure[next]]) {
        if (std::ranges::find(closure, need) == closure.end()) closure.push_back(need);
      }
    }
    std::ranges::sort(closure);
    if (const std::string conflict = conflict_among(types, closure); !conflict.empty()) {
      const Declaration& declaration = *types[index].declaration;
      diagnostics.error("component-conflict", declaration.location,
                        fmt::format("no entity could have {}: {}", declaration.name, conflict),
                        "drop one of the `requires` or `excludes` involved");
    }
    types[index].with_needs = std::move(closure);
  }
  return types;
}

std::string conflict_among(const ComponentTypes& types,
                           const std::vector<std::uint32_t>& components) {
  for (const std::uint32_t component : components) {
    for (const std::uint32_t other : types[component].excluded) {
      if (!std::ranges::binary_search(components, other)) continue;
      return fmt::format("{} excludes {}", types[component].declaration->qualified_name(),
                         types[other].declaration->qualified_name());
    }
  }
  return {};
}

}  // namespace kithost
