// Turns each Aseprite sheet into a sprite document with `frames` and `clips`.

#include <algorithm>
#include <array>
#include <filesystem>
#include <kithost/sdk/importer.hpp>
#include <map>

#include "sheet.hpp"

namespace kits::presentation {
namespace {

namespace fs = std::filesystem;

// As in the sprite's schema.
constexpr std::int64_t longest_side = 4096;
constexpr std::int64_t farthest_pixel = 100000;

bool has_any(const Node& map, std::initializer_list<const char*> keys) {
  return std::ranges::any_of(keys, [&](const char* key) { return !map[key].is_null(); });
}

/// The asset that the sheet names. If there is none, the host reports the id that this gives.
Value find_image(const Sheet& sheet) {
  const std::string path = "/" + std::string(sheet.file.path);
  constexpr std::string_view assets = "/assets/";
  const std::size_t start = path.find(assets);
  const fs::path own = start != std::string::npos ? fs::path(path.substr(start + assets.size()))
                                                  : fs::path(path).filename();
  const Node named = sheet.root["meta"]["image"];
  std::string written(named.as_text());
  std::ranges::replace(written, '\\', '/');
  if (written.empty()) written = own.stem().string() + ".png";
  std::string id = (own.parent_path() / written).lexically_normal().generic_string();
  // Old versions of Aseprite write the whole path on the artist's own machine.
  if (!sheet.game.has_asset(id))
    id = (own.parent_path() / fs::path(written).filename()).generic_string();
  return sheet.game.keep(Value(id).from(named.exists() ? named : sheet.root));
}

std::array<Value, 2> read_size(const Sheet& sheet, const Node& frame) {
  const Node size = sheet.map(frame, frame["sourceSize"].exists() ? "sourceSize" : "frame");
  return {sheet.integer(size, "w", 1, longest_side), sheet.integer(size, "h", 1, longest_side)};
}

Value read_frame(const Sheet& sheet, const Node& frame, bool keeps_duration) {
  const kh::Game& game = sheet.game;
  if (!frame["rotated"].is_null() && (!frame["rotated"].is_bool() || frame["rotated"].as_bool())) {
    sheet.fail(frame["rotated"], "bad-sheet", "a rotated frame cannot be read",
               "pack the sheet again with rotation off");
  }
  const Node part = sheet.map(frame, "frame");
  std::vector<Value> crop;
  for (const char* key : {"x", "y", "w", "h"})
    crop.push_back(sheet.integer(part, key, 0, farthest_pixel));
  Members layer{{"crop", game.make_list(crop)}};
  // A trimmed frame says where it lay on the canvas.
  if (frame["spriteSourceSize"].exists()) {
    const Node place = sheet.map(frame, "spriteSourceSize");
    for (const char* key : {"x", "y"})
      layer.emplace_back(key, sheet.integer(place, key, -farthest_pixel, farthest_pixel));
  }
  std::vector<Value> layers;
  if (crop[2].as_integer() != 0 && crop[3].as_integer() != 0)
    layers.push_back(game.make_map(layer));
  Members made{{"layers", game.make_list(layers)}};
  if (keeps_duration && frame["duration"].exists())
    made.emplace_back("durationMs", sheet.integer(frame, "duration", 1, 1000000));
  return game.make_map(made);
}

void warn_of_unread_parts(const Sheet& sheet, const std::vector<SheetFrame>& frames) {
  const Node meta = sheet.root["meta"];
  if (meta["slices"].size() != 0) {
    sheet.game.warning(meta["slices"], "unread-feature", "slices are not read",
                       "untick \"Slices\" when you export the sheet");
  }
  const auto layer_of = [layers = meta["layers"].items()](const SheetFrame& frame) {
    return std::ranges::find_if(
               layers,
               [&](const Node& layer) {
                 return frame.name.find("(" + std::string(layer["name"].as_text()) + ")") !=
                        std::string_view::npos;
               }) -
           layers.begin();
  };
  if (layer_of(frames.front()) != layer_of(frames.back())) {
    sheet.game.warning(meta["layers"], "unread-feature",
                       "each layer has frames of its own, and layers are not put together again",
                       "export the sheet without \"Split Layers\"");
  }
}

/// The members of `written` replace those of `imported`, and a null removes one.
Node overlay(const kh::Game& game, const Members& imported, const Node& written) {
  std::map<std::string_view, Value> all;
  for (const auto& [key, value] : imported) all[key.view()] = value;
  for (const auto& [key, value] : written.members()) all[key.as_text()] = value;
  Members kept;
  for (const auto& [key, value] : all) {
    if (!value.is_null()) kept.emplace_back(key, value);
  }
  return game.make_map(kept);
}

/// A written clip that has no frames of its own only changes the tag of its name.
Node merge_clips(const kh::Game& game, const Members& tags, const Node& written) {
  Members clips;
  for (const auto& [name, clip] : written.members()) {
    const auto tag = std::ranges::find(tags, kh::Text(name.as_text()), &Members::value_type::first);
    const bool is_whole =
        !clip.is_map() || has_any(clip, {"frames", "layers", "cell", "at", "count", "sameAs"});
    if (is_whole) {
      clips.emplace_back(name.as_text(), clip);
    } else if (tag != tags.end()) {
      const Node own = game.node(tag->second);
      clips.emplace_back(name.as_text(),
                         overlay(game, {{"frames", own["frames"]}, {"loop", own["loop"]}}, clip));
    } else {
      std::vector<kh::Name> known;
      for (const auto& each : tags) known.push_back(game.name(each.first));
      const std::string hint = game.suggest(name.as_name(), known);
      game.error(name, kh::codes::dangling_reference,
                 kh::format("the sheet has no tag {}", quote(name.as_text())),
                 hint.empty() ? "tick \"Tags\" when you export the sheet" : hint);
    }
  }
  return overlay(game, tags, game.make_map(clips));
}

/// Without one, the sprite would play all of its tags in a row.
Value choose_default_clip(const Sheet& sheet, const Members& tags, const Node& clips) {
  const Node place = sheet.root["meta"]["frameTags"];
  for (const char* usual : {"idle", "Idle", "face-down"}) {
    if (clips[usual].exists()) return Value(usual).from(place);
  }
  for (const auto& [name, clip] : tags) {
    if (clips[name.view()].exists()) return Value(name).from(place);
  }
  return {};
}

Sheet open_sheet(const kh::Game& game, const Node& path) {
  const fs::path extension = fs::path(path.as_text()).extension();
  if (extension == ".ase" || extension == ".aseprite" || extension == ".png") {
    game.error(path, "bad-sheet", "`file` must name the JSON file of a sprite sheet",
               "in Aseprite, choose File > Export Sprite Sheet, and tick \"JSON Data\"");
    throw Unreadable();
  }
  const auto file = game.open(path);
  if (!file && game.has_asset(path.as_text())) {
    game.error(path, kh::codes::bad_path,
               "`file` is a path from this document's folder, not an asset's id",
               kh::format("write {}", quote("../assets/" + std::string(path.as_text()))));
  }
  const auto root = file ? game.parse_json(*file) : std::nullopt;
  if (!file || !root) throw Unreadable();
  return {game, *file, *root};
}

Node import_sheet(const kh::Game& game, const Node& source) {
  const Sheet sheet = open_sheet(game, source["file"]);
  const std::vector<SheetFrame> listed = list_frames(sheet);
  const std::array<Value, 2> size = read_size(sheet, listed.front().source);
  const bool keeps_durations = !has_any(source, {"durationTicks", "durationMs"});
  std::vector<Value> frames;
  for (const SheetFrame& frame : listed) {
    frames.push_back(read_frame(sheet, frame.source, keeps_durations));
    if (!std::ranges::equal(size, read_size(sheet, frame.source), {}, &Value::as_integer,
                            &Value::as_integer)) {
      sheet.fail(frame.source, "bad-sheet", "this frame's canvas differs in size from the first's",
                 "export each sprite to a sheet of its own");
    }
  }
  warn_of_unread_parts(sheet, listed);
  const Members tags = read_tags(sheet, frames.size());
  const Node clips = merge_clips(game, tags, source["clips"]);

  Members made{{"image", find_image(sheet)}, {"frames", game.make_list(frames)}};
  if (!has_any(source, {"width", "height"})) made.emplace_back("size", game.make_list(size));
  if (!tags.empty()) made.emplace_back("defaultClip", choose_default_clip(sheet, tags, clips));
  Members written{{"clips", clips}, {"file", {}}};
  for (const auto& [key, value] : source.members()) {
    const bool is_done = key.as_text() == "file" || (key.as_text() == "clips" && value.is_map());
    if (!is_done) written.emplace_back(key.as_text(), value);
  }
  return overlay(game, made, game.make_map(written));
}

void import_sheets(const kh::Importer& importer) {
  while (const auto sprite = importer.next()) {
    try {
      importer.finish(import_sheet(importer, sprite->source));
    } catch (const Unreadable&) {
      continue;  // The other sheets may have faults of their own.
    }
  }
}

}  // namespace
}  // namespace kits::presentation

KITHOST_IMPORTER("presentation", kits::presentation::import_sheets)
