#include <fmt/core.h>

#include "edit_report.hpp"
#include "editing/kit_edits.hpp"
#include "plugins/switching.hpp"
#include "subcommands.hpp"

namespace kithost::cli {

void kit_add(Invocation& invocation, const std::string& game, const std::string& id) {
  GameEdit edit = begin_edit(invocation, game);
  std::vector<ManifestPtr> added;
  const bool is_committed = add_kit(edit, id, added, invocation.diagnostics);
  const bool has_changed = end_edit(invocation, edit, is_committed);
  if (!is_committed) return;

  if (added.empty()) {
    invocation.print(has_changed ? fmt::format("listed {}, which another kit had brought in", id)
                                 : fmt::format("{} is already in the game", id));
  }
  Value list = Value::list();
  for (const ManifestPtr& kit : added) {
    const std::string version = kit->version.to_string();
    list.push_back(kit->id);
    invocation.print(kit->id == id
                         ? fmt::format("added {} {}", id, version)
                         : fmt::format("added {} {}, which {} needs", kit->id, version, id));
  }
  invocation.put("added", std::move(list));
}

void kit_remove(Invocation& invocation, const std::string& game, const std::string& id,
                RemoveOptions options) {
  Dependents dependents = Dependents::refuse;
  if (options.with_dependents) dependents = options.confirm ? Dependents::remove : Dependents::list;
  GameEdit edit = begin_edit(invocation, game);
  std::vector<std::string> removed;
  const bool is_committed = remove_kit(edit, id, dependents, removed, invocation.diagnostics);
  end_edit(invocation, edit, is_committed);
  if (removed.empty()) return;

  Value list = Value::list();
  for (const std::string& each : removed) {
    list.push_back(each);
    if (is_committed) invocation.print("removed " + each);
  }
  invocation.put(is_committed ? "removed" : "wouldRemove", std::move(list));
}

void kit_configure(Invocation& invocation, const std::string& game, const std::string& id,
                   const std::vector<std::string>& assignments) {
  std::vector<Assignment> parsed;
  for (const std::string& text : assignments) {
    if (auto assignment = parse_assignment(text)) parsed.push_back(std::move(*assignment));
  }
  if (configure_plugin(invocation, game, id, parsed)) return;
  GameEdit edit = begin_edit(invocation, game);
  const bool is_committed = configure_kit(edit, id, parsed, invocation.diagnostics);
  const bool has_changed = end_edit(invocation, edit, is_committed);
  if (!is_committed) return;

  const Value& written = edit.game_document().value()["kits"][id]["config"];
  const Value config = written.is_null() ? Value::map() : written;
  invocation.print(fmt::format("the config of {} is {} {}", id, has_changed ? "now" : "already",
                               to_json(config)));
  invocation.put("config", config);
}

}  // namespace kithost::cli
