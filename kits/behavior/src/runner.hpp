#pragma once

#include <algorithm>
#include <limits>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "roster.hpp"

namespace kits::behavior {

/// Takes transitions. Its members hold only what concerns the event or call at hand.
class Runner {
 public:
  Runner(const kh::World& world, const Library& library)
      : world_(world), library_(library), roster_(world, library) {}

  [[nodiscard]] const Roster& roster() const { return roster_; }

  /// Runs a new machine's first entry actions, if they are still owed.
  void enter(const Subject& subject) {
    std::optional<Run> run = roster_.find(subject);
    if (!run || !run->pending) return;
    run->pending = false;
    roster_.put(subject.entity, *run);
    const Acting acting(acting_, subject);
    if (const MachineState* state = subject.machine->state(run->state)) {
      act(state->entry, {.self = subject.entity});
    }
  }

  void poll() {
    const auto needs_tick = [](const Machine& machine) {
      return NeedsTick{machine.is_polled ? &machine : nullptr};
    };
    for (const Subject& subject : roster_.awake(needs_tick)) {
      enter(subject);
      std::optional<Run> run = roster_.find(subject);
      const MachineState* state = run ? subject.machine->state(run->state) : nullptr;
      if (state == nullptr) continue;
      if (run->ticks < state->longest_wait) {
        ++run->ticks;
        roster_.put(subject.entity, *run);
      }
      try_in_order(subject, state->polled);
    }
  }

  /// Deals with the times of day that have come. `announced` is the tick that has just run, if any.
  void keep_time(std::optional<std::int64_t> announced) {
    const Almanac almanac(*library_.dates, world_.state<calendar::State>());
    const auto is_behind = [now = almanac.now()](const Machine& machine) {
      const auto next = std::ranges::lower_bound(machine.times, now.tick, {}, &Time::tick);
      return IsBehind{!machine.times.empty(), now,
                      next == machine.times.begin() ? IsBehind::never : next[-1].tick()};
    };
    for (const Subject& subject : roster_.awake(is_behind)) {
      enter(subject);
      catch_up(subject, almanac, announced);
    }
  }

  // As in a script, a machine of the world or of a scene gets for its self what the event is about.
  void fire(const TriggersFire& event) {
    if (std::exchange(serial_, event.serial) != event.serial) outcomes_.clear();
    const Transition& transition = library_.transitions.at(event.token);
    const Machine* machine = library_.find(transition.machine);
    const kh::Call call{.self = event.self, .actor = event.actor};
    if (machine->is_worlds) return hear({kh::world_entity, machine}, transition, call);
    if (roster_.find({event.self, machine})) return hear({event.self, machine}, transition, call);
    const kh::Entity home = world_.alive(event.self) ? world_.scene_of(event.self) : kh::Entity();
    for (const kh::Entity each : roster_.audience(*machine)) {
      const Subject subject{each, machine};
      if (!world_.scene_info(each) || roster_.is_frozen(subject)) continue;
      if (!home || home == each) hear(subject, transition, call);
    }
  }

  kh::Result<> force(const Subject& subject, kh::Name state, kh::Entity actor) {
    if (std::ranges::find(acting_, subject) != acting_.end()) {
      return kh::refuse(
          refusals::busy,
          kh::format("{} is in the middle of its own actions; give it a transition instead",
                     roster_.describe(subject)));
    }
    if (acting_.size() >= deepest) {
      return kh::refuse(refusals::busy, kh::format("machines' actions may force each other only {} "
                                                   "deep; let the next one wait for `state-change`",
                                                   deepest));
    }
    return change(subject, state, std::nullopt, subject.machine->source, {.actor = actor});
  }

 private:
  /// Well within the host's limit on nested calls, which would stop the world.
  static constexpr std::size_t deepest = 8;

  /// A polled transition from any state `rests` when it holds and its state has been reached. It
  /// then keeps the later ones from any state away, or two that hold would take turns for ever.
  enum class Outcome : std::uint8_t { passed, rests, taken };

  struct NeedsTick {
    const Machine* polled = nullptr;

    bool operator()(const Run& run) const {
      const MachineState* state = polled != nullptr ? polled->state(run.state) : nullptr;
      return run.pending ||
             (state != nullptr && (!state->polled.empty() || run.ticks < state->longest_wait));
    }
  };

  struct IsBehind {
    static constexpr std::int64_t never = std::numeric_limits<std::int64_t>::min();

    bool has_times = false;
    Instant now;
    std::int64_t latest = never;  ///< The last of its machine's times to have come today.

    bool operator()(const Run& run) const {
      return (run.day != now.day || run.tickInDay > now.tick || run.tickInDay <= latest) &&
             has_times;
    }
  };

  /// Marks a machine while its actions run.
  class Acting {
   public:
    Acting(std::vector<Subject>& all, const Subject& subject) : all_(all) {
      all_.push_back(subject);
    }
    Acting(const Acting&) = delete;
    Acting& operator=(const Acting&) = delete;
    ~Acting() { all_.pop_back(); }

   private:
    std::vector<Subject>& all_;
  };

  static bool rules_out(Outcome earlier, const Transition& transition) {
    return earlier == Outcome::taken || (earlier == Outcome::rests && transition.is_machine_wide);
  }

  void hear(const Subject& subject, const Transition& transition, const kh::Call& call) {
    const std::pair key(subject.entity, transition.machine);
    const auto earlier = outcomes_.find(key);
    if (earlier != outcomes_.end() && rules_out(earlier->second, transition)) return;
    enter(subject);
    const Outcome outcome = attempt(subject, transition, call);
    if (outcome != Outcome::passed) outcomes_[key] = outcome;
  }

  void try_in_order(const Subject& subject, std::span<const std::uint32_t> transitions) {
    Outcome outcome = Outcome::passed;
    for (const std::uint32_t number : transitions) {
      const Transition& transition = library_.transitions[number];
      if (rules_out(outcome, transition)) continue;
      outcome = std::max(outcome, attempt(subject, transition, {.self = subject.entity}));
    }
  }

  // Only each time's last coming counts. That ends a daily round in the right state, at a cost that
  // does not grow with the days that were missed.
  void catch_up(const Subject& subject, const Almanac& almanac,
                std::optional<std::int64_t> announced) {
    std::optional<Run> run = roster_.find(subject);
    if (!run) return;
    const Instant since{run->day, run->tickInDay};
    run->day = almanac.now().day;
    run->tickInDay = almanac.now().tick;
    roster_.put(subject.entity, *run);

    due_.clear();
    for (const Time& time : subject.machine->times) {
      const auto day = almanac.last_day(time, since);
      if (!day) continue;
      if (time.is_made_up || (announced && almanac.has_just_run({*day, time.tick()}, *announced))) {
        due_.emplace_back(*day, &time);
      }
    }
    std::ranges::sort(due_);
    for (auto next = due_.begin(); next != due_.end();) {
      const auto [day, first] = *next;
      rivals_.clear();
      for (; next != due_.end() && next->first == day && next->second->position == first->position;
           ++next) {
        rivals_.push_back(next->second->transition);
      }
      try_in_order(subject, rivals_);
    }
  }

  Outcome attempt(const Subject& subject, const Transition& transition, const kh::Call& call) {
    const std::optional<Run> run = roster_.find(subject);
    if (!run || !transition.leaves(run->state) || run->ticks < transition.after) {
      return Outcome::passed;
    }
    if (transition.conditions &&
        !*world_.call(game_engine::RulesTest{
            .code = *transition.conditions, .self = call.self, .actor = call.actor})) {
      return Outcome::passed;
    }
    if (transition.is_polled && transition.from.empty() && transition.to == run->state) {
      return Outcome::rests;
    }
    if (transition.to) {
      const auto changed =
          change(subject, transition.to, transition.actions, transition.source, call);
      return changed.ok() ? Outcome::taken : Outcome::passed;
    }
    explain(subject, transition.source, "acts, and stays in", run->state);
    const Acting acting(acting_, subject);
    act(transition.actions, call);
    return Outcome::taken;
  }

  kh::Result<> change(const Subject& subject, kh::Name to, Code actions, const kh::Node& source,
                      const kh::Call& call) {
    const kh::Call own{.self = subject.entity, .actor = call.actor};
    const Machine& machine = *subject.machine;
    const Run before = *roster_.find(subject);
    BeforeStateChange hook{
        .entity = subject.entity, .machine = machine.id, .from = before.state, .to = to};
    if (const auto verdict = world_.ask(hook, own); verdict.refused()) {
      explain(subject, source, "is kept by a hook from going to", to);
      return kh::refuse(refusals::cancelled, verdict.refusal().message);
    }
    const MachineState* next = machine.state(hook.to);
    if (next == nullptr) {
      explain(subject, source, "is sent by a hook to the unknown state", hook.to);
      return kh::refuse(refusals::no_such_state,
                        world_.unknown("state", hook.to, machine.state_names()));
    }
    if (world_.is_explaining())
      explain(subject, source, world_.format("goes from {} to", before.state), next->id);

    const Acting acting(acting_, subject);
    const MachineState* last = machine.state(before.state);
    if (last != nullptr && !before.pending) act(last->exit, own);
    if (world_.alive(subject.entity)) act(actions, call);
    std::optional<Run> run = roster_.find(subject);
    if (!run) return {};
    run->state = next->id;
    run->pending = false;
    run->ticks = 0;
    roster_.put(subject.entity, *run);
    world_.emit(StateChange{
        .entity = subject.entity, .machine = machine.id, .from = before.state, .to = next->id});
    act(next->entry, own);
    return {};
  }

  // The engine tells of an action that is refused. The transition goes on.
  void act(Code actions, const kh::Call& call) const {
    if (!actions) return;
    static_cast<void>(*world_.call(
        game_engine::RulesRun{.code = *actions, .self = call.self, .actor = call.actor}));
  }

  void explain(const Subject& subject, const kh::Node& source, std::string_view what,
               kh::Name state) const {
    if (!world_.is_explaining()) return;
    world_.explain(source, world_.format("{} {} {}", roster_.describe(subject), what, state));
  }

  const kh::World& world_;
  const Library& library_;
  Roster roster_;
  std::vector<Subject> acting_;
  /// For `catch_up`: days and times, which lie in order in their machine; and those of one moment.
  std::vector<std::pair<std::int64_t, const Time*>> due_;
  std::vector<std::uint32_t> rivals_;
  std::int64_t serial_ = 0;
  std::map<std::pair<kh::Entity, kh::Name>, Outcome> outcomes_;  ///< Of the event `serial_`.
};

}  // namespace kits::behavior
