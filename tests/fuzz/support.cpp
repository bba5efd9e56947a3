#include "support.hpp"

#include <xxhash.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "support/sandbox.hpp"

namespace kithost::fuzz {

void require(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "this does not hold: %s\n", what);
  std::abort();
}

const GamePtr& game() {
  struct Opened {
    test::Sandbox sandbox{"{save_rich: {config: {population: 3}}, game.engine: {}}"};
    GamePtr game = sandbox.open();
  };
  static const Opened opened;
  return opened.game;
}

// Written from docs/save-format.md alone, so it checks that page too.
void reseal(std::string& save) {
  constexpr std::size_t signature_size = 16;
  std::array<std::uint32_t, 3> seed{};  // The format, the number of blocks and a block's index.
  std::size_t at = signature_size + 2 * sizeof(std::uint32_t);
  if (save.size() < at) return;
  std::memcpy(seed.data(), save.data() + signature_size, at - signature_size);
  for (std::uint64_t size = 0; save.size() - at >= 2 * sizeof size; ++seed[2]) {
    std::memcpy(&size, save.data() + at, sizeof size);
    at += sizeof size;
    if (size > save.size() - at - sizeof size) return;
    const std::uint64_t checksum =
        XXH3_64bits_withSeed(save.data() + at, size, XXH3_64bits(seed.data(), sizeof seed));
    std::memcpy(save.data() + at + size, &checksum, sizeof checksum);
    at += size + sizeof checksum;
  }
}

}  // namespace kithost::fuzz
