#pragma once

#include <chrono>
#include <cstddef>

#include "platform/clock.hpp"

/// Every bound that the viewport protocol sets. docs/limits.md lists them for users.
namespace kithost::view_bounds {

inline constexpr std::size_t kibibyte = 1024;

inline constexpr std::size_t message_bytes = 1024 * kibibyte;
/// Checking a command takes the tick's thread a time that grows with its size.
inline constexpr std::size_t player_command_bytes = 16 * kibibyte;
inline constexpr std::size_t id_bytes = 128;
/// What may wait to be sent to one client, besides its snapshot.
inline constexpr std::size_t backlog_bytes = 1024 * kibibyte;
/// For the names that one sender makes up, each with `name_overhead` added.
inline constexpr std::size_t name_bytes = 256 * kibibyte;
inline constexpr std::size_t name_overhead = 64;

/// For a channel with `chunks`: the items of one list, and the chunks that are asked for.
inline constexpr std::ptrdiff_t long_list_items = 1 << 25;
inline constexpr int chunks = 1 << 16;
/// Past so many events between two frames, all chunks are read again instead.
inline constexpr std::size_t parts_read_singly = 4096;

inline constexpr std::size_t logged_events = 1000;
inline constexpr std::size_t logged_event_bytes = 4 * kibibyte;
inline constexpr std::size_t explanations_of_a_line = 6;
inline constexpr std::size_t entities_in_a_page = 200;

inline constexpr std::chrono::seconds silence{30};
inline constexpr std::chrono::seconds wait_for_ready{4};

}  // namespace kithost::view_bounds
