#pragma once

#include <atomic>
#include <deque>
#include <set>

#include "embed/local_viewport.hpp"
#include "embed/reporter.hpp"
#include "session/session.hpp"

// What the handles of embed.h stand for.

struct kithost_game {
  kithost::embed::Reporter reporter;
  kithost::GamePtr game;
};

struct kithost_snapshot {
  kithost::Snapshot snapshot;
};

struct kithost_world {
  explicit kithost_world(const kithost::embed::Reporter& its_reporter) : reporter(its_reporter) {
    reporter.observe(crash_context);
  }

  void keep_event(const kithost::Event& event);
  /// Tells the caller what has come up during a call.
  void pass_on_news();
  /// Keeps a text until the next call.
  kh_str lend(std::string text) { return kithost::to_str(lent = std::move(text)); }

  kithost::embed::Reporter reporter;
  decltype(kithost_world_options::on_notice) on_notice = nullptr;
  void* notice_user = nullptr;
  std::atomic<bool> is_busy = false;

  std::deque<kithost::Event> events;
  std::set<std::string> subscribed;  ///< Qualified names, or "" for all.
  std::uint64_t watch = 0;
  bool has_lost_events = false;  ///< Since the queue was last empty.

  bool viewport_loads_assets = false;

  kithost::CrashContext crash_context;  ///< Before the session, which points at it.
  std::optional<kithost::Session> session;
  std::optional<kithost::embed::LocalViewport> viewport;
  double alpha = 0;
  std::uint64_t senders_epoch = 0;  ///< A load after this epoch was of a slot.

  // What the caller has been lent.
  std::string lent;
  kithost::CommandResult lent_result;
  kithost::Event lent_event;
  std::vector<kithost_chunk> lent_chunks;
  std::vector<const void*> lent_columns;
};

namespace kithost::embed {

/// A save may have been made while someone held a key.
void release_keys(Session& session);

/// Runs `work` on the world's session, as the one call that the world is in.
kh_status with_world(kithost_world* world, const std::function<kh_status(Session&)>& work) noexcept;

/// As `with_world`, for work that may change the world, which a viewport must then be shown.
kh_status change_world(kithost_world* world,
                       const std::function<kh_status(Session&)>& work) noexcept;

}  // namespace kithost::embed
