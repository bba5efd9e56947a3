#pragma once

#include <algorithm>
#include <chrono>
#include <ctime>
#include <map>
#include <thread>

#include "feeds.hpp"
#include "gil.hpp"
#include "guard.hpp"
#include "render/renderer.hpp"
#include "session/session.hpp"

namespace kithost::python {

/// Moves only every few milliseconds. Reading a finer clock costs as much as a quick tick.
inline std::chrono::nanoseconds coarse_now() {
  timespec now{};
  ::clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
  return std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec);
}

/// How long Ctrl-C may wait. Much less would cost a busy program's threads many turns at the GIL.
inline constexpr std::chrono::milliseconds time_slice{50};

/// A session with one user at a time: whoever is between `enter` and `leave`.
class World {
 public:
  /// `make` gets the crash context for the session that it gives.
  template <class Make>
  explicit World(Make make) {
    const CrashScope scope(crash_context_);
    session_.emplace(make(&crash_context_));
  }
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World() {
    const CrashScope scope(crash_context_);
    renderer_.reset();
    session_.reset();
  }

  CrashContext& crash_context() { return crash_context_; }

  Session& session() {
    if (!session_) throw Error("game-closed", {}, "this game has been closed");
    return *session_;
  }

  [[nodiscard]] bool is_closed() const { return !session_; }

  // The GIL makes the test and the claim one step.
  void claim() {
    if (user_ == std::this_thread::get_id()) {
      throw Error("game-busy", {}, "this game was used in the middle of one of its own calls",
                  "a log handler or signal handler cannot use the game that it interrupts");
    }
    if (user_) {
      throw Error("game-busy", {}, "another thread is using this game",
                  "give each thread a game of its own, such as a fork");
    }
    session();
    user_ = std::this_thread::get_id();
  }

  void release() { user_.reset(); }

  void enter() {
    listen_for_ctrl_c();
    claim();
    scope_.emplace(crash_context_);
  }

  void leave() {
    scope_.reset();
    try {
      deliver();
    } catch (...) {
      release();
      throw;
    }
    release();
  }

  Image draw(const RenderOptions& options, Diagnostics& notices) {
    if (!renderer_) renderer_.emplace(session());
    return renderer_->draw(options, notices);
  }

  void close() {
    renderer_.reset();
    Session last = std::move(session());
    session_.reset();
    last.stop_recording();
  }

  /// Steps for one time slice at most, or until a watch has an event. Gives the ticks that ran.
  std::uint64_t step(std::uint64_t ticks, std::optional<std::uint64_t> until) {
    Session& running = session();
    const std::vector<Event>* awaited = until ? feeds_.at(*until).waiting.get() : nullptr;
    std::uint64_t done = 0;
    {
      const WithoutGil released;
      // A chunk grows while the clock stands still, but not far, as ticks may turn slow any time.
      const std::uint64_t longest_chunk = awaited != nullptr ? 1 : 32;
      const auto start = coarse_now();
      auto now = start;
      std::uint64_t chunk = 1;
      do {
        chunk = std::min(chunk, ticks - done);
        running.step(chunk);
        done += chunk;
        const auto before = std::exchange(now, coarse_now());
        chunk = now == before ? std::min(chunk * 2, longest_chunk) : 1;
      } while (done < ticks && now - start < time_slice &&
               (awaited == nullptr || awaited->empty()));
    }
    deliver();
    return done;
  }

  std::uint64_t watch(std::vector<std::string> events, EventFeed feed) {
    const auto gather = [waiting = feed.waiting](const Event& event) { waiting->push_back(event); };
    const std::uint64_t number = session().watch({std::move(events), gather});
    feeds_.emplace(number, std::move(feed));
    return number;
  }

  void explain(Feed feed) {
    session().stepper().user().is_explaining = true;
    explained_.push_back(std::move(feed));
  }

  bool unwatch(const py::list& target) {
    if (std::erase_if(explained_, [&](const Feed& feed) { return feed.target.is(target); }) > 0) {
      session().stepper().user().is_explaining = !explained_.empty();
      return true;
    }
    const auto found = std::ranges::find_if(
        feeds_, [&](const auto& entry) { return entry.second.target.is(target); });
    if (found == feeds_.end()) return false;
    session().stepper().unwatch(found->first);
    feeds_.erase(found);
    return true;
  }

  /// Fills the lists of `watch` and `explain`.
  void deliver() {
    for (auto& [number, feed] : feeds_) feed.append(std::exchange(*feed.waiting, {}));
    if (explained_.empty() || !session_) return;
    const std::vector<Explanation> explanations =
        std::exchange(session_->stepper().user().explanations, {});
    for (Feed& feed : explained_) feed.append(explanations);
  }

 private:
  WatchedContext crash_context_;
  std::optional<CrashScope> scope_;
  std::optional<Session> session_;
  std::optional<Renderer> renderer_;
  std::optional<std::thread::id> user_;
  std::map<std::uint64_t, EventFeed> feeds_;
  std::vector<Feed> explained_;
};

}  // namespace kithost::python
