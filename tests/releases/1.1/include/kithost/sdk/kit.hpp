#pragma once

#include <cstddef>
#include <kithost/sdk/game.hpp>
#include <kithost/sdk/world.hpp>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace kh {

/// Data that an older version of the kit saved. `kh_migration` describes the form of `saved`.
struct Migration {
  std::string_view from_version;
  Node saved;
};

/// The base class of every kit. Derive from `Kit` in your generated header, which derives from
/// this.
///
/// Each world has one instance of your class. Use its members only for resources and caches. Keep
/// all state in the world, or it will not be saved, hashed or reloaded.
///
/// `Shared` is data that all of a game's worlds share. It is built by its own
/// `static Shared compile(const kh::Game&)`, or by your kit class's static `compile` if there is
/// one. `Shared` may also have `void finish(const kh::Game&)`, which runs when every kit has
/// compiled.
template <class ConfigType, class StateType, class SharedType>
class KitBase {
 public:
  using Config = ConfigType;
  using Shared = SharedType;

  KitBase() = default;
  KitBase(const KitBase&) = delete;
  KitBase& operator=(const KitBase&) = delete;
  virtual ~KitBase() = default;

  /// Called when the instance is created. You can read config and shared data, but not the world.
  virtual void setup() {}
  /// Creates the initial state. Called once for a new world, and when a save is loaded that was
  /// made without this kit.
  virtual void start() {}
  /// Rebuilds caches after a load, restore, fork or reload, and after entities are parked.
  virtual void restored() {}
  /// Converts data that an older version of the kit saved. Called before `restored`.
  virtual void migrate(const Migration& /*migration*/) {}
  /// Creates whatever the current content requires and the state does not have. Called when every
  /// kit has started or been loaded. If the content is unchanged, it must change nothing.
  virtual void reconcile() {}
  /// Called after a scene is loaded.
  virtual void scene_enter(Entity /*scene*/) {}
  /// Called before a scene is left.
  virtual void scene_exit(Entity /*scene*/) {}
  /// Serialises state that cannot be kept in the world. Equal state must give equal bytes. Override
  /// both `save` and `load`, or neither.
  virtual void save(std::vector<std::byte>& /*into*/) {}
  virtual void load(std::span<const std::byte> /*bytes*/) {}

  /// The kit's config, with defaults filled in.
  [[nodiscard]] const Config& config() const { return config_; }
  /// The data that `compile` returned.
  [[nodiscard]] const Shared& shared() const { return *shared_; }

  /// A reference to the kit's state record, which the manifest declares under `state`.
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

  /// The world that this instance belongs to.
  World world;

 private:
  template <class>
  friend struct Lifecycle;

  Config config_{};
  const Shared* shared_ = nullptr;
  mutable const StateType* state_ = nullptr;  ///< Fetched at most once in each callback.
  std::vector<std::byte> saved_;
};

}  // namespace kh
