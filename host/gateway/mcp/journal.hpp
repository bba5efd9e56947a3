#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <set>
#include <string>

#include "session/session.hpp"

namespace kithost::mcp {

inline Value number(std::uint64_t count) { return static_cast<std::int64_t>(count); }

/// What has lately happened in a world. Each event's name and each rule has room of its own, so
/// that what comes on every tick does not push out what came once.
class Journal {
 public:
  struct Filter {
    std::set<std::string> names;  ///< Qualified. None means all.
    std::uint64_t after = 0;
    std::size_t most_of_a_name = SIZE_MAX;
    std::size_t most = SIZE_MAX;
  };

  void add(const Event& event);
  void add(std::vector<Explanation> explanations);
  /// Events' numbers go on rising.
  void clear();
  void clear_explanations() { explanations_.clear(); }

  /// The number of the last event, or of the last of this qualified name.
  [[nodiscard]] std::uint64_t latest() const { return latest_; }
  [[nodiscard]] std::uint64_t latest(const std::string& name) const;

  /// The latest, oldest first, as {number, kit, name, tick, data}.
  [[nodiscard]] Value events(const Filter& filter) const;
  /// The latest of a file, or with "" of all, oldest first.
  [[nodiscard]] std::vector<Explanation> explanations(std::string_view file,
                                                      std::size_t most) const;

 private:
  template <class Entry>
  using Numbered = std::deque<std::pair<std::uint64_t, Entry>>;

  std::uint64_t latest_ = 0;
  std::uint64_t explained_ = 0;
  std::map<std::string, Numbered<Event>> events_;
  std::map<std::pair<std::string, std::uint32_t>, Numbered<Explanation>> explanations_;
};

}  // namespace kithost::mcp
