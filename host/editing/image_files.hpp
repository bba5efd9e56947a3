#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace kithost {

struct AssetFault {
  std::string what;  ///< It follows the file's name, as in "is empty".
  std::string hint;
};

/// A fault that a file of any format can have, judged by its first bytes.
std::optional<AssetFault> find_missing_data(std::string_view head);

/// Whether the name ends as that of an image which a browser can draw.
bool is_image_name(std::string_view file);

struct ImageInfo {
  std::int64_t width = 0;  ///< Zero when the size is unknown.
  std::int64_t height = 0;
  std::optional<AssetFault> fault = {};
};

/// Reads an image's structure and size, without decoding its pixels. As in a browser, the bytes say
/// which format it has, unless the name says SVG.
ImageInfo inspect_image(std::string_view file, std::string_view bytes);

}  // namespace kithost
