#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <thread>
#include <vector>

namespace kithost::python {

/// Does the same items of work again and again, on the caller's thread and on helpers.
///
/// Each thread begins with the same share every time, so that its items stay in its core's cache.
/// It then takes what the others have not reached, so nobody waits for a helper that is asleep.
class ThreadPool {
 public:
  /// `work` gets an item's index, and must not throw.
  ThreadPool(std::size_t threads, std::size_t items, std::function<void(std::size_t)> work)
      : work_(std::move(work)), items_(items), shares_(threads) {
    for (std::size_t index = 0; index < threads; ++index)
      shares_[index].next = shares_[index].end = items * (index + 1) / threads;
    try {
      for (std::size_t index = 1; index < threads; ++index)
        helpers_.emplace_back([this, index] { help(index); });
    } catch (...) {
      stop();
      throw;
    }
  }
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool() { stop(); }

  /// Does every item once.
  void run() {
    left_ = static_cast<std::uint32_t>(items_);
    std::size_t first = 0;
    for (Share& share : shares_) share.next = std::exchange(first, share.end);
    ++round_;
    round_.notify_all();
    take_items(0);
    for (std::uint32_t left = left_; left != 0; left = left_) await_change(left_, left);
  }

  [[nodiscard]] const std::vector<std::thread>& helpers() const { return helpers_; }

 private:
  struct alignas(64) Share {
    std::atomic<std::size_t> next;
    std::size_t end = 0;
  };

  // Waking a thread can take as long as a whole round, so it looks for a moment before it sleeps.
  static void await_change(const std::atomic<std::uint32_t>& value, std::uint32_t old) {
    const auto limit = std::chrono::steady_clock::now() + std::chrono::microseconds(100);
    while (value == old && std::chrono::steady_clock::now() < limit) std::this_thread::yield();
    value.wait(old);
  }

  void help(std::size_t own) {
    for (std::uint32_t seen = 0;;) {
      await_change(round_, seen);
      seen = round_;
      if (is_stopping_) return;
      take_items(own);
    }
  }

  void take_items(std::size_t own) {
    std::uint32_t done = 0;
    for (std::size_t turn = 0; turn < shares_.size(); ++turn) {
      Share& share = shares_[(own + turn) % shares_.size()];
      for (std::size_t item = share.next++; item < share.end; item = share.next++, ++done)
        work_(item);
    }
    if (done != 0 && left_.fetch_sub(done) == done) left_.notify_one();
  }

  void stop() {
    is_stopping_ = true;
    ++round_;
    round_.notify_all();
    for (std::thread& helper : helpers_) helper.join();
  }

  std::function<void(std::size_t)> work_;
  std::size_t items_;
  std::vector<Share> shares_;
  std::atomic<std::uint32_t> round_{0};
  std::atomic<std::uint32_t> left_{0};
  std::atomic<bool> is_stopping_{false};
  std::vector<std::thread> helpers_;
};

}  // namespace kithost::python
