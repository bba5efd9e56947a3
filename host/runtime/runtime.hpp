#pragma once

#include <kithost/abi/kit.h>

#include <array>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "documents/text_index.hpp"
#include "platform/crash_context.hpp"
#include "runtime/causes.hpp"
#include "runtime/game.hpp"
#include "runtime/paths.hpp"
#include "runtime/profiler.hpp"
#include "store/arena.hpp"

namespace kithost {

class World;
struct CallFrame;
struct Context;
struct ImportQueue;

/// What a running callback may do: the bracketed words of the ABI's comments.
namespace permit {
inline constexpr std::uint32_t any = 1;
inline constexpr std::uint32_t compile = 2;
inline constexpr std::uint32_t setup = 4;
inline constexpr std::uint32_t read = 8;
inline constexpr std::uint32_t emit = 16;
inline constexpr std::uint32_t write = 32;

inline constexpr std::uint32_t reading = any | read;
inline constexpr std::uint32_t writing = reading | emit | write;
}  // namespace permit

/// Unwinds the host's own frames after a callback has failed. It never reaches a kit.
struct Stopped {};

/// One function of one kit.
struct Callback : Place {
  Context* context = nullptr;
  void* self = nullptr;
  kh_handler code{};
  const Declaration* declaration = nullptr;  ///< Null for `start` and the like.
  std::int32_t priority = 0;
  std::uint32_t tier =
      0;  ///< Of a listener or hook handler: 0 for a kit, 1 for the game, 2 for a plugin.
  std::uint64_t calls = 0;
  std::uint64_t refusals = 0;
  std::uint32_t profile_entry = 0;  ///< Zero until it is first timed.
};

enum class Stage : std::uint8_t {
  compile,
  finish,
  setup,
  shutdown,
  start,
  restored,
  migrate,
  reconcile,
  scene_enter,
  scene_exit,
  save,
  load,
  count
};

/// One kit in one runtime. Kits know it as a `kh_context`.
struct Context : kh_context {
  std::uint32_t permits = 0;  ///< Zero unless one of its callbacks is running.
  std::uint32_t binding_count = 0;
  std::vector<Binding> bindings;
  World* world = nullptr;  ///< Null while the game compiles.
  Runtime* runtime = nullptr;
  const LoadedKit* kit = nullptr;
  std::uint32_t kit_index = 0;

  void* self = nullptr;  ///< Its instance; or, for the game, its shared data.
  bool has_self = false;
  std::vector<BoundPath> paths;
  std::map<std::string, kh_id, std::less<>> path_ids;
  std::string last_error;
  std::array<Callback, static_cast<std::size_t>(Stage::count)> stages;

  [[nodiscard]] Callback& stage(Stage which) { return stages[static_cast<std::size_t>(which)]; }
};

/// Runs kits' code, for a game that compiles or for a world: it knows who is running, what they may
/// do, and whether one has failed.
class Runtime {
 public:
  /// With a world, the contexts start from what the kits bound while compiling.
  Runtime(const Game& game, Names& names, CrashContext* crash_context, World* world = nullptr);
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;
  /// Ends the instances, or releases the shared data, in reverse order.
  ~Runtime();

  /// Each reports a failure as a diagnostic of the game, and then gives false.
  bool compile(std::uint32_t kit);
  bool finish(std::uint32_t kit);
  /// Throws Stopped.
  void set_up(std::uint32_t kit);

  /// Runs `body`, which calls into the kit and gives its status: KH_OK or KH_REFUSED.
  /// Throws Stopped if the kit fails, throws, or gives any other.
  template <class Body>
  kh_status invoke(Callback& callback, std::uint32_t permits, Body body) {
    Context& context = *callback.context;
    CrashContext& crash_context = *crash_context_;
    const Place* outer_place = crash_context.place.load(std::memory_order_relaxed);
    const std::uint32_t outer_permits = std::exchange(context.permits, permits);
    crash_context.set_place(&callback);
    ++callback.calls;
    kh_status status = KH_FAILED;
    try {
      status = body();
    } catch (...) {
      fail_with_exception();
    }
    if (status != KH_OK || is_stopped_) [[unlikely]] {
      check_status(callback, status, outer_place);
    }
    crash_context.set_place(outer_place);
    context.permits = outer_permits;
    return status;
  }

  /// What `invoke` does when a callback gives other than KH_OK, and when it throws.
  void check_status(const Callback& callback, kh_status status, const Place* outer_place);
  void fail_with_exception();

  /// Calls an optional callback such as `start`, which takes the instance and the context first.
  template <class Function, class... Args>
  void run_stage(std::uint32_t kit, Stage stage, std::uint32_t permits, Function kh_kit::* member,
                 Args... args) {
    Context& context = contexts_[kit];
    const Function function = context.kit->code.*member;
    if (function == nullptr) return;
    invoke(context.stage(stage), permits,
           [&] { return function(context.self, &context, args...); });
  }

  /// Null outside any callback.
  [[nodiscard]] const Callback* running() const {
    return static_cast<const Callback*>(crash_context_->place.load(std::memory_order_relaxed));
  }

  /// Stops for good, unless it has stopped already. The second form names the running callback.
  void stop(Diagnostic why);
  void fail(std::string_view message);
  [[nodiscard]] bool is_stopped() const { return is_stopped_; }
  [[nodiscard]] const Diagnostic& failure() const { return failure_; }

  [[nodiscard]] CrashContext& crash_context() { return *crash_context_; }
  /// Null ends the reporting.
  void report_to(CrashContext* crash_context) {
    crash_context_ = crash_context != nullptr ? crash_context : &unwatched_;
  }

  [[nodiscard]] Context& context(std::uint32_t kit) { return contexts_[kit]; }
  [[nodiscard]] const Context& context(std::uint32_t kit) const { return contexts_[kit]; }
  /// Every system, listener, hook handler, verb and service function, in kit order.
  [[nodiscard]] std::deque<Callback>& handlers() { return handlers_; }
  [[nodiscard]] const std::deque<Callback>& handlers() const { return handlers_; }
  Callback& add_handler(Context& context, const Handler& handler);
  /// Null for one whose kit has not compiled.
  [[nodiscard]] Callback* callee(kh_kind kind, std::uint32_t index) const {
    return (kind == KH_KIND_VERB ? verbs_ : services_)[index];
  }

  const Game& game;
  Names& names;
  Arena arena;
  Causes causes;
  CallFrame* call = nullptr;     ///< The innermost verb, service function or hook being handled.
  Profiler* profiler = nullptr;  ///< Null while the game compiles.

  /// Arguments that were lately found to name a document, by a hash of the two members.
  struct KnownReference {
    const Field* field = nullptr;
    kh_name name = 0;
  };
  std::array<KnownReference, 64> known_references{};

  /// Set only while the game compiles, which is the one time that kits may change it.
  Game* compiling = nullptr;
  /// Set only while a variant compiles.
  Rebuild* rebuild = nullptr;
  /// Takes what kits report, while the game compiles or a save loads.
  Diagnostics* reports = nullptr;
  /// Set only while an importer runs.
  ImportQueue* imports = nullptr;
  /// Of the files that kits have opened, while the game compiles.
  std::map<const SourceFile*, documents::TextIndex> text_indexes;

 private:
  template <class Body>
  bool while_compiling(Body body);
  void add_handlers(Context& context);

  CrashContext* crash_context_ = nullptr;
  bool is_stopped_ = false;
  Diagnostic failure_;
  CrashContext unwatched_;
  std::deque<Context> contexts_;
  std::deque<Callback> handlers_;
  std::vector<Callback*> verbs_;
  std::vector<Callback*> services_;
};

/// "system advance", "start" and so on.
std::string describe(const Place& place);

}  // namespace kithost
