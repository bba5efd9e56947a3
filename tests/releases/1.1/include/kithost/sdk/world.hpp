#pragma once

#include <kithost/sdk/random.hpp>
#include <kithost/sdk/store.hpp>
#include <optional>
#include <string_view>
#include <vector>

namespace kh {

struct Tick {
  std::uint64_t number = 0;  ///< The number of ticks that have ended.
  std::uint64_t hz = 0;      ///< Ticks per second.
  double dt = 0;             ///< The length of a tick in seconds. For a system, of its period.
};

/// A handle to a timer. You can store it in an `i64` field.
using Timer = std::int64_t;

struct TimerOptions {
  std::uint64_t period = 0;  ///< If not zero, the timer repeats at this interval, in ticks.
  /// If set, the timer is cancelled when this entity dies, and is paused while the entity's scene
  /// is not running.
  Entity owner{};
};

/// The state of a scene. abi/scenes.h describes each one.
enum class SceneState : std::uint8_t {
  running = KH_SCENE_RUNNING,
  paused = KH_SCENE_PAUSED,
  dormant = KH_SCENE_DORMANT,
  discarded = KH_SCENE_DISCARDED
};

struct SceneInfo {
  Name id;
  SceneState state = SceneState::dormant;
  bool visible = false;
};

/// A migration's change to the id of a document, or of something that a kit has declared.
struct Rename {
  std::string_view kind;  ///< "KIT.NAME" for a document.
  std::string_view from;
  std::string_view to;
};

/// A kit's access to its world. It is a handle, so every method is const, even those that change
/// the world. The host decides which calls each callback may make (see abi/base.h), and a method
/// throws `kh::Error` if the call is not allowed.
class World : public Store {
 public:
  /// Queues an event. If the event's optional kit is not in the game, this is a no-op.
  template <Event E>
  void emit(const E& event) const {
    api_.check(api_.events->emit(api_.context, E::Meta::id, &event, record_size<E>));
  }

  /// Runs a hook's handlers, which may change its mutable fields or cancel it. The result is a
  /// refusal if a handler cancelled. Call this before your first write.
  template <Hook H>
  Result<> ask(H& hook, const Call& as = {}) const {
    const kh_call request = raw_call(&hook, record_size<H>, as);
    kh_outcome outcome{sizeof(kh_outcome), nullptr, 0, 0, {}};
    const kh_status status = api_.hooks->ask(api_.context, H::Meta::id, &request, &outcome);
    if (api_.check(status) || status == KH_ABSENT) return {};
    return refusal_of(status, outcome);
  }

  /// In a hook handler, sets a mutable `text`, `list` or `value` field. Assign other fields
  /// directly.
  template <class F>
    requires Hook<typename F::Record>
  void change(const typename F::Type& value) const {
    api_.check(api_.hooks->change(api_.context, F::index, &value));
  }

  /// Reports a warning. While a save is loading, as in `migrate`, it is shown to whoever loads the
  /// save. At other times it is logged.
  void warning(Text code, Text message, Text hint = {}) const {
    report(KH_SEVERITY_WARNING, {}, code, message, hint);
  }
  void warning(const Node& where, Text code, Text message, Text hint = {}) const {
    report(KH_SEVERITY_WARNING, where, code, message, hint);
  }

  /// Whether the user is asking why things happen. State must never depend on the answer.
  [[nodiscard]] bool is_explaining() const {
    return api_.check(api_.errors->is_explaining(api_.context));
  }
  /// Tells that user what the kit decided, and which place in a document caused it.
  void explain(const Value& where, Text message) const {
    api_.check(api_.errors->explain(api_.context, where.raw().node, message.raw()));
  }

  /// Returns one of the kit's random streams. Draws from one stream never affect another.
  [[nodiscard]] Random random(Name stream = {}) const { return {api_, stream}; }

  /// Starts a timer that emits the event at the start of a later tick. A `delay` of 1 is the next
  /// tick.
  template <Event E>
  Timer emit_after(std::uint64_t delay, const E& event, const TimerOptions& options = {}) const {
    const kh_timer timer{sizeof(kh_timer), E::Meta::id,           &event, record_size<E>, delay,
                         options.period,   options.owner.handle()};
    Timer handle = 0;
    api_.check(api_.timers->set(api_.context, &timer, &handle));
    return handle;
  }

  /// Cancels a timer. Returns false if it has finished or was already cancelled.
  bool cancel(Timer timer) const { return api_.check(api_.timers->cancel(api_.context, timer)); }

  /// Returns the ticks until a timer next fires, or nothing if it has finished or was cancelled.
  [[nodiscard]] std::optional<std::uint64_t> remaining(Timer timer) const {
    std::uint64_t ticks = 0;
    if (!api_.check(api_.timers->remaining(api_.context, timer, &ticks))) return std::nullopt;
    return ticks;
  }

  /// Returns the value at a path, or a null node if there is none. The value is valid until the
  /// next change to the world.
  [[nodiscard]] Node value_at(Path path, Entity self = {}) const {
    kh_value value{};
    api_.check(api_.paths->get(api_.context, path.id, self.handle(), &value));
    return node(Value(value));
  }

  /// Sets the value at a path. Returns false if the path's entity or component is missing.
  bool set(Path path, const Value& value, Entity self = {}) const {
    return api_.check(api_.paths->set(api_.context, path.id, self.handle(), &value.raw(), 0));
  }

  /// In `setup`, makes the host emit `path-change` whenever a write by path changes this variable,
  /// or this field of any entity.
  void watch(Text field) const { api_.check(api_.paths->watch(api_.context, field.raw())); }

  /// Returns a user setting, or a map of all settings if you pass no name. State must never depend
  /// on a setting.
  [[nodiscard]] Node setting(Text name = {}) const {
    kh_value value{};
    api_.check(api_.settings->get(api_.context, name.raw(), &value));
    return node(Value(value));
  }

  [[nodiscard]] Tick tick() const {
    const kh_tick now = raw_tick();
    return {now.number, now.hz, now.dt};
  }

  /// The rate of the next tick. It differs from `tick().hz` only if the rate changed in this tick.
  [[nodiscard]] std::uint64_t next_tick_rate() const { return raw_tick().next_hz; }

  /// Changes this world's tick rate, starting with the next tick. Zero restores the game's rate.
  void set_tick_rate(std::uint32_t hz) const { api_.check(api_.loop->set_rate(api_.context, hz)); }

  /// Creates an empty, dormant scene. Fill it, and then start it with `change_scene`.
  [[nodiscard]] Entity create_scene(Name id) const {
    kh_entity created = 0;
    api_.check(api_.scenes->create(api_.context, id.hash(), &created));
    return Entity(created);
  }

  /// Requests a change to a scene, which is applied when the tick or command ends.
  void change_scene(Entity scene, SceneState state, bool visible = true) const {
    api_.check(api_.scenes->change(api_.context, scene.handle(), static_cast<std::uint32_t>(state),
                                   visible ? 1 : 0));
  }

  /// Emits an event after the scene changes that were requested before this call have been applied.
  template <Event E>
  void emit_after_changes(const E& event) const {
    api_.check(api_.scenes->emit_after_changes(api_.context, E::Meta::id, &event, record_size<E>));
  }

  /// Finds a scene by its id. Returns a null entity if there is none.
  [[nodiscard]] Entity scene(Name id) const {
    kh_entity found = 0;
    api_.check(api_.scenes->find(api_.context, id.hash(), &found));
    return Entity(found);
  }

  /// Returns nothing if the entity is not a scene.
  [[nodiscard]] std::optional<SceneInfo> scene_info(Entity scene) const {
    kh_scene_info found{sizeof(kh_scene_info), 0, 0, 0};
    if (!api_.check(api_.scenes->describe(api_.context, scene.handle(), &found))) {
      return std::nullopt;
    }
    return SceneInfo{Name::from_hash(found.id), static_cast<SceneState>(found.state),
                     found.visible != 0};
  }

  /// Returns a scene's id, or an empty name if the entity is not a scene.
  [[nodiscard]] Name scene_id(Entity scene) const {
    return scene_info(scene).value_or(SceneInfo{}).id;
  }

  [[nodiscard]] bool is_scene_running(Entity scene) const {
    return scene_info(scene).value_or(SceneInfo{}).state == SceneState::running;
  }

  /// Returns the loaded scenes, from the bottom of the stack up.
  [[nodiscard]] List<Entity> scene_stack() const {
    kh_list stack{};
    api_.check(api_.scenes->stack(api_.context, &stack));
    return List<Entity>(stack);
  }

  /// In `reconcile`, takes an entity out of play but keeps it in the save. The host brings it back
  /// before the next `reconcile`, so park it again then if it still has no place. `reason` is for
  /// the game's author. Returns false if the entity is dead.
  bool park(Entity entity, Text reason) const {
    return api_.check(api_.saves->park(api_.context, entity.handle(), reason.raw()));
  }

  [[nodiscard]] bool is_parked(Entity entity) const {
    return api_.check(api_.saves->is_parked(api_.context, entity.handle()));
  }

  /// In `reconcile`, whether the entity was parked until this load.
  [[nodiscard]] bool was_parked(Entity entity) const {
    return api_.check(api_.saves->was_parked(api_.context, entity.handle()));
  }

  /// In `reconcile`, tells the player what the load has changed. Write one plain sentence with no
  /// ids.
  void tell_player(Text sentence) const {
    api_.check(api_.saves->tell_player(api_.context, sentence.raw()));
  }

  /// Returns what the game's migrations ask of this kit in the current load. See
  /// `kh_saves.pending`.
  [[nodiscard]] Node pending_migrations() const {
    kh_value pending{};
    api_.check(api_.saves->pending(api_.context, &pending));
    return node(Value(pending));
  }

  /// Returns the renames in `pending_migrations`, in order. The host itself applies them to every
  /// field that has `refersTo`.
  [[nodiscard]] std::vector<Rename> renames() const {
    std::vector<Rename> all;
    for (const Node& each : pending_migrations()["rename"].items())
      all.push_back({each["kind"].as_text(), each["from"].as_text(), each["to"].as_text()});
    return all;
  }

 private:
  [[nodiscard]] kh_tick raw_tick() const {
    kh_tick now{};
    now.size = sizeof now;
    api_.check(api_.loop->now(api_.context, &now));
    return now;
  }
};

}  // namespace kh
