// A viewport in characters: the ground is a kit's resource `map`, and the things are those that
// kits show.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "tool.hpp"
#include "view/view.hpp"

namespace kithost::mcp {
namespace {

std::int64_t tile_of(double position) {
  constexpr double furthest = 1e9;
  return std::isnan(position)
             ? 0
             : static_cast<std::int64_t>(std::clamp(std::floor(position), -furthest, furthest));
}

Value place_of(const Value& thing) {
  return Value::list({tile_of(thing["x"].as_real()), tile_of(thing["y"].as_real())});
}

struct Box {
  std::int64_t x, y, width, height;

  static Box of(const Value& thing) {
    const auto side = [&](const char* role) {
      return std::max<std::int64_t>(tile_of(std::ceil(thing[role].as_real())), 1);
    };
    return {tile_of(thing["x"].as_real()), tile_of(thing["y"].as_real()), side("width"),
            side("height")};
  }
};

class Picture {
 public:
  explicit Picture(const Value& ground)
      : x_(ground["x"].as_integer()), y_(ground["y"].as_integer()) {
    for (const std::string_view row : manual::lines_of(ground["rows"].as_text())) {
      rows_.emplace_back(row);
      width_ = std::max(width_, std::ssize(row));
      used_.insert(row.begin(), row.end());
    }
    for (std::string& row : rows_) row.resize(width_, ' ');
  }

  [[nodiscard]] bool shows(const Box& box) const {
    return box.x < x_ + width_ && box.x + box.width > x_ && box.y < y_ + std::ssize(rows_) &&
           box.y + box.height > y_;
  }

  /// A letter of the word if one is free, or else any.
  char take_symbol(std::string_view word) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    for (const char c : fmt::format("{}{}", word, letters)) {
      if (letters.find(c) != std::string_view::npos && used_.insert(c).second) return c;
    }
    return '?';
  }

  void paint(const Box& box, char symbol) {
    const std::int64_t right = std::min(box.x + box.width - x_, width_);
    const std::int64_t bottom = std::min(box.y + box.height - y_, std::ssize(rows_));
    for (std::int64_t y = std::max<std::int64_t>(box.y - y_, 0); y < bottom; ++y) {
      for (std::int64_t x = std::max<std::int64_t>(box.x - x_, 0); x < right; ++x)
        rows_[y][x] = symbol;
    }
  }

  /// With x above, its tens marked where they change, and y at the left.
  [[nodiscard]] std::string text() const {
    std::string tens;
    std::string ones;
    for (std::int64_t x = x_; x < x_ + width_; ++x) {
      if (x % 10 == 0) tens = fmt::format("{:<{}}{}", tens, x - x_, x);
      ones += static_cast<char>('0' + std::abs(x % 10));
    }
    std::string text = fmt::format("     {}\n     {}\n", tens, ones);
    for (std::int64_t y = 0; y < std::ssize(rows_); ++y)
      text += fmt::format("{:>4} {}\n", y_ + y, rows_[y]);
    return text;
  }

 private:
  std::int64_t x_;
  std::int64_t y_;
  std::int64_t width_ = 0;
  std::vector<std::string> rows_;
  std::set<char> used_;
};

std::string map_query(const Catalog& catalog) {
  std::string query;
  for (const ManifestPtr& kit : catalog.manifests()) {
    const Value& name = kit->source["resources"]["map"]["query"];
    if (name.is_text()) query = fmt::format("{}.{}", kit->id, name.as_text());
  }
  if (!query.empty()) return query;
  throw Error("missing-kit", {}, "no kit of this game has a map to show",
              "list_kits gives those that are available, and query_entities needs none");
}

/// The words by which a viewport would draw it.
std::string looks_of(const Value& thing) {
  std::vector<std::string_view> words;
  for (const char* role : {"sprite", "tint", "ground", "badge"}) {
    const std::string_view word = thing[role].as_text();
    if (!word.empty() && std::ranges::find(words, word) == words.end()) words.push_back(word);
  }
  return fmt::format("{}", fmt::join(words, " "));
}

/// Gives the legend. Unnamed things that look alike share a symbol.
Value paint_things(std::vector<const Member*> things, const std::string& you, Picture& picture) {
  constexpr std::size_t most_places = 12;
  std::ranges::stable_sort(things, std::ranges::greater(), [&](const Member* thing) {
    const Box box = Box::of(thing->value);
    const bool is_flat = thing->value["ground"].is_text();
    return thing->key == you ? 0 : 2 * box.width * box.height + (is_flat ? 1 : 0);
  });
  Value legend = Value::list();
  std::map<std::pair<std::string_view, std::string>, std::size_t> entries;
  for (const Member* member : things) {
    const Value& thing = member->value;
    const std::string_view name = thing["name"].as_text();
    const std::string looks = looks_of(thing);
    const bool is_drawn = thing["shape"].as_text() != "none" || thing["sprite"].is_text() ||
                          thing["ground"].is_text();
    const auto [place, is_new] = entries.try_emplace({name, looks}, legend.items().size());
    if (is_new) {
      Value& added = legend.push_back(Value::map());
      if (member->key == you) {
        added.set("symbol", "@");
      } else if (is_drawn) {
        added.set("symbol", std::string(1, picture.take_symbol(name.empty() ? looks : name)));
      }
      if (!name.empty()) added.set("name", name);
      if (!looks.empty()) added.set("looks", looks);
      added.set("at", Value::list());
    }
    Value& entry = legend.items()[place->second];
    if (entry["at"].items().size() < most_places) {
      entry.find("at")->push_back(place_of(thing));
    } else {
      entry.set("more", entry["more"].as_integer() + 1);
    }
    if (entry["symbol"].is_text()) picture.paint(Box::of(thing), entry["symbol"].as_text().front());
  }
  return legend;
}

void show_map(Workbench& bench, const Value& args, Reply& reply) {
  Session& world = bench.world();
  const std::string query = map_query(world.project().catalog);
  View view(world);
  view.update();
  const Value shown = view.whole();
  const std::string you = to_json((*view.personal(""))["you"]["handle"]);

  Value request = args;
  const bool is_level = args["scene"].is_null() || args["scene"] == shown["stage"]["level"];
  if (args["around"].is_null() && is_level && shown["things"][you]["x"].is_number())
    request.set("around", place_of(shown["things"][you]));
  const Value ground = value_of(world.call(query, std::move(request)));

  Picture picture(ground);
  std::vector<const Member*> things;
  for (const Member& each : shown["things"].members()) {
    const Value& thing = each.value;
    const bool is_here = thing["scene"].is_text() ? thing["scene"] == ground["scene"] : is_level;
    if (is_here && thing["x"].is_number() && thing["visible"] != Value(false) &&
        picture.shows(Box::of(thing))) {
      things.push_back(&each);
    }
  }
  Value legend = paint_things(std::move(things), you, picture);
  for (const char* key : {"scene", "width", "height"}) reply.put(key, ground[key]);
  reply.put("picture", picture.text());
  reply.put("ground", ground["legend"]);
  reply.put("things", std::move(legend));
}

}  // namespace

void add_map_tool(std::vector<Tool>& tools) {
  tools.push_back(make_tool("show_map", Effect::reads, R"(
description: >-
  Draws the current map in characters, with the player as @ and a legend. A scene that is not being
  shown has its ground alone.
args:
  scene: {type: string, description: By default the one being played.}
  around: {type: array, items: {type: integer}, minItems: 2, maxItems: 2, description: "[x, y]. By default the player."}
  radius: {type: integer, minimum: 1, maximum: 128, description: In tiles.}
result: {picture: string, ground: string, things: array})",
                            show_map));
}

}  // namespace kithost::mcp
