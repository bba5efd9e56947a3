#include "play.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <kithost/gateway/gateway.hpp>

#include <future>
#include <random>

#include "authoring/host.hpp"
#include "browser.hpp"
#include "documents/limits.hpp"
#include "editing/scene_reports.hpp"
#include "plugins/players_game.hpp"
#include "real_time.hpp"
#include "run_files.hpp"
#include "session/save_keeper.hpp"

namespace kithost::cli {
namespace {

using namespace std::chrono_literals;

constexpr std::uint16_t usual_port = 8420;
constexpr std::uint64_t usual_autosave_seconds = 30;
/// How far the recording that is kept in memory for a crash may grow before it begins anew.
constexpr std::size_t crash_recording_bytes = 16 * limits::mebibyte;

class Play {
 public:
  Play(Invocation& invocation, const PlayOptions& options)
      : invocation_(invocation),
        options_(options),
        files_(invocation, options.world),
        browser_(invocation.confinement(), !options.no_open) {}

  void play() {
    // Before the game opens, since a confined process can make no socket. And before the recording
    // empties its file, which may be that of the game that has the port.
    gateway::Port port = take_port();
    GamePtr game = open_game();
    if (!game) return;
    files_.prepare(project_of(*game));
    if (invocation_.diagnostics.has_errors()) return;

    SessionOptions start = start_options();
    // A replay knows nothing of --scene, so it then begins from a save of the started world.
    std::optional<RecordOptions> later;
    if (!options_.scene.empty()) later.swap(start.record);
    Session session(std::move(game), std::move(start));
    if (later) session.record(std::move(*later));
    files_.warn_of_unused_seed(session);
    invocation_.diagnostics.append(session.take_notices());
    invocation_.show_diagnostics();

    StopSignals stop;
    invocation_.guard().advise("to go on playing, start the game again and choose Continue");
    serve(session, std::move(port), stop);
    invocation_.put("seed", std::to_string(session.seed()));
    report_dropped_time(invocation_, session);
    if (session.is_stopped()) return files_.report_failure(session, failure_);
    report_state(invocation_, session);
    session.stop_recording();
  }

 private:
  [[nodiscard]] SessionOptions start_options() const {
    SessionOptions start = files_.start_options();
    start.asset_loading = AssetLoading::paced;
    start.offers_mods = true;
    if (options_.inspect || options_.world.watch)
      start.rewind_budget = default_rewind_mebibytes * limits::mebibyte;
    start.next_seed = [given = options_.world.seed]() -> std::uint64_t {
      return given ? *given : std::random_device()();
    };
    start.seed = start.next_seed();
    start.autosave =
        AutosaveOptions{.run_in_background =
                            [](std::function<void()> job) {
                              return std::async(std::launch::async, std::move(job));
                            },
                        .offers_continue = options_.world.load.empty() && options_.scene.empty(),
                        .waits_for_answer = !options_.unattended};
    return start;
  }

  GamePtr open_game() {
    invocation_.guard();
    Diagnostics faults;
    GamePtr game = open_for_player(invocation_, options_.world.game,
                                   {invocation_.kit_paths(), start_scene_config()}, faults);
    invocation_.diagnostics.append(of_the_files(faults));
    invocation_.show_diagnostics();
    return game;
  }

  /// Leaves out what only --scene causes: nothing leads back to the scenes before it.
  [[nodiscard]] Diagnostics of_the_files(const Diagnostics& faults) const {
    Diagnostics kept;
    for (const Diagnostic& fault : faults.all()) {
      if (options_.scene.empty() || fault.code != "unreached-scene") kept.add(fault);
    }
    return kept;
  }

  Value start_scene_config() {
    if (options_.scene.empty()) return Value::map();
    Value scene = options_.scene;
    scene.location = Location::of_path("--scene");
    Diagnostics faults;  // Opening the game reports these.
    Value config = config_to_start_in(
        read_game_kits(disk_files(), options_.world.game,
                       invocation_.host().kit_paths(invocation_.kit_paths()), faults),
        scene);
    if (config.members().empty() && !faults.has_errors()) {
      throw Error("no-scenes", scene.location, "no kit of this game says which scene starts it",
                  "leave --scene out");
    }
    return config;
  }

  // The usual port lets an open page find a game that is started again.
  [[nodiscard]] gateway::Port take_port() const {
    if (options_.port) return {options_.address, static_cast<std::uint16_t>(*options_.port)};
    try {
      return {options_.address, usual_port};
    } catch (const Error&) {
      return {options_.address, 0};
    }
  }

  void serve(Session& session, gateway::Port port, StopSignals& stop) {
    Reloader reloader(invocation_, *session.game(), options_.world.watch);
    const auto hear = [&](const Diagnostics& news) {
      const bool is_stopped = session.is_stopped();
      if (is_stopped && news.has_errors() && failure_.empty()) failure_ = news;
      invocation_.note(news, is_stopped
                                 ? "the world has stopped; load a save in the page, or press "
                                   "Ctrl-C to leave a replay"
                                 : fmt::format("play goes on at tick {}", session.tick()));
    };
    gateway::Gateway gateway(session, std::move(port),
                             {options_.token, options_.inspect, hear, !options_.unattended});
    if (options_.world.watch) gateway.show_file_faults(invocation_.diagnostics);
    announce(gateway);

    const std::chrono::seconds interval(options_.autosave_seconds.value_or(usual_autosave_seconds));
    auto next_autosave = std::chrono::steady_clock::now() + interval;
    while (!stop.wait(0ns)) {
      gateway.run_frame(50ms);
      gateway.attempt([&] {
        if (const auto faults = reloader.poll(session))
          gateway.show_file_faults(of_the_files(*faults));
        if (session.is_stopped()) return;
        failure_ = {};
        bound_crash_recording(session);
        const auto now = std::chrono::steady_clock::now();
        if (now < next_autosave || session.saves()->poll()) return;
        next_autosave = now + interval;
        session.autosave();
      });
    }
    save_on_exit(session, gateway);
  }

  // Before anything is printed, since after SIGHUP there may be no terminal to print to.
  void save_on_exit(Session& session, gateway::Gateway& gateway) {
    session.saves()->wait();
    gateway.attempt([&] { session.autosave(); });
    const bool is_saved = session.saves()->wait();
    const Diagnostics faults = session.take_notices();
    if (is_saved) return;
    invocation_.diagnostics.append(faults);
    invocation_.diagnostics.error(
        "unwritable-file", Location::of_path(files_.saves_folder().string()),
        "the game could not be saved here, so its latest progress is lost");
  }

  void announce(const gateway::Gateway& gateway) {
    const std::string url = gateway.url();
    invocation_.announce(url, Value::map({{"url", url}, {"port", int{gateway.port()}}}));
    invocation_.put("url", url);
    const bool is_opened = browser_.open(url);
    invocation_.note({}, fmt::format("{}{}; Ctrl-C ends the game",
                                     is_opened ? "opening a browser" : "open that in a browser",
                                     options_.world.watch ? "; watching for changes" : ""));
  }

  void bound_crash_recording(Session& session) {
    const auto size = [this] {
      struct stat status{};
      const bool is_known = ::fstat(invocation_.crash_context.recording, &status) == 0;
      return is_known ? static_cast<std::size_t>(status.st_size) : 0;
    };
    if (size() < recording_start_ + crash_recording_bytes) return;
    files_.forget_commands(session);
    recording_start_ = size();
  }

  Invocation& invocation_;
  const PlayOptions& options_;
  RunFiles files_;
  Browser browser_;
  Diagnostics failure_;
  std::size_t recording_start_ = 0;
};

}  // namespace

void play(Invocation& invocation, const PlayOptions& options) { Play(invocation, options).play(); }

}  // namespace kithost::cli
