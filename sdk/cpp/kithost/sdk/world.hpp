#pragma once

#include <kithost/sdk/random.hpp>
#include <kithost/sdk/store.hpp>
#include <optional>
#include <string_view>
#include <vector>

namespace kh {

struct Tick {
  std::uint64_t number = 0;  ///< How many ticks have ended.
  std::uint64_t hz = 0;
  double dt = 0;  ///< Seconds in a tick; for a system, in its whole period.
};

/// Fits an `i64` field, so state can keep it.
using Timer = std::int64_t;

struct TimerOptions {
  std::uint64_t period = 0;  ///< When not zero, it repeats this many ticks apart.
  Entity owner{};            ///< It dies with this entity, and waits while its scene does.
};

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

/// A new id that a migration gives to a document, or to something that a kit has declared.
struct Rename {
  std::string_view kind;  ///< "KIT.NAME" for a document.
  std::string_view from;
  std::string_view to;
};

/// A kit's door to its world. It is a handle, so every method is const; the host decides what is
/// allowed when, and each method throws `kh::Error` on misuse.
class World : public Store {
 public:
  /// Queues an event. One of an absent optional kit is dropped.
  template <Event E>
  void emit(const E& event) const {
    api_.check(api_.events->emit(api_.context, E::Meta::id, &event, record_size<E>));
  }

  /// Lets others change the hook's mutable fields, or cancel. Ask before the first write.
  template <Hook H>
  Result<> ask(H& hook, const Call& as = {}) const {
    const kh_call request = raw_call(&hook, record_size<H>, as);
    kh_outcome outcome{sizeof(kh_outcome), nullptr, 0, 0, {}};
    const kh_status status = api_.hooks->ask(api_.context, H::Meta::id, &request, &outcome);
    if (api_.check(status) || status == KH_ABSENT) return {};
    return refusal_of(status, outcome);
  }

  /// In a hook handler, changes a mutable text, list or value. Other fields are simply assigned.
  template <class F>
    requires Hook<typename F::Record>
  void change(const typename F::Type& value) const {
    api_.check(api_.hooks->change(api_.context, F::index, &value));
  }

  /// In `restored` or `migrate`, tells whoever loads the save; elsewhere it is logged.
  void warning(Text code, Text message, Text hint = {}) const {
    report(KH_SEVERITY_WARNING, {}, code, message, hint);
  }
  void warning(const Node& where, Text code, Text message, Text hint = {}) const {
    report(KH_SEVERITY_WARNING, where, code, message, hint);
  }

  /// Whether the user asks why things happen. No state may follow from this.
  [[nodiscard]] bool is_explaining() const {
    return api_.check(api_.errors->is_explaining(api_.context));
  }
  void explain(const Value& where, Text message) const {
    api_.check(api_.errors->explain(api_.context, where.raw().node, message.raw()));
  }

  [[nodiscard]] Random random(Name stream = {}) const { return {api_, stream}; }

  /// Emits the event at the start of the `delay`th tick from now.
  template <Event E>
  Timer emit_after(std::uint64_t delay, const E& event, const TimerOptions& options = {}) const {
    const kh_timer timer{sizeof(kh_timer), E::Meta::id,           &event, record_size<E>, delay,
                         options.period,   options.owner.handle()};
    Timer handle = 0;
    api_.check(api_.timers->set(api_.context, &timer, &handle));
    return handle;
  }

  /// False if it has fired or was cancelled.
  bool cancel(Timer timer) const { return api_.check(api_.timers->cancel(api_.context, timer)); }

  [[nodiscard]] std::optional<std::uint64_t> remaining(Timer timer) const {
    std::uint64_t ticks = 0;
    if (!api_.check(api_.timers->remaining(api_.context, timer, &ticks))) return std::nullopt;
    return ticks;
  }

  /// A null node when nothing is there. It lives until the next change to the world.
  [[nodiscard]] Node value_at(Path path, Entity self = {}) const {
    kh_value value{};
    api_.check(api_.paths->get(api_.context, path.id, self.handle(), &value));
    return node(Value(value));
  }

  /// False when the path's entity or component is missing.
  bool set(Path path, const Value& value, Entity self = {}) const {
    return api_.check(api_.paths->set(api_.context, path.id, self.handle(), &value.raw(), 0));
  }

  /// In `setup`, asks for `path-change` when a write by path changes this variable or field.
  void watch(Text field) const { api_.check(api_.paths->watch(api_.context, field.raw())); }

  /// The user's choice, or with no name a map of them all. No state may follow from it.
  [[nodiscard]] Node setting(Text name = {}) const {
    kh_value value{};
    api_.check(api_.settings->get(api_.context, name.raw(), &value));
    return node(Value(value));
  }

  [[nodiscard]] Tick tick() const {
    const kh_tick now = raw_tick();
    return {now.number, now.hz, now.dt};
  }

  /// Differs from `tick().hz` only after a change in this tick.
  [[nodiscard]] std::uint64_t next_tick_rate() const { return raw_tick().next_hz; }

  /// From the next tick. Zero returns to the game's rate.
  void set_tick_rate(std::uint32_t hz) const { api_.check(api_.loop->set_rate(api_.context, hz)); }

  /// An empty, dormant scene, to be filled and then set running.
  [[nodiscard]] Entity create_scene(Name id) const {
    kh_entity created = 0;
    api_.check(api_.scenes->create(api_.context, id.hash(), &created));
    return Entity(created);
  }

  /// Takes effect when the tick or command has ended.
  void change_scene(Entity scene, SceneState state, bool visible = true) const {
    api_.check(api_.scenes->change(api_.context, scene.handle(), static_cast<std::uint32_t>(state),
                                   visible ? 1 : 0));
  }

  /// Emits the event when the scene changes that were asked for before it have been made.
  template <Event E>
  void emit_after_changes(const E& event) const {
    api_.check(api_.scenes->emit_after_changes(api_.context, E::Meta::id, &event, record_size<E>));
  }

  /// None when there is no such scene.
  [[nodiscard]] Entity scene(Name id) const {
    kh_entity found = 0;
    api_.check(api_.scenes->find(api_.context, id.hash(), &found));
    return Entity(found);
  }

  [[nodiscard]] std::optional<SceneInfo> scene_info(Entity scene) const {
    kh_scene_info found{sizeof(kh_scene_info), 0, 0, 0};
    if (!api_.check(api_.scenes->describe(api_.context, scene.handle(), &found))) {
      return std::nullopt;
    }
    return SceneInfo{Name::from_hash(found.id), static_cast<SceneState>(found.state),
                     found.visible != 0};
  }

  /// None for what is no scene.
  [[nodiscard]] Name scene_id(Entity scene) const {
    return scene_info(scene).value_or(SceneInfo{}).id;
  }

  [[nodiscard]] bool is_scene_running(Entity scene) const {
    return scene_info(scene).value_or(SceneInfo{}).state == SceneState::running;
  }

  /// The loaded scenes, bottom first.
  [[nodiscard]] List<Entity> scene_stack() const {
    kh_list stack{};
    api_.check(api_.scenes->stack(api_.context, &stack));
    return List<Entity>(stack);
  }

  /// In `reconcile`, takes an entity out of play, but keeps it in the save. It is back by the next
  /// `reconcile`, which parks it again if it still has no place. `reason` is for the game's author.
  bool park(Entity entity, Text reason) const {
    return api_.check(api_.saves->park(api_.context, entity.handle(), reason.raw()));
  }

  /// In `reconcile`, whether the entity was parked until now.
  [[nodiscard]] bool was_parked(Entity entity) const {
    return api_.check(api_.saves->was_parked(api_.context, entity.handle()));
  }

  /// In `reconcile`, says what the load has changed, in one plain sentence with no ids.
  void tell_player(Text sentence) const {
    api_.check(api_.saves->tell_player(api_.context, sentence.raw()));
  }

  /// What the game's migrations ask for in the load that is under way. As `kh_saves.pending`.
  [[nodiscard]] Node pending_migrations() const {
    kh_value pending{};
    api_.check(api_.saves->pending(api_.context, &pending));
    return node(Value(pending));
  }

  /// The renames among those, in order. A field that has `refersTo` follows them by itself.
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
