#pragma once

#include <kithost/abi/base.h>

#include <string>
#include <vector>

#include "manifest/record_type.hpp"

namespace kithost {

class Table;
class World;

/// Which entities a tool wants.
struct EntityFilter {
  std::vector<std::string> components;  ///< Only those that have all of these.
  std::string scene;                    ///< When not empty, only this scene's.
  bool running_only = false;            ///< Leaves out paused and dormant scenes.
};

/// A copy of one component of many entities, in query order.
struct Columns {
  struct Column {
    std::string name;
    kh_type type = 0;
    std::vector<std::byte> cells;  ///< For a bool, a number or an entity: its own type, packed.
    Value values;                  ///< For any other type: a list.
  };

  std::vector<kh_entity> entities;
  std::vector<Column> columns;
};

/// The tables with rows that pass the filter, in query order. Like the others, it throws Error for
/// an unknown component or scene.
std::vector<const Table*> select_tables(const World& world, const EntityFilter& filter);
/// Each as `describe_entity` gives it, in query order.
Value select_entities(const World& world, const EntityFilter& filter = {});
/// The command `host.set_column` writes a column back.
Columns select_columns(const World& world, std::string_view component, EntityFilter filter = {});

}  // namespace kithost
