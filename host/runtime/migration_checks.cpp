#include "runtime/migration_checks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "manifest/scalars.hpp"
#include "project/migrations.hpp"
#include "project/moddable.hpp"
#include "runtime/references.hpp"

namespace kithost {
namespace {

/// Every id of a kind that the game has.
std::set<std::string, std::less<>> ids_of(const Game& game, const std::string& kind) {
  std::set<std::string, std::less<>> ids;
  if (const Declaration* content = content_kind(game.project, kind)) {
    const Value& documents = game.project.documents[game.catalog().index_of(*content)];
    for (const Member& document : documents.members()) ids.insert(document.key);
  } else if (kind == asset_kind) {
    for (const auto& [id, files] : game.project.assets) ids.insert(id);
  } else if (const auto declared = game.saved_names.find(kind);
             declared != game.saved_names.end()) {
    ids = declared->second;
  }
  return ids;
}

/// Whether `id` is `whole`, or a part of it, as "a.b" and "a/b" are of "a".
bool is_within(std::string_view id, std::string_view whole) {
  return id.starts_with(whole) &&
         (id.size() == whole.size() || id[whole.size()] == '.' || id[whole.size()] == '/');
}

/// An id as migrations change it. Documents' ids have no parts; declared names may.
struct Trail {
  /// Applies the entry's renames of one kind, and gives whether any changed the id.
  bool follow_renames(const Migration& migration, std::string_view of_kind) {
    bool is_renamed = false;
    for (const Migration::Change& rename : migration.renames) {
      if (rename.kind != of_kind || !is_changed_by(rename)) continue;
      id.replace(0, rename.from.size(), rename.to);
      is_renamed = true;
    }
    return is_renamed;
  }

  // An entry that renames a document may call it by either id in its other changes.
  void follow(const Migration& migration) {
    const bool is_renamed = follow_renames(migration, kind);
    if (follow_renames(migration, owner) && !is_renamed) follow_renames(migration, kind);
    for (const Migration::Change& removal : migration.removals)
      is_removed = is_removed || is_changed_by(removal);
  }

  [[nodiscard]] bool has_parts() const { return kind != asset_kind && !is_content_kind(kind); }

  [[nodiscard]] bool is_changed_by(const Migration::Change& change) const {
    if (change.kind == kind) return has_parts() ? is_within(id, change.from) : id == change.from;
    return change.kind == owner && id.starts_with(change.from + "/");
  }

  std::string kind;
  std::string id;
  std::string owner;  ///< As `Game::owner_of` gives it.
  bool is_removed = false;
};

/// Whether the game has the id. A declared name also stands for its parts, and they for it.
bool has_id(const std::set<std::string, std::less<>>& ids, const Trail& trail) {
  const std::string& id = trail.id;
  if (ids.contains(id) || !trail.has_parts()) return ids.contains(id);
  for (std::size_t dot = id.find('.'); dot != std::string::npos; dot = id.find('.', dot + 1)) {
    if (ids.contains(std::string_view(id).substr(0, dot))) return true;
  }
  const auto next = ids.lower_bound(id + ".");
  return next != ids.end() && next->starts_with(id + ".");
}

bool check_kind(const Game& game, const Migration& migration, const Migration::Change& change,
                Diagnostics& diagnostics) {
  if (const Declaration* content = content_kind(game.project, change.kind)) {
    auto fault = migration.owner != host_id
                     ? forbidden_use(game.catalog(), migration.owner, *content)
                     : std::nullopt;
    if (!fault) return true;
    fault->location = change.location;
    diagnostics.add(std::move(*fault));
    return false;
  }
  if (change.kind == asset_kind || game.saved_names.contains(change.kind)) return true;
  std::vector<std::string> known;
  for (const Declaration* kind : game.catalog().all(KH_KIND_CONTENT)) known.push_back(kind->name);
  for (const auto& [kind, ids] : game.saved_names) known.push_back(kind);
  // Only a warning when it is no slip, since the kind's kit may have left the game later on.
  const bool is_slip = !closest(change.kind, known).empty();
  diagnostics.add({is_slip ? Severity::error : Severity::warning, "bad-migration",
                   fmt::format("no kit of this game has the kind {}", quoted(change.kind)),
                   change.location,
                   is_slip ? suggest(change.kind, known)
                           : fmt::format("the kinds are {}", fmt::join(known, ", "))});
  return false;
}

/// Warns of each field of a stored record that `today` has no place for.
void compare_records(const RecordType& old, const RecordType& today, const std::string& owner,
                     std::vector<std::string>& lost) {
  for (const Field& field : old.fields()) {
    const auto renamed = std::ranges::find(today.fields(), field.name, &Field::renamed_from);
    const Field* kept =
        !field.name.empty() && renamed != today.fields().end() ? &*renamed : today.find(field.name);
    const std::string name = field.name.empty() ? owner : owner + "." + field.name;
    if (kept == nullptr || !always_converts(field.type, kept->type)) {
      lost.push_back(name);
    } else if (field.item) {
      compare_records(*field.item, *kept->item, name, lost);
    }
  }
}

void compare_kit(const Game& game, const LoadedKit& old, Diagnostics& diagnostics) {
  const Manifest* today = game.catalog().manifest(old.id());
  const LoadedKit* kit = today != nullptr ? &game.kits[game.kit_index(old.id())] : nullptr;
  if (kit != nullptr && kit->code.migrate != nullptr && today->version > old.manifest->version)
    return;
  std::vector<std::string> lost;
  for (const Declaration& stored : old.manifest->declarations) {
    if (stored.kind != KH_KIND_COMPONENT && stored.kind != KH_KIND_STATE) continue;
    const Declaration* kept =
        today != nullptr ? match_declaration(*today, stored.kind, stored.name) : nullptr;
    if (kept == nullptr) {
      lost.push_back(stored.name);
    } else {
      compare_records(*stored.record, *kept->record, stored.name, lost);
    }
  }
  if (lost.empty()) return;
  diagnostics.warning(
      "unmigrated", (today != nullptr ? today : old.manifest)->source["id"].location,
      fmt::format("old saves may hold data of the kit {} that has no place now: {}", old.id(),
                  fmt::join(lost, "; ")),
      today != nullptr ? "give the new one `renamedFrom`, or the kit a new version and a `migrate`"
                       : "it is kept in saves, and works again if the kit returns");
}

Location location_of(const Game& old, const std::string& kind, const std::string& id) {
  const Declaration* content = content_kind(old.project, kind);
  if (content == nullptr) return {};
  return old.project.documents[old.catalog().index_of(*content)].member(id)->key_location;
}

// Only for the newest version's entries, since a later version may use an old id again.
void warn_if_still_there(const Game& game, const Migration& migration,
                         const Migration::Change& removal, Diagnostics& diagnostics) {
  const Manifest& owner = *game.catalog().manifest(migration.owner);
  const Version& newest = migration.owner == host_id ? game.project.version : owner.version;
  if (migration.version != newest || !ids_of(game, removal.kind).contains(removal.from)) return;
  diagnostics.warning("bad-migration", removal.location,
                      fmt::format("the {} {} is listed under `remove`, but the game still has it",
                                  short_kind(removal.kind), quoted(removal.from)),
                      "take it out of `remove`; to reset it, use an action under `then`");
}

/// Warns of an entry that is new since `old`, but whose version says that `old` has had it.
void warn_of_idle_entries(const Game& game, const Game& old, Diagnostics& diagnostics) {
  const auto count_had = [&](const Game& each) {
    return std::ranges::count_if(each.project.migrations, [&](const Migration& migration) {
      return migration.owner == host_id && migration.version <= old.project.version;
    });
  };
  if (count_had(game) <= count_had(old)) return;
  const std::string version = old.project.version.to_string();
  diagnostics.warning(
      "unmigrated", game.project.migrations[static_cast<std::size_t>(count_had(game) - 1)].location,
      fmt::format("this entry is new, but will not run on saves from {}", version),
      fmt::format("give it, and game.yaml, a version above {}", version));
}

/// Warns of each slip in the first pending entry, where `old` has a name much like it.
void warn_of_unknown_sources(const std::vector<const Migration*>& pending, const Game& old,
                             Diagnostics& diagnostics) {
  if (pending.empty() || pending.front()->owner != host_id) return;
  // A later entry, or one that renames what others lie in, may speak of names in between.
  const Migration& first = *pending.front();
  for (const auto* changes : {&first.renames, &first.removals}) {
    for (const Migration::Change& change : *changes) {
      const Trail trail{change.kind, change.from, old.owner_of(change.kind)};
      const auto ids = ids_of(old, change.kind);
      const std::vector<std::string> known(ids.begin(), ids.end());
      const std::string_view near = closest(change.from, known);
      if (has_id(ids, trail) || near.empty() ||
          std::ranges::count(first.renames, trail.owner, &Migration::Change::kind) != 0) {
        continue;
      }
      diagnostics.warning(
          "bad-migration", change.location,
          fmt::format("the old game has no {} {}", short_kind(change.kind), quoted(change.from)),
          fmt::format("did you mean {}?", quoted(near)));
    }
  }
}

}  // namespace

void check_migrations(const Game& game, Diagnostics& diagnostics) {
  const std::vector<Migration>& all = game.project.migrations;
  std::map<std::string, std::set<std::string, std::less<>>> ids;
  for (auto migration = all.begin(); migration != all.end(); ++migration) {
    if (!migration->actions.is_null() && game.migration_runner == 0) {
      diagnostics.error("bad-migration", migration->actions.location,
                        "no kit of this game runs actions", "add the kit that runs rules");
    }
    for (const Migration::Change& removal : migration->removals) {
      if (check_kind(game, *migration, removal, diagnostics))
        warn_if_still_there(game, *migration, removal, diagnostics);
    }
    for (const Migration::Change& rename : migration->renames) {
      if (!check_kind(game, *migration, rename, diagnostics)) continue;
      Trail trail{rename.kind, rename.to, game.owner_of(rename.kind)};
      trail.follow_renames(*migration, trail.owner);
      std::for_each(migration + 1, all.end(), [&](const Migration& later) { trail.follow(later); });
      const auto [known, is_new] = ids.try_emplace(rename.kind);
      if (is_new) known->second = ids_of(game, rename.kind);
      const bool is_patched =
          game.project.plugins->histories.contains(rename.kind + "/" + trail.id);
      if (trail.is_removed || is_patched || has_id(known->second, trail)) continue;
      const std::string hint =
          suggest(trail.id, std::vector<std::string>(known->second.begin(), known->second.end()));
      diagnostics.error(
          "dangling-reference", rename.location,
          fmt::format("this renames to the {} {}, which the game does not have",
                      short_kind(rename.kind), quoted(trail.id)),
          hint.empty() ? "if it has gone since, rename or remove it in a later entry" : hint);
    }
  }
}

void check_against(const Game& game, const Game& old, Diagnostics& diagnostics) {
  const Project& project = game.project;
  if (project.id != old.project.id) {
    return diagnostics.error("wrong-game", Location::of_path(old.project.folder.string()),
                             fmt::format("this is the game {}, so its saves do not load in {}",
                                         quoted(old.project.id), quoted(project.id)),
                             "keep `id` in game.yaml the same in every version");
  }
  std::vector<const Migration*> pending;
  for (const Migration& migration : project.migrations) {
    const Manifest* plugin = old.catalog().manifest(migration.owner);
    const bool is_games = migration.owner == host_id;
    if (plugin != nullptr && migration.version > (is_games ? old.project.version : plugin->version))
      pending.push_back(&migration);
  }

  warn_of_idle_entries(game, old, diagnostics);
  warn_of_unknown_sources(pending, old, diagnostics);

  std::set<std::string> kinds = referred_kinds(old.catalog());
  for (const auto& [kind, ids] : old.saved_names) kinds.insert(kind);
  for (const std::string& kind : kinds) {
    const auto today = ids_of(game, kind);
    for (const std::string& id : ids_of(old, kind)) {
      Trail trail{kind, id, old.owner_of(kind)};
      for (const Migration* migration : pending) trail.follow(*migration);
      if (trail.is_removed || has_id(today, trail)) continue;
      // What a plugin brought returns with that plugin, and must not be removed.
      const Plugin* plugin = old.project.plugins->at(location_of(old, kind, id));
      if (plugin != nullptr && game.catalog().manifest(plugin->id) == nullptr) continue;
      const bool is_plugins = plugin != nullptr && plugin->manifest;
      diagnostics.warning(
          "unmigrated", location_of(old, kind, id),
          fmt::format("old saves may refer to {}/{}, which has gone with no migration",
                      short_kind(kind), id),
          fmt::format("rename or remove it in {}content/migrations.yaml, under a version above {}",
                      is_plugins ? fmt::format("the plugin {}'s ", plugin->id) : "",
                      (is_plugins ? plugin->manifest->version : old.project.version).to_string()));
    }
  }
  for (const LoadedKit& kit : std::span(old.kits).subspan(1)) compare_kit(game, kit, diagnostics);
}

}  // namespace kithost
