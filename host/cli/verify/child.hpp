#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "authoring/host.hpp"
#include "confinement/process_confinement.hpp"
#include "crash_guard.hpp"

namespace kithost::cli::verify {

/// What a child process is doing, in memory that its parent can read after a crash.
class Note {
 public:
  void set(std::string_view callee, std::string_view doing);
  [[nodiscard]] std::string callee() const { return callee_.data(); }
  [[nodiscard]] std::string doing() const { return doing_.data(); }

 private:
  std::array<char, 512> callee_{};
  std::array<char, 2048> doing_{};
};

/// One thread of a child process, under a crash guard.
struct Guarded {
  Guarded(const CrashGuard::Options& its_options, Note& its_note)
      : options(its_options), note(its_note), guard(crash_context, options) {}

  /// Keeps a game open until the process ends, so that a fault in unloading fails one check only.
  GamePtr keep(GamePtr game) { return kept.emplace_back(std::move(game)); }

  std::vector<GamePtr> kept;
  CrashGuard::Options options;
  Note& note;
  CrashContext crash_context;
  CrashGuard guard;
};

/// Has the guard watch kits' code that the host does not tell it of.
class Watched {
 public:
  Watched(CrashContext& crash_context, const Place& place)
      : crash_context_(crash_context), place_(place) {
    crash_context_.advance();
    crash_context_.place = &place_;
  }
  Watched(const Watched&) = delete;
  Watched& operator=(const Watched&) = delete;
  ~Watched() { crash_context_.place = nullptr; }

 private:
  CrashContext& crash_context_;
  Place place_;
};

struct Outcome {
  Value value;
  std::string failure;  ///< Empty when the body returned.
  std::string callee;   ///< The verb or service function that was being called, if any.
};

/// Runs `body` in a forked process, so that a crash, hang or exception is only its own failure.
/// The caller must have no other thread. `file` carries the answer. A plugin confines only the
/// child.
Outcome run_in_child(const std::filesystem::path& file, std::uint64_t hang_seconds,
                     ProcessConfinement& confinement, const std::function<Value(Guarded&)>& body);

}  // namespace kithost::cli::verify
