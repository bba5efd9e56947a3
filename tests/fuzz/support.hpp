#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "session/session.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace kithost::fuzz {

inline std::string_view text_of(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

/// Ends the process, which is how a fuzzer learns of a fault.
void require(bool holds, const char* what);

/// A game that uses every kind of state.
const GamePtr& game();

/// Sets every block's checksum right, so that a damaged save gets past them to the parsers.
void reseal(std::string& save);

}  // namespace kithost::fuzz
