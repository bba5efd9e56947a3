#pragma once

namespace kithost::cli {

bool can_filter_system_calls();

/// From now on, every thread of the process gets EPERM from each system call that a game does not
/// need. Throws std::system_error.
void filter_system_calls();

}  // namespace kithost::cli
