#pragma once

#include <kithost/abi/entities.h>

#include <span>
#include <vector>

#include "store/state.hpp"

namespace kithost {

class World;

/// A component of new entities, checked.
struct Part {
  std::uint32_t component;
  const std::byte* data;
  std::uint64_t size;
  std::uint64_t stride;
};

/// The text of a name that can stand in a path. Throws Misuse for any other.
const std::string& checked_name(const Names& names, kh_name name, const char* what);

/// Changes to which entities there are and what they have. It defers them during a query, keeps
/// families and names in step, and emits the lifecycle events. All of it may throw Misuse.
class Structure {
 public:
  explicit Structure(World& world);

  /// `request.parts` is not read.
  void spawn(const kh_spawn& request, std::span<const Part> parts, kh_entity* entities);
  kh_entity spawn_bare(std::uint32_t scene);

  /// Each gives false when the entity is dead, or has nothing to remove.
  bool despawn(kh_entity entity);
  bool remove(kh_entity entity, std::uint32_t component);
  /// The record has been checked, and may be short or null.
  void add(kh_entity entity, std::uint32_t component, const void* record, std::uint64_t size);

  void set_name(kh_entity entity, kh_name name);
  void set_parent(kh_entity entity, kh_entity parent);
  void set_scene(kh_entity entity, kh_entity scene);

  /// For a living entity, a scene's own too, outside any query.
  void despawn_now(kh_entity entity);

  [[nodiscard]] bool is_in_query() const { return queries_ != 0; }
  void begin_query() { ++queries_; }
  /// After the outermost, applies what was deferred. Throws Stopped if that proves impossible.
  void end_query() {
    if (--queries_ == 0 && !deferred_.empty()) apply_deferred();
  }

 private:
  struct Deferred {
    enum class Kind : std::uint8_t { unstage, despawn, add, remove, set_scene };
    Kind kind;
    std::uint32_t component;
    kh_entity entity;
    kh_entity scene;
    const std::byte* record;
  };

  [[nodiscard]] const Slot& living(kh_entity entity) const;
  [[nodiscard]] std::uint32_t scene_index(kh_entity scene) const;
  void check_ordinary(kh_entity entity, const char* deed) const;
  void check_name_is_free(kh_name name, kh_entity scene) const;
  [[nodiscard]] bool must_defer(const Slot& slot) const {
    return queries_ != 0 && !store_.table(slot.table).key().is_staged;
  }

  /// Checks a spawn's parent and name, and gives its scene.
  [[nodiscard]] std::uint32_t check_place(const kh_spawn& request, std::uint32_t scene) const;
  /// Fills the new rows of any spawn.
  void fill(Table& table, std::uint32_t first_row, std::uint32_t count,
            std::span<const Part> parts);
  /// Gives new entities their name and parent, and tells of them.
  void introduce(const kh_spawn& request, std::uint32_t table, const kh_entity* entities);
  void overwrite(Table& table, std::uint32_t row, std::uint32_t component, const std::byte* record,
                 std::uint64_t size);
  void move(kh_entity entity, std::uint32_t from, std::uint32_t to);
  void destroy(kh_entity entity);
  void apply(const Deferred& change);
  void apply_deferred();

  void announce(std::uint32_t event, kh_entity entity);
  /// Tells of the components that one table has and the other lacks.
  void announce_components(kh_entity entity, std::uint32_t from, std::uint32_t to);

  World& world_;
  Store& store_;
  std::uint32_t queries_ = 0;
  std::uint32_t spawned_event_;
  std::uint32_t despawned_event_;
  std::vector<Deferred> deferred_;
  std::vector<kh_entity> family_;
};

}  // namespace kithost
