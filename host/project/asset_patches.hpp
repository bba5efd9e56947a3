#pragma once

#include "project/named_files.hpp"
#include "project/patch_conflicts.hpp"

namespace kithost {

/// What follows "asset/" or "assets/" in a target. Nothing for a target of another kind.
std::optional<std::string_view> asset_in_target(const Catalog& catalog, std::string_view target);

/// The files of the assets that an id or a pattern names.
std::vector<std::string> find_asset_files(const Project& project, std::string_view pattern);

/// Where an asset is, whatever has replaced it.
std::filesystem::path original_asset_path(const Project& project, std::string_view file);

/// Replaces assets and notes their overlays. No picture is decoded here: whatever draws an image
/// lays its overlays over it.
class AssetPatcher {
 public:
  AssetPatcher(const Project& project, Plugins& plugins, FileFinder& finder,
               const PatchConflicts& conflicts, Diagnostics& diagnostics)
      : project_(project),
        plugins_(plugins),
        finder_(finder),
        conflicts_(conflicts),
        diagnostics_(diagnostics) {}

  /// With `why_idle` it is not applied, but its file is still noted. Throws Error.
  void apply(const Value& patch, const std::string& why_idle);

 private:
  /// Gives its `src`, or null after a fault.
  Value add_source(const Value& path);
  void report_no_target(const Value& target, const Value& source) const;
  void replace(const std::string& file, const Value& source);
  void lay_over(const std::string& file, Value overlay);
  PatchConflicts::Box box_of(const Value& overlay);
  Value& patch_of(const std::string& file);

  const Project& project_;
  Plugins& plugins_;
  FileFinder& finder_;
  const PatchConflicts& conflicts_;
  Diagnostics& diagnostics_;
  std::map<std::string, std::array<double, 2>, std::less<>> sizes_;  ///< By `src`.
};

}  // namespace kithost
