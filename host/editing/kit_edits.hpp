#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "editing/game_edit.hpp"

/// Edits of the `kits` in game.yaml. Each commits its GameEdit, and is false when it has not.
/// Each throws Error when game.yaml cannot be read.
namespace kithost {

struct Addition {
  std::vector<ManifestPtr> added;   ///< The kits that are new to the game, in load order.
  std::vector<std::string> listed;  ///< The ids that are new to game.yaml.
};

/// Adds every kit, or none. What the new kits lack in content and config is given as warnings,
/// since it cannot be written before they are there.
bool add_kits(GameEdit& edit, std::span<const std::string> ids, Addition& addition,
              Diagnostics& diagnostics);

/// What to do when other kits require the one that is to go.
enum class Dependents : std::uint8_t { refuse, list, remove };

/// `removed` gets the kits that leave the game, or that would under `Dependents::list`: this one,
/// its dependents, and those that were loaded only for their sake. No content is deleted.
bool remove_kit(GameEdit& edit, const std::string& id, Dependents dependents,
                std::vector<std::string>& removed, Diagnostics& diagnostics);

/// One value of a kit's config, as a person types it.
struct Assignment {
  KeyPath key;
  /// YAML, but text as it stands where the kit's schema wants that. "null" removes the key.
  std::string value;
};

/// Reads "a.b=1". Gives nothing without a key and an equals sign.
std::optional<Assignment> parse_assignment(std::string_view text);

/// Makes every assignment, in order, or none. A kit that only another brought in gains an entry.
bool configure_kit(GameEdit& edit, const std::string& id, std::span<const Assignment> assignments,
                   Diagnostics& diagnostics);

}  // namespace kithost
