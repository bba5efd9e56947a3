#pragma once

#include "layered_map.hpp"

namespace kits::grid {

/// What the scene makes of an object: `entry`, `zone`, `instance` or `none`.
kh::Name role_of(const MapReading& reading, const kh::Node& object);

/// The ids of one map's objects. An object's id depends on the others: on whether one of them has
/// the same name, and on whether a property refers to it.
class ObjectNames {
 public:
  ObjectNames(MapReading& reading, const kh::Node& document, std::int64_t first_number);

  /// Among all of the map's, its overlays' included. Zero when it has none.
  [[nodiscard]] std::int64_t number_of(const kh::Node& object) const {
    const std::int64_t own = object["number"].as_integer();
    return own != 0 ? first_number_ + own : 0;
  }
  /// Whether it has lost its `id`, because other instances or zones have it too.
  [[nodiscard]] bool shares_name(const kh::Node& object) const;
  /// Null when it has none.
  [[nodiscard]] kh::Node id_of(const kh::Node& object) const;
  /// The `properties` of a map, tile, layer or object, with each `{$object: NUMBER}` replaced.
  [[nodiscard]] kh::Node properties_of(const kh::Node& owner) const;

 private:
  using NameKey = std::pair<std::string_view, kh::Name>;
  [[nodiscard]] std::optional<NameKey> name_key(const kh::Node& object) const;
  void note_references(const kh::Node& value);
  [[nodiscard]] kh::Node resolved(const kh::Node& value) const;

  MapReading& reading_;
  std::int64_t first_number_;
  std::map<NameKey, int> counts_;
  std::map<std::int64_t, kh::Node> referred_;  ///< By number. Null when there is no such object.
};

}  // namespace kits::grid
