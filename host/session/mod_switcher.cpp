#include "session/mod_switcher.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "project/config_options.hpp"
#include "project/mods.hpp"
#include "saves/loader.hpp"
#include "session/mod_choices.hpp"
#include "session/session_parts.hpp"
#include "store/values.hpp"

namespace kithost {
namespace {

/// A change as a merge patch over the choices, and a test of the game that it leads to.
struct ModChange {
  Value patch;
  std::function<void(const Project&)> verify;  ///< Throws Error. It may be empty.
};

std::vector<std::string> ids_of_mods(const Project& project) {
  std::vector<std::string> ids;
  for (const Plugin& plugin : project.plugins->all) {
    if (plugin.manifest) ids.push_back(plugin.id);
  }
  return ids;
}

const Plugin& find_mod(const Project& project, std::string_view id) {
  const Plugin* found = project.plugins->find(id);
  if (found != nullptr && found->manifest) return *found;
  throw Error("missing-plugin", {}, fmt::format("there is no mod {}", quoted(id)));
}

/// Native code may have to wait for the next start, which is no fault of the change.
void require_loaded(const Plugin& mod) {
  Diagnostics errors;
  for (Diagnostic fault : mod.faults.all()) {
    if (fault.code == "needs-restart") return;
    if (fault.severity != Severity::error) continue;
    fault.message = fmt::format("{} would be skipped: {}", mod.id, fault.message);
    errors.add(std::move(fault));
  }
  if (errors.has_errors()) throw Error(errors);
}

Value patch_of_one_mod(const char* part, const std::string& id, Value value) {
  return Value::map({{part, Value::map({{id, std::move(value)}})}});
}

ModChange plan_switch(const Plugin& mod, bool is_on) {
  ModChange change{patch_of_one_mod("enabled", mod.id, is_on), {}};
  if (is_on)
    change.verify = [&mod](const Project& after) { require_loaded(find_mod(after, mod.id)); };
  return change;
}

ModChange plan_move(const Project& project, const Plugin& mod, bool is_earlier) {
  std::vector<std::string> ids = ids_of_mods(project);
  const auto place = std::ranges::find(ids, mod.id);
  if (place == (is_earlier ? ids.begin() : ids.end() - 1)) {
    throw Error("not-allowed", {},
                fmt::format("{} is {} already", mod.id, is_earlier ? "first" : "last"));
  }
  const auto pair = is_earlier ? place - 1 : place;
  std::iter_swap(pair, pair + 1);
  const auto verify = [first = pair[0], second = pair[1]](const Project& after) {
    if (&find_mod(after, first) < &find_mod(after, second)) return;
    throw Error("not-allowed", {},
                fmt::format("{} builds on {}, and so must come after it", first, second));
  };
  return {Value::map({{"order", Value::list({ids.begin(), ids.end()})}}), verify};
}

ModChange plan_option(const Plugin& mod, std::string_view key, const Value& value) {
  const std::vector<ConfigOption> options = list_config_options(*mod.manifest);
  const auto option = std::ranges::find(options, key, &ConfigOption::key);
  if (option == options.end())
    throw Error("unknown-key", {}, fmt::format("{} has no option {}", mod.id, quoted(key)));
  if (!value.is_text() && !value.is_number() && !value.is_bool())
    throw Error("bad-message", {}, "an option's `value` is a boolean, a number or a text");
  const Value patch = option->patch_for(canonical(value));
  const Diagnostics faults = check_config_change(*mod.manifest, mod.config, patch);
  if (faults.has_errors()) throw Error(faults);
  const auto verify = [&mod, &value, chosen = *option](const Project& after) {
    const auto config = after.configs.find(mod.id);
    if (config == after.configs.end() || chosen.value_in(config->second) == value) return;
    throw Error("not-allowed", {},
                fmt::format("another mod sets {} of {}", quoted(chosen.key), mod.id));
  };
  return {patch_of_one_mod("config", mod.id, patch), verify};
}

ModChange plan_mod_change(const Project& project, const Value& request) {
  const Plugin& mod = find_mod(project, request["mod"].as_text());
  if (request["enabled"].is_bool()) return plan_switch(mod, request["enabled"].as_bool());
  if (const Value& way = request["move"]; way == "earlier" || way == "later")
    return plan_move(project, mod, way == "earlier");
  if (request["option"].is_text())
    return plan_option(mod, request["option"].as_text(), request["value"]);
  if (request["reset"].as_bool()) return {patch_of_one_mod("config", mod.id, {}), {}};
  throw Error("bad-message", {}, "a `mod` message needs `enabled`, `move`, `option` or `reset`");
}

void tell_player(SaveKeeper& keeper, std::string sentence) {
  keeper.news.for_player.push_back({"changed", std::move(sentence)});
}

void warn_of_mods(SaveKeeper& keeper, const Error& error, const std::string& lead) {
  for (const Diagnostic& fault : error.diagnostics().all())
    keeper.news.for_author.warning(fault.code, fault.location, lead + fault.message);
}

}  // namespace

bool ModSwitcher::is_offered() const { return session_.parts_->mods_storage != nullptr; }

GamePtr ModSwitcher::follow_stored_choices(GamePtr game) {
  Storage& storage = *session_.parts_->mods_storage;
  SaveKeeper& keeper = *session_.saves();
  Diagnostics& warnings = keeper.news.for_author;
  try {
    if (set_aside_damaged_choices(storage, warnings)) {
      tell_player(keeper,
                  "Your choice of mods could not be read, so they are as they were at first. The "
                  "damaged file is kept.");
    }
  } catch (const Error& error) {
    warn_of_mods(keeper, error, "");
  }
  Value choices = read_mod_choices(storage, warnings);
  if (choices == game->options.mod_choices) return game;
  try {
    return open_with_choices(*game, std::move(choices), session_.stepper().crash_context());
  } catch (const Error& error) {
    warn_of_mods(keeper, error, "with your choice of mods, ");
    tell_player(
        keeper,
        "The game does not start with your choice of mods, so they are as they were at first.");
    return game;
  }
}

bool ModSwitcher::change(const Value& request) {
  if (!is_offered()) throw Error("not-allowed", {}, "this game's mods cannot be changed here");
  const GamePtr former = session_.game();
  const ModChange planned = plan_mod_change(former->project, request);
  Value choices = former->options.mod_choices;
  merge_patch(choices, planned.patch);
  const GamePtr game =
      open_with_choices(*former, std::move(choices), session_.stepper().crash_context());
  if (planned.verify) planned.verify(game->project);
  // Switching a mod off takes those that need it along. No other change may cost a running mod.
  for (const Plugin& plugin : game->project.plugins->all) {
    if (request["enabled"] != Value(false) && former->project.plugins->loaded(plugin.id) != nullptr)
      require_loaded(plugin);
  }
  session_.is_stopped() ? replace_stopped_world(game) : carry_world_over(game);
  session_.stepper().deliver_events();

  SaveKeeper& keeper = *session_.saves();
  keeper.wait();  // An autosave may be using the storage.
  try {
    store_mod_choices(*session_.parts_->mods_storage, planned.patch, keeper.news.for_author);
    return true;
  } catch (const Error& error) {
    warn_of_mods(keeper, error, "");
    return false;
  }
}

void ModSwitcher::carry_world_over(const GamePtr& game) {
  SaveKeeper& keeper = *session_.saves();
  session_.autosave();
  SaveData running = session_.save();
  running.name = "<the running world>";
  LoadReport report;
  session_.parts_->replace_world("mods", [&] {
    Diagnostics warnings;
    report = session_.stepper().load(game, running, Replacement::reload, warnings);
    keeper.news.for_author.append(warnings);
  });
  // Before the player has chosen to continue, this world is nobody's.
  if (keeper.status().offers_continue) return;
  for (std::string& sentence : report.for_player) tell_player(keeper, std::move(sentence));
}

// Its state cannot be saved, so the player gets what Continue would give.
void ModSwitcher::replace_stopped_world(const GamePtr& game) {
  SaveKeeper& keeper = *session_.saves();
  keeper.wait();
  keeper.refresh();
  const SaveStatus status = keeper.status();
  for (const Value& save : status.saves->items()) {
    if (save["problem"].as_text().empty())
      return session_.parts_->load(game, keeper.read(save["slot"].as_text()));
  }
  session_.parts_->restart(game, session_.seed());
  keeper.note_new_game();
}

}  // namespace kithost
