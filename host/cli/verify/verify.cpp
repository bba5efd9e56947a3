// `kithost kit verify`. This process never runs a kit's code: it starts the checks and judges them.

#include <fmt/format.h>
#include <kithost/abi/kit.h>

#include <algorithm>
#include <chrono>
#include <set>
#include <system_error>
#include <thread>

#include "imports.hpp"
#include "old_saves.hpp"
#include "platform/files.hpp"
#include "report.hpp"
#include "runtime/library_cache.hpp"
#include "subcommands.hpp"
#include "trials.hpp"

namespace kithost::cli {
namespace verify {
namespace {

constexpr std::uint64_t default_ticks = 1000;
/// A little over a second, since a clock of whole seconds may lag by a few milliseconds.
constexpr std::chrono::milliseconds time_between_runs{1050};

Verdict passed(std::string message) { return {Status::passed, std::move(message), {}}; }
Verdict failed(std::string message, std::string_view usual_cause = {}) {
  return {Status::failed, std::move(message), usual_cause};
}
Verdict not_exercised(std::string why) { return {Status::not_exercised, std::move(why), {}}; }

Diagnostic diagnostic_from(const Value& value) {
  Location location;
  if (value["file"].is_text()) location = Location::of_path(std::string(value["file"].as_text()));
  location.line = static_cast<std::uint32_t>(value["line"].as_integer());
  location.column = static_cast<std::uint32_t>(value["column"].as_integer());
  return {value["severity"].as_text() == "error" ? Severity::error : Severity::warning,
          std::string(value["code"].as_text()), std::string(value["message"].as_text()), location,
          std::string(value["hint"].as_text())};
}

/// What can reach the kit's code: its own verbs and service functions, and the verbs of the kits
/// that it depends on or that depend on it.
std::vector<const Declaration*> callees_for(const Manifest& kit, const Catalog& catalog) {
  std::set<std::string_view> related = {kit.id};
  const auto manifests = catalog.manifests().subspan(1);
  for (auto each = manifests.rbegin(); each != manifests.rend(); ++each) {
    if (!related.contains((*each)->id)) continue;
    for (const auto* list : {&(*each)->required, &(*each)->optional}) {
      for (const Dependency& dependency : *list) related.insert(dependency.id);
    }
  }
  std::vector<const Declaration*> callees;
  for (const ManifestPtr& each : manifests) {
    if (!related.contains(each->id) && !each->sees(kit.id)) continue;
    for (const Declaration& declaration : each->declarations) {
      const bool is_own_service = declaration.kind == KH_KIND_SERVICE && each->id == kit.id;
      if (declaration.kind == KH_KIND_VERB || (is_own_service && !declaration.at_compile))
        callees.push_back(&declaration);
    }
  }
  return callees;
}

class Verifier {
 public:
  Verifier(Invocation& invocation, const Manifest& kit, const VerifyOptions& options)
      : invocation_(invocation),
        kit_(kit),
        old_saves_(read_old_saves(kit)),
        game_(kit, options.game, invocation, old_saves_.empty() ? "" : old_saves_.front().game_id),
        plan_{game_, kit.id, options.seed.value_or(0), options.ticks.value_or(default_ticks)},
        hang_seconds_(options.hang_seconds.value_or(CrashGuard::Options().hang_seconds)),
        report_(invocation, kit) {}

  void run() {
    invocation_.print(
        fmt::format("{} {} in {}, seed {}, {} ticks", kit_.id, kit_.version.to_string(),
                    game_.source().empty() ? "a game of its own" : game_.source().string(),
                    plan_.seed, plan_.ticks));
    report_.add("manifest", check_manifest());
    if (obstacle_.empty()) make_script();
    if (has_library()) {
      report_.add("exports", check_exports());
      report_.add("imports", check_imports());
      report_.add("unloads", check_unloading());
    }
    // This one needs no reference, so it fills the second that the next must wait.
    const Verdict long_run = compare("long-run");
    std::this_thread::sleep_until(reference_ended_ + time_between_runs);
    for (const char* check :
         {"two-runs", "side-by-side", "save-load", "fork", "reload", "every-tick"})
      report_.add(check, compare(check));
    report_.add("long-run", obstacle_.empty() ? long_run : not_exercised(obstacle_));
    report_.add("settings", compare("settings"));
    if (!old_saves_.empty()) report_.add("saves", check_old_saves());
    if (has_verbs()) report_.add("verbs", check_verbs());
    if (can_refuse()) report_.add("refusals", check_refusals());
    report_.finish();
  }

 private:
  [[nodiscard]] bool has_library() const { return !kit_.library.empty(); }

  [[nodiscard]] bool has_verbs() const {
    return has_library() && (reference_["commands"].as_integer() != 0 || !verb_fault_.empty() ||
                             std::ranges::any_of(kit_.declarations, [](const Declaration& each) {
                               return each.kind == KH_KIND_VERB;
                             }));
  }

  [[nodiscard]] bool can_refuse() const {
    return reference_["judged"].as_integer() + reference_["unjudged"].as_integer() != 0 ||
           !reference_["refusalFault"].as_text().empty() ||
           std::ranges::any_of(kit_.declarations, [](const Declaration& each) {
             return !each.refusals.empty() || each.verb_kind == VerbKind::condition;
           });
  }

  /// Whether a message of the host's is about the kit.
  [[nodiscard]] bool names_kit(std::string_view message) const {
    return message.starts_with("the plugin " + kit_.id + " ") ||
           message.starts_with("kit " + kit_.id + " ") ||
           message.starts_with("kit " + kit_.id + ":");
  }

  Outcome in_child(const std::function<Value(Guarded&)>& body) const {
    return run_in_child(game_.results / "answer", hang_seconds_, invocation_.confinement(), body);
  }

  Verdict check_manifest() {
    Diagnostics faults;
    project_ = game_.read(faults);
    if (!faults.has_errors()) {
      const Outcome opening = in_child([&](Guarded& guarded) { return open_game(guarded); });
      if (!opening.failure.empty()) {
        obstacle_ = "the game does not open";
        return failed(opening.failure, "a bug in `compile`, or in a global's constructor");
      }
      opened_ = opening.value;
      faults = {};
      for (const Value& each : opened_["diagnostics"].items()) faults.add(diagnostic_from(each));
    }

    if (!faults.has_errors() && project_.catalog.manifest(kit_.id) == nullptr)
      faults.error("native-plugin", {}, kit_.id + " is left out by --no-native-plugins");

    std::string disagreement;
    for (const Diagnostic& fault : faults.all()) {
      invocation_.diagnostics.add(game_.relocated(fault));
      const bool is_of_library = fault.code.ends_with("-library") ||
                                 fault.code == "missing-entry" || fault.code == "abi-mismatch";
      if (is_of_library && names_kit(fault.message)) disagreement = fault.message;
    }
    if (faults.has_errors()) obstacle_ = "the game does not open";
    if (!disagreement.empty())
      return failed(disagreement, "a library that was not built from this kit.yaml: rebuild it");
    if (obstacle_.empty()) return passed(has_library() ? "the library agrees with it" : "is valid");
    invocation_.diagnostics.error(
        "verify-failed", {}, fmt::format("{} cannot be verified, as {}", kit_.id, obstacle_),
        "--game GAME, or a game in the kit's tests/game/, can supply content, config and kits");
    return not_exercised(obstacle_);
  }

  Value open_game(Guarded& guarded) const {
    Diagnostics diagnostics;
    const GamePtr game = guarded.keep(game_.open(diagnostics, guarded.crash_context));
    Value opened = Value::map({{"diagnostics", to_value(diagnostics)}});
    if (const auto library = game ? library_of(*game, kit_.id) : std::nullopt)
      opened.set("exports", Value::list({library->exports.begin(), library->exports.end()}));
    return opened;
  }

  [[nodiscard]] Verdict check_exports() const {
    if (!opened_["exports"].is_list()) return not_exercised(obstacle_);
    std::vector<std::string_view> extra;
    for (const Value& symbol : opened_["exports"].items()) {
      if (symbol.as_text() != KH_ENTRY_NAME) extra.push_back(symbol.as_text());
    }
    if (extra.empty()) return passed("only " KH_ENTRY_NAME);
    std::ranges::sort(extra);
    const std::size_t shown = std::min<std::size_t>(extra.size(), 5);
    return failed(
        fmt::format("it also exports {}{}", fmt::join(std::span(extra).first(shown), ", "),
                    extra.size() > shown ? fmt::format(" and {} more", extra.size() - shown) : ""),
        "linking without the SDK's kit.map: build with kithost_add_kit");
  }

  // Only once the game has opened, since an untrusted library is not even parsed.
  [[nodiscard]] Verdict check_imports() const {
    if (!opened_["exports"].is_list()) return not_exercised(obstacle_);
    return judge_imports(read_bytes(find_library(*disk_files(), kit_)));
  }

  Verdict check_old_saves() {
    if (reference_.is_null()) return not_exercised(obstacle_);
    std::size_t loaded = 0;
    for (const OldSave& save : old_saves_) {
      if (!save.game_id.empty() && save.game_id != project_.id) continue;
      const Outcome outcome =
          in_child([&](Guarded& guarded) { return load_old_save(guarded, plan_, save); });
      if (!outcome.failure.empty()) {
        return failed(outcome.failure,
                      "a `migrate` that does not carry each old field over to the new ones");
      }
      report_.add_counts(outcome.value);
      ++loaded;
    }
    const std::size_t others = old_saves_.size() - loaded;
    if (loaded == 0) return not_exercised("tests/saves/ has no save of the game " + project_.id);
    return passed(fmt::format("{} of tests/saves/ loaded with nothing lost{}", loaded,
                              others == 0 ? "" : fmt::format("; {} of other games", others)));
  }

  [[nodiscard]] Verdict check_unloading() const {
    if (!opened_["exports"].is_list()) return not_exercised(obstacle_);
    const Outcome outcome =
        in_child([&](Guarded& guarded) { return stays_loaded(guarded, plan_, script_); });
    if (!outcome.failure.empty())
      return failed(outcome.failure, "a bug in `release`, or in a global's destructor");
    if (!outcome.value.as_bool()) return passed("the library goes with its game");
    return failed("the library is still loaded after its game has closed",
                  "a thread_local with a destructor, an exported C++ static, or `-z nodelete`");
  }

  // A callee that breaks the run is left out of the next attempt, so that the other checks go on.
  void make_script() {
    std::vector<const Declaration*> callees = callees_for(kit_, project_.catalog);
    const auto is_foreign = [&](const Declaration* each) { return each->kit != kit_.id; };
    Outcome outcome;
    while (true) {
      outcome = in_child([&](Guarded& guarded) { return play_reference(guarded, plan_, callees); });
      if (outcome.failure.empty() || callees.empty()) break;
      bool is_to_blame = names_kit(outcome.failure);
      const auto culprit = std::ranges::find(callees, outcome.callee, &Declaration::qualified_name);
      if (culprit != callees.end()) {
        is_to_blame = is_to_blame || !is_foreign(*culprit);
        callees.erase(culprit);
      } else if (is_to_blame || std::erase_if(callees, is_foreign) == 0) {
        is_to_blame = true;
        outcome.failure += ", but not in a run with no commands";
        callees.clear();
      }
      if (is_to_blame && verb_fault_.empty()) verb_fault_ = outcome.failure;
      if (is_to_blame) continue;
      invocation_.diagnostics.warning("verify-other-kit", {}, outcome.failure,
                                      "this seems to be another kit's fault, so the checks went on "
                                      "without the commands that led to it");
    }
    if (!outcome.failure.empty()) {
      verb_fault_.clear();
      run_fault_ = outcome.failure;
      obstacle_ = "the game does not run";
      return;
    }
    reference_ended_ = std::chrono::steady_clock::now();
    reference_ = outcome.value;
    report_.add_counts(reference_["counts"]);
    script_ = Script::read(game_.results);
  }

  Verdict compare(std::string_view check) {
    const bool is_first = check == trials().front().check;
    if (is_first && !run_fault_.empty()) return failed(run_fault_);
    if (!obstacle_.empty()) return not_exercised(obstacle_);
    std::vector<std::string_view> successes;
    for (const Trial& trial : trials()) {
      if (trial.check != check) continue;
      const Outcome outcome =
          in_child([&](Guarded& guarded) { return trial.play(guarded, plan_, script_); });
      if (!outcome.failure.empty()) {
        if (is_first) obstacle_ = "two plain runs differ already";
        return failed(outcome.failure, trial.usual_cause);
      }
      report_.add_counts(outcome.value);
      successes.push_back(trial.success);
    }
    return passed(fmt::format("{}", fmt::join(successes, ", and ")));
  }

  [[nodiscard]] Verdict check_verbs() const {
    if (!verb_fault_.empty())
      return failed(verb_fault_,
                    "a value that the schema allows and the code does not expect: "
                    "narrow the schema, or refuse the value");
    if (reference_.is_null()) return not_exercised(obstacle_);
    if (const std::string_view fault = reference_["queryFault"].as_text(); !fault.empty())
      return failed(std::string(fault), "a query that writes: make it an action");
    const std::int64_t commands = reference_["commands"].as_integer();
    if (commands == 0) return not_exercised("no arguments were found that fit a schema");
    return passed(fmt::format("{} calls broke nothing, and no query changed state", commands));
  }

  [[nodiscard]] Verdict check_refusals() const {
    if (reference_.is_null()) return not_exercised(obstacle_);
    if (const std::string_view fault = reference_["refusalFault"].as_text(); !fault.empty())
      return failed(std::string(fault), "a write before a check: run every check and hook first");
    const std::int64_t judged = reference_["judged"].as_integer();
    const std::int64_t unjudged = reference_["unjudged"].as_integer();
    const std::string rest =
        unjudged == 0 ? "" : fmt::format("; {} could not be told from listeners' work", unjudged);
    if (judged == 0) return not_exercised("no refusal or condition was judged" + rest);
    return passed(fmt::format("{} refusals and conditions changed nothing{}", judged, rest));
  }

  Invocation& invocation_;
  const Manifest& kit_;
  std::vector<OldSave> old_saves_;
  TrialGame game_;
  Plan plan_;
  std::uint64_t hang_seconds_;
  Report report_;

  Project project_;
  Value opened_;
  Value reference_;
  Script script_;
  std::chrono::steady_clock::time_point reference_ended_;
  std::string obstacle_;  ///< Why no more runs can be compared.
  std::string run_fault_;
  std::string verb_fault_;
};

}  // namespace
}  // namespace verify

void kit_verify(Invocation& invocation, const VerifyOptions& options) {
  const ManifestPtr kit = find_kit(invocation, options.kit, options.game);
  if (!kit) return;
  try {
    verify::Verifier(invocation, *kit, options).run();
  } catch (const std::system_error& error) {
    throw Error("verify-failed", {}, fmt::format("the checks could not be run: {}", error.what()),
                "they need a temporary folder (see TMPDIR), and room for one more process");
  }
}

}  // namespace kithost::cli
