#pragma once

#include <cstddef>
#include <kithost/sdk/game.hpp>
#include <kithost/sdk/world.hpp>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace kh {

/// Saved data from an older version of the kit. docs/saves.md gives its shape.
struct Migration {
  std::string_view from_version;
  Node saved;
};

/// The base of a kit's class, through the `Kit` of its generated header.
///
/// Each world has one instance. Its members are for resources and caches only: all state belongs in
/// the world, or it will not be saved, hashed or reloaded.
///
/// `Shared` is made once for a game, by its `static Shared compile(const kh::Game&)`. If the kit's
/// class has a static `compile` of its own, that runs instead. `Shared` may also have
/// `void finish(const kh::Game&)`, which runs when every kit has compiled.
template <class ConfigType, class StateType, class SharedType>
class KitBase {
 public:
  using Config = ConfigType;
  using Shared = SharedType;

  KitBase() = default;
  KitBase(const KitBase&) = delete;
  KitBase& operator=(const KitBase&) = delete;
  virtual ~KitBase() = default;

  /// The instance was made. Config and shared data can be read, but the world cannot yet.
  virtual void setup() {}
  /// Makes first state: once for a world, or when the kit joins an older save.
  virtual void start() {}
  /// Rebuilds caches after a load, restore, fork or reload.
  virtual void restored() {}
  virtual void migrate(const Migration& /*migration*/) {}
  /// Makes what today's content calls for and the state lacks, once every kit has started or been
  /// loaded. With unchanged content it must change nothing.
  virtual void reconcile() {}
  virtual void scene_enter(Entity /*scene*/) {}
  virtual void scene_exit(Entity /*scene*/) {}
  /// For state that cannot live in the world. Override both or neither.
  virtual void save(std::vector<std::byte>& /*into*/) {}
  virtual void load(std::span<const std::byte> /*bytes*/) {}

  [[nodiscard]] const Config& config() const { return config_; }
  /// What `compile` returned.
  [[nodiscard]] const Shared& shared() const { return *shared_; }

  /// The manifest's `state`, in place.
  [[nodiscard]] StateType& state()
    requires Declared<StateType, KH_KIND_STATE>
  {
    return const_cast<StateType&>(std::as_const(*this).state());
  }
  [[nodiscard]] const StateType& state() const
    requires Declared<StateType, KH_KIND_STATE>
  {
    if (state_ == nullptr) state_ = &world.template state<StateType>();
    return *state_;
  }

  World world;

 private:
  template <class>
  friend struct Lifecycle;

  Config config_{};
  const Shared* shared_ = nullptr;
  mutable const StateType* state_ = nullptr;  ///< Asked for once in each callback.
  std::vector<std::byte> saved_;
};

}  // namespace kh
