#pragma once

#include <kithost/gateway/mcp.hpp>

#include "authoring/file_watch.hpp"
#include "authoring/host.hpp"
#include "editing/game_edit.hpp"
#include "journal.hpp"

namespace kithost::mcp {

/// Goes before the name of each slot that the world saves to, so that the player's are left alone.
inline constexpr std::string_view own_slot_prefix = "mcp-";

/// A game's files, the one world that follows them, and whoever watches it. The files may have
/// faults at any time: the world then goes on with the last sound version, if there was one.
class Workbench {
 public:
  /// Takes the port out of `options`, which must outlive it.
  explicit Workbench(Options& options);

  [[nodiscard]] const Options& options() const { return options_; }
  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  /// The game's own first.
  [[nodiscard]] std::vector<std::filesystem::path> kit_paths() const;
  /// Every sound kit along those paths, by id.
  [[nodiscard]] std::vector<ManifestPtr> available_kits() const;

  /// The files as they are, and all that is wrong with them.
  [[nodiscard]] const Project& project() const { return game_ ? project_of(*game_) : faulty_; }
  [[nodiscard]] const Diagnostics& faults() const { return faults_; }
  /// As `kithost check`.
  [[nodiscard]] Diagnostics check() const;
  /// Throws the faults when they keep it from opening.
  [[nodiscard]] const Game& game() const;
  /// Rises whenever the files are read again.
  [[nodiscard]] std::uint64_t readings() const { return readings_; }

  /// It can touch only game.yaml and what lies in content/.
  [[nodiscard]] GameEdit begin_edit() const;
  /// Reads the files and takes the world over to them. Gives what became of it: "restarted" when
  /// nothing had been played, "reloaded", "stale" or "none".
  std::string_view take_up_files();
  /// Does so if something else has changed them.
  void follow_files();

  /// Throws Error, with the reasons, when there is none.
  Session& world();
  /// The same, for what changes it. From then on an edit carries it over.
  Session& world_to_play();
  void restart(std::optional<std::uint64_t> seed);
  /// After a load or rewind, which may also have freed a stopped world to follow its files.
  void note_replacement();

  Journal& journal();

  [[nodiscard]] bool is_running() const;
  void set_running(bool is_wanted);
  /// Empty when no viewport is served.
  [[nodiscard]] std::string url() const { return gateway_ ? gateway_->url() : ""; }
  std::chrono::milliseconds keep_time();
  /// Shows viewports what a request has done, or how it failed.
  void show(const Diagnostics& faults);

  /// What has come up in the world since the last call, and stopped no request.
  Diagnostics take_notices();

  /// Ends the request that is being served, by throwing, if the client has cancelled it.
  std::function<void()> stop_if_cancelled;
  /// For long work to call often. It does the same, answers pings, and reports the progress.
  std::function<void(std::int64_t done, std::optional<std::int64_t> total)> keep_in_touch;

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] HostOptions listening_host();
  [[nodiscard]] GameOptions strict_options() const;
  void read_files();
  std::string_view update_world();
  void begin_world(std::uint64_t seed);
  void add_notices(const Diagnostics& news);
  void run_due_ticks();
  /// Leaves a replay if the world has just stopped, and otherwise keeps the recording short.
  void update_recording();
  [[nodiscard]] std::size_t recording_size() const;

  const Options& options_;
  std::optional<gateway::Port> port_;
  Host log_;
  Host host_;
  std::filesystem::path folder_;

  GamePtr game_;
  Project faulty_;
  Diagnostics faults_;
  std::optional<FileWatch> files_;
  bool may_have_changed_ = false;
  std::uint64_t readings_ = 0;
  Clock::time_point next_poll_;

  Journal journal_;
  Diagnostics notices_;
  Diagnostics why_behind_;  ///< What kept the world from a game that did open.
  std::optional<Session> world_;
  std::weak_ptr<const Game> recorded_game_;
  std::size_t recording_start_ = 0;  ///< Its size when it began.
  bool has_left_replay_ = false;
  bool is_played_ = false;
  bool is_running_ = false;  ///< With a gateway, that knows instead.
  Clock::time_point last_paced_;
  std::optional<gateway::Gateway> gateway_;
};

}  // namespace kithost::mcp
