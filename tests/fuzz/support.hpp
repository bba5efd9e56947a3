#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "session/session.hpp"
#include "support/sandbox.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace kithost::fuzz {

inline std::string_view text_of(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

/// Ends the process, which is how a fuzzer learns of a fault.
void require(bool holds, const char* what);

/// Requires that the world saves and loads as any other does.
void require_sound(Session& world);

/// A game that uses every kind of state.
const GamePtr& game();

/// A bundle of a small game with rules, text and an imported Tiled map.
const test::Sandbox& bundle();

/// Sets every block's checksum right, so that a damaged save gets past them to the parsers.
void reseal(std::string& save);
/// The same for a bundle's index.
void reseal_index(std::string& index);

}  // namespace kithost::fuzz
