#include "runtime/world.hpp"

#include <algorithm>

#include "manifest/strings.hpp"
#include "runtime/references.hpp"
#include "runtime/variants.hpp"

namespace kithost {
namespace {

/// For each kit, whether it or any kit below it has other config or shared data in the two games.
std::vector<bool> find_affected_kits(const Game& game, const Game& other) {
  std::vector<bool> affected(game.kits.size());
  for (const Game* each : {&game, &other}) {
    for (const kh_name scene : each->layers)
      affected[game.kit_index(each->unlayered->scenes.find(scene)->kit)] = true;
  }
  const auto is_affected = [&](const Dependency& dependency) {
    return game.kit_indexes.contains(dependency.id) && affected[game.kit_index(dependency.id)];
  };
  // Dependencies come first, so one pass reaches all.
  for (std::size_t kit = 1; kit < game.kits.size(); ++kit) {
    const Manifest& manifest = *game.kits[kit].manifest;
    affected[kit] = affected[kit] || game.builds[kit] != other.builds[kit] ||
                    std::ranges::any_of(manifest.required, is_affected) ||
                    std::ranges::any_of(manifest.optional, is_affected);
  }
  return affected;
}

}  // namespace

World::World(GamePtr its_game, std::uint64_t seed, CrashContext* crash_context,
             UserContext& its_user)
    : shared_game(std::move(its_game)),
      game(*shared_game),
      user(its_user),
      state(game.as_authored().components, game.kits.size(), seed),
      names(&game.names),
      runtime(game, names, crash_context, this),
      bus(runtime),
      structure(*this),
      scenes(*this) {
  if (game.authored) state.variant = shared_game;
  for (std::size_t kit = 0; kit < game.kits.size(); ++kit) {
    if (const Declaration* declared = game.kits[kit].state)
      state.kits[kit].record = Record(*declared->record, nullptr, 0, game.names);
  }
  request({Effect::Kind::update_assets});
}

void World::set_up() {
  runtime.profiler = &user.profiler;
  runtime.crash_context().advance();
  for (std::uint32_t kit = 0; kit < game.kits.size(); ++kit) runtime.set_up(kit);
  bus.connect();
  schedule.connect(runtime);
  is_set_up_ = true;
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
  former.next_game_.reset();
  names.merge(former.names);
  if (former.game.authored) names.merge(former.game.names);
  state = std::move(former.state);
  state.variant = game.authored ? shared_game : nullptr;
  if (!is_set_up_) set_up();
  scenes.take_requests(former.scenes);
  effects_ = former.take_effects();
  recent_layered_games_ = std::move(former.recent_layered_games_);
  have_scenes_changed_ = true;
  Update edit;
  edit.was_parked = state.parking.unpark_all(state, names);
  announce_all_restored();
  const bool is_only_config = &game.unlayered_game() == &former.game.unlayered_game();
  reconcile(edit, is_only_config && edit.was_parked.empty() ? &former.game : nullptr);
  for (const Diagnostic& warning : edit.warnings.all())
    game.environment->log({LogLevel::warning, host_id, state.tick, warning.message});
  settle();
}

void World::reconcile(Update& its_update, const Game* former) {
  const UpdateScope scope(*this, its_update);
  const auto affected = former != nullptr ? find_affected_kits(game, *former) : std::vector<bool>();
  for (std::uint32_t kit = 0; kit < game.kits.size(); ++kit) {
    if (former != nullptr && !affected[kit]) continue;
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
  have_scenes_changed_ = true;
  for (std::uint32_t kit = 0; kit < game.kits.size(); ++kit) announce_restored(kit);
}

bool World::may_name_old_content(const Declaration& verb, const Field& field) const {
  return update != nullptr && !update->actions.empty() && verb.kind == KH_KIND_VERB &&
         verb.verb_kind != VerbKind::action && !field.refers_to.empty();
}

void World::announce_all_restored() {
  request({Effect::Kind::update_assets});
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
  // Again here, since worlds on one thread may share a crash context.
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
  have_scenes_changed_ = false;
  request({Effect::Kind::update_assets});
}

bool World::choose_game() {
  const GamePtr& latest = latest_game();
  if (latest->scenes.has_any_config() || !latest->layers.empty()) {
    std::vector<kh_name> shown;
    for (const kh_entity entity : state.scene_stack) {
      const Scene& scene = state.store.scenes()[state.store.scene_of(entity)];
      if (brings_config(scene.state, scene.visible)) shown.push_back(hash_name(scene.id));
    }
    next_game_ = with_layers(latest, std::move(shown), recent_layered_games_);
  }
  if (next_game_ == shared_game) next_game_.reset();
  return next_game_ != nullptr;
}

void World::change_game(GamePtr variant) {
  next_game_ = std::move(variant);
  have_scenes_changed_ = true;
}

void World::request(Effect effect) {
  const bool is_once_enough =
      effect.kind == Effect::Kind::update_assets || effect.kind == Effect::Kind::new_game;
  if (!is_once_enough || std::ranges::count(effects_, effect.kind, &Effect::kind) == 0)
    effects_.push_back(std::move(effect));
}

bool World::drop_effects(Effect::Kind kind) {
  return std::erase_if(effects_, [&](const Effect& each) { return each.kind == kind; }) != 0;
}

}  // namespace kithost
