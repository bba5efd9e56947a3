#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "documents/value.hpp"
#include "store/timers.hpp"

namespace kithost {

struct State;

/// The entities that are kept but take no part in play. Each holds on to its slot, so that what
/// refers to it is right again when it returns.
class Parking {
 public:
  [[nodiscard]] bool empty() const { return entities_.empty(); }
  [[nodiscard]] bool contains(kh_entity entity) const { return entities_.contains(entity); }

  /// Parks a living entity and its descendants, or a scene and all that is in it. The world's own
  /// entity cannot be parked. `take_timers` must follow before the next tick.
  void park(kh_entity entity, State& state, const Names& names);
  /// Parks the timers whose owners have been parked.
  void take_timers(State& state);

  /// Brings them all back, and gives their handles. Rows go after the others, so parking the same
  /// entities again leaves the world as it was. One whose name has been taken comes back with none.
  std::set<kh_entity> unpark_all(State& state, const Names& names);

  /// Ends those of a scene that is being discarded.
  void discard_scene(kh_entity scene, Store& store);

 private:
  struct Entity {
    kh_entity scene = 0;   ///< That scene's own entity. Zero for the world.
    std::string scene_id;  ///< Only for a scene's own entity.
    kh_name name = 0;
    kh_entity parent = 0;
    Value fields = Value::map();
    std::vector<std::uint32_t> components;
    std::vector<Record> records;  ///< One for each component.
    std::size_t rank = 0;         ///< Keeps siblings in their order.
  };

  void park_family(kh_entity entity, State& state, const Names& names);
  static void restore_row(kh_entity handle, const Entity& parked, std::uint32_t scene, State& state,
                          const Names& names);

  std::map<kh_entity, Entity> entities_;
  std::vector<std::pair<std::uint32_t, Timer>> timers_;  ///< By kit. `due` is the ticks left.
};

}  // namespace kithost
