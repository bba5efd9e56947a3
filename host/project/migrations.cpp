#include "project/migrations.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "documents/documents.hpp"
#include "manifest/builtin_documents.hpp"
#include "manifest/spelling.hpp"

namespace kithost {
namespace {

class MigrationReader {
 public:
  MigrationReader(const Manifest* plugin, const Project& project, Diagnostics& diagnostics)
      : plugin_(plugin), project_(project), diagnostics_(diagnostics) {}

  std::optional<Migration> read(const Value& entry) {
    const std::optional<Version> version = read_version(entry["version"], diagnostics_);
    if (!version) return std::nullopt;
    const Version& own = plugin_ != nullptr ? plugin_->version : project_.version;
    if (*version > own) {
      diagnostics_.error("bad-migration", entry["version"].location,
                         fmt::format("this migration is for version {}, but the {} is only at {}",
                                     version->to_string(), plugin_ != nullptr ? "plugin" : "game",
                                     own.to_string()),
                         fmt::format("raise `version` in {}, or saves will not be migrated",
                                     plugin_ != nullptr ? "kit.yaml" : "game.yaml"));
    }
    Migration migration{plugin_ != nullptr ? plugin_->id : std::string(host_id),
                        *version,
                        {},
                        {},
                        entry["then"],
                        entry.location};
    for (const Member* rename : entry["rename"].members_as_written()) {
      auto change = read_target(rename->key, rename->key_location);
      if (change && read_new_id(rename->value, *change))
        migration.renames.push_back(std::move(*change));
    }
    for (const Value& target : entry["remove"].items()) {
      if (auto change = read_target(target.as_text(), target.location))
        migration.removals.push_back(std::move(*change));
    }
    put_scenes_first(migration);
    check_order(migration.renames);
    return migration;
  }

 private:
  std::optional<Migration::Change> read_target(std::string_view text, const Location& where) {
    const std::size_t slash = text.find('/');
    if (slash == 0 || slash == std::string_view::npos || slash + 1 == text.size()) {
      diagnostics_.error("bad-migration", where, fmt::format("{} is not KIND/ID", quoted(text)),
                         "put its kind before it, and a slash between the two");
      return std::nullopt;
    }
    return Migration::Change{
        kind_named(text.substr(0, slash)), std::string(text.substr(slash + 1)), {}, where};
  }

  /// A word that names no content kind stays as it is, since a kit may declare it.
  [[nodiscard]] std::string kind_named(std::string_view word) const {
    const Declaration* kind = project_.catalog.resolve_for(KH_KIND_CONTENT, word, plugin_).found;
    const auto kinds = project_.catalog.all(KH_KIND_CONTENT);
    if (const auto by_folder = std::ranges::find(kinds, word, &Declaration::folder);
        kind == nullptr && by_folder != kinds.end()) {
      kind = *by_folder;
    }
    return kind != nullptr ? kind->qualified_name() : std::string(word);
  }

  // The new id may repeat the kind. Where the old id has a folder, a bare new one stays in it.
  bool read_new_id(const Value& given, Migration::Change& change) {
    std::string_view id = given.as_text();
    if (const std::size_t slash = id.find('/');
        slash != std::string_view::npos && kind_named(id.substr(0, slash)) == change.kind) {
      id.remove_prefix(slash + 1);
    }
    const std::size_t folder = change.from.rfind('/') + 1;
    const bool is_bare = id.find('/') == std::string_view::npos && change.kind != asset_kind;
    change.to = change.from.substr(0, is_bare ? folder : 0).append(id);
    if (!id.empty() && change.to != change.from) return true;
    diagnostics_.error("bad-migration", given.location, "a rename needs a new id",
                       "to delete something, list it under `remove`");
    return false;
  }

  // An entry that renames a scene may call it by either id in its other changes.
  static void put_scenes_first(Migration& migration) {
    const auto others = std::ranges::stable_partition(
        migration.renames, [](const Migration::Change& each) { return is_scene_kind(each.kind); });
    for (const Migration::Change& scene : std::span(migration.renames.begin(), others.begin())) {
      for (const std::span<Migration::Change> changes :
           {std::span(others), std::span(migration.removals)}) {
        for (Migration::Change& change : changes) {
          for (std::string* id : {&change.from, &change.to}) {
            if (!is_content_kind(change.kind) && id->starts_with(scene.from + "/"))
              id->replace(0, scene.from.size(), scene.to);
          }
        }
      }
    }
  }

  // A map's keys have no order, so one entry cannot say which of two such renames comes first.
  void check_order(const std::vector<Migration::Change>& renames) {
    std::set<std::pair<std::string_view, std::string_view>> old_ids;
    for (const Migration::Change& each : renames) old_ids.emplace(each.kind, each.from);
    for (const Migration::Change& each : renames) {
      if (!old_ids.contains({each.kind, each.to})) continue;
      diagnostics_.error(
          "bad-migration", each.location,
          fmt::format("this gives the id {}, which the same entry also renames", quoted(each.to)),
          "put the two renames in separate entries; entries of one version run in their order");
    }
  }

  const Manifest* plugin_;
  const Project& project_;
  Diagnostics& diagnostics_;
};

}  // namespace

void read_migrations(const std::filesystem::path& file, const Manifest* plugin, Project& project,
                     Diagnostics& diagnostics) {
  const std::optional<Value> document = project.file_system->read_document(file, diagnostics);
  if (!document || document->is_null() ||
      !migrations_schema().validate(*document, "a list of migrations", diagnostics)) {
    return;
  }
  MigrationReader reader(plugin, project, diagnostics);
  std::vector<Migration> found;
  for (const Value& entry : document->items()) {
    if (auto migration = reader.read(entry)) found.push_back(std::move(*migration));
  }
  std::ranges::stable_sort(found, std::less(), &Migration::version);
  std::ranges::move(found, std::back_inserter(project.migrations));
}

}  // namespace kithost
