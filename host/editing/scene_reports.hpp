#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "authoring/host.hpp"

/// What a tool shows of a game's scenes. A game with none has the implicit one.
namespace kithost {

/// The parts that a scene can have in the flow.
inline constexpr std::array<std::string_view, 4> flow_marks = {"start", "menu", "loading", "end"};

/// The warning by which a kit says, at a scene's document, that nothing leads there.
inline constexpr std::string_view unreached_code = "unreached-scene";

/// As `flow_of`, but no member is missing, and `scenes` is a list in the order of play. Each is
/// {id, title, kind, role, native, file, next, marks, assets}. Besides `flow_marks` a scene may be
/// marked "implicit", or "unreached" when the `warnings` from opening the game say so.
Value scene_report(const Game& game, const Diagnostics& warnings);

/// The item of a report's `scenes`. Throws Error when there is none.
const Value& scene_in(const Value& report, const std::string& id);

/// Merge patches that make `scene` the start, for whichever of the kits has such a key.
Value config_to_start_in(std::span<const ManifestPtr> kits, const Value& scene);

/// The lines of a Mermaid flowchart of a `scene_report`.
std::vector<std::string> to_mermaid(const Value& report);

/// Checks that each asset of one scene, or of all, can be read and begins as its extension says.
/// Gives {scenes, unused}. A scene is {id, bytes, assets}, and an asset {file, bytes, fault}.
/// `unused` has the assets of no scene, whose faults are only warnings, and is left out for one
/// scene. Throws Error when there is no such scene.
Value asset_report(const Game& game, const std::optional<std::string>& scene,
                   Diagnostics& diagnostics);

}  // namespace kithost
