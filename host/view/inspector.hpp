#pragma once

#include <cstdint>
#include <deque>

#include "session/session.hpp"

namespace kithost {

/// Answers `inspect` requests. While it lives, events are logged and systems are timed.
class Inspector {
 public:
  explicit Inspector(Session& session);
  Inspector(const Inspector&) = delete;
  Inspector& operator=(const Inspector&) = delete;
  ~Inspector();

  CommandResult answer(const Value& request);

 private:
  void log(const Event& event);
  [[nodiscard]] Value events_after(std::int64_t number) const;

  Session& session_;
  std::deque<Value> log_;
  std::int64_t logged_ = 0;
  std::uint64_t watch_;
};

}  // namespace kithost
