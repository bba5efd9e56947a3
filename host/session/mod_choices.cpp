#include "session/mod_choices.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "documents/documents.hpp"
#include "project/mods.hpp"
#include "runtime/game.hpp"

namespace kithost {
namespace {

bool has_entry(const Storage& storage, const std::string& name) {
  return std::ranges::count(storage.list(), name, &Storage::Entry::name) != 0;
}

// Other keys are kept and passed over, since a later version may have written them.
bool has_shape_of_choices(const Value& choices) {
  const Value& enabled = choices["enabled"];
  const Value& order = choices["order"];
  const Value& config = choices["config"];
  return choices.is_map() && (enabled.is_null() || enabled.is_map()) &&
         (order.is_null() || order.is_list()) && (config.is_null() || config.is_map()) &&
         std::ranges::all_of(enabled.members(), &Value::is_bool, &Member::value) &&
         std::ranges::all_of(order.items(), &Value::is_text) &&
         std::ranges::all_of(config.members(), &Value::is_map, &Member::value);
}

/// Null when there is no file, and nothing when it is damaged. Throws Error if it cannot be read.
std::optional<Value> parse_mod_choices(const Storage& storage, Diagnostics& faults) {
  if (!has_entry(storage, mod_choices_name)) return Value();
  std::optional<Value> choices =
      parse_json(storage.read(mod_choices_name), storage.locate(mod_choices_name), faults);
  if (!choices || has_shape_of_choices(*choices)) return choices;
  faults.error("wrong-type", choices->location,
               "this is not {enabled: {ID: true or false}, order: [ID], config: {ID: {...}}}");
  return std::nullopt;
}

void warn_of_choices(const Diagnostics& faults, std::string_view outcome, Diagnostics& warnings) {
  for (const Diagnostic& fault : faults.all())
    warnings.warning(fault.code, fault.location, fmt::format("{}; {}", fault.message, outcome));
}

}  // namespace

Value read_mod_choices(const Storage& storage, Diagnostics& warnings) {
  Diagnostics faults;
  try {
    if (std::optional<Value> choices = parse_mod_choices(storage, faults)) return *choices;
  } catch (const Error& error) {
    faults.append(error.diagnostics());
  }
  warn_of_choices(faults, "your choice of mods is not used", warnings);
  return {};
}

bool set_aside_damaged_choices(Storage& storage, Diagnostics& warnings) {
  Diagnostics faults;
  if (parse_mod_choices(storage, faults)) return false;
  std::string name;
  for (int number = 1; name.empty() || has_entry(storage, name); ++number)
    name = fmt::format("mods.choices.damaged-{}.json", number);
  storage.write(name, storage.read(mod_choices_name), storage.now());
  storage.remove(mod_choices_name);
  warn_of_choices(faults, "your choice of mods was moved to " + storage.locate(name), warnings);
  return true;
}

void store_mod_choices(Storage& storage, const Value& patch, Diagnostics& warnings) {
  set_aside_damaged_choices(storage, warnings);
  Diagnostics told_already;
  Value choices = parse_mod_choices(storage, told_already).value_or(Value());
  merge_patch(choices, patch);
  storage.write(mod_choices_name, to_json(choices, 2) + "\n", storage.now());
}

GamePtr open_with_choices(const Game& game, Value choices, CrashContext* crash_context) {
  GameOptions options = game.options;
  options.mod_choices = std::move(choices);
  Diagnostics faults;
  if (GamePtr opened =
          open_game(game.environment, game.project.folder, options, faults, crash_context))
    return opened;
  Diagnostics errors;
  for (const Diagnostic& fault : faults.all()) {
    if (fault.severity == Severity::error) errors.add(fault);
  }
  throw Error(errors);
}

GamePtr open_as_recorded(const GamePtr& game, const Value& recorded, CrashContext* crash_context) {
  if (choices_in_force(*game->project.plugins) == recorded) return game;
  GameOptions options = game->options;
  options.mod_choices = recorded;
  if (options.mods) {
    ModsFolder then = *options.mods;
    std::erase_if(then.mods, [&](const ModsFolder::Mod& mod) {
      return recorded["enabled"].find(mod.id) == nullptr;
    });
    options.mods = std::make_shared<const ModsFolder>(std::move(then));
  }
  Diagnostics unheard;  // The replay itself reports each kit and document that differs.
  const GamePtr opened =
      open_game(game->environment, game->project.folder, options, unheard, crash_context);
  return opened ? opened : game;
}

}  // namespace kithost
