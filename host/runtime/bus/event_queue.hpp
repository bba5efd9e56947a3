#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace kithost {

/// Events in emission order, packed as runs of one type, so that each run is a batch as it lies.
class EventQueue {
 public:
  struct Run {
    std::uint32_t event;
    std::uint32_t bytes;  ///< Not a count, so that the next run can be found without a stride.
  };

  /// A point to which the queue can be cut back.
  struct Mark {
    std::size_t used;
    std::size_t open_run;
    Run run;
  };

  static constexpr std::uint32_t no_event = ~std::uint32_t{0};

  EventQueue();
  EventQueue(const EventQueue&) = delete;
  EventQueue& operator=(const EventQueue&) = delete;

  [[nodiscard]] bool empty() const { return open_event_ == no_event; }
  /// Whether a record fits, in a new run if need be, without growing.
  [[nodiscard]] bool has_room(std::size_t stride) const {
    return static_cast<std::size_t>(end_ - next_) >= stride + 2 * sizeof(Run);
  }
  /// Throws Misuse past the limit.
  void make_room(std::size_t stride);

  /// The place for one more record, for which there must be room.
  std::byte* append(std::uint32_t event, std::uint32_t stride) {
    std::byte* place = next_;
    if (open_event_ == event) {
      open_run_->bytes += stride;
    } else {
      open_run_ = reinterpret_cast<Run*>(aligned(place));
      *open_run_ = {event, stride};
      open_event_ = event;
      place = reinterpret_cast<std::byte*>(open_run_ + 1);
    }
    next_ = place + stride;
    return place;
  }

  /// Calls `visit(run, records)` for each run, from the one at the offset `start`.
  template <class Visit>
  void each_run(Visit visit, std::size_t start = 0) {
    const std::byte* end = next_;
    for (std::byte* at = first() + start; (at = aligned(at)) < end;) {
      const Run run = *reinterpret_cast<const Run*>(at);
      visit(run, at + sizeof(Run));
      at += sizeof(Run) + run.bytes;
    }
  }

  [[nodiscard]] std::uint32_t last_event() const { return open_event_; }
  [[nodiscard]] std::span<const std::byte> bytes() { return {first(), next_}; }
  [[nodiscard]] Mark mark();
  void cut_back(const Mark& mark);
  void clear();
  void swap(EventQueue& other) noexcept;

 private:
  static std::byte* aligned(std::byte* at) {
    return at + (0 - reinterpret_cast<std::uintptr_t>(at)) % sizeof(Run);
  }
  std::byte* first() { return reinterpret_cast<std::byte*>(words_.data()); }

  std::uint32_t open_event_ = no_event;
  Run* open_run_ = nullptr;
  std::byte* next_ = nullptr;
  std::byte* end_ = nullptr;
  std::vector<std::uint64_t> words_;
};

}  // namespace kithost
