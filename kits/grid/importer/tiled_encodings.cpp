#include "tiled_encodings.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <charconv>
#include <new>
#include <optional>

#include "../src/text.hpp"

namespace kits::grid {
namespace {

using Bytes = std::vector<unsigned char>;

constexpr std::size_t gid_bytes = 4;

std::optional<Bytes> from_base64(std::string_view text) {
  constexpr std::string_view alphabet =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  text = text.substr(0, text.find_last_not_of("= \t\r\n") + 1);
  Bytes bytes;
  bytes.reserve(text.size() / 4 * 3 + 2);
  std::size_t held = 0;
  unsigned bits = 0;
  for (const char letter : text) {
    const std::size_t digit = alphabet.find(letter);
    if (digit == std::string_view::npos) {
      if (blanks.find(letter) == std::string_view::npos) return std::nullopt;
      continue;
    }
    held = held << 6U | digit;
    bits += 6;
    if (bits < 8) continue;
    bits -= 8;
    bytes.push_back(static_cast<unsigned char>(held >> bits));
  }
  if (bits == 6) return std::nullopt;
  return bytes;
}

enum class Unpacked : std::uint8_t { whole, too_long, damaged };

/// Each fills `into`, which never grows, and cuts it to what there was.
Unpacked unpack_deflate(const Bytes& packed, Bytes& into) {
  constexpr int gzip_or_zlib = MAX_WBITS + 32;
  z_stream stream{};
  if (inflateInit2(&stream, gzip_or_zlib) != Z_OK) throw std::bad_alloc();
  stream.next_in = packed.data();
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = into.data();
  stream.avail_out = static_cast<uInt>(into.size());
  const int status = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  into.resize(stream.total_out);
  if (status == Z_STREAM_END) return stream.avail_in == 0 ? Unpacked::whole : Unpacked::damaged;
  return status == Z_BUF_ERROR && stream.avail_out == 0 ? Unpacked::too_long : Unpacked::damaged;
}

Unpacked unpack_zstd(const Bytes& packed, Bytes& into) {
  const std::size_t size = ZSTD_decompress(into.data(), into.size(), packed.data(), packed.size());
  if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return Unpacked::too_long;
  if (ZSTD_isError(size) != 0) return Unpacked::damaged;
  into.resize(size);
  return Unpacked::whole;
}

}  // namespace

Decoded decode_csv(std::string_view text) {
  Decoded decoded;
  for (text = trimmed(text); !text.empty();) {
    const std::size_t length = std::min(text.find(','), text.size());
    const std::string_view field = trimmed(text.substr(0, length));
    text.remove_prefix(std::min(length + 1, text.size()));
    std::uint32_t gid = 0;
    const auto [end, fault] = std::from_chars(field.data(), field.data() + field.size(), gid);
    if (fault != std::errc() || end != field.data() + field.size()) {
      return {.fault = kh::format("value {} of this layer, {}, is not a tile id",
                                  decoded.gids.size() + 1, in_quotes(field))};
    }
    decoded.gids.push_back(gid);
  }
  return decoded;
}

Decoded decode_base64(std::string_view text, std::string_view compression, std::size_t count) {
  const bool is_deflated = compression == "gzip" || compression == "zlib";
  if (!compression.empty() && !is_deflated && compression != "zstd") {
    return {.fault = kh::format("the compression {} is not supported", in_quotes(compression)),
            .code = "unsupported-map"};
  }
  std::optional<Bytes> bytes = from_base64(text);
  if (!bytes) return {.fault = "this layer's data is not Base64"};

  if (!compression.empty()) {
    // The spare room tells data that is too long from data that lacks its end.
    Bytes plain((count + 1) * gid_bytes);
    const Unpacked outcome =
        is_deflated ? unpack_deflate(*bytes, plain) : unpack_zstd(*bytes, plain);
    if (outcome == Unpacked::too_long) {
      return {.fault = kh::format("this data unpacks to more than its {} tiles", count)};
    }
    if (outcome == Unpacked::damaged) {
      return {.fault = kh::format("this layer's {} data is damaged", compression)};
    }
    bytes = std::move(plain);
  }
  if (bytes->size() % gid_bytes != 0) return {.fault = "this layer's data ends within a tile"};

  Decoded decoded{.gids = std::vector<std::uint32_t>(bytes->size() / gid_bytes)};
  for (std::size_t at = 0; at < bytes->size(); ++at) {
    decoded.gids[at / gid_bytes] |= std::uint32_t{(*bytes)[at]} << (at % gid_bytes * 8);
  }
  return decoded;
}

}  // namespace kits::grid
