#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "event_printer.hpp"
#include "invocation.hpp"

/// Each subcommand reports through its invocation, or throws Error.
namespace kithost::cli {

struct RunOptions {
  std::string game;
  std::optional<std::uint64_t> ticks;
  std::optional<std::uint64_t> seed;
  std::string commands;
  std::string load;
  std::string save;
  std::string record;
  std::optional<std::uint64_t> keyframes;
  std::optional<std::uint64_t> rewind;
  std::optional<std::uint64_t> rewind_budget;  ///< In MiB.
  bool profiles = false;
  std::string trace;
  bool real_time = false;
  bool watch = false;
  EventOptions show;
};

struct VerifyOptions {
  std::string kit;
  std::string game;
  std::optional<std::uint64_t> seed;
  std::optional<std::uint64_t> ticks;
  std::optional<std::uint64_t> hang_seconds;
};

struct RemoveOptions {
  bool with_dependents = false;
  bool confirm = false;
};

struct TrustOptions {
  bool revokes = false;
  bool is_unconfined = false;
};

void run(Invocation& invocation, const RunOptions& options);
/// Takes only `game`, `save` and `show` from the options.
void replay(Invocation& invocation, const RunOptions& options, const std::string& file,
            std::optional<std::uint64_t> until);
void save_show(Invocation& invocation, const std::string& file);
void save_diff(Invocation& invocation, const std::string& before, const std::string& after);
/// `old_game`, unless it is empty, is an earlier version whose saves this one is to load.
void check(Invocation& invocation, const std::string& game, const std::string& old_game);
/// With a language as `missing`, only what that one lacks, and the game's own texts too.
void list_messages(Invocation& invocation, const std::string& game, const std::string& missing);
void kit_list(Invocation& invocation, const std::string& game);
void kit_show(Invocation& invocation, const std::string& kit, const std::string& game,
              bool as_markdown);
void kit_add(Invocation& invocation, const std::string& game, const std::vector<std::string>& ids);
void kit_remove(Invocation& invocation, const std::string& game, const std::string& id,
                RemoveOptions options);
void kit_configure(Invocation& invocation, const std::string& game, const std::string& id,
                   const std::vector<std::string>& assignments);
void kit_verify(Invocation& invocation, const VerifyOptions& options);
void plugin_list(Invocation& invocation, const std::string& game);
void plugin_trust(Invocation& invocation, const std::string& game, const std::string& id,
                  TrustOptions options);
void plugin_why(Invocation& invocation, const std::string& game, const std::string& target);

/// The result's `tick` and `hash`.
void report_state(Invocation& invocation, Session& session);
/// All that a kit declares, in Markdown.
void print_reference(Invocation& invocation, const Manifest& kit);
void print_differences(Invocation& invocation, const std::vector<Difference>& differences);

/// By id or folder. An id is sought in `game`'s own kits too, when that is not empty.
/// Null after a fault.
ManifestPtr find_kit(Invocation& invocation, const std::string& kit, const std::string& game);

}  // namespace kithost::cli
