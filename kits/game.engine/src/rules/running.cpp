// Runs a rule, for one entity or for a crowd, and steps through its actions.

#include <algorithm>

#include "interpreter.hpp"
#include "selection.hpp"

namespace kits::game_engine {
namespace {

[[gnu::always_inline]] inline void load_event(const kh::World& world, const Trigger& trigger,
                                              const void* record, Interpreter::Frame& frame) {
  frame.has_event = true;
  for (const auto& [slot, field] : trigger.loads) {
    if (field->is_integer()) {
      frame[slot] =
          load_integer(field->type, static_cast<const std::byte*>(record) + field->offset);
    } else {
      frame[slot] = field->load(world, record);
    }
  }
}

}  // namespace

void Interpreter::add_slots() {
  slots_room_ = slots_used_;
  slots_.resize(slots_room_);
}

bool Interpreter::matches(const Trigger& trigger, const void* record, const Node& where) {
  load_event(world_, trigger, record, *frame_);
  try {
    for (const Match& match : trigger.matches) {
      const Value value = match.field->load(world_, record);
      if (match.selectors.empty() ? !passes(match.tests, value)
                                  : !is_selected(world_, match.selectors, value.as_entity())) {
        return false;
      }
    }
    return true;
  } catch (const Fault& fault) {
    warn(where, fault);
    return false;
  }
}

inline bool Interpreter::increment(const Action& action) {
  const kh_cell* cell = cell_of(action.counter);
  std::int64_t sum = 0;
  if (cell == nullptr || !is_integer_type(cell->type) ||
      __builtin_add_overflow(load_integer(cell->type, cell->data), action.increment, &sum) ||
      !lies_in(static_cast<double>(sum), writable_[action.counter])) {
    return false;
  }
  store_integer(*cell, sum);
  return true;
}

bool Interpreter::step(const Action& action) {
  is_stop_reported_ = false;
  try {
    // The two commonest kinds go past the switch.
    if (action.kind == Action::Kind::set) {
      assign(action);
      return true;
    }
    if (action.kind == Action::Kind::verb ? call_verb(action.call) : perform(action)) return true;
  } catch (const Fault& fault) {
    // That an entity is not there is just what a `try` is for.
    if (attempts_ == 0 || fault.code != refusals::no_such_path) warn(action.source, fault);
    stop = {fault.code, fault.message};
    is_stop_reported_ = false;
  }
  if (!std::exchange(is_stop_reported_, true) && !watchdog.is_halted()) report_stop(action);
  return false;
}

bool Interpreter::step_watched(const Action& action) {
  const bool is_verb = action.kind == Action::Kind::verb;
  bool went_on = false;
  const auto body = [&] {
    watchdog.charge(is_verb || action.kind == Action::Kind::emit ? budget::verb_steps : 1);
    if (is_verb && nested_verbs_ >= budget::nested_verbs)
      watchdog.blame(kh::format("verbs that run actions lay {} deep", nested_verbs_));
    if (watchdog.is_halted()) return;
    nested_verbs_ += is_verb ? 1 : 0;
    try {
      went_on = step(action);
    } catch (const kh::Error& error) {
      // The host has turned a call down. If it has stopped the world, this throws again.
      if (!watchdog.blame(error.what())) throw;
    }
    nested_verbs_ -= is_verb ? 1 : 0;
    if (action.kind <= Action::Kind::add || !went_on) watchdog.charge_events();
  };
  if (action.author == 0) {
    body();
  } else if (watchdog.run_as(action.author, action.source, body)) {
    // The game's own actions go on around a plugin's that is off.
    went_on = true;
    frame_->cells = nullptr;
  }
  if (!watchdog.is_halted()) return went_on;
  stop = {refusals::bad_value, "a plugin's script has been switched off"};
  is_stop_reported_ = true;
  return false;
}

[[gnu::always_inline]] inline bool Interpreter::run_actions(const Block& actions,
                                                            std::size_t* done) {
  Frame& frame = *frame_;
  if (frame.scope.waits && !frame.home) frame.home = world_.scene_of(frame.self);
  for (const Action& action : actions) {
    if (frame.returned) break;
    const bool went_on = (action.author | watchdog.payer()) != 0
                             ? step_watched(action)
                             : (action.counter != 0 && increment(action)) || step(action);
    if (done != nullptr) {
      const bool only_names = action.kind == Action::Kind::let ||
                              action.kind == Action::Kind::nearest ||
                              action.kind == Action::Kind::within;
      // What holds other actions may have done some of them.
      if (went_on ? !only_names : !action.then.empty()) ++*done;
    }
    if (!went_on) return false;
  }
  return true;
}

bool Interpreter::run(const Block& block, std::size_t* done) { return run_actions(block, done); }

bool Interpreter::is_enabled(Name script, bool at_first) const {
  if (!may_have_switches) return at_first;
  if (const auto switches = world_.find<ScriptSwitches>(kh::world_entity)) {
    for (const auto& each : switches->scripts) {
      if (each.script == script) return each.enabled;
    }
  }
  return at_first;
}

bool Interpreter::is_spent(const Rule& rule) const {
  const auto spent = world_.find<SpentRules>(frame_->self);
  return spent && std::ranges::any_of(spent->rules, [&](Name saved) {
           return program_.once_names.successor(world_, saved) == rule.key;
         });
}

void Interpreter::spend(const Rule& rule, Entity self) const {
  if (!world_.alive(self)) return;
  std::vector<Name> spent = world_.find<SpentRules>(self).value_or(SpentRules()).rules.to_vector();
  if (std::ranges::count(spent, rule.key) != 0) return;
  spent.push_back(rule.key);
  frame_->cells = nullptr;
  world_.add(self, SpentRules{spent});
}

bool Interpreter::run_rule(const Rule& rule, std::string_view cause) {
  if (!cause.empty() || rule.is_once) return run_with_care(rule, cause);
  return !is_enabled(rule.script, rule.is_enabled) ||
         run_actions(holds(rule.condition) ? rule.then : rule.otherwise, nullptr);
}

bool Interpreter::run_for_one(const Trigger& trigger, const void* event, Entity self, Entity actor,
                              std::string_view cause) {
  const Rule& rule = *trigger.its_rule;
  Frame frame(*this, rule.scope, self, actor);
  if (!trigger.matches.empty()) {
    if (!matches(trigger, event, rule.source)) return false;
  } else {
    load_event(world_, trigger, event, frame);
  }
  run_rule(rule, cause);
  return true;
}

[[gnu::noinline]] bool Interpreter::run_with_care(const Rule& rule, std::string_view cause) {
  const bool is_on = is_enabled(rule.script, rule.is_enabled);
  std::string subject;
  if (!cause.empty()) {
    subject = world_.format("{} tried this rule of {}", cause, rule.script);
    if (frame_->self != kh::world_entity)
      subject += kh::format(" on {}", show(world_, frame_->self, &world_));
  }
  const auto explain = [&](const char* outcome) {
    if (!subject.empty()) world_.explain(rule.source, kh::format("{}: {}", subject, outcome));
    return true;
  };
  if (!is_on) return explain("its script is switched off");
  if (rule.is_once && is_spent(rule)) return explain("it is spent");
  if (!decide(rule.condition, subject)) {
    if (!rule.otherwise.empty()) explain("`else` runs");
    return run(rule.otherwise);
  }
  explain("`then` runs");
  // One whose first action is refused has done nothing, and so may be tried again.
  std::size_t done = 0;
  const bool finished = run(rule.then, &done);
  if (rule.is_once && (finished || done != 0)) spend(rule, frame_->self);
  return finished;
}

void Interpreter::locate(const Scope& scope, std::span<const Entity> selves) {
  const std::size_t count = scope.own_fields.size() + 1;
  if (writable_.size() < count) {
    writable_.resize(count);
    cells_.resize(count * crowd_block);
  }
  const kh::Api& api = world_.api();
  for (std::size_t field = 1; field < count; ++field) {
    const auto [path, is_written] = scope.own_fields[field - 1];
    api.check(api.paths->locate(
        api.context, path, reinterpret_cast<const kh_entity*>(selves.data()), selves.size(),
        &cells_[field * crowd_block], is_written ? &writable_[field] : nullptr));
  }
}

// The entities still take turns, each with the whole rule. They share a frame, and their cells are
// found a block at a time. After an action that may have moved the cells, such as a verb, the rest
// of the block is read by path.
bool Interpreter::run_for_crowd(const Trigger& trigger, const void* event,
                                std::span<const Entity> selves, Entity actor,
                                std::string_view cause) {
  const Rule& rule = *trigger.its_rule;
  Frame frame(*this, rule.scope, {}, actor);
  frame.has_event = true;
  const bool has_slots = !rule.scope.locals.empty() || !trigger.matches.empty();
  bool is_plain = cause.empty() && !rule.is_once && is_enabled(rule.script, rule.is_enabled);
  bool has_changed = false;
  bool has_matched = false;
  while (!selves.empty() && !watchdog.is_halted()) {
    const std::span<const Entity> some = selves.first(std::min(selves.size(), crowd_block));
    selves = selves.subspan(some.size());
    locate(rule.scope, some);
    frame.cells = cells_.data();
    for (const Entity self : some) {
      if (!has_changed || world_.alive(self)) {
        frame.self = self;
        frame.home.reset();
        frame.returned.reset();
        items_ = copied_ = 0;
        if (has_slots) frame.clear_slots();
        if (!has_slots || matches(trigger, event, rule.source)) {
          has_matched = true;
          is_plain ? run_actions(holds(rule.condition) ? rule.then : rule.otherwise, nullptr)
                   : run_rule(rule, cause);
        }
      }
      if (frame.cells != nullptr) {
        ++frame.cells;
      } else {
        has_changed = true;
        is_plain = false;  // The script may have been switched off.
      }
    }
  }
  return has_matched;
}

}  // namespace kits::game_engine
