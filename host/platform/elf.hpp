#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace kithost {

/// What a shared library's bytes say, learned without running any of them.
struct LibraryFacts {
  std::string fault;  ///< Why it must not be loaded. Empty when it is whole and for this machine.
  std::vector<std::string> exports;
  std::vector<std::string> imports;
};

/// Boost's library_info is not enough: it sees no symbols in a stripped library, and does not
/// check that the segments which the loader will map are all there.
LibraryFacts inspect_library(std::string_view bytes);

/// One of the texts by which a library tells the system's loader what else to load.
struct LoaderText {
  enum class Kind : std::uint8_t { needed, own_name, search_path };

  Kind kind = Kind::needed;
  std::size_t offset = 0;  ///< In the file.
  std::string text;
};

/// Empty for a file that `inspect_library` finds fault with.
std::vector<LoaderText> read_loader_texts(std::string_view bytes);

}  // namespace kithost
