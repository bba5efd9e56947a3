#pragma once

#include "project/named_files.hpp"
#include "project/patch_conflicts.hpp"
#include "project/targets.hpp"

/// The patch `overlay`, for documents. The host only lists a document's overlays, each with its
/// piece read. The kind's kit lays them over.
namespace kithost {

inline constexpr std::string_view overlays_key = "overlays";

/// The overlay with the document that its `file` holds as its `piece`. Nothing after a fault.
std::optional<Value> read_overlay(Project& project, Plugins& plugins, FileFinder& finder,
                                  const Target& target, const Value& overlay,
                                  const ImportHook& import, Diagnostics& diagnostics);

/// Adds it to the document's list, and warns of overlaps unless the kind's kit does that.
void add_overlay(const Target& target, Value& document, const Value& overlay,
                 const PatchConflicts& conflicts);

}  // namespace kithost
