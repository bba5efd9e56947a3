#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <set>

#include "documents/limits.hpp"
#include "manifest/discovery.hpp"

namespace kithost {
namespace {

class Resolver {
 public:
  Resolver(KitIndex& index, Diagnostics& diagnostics, std::span<const std::string> last)
      : index_(index), diagnostics_(diagnostics) {
    for (const std::string& id : last) ranks_.emplace(id, ranks_.size() + 1);
  }

  std::vector<ManifestPtr> resolve(std::span<const Dependency> wanted) {
    index_.read_ahead(wanted);
    if (!gather(wanted)) return {};
    for (const Dependency& dependency : wanted) check_version(dependency, "the game");
    for (const auto& [id, kit] : kits_) {
      for (const Dependency* dependency : present_dependencies(*kit))
        check_version(*dependency, id);
      check_conflicts(*kit);
    }
    return order();
  }

 private:
  bool gather(std::span<const Dependency> wanted) {
    std::deque<std::pair<const Dependency*, std::string_view>> pending;
    for (const Dependency& dependency : wanted) pending.emplace_back(&dependency, "");
    for (; !pending.empty(); pending.pop_front()) {
      const auto [dependency, wanted_by] = pending.front();
      if (kits_.contains(dependency->id)) continue;
      if (kits_.size() == limits::kits) {
        diagnostics_.error("limit-exceeded", dependency->location,
                           fmt::format("a game may have {} kits", limits::kits));
        return false;
      }
      const ManifestPtr kit = index_.load(*dependency, wanted_by, diagnostics_);
      if (!kit) continue;
      kits_.emplace(kit->id, kit);
      for (const Dependency& next : kit->required) pending.emplace_back(&next, kit->id);
    }
    return true;
  }

  [[nodiscard]] std::vector<const Dependency*> present_dependencies(const Manifest& kit) const {
    std::vector<const Dependency*> present;
    for (const auto* list : {&kit.required, &kit.optional}) {
      for (const Dependency& dependency : *list) {
        if (kits_.contains(dependency.id)) present.push_back(&dependency);
      }
    }
    return present;
  }

  void check_version(const Dependency& dependency, std::string_view wanted_by) {
    const auto found = kits_.find(dependency.id);
    if (found == kits_.end() || dependency.range.contains(found->second->version)) return;
    const Manifest& kit = *found->second;
    // A game that names a kit with no range wants the one that is there, a pre-release too.
    if (wanted_by == "the game" && dependency.range.text() == "*") return;
    const std::string version = kit.version.to_string();
    diagnostics_.error(
        "version-mismatch", dependency.location,
        fmt::format("{} needs {} {}, but {} has version {}", wanted_by, kit.id,
                    dependency.range.text(), kit.folder.string(), version),
        kit.version.prerelease.empty()
            ? "widen the range, or put a matching version earlier on the kit path"
            : fmt::format("a pre-release matches only a range that names one, such as \"^{}\"",
                          version));
  }

  void check_conflicts(const Manifest& kit) {
    for (const Dependency& conflict : kit.conflicts) {
      const auto other = kits_.find(conflict.id);
      if (other == kits_.end()) continue;
      // A pre-release of a version that conflicts is no safer than that version.
      Version release = other->second->version;
      release.prerelease.clear();
      if (!conflict.range.contains(other->second->version) && !conflict.range.contains(release)) {
        continue;
      }
      diagnostics_.error("kit-conflict", conflict.location,
                         fmt::format("{} cannot be used with {} {}", kit.id, conflict.id,
                                     other->second->version.to_string()),
                         "remove one of them from the game, with the kits that require it");
    }
  }

  std::vector<ManifestPtr> order() {
    std::map<std::string_view, std::size_t> waiting_for;
    std::multimap<std::string_view, std::string_view> dependents;
    std::set<std::pair<std::size_t, std::string_view>> ready;
    const auto make_ready = [&](std::string_view id) { ready.emplace(ranks_[id], id); };
    for (const auto& [id, kit] : kits_) {
      const auto dependencies = present_dependencies(*kit);
      for (const Dependency* dependency : dependencies) dependents.emplace(dependency->id, id);
      waiting_for[id] = dependencies.size();
      if (dependencies.empty()) make_ready(id);
    }

    std::vector<ManifestPtr> ordered;
    while (!ready.empty()) {
      const std::string_view id = ready.extract(ready.begin()).value().second;
      ordered.push_back(kits_.at(id));
      waiting_for.erase(id);
      const auto [first, last] = dependents.equal_range(id);
      for (auto each = first; each != last; ++each) {
        if (--waiting_for[each->second] == 0) make_ready(each->second);
      }
    }
    report_cycles(waiting_for);
    for (const auto& [id, count] : waiting_for) ordered.push_back(kits_.at(id));
    return ordered;
  }

  // Every kit that is still waiting waits for another such, so a walk among them must meet itself.
  void report_cycles(const std::map<std::string_view, std::size_t>& stuck) {
    std::set<std::string_view> walked;
    for (const auto& [start, count] : stuck) {
      std::vector<std::string_view> path;
      const Dependency* step = nullptr;
      std::string_view id = start;
      while (walked.insert(id).second) {
        path.push_back(id);
        const auto dependencies = present_dependencies(*kits_.at(id));
        step = *std::ranges::find_if(
            dependencies, [&](const Dependency* each) { return stuck.contains(each->id); });
        id = step->id;
      }
      const auto first = std::ranges::find(path, id);
      if (first == path.end() || step == nullptr) continue;
      path.erase(path.begin(), first);
      path.push_back(id);
      diagnostics_.error("dependency-cycle", step->location,
                         fmt::format("kits depend on each other: {}", fmt::join(path, " -> ")),
                         "drop one dependency, and let an event or a hook carry it the other way");
    }
  }

  KitIndex& index_;
  Diagnostics& diagnostics_;
  std::map<std::string_view, ManifestPtr> kits_;
  std::map<std::string_view, std::size_t> ranks_;
};

}  // namespace

std::vector<ManifestPtr> resolve_kits(KitIndex& index, std::span<const Dependency> wanted,
                                      Diagnostics& diagnostics, std::span<const std::string> last) {
  return Resolver(index, diagnostics, last).resolve(wanted);
}

}  // namespace kithost
