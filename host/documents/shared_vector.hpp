#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace kithost::documents {

/// A copy-on-write vector. Copies share their items until one of them is opened for writing.
///
/// Whoever opened it may still hold references to its items. So from then on a copy gets items of
/// its own, until `seal` says that no such reference is left.
template <class T>
class SharedVector {
 public:
  SharedVector() = default;
  explicit SharedVector(std::vector<T> items)
      : block_(items.empty() ? nullptr : new Block{std::move(items)}) {}
  SharedVector(const SharedVector& other) : block_(other.block_) {
    if (block_ == nullptr) return;
    if (block_->is_open) {
      block_ = new Block{block_->items};
    } else {
      block_->owners.fetch_add(1, std::memory_order_relaxed);
    }
  }
  SharedVector(SharedVector&& other) noexcept : block_(std::exchange(other.block_, nullptr)) {}
  SharedVector& operator=(const SharedVector& other) {
    if (this != &other) *this = SharedVector(other);
    return *this;
  }
  SharedVector& operator=(SharedVector&& other) noexcept {
    release(std::exchange(block_, std::exchange(other.block_, nullptr)));
    return *this;
  }
  ~SharedVector() { release(block_); }

  [[nodiscard]] std::span<const T> items() const {
    return block_ != nullptr ? std::span<const T>(block_->items) : std::span<const T>();
  }

  std::vector<T>& open() {
    if (block_ == nullptr) {
      block_ = new Block();
    } else if (block_->owners.load(std::memory_order_acquire) > 1) {
      release(std::exchange(block_, new Block{block_->items}));
    }
    block_->is_open = true;
    return block_->items;
  }

  /// Gives the items if they may hold open vectors of their own, for the caller to seal in turn.
  std::span<T> seal() {
    if (block_ == nullptr || block_->owners.load(std::memory_order_acquire) > 1) return {};
    block_->is_open = false;
    return block_->items;
  }

 private:
  struct Block {
    std::vector<T> items;
    std::atomic<std::uint32_t> owners = 1;
    bool is_open = false;
  };

  // Not inlined, since every Value's destructor would otherwise carry a copy.
  [[gnu::noinline]] static void release(Block* block) {
    if (block != nullptr && block->owners.fetch_sub(1, std::memory_order_acq_rel) == 1)
      delete block;
  }

  Block* block_ = nullptr;
};

}  // namespace kithost::documents
