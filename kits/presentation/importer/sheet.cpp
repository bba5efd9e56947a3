#include "sheet.hpp"

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>
#include <tuple>

namespace kits::presentation {
namespace {

constexpr std::size_t most_frames = 4096;
constexpr const char* export_again = "export the sheet again from Aseprite";

/// The host sorts a map by key, but in the hash layout the written order numbers the frames.
std::vector<std::string> frame_names_as_written(std::string_view text) {
  using Json = nlohmann::json;
  std::vector<std::string> names;
  bool is_in_frames = false;
  const auto note_key = [&](int depth, Json::parse_event_t event, const Json& parsed) {
    if (event != Json::parse_event_t::key) return depth == 0 || (depth == 1 && is_in_frames);
    if (depth == 1) is_in_frames = parsed == "frames";
    if (depth == 2 && is_in_frames) names.push_back(parsed.get<std::string>());
    return depth == 1 && is_in_frames;
  };
  std::ignore = Json::parse(text, note_key, false, true);
  return names;
}

/// A name such as "hero 12.aseprite", split at its last number.
struct NumberedName {
  std::string_view before;
  std::string_view after;
  std::int64_t number = -1;

  explicit NumberedName(std::string_view name) {
    constexpr std::string_view digits = "0123456789";
    const std::size_t end = name.find_last_of(digits) + 1;
    const std::size_t start = name.substr(0, end).find_last_not_of(digits) + 1;
    before = name.substr(0, start);
    after = name.substr(end);
    std::from_chars(name.data() + start, name.data() + end, number);
  }
};

std::int64_t number_of(const SheetFrame& frame) { return NumberedName(frame.name).number; }

bool differ_only_by_number(const std::vector<SheetFrame>& frames) {
  const NumberedName first(frames.front().name);
  return std::ranges::all_of(frames, [&](const SheetFrame& frame) {
    const NumberedName each(frame.name);
    return each.number >= 0 && each.before == first.before && each.after == first.after;
  });
}

void warn_of_gap(const Sheet& sheet, const std::vector<SheetFrame>& frames) {
  const auto gap = std::ranges::adjacent_find(
      frames, [](std::int64_t left, std::int64_t right) { return right - left > 1; }, number_of);
  if (gap == frames.end()) return;
  sheet.game.warning(std::next(gap)->source, "unread-feature",
                     "frames are missing before this one, so tags may pick the wrong frames",
                     "export the sheet without \"Ignore Empty\"");
}

}  // namespace

void Sheet::fail(const Node& where, kh::Text code, kh::Text message, kh::Text hint) const {
  game.error(where, code, message, hint);
  throw Unreadable();
}

Node Sheet::integer(const Node& map, const std::string& key, std::int64_t least,
                    std::int64_t most) const {
  const Node found = map[key];
  if (!found.exists())
    fail(map, kh::codes::missing_key, kh::format("this needs {}", quote(key)), export_again);
  const bool is_whole =
      found.is_number() && found.as_real() == static_cast<double>(found.as_integer());
  if (!is_whole || found.as_integer() < least || found.as_integer() > most) {
    fail(found, is_whole ? kh::codes::out_of_range : kh::codes::wrong_type,
         kh::format("{} must be an integer from {} to {}", quote(key), least, most), export_again);
  }
  return found;
}

Node Sheet::map(const Node& parent, const std::string& key) const {
  const Node found = parent[key];
  if (!found.exists())
    fail(parent, kh::codes::missing_key, kh::format("this needs {}", quote(key)), export_again);
  if (!found.is_map())
    fail(found, kh::codes::wrong_type, kh::format("{} must be a map", quote(key)), export_again);
  return found;
}

std::vector<SheetFrame> list_frames(const Sheet& sheet) {
  const Node listed = sheet.root["frames"];
  if (listed.size() == 0) {
    sheet.fail(listed.exists() ? listed : sheet.root, "bad-sheet", "this file lists no frames",
               "in Aseprite, choose File > Export Sprite Sheet, and tick \"JSON Data\"");
  }
  if (listed.size() > most_frames) {
    sheet.fail(listed, kh::codes::too_large,
               kh::format("a sheet can have at most {} frames", most_frames),
               "split it into several sheets");
  }
  std::vector<SheetFrame> frames;
  if (listed.is_list()) {
    for (const Node& each : listed.items()) frames.push_back({each["filename"].as_text(), each});
  } else {
    for (const std::string& name : frame_names_as_written(sheet.file.text))
      frames.push_back({sheet.game.keep(name).as_text(), listed[name]});
  }
  if (frames.size() != listed.size())
    sheet.fail(listed, "bad-sheet", "the order of these frames cannot be read", export_again);
  if (!differ_only_by_number(frames)) return frames;
  // A formatter that sorts keys puts "hero 10" before "hero 2".
  if (listed.is_map()) std::ranges::stable_sort(frames, {}, number_of);
  if (sheet.root["meta"]["frameTags"].size() != 0) warn_of_gap(sheet, frames);
  return frames;
}

}  // namespace kits::presentation
