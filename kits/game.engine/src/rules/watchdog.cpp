// Steps and event loops, and switching a script off.

#include "watchdog.hpp"

#include <algorithm>

namespace kits::game_engine {
namespace {

constexpr std::string_view loop_cure = "give it a condition that ends the loop, or a `delay`";

std::uint64_t bytes_waiting(const kh_cascade& cascade) {
  return std::max(cascade.delivering, cascade.emitted);
}

}  // namespace

void Watchdog::restore() {
  std::ranges::fill(tallies_, Tally());
  const auto stopped = world_.find<StoppedScripts>(kh::world_entity);
  if (!stopped) return;
  for (AuthorId id = 1; id < tallies_.size(); ++id) {
    const Author& author = program_.authors[id];
    tallies_[id].is_off = std::ranges::any_of(stopped->scripts, [&](const auto& each) {
      return each.plugin == author.plugin && each.script == author.script &&
             each.version == author.version && each.digest == author.digest;
    });
  }
}

kh_cascade Watchdog::look(const void* event) {
  const kh::Api& api = world_.api();
  kh_cascade cascade{};
  cascade.size = sizeof cascade;
  api.check(api.plugins->describe_cascade(api.context, event, &cascade));
  if (std::exchange(serial_, cascade.serial) != cascade.serial) {
    links_.clear();
    crowds_.clear();
  }
  if (cascade.cause > links_.size()) cascade.cause = 0;  // Another kit has set it.
  return cascade;
}

void Watchdog::set_cause(std::uint64_t cause) const {
  const kh::Api& api = world_.api();
  api.check(api.plugins->set_cause(api.context, cause));
}

bool Watchdog::follow(const void* event) {
  const kh_cascade cascade = look(event);
  if (!links_.empty()) set_cause(cascade.cause);
  if (cascade.cause == 0) return true;
  const Link link = links_[kh::to_size(cascade.cause) - 1];
  const bool is_last_chance =
      cascade.round >= budget::last_round || (cascade.round >= budget::last_swollen_round &&
                                              bytes_waiting(cascade) > 2 * budget::swollen_bytes);
  if (is_last_chance && !is_off(link.payer))
    stop(link.author, *link.where, "it set off events that kept causing more", loop_cure);
  // A few last events are facts that the game should hear of. A flood of them is not.
  if (is_off(link.author) || is_off(link.payer))
    return !is_last_chance && bytes_waiting(cascade) < budget::swollen_bytes / 4;
  now_ = {.payer = link.payer, .payers_place = link.payers_place};
  emitted_ = cascade.emitted;
  return true;
}

std::optional<std::uint64_t> Watchdog::enter(AuthorId author, const Node& where) {
  now_.where = &where;
  if (now_.payer == author) now_.payers_place = &where;
  if (now_.author == author) return std::nullopt;

  const kh_cascade cascade = look();
  std::size_t repeats = 0;
  for (std::uint64_t at = cascade.cause; at != 0; at = links_[kh::to_size(at) - 1].parent) {
    if (links_[kh::to_size(at) - 1].where == &where) ++repeats;
  }
  if (now_.payer == 0 || repeats != 0) {
    now_.payer = author;
    now_.payers_place = &where;
    emitted_ = cascade.emitted;
  }
  now_.author = author;
  now_.is_repeat = repeats != 0;
  now_.steps_before = tally_of(now_.payer).steps;

  const bool is_swollen =
      cascade.round >= budget::swollen_rounds && bytes_waiting(cascade) > budget::swollen_bytes;
  if (repeats >= 2 && (cascade.round >= budget::rounds || is_swollen)) {
    stop(author, where,
         kh::format("it kept setting itself off, for {} rounds of events", cascade.round),
         loop_cure);
    return std::nullopt;
  }
  if (links_.empty() || links_.back().parent != cascade.cause || links_.back().where != &where)
    links_.push_back({cascade.cause, &where, author, now_.payer, now_.payers_place});
  set_cause(links_.size());
  return cascade.cause;
}

// Only the outermost action is sure to be allowed to write.
void Watchdog::leave(const Account& outer) {
  now_ = outer;
  // The game's other rules for this event are not the stopped script's.
  if (now_.author == 0 && is_off(now_.payer)) now_ = {};
  if (--depth_ == 0 && has_unsaved_) save();
}

Watchdog::Tally& Watchdog::tally_of(AuthorId author) {
  Tally& tally = tallies_[author];
  if (std::exchange(tally.serial, serial_) != serial_) {
    tally.steps = 0;
    tally.most_steps = budget::steps;
    tally.spawns.reset();
  }
  return tally;
}

void Watchdog::spend(std::size_t steps) {
  Tally& tally = tally_of(now_.payer);
  tally.steps += steps;
  if (tally.steps <= tally.most_steps || is_halted()) return;
  // Counting takes time, so the world's size is added only when it matters.
  if (tally.most_steps == budget::steps) {
    tally.most_steps += budget::steps_per_instance * count_instances();
    if (tally.steps <= tally.most_steps) return;
  }
  const std::string reason = kh::format("it led to over {} steps at once", tally.most_steps);
  constexpr std::string_view cure =
      "look for loops inside loops, and for delays or events that multiply";
  // One plugin does not answer for a runaway in another's script that it has only called.
  if (now_.author != 0 && tally.steps - now_.steps_before > tally.steps / 2) {
    tally.steps = now_.steps_before;
    return stop(now_.author, *now_.where, reason, cure);
  }
  stop(now_.payer, *now_.payers_place, reason, cure);
}

void Watchdog::charge_events() {
  const std::uint64_t emitted = look().emitted;
  const std::uint64_t before = std::exchange(emitted_, emitted);
  if (emitted > before) charge(kh::to_size(emitted - before) / budget::event_bytes_per_step);
}

std::size_t Watchdog::bytes_of(const Value& value) const {
  const Node node = world_.node(value);
  std::size_t bytes = value.as_text().size() + node.size() * budget::item_bytes;
  for (std::size_t index = 0; index < node.size() && bytes <= budget::value_bytes; ++index)
    bytes += bytes_of(node.at(index));
  return bytes;
}

void Watchdog::spend_on(const Value& value) {
  const std::size_t bytes = bytes_of(value);
  if (bytes > budget::value_bytes)
    blame(kh::format("it made a value of over {} MiB", budget::value_bytes >> 20));
  spend(bytes / budget::value_bytes_per_step);
}

bool Watchdog::blame(const std::string& reason) {
  if (now_.author != 0) stop(now_.author, *now_.where, reason, "keep it within that limit");
  return now_.author != 0;
}

void Watchdog::stop_culprit(const std::string& reason, std::string_view cure) {
  stop(culprit(), now_.author != 0 ? *now_.where : *now_.payers_place, reason, cure);
}

void Watchdog::stop(AuthorId author, const Node& where, const std::string& reason,
                    std::string_view cure) {
  Tally& tally = tallies_[author];
  if (std::exchange(tally.is_off, true)) return;
  tally.is_saved = false;
  has_unsaved_ = true;
  world_.warning(where, codes::script_stopped,
                 world_.format("its part of {:?} was switched off at tick {}: {}",
                               program_.authors[author].script, world_.tick().number, reason),
                 kh::format("{}; it runs again once the plugin has changed", cure));
}

void Watchdog::save() {
  has_unsaved_ = false;
  std::vector<StoppedScriptsScriptsItem> stopped;
  for (AuthorId id = 1; id < tallies_.size(); ++id) {
    const Author& author = program_.authors[id];
    if (is_off(id))
      stopped.push_back({author.plugin, author.script, author.version, author.digest});
    if (!std::exchange(tallies_[id].is_saved, true)) drop_pending(id);
  }
  world_.add(kh::world_entity, StoppedScripts{stopped});
}

}  // namespace kits::game_engine
