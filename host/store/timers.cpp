#include "store/timers.hpp"

#include <algorithm>
#include <functional>

namespace kithost {
namespace {

bool must_wait(const Timer& timer, const Store& store) {
  return timer.owner != 0 && store.scenes()[store.scene_of(timer.owner)].state != KH_SCENE_RUNNING;
}

}  // namespace

void Timers::add(std::uint32_t kit, Timer timer, const Store& store, std::uint64_t next_tick) {
  if (added_before_sweep_ == 0) follow_scenes(store, next_tick);
  --added_before_sweep_;
  timer.is_waiting = must_wait(timer, store);
  if (!timer.is_waiting) {
    timer.due += next_tick - 1;
    push({timer.due, kit, timer.handle});
  }
  kits_[kit].timers.push_back(std::move(timer));
}

void Timers::add_all(std::vector<std::pair<std::uint32_t, Timer>> timers, const Store& store,
                     std::uint64_t next_tick) {
  if (timers.empty()) return;
  for (auto& [kit, timer] : timers) add(kit, std::move(timer), store, next_tick);
  for (OfKit& kit : kits_) std::ranges::sort(kit.timers, {}, &Timer::handle);
}

Timer* Timers::find(std::uint32_t kit, std::int64_t handle, const Store& store) {
  std::vector<Timer>& timers = kits_[kit].timers;
  const auto found = std::ranges::lower_bound(timers, handle, {}, &Timer::handle);
  return found != timers.end() && found->handle == handle && found->is_live(store) ? &*found
                                                                                   : nullptr;
}

// This also sweeps out dead timers. `add` calls it whenever their number may have doubled, which
// keeps memory in step with the live ones at a constant cost for each.
void Timers::follow_scenes(const Store& store, std::uint64_t next_tick) {
  constexpr std::size_t fewest_between_sweeps = 64;
  added_before_sweep_ = fewest_between_sweeps;
  queue_.clear();
  for (std::uint32_t kit = 0; kit < kits_.size(); ++kit) {
    std::vector<Timer>& timers = kits_[kit].timers;
    std::erase_if(timers, [&](const Timer& timer) { return !timer.is_live(store); });
    added_before_sweep_ += timers.size();
    for (Timer& timer : timers) {
      const std::uint64_t remaining = timer.remaining(next_tick);
      timer.is_waiting = must_wait(timer, store);
      timer.due = timer.is_waiting ? remaining : next_tick + remaining - 1;
      if (!timer.is_waiting) queue_.push_back({timer.due, kit, timer.handle});
    }
  }
  std::ranges::make_heap(queue_, std::greater());
}

void Timers::push(const Entry& entry) {
  queue_.push_back(entry);
  std::ranges::push_heap(queue_, std::greater());
}

Timers::Entry Timers::pop() {
  std::ranges::pop_heap(queue_, std::greater());
  const Entry entry = queue_.back();
  queue_.pop_back();
  return entry;
}

std::size_t Timers::bytes() const {
  std::size_t total = queue_.size() * sizeof(Entry) + kits_.size() * sizeof(OfKit);
  for (const OfKit& kit : kits_) total += kit.timers.size() * sizeof(Timer);
  return total;
}

}  // namespace kithost
