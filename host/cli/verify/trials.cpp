// The ways of playing the script again, each of which must match the reference run at every step.

#include "trials.hpp"

#include <fmt/format.h>
#include <malloc.h>

#include <array>
#include <cstdlib>
#include <future>
#include <latch>
#include <set>
#include <stdexcept>
#include <utility>

#include "arguments.hpp"
#include "platform/shared_library.hpp"
#include "runtime/game.hpp"

namespace kithost::cli::verify {
namespace {

constexpr int interruptions = 8;

/// A run that follows the script, and throws when it strays.
class Follower {
 public:
  /// A new world.
  Follower(Guarded& guarded, const Plan& plan, const Script& script, GamePtr game,
           std::string label)
      : script_(&script), run_(guarded, std::move(label), std::move(game), plan.seed) {
    expect(script.steps.front(), true);
  }

  /// A world that should be as `other` is.
  Follower(const Follower& other, Run run)
      : script_(other.script_), run_(std::move(run)), next_(other.next_) {
    resume_at(next_);
  }

  [[nodiscard]] std::size_t next() const { return next_; }
  Run& run() { return run_; }
  Session& world() { return run_.world(); }

  void play_to(std::size_t end) {
    while (next_ < std::min(end, script_->steps.size())) {
      const Step& step = script_->steps[next_++];
      run_.take(step);
      expect(step, true);
    }
  }
  void finish() { play_to(script_->steps.size()); }

  UserContext& user() { return world().stepper().user(); }

  /// Begins anew, so that kits start with what has been set in `user`. Under settings of its own,
  /// what the world says may differ from then on, but not its state.
  void restart(std::uint64_t seed) {
    has_own_settings_ = !user().settings.members().empty();
    world().restart(world().game(), seed);
    resume_at(1);
  }

  /// The world's state was replaced by what it should be before that step.
  void resume_at(std::size_t step) {
    next_ = step;
    expect(script_->steps[step - 1], false);
  }

 private:
  void expect(const Step& step, bool was_taken) {
    const Sight seen = run_.look();
    const Sight& expected = step.expected;
    // Text follows the user's settings, so under others only the state must agree.
    const bool had_its_settings =
        std::exchange(has_its_settings_, seen.settings == expected.settings);
    const bool must_say_the_same = was_taken && had_its_settings && !has_own_settings_;
    std::string fault;
    if (seen.hashes != expected.hashes) {
      fault = describe_state(step, seen);
    } else if (must_say_the_same && seen.answer != expected.answer) {
      fault = fmt::format("the answer is {}, and was {}", seen.answer, expected.answer);
    } else if (must_say_the_same && seen.events != expected.events) {
      fault = fmt::format("the events are {}, and were {}", seen.events, expected.events);
    }
    if (fault.empty()) return;
    throw std::runtime_error(
        fmt::format("at tick {}, {}", was_taken ? step.tick : world().tick(), fault));
  }

  std::string describe_state(const Step& step, const Sight& seen) {
    std::set<std::string_view> kits;
    for (const Value* side : {&seen.hashes, &step.expected.hashes}) {
      for (const Member& member : side->members()) {
        if (seen.hashes[member.key] != step.expected.hashes[member.key]) kits.insert(member.key);
      }
    }
    const std::optional<SaveData> save = script_->save_after(step);
    const std::string fields = save ? summarise(diff_saves(*save, world().save())) : "";
    return fields.empty() ? fmt::format("the state of {} differs", fmt::join(kits, " and "))
                          : "the state differs in " + fields;
  }

  const Script* script_;
  Run run_;
  std::size_t next_ = 1;
  bool has_its_settings_ = true;
  bool has_own_settings_ = false;
};

GamePtr open(Guarded& guarded, const Plan& plan) {
  return guarded.keep(plan.game.open(guarded.crash_context));
}

/// Random steps before which to interrupt a run. At least one step follows each.
std::set<std::size_t> moments(const Plan& plan, const Script& script, std::uint64_t salt) {
  Dice dice(plan.seed ^ salt);
  std::set<std::size_t> steps;
  for (int i = 0; i < interruptions; ++i) steps.insert(1 + dice.below(script.steps.size() - 1));
  return steps;
}

/// A forked process begins with its parent's addresses and generators, so these are changed, and
/// new memory is filled with other bytes. Gives the blocks that keep the addresses apart.
std::vector<std::vector<char>> unsettle_process() {
  constexpr unsigned other_seed = 0x5eed;
  constexpr std::size_t block_that_is_mapped = std::size_t{33} << 20;
  std::srand(other_seed);
  ::srand48(other_seed);
  std::vector<std::vector<char>> blocks;
  blocks.emplace_back().reserve(block_that_is_mapped);
  for (std::size_t size = 8; size < 2048; size += 8) {
    for (std::size_t copy = 0; copy <= size / 8 % 3; ++copy) blocks.emplace_back(size);
  }
#ifdef M_PERTURB
  ::mallopt(M_PERTURB, 0x5a);
#endif
  return blocks;
}

Value in_another_process(Guarded& guarded, const Plan& plan, const Script& script) {
  const auto blocks = unsettle_process();
  Follower follower(guarded, plan, script, open(guarded, plan), "in another process");
  follower.finish();
  return {};
}

Value in_one_process(Guarded& guarded, const Plan& plan, const Script& script) {
  const GamePtr game = open(guarded, plan);
  for (const char* label : {"in the first run of a process", "in the second run of a process"})
    Follower(guarded, plan, script, game, label).finish();
  return {};
}

// One is ahead, since worlds in step would overwrite what they share with equal values.
Value on_one_thread(Guarded& guarded, const Plan& plan, const Script& script) {
  const GamePtr game = open(guarded, plan);
  Follower ahead(guarded, plan, script, game, "in the older of two worlds");
  ahead.play_to(1 + script.steps.size() / 3);
  Follower behind(guarded, plan, script, game, "in the younger of two worlds");
  while (behind.next() < script.steps.size()) {
    ahead.play_to(ahead.next() + 1);
    behind.play_to(behind.next() + 1);
  }
  return {};
}

Value on_two_threads(Guarded& guarded, const Plan& plan, const Script& script) {
  const GamePtr game = open(guarded, plan);
  std::latch ready(2);
  auto other = std::async(std::launch::async, [&] {
    Note unread;
    Guarded own(guarded.options, unread);
    ready.arrive_and_wait();
    Follower(own, plan, script, game, "").finish();
  });
  ready.arrive_and_wait();
  Follower(guarded, plan, script, game, "on one of two threads").finish();
  guarded.note.set("", "on one of two threads");
  other.get();
  return {};
}

std::string after(std::string_view what, Follower& follower) {
  return fmt::format("after {} at tick {}", what, follower.world().tick());
}

Value with_loads(Guarded& guarded, const Plan& plan, const Script& script) {
  Follower follower(guarded, plan, script, open(guarded, plan), "");
  for (const std::size_t moment : moments(plan, script, 1)) {
    follower.play_to(moment);
    const std::string label = after("a save and load", follower);
    follower.run().begin(label);
    const SaveData save = follower.world().save();
    follower = Follower(follower, Run(guarded, label, open(guarded, plan), plan.seed, save));
  }
  follower.finish();
  return counts_of(follower.world(), plan.kit);
}

/// Calls `visit` at each of some random moments, with the step at which it should end.
template <class Visit>
void in_stretches(Follower& follower, std::set<std::size_t> starts, std::size_t end, Visit visit) {
  follower.play_to(starts.extract(starts.begin()).value());
  starts.insert(end);
  for (const std::size_t until : starts) visit(until);
}

Value with_forks(Guarded& guarded, const Plan& plan, const Script& script) {
  Follower parent(guarded, plan, script, open(guarded, plan), "");
  in_stretches(parent, moments(plan, script, 2), script.steps.size(), [&](std::size_t end) {
    Follower twin(parent, parent.run().fork("in the new twin, " + after("a fork", parent)));
    parent.run().begin("in the old twin, " + after("a fork", parent));
    while (parent.next() < end) {
      parent.play_to(parent.next() + 1);
      twin.play_to(parent.next());
    }
  });
  return {};
}

Value with_snapshots(Guarded& guarded, const Plan& plan, const Script& script) {
  Follower follower(guarded, plan, script, open(guarded, plan), "");
  in_stretches(follower, moments(plan, script, 3), script.steps.size(), [&](std::size_t end) {
    const std::size_t start = follower.next();
    const std::string label = after("restoring a snapshot made", follower);
    const Snapshot snapshot = follower.world().snapshot();
    follower.play_to(end);
    follower.run().begin(label);
    follower.world().restore(snapshot);
    follower.resume_at(start);
    follower.play_to(end);
  });
  return counts_of(follower.world(), plan.kit);
}

Value with_reloads(Guarded& guarded, const Plan& plan, const Script& script) {
  Follower follower(guarded, plan, script, plan.game.open(guarded.crash_context), "");
  for (const std::size_t moment : moments(plan, script, 4)) {
    follower.play_to(moment);
    follower.run().begin(after("a reload", follower));
    follower.world().reload(plan.game.open(guarded.crash_context));
    follower.resume_at(moment);
  }
  follower.finish();
  return counts_of(follower.world(), plan.kit);
}

Value with_new_instances(Guarded& guarded, const Plan& plan, const Script& script) {
  Follower follower(guarded, plan, script, open(guarded, plan), "");
  while (follower.next() < script.steps.size()) {
    follower.run() = follower.run().fork("with new instances before every step");
    follower.play_to(follower.next() + 1);
  }
  return {};
}

/// A choice for each setting, which is not its default if another value can be found.
Value make_settings(const Game& game, const Manifest& kit, CommandMaker& maker,
                    bool avoids_defaults) {
  constexpr int most_draws = 16;
  Value choices = Value::map();
  for (const auto& [name, setting] : game.settings) {
    for (int draw = 0; draw < most_draws; ++draw) {
      const auto choice = maker.make_fitting(setting.schema, setting.source, name, kit);
      if (!choice || (avoids_defaults && *choice == setting.source["default"])) continue;
      choices.set(name, *choice);
      break;
    }
  }
  return choices;
}

// No setting has its default as the world starts. Later they change often, to try many values.
Value with_other_settings(Guarded& guarded, const Plan& plan, const Script& script) {
  constexpr std::size_t steps_between_changes = 16;
  const GamePtr game = open(guarded, plan);
  if (game->settings.empty()) return {};
  const Manifest& kit = *game->catalog().manifest(plan.kit);
  Dice dice(plan.seed);
  CommandMaker maker(game->project, dice);
  Follower follower(guarded, plan, script, game, "");
  const auto choose = [&](bool avoids_defaults) {
    Value choices = make_settings(*game, kit, maker, avoids_defaults);
    follower.run().begin("with the settings " + abridged(to_json(choices)));
    return choices;
  };
  follower.user().settings = choose(true);
  follower.restart(plan.seed);
  while (follower.next() < script.steps.size()) {
    follower.play_to(follower.next() + steps_between_changes);
    follower.user().settings = choose(!dice.one_in(4));
  }
  return {};
}

Value while_explaining(Guarded& guarded, const Plan& plan, const Script& script) {
  Follower follower(guarded, plan, script, open(guarded, plan), "while explaining");
  follower.user().is_explaining = true;
  follower.restart(plan.seed);
  while (follower.next() < script.steps.size()) {
    follower.play_to(follower.next() + 1);
    follower.user().explanations.clear();
  }
  return {};
}

constexpr std::string_view unsaved =
    "state in a member or a global, which is never saved: keep it in the manifest's `state` or a "
    "component, or rebuild it in `restored`";

constexpr std::array<Trial, 12> all_trials = {
    Trial{"two-runs", in_another_process, "equal in another process",
          "the clock, rand(), an address or uninitialised memory reaching state: use the tick and "
          "the world's random streams"},
    Trial{"two-runs", in_one_process, "twice in one",
          "a global or static variable, or shared data changed after `compile`: keep state in the "
          "world"},
    Trial{"side-by-side", on_one_thread, "two worlds are equal on one thread",
          "a global or static variable, which all worlds share: keep state in the world, and "
          "caches in the instance"},
    Trial{"side-by-side", on_two_threads, "on two",
          "a static buffer, or a function that is not safe on threads: keep buffers in the "
          "instance"},
    Trial{"save-load", with_loads, "equal after loading into new worlds", unsaved},
    Trial{"fork", with_forks, "equal in both twins", unsaved},
    Trial{"fork", with_snapshots, "after restoring snapshots",
          "a cache that `restored` does not rebuild"},
    Trial{"reload", with_reloads, "equal after reloading the library", unsaved},
    Trial{"every-tick", with_new_instances,
          "equal with new instances before every tick and command", unsaved},
    Trial{"long-run", play_long, "two worlds stay equal long after the script has ended", unsaved},
    Trial{"settings", with_other_settings, "state is equal under other settings",
          "a user's setting reaching state: use it only for what is shown or heard"},
    Trial{"settings", while_explaining, "while explaining",
          "work that is done only when `is_explaining`: let that decide nothing but what is said"}};

}  // namespace

std::span<const Trial> trials() { return all_trials; }

// Some things pin a library only once its code has run, such as a thread-local's destructor.
Value stays_loaded(Guarded& guarded, const Plan& plan, const Script& script) {
  GamePtr game = plan.game.open(guarded.crash_context);
  const std::string path = library_of(*game, plan.kit)->loaded_path;
  if (!script.steps.empty()) {
    Run run(guarded, "", game, plan.seed);
    for (const Step& step : std::span(script.steps).subspan(1)) run.take(step);
  }
  guarded.note.set("", "");
  const Watched watched(guarded.crash_context, {"code", "static destructors", ""});
  game.reset();
  return is_loaded(path);
}

}  // namespace kithost::cli::verify
