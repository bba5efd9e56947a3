#pragma once

#include <cstdint>
#include <vector>

#include "manifest/catalog.hpp"

namespace kithost {

/// A component, linked to the others of its game. It is known by its place in `Catalog::all`.
struct ComponentType {
  struct Cell {
    std::uint32_t offset;
    std::uint32_t size;
  };

  /// A text, list or value field.
  struct Owner {
    const Field* field;
    std::uint32_t index;  ///< Among the component's fields.
  };

  const Declaration* declaration = nullptr;
  const RecordType* record = nullptr;
  std::uint32_t size = 0;  ///< This and `is_plain` repeat the record's, to save a load.
  bool is_plain = false;
  std::vector<Cell> cells;  ///< The fields' places, packed for loops over rows.
  std::vector<Owner> owners;
  std::vector<std::uint32_t> with_needs;  ///< Itself and all that it requires, sorted.
  std::vector<std::uint32_t> excluded;
  std::uint32_t added_event = 0;
  std::uint32_t removed_event = 0;
};

using ComponentTypes = std::vector<ComponentType>;

/// Resolves `requires` and `excludes`, and reports a component that no entity could have.
ComponentTypes link_components(const Catalog& catalog, Diagnostics& diagnostics);

/// Why these components, sorted, cannot share an entity. Empty when they can.
std::string conflict_among(const ComponentTypes& types,
                           const std::vector<std::uint32_t>& components);

}  // namespace kithost
