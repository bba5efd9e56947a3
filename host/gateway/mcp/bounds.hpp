#pragma once

#include <chrono>
#include <cstddef>

/// Every bound that the MCP server sets. docs/limits.md lists them for users.
namespace kithost::mcp::bounds {

inline constexpr std::size_t kibibyte = 1024;

inline constexpr std::size_t message_bytes = 1024 * kibibyte;
inline constexpr std::size_t id_bytes = 256;
inline constexpr std::size_t subscriptions = 64;

inline constexpr std::size_t page_bytes = 24 * kibibyte;
inline constexpr std::size_t paged_results = 8;
inline constexpr std::size_t listed_items = 200;
inline constexpr std::size_t resource_bytes = 4096 * kibibyte;

inline constexpr std::size_t events_of_a_name = 200;
inline constexpr std::size_t event_bytes = 4 * kibibyte;
inline constexpr std::size_t explanations_of_a_place = 5;
inline constexpr std::size_t notices = 50;
inline constexpr std::size_t crash_recording_bytes = 16 * kibibyte * kibibyte;

/// Clients commonly give a call a minute.
inline constexpr std::chrono::seconds step_time{20};

}  // namespace kithost::mcp::bounds
