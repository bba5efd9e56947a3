#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <future>
#include <thread>
#include <vector>

namespace kithost {

/// Calls `work` on each item, on a few threads that have all ended when it returns.
/// Each call may touch only its own item.
template <class Item, class Work>
void in_parallel(std::vector<Item>& items, const Work& work) {
  constexpr std::size_t most_threads = 4;
  constexpr std::size_t items_worth_a_thread = 4;
  const std::size_t threads = std::min({std::size_t{std::thread::hardware_concurrency()},
                                        most_threads, items.size() / items_worth_a_thread});
  std::atomic<std::size_t> next = 0;
  const auto take_turns = [&] {
    for (std::size_t index = next++; index < items.size(); index = next++) work(items[index]);
  };
  std::vector<std::future<void>> helpers;
  // With the default policy, a thread that cannot be started leaves its share to the others.
  while (helpers.size() + 1 < threads) helpers.push_back(std::async(take_turns));
  take_turns();
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace kithost
