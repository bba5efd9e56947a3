#pragma once

#include <array>

#include "project/document_patch.hpp"

namespace kithost {

/// Gives the warning `patch-conflict`. In each function, `target` is as a user writes it.
class PatchConflicts {
 public:
  /// x, y, width and height.
  using Box = std::array<double, 4>;

  PatchConflicts(const Plugins& plugins, Diagnostics& diagnostics)
      : plugins_(plugins), diagnostics_(diagnostics) {}

  /// What `creator` wrote in a document of its own is there to be patched, as the game's is.
  void warn_of_loss(std::string_view target, const PatchHistory::Loss& loss,
                    const Plugin* creator) const;
  void warn_of_overwrite(std::string_view target, std::span<const std::string> path,
                         const Location& earlier, const Location& later) const;
  void warn_of_shift(std::string_view target, const DocumentPatch::ShiftedIndex& index) const;
  /// For a patch at `where` that is not applied.
  void warn_of_removal(std::string_view target, std::string_view reason,
                       const Location& where) const;
  /// Warns if the last of the overlays covers part of one that another plugin laid.
  void warn_of_overlap(std::string_view target, std::span<const Value> overlays,
                       const std::function<Box(const Value&)>& box_of) const;

  /// The id of the plugin that wrote it.
  [[nodiscard]] std::string_view author_at(const Location& location) const;

 private:
  [[nodiscard]] bool are_rivals(const Location& one, const Location& other) const;
  void find_writers(const Value& value, std::map<const Plugin*, const Location*>& writers) const;

  const Plugins& plugins_;
  Diagnostics& diagnostics_;
};

}  // namespace kithost
