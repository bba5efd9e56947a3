#pragma once

#include <chrono>
#include <cstddef>

/// Every bound that the MCP server sets. docs/limits.md lists them for users.
namespace kithost::mcp::bounds {

inline constexpr std::size_t kibibyte = 1024;

inline constexpr std::size_t message_bytes = 1024 * kibibyte;
inline constexpr std::size_t id_bytes = 256;
inline constexpr std::size_t subscriptions = 64;
/// How far the server reads ahead of the request that it is serving.
inline constexpr std::size_t waiting_messages = 1024;
inline constexpr std::size_t waiting_bytes = 16 * message_bytes;

/// Some clients take no more than this.
inline constexpr std::size_t usual_tools = 128;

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
/// How often a step listens to the client, and how often it reports its progress.
inline constexpr std::chrono::milliseconds listening_period{10};
inline constexpr std::chrono::milliseconds progress_period{250};

}  // namespace kithost::mcp::bounds
