#pragma once

#include <cstddef>
#include <cstdint>

/// Every bound that the host sets. docs/limits.md lists them for users.
namespace kithost::limits {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20;

inline constexpr std::size_t document_bytes = 16 * mebibyte;
inline constexpr std::size_t document_depth = 128;
inline constexpr std::size_t document_nodes = 2'000'000;
/// Text after aliases are expanded, since few nodes can repeat one long string.
inline constexpr std::size_t document_expanded_bytes = 64 * mebibyte;
inline constexpr std::size_t diagnostics = 1'000;

inline constexpr std::size_t kits = 1'000;
inline constexpr std::size_t record_fields = 64;
inline constexpr std::size_t query_terms = 128;
inline constexpr std::size_t entities = 16'000'000;
inline constexpr std::size_t field_bytes = 256 * mebibyte;
inline constexpr std::size_t cascade_depth = 64;
inline constexpr std::size_t scene_steps = 256;
inline constexpr std::size_t queued_event_bytes = 256 * mebibyte;
inline constexpr std::size_t shown_events = 256;
inline constexpr std::size_t call_depth = 64;
inline constexpr std::uint64_t timer_ticks = std::uint64_t{1} << 53;

}  // namespace kithost::limits
