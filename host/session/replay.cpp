#include "session/replay.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "runtime/world.hpp"
#include "saves/fingerprint.hpp"
#include "saves/loader.hpp"
#include "saves/replay_reader.hpp"
#include "session/mod_choices.hpp"
#include "session/replay_stop.hpp"

namespace kithost {
namespace {

/// Thrown when `on_progress` asks to stop.
struct Interrupted {};

/// Plays the stretches of a recording. Each begins with a new world or an embedded save.
class Player {
 public:
  Player(const GamePtr& game, const Recording& recording, Diagnostics& diagnostics,
         ReplayOptions& options, Replay& result)
      : given_(game),
        game_(game),
        project_(project_of(*game)),
        reader_(recording),
        diagnostics_(diagnostics),
        options_(options),
        result_(result),
        today_(fingerprint_of(project_)),
        mods_(today_["mods"]),
        stop_(find_replay_stop(recording, options)),
        last_tick_(stop_ ? stop_->tick : reader_.last_tick()) {
    make_stepper();
  }

  void play() {
    const Value& header = reader_.header();
    if (header["game"].as_text() != project_.id) {
      throw Error("wrong-game", reader_.location(),
                  fmt::format("this replay is of the game {}, not of {}",
                              quoted(header["game"].as_text()), quoted(project_.id)));
    }
    if (header.find("seed") != nullptr) begin_new(header);
    while (const std::optional<Value> line = reader_.next()) {
      if (stops_before(*line)) return;
      if (!apply_or_recover(*line)) continue;
      if (reader_.next()) reader_.reject("there is more after its end");
      return;
    }
    if (!is_at_stop()) reader_.report_cut();
  }

  /// Reports the divergences so far. Those of files that were later reloaded are only warnings.
  void conclude(bool is_excused = false) {
    end_stretch();
    for (auto& [divergence, diagnostic] : std::exchange(unreported_, {})) {
      if (is_excused) {
        diagnostic.severity = Severity::warning;
        diagnostic.hint = "this part was recorded before a reload, with files that have changed";
      } else if (!result_.divergence) {
        result_.divergence = std::move(divergence);
      }
      diagnostics_.add(std::move(diagnostic));
    }
  }

  /// Hands the world over to the result, if the replay got as far as making one.
  void finish() {
    if (has_world()) result_.session.emplace(std::move(stepper_));
  }

 private:
  [[nodiscard]] bool is_at_stop() const {
    return stop_ && stop_->stretch == stretch_ && has_world() && stepper_->tick() == stop_->tick;
  }

  /// Steps to the stop if `line` lies past it. The hashes of that very tick are still checked.
  bool stops_before(const Value& line) {
    if (!stop_ || stop_->stretch != stretch_) return false;
    const auto stop = static_cast<std::int64_t>(stop_->tick);
    const std::int64_t tick = line["tick"].as_integer();
    const bool is_check = line["hashes"].is_map() || line.find("keyframe") != nullptr;
    if (tick < stop || (tick == stop && is_check)) return false;
    step_to(stop_->tick);
    return true;
  }

  void end_stretch() {
    if (!pending_) return;
    const Divergence& found = *pending_;
    const std::string step =
        found.tick == 0 ? "" : fmt::format(", in the step from tick {}", found.tick - 1);
    std::string hint =
        binds_ ? "the kits and content are as recorded, so a kit's code has changed or is "
                 "not deterministic; try `kithost kit verify`"
               : "it was recorded with other kits or content";
    constexpr std::size_t most_shown = 3;
    std::vector<std::string> shown;
    for (std::size_t i = 0; i < std::min(found.differences.size(), most_shown); ++i) {
      shown.push_back(found.differences[i].to_string());
    }
    std::string message = fmt::format("the replay diverges at tick {}{}, in {}", found.tick, step,
                                      fmt::join(found.kits, ", "));
    if (!shown.empty()) {
      message += fmt::format("; at tick {}, recorded -> replayed: {}", found.keyframe_tick,
                             fmt::join(shown, "; "));
    }
    unreported_.emplace_back(std::move(*pending_),
                             Diagnostic{Severity::error, "replay-diverged", std::move(message),
                                        diverged_at_, std::move(hint)});
    pending_.reset();
  }

  void make_stepper() {
    stepper_ = std::make_unique<Stepper>(options_.crash_context);
    stepper_->user().is_explaining = options_.explains;
    for (Watch& watch : options_.watches) stepper_->watch(std::move(watch), project_.catalog);
  }

  [[nodiscard]] bool has_world() const { return stepper_->has_world(); }

  /// The recording holds what came of each effect: a save to go on from, or a command.
  void settle() {
    stepper_->take_effects();
    stepper_->deliver_events();
  }

  void begin_stretch(const Value& opening) {
    end_stretch();
    ++stretch_;
    const Value& made_with = opening["madeWith"];
    follow_mods(made_with["mods"]);
    const bool binds = compare_fingerprints(made_with, today_, reader_.location(), diagnostics_);
    if (binds && (!binds_ || opening["resume"].as_text() == "rebuild")) conclude(true);
    binds_ = binds;
    can_compare_ = made_with["hashVersion"] == today_["hashVersion"];
    has_keyframe_ = false;
  }

  void follow_mods(const Value& recorded) {
    if (std::exchange(mods_, recorded) == recorded) return;
    game_ = open_as_recorded(given_, recorded, options_.crash_context);
    today_ = fingerprint_of(project_of(*game_));
  }

  void begin_new(const Value& header) {
    std::uint64_t number = 0;
    const std::string_view seed = header["seed"].as_text();
    const auto [end, error] = std::from_chars(seed.data(), seed.data() + seed.size(), number);
    if (error != std::errc() || end != seed.data() + seed.size())
      reader_.reject("its seed is not a number");
    begin_stretch(header);
    stepper_->start(game_, number);
    settle();
  }

  void resume(const Value& line) {
    begin_stretch(line);
    Diagnostics warnings;
    stepper_->load(game_, reader_.embedded_save(line), Replacement::load, warnings);
    diagnostics_.append(warnings);
    settle();
  }

  /// A kit's failure ends the replay, unless the recorded run went on from a save at that point.
  bool apply_or_recover(const Value& line) {
    try {
      return apply(line);
    } catch (const Error& error) {
      if (!has_world() || !stepper_->is_stopped()) throw;
      const Value next = line.find("resume") != nullptr ? line : reader_.next().value_or(Value());
      const auto tick = static_cast<std::int64_t>(stepper_->tick());
      if (next.find("resume") == nullptr || next["tick"] != Value(tick)) throw;
      for (Diagnostic failure : error.diagnostics().all()) {
        failure.severity = Severity::warning;
        diagnostics_.add(std::move(failure));
      }
      resume(next);
      return false;
    }
  }

  /// True at the end.
  bool apply(const Value& line) {
    const Value& tick = line["tick"];
    if (!tick.is_integer() || tick.as_integer() < 0) reader_.reject("this line has no tick");
    const bool is_resume = line.find("resume") != nullptr;
    if (!has_world() && !is_resume)
      reader_.reject("it has neither a seed nor a save to begin from");
    if (has_world()) step_to(static_cast<std::uint64_t>(tick.as_integer()));

    if (is_resume) {
      resume(line);
    } else if (line["hashes"].is_map()) {
      check(line["hashes"]);
    } else if (line.find("keyframe") != nullptr) {
      compare_keyframe(reader_.embedded_save(line));
    } else if (line.find("verb") != nullptr) {
      call(line);
    } else if (line["end"].as_text() == "failed") {
      reproduce_failure();
    } else if (line["end"].as_text() != "finished") {
      reader_.reject("this line is of no known kind");
    }
    return line.find("end") != nullptr;
  }

  void step_to(std::uint64_t tick) {
    if (tick < stepper_->tick()) reader_.reject("its ticks go backwards");
    while (stepper_->tick() < tick) {
      if (options_.on_progress && !options_.on_progress(*stepper_, last_tick_)) throw Interrupted();
      stepper_->step();
      settle();
    }
  }

  void call(const Value& line) {
    Diagnostics faults;
    std::optional<TimedCommand> timed = parse_command(line, faults);
    if (!timed) reader_.reject(faults.all().front().message);
    const Project& project = stepper_->running().game.project;
    if (const Declaration* verb = check_command(project, timed->command, faults)) {
      stepper_->apply(*verb, timed->command);
      settle();
      return;
    }
    diagnostics_.add(
        {binds_ ? Severity::error : Severity::warning,
         "skipped-command",
         "this command no longer fits the game, and was left out: " + faults.all().front().message,
         reader_.location(),
         {}});
  }

  void check(const Value& changes) {
    for (const Member& section : changes.members()) {
      if (section.value.is_null()) {
        expected_.erase(section.key);
      } else {
        expected_[section.key] = section.value.as_text();
      }
    }
    if (!can_compare_) return;
    const std::uint64_t tick = stepper_->tick();
    std::vector<std::string> kits = differing_kits(stepper_->hash());
    if (pending_) {
      for (std::string& kit : kits) {
        if (std::ranges::count(pending_->kits, kit) == 0)
          pending_->later_kits.insert(std::move(kit));
      }
      return;
    }
    if (kits.empty()) {
      result_.checked_ticks += std::exchange(last_checked_, tick) != tick ? 1 : 0;
      return;
    }
    pending_ = {tick, std::move(kits), {}, 0, {}};
    diverged_at_ = reader_.location();
  }

  [[nodiscard]] std::vector<std::string> differing_kits(const StateHash& hash) const {
    std::set<std::string> differing;
    for (const auto& [kit, section] : hash.sections) {
      const auto recorded = expected_.find(kit);
      if (recorded == expected_.end() || recorded->second != to_hex(section)) differing.insert(kit);
    }
    for (const auto& [kit, section] : expected_) {
      if (!hash.sections.contains(kit)) differing.insert(kit);
    }
    std::vector<std::string> ordered;
    for (const ManifestPtr& kit : project_.catalog.manifests().subspan(1)) {
      if (differing.erase(kit->id) != 0) ordered.push_back(kit->id);
    }
    const bool has_host = differing.erase(std::string(host_id)) != 0;
    ordered.insert(ordered.end(), differing.begin(), differing.end());
    if (has_host) ordered.emplace_back(host_id);
    return ordered;
  }

  void compare_keyframe(const SaveData& recorded) {
    if (!pending_ || std::exchange(has_keyframe_, true)) return;
    pending_->keyframe_tick = stepper_->tick();
    std::vector<Difference>& found = pending_->differences = diff_saves(recorded, stepper_->save());
    std::erase_if(found, [](const Difference& each) {
      return each.entity.empty() && each.field == "version";
    });
    // What differed first is likelier the cause than what followed from it.
    std::ranges::stable_sort(found, {}, [&](const Difference& each) {
      return std::ranges::find(pending_->kits, each.kit) - pending_->kits.begin();
    });
  }

  void reproduce_failure() {
    const std::uint64_t tick = stepper_->tick();
    stepper_->step();
    settle();
    diagnostics_.warning(
        "not-reproduced", reader_.location(),
        fmt::format("the recorded run failed at tick {}, and this one got past it", tick));
  }

  const GamePtr& given_;
  GamePtr game_;  ///< With the mods that this stretch was recorded with.
  const Project& project_;
  ReplayReader reader_;
  Diagnostics& diagnostics_;
  ReplayOptions& options_;
  Replay& result_;
  std::unique_ptr<Stepper> stepper_;
  Value today_;
  Value mods_;
  std::optional<ReplayStop> stop_;
  std::uint64_t last_tick_;

  std::size_t stretch_ = 0;  ///< How many have begun.
  bool binds_ = true;        ///< Whether this stretch was made with today's kits and content.
  bool can_compare_ = true;
  bool has_keyframe_ = false;
  std::map<std::string, std::string> expected_;
  std::optional<std::uint64_t> last_checked_;
  std::optional<Divergence> pending_;
  Location diverged_at_;
  std::vector<std::pair<Divergence, Diagnostic>> unreported_;  ///< Of stretches that have ended.
};

}  // namespace

Replay replay(const GamePtr& game, const Recording& recording, Diagnostics& diagnostics,
              ReplayOptions options) {
  Replay result;
  std::optional<Player> player;
  try {
    player.emplace(game, recording, diagnostics, options, result).play();
    player->conclude();
    player->finish();
  } catch (const Error& error) {
    if (player) player->conclude();
    if (player) player->finish();
    for (Diagnostic fault : error.diagnostics().all()) {
      if (options.ends_in_good_state && result.session && fault.code == "incomplete-replay")
        fault.severity = Severity::warning;
      diagnostics.add(std::move(fault));
    }
  } catch (const Interrupted&) {
    player->conclude();
    player->finish();
    diagnostics.error("incomplete-replay", Location::of_path(recording.name()),
                      "the replay was stopped before its end");
  }
  return result;
}

}  // namespace kithost
