#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "project/plugins.hpp"

/// A player's own plugins, and what a player has chosen for all of a game's plugins.
namespace kithost {

/// What was found in a player's mods folder.
struct ModsFolder {
  struct Mod {
    std::string name;  ///< Its zip's or folder's. A folder's ends with "/".
    std::string id;    ///< Empty when it cannot be used.
    std::filesystem::path folder;
    Diagnostics faults;  ///< Why it cannot be used.
    bool is_superseded = false;
  };

  std::filesystem::path path;
  std::vector<Mod> mods;
  /// What this player types in place of "kithost plugin trust GAME".
  std::string trust_command;
};

/// Rearranges the ids that `order` names. The others keep their places.
void apply_chosen_order(std::vector<std::string>& ids, const Value& order);

/// The errors that a merge patch would add to a config of the plugin.
Diagnostics check_config_change(const Manifest& plugin, const Value& config, const Value& patch);

/// Lays the player's config over the plugin's. A key that no longer fits gets a warning instead.
void apply_chosen_config(Plugin& plugin, const Value& chosen);

/// The choices that give exactly these plugins again. Null when no player had a say in them.
Value choices_in_force(const Plugins& plugins);

}  // namespace kithost
