// The tools that deal in files other than documents: one writes an asset, and one draws the scene.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "editing/image_files.hpp"
#include "platform/atomic_file.hpp"
#include "platform/files.hpp"
#include "render/renderer.hpp"
#include "saves/base64.hpp"
#include "tool.hpp"

namespace kithost::mcp {
namespace {

namespace fs = std::filesystem;

/// Of the sounds, videos and fonts that a page can use.
constexpr auto other_endings =
    std::to_array<std::string_view>({".ogg", ".oga", ".opus", ".wav", ".mp3", ".flac", ".m4a",
                                     ".webm", ".mp4", ".ogv", ".woff2", ".woff", ".ttf", ".otf"});

/// From the game's folder.
fs::path asset_file_in(const Value& name) {
  const fs::path file(name.as_text());
  const auto is_odd = [](const fs::path& part) {
    return part.empty() || part.native().starts_with('.') ||
           std::ranges::any_of(part.native(), [](unsigned char c) { return c < ' ' || c == '\\'; });
  };
  if (file.empty() || file.is_absolute() || std::ranges::any_of(file, is_odd)) {
    throw Error("bad-path", name.location,
                fmt::format("{} cannot name an asset", quoted(name.as_text())),
                "give its path under content/assets/, as in sprites/door.png");
  }
  if (!is_image_name(file.string()) &&
      std::ranges::count(other_endings, file.extension().native()) == 0) {
    throw Error("bad-path", name.location,
                fmt::format("{} does not end as an image, a sound, a video or a font does",
                            quoted(name.as_text())),
                "end it with its format, such as .png, .svg or .wav");
  }
  return "content/assets" / file;
}

std::string asset_bytes_in(const Value& args) {
  if (one_of(args, {"text", "base64"}) == "text") return std::string(args["text"].as_text());
  std::string text(args["base64"].as_text());
  std::erase_if(text, [](char c) { return c == ' ' || c == '\n' || c == '\r'; });
  text.append((4 - text.size() % 4) % 4, '=');
  if (std::optional<std::string> bytes = from_base64(text)) return std::move(*bytes);
  throw Error("bad-value", args["base64"].location, "this is not base64",
              "give only the encoded bytes, with no \"data:\" before them");
}

/// It may be the only copy of somebody's work, and a reply cannot hold it as it can a document.
fs::path keep_copy(const fs::path& game, const fs::path& file) {
  const std::string bytes = read_bytes(game / file);
  for (int number = 1;; ++number) {
    fs::path copy = game / "saved/replaced-assets" /
                    fmt::format("{}-{}{}", file.stem().string(), number, file.extension().string());
    std::error_code ignored;
    if (fs::exists(copy, ignored)) continue;
    write_atomically(copy, std::array{std::string_view(bytes)});
    return copy;
  }
}

void write_asset(Workbench& bench, const Value& args, Reply& reply) {
  const fs::path file = asset_file_in(args["file"]);
  const std::string bytes = asset_bytes_in(args);
  const std::optional<AssetFault> fault = is_image_name(file.string())
                                              ? inspect_image(file.string(), bytes).fault
                                              : find_missing_data(bytes);
  if (fault) {
    throw Error("bad-asset", args["file"].location,
                fmt::format("{} {}", quoted(args["file"].as_text()), fault->what), fault->hint);
  }
  make_edit(bench, reply, [&](GameEdit& edit) {
    edit.write(file, bytes);
    std::error_code ignored;
    if (edit.changed_files().empty() || !fs::exists(bench.folder() / file, ignored))
      return edit.commit(reply.diagnostics);
    if (!args["replace"].as_bool()) {
      throw Error("would-lose-files", args["file"].location,
                  fmt::format("there is already an asset {}", quoted(args["file"].as_text())),
                  "choose another name, or pass replace: true");
    }
    edit.call_before_writing([&] {
      bench.stop_if_cancelled();
      reply.put("replaced", keep_copy(bench.folder(), file).string());
    });
    return edit.commit(reply.diagnostics);
  });
}

void take_screenshot(Workbench& bench, const Value& args, Reply& reply) {
  RenderOptions options{.shows_whole_map = args["wholeMap"].as_bool()};
  if (args["width"].is_integer()) options.width = args["width"].as_integer();
  if (args["height"].is_integer()) options.height = args["height"].as_integer();
  Session& world = bench.world();
  reply.png = encode_png(Renderer(world).draw(options, reply.diagnostics));
  reply.put("width", options.width);
  reply.put("height", options.height);
  reply.put("tick", number(world.tick()));
}

}  // namespace

void add_picture_tools(std::vector<Tool>& tools) {
  tools.push_back(make_edit_tool("write_asset", Effect::alters_file, R"(
description: >-
  Writes an image, a sound, a video or a font under content/assets/, from `text` or `base64`, and
  reloads the world. Documents then name it by its file. take_screenshot shows only PNG as it is.
args:
  file: {type: string, description: "Its path under content/assets/, such as sprites/door.png."}
  text: {type: string, description: "The file's text, for SVG."}
  base64: {type: string, description: "The file's bytes, up to about 750 KiB."}
  replace: {type: boolean, description: "Replace a file that is there. A copy is kept under saved/."}
required: [file]
result: {replaced: string})",
                                 write_asset));
  tools.push_back(make_tool("take_screenshot", Effect::reads, R"(
description: >-
  Gives a PNG of the scene as the player's camera sees it: backgrounds, tiles, sprites and shapes.
  It has no panels, text or particles.
args:
  width: {type: integer, minimum: 1, maximum: 1920, description: In pixels. By default 640.}
  height: {type: integer, minimum: 1, maximum: 1920, description: By default 360.}
  wholeMap: {type: boolean, description: Show all of the map.}
result: {width: integer, height: integer, tick: integer})",
                            take_screenshot));
}

}  // namespace kithost::mcp
