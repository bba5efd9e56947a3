#include "session/settings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "documents/documents.hpp"
#include "platform/folders.hpp"

namespace kithost {
namespace {

std::string settings_name(const Game& game) { return escape_file_name(game.project.id) + ".json"; }

void add_as_warnings(const Diagnostics& faults, std::string_view outcome, Diagnostics& notices) {
  for (Diagnostic fault : faults.all()) {
    fault.severity = Severity::warning;
    fault.message = fmt::format("{}, so {}", fault.message, outcome);
    notices.add(std::move(fault));
  }
}

std::optional<Value> read_choices(const Storage& storage, const std::string& name,
                                  Diagnostics& faults) {
  std::optional<Value> choices;
  try {
    if (std::ranges::count(storage.list(), name, &Storage::Entry::name) == 0) return Value::map();
    choices = parse_json(storage.read(name), storage.locate(name), faults);
  } catch (const Error& error) {
    faults.append(error.diagnostics());
  }
  if (!choices || choices->is_map()) return choices;
  if (choices->is_null()) return Value::map();
  faults.error("wrong-type", choices->location, "settings are a map from names to values");
  return std::nullopt;
}

}  // namespace

Value read_settings(const Game& game, Storage* storage, Diagnostics& notices) {
  if (game.settings.empty() || storage == nullptr) return Value::map();
  Diagnostics faults;
  Value choices = read_choices(*storage, settings_name(game), faults).value_or(Value::map());
  for (const auto& [name, setting] : game.settings) {
    if (const Value* choice = choices.find(name))
      setting.schema.validate(*choice, quoted(name), faults);
  }
  add_as_warnings(faults, "the default is used", notices);
  return choices;
}

void write_settings(const Game& game, Storage* storage, const Value& changes,
                    Diagnostics& notices) {
  Diagnostics faults;
  if (storage == nullptr) {
    faults.error("unwritable-file", {}, "there is no folder for settings",
                 "set HOME or XDG_CONFIG_HOME");
  } else if (std::optional<Value> choices = read_choices(*storage, settings_name(game), faults)) {
    for (const Member& change : changes.members()) {
      if (change.value.is_null()) {
        choices->erase(change.key);
      } else {
        choices->set(change.key, change.value);
      }
    }
    try {
      storage->write(settings_name(game), to_json(*choices, 2) + "\n", storage->now());
    } catch (const Error& error) {
      faults.append(error.diagnostics());
    }
  }
  add_as_warnings(faults, "the setting lasts only for this run", notices);
}

}  // namespace kithost
