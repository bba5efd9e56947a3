#pragma once

#include <kithost/abi/base.h>

#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "project/project.hpp"

namespace kithost {

class World;

/// All that is known while a state is carried over to changed kits or content, and what came of it.
struct Update {
  using Change = Migration::Change;

  /// The renames that a kit's data has yet to follow. One that was absent may have missed some.
  [[nodiscard]] std::span<const Change> renames_for(std::uint32_t kit) const;
  void tell_player(std::string_view sentence);
  /// Tells the player that something is kept out of play.
  void tell_of_parking();

  std::vector<Change> renames;             ///< All that the world has ever had, oldest first.
  std::vector<std::size_t> first_renames;  ///< For each kit, the first that is new to it.
  std::vector<Change> removals;
  std::vector<std::size_t> actions;  ///< The migrations whose actions are to run.

  std::set<kh_entity> was_parked;
  std::set<const Field*> loaded_fields;  ///< Those that got their values from the save.
  /// Each entity whose lost fields a kit's `migrate` read, with that kit. Entity zero means all.
  std::set<std::pair<kh_entity, std::uint32_t>> migrated;

  bool is_reconciling = false;
  bool has_parked = false;  ///< Since the kits last rebuilt their caches.
  bool is_changed = false;  ///< Whether the save as it was is worth keeping.
  Location where;
  Diagnostics warnings;
  std::vector<std::string> for_player;
};

/// Makes an update the world's own, for as long as this lives.
class UpdateScope {
 public:
  UpdateScope(World& world, Update& update);
  UpdateScope(const UpdateScope&) = delete;
  UpdateScope& operator=(const UpdateScope&) = delete;
  ~UpdateScope();

 private:
  World& world_;
  Update* outer_;
};

/// Parks a living entity during the world's update, and reports that unless it is no news.
void park_entity(World& world, kh_entity entity, std::string_view reason);

/// {kind, from, to} for each rename, or {kind, id} for each removal.
Value describe_changes(std::span<const Migration::Change> changes);

}  // namespace kithost
