#include "runtime/world.hpp"

#include "manifest/strings.hpp"
#include "runtime/variants.hpp"
#include "runtime/references.hpp"

namespace kithost {

World::World(GamePtr its_game, std::uint64_t seed, CrashContext* crash_context,
             UserContext& its_user)
    : shared_game(std::move(its_game)),
      game(*shared_game),
      user(its_user),
      state(game, seed),
      names(&game.names),
      runtime(game, names, crash_context, this),
      bus(runtime),
      structure(*this),
      scenes(*this) {
  if (game.authored) state.variant = shared_game;
}

void World::set_up() {
  runtime.profiler = &user.profiler;
  runtime.crash_context().advance();
  for (std::uint32_t kit = 0; kit < game.kits.size(); ++kit) runtime.set_up(kit);
  bus.connect();
  schedule.connect(runtime);
}

void World::start() {
  const std::uint32_t table = state.store.root(0, false);
  const std::uint32_t row = state.store.table(table).append(1);
  state.store.table(table).entities()[row] = state.store.create(table, row);
  state.details.set_name(KH_WORLD_ENTITY, 0, hash_name("world"));
  runtime.crash_context().tick = 0;
  for (std::uint32_t kit = 0; kit < game.kits.size(); ++kit) start_kit(kit);
  Update nothing;
  reconcile(nothing);
  if (state.has_no_scene()) scenes.request_announcement(KH_WORLD_ENTITY);
  // Only now, so that no kit hears an event before it has started.
  settle();
}

void World::start_kit(std::uint32_t kit) {
  runtime.run_stage(kit, Stage::start, permit::writing, &kh_kit::start);
}

void World::restore(const State& other) {
  state = other;
  announce_all_restored();
}

void World::take_over_from(World& former) {
  names.merge(former.names);
  if (former.game.authored) names.merge(former.game.names);
  state = std::move(former.state);
  state.variant = game.authored ? shared_game : nullptr;
  set_up();
  scenes.take_requests(former.scenes);
  slot_requests = std::move(former.slot_requests);
  wants_new_game = former.wants_new_game;
  scenes_changed = true;
  Update edit;
  edit.was_parked = state.parking.unpark_all(state, names);
  announce_all_restored();
  reconcile(edit);
  for (const Diagnostic& warning : edit.warnings.all())
    game.host.log({LogLevel::warning, host_id, state.tick, warning.message});
  settle();
}

void World::reconcile(Update& its_update) {
  const UpdateScope scope(*this, its_update);
  for (std::uint32_t kit = 0; kit < game.kits.size(); ++kit) {
    update->is_reconciling = true;
    runtime.run_stage(kit, Stage::reconcile, permit::writing, &kh_kit::reconcile);
    update->is_reconciling = false;
    // Only now, so that migrations' actions can still read what has gone.
    if (kit == game.migration_runner) {
      remove_references(*this, update->removals);
      park_orphans(*this);
    }
    finish_parking();
  }
}

void World::finish_parking() {
  if (!std::exchange(update->has_parked, false)) return;
  state.parking.take_timers(state);
  scenes_changed = true;
  for (std::uint32_t kit = 0; kit < game.kits.size(); ++kit) announce_restored(kit);
}

bool World::may_name_old_content(const Declaration& verb, const Field& field) const {
  return update != nullptr && !update->actions.empty() && verb.kind == KH_KIND_VERB &&
         verb.verb_kind != VerbKind::action && !field.refers_to.empty();
}

void World::announce_all_restored() {
  needs_driver = true;
  runtime.crash_context().tick = state.tick;
  runtime.crash_context().advance();
  for (std::uint32_t kit = 0; kit < game.kits.size(); ++kit) {
    load_payload(kit);
    announce_restored(kit);
  }
  runtime.arena.reset();
}

void World::load_payload(std::uint32_t kit) {
  const std::vector<std::byte>& payload = state.kits[kit].payload;
  runtime.run_stage(kit, Stage::load, permit::reading, &kh_kit::load,
                    static_cast<const void*>(payload.data()), std::uint64_t{payload.size()});
}

void World::announce_restored(std::uint32_t kit) {
  runtime.run_stage(kit, Stage::restored, permit::reading, &kh_kit::restored);
}

void World::collect_payloads() {
  for (std::uint32_t kit = 0; kit < game.kits.size(); ++kit) {
    if (game.kits[kit].code.save == nullptr) continue;
    const void* data = nullptr;
    std::uint64_t size = 0;
    runtime.run_stage(kit, Stage::save, permit::reading, &kh_kit::save, &data, &size);
    const auto* bytes = static_cast<const std::byte*>(data);
    state.kits[kit].payload.assign(bytes, bytes + (bytes != nullptr ? size : 0));
  }
  runtime.arena.reset();
}

void World::tick() {
  const Profiler::Timing timing(runtime.profiler, nullptr);
  is_in_tick_ = true;
  // Again here, since worlds on one thread may share an crash_context.
  runtime.crash_context().tick.store(state.tick, std::memory_order_relaxed);
  runtime.crash_context().advance();
  schedule.begin_tick(rate());
  state.timers.fire_due(state.tick, state.store, [&](const Timer& timer) {
    bus.emit(timer.event, timer.payload.data(), timer.payload.type()->size());
  });
  bus.drain();
  for (std::size_t phase = 0; phase < phase_names.size(); ++phase) {
    if (user.profiler.is_on()) [[unlikely]] {
      schedule.time_phase(phase, state.tick, runtime);
    } else {
      schedule.run_phase(phase, state.tick, runtime);
    }
    bus.drain();
  }
  is_in_tick_ = false;
  runtime.crash_context().tick.store(++state.tick, std::memory_order_relaxed);
  settle();
}

void World::settle_scenes() {
  do {
    scenes.apply_requests();
  } while (!choose_game() && scenes.has_requests());
  state.timers.follow_scenes(state.store, state.tick);
  scenes_changed = false;
  needs_driver = true;
}

bool World::choose_game() {
  const GamePtr& latest = next_game ? next_game : shared_game;
  if (latest->scenes.has_any_config() || !latest->layers.empty()) {
    std::vector<kh_name> shown;
    for (const kh_entity entity : state.scene_stack) {
      const Scene& scene = state.store.scenes()[state.store.scene_of(entity)];
      if (brings_config(scene.state, scene.visible)) shown.push_back(hash_name(scene.id));
    }
    next_game = with_layers(latest, std::move(shown));
  }
  if (next_game == shared_game) next_game.reset();
  return next_game != nullptr;
}

}  // namespace kithost
