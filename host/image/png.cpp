#include "image/png.hpp"

#include <fmt/core.h>
#include <png.h>

#include <memory>

#include "documents/diagnostics.hpp"

namespace kithost {

static_assert(sizeof(Rgba) == 4, "libpng reads and writes the pixels as bytes");

bool is_png(std::string_view bytes) { return bytes.starts_with("\x89PNG\r\n\x1a\n"); }

Image decode_png(std::string_view bytes, const Location& where) {
  png_image png{.version = PNG_IMAGE_VERSION};
  const std::unique_ptr<png_image, decltype(&png_image_free)> cleanup(&png, png_image_free);
  const auto require = [&](int has_worked) {
    if (has_worked != 0) return;
    throw Error("bad-asset", where, fmt::format("this PNG cannot be read: {}", png.message),
                "save the image again as a PNG");
  };
  require(png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()));
  if (std::uint64_t{png.width} * png.height > most_image_pixels) {
    throw Error("limit-exceeded", where,
                fmt::format("this image is {} by {}, and may have at most {} pixels", png.width,
                            png.height, most_image_pixels));
  }
  png.format = PNG_FORMAT_RGBA;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // As browsers take it. By default it would be linear.
  Image image{static_cast<int>(png.width), static_cast<int>(png.height),
              std::vector<Rgba>(std::size_t{png.width} * png.height)};
  require(png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr));
  return image;
}

std::string encode_png(const Image& image) {
  png_image png{.version = PNG_IMAGE_VERSION,
                .width = static_cast<png_uint_32>(image.width),
                .height = static_cast<png_uint_32>(image.height),
                .format = PNG_FORMAT_RGBA};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&png, bytes.data(), &size, 0, image.pixels.data(), 0, nullptr) == 0)
    throw Error("bad-asset", {}, fmt::format("a PNG cannot be written: {}", png.message));
  bytes.resize(size);
  return bytes;
}

}  // namespace kithost
