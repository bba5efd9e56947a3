#pragma once

#include "invocation.hpp"
#include "runtime/profile.hpp"

namespace kithost::cli {

inline constexpr std::size_t most_traced_calls = 1'000'000;

/// Each kit's share of the time, and under it each of its callbacks'.
void report_profile(Invocation& invocation, const Profile& profile);

/// In the Trace Event Format, which Perfetto opens. Throws Error.
void write_trace(Invocation& invocation, const Profile& profile, const std::string& file);
/// Throws Error when a trace would replace a file of another kind.
void check_trace_output(const std::string& file);

}  // namespace kithost::cli
