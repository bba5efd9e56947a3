#pragma once

#include <span>
#include <vector>

#include "manifest/manifest.hpp"

/// What the viewport and the tools rely on a kit for, by name and version. A manifest lists those
/// that it meets under `provides`. docs/contracts.md describes each.
namespace kithost {

inline constexpr std::string_view scenes_contract = "editor.scenes";
/// The key in its provider's config that says how scenes follow each other.
inline constexpr const char* flow_key = "sceneFlow";

/// Reports an unknown contract or version, and each part of a contract that the kit lacks.
void check_contracts(const Manifest& kit, Diagnostics& diagnostics);

/// Reports a contract that two of the kits provide.
void check_providers(std::span<const ManifestPtr> kits, Diagnostics& diagnostics);

// Kits from before `provides` cannot say so. If no kit does, these two go by what the kits declare.

/// The content kind of scenes, from the kit that provides the scenes' contract. Null if none does.
const Declaration* find_scene_kind(std::span<const ManifestPtr> kits);
/// The kits whose config says which scene starts the game.
std::vector<const Manifest*> find_scene_starters(std::span<const ManifestPtr> kits);

}  // namespace kithost
