#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "manifest/semver.hpp"
#include "saves/columns.hpp"
#include "saves/saves.hpp"
#include "store/state.hpp"

/// A save taken apart. All of it borrows the file's bytes, and each parser throws Damaged.
namespace kithost {

struct SavedHost {
  struct Scene {
    kh_entity entity;
    std::string_view id;
    std::uint8_t state;
    bool visible;
  };
  /// Rows that lay together, in their order.
  struct Group {
    kh_entity scene;
    Handles entities;
  };
  struct Detail {
    kh_entity entity;
    std::string_view name;
    Value fields;
    Handles children;
  };

  std::uint64_t tick = 0;
  std::uint64_t seed = 0;
  std::uint32_t rate = 0;
  Handles free;     ///< The next handle of each free slot. The last is used first.
  Handles retired;  ///< The last handle of each slot that has no more.
  std::vector<Scene> scenes;
  Handles stack;
  std::vector<Group> groups;
  std::vector<Detail> details;
  Value variables;
  Value edits;
  std::string_view loading;
  std::uint64_t loading_due = 0;

  static SavedHost parse(std::string_view section);
};

struct SavedKit {
  struct Component {
    std::string_view name;
    SavedColumns columns;
  };
  struct Group {
    Handles entities;
    std::vector<Component> components;
  };
  struct Timer {
    std::int64_t handle;
    kh_entity owner;
    std::uint64_t period;
    std::uint64_t remaining;
    std::string_view event_kit;
    std::string_view event;
    SavedColumns payload;
  };

  SavedColumns state;
  std::vector<Group> groups;
  Streams streams;
  std::int64_t timers_issued = 0;
  std::vector<Timer> timers;
  std::string_view payload;
  Names names;
  std::string_view name_table;  ///< The bytes that `names` came from.

  /// An empty section is a kit that held nothing.
  static SavedKit parse(std::string_view section);
};

struct Saved {
  struct Kit {
    Version version;
    std::string_view section;  ///< Empty when it held no state.
    bool is_one_way = true;
    std::optional<std::size_t> renames_seen;  ///< Only for a kit that was absent.
  };
  struct Parked {
    std::string kit;
    std::string_view section;
    bool is_whole = false;
  };

  Value game;  ///< {id, version}.
  std::vector<Parked> parked_sections;
  std::set<kh_entity> parked_entities;
  MigrationLog migrations;
  std::string_view host;
  std::map<std::string, Kit, std::less<>> kits;
  std::string label;

  static Saved parse(const SaveData& save);
};

/// {state, components, streams, timers, timersIssued, payload}, each only if it has any.
/// `wants` picks entities.
Value describe_kit(const SavedKit& kit, const std::function<bool(kh_entity)>& wants = {});
/// {tick, seed, rate, scenes, stack, entities, variables, freeHandles}, and any {edits, loading}.
Value describe_host(const SavedHost& host);

}  // namespace kithost
