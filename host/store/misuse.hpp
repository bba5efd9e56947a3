#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace kithost {

/// A request that breaks a rule of the ABI. It is thrown before anything changes, and becomes
/// KH_MISUSE at the boundary.
class Misuse : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

template <class... Args>
[[noreturn, gnu::cold, gnu::noinline]] void misuse(fmt::format_string<Args...> format,
                                                   Args&&... args) {
  throw Misuse(fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace kithost
