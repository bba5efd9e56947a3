#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace kits::grid {

/// A tile layer's global tile ids, or why its text has none.
struct Decoded {
  std::vector<std::uint32_t> gids;
  std::string fault;
  const char* code = "bad-layer-data";
};

Decoded decode_csv(std::string_view text);
/// It unpacks no more than `count` ids, however many the data would give.
Decoded decode_base64(std::string_view text, std::string_view compression, std::size_t count);

}  // namespace kits::grid
