#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "project/targets.hpp"
#include "runtime/runtime.hpp"

/// The host notes all that passes between it and a kit that compiles. A variant of the game then
/// compiles only the kits whose input has changed, and borrows the others' shared data.
namespace kithost {

struct Rebuild;

/// One call of a service function marked `compile`, and its answer.
struct CompileCall {
  const Declaration* function = nullptr;
  std::uint32_t callee = 0;  ///< A kit.
  Value request;
  kh_status status = KH_OK;
  std::vector<std::byte> result;  ///< Points into the game in which the callee compiled.
  kh_name code = 0;
  kh_str message{};
};

/// What one kit read and did as it compiled.
struct KitBuild {
  /// Does again what the kit did to the game, or asks again what it asked. False if the kit would
  /// now get another answer.
  using Step = std::function<bool(Game&, const Rebuild&)>;
  /// A content kind, an id and a key, as `kh_content.excerpts` takes them.
  using Excerpt = std::tuple<std::uint32_t, std::string, std::string>;

  std::set<std::string, std::less<>> configs;
  std::set<std::uint32_t> kinds;
  std::map<Excerpt, Value> excerpts;
  bool has_checked_references = false;
  std::vector<CompileCall> calls;
  std::vector<Step> steps;
  std::size_t steps_before_finish = 0;
};

/// How a variant differs from the game that it is made from, and what follows from that.
struct Rebuild {
  Rebuild(GamePtr base, const Project& project, std::span<const Target> changed);

  /// A kit's shared data takes in what its callers hand it, so they must all compile with it.
  void mark_stale(std::uint32_t kit);
  /// For a fact that came to light while compiling. That must then begin again.
  void give_up_on(std::uint32_t kit);

  GamePtr base;
  std::vector<bool> is_stale;    ///< For each kit.
  bool keeps_references = true;  ///< The same documents exist, and refer to the same things.
  bool must_begin_again = false;
  /// For each stale kit, how far it has come through the calls that it made in `base`.
  std::vector<std::size_t> next_calls;
};

/// Where to note what this kit does. Null unless a game is compiling.
KitBuild* build_of(const Context& context);

/// Runs the step now, and again for each variant that borrows this kit's shared data.
void apply_step(Context& context, std::function<void(Game&)> step);
/// Notes a step that the caller has just done itself.
void note_step(Context& context, KitBuild::Step step);

/// A call that a kit makes as it compiles. If the callee is not compiling too, the answer is the
/// one that it gave before.
kh_status call_while_compiling(Context& caller, const Binding& callee, const kh_call& request,
                               kh_outcome& outcome);
/// Gives up on each kit that a stale one has called less often than before.
void check_missing_calls(Rebuild& rebuild);

}  // namespace kithost
