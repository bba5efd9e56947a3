#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "store/cells.hpp"
#include "store/details.hpp"
#include "store/parking.hpp"
#include "store/store.hpp"
#include "store/streams.hpp"
#include "store/timers.hpp"

namespace kithost {

struct Game;  // The store only keeps one alive, and never looks inside.

/// What the world itself is called while it has no scene.
inline constexpr std::string_view implicit_scene = "main";

struct KitState {
  Record record;  ///< Empty for a kit that declares no `state`.
  Streams streams;
  std::vector<std::byte> payload;  ///< What its `save` callback last gave.
};

/// A kit that a save knew and this game lacks. Its section goes into later saves as it came.
struct CarriedKit {
  std::string id;
  std::string version;
  std::string section;           ///< Empty when it held no state.
  bool is_one_way = false;       ///< Whether an older version might misread the section.
  std::size_t renames_seen = 0;  ///< How many of `MigrationLog::renames` its names follow.
};

/// Saved data for which its kit has no place today, in the form of that kit's section.
struct ParkedSection {
  std::string kit;
  std::string section;
  /// Whether its components left their entities. Otherwise only some of their fields did.
  bool is_whole = false;
};

/// What migrations have done to a world, so that none runs twice and a rename can be undone.
struct MigrationLog {
  /// By plugin, with the game under the host's id: the newest version that the world has been
  /// played with, where today's is older.
  Value newest = Value::map();
  /// Oldest first, each {kind, from, to}. One that a migration asked for also has its {owner,
  /// version}, and `undone` while an older version is being played.
  Value renames = Value::list();
};

/// A scene whose assets have been asked for.
struct Loading {
  std::string scene;      ///< Empty when there is none.
  std::uint64_t due = 0;  ///< It begins once this many ticks have ended.
};

/// Everything that a world is. A copy is a snapshot; the authored game must outlive both.
struct State {
  /// It has no entities yet, not even the world's.
  State(const ComponentTypes& types, std::size_t kit_count, std::uint64_t seed);

  /// By name, or by "scene/name". Zero when there is none.
  [[nodiscard]] kh_entity find_entity(std::string_view name) const;
  [[nodiscard]] kh_entity find_entity(kh_name name, std::string_view scene_id) const;
  /// The entity of the scene that holds a living entity. Zero for the world itself.
  [[nodiscard]] kh_entity scene_entity_of(kh_entity living) const {
    return store.scenes()[store.scene_of(living)].entity;
  }
  /// Whether the world itself is the one scene.
  [[nodiscard]] bool has_no_scene() const;
  /// About how much memory a copy takes.
  [[nodiscard]] std::size_t bytes() const;

  /// The variant of the game that it runs on, which follows from the rest. Null for the authored.
  /// First, so that it outlasts the cells whose types it may hold.
  std::shared_ptr<const Game> variant;
  Store store;
  std::uint64_t tick = 0;
  std::uint64_t seed = 0;
  std::uint32_t rate = 0;  ///< Zero while the game's own rate holds.
  Details details;
  Value variables = Value::map();
  std::vector<kh_entity> scene_stack;
  Loading loading;
  Value edits = Value::map();  ///< Of content and config, as variants.hpp describes.
  std::vector<KitState> kits;  ///< As `Game::kits`.
  Timers timers;

  // The rest takes no part in play, and so none in the hash.
  Parking parking;
  std::vector<std::shared_ptr<const CarriedKit>> carried;
  std::vector<std::shared_ptr<const ParkedSection>> parked_sections;  ///< Newest first.
  MigrationLog migrations;
};

}  // namespace kithost
