#include "plugins/switching.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "authoring/folder_environment.hpp"
#include "edit_report.hpp"
#include "editing/kit_config.hpp"
#include "editing/rewrite.hpp"
#include "plugins/players_game.hpp"
#include "project/mods.hpp"
#include "runtime/game.hpp"
#include "saves_folder.hpp"
#include "session/mod_choices.hpp"

namespace kithost::cli {
namespace {

namespace fs = std::filesystem;

/// A game's data, with no library loaded.
struct DataSurvey {
  DataSurvey(const Invocation& invocation, const fs::path& game, const GameOptions& given) {
    PluginOptions options{invocation.host().bundled_plugins()};
    options.reads_data_only = true;
    options.mods = given.mods;
    options.mod_choices = given.mod_choices;
    project = read_project(disk_files(), game, invocation.host().kit_paths(invocation.kit_paths()),
                           {}, faults, &options);
  }

  Diagnostics faults;
  Project project;
};

/// Trusts no code, so that the kits check the game and a third party's library is never loaded.
class WaryEnvironment final : public FolderEnvironment {
 public:
  using FolderEnvironment::FolderEnvironment;

  [[nodiscard]] PluginOptions plugin_options() const override {
    PluginOptions options = FolderEnvironment::plugin_options();
    options.read_trusted_code = nullptr;
    return options;
  }
};

/// The errors that the kits find in the game, and in one plugin unless that waits for trust.
Diagnostics find_compile_errors(Invocation& invocation, const fs::path& game, GameOptions options,
                                const std::string& id) {
  options.kit_paths = invocation.kit_paths();
  const OpeningAttempt attempt = try_opening(std::make_shared<WaryEnvironment>(invocation.host()),
                                             game, options, &invocation.crash_context);
  Diagnostics found = attempt.faults;
  for (const Plugin& plugin : attempt.game->project.plugins->all) {
    if (plugin.id == id && !plugin.is_unwanted) found.append(plugin.faults);
  }
  Diagnostics errors;
  for (const Diagnostic& fault : found.all()) {
    const bool is_of_trust = fault.code == "untrusted-plugin" || fault.code == "missing-plugin";
    if (fault.severity == Severity::error && !is_of_trust) errors.add(fault);
  }
  return errors;
}

/// One change of one plugin.
class PluginChange {
 public:
  PluginChange(Invocation& invocation, const std::string& game, const std::string& id)
      : invocation_(invocation),
        id_(id),
        edit_(begin_edit(invocation, game)),
        options_(with_packs_mods({}, edit_.folder(), invocation.diagnostics)),
        former_options_(options_),
        before_(invocation, edit_.folder(), options_) {}

  /// Null when the game does not have it.
  [[nodiscard]] const Plugin* plugin() const { return before_.project.plugins->find(id_); }
  /// Whether a file was changed. Nothing when the change was refused.
  std::optional<bool> set_enabled(bool is_on) {
    if (plugin() == nullptr) require_installed();
    must_load_ = is_on;
    if (is_pack(edit_.folder())) return choose(choices_for("enabled", is_on));
    KeyPath path = open_entry();
    path.emplace_back("enabled");
    DocumentEditor& game = edit_.game_document();
    is_on ? game.remove(path, faults_) : game.set(path, false, faults_);
    return commit(choices_for("enabled", {}));
  }

  std::optional<bool> configure(std::span<const Assignment> assignments) {
    if (!plugin()->manifest) throw Error(plugin()->faults);
    const Manifest& manifest = *plugin()->manifest;
    std::vector<std::pair<KeyPath, Value>> changes;
    Value wanted = plugin()->config;
    Value patch = Value::map();
    Value forgotten = Value::map();
    for (const Assignment& assignment : assignments) {
      const std::optional<Value> value = value_meant(assignment, wanted, manifest.config, faults_);
      if (!value) continue;
      if (!set_at(wanted, assignment.key, *value)) {
        faults_.error("wrong-type", {}, "the config has no place for " + assignment.key.back());
        continue;
      }
      changes.emplace_back(assignment.key, *value);
      // A merge patch can only replace a list whole.
      KeyPath reach;
      for (const std::string& step : assignment.key) {
        reach.push_back(step);
        const Value* there = find_at(wanted, reach);
        if (there == nullptr || !there->is_map()) break;
      }
      const Value* whole = find_at(wanted, reach);
      set_at(patch, reach, whole != nullptr ? *whole : Value());
      set_at(forgotten, reach, {});
    }
    faults_.append(check_config_change(manifest, plugin()->config, patch));
    if (is_pack(edit_.folder())) return choose(choices_for("config", patch));
    if (!faults_.has_errors()) write_config(changes);
    return commit(choices_for("config", forgotten));
  }

  /// The plugin's config after the change, without its defaults.
  Value config = Value::map();

 private:
  void require_installed() const {
    std::vector<std::string> known;
    for (const Plugin& each : before_.project.plugins->all) known.push_back(each.id);
    if (!is_pack(edit_.folder())) {
      std::ranges::move(installed_plugins(disk_files(), edit_.folder()), std::back_inserter(known));
    }
    if (std::ranges::count(known, id_) != 0) return;
    throw Error("missing-plugin", {}, fmt::format("{} is not a plugin of this game", quoted(id_)),
                suggest(id_, known));
  }

  [[nodiscard]] Value choices_for(const char* part, Value value) const {
    return Value::map({{part, Value::map({{id_, std::move(value)}})}});
  }

  /// Refuses what would break the game or this plugin, and warns of what other plugins would lose.
  void judge(const fs::path& game, Diagnostics& faults) {
    const DataSurvey after(invocation_, game, options_);
    const auto warn_only = [&](Diagnostic fault, const std::string& other) {
      fault.severity = Severity::warning;
      fault.message = fmt::format("the plugin {} will be skipped: {}", other, fault.message);
      faults.add(std::move(fault));
    };
    const Diagnostics old_faults = with_folder_renamed(before_.faults, edit_.folder(), game);
    for (const Diagnostic& fault : after.faults.all()) {
      if (fault.severity != Severity::error ||
          std::ranges::count(old_faults.all(), fault.message, &Diagnostic::message) != 0)
        continue;
      const Plugin* owner = after.project.plugins->at(fault.location);
      owner != nullptr && owner->id != id_ ? warn_only(fault, owner->id) : faults.add(fault);
    }
    for (const Plugin& each : after.project.plugins->all) {
      if (each.id == id_) {
        if (must_load_) faults.append(each.faults);
        if (!each.config.is_null()) config = each.config;
      } else if (!each.is_loaded() && before_.project.plugins->loaded(each.id) != nullptr) {
        for (const Diagnostic& fault : each.faults.all()) warn_only(fault, each.id);
      }
    }
    if (!faults.has_errors()) judge_by_compiling(game, faults);
  }

  void judge_by_compiling(const fs::path& game, Diagnostics& faults) {
    const Diagnostics errors = find_compile_errors(invocation_, game, options_, id_);
    if (errors.empty()) return;
    const Diagnostics former =
        with_folder_renamed(find_compile_errors(invocation_, edit_.folder(), former_options_, id_),
                            edit_.folder(), game);
    for (const Diagnostic& error : errors.all()) {
      if (std::ranges::count(former.all(), error.message, &Diagnostic::message) == 0)
        faults.add(error);
    }
  }

  std::optional<bool> choose(const Value& patch) {
    merge_patch(options_.mod_choices, patch);
    if (!faults_.has_errors()) judge(edit_.folder(), faults_);
    invocation_.diagnostics.append(faults_);
    if (faults_.has_errors()) {
      end_edit(invocation_, edit_, false);
      return std::nullopt;
    }
    const bool has_changed = options_.mod_choices != former_options_.mod_choices;
    if (has_changed)
      store_mod_choices(*open_choices_storage(edit_.folder()), patch, invocation_.diagnostics);
    invocation_.put("changed", has_changed);
    return has_changed;
  }

  /// Makes the plugin's entry in game.yaml a map, and gives its path.
  KeyPath open_entry() {
    DocumentEditor& game = edit_.game_document();
    const std::span<const Value> listing = game.value()["plugins"].items();
    const auto entry = std::ranges::find(listing, std::string_view(id_), [](const Value& each) {
      return (each.is_map() ? each["id"] : each).as_text();
    });
    entry_ = {"plugins", std::to_string(entry - listing.begin())};
    if (entry == listing.end()) {
      game.set({"plugins", "-"}, Value::map({{"id", id_}}), faults_);
    } else if (!entry->is_map()) {
      game.set(entry_, Value::map({{"id", id_}}), faults_);
    }
    return entry_;
  }

  void write_config(const std::vector<std::pair<KeyPath, Value>>& changes) {
    KeyPath base = open_entry();
    base.emplace_back("config");
    DocumentEditor& game = edit_.game_document();
    for (const auto& [key, value] : changes) {
      KeyPath path = base;
      path.insert(path.end(), key.begin(), key.end());
      if (value.is_null()) {
        game.remove(path, faults_);
      } else if (value.is_list() || value.is_map()) {
        rewrite(game, path, value, faults_);
      } else {
        game.set(path, value, faults_);
      }
    }
    const Value* written = find_at(game.value(), base);
    if (written != nullptr && written->members().empty()) game.remove(base, faults_);
  }

  /// `forgetting` takes back the same choice if it was made in the menu, or `play` would not
  /// follow.
  std::optional<bool> commit(const Value& forgetting) {
    DocumentEditor& game = edit_.game_document();
    const Value* entry = entry_.empty() ? nullptr : find_at(game.value(), entry_);
    if (entry != nullptr && entry->members().size() == 1) game.set(entry_, id_, faults_);
    const auto trial = [this](const fs::path& folder, Diagnostics& found) { judge(folder, found); };
    const bool is_committed = !faults_.has_errors() && edit_.commit_after(trial, faults_);
    invocation_.diagnostics.append(faults_);
    const bool has_changed = end_edit(invocation_, edit_, is_committed);
    if (!is_committed) return std::nullopt;
    const std::shared_ptr<Storage> storage = open_choices_storage(edit_.folder());
    if (storage && read_mod_choices(*storage, invocation_.diagnostics).is_map())
      store_mod_choices(*storage, forgetting, invocation_.diagnostics);
    return has_changed;
  }

  Invocation& invocation_;
  const std::string& id_;
  GameEdit edit_;
  GameOptions options_;
  GameOptions former_options_;
  DataSurvey before_;
  Diagnostics faults_;
  KeyPath entry_;
  bool must_load_ = false;
};

}  // namespace

void plugin_switch(Invocation& invocation, const std::string& game, const std::string& id,
                   bool is_on) {
  PluginChange change(invocation, game, id);
  const bool was_on = change.plugin() != nullptr && !change.plugin()->is_off;
  if (!change.set_enabled(is_on)) return;
  invocation.put("id", id);
  invocation.put("enabled", is_on);
  invocation.print(
      fmt::format("{} is {} {}", id, was_on == is_on ? "already" : "now", is_on ? "on" : "off"));
  if (was_on && !is_on) invocation.print("saves keep its data, for when it is switched on again");
}

bool configure_plugin(Invocation& invocation, const std::string& game, const std::string& id,
                      std::span<const Assignment> assignments) {
  Diagnostics unheard;
  const auto kits = read_game_kits(disk_files(), game,
                                   invocation.host().kit_paths(invocation.kit_paths()), unheard);
  if (std::ranges::count(kits, id, &Manifest::id) != 0) return false;
  PluginChange change(invocation, game, id);
  if (change.plugin() == nullptr) return false;
  if (const std::optional<bool> has_changed = change.configure(assignments)) {
    invocation.print(fmt::format("the config of {} is {} {}", id, *has_changed ? "now" : "already",
                                 to_json(change.config)));
    invocation.put("config", change.config);
  }
  return true;
}

}  // namespace kithost::cli
