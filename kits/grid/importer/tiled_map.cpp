#include "tiled_map.hpp"

#include <algorithm>
#include <limits>

#include "tiled_objects.hpp"
#include "tiled_palette.hpp"

namespace kits::grid {
namespace {

/// A chunk of an infinite map's layer, or the whole of another's.
struct Block {
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t width = 0;
  std::vector<std::uint32_t> gids;
  kh::Node place;

  template <class Visitor>
  void each_tile(Visitor visit) const {
    const auto height = static_cast<std::int32_t>(gids.size() / width);
    const std::uint32_t* gid = gids.data();
    for (std::int32_t row = 0; row < height; ++row) {
      for (std::int32_t column = 0; column < width; ++column, ++gid) {
        if ((*gid & TilesetIndex::id_bits) != 0) visit(x + column, y + row, *gid);
      }
    }
  }
};

/// A layer or group, with all that the groups about it hand down.
struct Inherited {
  bool visible = true;
  double opacity = 1;
  Point offset;
  Point parallax{1, 1};
  Color tint = white;
  Traits traits;
  Properties properties;
  int depth = 0;
};

/// A layer's contents wait until the size of an infinite map is known.
struct WaitingLayer {
  Element element;
  MapBuilder document;
  Point offset;
  std::vector<Block> blocks;
};

std::int32_t side_of(const Element& element, std::string_view key, std::int32_t fallback = 0) {
  return static_cast<std::int32_t>(element.integer(key, 1, longest_side, fallback));
}

/// Early versions of Tiled placed a layer by its x and y.
Point offset_of(const Element& layer) {
  const Point old{layer.real("x", 0), layer.real("y", 0)};
  if (layer.tag() == "imagelayer" && !layer.has("offsetx") && !layer.has("offsety")) return old;
  if (old != Point{}) layer.warn_unread("x", "a layer's x and y", "give it an offset instead");
  return {layer.real("offsetx", 0), layer.real("offsety", 0)};
}

/// Goes on to the next part of the map after a fault, which has been reported.
template <class Part>
void attempt(Part part) {
  try {
    part();
  } catch (const Unreadable& fault) {
    if (fault.is_past_limit) throw;
  }
}

class TiledMapReader {
 public:
  TiledMapReader(TiledLibrary& library, const Element& root)
      : library_(library),
        game_(library.game),
        root_(root),
        palette_(library),
        document_(game_, root.place()) {}

  kh::Node read() {
    read_header();
    const Properties properties = root_.properties();
    tilesets_ = library_.tilesets(root_.children("tileset", "tilesets"));
    palette_.add_kinds(tilesets_);

    read_layers(root_, {});
    if (is_infinite_) fit_to_tiles();
    library_.allowance.spend_cells(has_tile_layer_ ? 0 : area(), root_.place());
    std::vector<kh::Value> layers;
    for (WaitingLayer& layer : waiting_) {
      if (layer.element.tag() == "layer") add_cells(layer);
      if (layer.element.tag() == "objectgroup") add_objects(layer);
      layers.push_back(layer.document.build());
    }
    document_.add_pair("size", width_, height_, 0);
    document_.add_pair("origin", origin_x_, origin_y_, 0);
    document_.add_flags("ground", traits_in(game_, properties));
    document_.add("properties", as_document(game_, properties));
    document_.add("tileset", palette_.finish());
    document_.add("layers", game_.make_list(layers));
    return document_.build();
  }

 private:
  [[nodiscard]] std::size_t area() const { return static_cast<std::size_t>(width_) * height_; }

  void read_header() {
    if (const auto orientation = root_.text("orientation");
        root_.has("orientation") && orientation != "orthogonal") {
      game_.error(
          root_.place("orientation"), "unsupported-map",
          kh::format("this map is {}, and only orthogonal maps are read", in_quotes(orientation)),
          "change its orientation under Map Properties in Tiled");
      throw Unreadable();
    }
    root_.require({"orientation", "width", "height", "tilewidth", "tileheight"});
    is_infinite_ = root_.flag("infinite", false);
    width_ = side_of(root_, "width");
    height_ = side_of(root_, "height");
    tile_width_ = side_of(root_, "tilewidth");
    tile_height_ = side_of(root_, "tileheight");
    document_.add_pair("tileSize", tile_width_, tile_height_, 0);
    root_.warn_of_unread_keys("map");
    document_.add_text("background", root_.color("backgroundcolor"));
    document_.add_text("renderOrder", root_.choice("renderorder", {"right-down", "right-up",
                                                                   "left-down", "left-up"}));
    document_.add_pair("parallaxOrigin", root_.real("parallaxoriginx", 0),
                       root_.real("parallaxoriginy", 0), 0);
  }

  void read_layers(const Element& parent, const Inherited& outer) {
    constexpr int deepest = 32;
    if (outer.depth > deepest) {
      game_.error(parent.place(), kh::codes::limit_exceeded, "groups may be nested 32 deep");
      throw Unreadable();
    }
    for (const Element& element : parent.layers()) {
      attempt([&] {
        const Inherited own = inherit(outer, element);
        element.tag() == "group" ? read_layers(element, own) : add_layer(element, own);
      });
    }
  }

  Inherited inherit(const Inherited& outer, const Element& element) {
    constexpr std::size_t each_layer = 640;
    library_.allowance.spend_bytes(each_layer + bytes_in(outer.properties), element.place());
    Inherited own = outer;
    ++own.depth;
    own.visible = element.flag("visible", true) && own.visible;
    own.opacity *= std::clamp(element.real("opacity", 1), 0.0, 1.0);
    element.warn_of_unread_keys(element.tag() == "group" ? "group" : "layer");
    const Point offset = offset_of(element);
    own.offset = {own.offset.x + offset.x, own.offset.y + offset.y};
    own.parallax.x *= element.real("parallaxx", 1);
    own.parallax.y *= element.real("parallaxy", 1);
    if (const auto color = element.text("tintcolor"); !color.empty()) {
      const Color tint = read_color(game_, color, element.place("tintcolor"));
      for (std::size_t part = 0; part < tint.size(); ++part) {
        own.tint[part] = static_cast<std::uint8_t>((own.tint[part] * tint[part] + 127) / 255);
      }
    }
    const Properties properties = element.properties();
    const Traits stated = traits_in(game_, properties);
    if ((stated.on | stated.off) != 0 && element.tag() != "layer" && element.tag() != "group") {
      game_.warning(element.place(), "ignored-flags", "only a tile layer can give tiles flags",
                    "paint them on one, which may be hidden");
    }
    own.traits = own.traits.under(stated);
    merge_into(own.properties, properties);
    return own;
  }

  void add_layer(const Element& element, const Inherited& own) {
    WaitingLayer waiting{element, MapBuilder(game_, element.place()), own.offset, {}};
    MapBuilder& layer = waiting.document;
    layer.add_text("name", element.text("name"));
    if (element.tag() == "layer") {
      layer.add("type", "tiles");
      waiting.blocks = read_blocks(element);
      has_tile_layer_ = true;
    } else if (element.tag() == "objectgroup") {
      layer.add("type", "objects");
      layer.add_text("drawOrder", element.choice("draworder", {"topdown", "index"}));
    } else {
      layer.add("type", "image");
      if (const auto picture = library_.picture(element)) {
        add_image(game_, *picture, layer);
        layer.add_text("transparent", picture->transparent);
      }
      if (element.flag("repeatx", false)) layer.add("repeatX", true);
      if (element.flag("repeaty", false)) layer.add("repeatY", true);
    }
    if (!own.visible) layer.add("visible", false);
    if (own.opacity != 1) layer.add("opacity", own.opacity);
    layer.add_pair("offset", own.offset.x, own.offset.y, 0);
    layer.add_pair("parallax", own.parallax.x, own.parallax.y, 1);
    if (own.tint != white) layer.add_text("tint", css_color(own.tint));
    layer.add_text(
        "blend", element.choice("mode", {"normal", "add", "multiply", "screen", "overlay", "darken",
                                         "lighten", "color-dodge", "color-burn", "hard-light",
                                         "soft-light", "difference", "exclusion"}));
    if (one_way_in(game_, own.properties).value_or(false)) layer.add("oneWay", true);
    layer.add_flags("flags", own.traits);
    layer.add("properties", as_document(game_, own.properties));
    waiting_.push_back(std::move(waiting));
  }

  std::vector<Block> read_blocks(const Element& layer) {
    const Element data = layer.data();
    if (!data.exists()) {
      game_.error(layer.place(), "bad-layer-data", "this tile layer has no data");
      throw Unreadable();
    }
    std::vector<Block> blocks;
    const auto add = [&](const Element& holder, Block block, std::int32_t height) {
      block.place = holder.place("data");
      library_.allowance.spend_cells(static_cast<std::size_t>(block.width) * height, block.place);
      block.gids = holder.gids(data, block.width, height);
      blocks.push_back(std::move(block));
    };
    const std::vector<Element> chunks = data.children("chunk", "chunks");
    if (!is_infinite_ || (chunks.empty() && data.has_cells())) {
      add(data, {.width = width_}, height_);
      return blocks;
    }
    for (const Element& chunk : chunks) {
      constexpr std::int64_t farthest = 1'000'000'000;
      chunk.require({"width", "height"});
      const Block empty{.x = static_cast<std::int32_t>(chunk.integer("x", -farthest, farthest)),
                        .y = static_cast<std::int32_t>(chunk.integer("y", -farthest, farthest)),
                        .width = side_of(chunk, "width")};
      add(chunk, empty, side_of(chunk, "height"));
    }
    return blocks;
  }

  /// Tiles keep their numbers unless some are negative.
  void fit_to_tiles() {
    constexpr std::int32_t none = std::numeric_limits<std::int32_t>::min();
    std::int32_t right = none;
    std::int32_t bottom = none;
    for (const WaitingLayer& waiting : waiting_) {
      for (const Block& block : waiting.blocks) {
        block.each_tile([&](std::int32_t x, std::int32_t y, std::uint32_t /*gid*/) {
          origin_x_ = std::min(origin_x_, x);
          origin_y_ = std::min(origin_y_, y);
          right = std::max(right, x);
          bottom = std::max(bottom, y);
        });
      }
    }
    if (right == none) return;
    width_ = right - origin_x_ + 1;
    height_ = bottom - origin_y_ + 1;
    if (width_ <= longest_side && height_ <= longest_side) return;
    game_.error(root_.place("infinite"), kh::codes::limit_exceeded,
                kh::format("a map may be {} tiles, and this one spreads over {}",
                           size_text(longest_side, longest_side), size_text(width_, height_)),
                "erase stray tiles, and keep the rest near 0, 0");
    throw Unreadable();
  }

  void add_cells(WaitingLayer& waiting) {
    if (is_infinite_) library_.allowance.spend_cells(area(), waiting.element.place());
    std::vector<TileNumber> cells(area());
    std::vector<std::uint8_t> flips;
    std::map<std::uint32_t, TileNumber> numbers;
    bool is_reported = false;
    for (const Block& block : waiting.blocks) {
      block.each_tile([&](std::int32_t x, std::int32_t y, std::uint32_t gid) {
        const std::uint32_t id = gid & TilesetIndex::id_bits;
        auto known = numbers.find(id);
        if (known == numbers.end()) {
          const std::optional<TileSource> source = tilesets_.find(gid);
          if (!source && !std::exchange(is_reported, true)) report_tile(block, x, y, id);
          if (!source || source->tileset == nullptr) return;
          known = numbers.emplace(id, palette_.number_of(*source)).first;
        }
        const std::size_t cell = static_cast<std::size_t>(y - origin_y_) * width_ + (x - origin_x_);
        cells[cell] = known->second;
        if (TilesetIndex::flips_of(gid) != 0) flips.resize(area());
        if (!flips.empty()) flips[cell] = TilesetIndex::flips_of(gid);
      });
    }
    const kh::Node place =
        waiting.blocks.empty() ? waiting.element.place() : waiting.blocks.front().place;
    waiting.blocks.clear();
    waiting.document.add("rows", describe_rows(cells, flips, place));
    waiting.document.add("cells", game_.make_list({}));  // So that a patch can append to it.
  }

  [[nodiscard]] kh::Node describe_rows(std::span<const TileNumber> cells,
                                       std::span<const std::uint8_t> flips,
                                       const kh::Node& place) const {
    const auto width = static_cast<std::size_t>(width_);
    std::vector<std::string> texts;
    texts.reserve(static_cast<std::size_t>(height_));
    for (std::size_t first = 0; first < cells.size(); first += width) {
      texts.push_back(row_text(cells.subspan(first, width),
                               flips.empty() ? flips : flips.subspan(first, width)));
    }
    // An empty row is far larger as a value than as cells, so it counts too.
    constexpr std::size_t each_row = 64;
    library_.allowance.spend_bytes(texts.size() * each_row, place);
    std::vector<kh::Value> rows;
    rows.reserve(texts.size());
    for (const std::string& text : texts) rows.push_back(kh::Value(text).from(place));
    return game_.make_list(rows);
  }

  void report_tile(const Block& block, std::int32_t x, std::int32_t y, std::uint32_t id) const {
    game_.error(block.place, "unknown-tile",
                kh::format("no tileset has the tile {}, which is used at {}, {}", id, x, y),
                "a tileset may have shrunk or gone; paint there again in Tiled");
  }

  void add_objects(WaitingLayer& layer) {
    const ObjectFrame frame{layer.offset,
                            {static_cast<double>(origin_x_) * tile_width_,
                             static_cast<double>(origin_y_) * tile_height_}};
    std::vector<kh::Value> objects;
    for (const Element& element : layer.element.children("object", "objects")) {
      attempt([&] {
        const TiledObject object = library_.object(element, tilesets_);
        objects.push_back(import_object(library_, palette_, element, object, frame));
      });
    }
    layer.document.add("objects", game_.make_list(objects));
  }

  TiledLibrary& library_;
  const kh::Game& game_;
  Element root_;
  Palette palette_;
  MapBuilder document_;
  TilesetIndex tilesets_;
  std::vector<WaitingLayer> waiting_;  ///< One for each of the map's layers.
  std::int32_t width_ = 0;
  std::int32_t height_ = 0;
  std::int32_t tile_width_ = 0;
  std::int32_t tile_height_ = 0;
  std::int32_t origin_x_ = 0;
  std::int32_t origin_y_ = 0;
  bool is_infinite_ = false;
  bool has_tile_layer_ = false;
};

}  // namespace

kh::Node import_tiled_map(TiledLibrary& library, const kh::Node& path) {
  return TiledMapReader(library, library.open(path, "map")).read();
}

}  // namespace kits::grid
