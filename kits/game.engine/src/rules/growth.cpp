// The watchdog's checks on what outlasts a cascade: delays, spawns, scene changes and edits.

#include <algorithm>

#include "watchdog.hpp"

namespace kits::game_engine {

std::size_t Watchdog::count_instances() const {
  std::size_t count = 0;
  world_.runs<Entity, const Instance::Field::archetype>(
      kh::everywhere, [&](std::span<const Entity> entities, std::span<const Name> /*archetypes*/) {
        count += entities.size();
      });
  return count;
}

/// Calls `visit(timer, waiting, author)` for each.
template <class Visit>
void Watchdog::each_delay(Visit visit) const {
  const kh::Api& api = world_.api();
  const void* record = nullptr;
  for (kh::Timer timer = 0;
       api.check(api.timers->next(api.context, timer, Resume::Meta::id, &timer, &record));) {
    if (record == nullptr) continue;
    const auto& waiting = *static_cast<const Resume*>(record);
    const auto block =
        program_.waiting.find(program_.waiting_names.successor(world_, waiting.block));
    visit(timer, waiting, block != program_.waiting.end() ? block->second.author : 0);
  }
}

void Watchdog::drop_pending(AuthorId author) const {
  each_delay([&](kh::Timer timer, const Resume& /*waiting*/, AuthorId its_author) {
    if (its_author == author) world_.cancel(timer);
  });
  world_.each<Entity, const SpawnedBy::Field::script>(kh::everywhere,
                                                      [&](Entity entity, Name script) {
                                                        if (script == program_.authors[author].key)
                                                          world_.despawn(entity);
                                                      });
}

// A running count would be state, and would change the hash of every game with a plugin's delay.
// So the timers are counted now and then instead. Their handles are state, and choose when.
void Watchdog::note_delay(kh::Timer timer, const Resume& waiting) {
  if (now_.payer == 0) return;
  constexpr std::size_t bytes_per_delay = 1024;
  constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
  constexpr unsigned sampling_bits = 13;
  const auto weight_of = [&](const Resume& each) {
    return 1 + bytes_of(each.locals) / bytes_per_delay;
  };
  charge(budget::verb_steps);
  charge_value(waiting.locals);
  const std::uint64_t lot =
      static_cast<std::uint64_t>(timer) * golden_ratio >> (64 - sampling_bits);
  if (lot >= weight_of(waiting)) return;

  std::size_t pending = 0;
  each_delay([&](kh::Timer /*timer*/, const Resume& each, AuthorId author) {
    if (author == culprit() || each.block == waiting.block) pending += weight_of(each);
  });
  const std::size_t most = budget::delays + budget::delays_per_instance * count_instances();
  if (pending <= most) return;
  stop_culprit(kh::format("it had over {} delays waiting", most),
               "start a delay only when the one before it has ended");
}

void Watchdog::note_spawn(Entity entity, Name archetype, Entity maker) {
  if (now_.payer == 0 || !world_.alive(entity)) return;
  auto crowd = std::ranges::find(crowds_, archetype, &std::pair<Name, std::size_t>::first);
  if (crowd != crowds_.end()) {
    ++crowd->second;
  } else {
    crowd = crowds_.emplace(crowd, archetype, 0);
    world_.each<const Instance::Field::archetype>(
        kh::everywhere, [&](Name each) { crowd->second += each == archetype ? 1 : 0; });
  }
  const bool is_breeding =
      now_.is_repeat || world_.find<Instance>(maker).value_or(Instance()).archetype == archetype;
  const budget::Spawns allowed = is_breeding ? budget::breeding : budget::spawns;
  // A mark moves an entity in the order of queries, so ordinary spawns go without.
  if (crowd->second <= allowed.crowd) return;

  const Name key = program_.authors[culprit()].key;
  std::optional<std::size_t>& spawns = tally_of(culprit()).spawns;
  if (!spawns) {
    spawns = 0;
    world_.each<const SpawnedBy::Field::script>(kh::everywhere,
                                                [&](Name each) { *spawns += each == key ? 1 : 0; });
  }
  world_.add(entity, SpawnedBy{key});
  if (++*spawns <= allowed.most) return;
  stop_culprit(world_.format("it spawned over {} of {:?}", allowed.most, archetype),
               "count them in a variable, and stop at a number that the game can bear");
}

// The chain is state, since a scene may wait some ticks for its assets.
bool Watchdog::allows_scene_change(bool is_another_queued) {
  if (now_.payer == 0) return true;
  const std::uint64_t step = look().scene_step;
  if (step == 0 && !is_another_queued) return true;
  const Name key = program_.authors[culprit()].key;
  std::vector<Name> chain =
      world_.find<SceneChain>(kh::world_entity).value_or(SceneChain()).scripts.to_vector();
  const auto earlier = static_cast<std::size_t>(std::ranges::count(chain, key));
  if (earlier >= budget::scene_changes || (earlier != 0 && step >= budget::scene_steps)) {
    stop_culprit("it kept changing the scene",
                 "look for a rule that changes the scene whenever one is entered or left");
    return false;
  }
  chain.push_back(key);
  world_.add(kh::world_entity, SceneChain{chain});
  return true;
}

bool Watchdog::allows_edit() {
  if (now_.payer == 0) return true;
  const kh_cascade cascade = look();
  if (cascade.scene_step < budget::edit_steps && cascade.scene_requests < budget::waiting_edits)
    return true;
  stop_culprit("it kept editing content or config",
               "look for a rule that makes an edit whenever `data-change` comes");
  return false;
}

bool Watchdog::is_in_scene_loop() { return look().scene_step >= budget::scene_steps; }

void Watchdog::stop_hook(const HookRule& rule) {
  stop(rule.author, rule.source, "it kept scene changes going round",
       "do not send the player back to a scene that sends them on");
  save();
}

}  // namespace kits::game_engine
