#include "library.hpp"

#include <set>
#include <string>
#include <string_view>

#include "state_renames.hpp"
#include "time_reader.hpp"

namespace kits::behavior {
namespace {

/// What sets a transition off. With neither a trigger nor a time, it is tested every tick.
struct Cause {
  kh::Node trigger;
  kh::Node time;
  kh::Node after;
  bool is_made_up = true;
};

/// Compiles one document, whatever its shape: the host has reported what breaks the schema.
class MachineReader {
 public:
  MachineReader(const kh::Game& game, const TimeReader& times, Library& library, Machine& machine)
      : game_(game), times_(times), library_(library), machine_(machine) {}

  void read() {
    const kh::Node& source = machine_.source;
    const std::string key = "statemachine/" + game_.text(machine_.id);
    machine_.everywhere = source["everywhere"].as_bool();
    machine_.scope = *game_.call(game_engine::RulesScope{.on = source["on"], .everywhere = true});
    machine_.is_worlds = source["on"].items().empty();
    add_audience(machine_.is_worlds ? game_.node("world") : source["on"]);

    const auto states = source["states"].members();
    for (const auto& [name, state] : states) {
      const std::string own = key + "/states/" + std::string(name.as_text());
      MachineState& added = machine_.states.emplace_back();
      added.id = name.as_name();
      added.entry = actions(machine_.scope, state["onEnter"], own + "/onEnter");
      added.exit = actions(machine_.scope, state["onExit"], own + "/onExit");
    }
    machine_.initial = state_named(source["initial"]);

    // The engine calls back in the order of its scopes, so this order decides which one wins.
    read_transitions(source["transitions"], {}, key);
    for (const auto& [name, state] : states) {
      read_transitions(state["transitions"], name.as_name(),
                       key + "/states/" + std::string(name.as_text()));
    }
    std::ranges::stable_sort(machine_.times, {}, &Time::position);
    report_unreachable();
  }

 private:
  void add_audience(const kh::Node& on) {
    if (on.is_text()) {
      const std::string_view text = on.as_text();
      library_.audiences.emplace(on.as_name(), machine_.id);
      if (const std::size_t slash = text.find('/'); slash != std::string_view::npos) {
        library_.audiences.emplace(game_.name(text.substr(slash + 1)), machine_.id);
      }
    }
    for (std::size_t index = 0; index < on.size(); ++index) add_audience(on.at(index));
  }

  [[nodiscard]] Code actions(std::uint32_t scope, const kh::Node& source,
                             const std::string& key) const {
    if (source.is_null()) return std::nullopt;
    return *game_.call(game_engine::RulesActions{.scope = scope, .source = source, .key = key});
  }

  kh::Name state_named(const kh::Node& source) {
    const kh::Name name = source.as_name();
    if (source.is_text() && !machine_.states.empty() && machine_.state(name) == nullptr) {
      game_.error(source, codes::unknown_state,
                  game_.format("{} has no state {:?}", machine_.id, name),
                  game_.suggest(name, machine_.state_names()));
    }
    return name;
  }

  void read_transitions(const kh::Node& list, kh::Name owner, const std::string& key) {
    const std::vector<kh::Node> items = list.items();
    for (std::size_t index = 0; index < items.size(); ++index) {
      if (!items[index].is_map()) continue;
      read_transition(items[index], owner, key + "/transitions/" + std::to_string(index));
    }
  }

  void read_transition(const kh::Node& source, kh::Name owner, const std::string& key) {
    const auto number = static_cast<std::uint32_t>(library_.transitions.size());
    const Cause cause = cause_of(source);
    Transition& transition = library_.transitions.emplace_back();
    transition.machine = machine_.id;
    transition.source = source;
    transition.is_machine_wide = !owner;
    transition.to = state_named(source["to"]);
    transition.after = ticks_of(cause.after);
    if (owner) {
      transition.from.push_back(owner);
    } else {
      for (const kh::Node& from : source["from"].items()) {
        transition.from.push_back(state_named(from));
      }
    }
    if (!source["to"].exists() && source["then"].is_null()) {
      game_.error(source, codes::idle_transition, "this transition leads nowhere and does nothing",
                  "give it `to: STATE`, or actions under `then`");
    }

    const std::uint32_t scope =
        cause.trigger.exists() ? listen(cause.trigger, number) : machine_.scope;
    if (!source["if"].is_null()) {
      transition.conditions =
          *game_.call(game_engine::RulesConditions{.scope = scope, .source = source["if"]});
    }
    transition.actions = actions(scope, source["then"], key);
    transition.is_polled = !cause.trigger.exists() && !cause.time.exists();
    index_transition(transition, number, cause);
  }

  [[nodiscard]] std::uint32_t listen(const kh::Node& trigger, std::uint32_t number) const {
    return *game_.call(game_engine::RulesScope{.on = machine_.source["on"],
                                               .when = trigger,
                                               .callback = "behavior.triggers.fire",
                                               .token = number,
                                               .everywhere = machine_.everywhere});
  }

  void index_transition(const Transition& transition, std::uint32_t number, const Cause& cause) {
    if (cause.time.exists()) {
      for (Time& time : times_.read(cause.time)) {
        time.transition = number;
        time.is_made_up = cause.is_made_up;
        machine_.times.push_back(std::move(time));
      }
    }
    machine_.is_polled = machine_.is_polled || transition.is_polled || transition.after > 0;
    for (MachineState& state : machine_.states) {
      if (!transition.leaves(state.id)) continue;
      if (transition.is_polled) state.polled.push_back(number);
      state.longest_wait = std::max(state.longest_wait, transition.after);
    }
    if (transition.from.empty()) ways_.emplace(kh::Name(), transition.to);
    for (const kh::Name from : transition.from) ways_.emplace(from, transition.to);
  }

  // A time or `after` may stand beside `when` or inside it, and `when: onTime` may name the kind.
  [[nodiscard]] Cause cause_of(const kh::Node& source) const {
    const kh::Node when = source["when"];
    Cause cause;
    take_times(cause, source);
    const std::size_t taken = take_times(cause, when);
    const kh::Node kind = when.is_map() ? when["event"] : when;
    const bool names_kind = kind.as_text() == "onTime" || kind.as_text() == "onSchedule";
    const std::size_t own = taken + (names_kind && when.is_map() ? 1 : 0);
    if (names_kind) {
      cause.is_made_up = kind.as_text() == "onSchedule";
      if (!cause.time.exists()) {
        game_.error(kind, codes::bad_time, "this does not say at what time",
                    "add `at: {tickInDay: 50}`");
        cause.time = game_.node(0);
      }
    }
    if (own > 0 && own < when.size()) {
      game_.error(when, codes::two_triggers, "this mixes a time with another trigger",
                  "put `after` beside `when`, and give a time of day a transition of its own");
    } else if (own == 0 && !names_kind && !when.is_null()) {
      cause.trigger = when;
      if (cause.time.exists()) report_second(cause.time);
    }
    return cause;
  }

  /// Gives how many of the map's keys it took.
  std::size_t take_times(Cause& cause, const kh::Node& map) const {
    std::size_t taken = 0;
    for (const auto& [key, value] : map.members()) {
      const std::string_view name = key.as_text();
      if (name != "after" && name != "at" && name != "onTime" && name != "onSchedule") continue;
      kh::Node& place = name == "after" ? cause.after : cause.time;
      if (place.exists()) report_second(key);
      place = value;
      cause.is_made_up = cause.is_made_up && name != "onTime";
      ++taken;
    }
    return taken;
  }

  void report_second(const kh::Node& where) const {
    game_.error(where, codes::two_triggers, "this transition already has a trigger",
                "write one transition for each");
  }

  [[nodiscard]] std::int64_t ticks_of(const kh::Node& after) const {
    const kh::Node ticks = after.is_map() && after.size() == 1 ? after["ticks"] : after;
    if (after.exists() && (!ticks.is_integer() || ticks.as_integer() < 0)) {
      game_.error(after, codes::bad_time, "`after` is a whole number of ticks, from 0");
    }
    return ticks.as_integer();
  }

  void report_unreachable() const {
    if (machine_.state(machine_.initial) == nullptr) return;
    const auto states = machine_.source["states"].members();
    std::vector<kh::Name> open{kh::Name(), machine_.initial};
    for (const auto& [name, state] : states) {
      if (state["forced"].as_bool()) open.push_back(name.as_name());
    }
    std::set<kh::Name> reached;
    while (!open.empty()) {
      const kh::Name state = open.back();
      open.pop_back();
      if (!reached.insert(state).second) continue;
      const auto [first, last] = ways_.equal_range(state);
      for (auto way = first; way != last; ++way) open.push_back(way->second);
    }
    for (const auto& [name, state] : states) {
      if (reached.contains(name.as_name())) continue;
      game_.warning(name, codes::unreachable_state,
                    kh::format("nothing leads to the state {:?}", name.as_text()),
                    "add a transition to it, or `forced: true` if a verb or a hook leads here");
    }
  }

  const kh::Game& game_;
  const TimeReader& times_;
  Library& library_;
  Machine& machine_;
  std::multimap<kh::Name, kh::Name> ways_;  ///< From a state, or from none for any, to a state.
};

}  // namespace

Library Library::compile(const kh::Game& game) {
  Library library;
  game.declare_saved_name(state_kind, {}, machine_kind);
  if (game.available<calendar::State>()) library.dates = game.config<calendar::Config>();
  const TimeReader times(game, library.dates);
  for (const auto& document : game.documents<StatemachineContent>()) {
    Machine& machine = library.machines[document.key];
    machine.id = document.key;
    machine.source = document.source;
    MachineReader(game, times, library, machine).read();
    for (const MachineState& state : machine.states) {
      library.owners[state.id].push_back(&machine);
      game.declare_saved_name(state_kind, game.text(machine.id) + "/" + game.text(state.id));
    }

    const MachineState* initial = machine.state(machine.initial);
    const bool needs_ticks = machine.is_polled || (initial != nullptr && initial->entry);
    const bool needs_times = !machine.times.empty();
    library.needs_ticks = library.needs_ticks || needs_ticks;
    library.needs_times = library.needs_times || needs_times;
    library.reaches_everywhere =
        library.reaches_everywhere || (machine.everywhere && (needs_ticks || needs_times));
  }
  return library;
}

}  // namespace kits::behavior
