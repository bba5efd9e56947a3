#include <fmt/core.h>

#include <algorithm>

#include "edit_report.hpp"
#include "editing/kit_edits.hpp"
#include "plugins/switching.hpp"
#include "subcommands.hpp"

namespace kithost::cli {
namespace {

/// The kit among `ids` for whose sake `kit` was added. `later` are those added after it.
const std::string& asker_of(const Manifest& kit, std::span<const ManifestPtr> later,
                            const std::vector<std::string>& ids) {
  const auto is_asked = [&](const Manifest* each) {
    return std::ranges::find(ids, each->id) != ids.end();
  };
  const Manifest* needed = &kit;
  for (const ManifestPtr& next : later) {
    if (is_asked(needed)) break;
    if (std::ranges::find(next->required, needed->id, &Dependency::id) != next->required.end())
      needed = next.get();
  }
  return is_asked(needed) ? needed->id : ids.front();
}

}  // namespace

void kit_add(Invocation& invocation, const std::string& game, const std::vector<std::string>& ids) {
  std::vector<std::string> distinct;
  for (const std::string& id : ids) {
    if (std::ranges::find(distinct, id) == distinct.end()) distinct.push_back(id);
  }
  GameEdit edit = begin_edit(invocation, game);
  Addition addition;
  const bool is_committed = add_kits(edit, distinct, addition, invocation.diagnostics);
  end_edit(invocation, edit, is_committed);
  if (!is_committed) return;

  const std::span<const ManifestPtr> added = addition.added;
  for (const std::string& id : distinct) {
    if (std::ranges::find(added, id, &Manifest::id) != added.end()) continue;
    invocation.print(std::ranges::find(addition.listed, id) != addition.listed.end()
                         ? fmt::format("listed {}, which another kit had brought in", id)
                         : fmt::format("{} is already in the game", id));
  }
  Value list = Value::list();
  for (std::size_t i = 0; i < added.size(); ++i) {
    const Manifest& kit = *added[i];
    const std::string version = kit.version.to_string();
    const std::string& asker = asker_of(kit, added.subspan(i + 1), distinct);
    list.push_back(kit.id);
    invocation.print(kit.id == asker
                         ? fmt::format("added {} {}", kit.id, version)
                         : fmt::format("added {} {}, which {} needs", kit.id, version, asker));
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
