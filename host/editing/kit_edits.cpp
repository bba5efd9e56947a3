#include "editing/kit_edits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "authoring/bundler.hpp"
#include "authoring/host.hpp"
#include "editing/kit_config.hpp"
#include "editing/rewrite.hpp"
#include "manifest/discovery.hpp"

namespace kithost {
namespace {

const Value& listing(GameEdit& edit) { return edit.game_document().value()["kits"]; }

/// The kits of the game as the edit has it so far, in load order.
std::vector<ManifestPtr> kits_of(GameEdit& edit, KitIndex& index, Diagnostics& faults) {
  std::vector<Dependency> wanted;
  for (const Member& entry : listing(edit).members()) {
    wanted.push_back({entry.key, {}, entry.key_location});
  }
  return resolve_kits(index, wanted, faults);
}

std::vector<ManifestPtr> kits_of(GameEdit& edit, KitIndex& index) {
  Diagnostics left_to_the_check;
  return kits_of(edit, index, left_to_the_check);
}

const Manifest* find_kit(const std::vector<ManifestPtr>& kits, std::string_view id) {
  const auto found = std::ranges::find(kits, id, &Manifest::id);
  return found != kits.end() ? found->get() : nullptr;
}

bool require_in_game(GameEdit& edit, const std::vector<ManifestPtr>& kits, const std::string& id,
                     std::string_view remedy, Diagnostics& diagnostics) {
  if (listing(edit).find(id) != nullptr || find_kit(kits, id) != nullptr) return true;
  for (const Value& entry : edit.game_document().value()["plugins"].items()) {
    if ((entry.is_map() ? entry["id"] : entry).as_text() != id) continue;
    diagnostics.error("missing-kit", entry.location,
                      fmt::format("{} is a plugin of this game, not one of its kits", quoted(id)),
                      fmt::format("configure it here, as {{id: {}, config: {{...}}}}, or remove it "
                                  "with `kithost plugin remove`",
                                  id));
    return false;
  }
  std::vector<std::string> ids;
  ids.reserve(kits.size());
  for (const ManifestPtr& kit : kits) ids.push_back(kit->id);
  const bool is_slip = !closest(id, ids).empty();
  diagnostics.error("missing-kit", edit.game_document().value().location,
                    fmt::format("{} is not a kit of this game", quoted(id)),
                    is_slip || remedy.empty() ? suggest(id, ids) : std::string(remedy));
  return false;
}

/// The kits that require `id`, directly or through others, in load order.
std::vector<std::string> dependents_of(const std::vector<ManifestPtr>& kits,
                                       const std::string& id) {
  std::set<std::string> going = {id};
  const auto goes = [&](const Dependency& dependency) { return going.contains(dependency.id); };
  // One pass would do, but for a game whose kits form a cycle.
  for (std::size_t known = 0; known != going.size();) {
    known = going.size();
    for (const ManifestPtr& kit : kits) {
      if (std::ranges::any_of(kit->required, goes)) going.insert(kit->id);
    }
  }
  std::vector<std::string> dependents;
  for (const ManifestPtr& kit : kits) {
    if (kit->id != id && going.contains(kit->id)) dependents.push_back(kit->id);
  }
  return dependents;
}

/// Whether kits cannot be loaded together, as against their lacking content or config.
bool is_loading_fault(const Diagnostic& fault, const std::vector<ManifestPtr>& kits,
                      const Diagnostics& resolution) {
  static constexpr std::array<std::string_view, 3> codes = {"version-mismatch", "ambiguous-name",
                                                            "kit-failed"};
  const auto is_in_manifest = [&](const ManifestPtr& kit) {
    return fault.location.file && fault.location.file->path == kit->source.location.file->path;
  };
  return std::ranges::find(codes, fault.code) != codes.end() ||
         std::ranges::any_of(kits, is_in_manifest) ||
         std::ranges::find(resolution.all(), fault.message, &Diagnostic::message) !=
             resolution.all().end();
}

}  // namespace

bool add_kits(GameEdit& edit, std::span<const std::string> ids, Addition& addition,
              Diagnostics& diagnostics) {
  require_unbundled(edit.folder());
  KitIndex index(disk_files(), edit.kit_paths());
  const std::vector<ManifestPtr> before = kits_of(edit, index);
  bool has_all = true;
  for (const std::string& id : ids) {
    if (!index.load({id, {}, {}}, "", diagnostics)) has_all = false;
  }
  if (!has_all) return false;
  std::vector<std::string> listed;
  for (const std::string& id : ids) {
    if (listing(edit).find(id) != nullptr) continue;
    if (!edit.game_document().set({"kits", id}, Value::map(), diagnostics)) return false;
    listed.push_back(id);
  }
  Diagnostics resolution;
  const std::vector<ManifestPtr> after = kits_of(edit, index, resolution);
  const auto is_a_lack = [&](const Diagnostic& fault) {
    return !is_loading_fault(fault, after, resolution);
  };
  if (!edit.commit(diagnostics, is_a_lack)) return false;
  for (const ManifestPtr& kit : after) {
    if (find_kit(before, kit->id) == nullptr) addition.added.push_back(kit);
  }
  addition.listed = std::move(listed);
  return true;
}

bool remove_kit(GameEdit& edit, const std::string& id, Dependents dependents,
                std::vector<std::string>& removed, Diagnostics& diagnostics) {
  KitIndex index(disk_files(), edit.kit_paths());
  const std::vector<ManifestPtr> before = kits_of(edit, index);
  if (!require_in_game(edit, before, id, {}, diagnostics)) return false;

  const Member* entry = listing(edit).member(id);
  const Location location = entry != nullptr ? entry->key_location : listing(edit).location;
  std::vector<std::string> going = dependents_of(before, id);
  const std::string names = fmt::format("{}", fmt::join(going, ", "));
  if (!going.empty() && dependents == Dependents::refuse) {
    diagnostics.error(
        "kit-needed", location,
        entry != nullptr
            ? fmt::format("{} is needed by {}", id, names)
            : fmt::format("{} is not listed; it is loaded because it is needed by {}", id, names),
        "remove those first, or remove them all with --with-dependents --confirm");
    return false;
  }
  const bool only_lists = !going.empty() && dependents == Dependents::list;

  going.insert(going.begin(), id);
  for (const std::string& each : going) {
    if (!edit.game_document().remove({"kits", each}, diagnostics)) return false;
  }
  const std::vector<ManifestPtr> after = kits_of(edit, index);
  for (const ManifestPtr& kit : before) {
    const bool is_known = std::ranges::find(going, kit->id) != going.end();
    if (!is_known && find_kit(after, kit->id) == nullptr) going.push_back(kit->id);
  }

  if (only_lists) {
    diagnostics.error("unconfirmed", location,
                      fmt::format("this would remove {}", fmt::join(going, ", ")),
                      "add --confirm to do it");
    edit.check(diagnostics);
  } else if (!edit.commit(diagnostics)) {
    return false;
  }
  removed = std::move(going);
  return !only_lists;
}

bool configure_kit(GameEdit& edit, const std::string& id, std::span<const Assignment> assignments,
                   Diagnostics& diagnostics) {
  KitIndex index(disk_files(), edit.kit_paths());
  if (!require_in_game(edit, kits_of(edit, index), id, "add it first, with `kithost kit add`",
                       diagnostics)) {
    return false;
  }
  const ManifestPtr kit = index.load({id, {}, {}}, "", diagnostics);
  if (!kit) return false;

  DocumentEditor& game = edit.game_document();
  const std::size_t errors = diagnostics.error_count();
  for (const Assignment& assignment : assignments) {
    const std::optional<Value> value =
        value_meant(assignment, listing(edit)[id]["config"], kit->config, diagnostics);
    if (!value) continue;
    KeyPath path = {"kits", id, "config"};
    path.insert(path.end(), assignment.key.begin(), assignment.key.end());
    if (value->is_null()) {
      game.remove(path, diagnostics);
    } else if (value->is_list() || value->is_map()) {
      rewrite(game, path, *value, diagnostics);
    } else {
      game.set(path, *value, diagnostics);  // It also tells 1 from 1.0.
    }
  }
  if (diagnostics.error_count() == errors) return edit.commit(diagnostics);
  edit.check(diagnostics);  // For the faults of the other assignments.
  return false;
}

}  // namespace kithost
