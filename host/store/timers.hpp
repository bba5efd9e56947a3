#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "store/cells.hpp"
#include "store/store.hpp"

namespace kithost {

struct Timer {
  std::int64_t handle = 0;
  std::uint32_t event = 0;
  kh_entity owner = 0;
  std::uint64_t period = 0;
  /// The tick at whose start it fires; or, while it waits for its owner's scene, the ticks left.
  std::uint64_t due = 0;
  bool is_waiting = false;
  Record payload;  ///< Empty once it has fired or was cancelled.

  /// `next_tick`, here and below, is the number of the next tick to begin.
  [[nodiscard]] std::uint64_t remaining(std::uint64_t next_tick) const {
    return is_waiting ? due : due - next_tick + 1;
  }
  /// A timer whose owner has died is left to be swept, so that a despawn need not look for it.
  [[nodiscard]] bool is_live(const Store& store) const {
    return payload.type() != nullptr && (owner == 0 || store.find(owner) != nullptr);
  }
};

/// Every kit's timers.
class Timers {
 public:
  struct OfKit {
    std::int64_t issued = 0;
    std::vector<Timer> timers;  ///< By handle. Some may no longer be live.
  };

  explicit Timers(std::size_t kit_count) : kits_(kit_count) {}

  [[nodiscard]] OfKit& of(std::uint32_t kit) { return kits_[kit]; }
  [[nodiscard]] const OfKit& of(std::uint32_t kit) const { return kits_[kit]; }

  /// `timer.due` is its delay, and its handle is above all that the kit has.
  void add(std::uint32_t kit, Timer timer, const Store& store, std::uint64_t next_tick);
  /// As `add`, for timers that were set aside, and whose handles may lie among the others.
  void add_all(std::vector<std::pair<std::uint32_t, Timer>> timers, const Store& store,
               std::uint64_t next_tick);
  /// Keeps timers whose owners are not alive until the next `follow_scenes`.
  void postpone_sweep() { added_before_sweep_ = SIZE_MAX; }
  /// Null unless it is live.
  Timer* find(std::uint32_t kit, std::int64_t handle, const Store& store);

  /// Stops and starts timers after scenes or their entities have changed.
  void follow_scenes(const Store& store, std::uint64_t next_tick);

  template <class Fire>
  void fire_due(std::uint64_t tick, const Store& store, Fire fire) {
    while (!queue_.empty() && queue_.front().due <= tick) {
      const Entry entry = pop();
      Timer* timer = find(entry.kit, entry.handle, store);
      if (timer == nullptr) continue;
      fire(*timer);
      if (timer->period == 0) {
        timer->payload.clear();
      } else {
        timer->due = tick + timer->period;
        push({timer->due, entry.kit, entry.handle});
      }
    }
  }

  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Entry {
    std::uint64_t due;
    std::uint32_t kit;
    std::int64_t handle;
    auto operator<=>(const Entry&) const = default;
  };

  void push(const Entry& entry);
  Entry pop();

  std::vector<OfKit> kits_;
  std::vector<Entry> queue_;  ///< A heap, earliest first.
  std::size_t added_before_sweep_ = 0;
};

}  // namespace kithost
