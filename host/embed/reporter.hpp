#pragma once

#include <exception>

#include "embed/arguments.hpp"
#include "platform/crash_context.hpp"
#include "platform/log.hpp"

namespace kithost::embed {

/// Passes diagnostics and log lines to the caller's callbacks, or else to stderr.
class Reporter {
 public:
  Reporter() = default;
  explicit Reporter(const kithost_game_options& options) : options_(options) {}

  void report(const Diagnostics& diagnostics) const;
  [[nodiscard]] LogSink make_log() const;
  /// Has the caller's `on_kit_running` hear of this context.
  void observe(CrashContext& context) const {
    context.observer = options_.on_kit_running;
    context.observer_user = options_.user;
  }

  /// Gives the status of `work`. What it throws is reported, and becomes a negative status.
  template <class Work>
  kh_status guard(const Work& work) const noexcept {
    try {
      return work();
    } catch (...) {
      return report_exception();
    }
  }

 private:
  [[nodiscard]] kh_status report_exception() const noexcept;

  kithost_game_options options_{};
};

}  // namespace kithost::embed
