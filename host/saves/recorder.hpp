#pragma once

#include <functional>

#include "platform/recording_file.hpp"
#include "runtime/command.hpp"
#include "saves/saves.hpp"
#include "store/hash.hpp"

namespace kithost {

inline constexpr std::uint32_t replay_format = 1;

struct RecordOptions {
  /// Written as the run goes. When empty, the recording is kept in memory for `save_recording`.
  std::filesystem::path file;
  /// Without hashes a recording costs nothing per tick, and replays without being checked.
  bool hashes = true;
  /// How many ticks lie between the saves that let a divergence name entities and fields. One is
  /// also made at the end. Zero makes none.
  std::uint64_t keyframe_interval = 1000;
  /// When set, it is given the lines as they are made, and nothing is written or kept.
  std::function<void(std::string_view)> sink;
};

/// Writes a replay as the run goes. docs/replays.md specifies its lines. Only the constructor,
/// `finish` and `copy_to` throw Error.
class Recorder {
 public:
  /// With `from_save`, the next call must be `add_resume`.
  Recorder(RecordOptions options, const Project& project, std::uint64_t seed, bool from_save,
           CrashContext* crash_context, Diagnostics& notices);

  [[nodiscard]] bool has_file() const { return !options_.file.empty(); }
  [[nodiscard]] bool wants_hashes() const { return options_.hashes; }
  [[nodiscard]] bool wants_keyframes() const {
    return options_.hashes && options_.keyframe_interval != 0;
  }
  [[nodiscard]] bool wants_keyframe_at(std::uint64_t tick) const {
    return wants_keyframes() && tick % options_.keyframe_interval == 0;
  }

  /// Before the command runs. It reaches the file at once, so that it outlives a crash.
  void add_command(const TimedCommand& command);
  void add_hash(std::uint64_t tick, const StateHash& hash);
  void add_keyframe(std::uint64_t tick, const SaveData& save);
  /// At `tick` the world was replaced by this save, because of a "load", a "reload" and so on.
  void add_resume(std::uint64_t tick, std::string_view why, const Project& project,
                  const SaveData& save);

  /// How a run stands at its end. A world that has stopped has no hash or save.
  struct Ending {
    std::uint64_t tick = 0;
    bool has_failed = false;
    std::optional<StateHash> hash;
    std::optional<SaveData> keyframe;
  };

  void finish(const Ending& ending);
  /// Writes what `finish` would leave to another file, and is itself unchanged.
  void copy_to(const std::filesystem::path& file, const Ending& ending) const;

 private:
  void add(std::string_view lines, bool is_urgent);
  [[nodiscard]] std::string hash_line(std::uint64_t tick, const StateHash& hash) const;
  [[nodiscard]] std::string last_lines(const Ending& ending) const;

  RecordOptions options_;
  std::optional<RecordingFile> file_;  ///< None with a sink.
  StateHash previous_;
};

}  // namespace kithost
