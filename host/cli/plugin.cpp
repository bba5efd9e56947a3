// `kithost plugin list`, `trust` and `why`.

#include <fmt/format.h>

#include <algorithm>

#include "authoring/host.hpp"
#include "authoring/trust.hpp"
#include "plugins/mods_folder.hpp"
#include "plugins/players_game.hpp"
#include "subcommands.hpp"

namespace kithost::cli {
namespace {

namespace fs = std::filesystem;

Project survey(Invocation& invocation, const std::string& game, Diagnostics& faults) {
  invocation.guard();
  return invocation.host().survey(game, with_packs_mods({invocation.kit_paths()}, game, faults),
                                  faults, &invocation.crash_context);
}

Plugin unlisted(const Invocation& invocation, const fs::path& game, const std::string& id) {
  Plugin plugin;
  plugin.id = id;
  try {
    plugin = find_plugin(disk_files(), game, invocation.host().bundled_plugins(), id);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): its faults wait until it is listed.
  }
  plugin.faults.error("unlisted-plugin", {}, "it is installed, but game.yaml does not list it",
                      fmt::format("add {} to `plugins` there", id));
  return plugin;
}

Value describe_plugin(const Plugin& plugin) {
  const Manifest* manifest = plugin.manifest.get();
  const bool is_native = manifest != nullptr && !manifest->library.empty();
  const auto faults = plugin.faults.all();
  const auto first = std::ranges::find(faults, Severity::error, &Diagnostic::severity);
  Value made = Value::map({{"id", plugin.id},
                           {"version", manifest ? Value(manifest->version.to_string()) : Value()},
                           {"enabled", !plugin.is_off},
                           {"loaded", plugin.is_loaded()},
                           {"native", is_native},
                           {"bundled", plugin.is_bundled},
                           {"summary", manifest ? Value(manifest->summary) : Value()},
                           {"folder", manifest ? Value(manifest->folder.string()) : Value()},
                           {"reason", first != faults.end() ? Value(first->message) : Value()},
                           {"diagnostics", to_value(plugin.faults)}});
  if (!is_native) return made;
  try {
    const NativeCode code = plugin.code ? *plugin.code : read_native_code(*manifest);
    made.set("sha256", code.sha256);
    made.set("trusted", plugin.is_bundled || is_trusted(code));
    made.set("unconfined", plugin.is_bundled || trust_in(code) == Trust::unconfined);
  } catch (const Error&) {
    made.set("trusted", false);
  }
  return made;
}

std::string place_of(const Value& entry) {
  if (entry["default"].as_bool()) return "the default";
  std::string place(entry["file"].as_text());
  if (!entry["line"].is_null()) place += fmt::format(":{}", entry["line"].as_integer());
  if (!entry["plugin"].is_null()) place += fmt::format(" ({})", entry["plugin"].as_text());
  return place;
}

std::string brief(const Value& value) {
  constexpr std::size_t longest = 200;
  const std::string text = to_json(value);
  return text.size() <= longest ? text : describe(value);
}

void print_rows(Invocation& invocation,
                const std::vector<std::pair<std::string, std::string>>& rows) {
  constexpr std::size_t widest = 60;
  std::size_t width = 0;
  for (const auto& [left, right] : rows) {
    if (left.size() <= widest) width = std::max(width, left.size());
  }
  for (const auto& [left, right] : rows)
    invocation.print(fmt::format("{:{}}  {}", left, width, right));
}

}  // namespace

void plugin_list(Invocation& invocation, const std::string& game) {
  const Project project = survey(invocation, game, invocation.diagnostics);
  std::vector<Plugin> plugins = project.plugins->all;
  for (const std::string& id : installed_plugins(disk_files(), project.folder)) {
    if (std::ranges::count(plugins, id, &Plugin::id) == 0)
      plugins.push_back(unlisted(invocation, project.folder, id));
  }
  Value listed = Value::list();
  std::size_t width = 0;
  for (const Plugin& plugin : plugins) width = std::max(width, plugin.id.size());
  for (const Plugin& plugin : plugins) {
    const Value& entry = listed.push_back(describe_plugin(plugin));
    invocation.print(fmt::format("{:{}}  {:8}  {:6}  {}", plugin.id, width,
                                 entry["version"].as_text(),
                                 !plugin.manifest            ? ""
                                 : entry["native"].as_bool() ? "native"
                                                             : "data",
                                 plugin.is_off        ? "off"
                                 : plugin.is_loaded() ? "loaded"
                                                      : "not loaded"));
    if (plugin.is_off) continue;
    for (const Diagnostic& fault : plugin.faults.all()) {
      invocation.print(fmt::format("    {}{}{}", fault.location.to_string(),
                                   fault.location.file ? ": " : "", fault.message));
      if (!fault.hint.empty()) invocation.print("      hint: " + fault.hint);
    }
  }
  if (plugins.empty() && !invocation.diagnostics.has_errors())
    invocation.print("this game has no plugins");
  invocation.put("plugins", std::move(listed));
  if (const fs::path mods = find_mods_folder(project.folder, project.id); !mods.empty()) {
    invocation.print("mods go in " + mods.string());
    invocation.put("modsFolder", mods.string());
  }
}

void plugin_trust(Invocation& invocation, const std::string& game, const std::string& id,
                  TrustOptions options) {
  const bool revokes = options.revokes;
  const fs::path folder = find_game(*disk_files(), game, invocation.diagnostics);
  if (folder.empty()) return;
  const Plugin plugin = find_plugin_or_mod(invocation, folder, id);
  invocation.put("id", id);
  if (plugin.is_bundled || plugin.manifest->library.empty()) {
    invocation.put("trusted", true);
    return invocation.print(fmt::format(
        "{} {}, so it needs no trust", id,
        plugin.manifest->library.empty() ? "has no native code" : "comes with Kithost"));
  }
  const NativeCode code = read_native_code(*plugin.manifest);
  const Trust given = options.is_unconfined ? Trust::unconfined : Trust::confined;
  const fs::path file = set_trust(*plugin.manifest, code, revokes ? Trust::none : given);
  invocation.put("unconfined", options.is_unconfined);
  invocation.put("trusted", !revokes);
  invocation.put("sha256", code.sha256);
  invocation.put("file", file.string());
  invocation.print(fmt::format("{} {} is {}: SHA-256 {}", id, plugin.manifest->version.to_string(),
                               revokes ? "no longer trusted" : "trusted", code.sha256));
  if (revokes) return;
  for (const auto& [name, bytes] : code.libraries) invocation.print("  " + name);
  invocation.print(
      options.is_unconfined
          ? "It runs with your full rights: it can read, change or send any file that you can."
          : "It runs confined: it can use the game and its saves, but not your other files or the "
            "network.");
  invocation.print("Trust ends when any of its libraries changes, or with --revoke.");
}

void plugin_why(Invocation& invocation, const std::string& game, const std::string& target) {
  Diagnostics faults;
  const Project project = survey(invocation, game, faults);
  // Warnings are for `check`, and would bury the answer.
  if (faults.has_errors()) invocation.diagnostics.append(faults);
  if (project.documents.empty() && faults.has_errors()) return;
  const Value report = provenance(project, target);
  for (const Member* member : report.members_as_written())
    invocation.put(member->key, member->value);

  invocation.print(report["target"].as_text());
  std::vector<std::pair<std::string, std::string>> rows;
  const auto path_of = [](const Value& entry) {
    return entry["path"].as_text().empty() ? "the document" : entry["path"].as_text();
  };
  for (const Value& entry : report["values"].items()) {
    const Value& value = entry["value"];
    const bool is_leaf = value.items().empty() && value.members().empty();
    rows.emplace_back(fmt::format("{}: {}", path_of(entry), is_leaf ? to_json(value) : ""),
                      place_of(entry));
    for (const Value& earlier : entry["replaced"].items())
      rows.emplace_back("    was " + brief(earlier["value"]), place_of(earlier));
  }
  for (const Value& entry : report["removed"].items()) {
    rows.emplace_back(fmt::format("{} is gone", path_of(entry)), place_of(entry["by"]));
    rows.emplace_back("    was " + brief(entry["value"]), place_of(entry));
  }
  print_rows(invocation, rows);
  for (const Value& patch : report["unapplied"].items())
    invocation.print(
        fmt::format("not applied: {}: {}", place_of(patch), patch["reason"].as_text()));
  for (const Value& plugin : report["skipped"].items()) {
    invocation.print(fmt::format("the plugin {} is skipped: {}", plugin["plugin"].as_text(),
                                 plugin["reason"].as_text()));
  }
}

}  // namespace kithost::cli
