#include "project/patch_conflicts.hpp"

#include <fmt/format.h>

#include <set>

namespace kithost {
namespace {

constexpr const char* later_wins =
    "the plugin that loads later wins: a plugin loads after those that it depends on, and "
    "otherwise in the order of the game's `plugins`";

bool share_area(const PatchConflicts::Box& one, const PatchConflicts::Box& other) {
  return one[0] < other[0] + other[2] && other[0] < one[0] + one[2] &&
         one[1] < other[1] + other[3] && other[1] < one[1] + one[3];
}

}  // namespace

std::string_view PatchConflicts::author_at(const Location& location) const {
  const Plugin* plugin = plugins_.at(location);
  return plugin != nullptr ? std::string_view(plugin->id) : "this program";
}

bool PatchConflicts::are_rivals(const Location& one, const Location& other) const {
  const Plugin* first = plugins_.at(one);
  const Plugin* second = plugins_.at(other);
  return first != nullptr && second != nullptr && first != second;
}

void PatchConflicts::find_writers(const Value& value,
                                  std::map<const Plugin*, const Location*>& writers) const {
  if (const Plugin* plugin = plugins_.at(value.location)) writers.emplace(plugin, &value.location);
  for (const Value& item : value.items()) find_writers(item, writers);
  for (const Member& member : value.members()) find_writers(member.value, writers);
}

void PatchConflicts::warn_of_loss(std::string_view target, const PatchHistory::Loss& loss,
                                  const Plugin* creator) const {
  // The plugins lie in one vector, so their addresses are in their order.
  std::map<const Plugin*, const Location*> writers;
  find_writers(loss.value, writers);
  for (const auto& [plugin, where] : writers) {
    if (plugin != creator) warn_of_overwrite(target, loss.path, *where, loss.by);
  }
}

void PatchConflicts::warn_of_overwrite(std::string_view target, std::span<const std::string> path,
                                       const Location& earlier, const Location& later) const {
  if (!are_rivals(earlier, later)) return;
  diagnostics_.warning(
      "patch-conflict", later,
      fmt::format("{0} and {1} both write {2}{3}, and {1} wins; {0} wrote it at {4}",
                  author_at(earlier), author_at(later),
                  path.empty() ? "" : to_pointer(path) + " of ", target, earlier.to_string()),
      later_wins);
}

void PatchConflicts::warn_of_shift(std::string_view target,
                                   const DocumentPatch::ShiftedIndex& index) const {
  const DocumentPatch::Shift& shift = index.shift;
  diagnostics_.warning(
      "patch-conflict", index.pointer,
      fmt::format("{} patches {} of {}, which may be the wrong item: {} {} that list, at {}",
                  author_at(index.pointer), to_pointer(index.item), target, author_at(shift.by),
                  shift.is_removal ? "removed an item from" : "added an item to",
                  shift.by.to_string()),
      "name the item by a key in place of its index, as in [id=NAME]");
}

void PatchConflicts::warn_of_removal(std::string_view target, std::string_view reason,
                                     const Location& where) const {
  diagnostics_.warning("patch-conflict", where,
                       fmt::format("{} cannot patch {}: {}", author_at(where), target, reason));
}

void PatchConflicts::warn_of_overlap(std::string_view target, std::span<const Value> overlays,
                                     const std::function<Box(const Value&)>& box_of) const {
  const Value& last = overlays.back();
  std::set<std::string_view> reported;
  for (const Value& earlier : overlays) {
    if (!are_rivals(earlier.location, last.location) ||
        !share_area(box_of(earlier), box_of(last)) ||
        !reported.insert(author_at(earlier.location)).second) {
      continue;
    }
    diagnostics_.warning(
        "patch-conflict", last.location,
        fmt::format("{0} and {1} both overlay one part of {2}, and {1} wins; {0} did so at {3}",
                    author_at(earlier.location), author_at(last.location), target,
                    earlier.location.to_string()),
        later_wins);
  }
}

}  // namespace kithost
