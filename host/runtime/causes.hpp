#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace kithost {

/// The marks that `kh_plugins.set_cause` puts on queued events. They are kept beside the queue, as
/// ranges of its bytes, so that events with no mark cost nothing.
class Causes {
 public:
  /// Whether any event of this round has a mark.
  [[nodiscard]] bool has_marks() const { return !delivering_.empty(); }
  [[nodiscard]] std::uint64_t current() const {
    return pending_.empty() ? 0 : pending_.back().cause;
  }
  [[nodiscard]] std::uint64_t serial() const { return serial_; }
  [[nodiscard]] std::size_t round() const { return round_; }
  [[nodiscard]] std::size_t bytes_in_round() const { return events_.size(); }

  /// Marks the events that are emitted after the first `emitted` bytes.
  void set(std::size_t emitted, std::uint64_t cause) {
    while (!pending_.empty() && pending_.back().start >= emitted) pending_.pop_back();
    if (cause != current()) pending_.push_back({emitted, cause});
  }

  /// The greatest mark on these bytes of the round's events. For other bytes, the current mark.
  [[nodiscard]] std::uint64_t of(const void* records, std::size_t bytes) const {
    const std::size_t start = reinterpret_cast<std::uintptr_t>(records) -
                              reinterpret_cast<std::uintptr_t>(events_.data());
    if (start >= events_.size()) return current();
    auto range = std::ranges::upper_bound(delivering_, start, {}, &Range::start);
    std::uint64_t greatest = range != delivering_.begin() ? (range - 1)->cause : 0;
    for (; range != delivering_.end() && range->start < start + bytes; ++range)
      greatest = std::max(greatest, range->cause);
    return greatest;
  }

  /// `events` is the whole queue that is about to be delivered.
  void begin_round(std::size_t round, std::span<const std::byte> events) {
    round_ = round;
    events_ = events;
    delivering_.swap(pending_);
    pending_.clear();
  }

  void end_cascade() {
    ++serial_;
    round_ = 0;
    events_ = {};
    delivering_.clear();
    pending_.clear();
  }

 private:
  /// It ends where the next one starts.
  struct Range {
    std::size_t start;
    std::uint64_t cause;
  };

  std::vector<Range> pending_;
  std::vector<Range> delivering_;
  std::span<const std::byte> events_;
  std::size_t round_ = 0;
  std::uint64_t serial_ = 1;
};

}  // namespace kithost
