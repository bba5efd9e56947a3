#include "editing/image_files.hpp"

#include <algorithm>
#include <array>
#include <boost/crc.hpp>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <sstream>
#include <vector>

#include "documents/unicode.hpp"

namespace kithost {
namespace {

using namespace std::string_view_literals;

/// A file's bytes. Those past its end read as nothing, or as zero.
struct ImageBytes {
  std::string_view all;

  [[nodiscard]] std::string_view text(std::size_t at, std::size_t count) const {
    return all.substr(std::min(at, all.size()), count);
  }
  [[nodiscard]] std::uint32_t big(std::size_t at, std::size_t count) const {
    std::uint32_t number = 0;
    for (const char byte : text(at, count))
      number = number << 8U | static_cast<unsigned char>(byte);
    return number;
  }
  [[nodiscard]] std::uint32_t little(std::size_t at, std::size_t count) const {
    std::uint32_t number = 0;
    while (count-- > 0) number = number << 8U | big(at + count, 1);
    return number;
  }
};

ImageInfo broken_image(std::string what) {
  return {.fault = AssetFault{std::move(what), "export or copy it again"}};
}

ImageInfo cut_short() { return broken_image("is cut short"); }

ImageInfo inspect_png(ImageBytes file) {
  bool has_pixels = false;
  for (std::size_t at = 8; file.text(at + 4, 4) != "IEND";) {
    const std::size_t length = file.big(at, 4);
    if (at + length + 12 > file.all.size()) return cut_short();
    const std::string_view chunk = file.text(at + 4, length + 4);
    boost::crc_32_type sum;
    sum.process_bytes(chunk.data(), chunk.size());
    // A decoder passes over damage in a chunk whose name begins in lower case.
    if (chunk[0] < 'a' && sum.checksum() != file.big(at + length + 8, 4))
      return broken_image("is damaged");
    has_pixels = has_pixels || chunk.starts_with("IDAT");
    at += length + 12;
  }
  if (!has_pixels || file.text(12, 4) != "IHDR") return broken_image("is damaged");
  return {file.big(16, 4), file.big(20, 4)};
}

/// Whether its Exif orientation has a browser turn it by a quarter.
bool is_on_its_side(std::string_view exif) {
  const std::string_view entry =
      exif.substr(6).starts_with("MM") ? "\x01\x12\0\3\0\0\0\1\0"sv : "\x12\x01\3\0\1\0\0\0"sv;
  const std::size_t at = exif.find(entry);
  return at != std::string_view::npos && ImageBytes{exif}.big(at + entry.size(), 1) >= 5;
}

ImageInfo inspect_jpeg(ImageBytes file) {
  constexpr std::uint32_t start_of_scan = 0xDA;
  ImageInfo info;
  bool is_turned = false;
  std::size_t at = 2;
  while (at < file.all.size() && file.big(at, 2) != (0xFF00 | start_of_scan)) {
    const std::uint32_t marker = file.big(at + 1, 1);
    if (file.big(at, 1) != 0xFF || marker == 0xFF) {
      ++at;  // Padding.
      continue;
    }
    const std::string_view segment = file.text(at + 4, file.big(at + 2, 2));
    // The baseline, extended and progressive kinds of frame.
    if (marker >= 0xC0 && marker <= 0xC2) info = {file.big(at + 7, 2), file.big(at + 5, 2)};
    if (marker == 0xE1 && segment.starts_with("Exif\0\0"sv)) is_turned = is_on_its_side(segment);
    at += 2 + file.big(at + 2, 2);
  }
  if (file.all.find("\xFF\xD9", at) == std::string_view::npos) return cut_short();
  if (is_turned) std::swap(info.width, info.height);
  return info;
}

ImageInfo inspect_webp(ImageBytes file) {
  if (std::size_t{file.little(4, 4)} + 8 > file.all.size()) return cut_short();
  constexpr std::uint32_t side = 0x3FFF;
  const std::string_view kind = file.text(12, 4);
  if (kind == "VP8X") return {file.little(24, 3) + 1, file.little(27, 3) + 1};
  if (kind == "VP8 ") return {file.little(26, 2) & side, file.little(28, 2) & side};
  if (kind != "VP8L") return broken_image("is damaged");
  return {(file.little(21, 4) & side) + 1, (file.little(21, 4) >> 14U & side) + 1};
}

ImageInfo inspect_bmp(ImageBytes file) {
  if (file.all.size() < std::max(file.little(2, 4), 26U)) return cut_short();
  if (file.little(14, 4) == 12) return {file.little(18, 2), file.little(20, 2)};
  // A negative height says that the rows run downwards.
  return {file.little(18, 4),
          std::abs(std::int64_t{static_cast<std::int32_t>(file.little(22, 4))})};
}

/// The numbers in an attribute of a start tag. None if it has a unit other than px.
std::vector<double> attribute_numbers(std::string_view tag, std::string_view name) {
  for (std::size_t at = tag.find(name); at != std::string_view::npos; at = tag.find(name, at + 1)) {
    const std::size_t start = tag.find_first_not_of(" =", at + name.size());
    if (static_cast<unsigned char>(tag[at - 1]) > ' ' || start == std::string_view::npos) continue;
    if (tag[start] != '"' && tag[start] != '\'') continue;
    std::string value(tag.substr(start + 1, tag.find(tag[start], start + 1) - start - 1));
    if (value.ends_with('%')) return {};
    if (value.ends_with("px")) value.resize(value.size() - 2);
    std::ranges::replace(value, ',', ' ');
    std::istringstream words(value);
    std::vector<double> numbers;
    for (double number = 0; words >> number;) numbers.push_back(number);
    return words.eof() ? numbers : std::vector<double>{0};
  }
  return {};
}

ImageInfo inspect_svg(std::string_view text) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) return {};  // UTF-16.
  std::size_t start = text.find('<');
  while (start != std::string_view::npos && !text.substr(start).starts_with("<svg"))
    start = text.find('<',
                      text.substr(start).starts_with("<!--") ? text.find("-->", start) : start + 1);
  if (start == std::string_view::npos) return broken_image("has no <svg> element");
  const std::string_view tag = text.substr(start, text.find('>', start) - start);
  if (!tag.ends_with('/') && text.find("</svg", start) == std::string_view::npos)
    return cut_short();
  if (tag.find("xmlns") == std::string_view::npos) {
    return {.fault = AssetFault{"has no namespace, so browsers do not draw it",
                                R"(add xmlns="http://www.w3.org/2000/svg" to its <svg> element)"}};
  }
  const auto pixels = [](double side) { return std::llround(std::clamp(side, 0.0, 1e9)); };
  const std::vector<double> width = attribute_numbers(tag, "width");
  const std::vector<double> height = attribute_numbers(tag, "height");
  const std::vector<double> box = attribute_numbers(tag, "viewBox");
  if (!width.empty() && !height.empty()) return {pixels(width[0]), pixels(height[0])};
  if (width.empty() && height.empty() && box.size() == 4) return {pixels(box[2]), pixels(box[3])};
  return {};
}

std::string lower_extension(std::string_view file) {
  return documents::ascii_lower(std::filesystem::path(file).extension().string());
}

}  // namespace

std::optional<AssetFault> find_missing_data(std::string_view head) {
  if (head.empty()) return AssetFault{"is empty", "export or copy it again"};
  if (head.starts_with("version https://git-lfs.github.com/spec/"))
    return AssetFault{"is only a Git LFS pointer", "fetch the file itself, with `git lfs pull`"};
  return std::nullopt;
}

bool is_image_name(std::string_view file) {
  constexpr std::array<std::string_view, 8> endings = {".png",  ".jpg",  ".jpeg", ".gif",
                                                       ".webp", ".avif", ".bmp",  ".svg"};
  return std::ranges::count(endings, lower_extension(file)) != 0;
}

ImageInfo inspect_image(std::string_view file, std::string_view bytes) {
  if (auto fault = find_missing_data(bytes)) return {.fault = std::move(fault)};
  if (lower_extension(file) == ".svg") return inspect_svg(bytes);
  const ImageBytes image{bytes};
  if (bytes.starts_with("\x89PNG\r\n\x1A\n")) return inspect_png(image);
  if (bytes.starts_with("\xFF\xD8\xFF")) return inspect_jpeg(image);
  if (bytes.starts_with("RIFF") && image.text(8, 4) == "WEBP") return inspect_webp(image);
  if (bytes.starts_with("BM")) return inspect_bmp(image);
  if (bytes.starts_with("GIF8"))
    return bytes.size() > 13 ? ImageInfo{image.little(6, 2), image.little(8, 2)} : cut_short();
  if (image.text(4, 4) == "ftyp") return {};  // AVIF, whose size lies deep in its boxes.
  return {.fault = AssetFault{"is not in a format that browsers draw", "export it again as PNG"}};
}

}  // namespace kithost
