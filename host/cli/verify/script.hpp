#pragma once

#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <vector>

#include "session/session.hpp"
#include "trial_game.hpp"

namespace kithost::cli::verify {

/// Short enough to show, and still unequal for unequal texts.
std::string abridged(const std::string& text);

/// What a world shows after a step. Equal worlds show the same.
struct Sight {
  Value hashes;  ///< By kit.
  std::string answer;
  std::string events;
  std::string settings;  ///< The user's, which neither a save nor a snapshot holds.
};

/// A command, or a tick. A script's first step is neither, but the making of the world.
struct Step {
  std::uint64_t tick = 0;
  std::optional<Command> command;
  bool is_service = false;
  Sight expected;
  std::int64_t save_offset = 0;
  std::int64_t save_size = 0;  ///< Zero when no save was kept.

  /// "KIT.VERB {ARGS}". Only for a command.
  [[nodiscard]] std::string describe() const;
};

/// The steps of the reference run, which every other run must repeat.
struct Script {
  static Script read(const std::filesystem::path& folder);
  [[nodiscard]] std::optional<SaveData> save_after(const Step& step) const;

  std::vector<Step> steps;
  std::filesystem::path saves;
};

/// Writes a script where another process can read it.
class ScriptWriter {
 public:
  explicit ScriptWriter(const std::filesystem::path& folder);

  /// The step as it will be read back, so that every run gets the very same values.
  static Step as_read(const Step& step);
  void add(Step step, const SaveData& save);
  void finish();

 private:
  std::ofstream steps_;
  std::ofstream saves_;
  std::int64_t saved_bytes_ = 0;
};

}  // namespace kithost::cli::verify
