#include "saves/migration_plan.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "project/migrations.hpp"
#include "runtime/game.hpp"
#include "store/values.hpp"

namespace kithost {
namespace {

Version version_in(const Value& text) { return Version::parse(text.as_text()).value_or(Version()); }

/// Whether the game has this document or asset.
bool has_document(const Project& project, std::string_view kind, std::string_view id) {
  const Declaration* content = content_kind(project, kind);
  return content != nullptr
             ? project.documents[project.catalog.index_of(*content)].find(id) != nullptr
             : kind == asset_kind && project.assets.contains(id);
}

class Planner {
 public:
  Planner(const Saved& saved, const Game& game, Update& update)
      : saved_(saved), game_(game), update_(update), log_(saved.migrations) {}

  MigrationLog plan() && {
    const std::size_t known = log_.renames.items().size();
    for (std::size_t index = known; index-- > 0;) follow_version(index, true);
    for (std::size_t index = 0; index < known; ++index) follow_version(index, false);
    for (std::size_t index = 0; index < game_.project.migrations.size(); ++index) add_if_due(index);
    // A later version may use the id again. Removing it would then delete the new content too.
    std::erase_if(update_.removals, [&](const Update::Change& removal) {
      return has_document(game_.project, removal.kind, removal.from);
    });
    for (const LoadedKit& kit : game_.kits) {
      note_newest(kit.id());
      const auto saved = saved_.kits.find(kit.id());
      update_.first_renames.push_back(
          saved != saved_.kits.end() ? saved->second.renames_seen.value_or(known) : known);
    }
    for (const Value& each : log_.renames.items()) {
      update_.renames.push_back({std::string(each["kind"].as_text()),
                                 std::string(each["from"].as_text()),
                                 std::string(each["to"].as_text()),
                                 {}});
    }
    update_.is_changed = update_.is_changed || update_.renames.size() > known;
    return {canonical(log_.newest), canonical(log_.renames)};
  }

 private:
  /// None for a plugin that the game lacks.
  [[nodiscard]] std::optional<Version> version_today(std::string_view owner) const {
    if (owner == host_id) return game_.project.version;
    const Manifest* kit = game_.catalog().manifest(owner);
    return kit != nullptr ? std::optional(kit->version) : std::nullopt;
  }

  /// The newest version that the save has been played with. None for a plugin that is new to it.
  [[nodiscard]] std::optional<Version> newest_played(std::string_view owner) const {
    const auto kit = saved_.kits.find(owner);
    if (owner != host_id && kit == saved_.kits.end()) return std::nullopt;
    return std::max(owner == host_id ? version_in(saved_.game["version"]) : kit->second.version,
                    version_in(saved_.migrations.newest[owner]));
  }

  /// Whether a logged rename led to a document that this older game has too. What the save holds
  /// under that id may always have had it, so none of it can be given the old id back.
  [[nodiscard]] bool was_a_merge(std::size_t index) const {
    const std::span<const Value> log = log_.renames.items();
    const std::string_view kind = log[index]["kind"].as_text();
    const Value& to = log[index]["to"];
    if (!has_document(game_.project, kind, to.as_text())) return false;
    // The id was free after all if an earlier rename, which is also being undone, had vacated it.
    return std::ranges::none_of(log.first(index), [&](const Value& earlier) {
      const std::optional<Version> today = version_today(earlier["owner"].as_text());
      return earlier["kind"] == kind && earlier["from"] == to && today &&
             version_in(earlier["version"]) > *today;
    });
  }

  /// Undoes a logged rename that is newer than today's version, or redoes one that no longer is.
  void follow_version(std::size_t index, bool undoes) {
    Value& entry = log_.renames.items()[index];
    const std::optional<Version> today = version_today(entry["owner"].as_text());
    if (!today || entry["undone"].as_bool() == undoes) return;
    if ((version_in(entry["version"]) > *today) != undoes) return;
    entry.set("undone", undoes);
    if (undoes && was_a_merge(index)) return;
    log_.renames.push_back(Value::map({{"kind", entry["kind"]},
                                       {"from", entry[undoes ? "to" : "from"]},
                                       {"to", entry[undoes ? "from" : "to"]}}));
  }

  void add_if_due(std::size_t index) {
    const Migration& migration = game_.project.migrations[index];
    const std::optional<Version> played = newest_played(migration.owner);
    if (!played || migration.version <= *played) return;
    Value renames = describe_changes(migration.renames);
    for (Value& rename : renames.items()) {
      rename.set("owner", migration.owner);
      rename.set("version", migration.version.to_string());
      log_.renames.push_back(std::move(rename));
    }
    // Removals wait for all the actions, and so must follow the later renames too.
    for (Update::Change& removal : update_.removals) {
      for (const Migration::Change& rename : migration.renames) {
        if (rename.kind == game_.owner_of(removal.kind) &&
            removal.from.starts_with(rename.from + "/")) {
          removal.from.replace(0, rename.from.size(), rename.to);
        }
      }
    }
    std::erase_if(update_.removals, [&](const Update::Change& removal) {
      return std::ranges::any_of(migration.renames, [&](const Migration::Change& rename) {
        return rename.kind == removal.kind && rename.to == removal.from;
      });
    });
    std::ranges::copy(migration.removals, std::back_inserter(update_.removals));
    if (!migration.actions.is_null()) update_.actions.push_back(index);
    update_.is_changed = true;
  }

  void note_newest(const std::string& owner) {
    const std::optional<Version> played = newest_played(owner);
    log_.newest.erase(owner);
    if (played && played > version_today(owner)) log_.newest.set(owner, played->to_string());
  }

  const Saved& saved_;
  const Game& game_;
  Update& update_;
  MigrationLog log_;
};

}  // namespace

MigrationLog plan_migrations(const Saved& saved, const Game& game, Update& update) {
  return Planner(saved, game, update).plan();
}

void rename_in_host(SavedHost& host, const Project& project, Update& update) {
  const std::size_t due = update.renames_for(0).size();
  for (auto& [kind, from, to, location] : std::span(update.renames).last(due)) {
    const std::string old_target = fmt::format("{}/{}", kind, from);
    const std::string new_target = fmt::format("{}/{}", kind, to);
    if (host.edits.find(old_target) != nullptr && host.edits.find(new_target) == nullptr) {
      host.edits.set(new_target, Value(host.edits[old_target]));
      host.edits.erase(old_target);
      host.edits = canonical(host.edits);
    }
    const auto scene = std::ranges::find(host.scenes, from, &SavedHost::Scene::id);
    if (!is_scene_kind(kind) || scene == host.scenes.end()) continue;
    if (std::ranges::count(host.scenes, to, &SavedHost::Scene::id) != 0) {
      update.warnings.warning(
          "rename-blocked", update.where,
          fmt::format("the scene {} keeps its id, since this save has a scene {} already",
                      quoted(from), quoted(to)));
      // If a later version uses the old id again, play goes on there, and references must agree.
      if (has_document(project, kind, from)) to = from;
      continue;
    }
    scene->id = to;
    if (host.loading == from) host.loading = to;
  }
}

}  // namespace kithost
