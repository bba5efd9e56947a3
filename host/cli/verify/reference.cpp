// The reference run, which makes up the script and judges each refusal, condition and query.

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "arguments.hpp"
#include "trials.hpp"

namespace kithost::cli::verify {
namespace {

/// Stretches with commands and without alternate, so that slow processes get to finish too.
constexpr std::uint64_t stretch_ticks = 100;
constexpr std::uint64_t ticks_between_looks = 4;

/// Whose code ran during one command.
struct Involved {
  Involved(std::string_view kit, const Declaration& callee,
           const std::vector<CallbackCount>& before, const std::vector<CallbackCount>& after) {
    for (const CallbackCount& now : after) {
      const auto then = std::ranges::find_if(before, [&](const CallbackCount& each) {
        return std::tie(each.kit, each.what, each.name) == std::tie(now.kit, now.what, now.name);
      });
      const std::uint64_t calls = now.calls - (then != before.end() ? then->calls : 0);
      const std::uint64_t refusals = now.refusals - (then != before.end() ? then->refusals : 0);
      if (calls == 0) continue;
      const bool is_own = now.kit == kit;
      const bool is_listener = now.what.starts_with("listener");
      const bool is_callee = now.what == "verb" || now.what.starts_with("service");
      const bool is_the_command = is_callee && now.kit == callee.kit && now.name == callee.name;
      has_listeners = has_listeners || is_listener;
      has_kit_answered = has_kit_answered || (is_own && (refusals != 0 || is_the_command));
      if ((is_own || now.kit == host_id) && !is_the_command)
        has_other_writers = has_other_writers || is_listener || (is_callee && calls > refusals);
    }
  }

  bool has_listeners = false;
  bool has_kit_answered = false;
  /// Something ran that may rightly change the kit's own state.
  bool has_other_writers = false;
};

class ReferenceRun {
 public:
  ReferenceRun(Guarded& guarded, const Plan& plan, const GamePtr& game)
      : plan_(plan),
        dice_(plan.seed),
        maker_(project_of(*game), dice_),
        writer_(plan.game.results),
        run_(guarded, "", game, plan.seed) {}

  Value play(const std::vector<const Declaration*>& callees) {
    std::vector<const Declaration*> own = callees;
    std::erase_if(own, [&](const Declaration* each) { return each->kit != plan_.kit; });
    write({});
    for (std::uint64_t tick = 0; tick < plan_.ticks; ++tick) {
      if (!callees.empty() && tick / stretch_ticks % 2 == 0) {
        if (tick % ticks_between_looks == 0) maker_.look_at(run_.world());
        for (std::uint64_t left = dice_.below(5); left > 0; --left)
          call(*dice_.pick(own.empty() || dice_.one_in(2) ? callees : own));
      }
      const Step step{.tick = tick};
      run_.take(step);
      write(step);
    }
    writer_.finish();
    return Value::map({{"counts", counts_of(run_.world(), plan_.kit)},
                       {"commands", commands_},
                       {"queryFault", query_fault_},
                       {"refusalFault", refusal_fault_},
                       {"judged", judged_},
                       {"unjudged", unjudged_}});
  }

 private:
  void write(Step step) {
    for (const Value& event : run_.events().items()) maker_.learn("event", event);
    step.expected = run_.look();
    if (step.expected.hashes != hashes_) save_ = run_.world().save();
    hashes_ = step.expected.hashes;
    writer_.add(std::move(step), save_);
  }

  void call(const Declaration& callee) {
    std::optional<Command> command = maker_.make(callee);
    if (!command) return;
    const Step step = ScriptWriter::as_read(
        {run_.world().tick(), std::move(command), callee.kind == KH_KIND_SERVICE});
    const SaveData before = save_;
    const std::vector<CallbackCount> counts = run_.world().stepper().callback_counts();
    const CommandResult result = run_.take(step);
    const Involved involved(plan_.kit, callee, counts, run_.world().stepper().callback_counts());
    write(step);
    ++commands_;
    if (!result.refused()) {
      maker_.note_success(callee, step.command->args);
      maker_.learn("result", result.value);
    }
    if (result.refused() || callee.verb_kind != VerbKind::action)
      judge(callee, step, result, involved, before);
  }

  void judge(const Declaration& callee, const Step& step, const CommandResult& result,
             const Involved& involved, const SaveData& before) {
    std::vector<Difference> changes;
    if (before.bytes != save_.bytes) changes = diff_saves(before, save_);
    const bool is_query = callee.verb_kind == VerbKind::query;
    if (!is_query && !result.refused()) {
      std::erase_if(changes,
                    [](const Difference& change) { return change.field.starts_with("streams"); });
    }
    // Listeners may change anything, and so may another kit's verb. Then the kit answers only for
    // what no other can write, and only when nothing else of it had the right to.
    const bool is_unchanged = changes.empty();
    if (callee.kit != plan_.kit || involved.has_listeners) {
      std::erase_if(changes, [&](const Difference& change) {
        return involved.has_other_writers || change.kit != plan_.kit || !change.entity.empty();
      });
    }
    if (!is_query && involved.has_kit_answered)
      ++(is_unchanged || !involved.has_other_writers ? judged_ : unjudged_);

    std::string& fault = is_query ? query_fault_ : refusal_fault_;
    if (changes.empty() || !fault.empty()) return;
    const std::string what = result.refused() ? "was refused with " + result.refusal
                             : is_query       ? "is a query"
                                              : "is a condition";
    fault = fmt::format("at tick {}, {} {} but changed {}", step.tick, step.describe(), what,
                        summarise(changes));
  }

  const Plan& plan_;
  Dice dice_;
  CommandMaker maker_;
  ScriptWriter writer_;
  Run run_;
  Value hashes_;
  SaveData save_;
  std::int64_t commands_ = 0;
  std::int64_t judged_ = 0;
  std::int64_t unjudged_ = 0;
  std::string query_fault_;
  std::string refusal_fault_;
};

}  // namespace

Value play_reference(Guarded& guarded, const Plan& plan,
                     const std::vector<const Declaration*>& callees) {
  const GamePtr game = guarded.keep(plan.game.open(guarded.crash_context));
  return ReferenceRun(guarded, plan, game).play(callees);
}

}  // namespace kithost::cli::verify
