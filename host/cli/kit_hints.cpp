#include "kit_hints.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "manifest/discovery.hpp"

namespace kithost::cli {
namespace {

namespace fs = std::filesystem;

/// Whether the kit declares the very thing that `fault` says the game lacks.
bool supplies(const Manifest& kit, const Diagnostic& fault) {
  return std::ranges::any_of(kit.declarations, [&](const Declaration& each) {
    if (fault.code == "unread-content") {
      const fs::path place = fault.location.file ? fault.location.file->path : "";
      return place.parent_path().filename() == "content" &&
             (place.filename() == each.folder || place.stem() == fs::path(each.file).stem());
    }
    const auto is_missed = [&](const std::string& name) {
      return fault.message == fmt::format("there is no {} {}", kind_name(each.kind), quoted(name));
    };
    return !each.is_internal && fault.message.find(each.name) != std::string::npos &&
           (is_missed(each.name) || is_missed(each.qualified_name()));
  });
}

}  // namespace

Diagnostics with_kit_hints(std::span<const Diagnostic> faults, const Invocation& invocation) {
  std::vector<Diagnostic> all(faults.begin(), faults.end());
  std::optional<KitIndex> index;
  for (Diagnostic& fault : all) {
    const bool is_unread =
        fault.code == "unread-content" && fault.hint.find("game.yaml") != std::string::npos;
    if (!is_unread && fault.code != "unknown-verb" && fault.code != "unknown-component" &&
        fault.code != "unknown-event" && fault.code != "unknown-content")
      continue;
    if (!index) index.emplace(disk_files(), invocation.host().kit_paths(invocation.kit_paths()));
    std::vector<std::string> hints;
    const std::string near_miss = fault.hint.starts_with("did you") ? "; or " + fault.hint : "";
    for (const std::string& id : index->ids()) {
      Diagnostics unheard;
      Dependency wanted;
      wanted.id = id;
      const ManifestPtr kit = index->load(wanted, {}, unheard);
      if (!kit || !supplies(*kit, fault)) continue;
      hints.push_back(
          fmt::format("the kit {} has it: run `kithost kit add GAME {}`", quoted(id), id));
      fault.hint = fmt::format("{}{}", fmt::join(hints, "; or "), near_miss);
    }
  }
  Diagnostics hinted;
  for (Diagnostic& fault : all) hinted.add(std::move(fault));
  return hinted;
}

}  // namespace kithost::cli
