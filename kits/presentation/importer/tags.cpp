// Aseprite's tags, as clips.

#include <algorithm>
#include <charconv>

#include "sheet.hpp"

namespace kits::presentation {
namespace {

constexpr std::size_t most_tags = 1024;
constexpr std::size_t most_played_frames = 16384;

struct Tag {
  Node source;
  Node name;
  std::int64_t from = 0;
  std::int64_t to = 0;
  bool starts_backwards = false;
  bool turns_round = false;
  std::int64_t passes = 0;  ///< Zero is for ever.
};

// Aseprite writes this number as a text.
std::int64_t read_repeat(const Sheet& sheet, const Node& tag) {
  const Node repeat = tag["repeat"];
  if (repeat.is_null()) return 0;
  if (!repeat.is_text()) return sheet.integer(tag, "repeat", 0, UINT16_MAX).as_integer();
  const std::string_view text = repeat.as_text();
  std::uint16_t count = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  if (error != std::errc() || end != text.data() + text.size()) {
    sheet.fail(repeat, kh::codes::bad_value, "\"repeat\" must be an integer from 0 to 65535",
               "set it in the tag's properties in Aseprite");
  }
  return count;
}

Tag read_tag(const Sheet& sheet, const Node& source, std::size_t frame_count) {
  Tag tag{source, source["name"]};
  if (tag.name.as_text().empty())
    sheet.fail(source, kh::codes::missing_key, "this tag has no name", "name it in Aseprite");
  tag.from = sheet.integer(source, "from", 0, INT32_MAX).as_integer();
  tag.to = sheet.integer(source, "to", tag.from, INT32_MAX).as_integer();
  if (std::cmp_greater_equal(tag.to, frame_count)) {
    sheet.fail(source["to"], "no-such-frame",
               kh::format("the tag {} ends at frame {}, but the sheet's last frame is {}",
                          quote(tag.name.as_text()), tag.to, frame_count - 1),
               "export all frames, without \"Ignore Empty\"");
  }
  const Node direction = source["direction"];
  const std::string_view word = direction.is_null() ? "forward" : direction.as_text();
  tag.starts_backwards = word == "reverse" || word == "pingpong_reverse";
  tag.turns_round = word == "pingpong" || word == "pingpong_reverse";
  if (word != "forward" && !tag.starts_backwards && !tag.turns_round) {
    sheet.fail(direction, kh::codes::bad_value, "this is not a direction that Aseprite writes",
               "use forward, reverse, pingpong or pingpong_reverse");
  }
  tag.passes = read_repeat(sheet, source);
  return tag;
}

/// Each way of a ping-pong is one pass, and the frame at which it turns is shown once.
/// It stops early when it has more than `most` frames.
std::vector<Value> play(const Tag& tag, std::size_t most) {
  const std::int64_t length = tag.to - tag.from + 1;
  const bool turns = tag.turns_round && length > 1;
  const std::int64_t passes = tag.passes != 0 ? tag.passes : turns ? 2 : 1;
  std::vector<Value> frames;
  for (std::int64_t pass = 0; pass < passes && frames.size() <= most; ++pass) {
    const bool is_backwards = tag.starts_backwards != (turns && pass % 2 == 1);
    for (std::int64_t step = turns && pass > 0 ? 1 : 0; step < length; ++step)
      frames.push_back(Value(is_backwards ? tag.to - step : tag.from + step).from(tag.source));
  }
  if (turns && tag.passes == 0) frames.pop_back();  // The loop begins with that frame again.
  return frames;
}

// Aseprite's own player would follow the inner tag's direction and repeats.
void warn_if_nested(const Sheet& sheet, const Tag& inner, const std::vector<Tag>& tags) {
  if (inner.passes < 2 && !inner.starts_backwards && !inner.turns_round) return;
  const auto outer = std::ranges::find_if(tags, [&](const Tag& each) {
    return each.from <= inner.from && inner.to <= each.to &&
           each.to - each.from > inner.to - inner.from;
  });
  if (outer == tags.end()) return;
  sheet.game.warning(inner.source, "unread-feature",
                     kh::format("the direction and repeats of {} do not apply inside {}",
                                quote(inner.name.as_text()), quote(outer->name.as_text())),
                     "in Aseprite, give the outer tag copies of the frames instead");
}

}  // namespace

Members read_tags(const Sheet& sheet, std::size_t frame_count) {
  const Node listed = sheet.root["meta"]["frameTags"];
  if (listed.size() > most_tags) {
    sheet.fail(listed, kh::codes::too_large,
               kh::format("a sheet can have at most {} tags", most_tags),
               "split it into several sheets");
  }
  std::vector<Tag> tags;
  for (const Node& each : listed.items()) tags.push_back(read_tag(sheet, each, frame_count));

  Members clips;
  std::size_t room = most_played_frames;
  for (const Tag& tag : tags) {
    const kh::Text name = tag.name.as_text();
    if (std::ranges::count(clips, name, &Members::value_type::first) != 0) {
      sheet.game.warning(tag.name, "unread-feature",
                         kh::format("an earlier tag is also named {}, so this one is not read",
                                    quote(name.view())),
                         "rename one of them in Aseprite");
      continue;
    }
    warn_if_nested(sheet, tag, tags);
    const std::vector<Value> frames = play(tag, room);
    if (frames.size() > room) {
      sheet.fail(tag.source, kh::codes::too_large,
                 kh::format("with their repeats, a sheet's tags can play at most {} frames in all",
                            most_played_frames),
                 "repeat less often, or let the tag loop for ever");
    }
    room -= frames.size();
    clips.emplace_back(name,
                       sheet.game.make_map({{"frames", sheet.game.make_list(frames)},
                                            {"loop", Value(tag.passes == 0).from(tag.source)}}));
  }
  return clips;
}

}  // namespace kits::presentation
