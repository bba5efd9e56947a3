#pragma once

#include <cstddef>
#include <cstdint>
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
  [[nodiscard]] bool continues_run(std::uint32_t event) const { return open_event_ == event; }
  /// Whether a record fits, in a new run if need be, without growing.
  [[nodiscard]] bool has_room(std::size_t stride) const {
    return static_cast<std::size_t>(end_ - next_) >= stride + 2 * sizeof(Run);
  }
  /// Throws Misuse past the limit.
  void make_room(std::size_t stride);

  void open_run(std::uint32_t event) {
    open_run_ = reinterpret_cast<Run*>(aligned(next_));
    *open_run_ = {event, 0};
    open_event_ = event;
    next_ = reinterpret_cast<std::byte*>(open_run_ + 1);
  }

  /// The place for one more record of the open run.
  std::byte* append(std::size_t stride) {
    open_run_->bytes += static_cast<std::uint32_t>(stride);
    next_ += stride;
    return next_ - stride;
  }

  /// Calls `visit(run, records, look_up(run.event))`. Each look-up is made one run early: a visit's
  /// indirect call is often mispredicted, and the loads then finish during that stall.
  template <class LookUp, class Visit>
  void each_run(LookUp look_up, Visit visit) {
    if (empty()) return;
    const std::byte* end = next_;
    const std::byte* at = first();
    auto ahead = look_up(reinterpret_cast<const Run*>(at)->event);
    while (at < end) {
      const Run run = *reinterpret_cast<const Run*>(at);
      const std::byte* records = at + sizeof(Run);
      const auto found = ahead;
      at = records + (std::size_t{run.bytes} + sizeof(Run) - 1) / sizeof(Run) * sizeof(Run);
      if (at < end) ahead = look_up(reinterpret_cast<const Run*>(at)->event);
      visit(run, records, found);
    }
  }

  [[nodiscard]] std::uint32_t last_event() const { return open_event_; }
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
