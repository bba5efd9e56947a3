#pragma once

#include <kithost/abi/paths.h>

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "manifest/record_type.hpp"

namespace kithost {

struct Declaration;
struct Game;
class World;

/// A path, parsed, with all that the game alone can tell about it looked up.
struct BoundPath {
  /// Typed storage that the path may name, and how many of its parts that takes.
  struct Typed {
    std::uint32_t owner = 0;       ///< A kit, for state; else a component.
    const Field* field = nullptr;  ///< Null for the whole record.
    std::size_t parts = 0;
    bool is_short = false;  ///< By the field's own `path`, which a free-form field may also have.
  };

  std::string text;
  std::string scene;
  std::vector<std::string> parts;
  kh_name root = 0;
  bool is_self = false;
  bool state_comes_first = false;  ///< A manifest claims this very path.
  std::optional<Typed> state;
  std::optional<Typed> component;
  /// For each kind of place that it may lead to, once a write has found that no watch hears it
  /// there. Watches are fixed when a world is set up, and each world has its own copy of a path.
  mutable std::uint8_t unheard = 0;
  mutable std::uint8_t heard = 0;  ///< Likewise, once it is known that a watch does.
  /// Guesses, which are checked before use: where each part was last found among its map's members,
  /// and the entity that the root last named.
  mutable std::vector<std::uint32_t> places;
  mutable kh_entity owner = 0;
  /// Its last parts as a path from `self`, once a read has met a stored entity before them.
  mutable std::shared_ptr<const BoundPath> onward;
};

/// A field that a kit watches, as a variable and as a field of `self`.
struct WatchedPath {
  kh_name name = 0;
  BoundPath variable;
  BoundPath field;
};
using WatchedPaths = std::map<std::string, WatchedPath, std::less<>>;

/// Why the text is not a path. Empty when it is one.
std::string path_fault(std::string_view text);

/// Throws Misuse for a malformed path.
BoundPath bind_path(const Game& game, std::string_view text);

/// Nothing when nothing is there. The value lives until the world or its arena changes.
std::optional<kh_value> get_path(World& world, const BoundPath& path, kh_entity self);

/// As `get_path`, for tools: a copy, with entities by name and each field in its own type.
std::optional<Value> read_path(World& world, const BoundPath& path);

/// False when the entity, component or field is missing. Throws Misuse when the value does not fit.
bool set_path(World& world, const BoundPath& path, kh_entity self, const kh_value& value,
              std::uint32_t flags = 0);

/// As `kh_paths.locate`.
void locate_path(World& world, const BoundPath& path, std::span<const kh_entity> selves,
                 kh_cell* cells, kh_range* writable);

/// Whether a write to this field of a component is heard. Throws Misuse for any other path.
bool is_watched(const World& world, const BoundPath& path);

/// Makes a cell, which borrows from `value`, for a field of `owner`. Throws Misuse, about
/// `subject`, when the value breaks the field's schema.
void check_and_convert(World& world, const Declaration& owner, const Field& field,
                       const Value& value, std::string_view subject, void* cell);

/// For a path with nothing there: what might have been meant. May be empty.
std::string suggest_path(World& world, const BoundPath& path);

}  // namespace kithost
