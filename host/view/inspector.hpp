#pragma once

#include <cstdint>
#include <deque>
#include <map>

#include "session/session.hpp"

namespace kithost {

/// Answers `inspect` requests. While it lives, events are logged, systems are timed and kits
/// explain their decisions.
class Inspector {
 public:
  explicit Inspector(Session& session);
  Inspector(const Inspector&) = delete;
  Inspector& operator=(const Inspector&) = delete;
  ~Inspector();

  CommandResult answer(const Value& request);
  /// Call it often, since explanations pile up in the session until then.
  void collect_explanations();

 private:
  /// The latest different explanations of one line, oldest first.
  struct Decisions {
    std::deque<Explanation> latest;
    std::int64_t count = 0;
  };

  [[nodiscard]] Value explanations() const;
  [[nodiscard]] Value describe(const Value& request) const;
  void log(const Event& event);
  [[nodiscard]] Value events_after(std::int64_t number) const;

  Session& session_;
  std::deque<Value> log_;
  std::int64_t logged_ = 0;
  std::uint64_t watch_;
  std::map<std::pair<std::string, std::int64_t>, Decisions> decisions_;  ///< By file and line.
  std::uint64_t epoch_;
  std::int64_t worlds_ = 0;  ///< How often handles have come to mean other entities.
};

}  // namespace kithost
