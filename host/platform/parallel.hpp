#pragma once

#include <cstddef>
#include <functional>

namespace kithost {

/// Calls `work` with each index below `count`, on a few threads that have all ended when it
/// returns. Each call may touch only its own item.
void run_in_parallel(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace kithost
