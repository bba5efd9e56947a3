#include "workbench.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <utility>

#include "authoring/host.hpp"
#include "bounds.hpp"
#include "editing/image_checks.hpp"
#include "manifest/discovery.hpp"

namespace kithost::mcp {
namespace {

using namespace std::chrono_literals;

/// A watch reports a change when it has seen it twice.
bool has_changed(FileWatch& files) { return files.poll() || files.poll(); }

}  // namespace

Workbench::Workbench(Options& options)
    : options_(options),
      port_(std::exchange(options.port, {})),
      log_(options.host),
      host_(listening_host()) {
  Diagnostics faults;
  folder_ = find_game(*disk_files(), options.game, faults);
  if (faults.has_errors()) throw Error(faults);
  take_up_files();
  options_.note(faults_, world_
                             ? "serving MCP on stdin and stdout"
                             : "serving MCP on stdin and stdout, with no world until it can begin");
}

// A rule that cannot do as it is written says so in the log, which the client does not read.
HostOptions Workbench::listening_host() {
  HostOptions options = options_.host;
  options.log_level = std::min(options.log_level, LogLevel::warning);
  options.on_log = [this](const LogRecord& record) {
    log_.log(record);
    if (record.level < LogLevel::warning || !record.tick) return;
    Diagnostics news;
    news.warning("kit-logged", {},
                 fmt::format("{} at tick {}: {}", record.kit, *record.tick, record.message));
    add_notices(news);
  };
  return options;
}

std::vector<std::filesystem::path> Workbench::kit_paths() const {
  std::vector<std::filesystem::path> paths = host_.kit_paths(options_.kit_paths);
  paths.insert(paths.begin(), folder_ / "kits");
  return paths;
}

std::vector<ManifestPtr> Workbench::available_kits() const {
  KitIndex index(disk_files(), kit_paths());
  std::vector<ManifestPtr> kits;
  for (const std::string& id : index.ids()) {
    Diagnostics unheard;
    if (ManifestPtr kit = index.load({id, {}, {}}, "", unheard)) kits.push_back(std::move(kit));
  }
  return kits;
}

const Game& Workbench::game() const {
  if (!game_) throw Error(faults_);
  return *game_;
}

// The world goes on without a plugin that fails, but that is a fault to find, and not one to make.
GameOptions Workbench::strict_options() const {
  return {.kit_paths = options_.kit_paths, .plugin_faults = Severity::error};
}

Diagnostics Workbench::check() const {
  Diagnostics faults;
  if (const GamePtr game = host_.open(folder_, strict_options(), faults, options_.crash_context))
    check_images(game, faults, options_.crash_context);
  return faults;
}

GameEdit Workbench::begin_edit() const {
  GameEdit edit(host_, folder_, strict_options(), options_.crash_context);
  edit.confine_to_content();
  edit.call_before_writing(stop_if_cancelled);
  return edit;
}

void Workbench::read_files() {
  ++readings_;
  if (files_) has_changed(*files_);
  faults_ = {};
  game_ = host_.open(folder_, {options_.kit_paths}, faults_, options_.crash_context);
  may_have_changed_ = false;
  if (!game_) {
    Diagnostics repeated;
    faulty_ = host_.survey(folder_, {options_.kit_paths}, repeated, options_.crash_context);
    return;
  }
  std::optional<FileWatch> former = std::exchange(files_, FileWatch(*game_));
  may_have_changed_ = former && has_changed(*former);
}

std::string_view Workbench::take_up_files() {
  read_files();
  const std::string_view outcome = update_world();
  update_recording();
  if (gateway_) gateway_->show_file_faults(game_ ? why_behind_ : faults_);
  return outcome;
}

void Workbench::follow_files() {
  if (!files_ || may_have_changed_ || has_changed(*files_)) take_up_files();
}

// A world that nobody has played begins again, so that it starts where the game now says.
std::string_view Workbench::update_world() {
  why_behind_ = {};
  try {
    if (game_ && (!world_ || (!is_played_ && world_->tick() == 0))) {
      restart({});
      return "restarted";
    }
    if (game_) {
      world_->reload(game_);
      journal().clear_explanations();
      return "reloaded";
    }
  } catch (const Error& error) {
    why_behind_ = error.diagnostics();
    add_notices(why_behind_);
  }
  return world_ ? "stale" : "none";
}

Session& Workbench::world() {
  if (!world_) {
    Diagnostics reasons;
    reasons.error("no-world", {}, "no world can begin until the game's errors are fixed");
    reasons.append(game_ ? why_behind_ : faults_);
    throw Error(reasons);
  }
  if (world_->game() != game_) {
    notices_.warning("stale-world", {}, "the world runs an earlier version of the game's files",
                     game_ ? "restore_world takes them up" : "check_game lists the errors to fix");
  }
  return *world_;
}

Session& Workbench::world_to_play() {
  Session& played = world();
  is_played_ = true;
  return played;
}

void Workbench::restart(std::optional<std::uint64_t> seed) {
  if (!game_) throw Error(faults_);
  journal().clear();
  if (world_) {
    world_->restart(game_, seed.value_or(world_->seed()));
  } else {
    begin_world(seed.value_or(options_.seed));
  }
  is_played_ = false;
}

void Workbench::begin_world(std::uint64_t seed) {
  std::optional<RecordOptions> record;
  if (options_.leave_replay) record = RecordOptions{.hashes = false};
  recorded_game_ = game_;
  world_.emplace(
      game_, SessionOptions{.seed = seed,
                            .watches = {{{}, [this](const Event& event) { journal_.add(event); }}},
                            .crash_context = options_.crash_context,
                            .record = std::move(record),
                            .rewind_budget = options_.rewind_budget,
                            .uses_slots = !options_.is_read_only,
                            .slot_prefix = std::string(own_slot_prefix),
                            .explains = true});
  if (!port_) return;
  const auto hear = [this](const Diagnostics& news) { add_notices(news); };
  gateway_.emplace(*world_, std::move(*port_), gateway::Options{{}, options_.inspect, hear});
  gateway_->set_paused(true);
  options_.note({}, "watch at " + gateway_->url());
}

void Workbench::note_replacement() {
  journal().clear();
  is_played_ = true;
  if (game_ && world_ && world_->game() != game_) take_up_files();
}

Journal& Workbench::journal() {
  if (world_) journal_.add(std::exchange(world_->stepper().user().explanations, {}));
  return journal_;
}

bool Workbench::is_running() const {
  return world_ && !world_->is_stopped() && (gateway_ ? !gateway_->is_paused() : is_running_);
}

void Workbench::set_running(bool is_wanted) {
  is_running_ = is_wanted;
  last_paced_ = Clock::now();
  if (gateway_) gateway_->set_paused(!is_wanted);
}

std::chrono::milliseconds Workbench::keep_time() {
  if (const Clock::time_point now = Clock::now(); files_ && now >= next_poll_) {
    next_poll_ = now + 250ms;
    if (may_have_changed_ || files_->poll()) take_up_files();
  }
  if (gateway_) {
    gateway_->run_frame(0ns);
  } else if (is_running()) {
    run_due_ticks();
  }
  update_recording();
  journal();
  return is_running() || (gateway_ && gateway_->viewports() != 0) ? 4ms : 50ms;
}

void Workbench::run_due_ticks() {
  const Clock::time_point now = Clock::now();
  Session& running = world_.value();
  try {
    running.step(running.pace(now - std::exchange(last_paced_, now)).ticks);
  } catch (const Error& error) {
    is_running_ = false;
    add_notices(error.diagnostics());
  }
}

void Workbench::update_recording() {
  if (!world_ || !options_.leave_replay) return;
  const bool is_news = !std::exchange(has_left_replay_, world_->is_stopped());
  try {
    if (world_->is_stopped()) {
      if (is_news) add_notices(options_.leave_replay(*world_));
      return;
    }
    // What was played before an edit would not replay under the new files.
    if (world_->game() == recorded_game_.lock() &&
        recording_size() < recording_start_ + bounds::crash_recording_bytes) {
      return;
    }
    recorded_game_ = world_->game();
    world_->record({.hashes = false});
    recording_start_ = recording_size();
  } catch (const Error& error) {
    add_notices(error.diagnostics());
  }
}

std::size_t Workbench::recording_size() const {
  struct stat status{};
  const bool is_known =
      options_.crash_context != nullptr && ::fstat(options_.crash_context->recording, &status) == 0;
  return is_known ? static_cast<std::size_t>(status.st_size) : 0;
}

void Workbench::show(const Diagnostics& faults) {
  if (!gateway_) return;
  if (faults.has_errors()) gateway_->attempt([&] { throw Error(faults); });
  gateway_->step(0);
}

void Workbench::add_notices(const Diagnostics& news) {
  for (const Diagnostic& notice : news.all()) {
    if (notices_.all().size() < bounds::notices) notices_.add(notice);
  }
}

Diagnostics Workbench::take_notices() {
  update_recording();
  if (world_) add_notices(world_->take_notices());
  return std::exchange(notices_, {});
}

}  // namespace kithost::mcp
