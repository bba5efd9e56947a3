#include "play.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <future>
#include <kithost/gateway/gateway.hpp>
#include <kithost/host/limits.hpp>
#include <kithost/host/scene_reports.hpp>
#include <random>

#include "real_time.hpp"
#include "run_files.hpp"

namespace kithost::cli {
namespace {

using namespace std::chrono_literals;

constexpr std::uint16_t usual_port = 8420;
constexpr std::uint64_t usual_autosave_seconds = 30;
/// How far the recording that is kept in memory for a crash may grow before it begins anew.
constexpr std::size_t crash_recording_bytes = 16 * limits::mebibyte;

bool has_display() {
  const auto is_set = [](const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr && *value != '\0';
  };
  return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
}

// In a session of its own, so that the Ctrl-C which ends the game does not end the browser.
bool open_browser(std::string url) {
  posix_spawn_file_actions_t files;
  ::posix_spawn_file_actions_init(&files);
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    ::posix_spawn_file_actions_addopen(&files, descriptor, "/dev/null", O_RDWR, 0);
  sigset_t none;
  ::sigemptyset(&none);
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  ::posix_spawnattr_setsigmask(&attributes, &none);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);

  std::string program = "xdg-open";
  const std::array<char*, 3> words = {program.data(), url.data(), nullptr};
  pid_t child = 0;
  const int error = ::posix_spawnp(&child, words[0], &files, &attributes, words.data(), environ);
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&files);
  return error == 0;
}

class Play {
 public:
  Play(Session& session, const PlayOptions& options)
      : session_(session), options_(options), files_(session, options.world) {}

  void play() {
    GamePtr game = open_game();
    if (!game) return;
    files_.prepare(project_of(*game));
    if (session_.diagnostics.has_errors()) return;
    // Before the recording empties its file, which may be that of the game that has the port.
    gateway::Port port = take_port();

    SimulationOptions start = start_options();
    // A replay knows nothing of --scene, so it then begins from a save of the started world.
    std::optional<RecordOptions> later;
    if (!options_.scene.empty()) later.swap(start.record);
    Simulation simulation(std::move(game), std::move(start));
    if (later) simulation.record(std::move(*later));
    files_.warn_of_unused_seed(simulation);
    session_.diagnostics.append(simulation.take_notices());
    session_.show_diagnostics();

    StopSignals stop;
    session_.guard().advise("to go on playing, start the game again and choose Continue");
    serve(simulation, std::move(port), stop);
    session_.put("seed", std::to_string(simulation.seed()));
    report_dropped_time(session_, simulation);
    if (simulation.is_stopped()) return files_.report_failure(simulation, failure_);
    report_state(session_, simulation);
    simulation.stop_recording();
  }

 private:
  [[nodiscard]] SimulationOptions start_options() const {
    SimulationOptions start = files_.start_options();
    start.asset_loading = AssetLoading::paced;
    if (options_.inspect) start.rewind_budget = default_rewind_mebibytes * limits::mebibyte;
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
    session_.guard();
    Diagnostics faults;
    GamePtr game = session_.host().open(
        options_.world.game, {session_.kit_paths(), start_scene_config(), !options_.world.watch},
        faults, &session_.activity);
    session_.diagnostics.append(of_the_files(faults));
    session_.show_diagnostics();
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
    Value config =
        config_to_start_in(read_game_kits(options_.world.game,
                                          session_.host().kit_paths(session_.kit_paths()), faults),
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

  void serve(Simulation& simulation, gateway::Port port, StopSignals& stop) {
    Reloader reloader(session_, *simulation.game(), options_.world.watch);
    const auto hear = [&](const Diagnostics& news) {
      const bool is_stopped = simulation.is_stopped();
      if (is_stopped && news.has_errors() && failure_.empty()) failure_ = news;
      session_.note(news, is_stopped ? "the world has stopped; load a save in the page, or press "
                                       "Ctrl-C to leave a replay"
                                     : fmt::format("play goes on at tick {}", simulation.tick()));
    };
    gateway::Gateway gateway(simulation, std::move(port),
                             {options_.token, options_.inspect, hear, !options_.unattended});
    if (options_.world.watch) gateway.show_file_faults(session_.diagnostics);
    announce(gateway);

    const std::chrono::seconds interval(options_.autosave_seconds.value_or(usual_autosave_seconds));
    auto next_autosave = std::chrono::steady_clock::now() + interval;
    while (!stop.wait(0ns)) {
      gateway.run_frame(50ms);
      gateway.attempt([&] {
        if (simulation.is_stopped()) return;
        failure_ = {};
        if (const auto faults = reloader.poll(simulation))
          gateway.show_file_faults(of_the_files(*faults));
        bound_crash_recording(simulation);
        const auto now = std::chrono::steady_clock::now();
        if (now < next_autosave || simulation.is_autosaving()) return;
        next_autosave = now + interval;
        simulation.autosave();
      });
    }
    save_on_exit(simulation, gateway);
  }

  // Before anything is printed, since after SIGHUP there may be no terminal to print to.
  void save_on_exit(Simulation& simulation, gateway::Gateway& gateway) {
    simulation.finish_autosave();
    gateway.attempt([&] { simulation.autosave(); });
    const bool is_saved = simulation.finish_autosave();
    const Diagnostics faults = simulation.take_notices();
    if (is_saved) return;
    session_.diagnostics.append(faults);
    session_.diagnostics.error("unwritable-file", Location::of_path(files_.saves_folder().string()),
                               "the game could not be saved here, so its latest progress is lost");
  }

  void announce(const gateway::Gateway& gateway) {
    const std::string url = gateway.url();
    session_.announce(url, Value::map({{"url", url}, {"port", int{gateway.port()}}}));
    session_.put("url", url);
    const bool is_opened =
        !options_.no_open && has_display() && has_terminal() && open_browser(url);
    session_.note({}, fmt::format("{}{}; Ctrl-C ends the game",
                                  is_opened ? "opening a browser" : "open that in a browser",
                                  options_.world.watch ? "; watching for changes" : ""));
  }

  void bound_crash_recording(Simulation& simulation) {
    const auto size = [this] {
      struct stat status{};
      const bool is_known = ::fstat(session_.activity.recording, &status) == 0;
      return is_known ? static_cast<std::size_t>(status.st_size) : 0;
    };
    if (size() < recording_start_ + crash_recording_bytes) return;
    files_.forget_commands(simulation);
    recording_start_ = size();
  }

  Session& session_;
  const PlayOptions& options_;
  RunFiles files_;
  Diagnostics failure_;
  std::size_t recording_start_ = 0;
};

}  // namespace

void play(Session& session, const PlayOptions& options) { Play(session, options).play(); }

}  // namespace kithost::cli
