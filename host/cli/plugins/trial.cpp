#include "plugins/trial.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "authoring/host.hpp"
#include "editing/game_edit.hpp"

namespace kithost::cli {
namespace {

namespace fs = std::filesystem;

struct Reading {
  Diagnostics faults;
  Project project;
};

Reading open_without_code_of(Invocation& invocation, const fs::path& game, const std::string& id) {
  GameOptions options{invocation.kit_paths(), {}, true};
  options.withheld_plugin = id;
  Reading reading;
  reading.project =
      invocation.host().survey(game, options, reading.faults, &invocation.crash_context);
  return reading;
}

Reading read_data(Invocation& invocation, const fs::path& game) {
  PluginOptions options{invocation.host().bundled_plugins()};
  options.reads_data_only = true;
  Reading reading;
  reading.project =
      read_project(disk_files(), game, invocation.host().kit_paths(invocation.kit_paths()), {},
                   reading.faults, &options);
  return reading;
}

/// Tells the faults that the game had already, whose lines may since have moved.
struct Memory {
  const fs::path& game;
  const fs::path& trial;

  [[nodiscard]] bool recalls(const Diagnostic& fault, const Diagnostics& before) const {
    Diagnostics one;
    one.add(fault);
    const std::string message = with_folder_renamed(one, trial, game).all().front().message;
    return std::ranges::count(before.all(), message, &Diagnostic::message) > 0;
  }
};

void warn(Diagnostic fault, const std::string& lead, Diagnostics& diagnostics) {
  fault.severity = Severity::warning;
  fault.message = lead + fault.message;
  diagnostics.add(std::move(fault));
}

/// Its own faults. Those of a plugin that waits for code are found from its data alone.
std::vector<std::string> judge(Invocation& invocation, const fs::path& trial, const Plugin& plugin,
                               const Reading& after, Diagnostics& diagnostics) {
  std::vector<std::string> needs;
  for (Diagnostic fault : plugin.faults.all()) {
    if (fault.code == "native-plugin") continue;
    if (fault.code != "missing-plugin" || !plugin.manifest) {
      diagnostics.add(std::move(fault));
      continue;
    }
    for (const Dependency& each : plugin.manifest->required) {
      if (each.location.to_string() != fault.location.to_string() ||
          after.project.plugins->find(each.id))
        continue;
      needs.push_back(each.id);
      if (!fault.has_near_miss) {
        fault.hint = fmt::format("add {} too, with `kithost plugin add GAME PATH`", each.id);
      }
    }
    warn(std::move(fault), "it will be skipped for now: ", diagnostics);
  }
  if (plugin.is_loaded() || diagnostics.has_errors() || !needs.empty()) return needs;

  const Reading data = read_data(invocation, trial);
  for (const Diagnostic& fault : data.faults.all()) {
    const Plugin* author = data.project.plugins->at(fault.location);
    if (author != nullptr && author->id == plugin.id) diagnostics.add(fault);
  }
  return needs;
}

}  // namespace

std::vector<std::string> try_adding(Invocation& invocation, const fs::path& game,
                                    const fs::path& trial, const std::string& id,
                                    Diagnostics& diagnostics) {
  const Reading before = open_without_code_of(invocation, game, id);
  const Reading after = open_without_code_of(invocation, trial, id);
  const Plugin* plugin = after.project.plugins->find(id);
  if (plugin == nullptr) {  // The game's own file is past reading.
    diagnostics.append(after.faults);
    return {};
  }
  std::vector<std::string> needs = judge(invocation, trial, *plugin, after, diagnostics);
  if (diagnostics.has_errors()) return needs;

  const Memory memory{game, trial};
  for (const Diagnostic& fault : after.faults.all()) {
    if (after.project.plugins->at(fault.location) == plugin ||
        !memory.recalls(fault, before.faults)) {
      diagnostics.add(fault);
    } else if (fault.severity == Severity::error) {
      warn(fault, "the game had this error already: ", diagnostics);
    }
  }
  // To refuse these would leave no way to upgrade two plugins that need each other's new versions.
  for (const Plugin& other : after.project.plugins->all) {
    const Plugin* was = before.project.plugins->find(other.id);
    if (&other == plugin || other.is_unwanted || was == nullptr) continue;
    for (const Diagnostic& fault : other.faults.all()) {
      if (memory.recalls(fault, was->faults)) continue;
      warn(fault, fmt::format("the plugin {} will be skipped: ", other.id), diagnostics);
    }
  }
  return needs;
}

void try_removing(Invocation& invocation, const fs::path& game, const fs::path& trial,
                  const std::string& id, Diagnostics& diagnostics) {
  const Reading before = read_data(invocation, game);
  const Plugin* plugin = before.project.plugins->find(id);
  std::vector<std::string> dependents;
  for (const Plugin& other : before.project.plugins->all) {
    if (other.manifest && other.id != id &&
        std::ranges::count(other.manifest->required, id, &Dependency::id) > 0) {
      dependents.push_back(other.id);
    }
  }
  // Where a kit has the same id, it is the kit that they require.
  const bool is_shadowed =
      plugin != nullptr &&
      std::ranges::count(plugin->faults.all(), "duplicate-kit", &Diagnostic::code) > 0;
  if (plugin != nullptr && !is_shadowed && !dependents.empty()) {
    return diagnostics.error("plugin-needed", plugin->wanted_at,
                             fmt::format("{} is needed by {}", id, fmt::join(dependents, ", ")),
                             "remove those first");
  }
  const Memory memory{game, trial};
  const Reading after = read_data(invocation, trial);
  for (const Diagnostic& fault : after.faults.all()) {
    if (fault.severity != Severity::error || memory.recalls(fault, before.faults)) continue;
    warn(fault, fmt::format("without {}, ", id), diagnostics);
  }
}

}  // namespace kithost::cli
