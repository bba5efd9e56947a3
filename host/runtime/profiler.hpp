#pragma once

#include "platform/clock.hpp"
#include "runtime/profile.hpp"

namespace kithost {

struct Callback;

/// Times callbacks, across all the worlds of one session.
class Profiler {
 public:
  /// Times a callback for as long as it lives, if there is a profiler and that is on.
  class Timing {
   public:
    /// With no callback, it times a tick.
    Timing(Profiler* profiler, Callback* callback)
        : profiler_(profiler != nullptr && profiler->is_on_ ? profiler : nullptr) {
      if (profiler_ != nullptr) [[unlikely]]
        profiler_->enter(callback);
    }
    Timing(const Timing&) = delete;
    Timing& operator=(const Timing&) = delete;
    ~Timing() {
      if (profiler_ != nullptr) [[unlikely]]
        profiler_->leave();
    }

   private:
    Profiler* profiler_;
  };

  /// Timing each callback makes a tick slower. `most_spans` is how many single calls to keep.
  void turn(bool is_on, std::size_t most_spans = 0);
  [[nodiscard]] bool is_on() const { return is_on_; }
  [[nodiscard]] const Profile& profile() const { return profile_; }
  Profile::Entry& entry_of(Callback& callback) { return profile_.entries[index_of(callback)]; }

 private:
  struct Open {
    std::uint32_t entry;
    std::size_t span;
    Clock::time_point start;
    std::chrono::nanoseconds inner{0};
  };

  std::uint32_t index_of(Callback& callback);
  void enter(Callback* callback);
  void leave();

  bool is_on_ = false;
  std::size_t most_spans_ = 0;
  Clock::time_point began_;
  std::vector<Open> open_;
  Profile profile_{{{"host", "tick", "tick"}}, {}};
};

}  // namespace kithost
