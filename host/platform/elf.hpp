#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kithost {

/// What a shared library's bytes say, learned without running any of them.
struct LibraryFacts {
  std::string fault;  ///< Why it must not be loaded. Empty when it is whole and for this machine.
  std::vector<std::string> exports;
};

/// Boost's library_info is not enough: it sees no symbols in a stripped library, and does not
/// check that the segments which the loader will map are all there.
LibraryFacts inspect_library(std::string_view bytes);

}  // namespace kithost
