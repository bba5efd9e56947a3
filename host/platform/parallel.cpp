#include "platform/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace kithost {

void run_in_parallel(std::size_t count, const std::function<void(std::size_t)>& work) {
  constexpr std::size_t most_threads = 4;
  constexpr std::size_t items_worth_a_thread = 4;
  const std::size_t threads = std::min({std::size_t{std::thread::hardware_concurrency()},
                                        most_threads, count / items_worth_a_thread});
  std::atomic<std::size_t> next = 0;
  const auto take_turns = [&] {
    for (std::size_t index = next++; index < count; index = next++) work(index);
  };
  std::vector<std::future<void>> helpers;
  // With the default policy, a thread that cannot be started leaves its share to the others.
  while (helpers.size() + 1 < threads) helpers.push_back(std::async(take_turns));
  take_turns();
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace kithost
