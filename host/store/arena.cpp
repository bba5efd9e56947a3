#include "store/arena.hpp"

#include <algorithm>

namespace kithost {

std::byte* Arena::allocate(std::size_t size) {
  constexpr std::size_t smallest_block = std::size_t{16} << 10;
  size = (size + 7) / 8 * 8;
  for (; block_ < blocks_.size() && used_ + size > blocks_[block_].size(); ++block_) used_ = 0;
  if (block_ == blocks_.size()) {
    blocks_.emplace_back(std::max(size, smallest_block << std::min<std::size_t>(block_, 8)));
  }
  used_ += size;
  return blocks_[block_].data() + (used_ - size);
}

kh_str Arena::keep(std::string_view text) {
  if (text.empty()) return {nullptr, 0};
  auto* copy = reinterpret_cast<char*>(allocate(text.size()));
  text.copy(copy, text.size());
  return {copy, text.size()};
}

const Value& Arena::keep(Value value) { return values_.emplace_back(std::move(value)); }

}  // namespace kithost
