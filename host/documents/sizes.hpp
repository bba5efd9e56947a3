#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>

namespace kithost {

/// Sizes have 64 bits in the ABI and in files, and 32 on the web. There, this throws
/// std::length_error for one that does not fit.
constexpr std::size_t to_size(std::uint64_t size) {
  if constexpr (sizeof(std::size_t) < sizeof size) {
    if (size > SIZE_MAX) throw std::length_error("a size does not fit in 32 bits");
  }
  return static_cast<std::size_t>(size);
}

}  // namespace kithost
