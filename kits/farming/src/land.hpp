#pragma once

#include <array>
#include <kithost/sdk/tile.hpp>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "kit.hpp"

namespace kits::farming {

using kh::Tile;

struct Scene {
  kh::Entity entity;
  kh::Name id;
};

/// A tile, and the plot on it if there is one.
struct Site {
  Scene scene;
  Tile tile{};
  kh::Entity entity;
  Plot plot;

  [[nodiscard]] bool has_living_crop() const { return plot.crop && !plot.withered; }
  /// "[x, y]", for a message.
};

struct Box {
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t width = 1;
  std::int32_t height = 1;

  [[nodiscard]] std::size_t area() const {
    return static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
  }
  /// The part of it that lies in a box of this size at [0, 0].
  [[nodiscard]] Box within(std::int32_t columns, std::int32_t rows) const;

  /// In reading order.
  template <class Function>
  void each_tile(Function function) const {
    for (std::int32_t row = 0; row < height; ++row) {
      for (std::int32_t column = 0; column < width; ++column) function(Tile{x + column, y + row});
    }
  }
};

/// Where the plots are, and what stands on the tiles.
///
/// The index is never told of a plot's end. Each look-up checks its entry against the world
/// instead, so a `despawn` or a discarded scene needs no listener, and there is at most one entry
/// for a tile.
class Land {
 public:
  explicit Land(const kh::World& world) : world_(world) {}

  void rebuild();

  /// None for what is no scene. No entity means the world, which is one in a game with no others.
  [[nodiscard]] std::optional<Scene> scene(kh::Entity entity) const;
  /// By id, or with none where the actor stands.
  [[nodiscard]] kh::Result<Scene> scene(kh::Name id, kh::Entity actor) const;

  [[nodiscard]] Site site(const Scene& scene, Tile tile) const;
  /// None for what is no plot that was tilled.
  [[nodiscard]] std::optional<Site> site_of(kh::Entity entity) const;
  /// In reading order.
  [[nodiscard]] std::vector<Site> plots_in(const Scene& scene) const;
  /// The part of the box that lies on the scene's map.
  [[nodiscard]] kh::Result<Box> on_map(const Scene& scene, const Box& box) const;

  kh::Entity add_plot(const Site& site);

  /// For each tile of the box in reading order, whether a building or a solid thing other than the
  /// actor covers it. The box must lie on the map.
  [[nodiscard]] std::vector<bool> covered(const Scene& scene, const Box& box,
                                          kh::Entity actor) const;
  [[nodiscard]] bool is_covered(const Site& site, kh::Entity actor) const;
  [[nodiscard]] bool can_reach(kh::Entity actor, const Site& site, std::int64_t reach) const;

 private:
  const kh::World& world_;
  /// By scene id and `Plot::key`. It is never walked.
  std::map<kh::Name, std::unordered_map<std::int64_t, kh::Entity>> index_;
};

}  // namespace kits::farming
