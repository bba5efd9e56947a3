#include "art.hpp"

#include <algorithm>
#include <array>

namespace kits::presentation {
namespace {

std::string suggest_key(const kh::Game& game, const Node& wanted, const Node& map) {
  std::vector<kh::Name> known;
  for (const auto& [key, value] : map.members()) known.push_back(key.as_name());
  return game.suggest(wanted.as_name(), known);
}

/// A frame's length, under the key that gives its unit.
using Duration = Members::value_type;

std::optional<Duration> duration_in(const Node& part) {
  for (const char* key : {"durationTicks", "durationMs"}) {
    if (!part[key].is_null()) return Duration(key, part[key]);
  }
  return std::nullopt;
}

/// Writes out one sprite's short forms, whatever its shape: the host reports what breaks the
/// schema.
class SpriteReader {
 public:
  SpriteReader(const kh::Game& game, const Node& source, std::int64_t tile_size, Cuts& cuts)
      : game_(game),
        cuts_(cuts),
        source_(source),
        width_(side(0, "width", tile_size)),
        height_(side(1, "height", tile_size)) {}

  Node read() {
    const Style style = Style{}.under(source_);
    const Node clips = source_["clips"];
    const bool has_own =
        std::ranges::any_of(std::array{"frames", "layers", "cell", "at", "count"},
                            [&](const char* key) { return source_[key].exists(); });
    const Node strokes = source_["strokes"];
    if (has_own || source_["image"].exists() || clips.size() + strokes.size() == 0) {
      own_ = frames(source_, style);
    }

    const Node all = read_clips(style);
    if (!has_own && all.size() != 0)
      own_ = {(all["face-down"].exists() ? all["face-down"] : all.at(0))["frames"].at(0)};
    const Node usual = find_clip(all, source_["defaultClip"]);
    return make_record(game_, {{"width", width_},
                               {"height", height_},
                               {"frames", either(usual["frames"], game_.make_list(own_))},
                               {"loop", either(source_["loop"], either(usual["loop"], true))},
                               {"clips", all},
                               {"strokes", strokes}});
  }

 private:
  /// What a clip takes from its sprite, and a frame from its clip.
  struct Style {
    Value image;
    Value flip = false;
    Duration duration{"durationTicks", 6};

    [[nodiscard]] Style under(const Node& part) const {
      return {either(part["image"], image), either(part["flip"], flip),
              duration_in(part).value_or(duration)};
    }
  };

  [[nodiscard]] Node read_clips(const Style& style) const {
    const auto listed = source_["clips"].members();
    Members all;
    const auto add = [&](const Node& name, const std::vector<Value>& list, const Value& loop) {
      all.emplace_back(name.as_text(),
                       game_.make_map({{"frames", game_.make_list(list)}, {"loop", loop}}));
    };
    for (const auto& [name, clip] : listed) {
      if (clip["sameAs"].exists()) continue;
      add(name, frames(clip, style.under(clip)), either(clip["loop"], true));
    }
    const Node originals = game_.make_map(all);
    for (const auto& [name, clip] : listed) {
      if (!clip["sameAs"].exists()) continue;
      for (const char* key : {"frames", "layers", "count", "cell", "at", "image"})
        check_one_of(clip, {"sameAs", key});
      check_one_of(clip, {"durationTicks", "durationMs"});
      const Node original = find_clip(originals, clip["sameAs"]);
      std::vector<Value> list;
      for (const Node& each : original["frames"].items()) list.push_back(restyled(each, clip));
      add(name, list, either(clip["loop"], original["loop"]));
    }
    return game_.make_map(all);
  }

  [[nodiscard]] Node find_clip(const Node& clips, const Node& name) const {
    if (!name.is_text()) return {};
    const Node found = clips[name.as_text()];
    if (found.exists()) return found;
    if (source_["clips"][name.as_text()].exists()) {
      game_.error(name, codes::bad_value,
                  kh::format("the clip {:?} is a copy itself", name.as_text()),
                  "name a clip that has no `sameAs`");
    } else {
      game_.error(name, codes::dangling_reference,
                  kh::format("the sprite has no clip {:?}", name.as_text()),
                  suggest_key(game_, name, clips));
    }
    return {};
  }

  [[nodiscard]] std::int64_t side(std::size_t index, const char* key, std::int64_t usual) const {
    check_one_of(source_, {"size", key});
    const Value given = either(source_["size"].at(index), either(source_[key], usual));
    return std::clamp<std::int64_t>(given.as_integer(), 1, 4096);
  }

  void check_one_of(const Node& part, std::initializer_list<const char*> keys) const {
    const char* first = nullptr;
    for (const char* key : keys) {
      if (!part[key].exists()) continue;
      if (first == nullptr) {
        first = key;
        continue;
      }
      game_.error(part[key], codes::conflicting_keys,
                  kh::format("{:?} and {:?} cannot go together", first, key), "keep one of them");
    }
  }

  [[nodiscard]] std::vector<Value> frames(const Node& part, const Style& style) const {
    check_one_of(part, {"frames", "layers", "count"});
    std::vector<Value> all;
    const Node listed = part.is_list() ? part : part["frames"];
    if (listed.is_null()) {
      const auto count = std::clamp<std::int64_t>(part["count"].as_integer(), 1, 1024);
      for (std::int64_t step = 0; step < count; ++step) all.push_back(frame(part, style, step));
      return all;
    }
    check_one_of(part, {"frames", "cell", "at"});
    check_one_of(part, {"durationTicks", "durationMs"});
    for (const Node& each : listed.items()) {
      all.push_back(each.is_number() ? borrowed(each, part) : frame(each, style.under(each), 0));
    }
    return all;
  }

  /// One of the sprite's own frames, as a clip plays it.
  [[nodiscard]] Value borrowed(const Node& number, const Node& clip) const {
    const auto index = static_cast<std::uint64_t>(std::max<std::int64_t>(number.as_integer(), 0));
    if (index >= own_.size()) {
      game_.error(number, codes::no_such_frame, kh::format("the sprite has no frame {}", index),
                  "in a clip, a number picks one of the sprite's own frames, counted from 0");
      return {};
    }
    return restyled(game_.node(own_[kh::to_size(index)]), clip);
  }

  /// A finished frame, with a clip's own `flip` and duration.
  [[nodiscard]] Value restyled(const Node& original, const Node& clip) const {
    std::vector<Value> layers;
    for (const Node& each : original["layers"].items()) {
      layers.push_back(clip["flip"].as_bool() ? mirrored(each) : each);
    }
    const Duration duration =
        duration_in(clip).value_or(duration_in(original).value_or(Style().duration));
    return game_.make_map({duration, {"layers", game_.make_list(layers)}});
  }

  [[nodiscard]] Value frame(const Node& part, const Style& style, std::int64_t step) const {
    check_one_of(part, {"layers", "cell", "at"});
    check_one_of(part, {"durationTicks", "durationMs"});
    std::vector<Node> sources = part["layers"].items();
    if (!part["layers"].exists() && style.image.is_null()) {
      game_.error(part, codes::missing_key, "this has nothing to draw",
                  "give it an `image`, `layers` or `frames`");
    } else if (!part["layers"].exists()) {
      sources.push_back(make_record(game_, {{"src", style.image},
                                            {"crop", crop(part, step)},
                                            {"width", width_},
                                            {"height", height_}}));
    }
    std::vector<Value> layers;
    for (const Node& each : sources) {
      const Node made = layer(each, style);
      const Node written = part[step > 0 ? "count" : part["at"].exists() ? "at" : "cell"];
      cuts_.add(made["src"], made["crop"],
                part["layers"].exists() ? each["crop"] : either(written, part));
      layers.push_back(style.flip.as_bool() ? mirrored(made) : made);
    }
    return game_.make_map({style.duration, {"layers", game_.make_list(layers)}});
  }

  /// Null for the whole image.
  [[nodiscard]] Value crop(const Node& part, std::int64_t step) const {
    if (!part["cell"].exists() && !part["at"].exists() && !part["count"].exists()) return {};
    const auto along = [&](std::size_t axis, std::int64_t length) {
      const auto number = [&](const char* key) {
        return std::clamp<std::int64_t>(part[key].at(axis).as_integer(), 0, INT32_MAX);
      };
      return number("at") + number("cell") * length;
    };
    return game_.make_list(
        std::array<Value, 4>{along(0, width_) + step * width_, along(1, height_), width_, height_});
  }

  [[nodiscard]] Node layer(const Node& source, const Style& style) const {
    const bool is_image = source["src"].exists() || source["crop"].exists();
    const Value type = either(source["type"], is_image                    ? "image"
                                              : source["radius"].exists() ? "circle"
                                                                          : "rect");
    const Node part = source["crop"];
    Members made{{"type", type}, {"x", either(source["x"], 0)}, {"y", either(source["y"], 0)}};
    if (type.as_text() == "circle") {
      made.emplace_back("radius", source["radius"]);
    } else {
      // Only a view knows the size of a whole image.
      const bool is_filled = type.as_text() != "image";
      made.emplace_back("width", either(source["width"], is_filled ? Value(width_) : part.at(2)));
      made.emplace_back("height",
                        either(source["height"], is_filled ? Value(height_) : part.at(3)));
    }
    if (type.as_text() == "image") {
      made.emplace_back("src", either(source["src"], style.image));
      made.emplace_back("crop", part);
      made.emplace_back("flip", source["flip"].as_bool());
    } else {
      made.emplace_back("color", source["color"]);
    }
    if (source.is_map())
      check_layer(source, kh::format("a layer of the type {}", type.as_text()), made);
    return make_record(game_, made);
  }

  void check_layer(const Node& source, const std::string& what, const Members& made) const {
    for (const auto& [key, value] : made) {
      if (!value.is_null() || key == "crop" || key == "width" || key == "height") continue;
      game_.error(source, codes::missing_key, kh::format("{} needs {:?}", what, key.view()));
    }
    for (const char* key : {"width", "height", "radius", "color", "src", "crop", "flip"}) {
      if (!source[key].exists() ||
          std::ranges::count(made, kh::Text(key), &Members::value_type::first) != 0) {
        continue;
      }
      game_.error(source[key], codes::unknown_key, kh::format("{} has no {:?}", what, key),
                  "remove it");
    }
  }

  [[nodiscard]] Node mirrored(const Node& layer) const {
    Members made;
    for (const auto& [key, value] : layer.members()) made.emplace_back(key.as_text(), value);
    if (layer["src"].exists() && !layer["width"].exists()) {
      made.emplace_back("fromRight", !layer["fromRight"].as_bool());
    } else {
      made.emplace_back(
          "x", static_cast<double>(width_) - layer["x"].as_real() - layer["width"].as_real());
    }
    if (layer["flip"].is_bool()) made.emplace_back("flip", !layer["flip"].as_bool());
    return game_.make_map(made);
  }

  const kh::Game& game_;
  Cuts& cuts_;
  Node source_;
  std::int64_t width_;
  std::int64_t height_;
  std::vector<Value> own_;
};

// The engine checks its own documents, and knows which scenes they belong to.
void find_roaming_sprites(const kh::Game& game, Art& art) {
  std::vector<Node> named;
  for (const kh::Declaration& kind : kh::Declaration::all(game, KH_KIND_CONTENT)) {
    if (kind.kit() == "game.engine") continue;
    const std::string name = kind.qualified_name();
    for (const auto& [id, document] : game.excerpts_of(name, "spriteRef").members()) {
      gather_texts(document, "spriteRef", named);
    }
  }
  for (const Node& id : named) {
    if (!id.as_text().starts_with('=')) art.check_sprite(game, id);
  }
  for (const kh::Declaration& component : kh::Declaration::all(game, KH_KIND_COMPONENT)) {
    gather_texts(component.manifest(game)["shows"], "value", named);
  }
  for (const Node& id : named) art.roaming.emplace(id.as_text());
}

}  // namespace

Art Art::compile(const kh::Game& game) {
  const std::int64_t tile_size = game.config<Config>().tileSize;
  Art art;
  Members sprites;
  for (const auto& [id, source] : game.documents_of("presentation.sprite").members()) {
    if (source["meta"].is_map()) {
      game.error(source, codes::bad_sheet, "this is an Aseprite sheet, not a sprite document",
                 "move it to content/assets/, and name it under `file` in a sprite document");
    }
    // A document is null when it could not be read or imported, which has been reported.
    const bool is_readable = source.is_map() && !source["meta"].is_map();
    sprites.emplace_back(id.as_text(), is_readable
                                           ? SpriteReader(game, source, tile_size, art.cuts).read()
                                           : game.make_map({}));
  }
  art.sprites = game.make_map(sprites);
  find_roaming_sprites(game, art);
  return art;
}

void Art::check_sprite(const kh::Game& game, const Node& id) const {
  if (!sprites[id.as_text()].exists()) report_dangling(game, id, "sprite", sprites);
}

void Art::add_to_scene(const kh::Game& game, kh::Name scene, const Ids& ids) const {
  std::vector<Node> images;
  for (const std::string& id : ids) gather_texts(sprites[id], "src", images);
  load_with_scene(game, scene, images);
}

void gather_texts(const Node& node, std::string_view key, std::vector<Node>& found) {
  for (std::size_t index = 0; index < node.size(); ++index) {
    const std::string_view own = node.key_at(index).as_text();
    if (own == key && node.at(index).is_text()) found.push_back(node.at(index));
    if (own != "data") gather_texts(node.at(index), key, found);
  }
}

void load_with_scene(const kh::Game& game, kh::Name scene, const std::vector<Node>& assets) {
  if (assets.empty()) return;
  const Node list = game.make_list(std::vector<Value>(assets.begin(), assets.end()));
  game.call(game_engine::InstancesAddToScene{scene, game.make_map({{"assets", list}})}).value();
}

void report_dangling(const kh::Game& game, const Node& id, const std::string& kind,
                     const Node& documents) {
  const std::string hint = suggest_key(game, id, documents);
  game.error(id, codes::dangling_reference, kh::format("there is no {} {:?}", kind, id.as_text()),
             hint.empty() ? kh::format("add it under content/{}s/", kind) : hint);
}

}  // namespace kits::presentation
