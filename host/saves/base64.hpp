#pragma once

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace kithost {

inline std::string to_base64(std::string_view bytes) {
  namespace iterators = boost::archive::iterators;
  using Encoder = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
  auto text =
      std::string(Encoder(std::to_address(bytes.begin())), Encoder(std::to_address(bytes.end())));
  return text.append((3 - bytes.size() % 3) % 3, '=');
}

/// Nothing unless the text is exactly what `to_base64` gives.
inline std::optional<std::string> from_base64(std::string_view text) {
  namespace iterators = boost::archive::iterators;
  using Decoder = iterators::transform_width<iterators::binary_from_base64<const char*>, 8, 6>;
  if (text.size() % 4 != 0) return std::nullopt;
  try {
    // Boost reads each "=" as zero bits, which leaves one byte too many.
    auto bytes =
        std::string(Decoder(std::to_address(text.begin())), Decoder(std::to_address(text.end())));
    if (text.ends_with('=')) bytes.resize(bytes.size() - (text.ends_with("==") ? 2 : 1));
    return to_base64(bytes) == text ? std::optional(std::move(bytes)) : std::nullopt;
  } catch (const iterators::dataflow_exception&) {
    return std::nullopt;
  }
}

}  // namespace kithost
