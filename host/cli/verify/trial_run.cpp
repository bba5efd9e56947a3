#include "trial_run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "runtime/settings.hpp"

namespace kithost::cli::verify {
namespace {

/// Commands are made from the game as authored, and may name a document that play has removed.
CommandResult send(Session& world, const Step& step) {
  try {
    return step.is_service ? world.call_service(*step.command) : world.call(*step.command);
  } catch (const Error& error) {
    constexpr std::string_view gone = "dangling-reference";
    const auto is_gone = [&](const Diagnostic& fault) { return fault.code == gone; };
    if (!std::ranges::all_of(error.diagnostics().all(), is_gone)) throw;
    CommandResult result;
    result.refusal = gone;
    return result;
  }
}

}  // namespace

Run::Run(Guarded& guarded, std::string label, GamePtr game, std::uint64_t seed,
         std::optional<SaveData> save)
    : guarded_(&guarded),
      label_(std::move(label)),
      world_(make_world(std::move(game), seed, std::move(save))) {}

Run::Run(Guarded& guarded, std::string label, Session twin)
    : guarded_(&guarded), label_(std::move(label)), world_(std::move(twin)) {}

Watch Run::watch() const {
  return {{}, [events = events_](const Event& event) {
            events->push_back(Value::map({{event.name, event.data}}));
          }};
}

Session Run::make_world(GamePtr game, std::uint64_t seed, std::optional<SaveData> save) const {
  guarded_->note.set("", label_);
  return Session(std::move(game), {.seed = seed,
                                   .watches = {watch()},
                                   .crash_context = &guarded_->crash_context,
                                   .save = std::move(save),
                                   .uses_slots = false});
}

Run Run::fork(std::string label) {
  Run twin = fork_unwatched(std::move(label));
  twin.world_.watch(twin.watch());
  return twin;
}

Run Run::fork_unwatched(std::string label) {
  guarded_->note.set("", label);
  return {*guarded_, std::move(label), world_.fork(&guarded_->crash_context)};
}

void Run::begin(std::string label) {
  label_ = std::move(label);
  guarded_->note.set("", label_);
}

void Run::tick(std::uint64_t count) {
  guarded_->note.set("", label_);
  world_.step(count);
}

CommandResult Run::take(const Step& step) {
  if (!step.command) {
    tick(1);
    return {};
  }
  guarded_->note.set(step.command->verb, fmt::format("{}{}calling {}", label_,
                                                     label_.empty() ? "" : ", ", step.describe()));
  CommandResult result = send(world_, step);
  answer_ = result.refused() ? "the refusal " + result.refusal : abridged(to_json(result.value));
  return result;
}

Sight Run::look() {
  Sight sight{Value::map(), std::exchange(answer_, {}),
              abridged(to_json(std::exchange(*events_, Value::list()))),
              abridged(to_json(describe_settings(world_.world())))};
  for (const auto& [kit, hash] : world_.hash().sections) sight.hashes.set(kit, to_hex(hash));
  return sight;
}

std::string summarise(const std::vector<Difference>& differences) {
  constexpr std::size_t shown = 2;
  std::string text;
  for (std::size_t i = 0; i < std::min(shown, differences.size()); ++i)
    text += (i == 0 ? "" : "; ") + differences[i].to_string();
  if (differences.size() > shown) text += fmt::format("; and {} more", differences.size() - shown);
  return text;
}

Value counts_of(const Session& world, std::string_view kit) {
  Value counts = Value::list();
  for (const CallbackCount& count : world.stepper().callback_counts()) {
    if (count.kit != kit) continue;
    counts.push_back(
        Value::map({{"kind", count.what},
                    {"name", count.name},
                    {"calls", static_cast<std::int64_t>(count.calls)},
                    {"successes", static_cast<std::int64_t>(count.calls - count.refusals)}}));
  }
  return counts;
}

}  // namespace kithost::cli::verify
