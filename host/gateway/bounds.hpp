#pragma once

#include <chrono>
#include <cstddef>

#include "view/bounds.hpp"

namespace kithost::gateway {

/// Every bound that the gateway sets. docs/limits.md lists them for users.
namespace bounds {

using view_bounds::kibibyte;
using view_bounds::message_bytes;
using view_bounds::silence;

inline constexpr std::size_t connections = 256;
inline constexpr std::size_t viewports = 64;
inline constexpr std::size_t header_bytes = 32 * kibibyte;
inline constexpr std::size_t token_bytes = 128;

/// What is read from one client in a turn. A message counts once more for each whole KiB.
inline constexpr std::ptrdiff_t messages_in_a_turn = 32;
inline constexpr std::chrono::milliseconds turn{30};
inline constexpr std::chrono::seconds handshake{5};

}  // namespace bounds
}  // namespace kithost::gateway
