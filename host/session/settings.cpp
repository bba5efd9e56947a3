#include "session/settings.hpp"

#include <fmt/format.h>
#include "documents/documents.hpp"

#include <array>
#include <cstdlib>

#include "platform/folders.hpp"
#include "platform/atomic_file.hpp"
#include "store/values.hpp"

namespace kithost {
namespace {

namespace fs = std::filesystem;

/// Empty when the user has no home.
fs::path settings_file(const Game& game) {
  const fs::path folder = user_folder();
  if (folder.empty()) return {};
  return folder / "settings" / (escape_file_name(game.project.id) + ".json");
}

void add_as_warnings(const Diagnostics& faults, std::string_view outcome, Diagnostics& notices) {
  for (Diagnostic fault : faults.all()) {
    fault.severity = Severity::warning;
    fault.message = fmt::format("{}, so {}", fault.message, outcome);
    notices.add(std::move(fault));
  }
}

std::optional<Value> read_choices(const fs::path& file, Diagnostics& faults) {
  std::error_code error;
  if (!fs::exists(file, error)) return Value::map();
  std::optional<Value> choices = read_document(file, file.string(), faults);
  if (!choices || choices->is_map()) return choices;
  if (choices->is_null()) return Value::map();
  faults.error("wrong-type", choices->location, "settings are a map from names to values");
  return std::nullopt;
}

}  // namespace

const Value& chosen_value(const Setting& setting, const Value* choice) {
  Diagnostics ignored;
  const bool fits = choice != nullptr && setting.schema.validate(*choice, "", ignored);
  return fits ? *choice : setting.source["default"];
}

Value describe_settings(const World& world) {
  Value all = Value::map();
  for (const auto& [name, setting] : world.game.settings) {
    all.set(name, canonical(chosen_value(setting, world.user.settings.find(name))));
  }
  return all;
}

Value read_settings(const Game& game, Diagnostics& notices) {
  if (game.settings.empty()) return Value::map();
  Diagnostics faults;
  Value choices = read_choices(settings_file(game), faults).value_or(Value::map());
  for (const auto& [name, setting] : game.settings) {
    if (const Value* choice = choices.find(name))
      setting.schema.validate(*choice, quoted(name), faults);
  }
  add_as_warnings(faults, "the default is used", notices);
  return choices;
}

void write_settings(const Game& game, const Value& changes, Diagnostics& notices) {
  const fs::path file = settings_file(game);
  Diagnostics faults;
  if (file.empty()) {
    faults.error("unwritable-file", {}, "there is no folder for settings",
                 "set HOME or XDG_CONFIG_HOME");
  } else if (std::optional<Value> choices = read_choices(file, faults)) {
    for (const Member& change : changes.members()) {
      if (change.value.is_null()) {
        choices->erase(change.key);
      } else {
        choices->set(change.key, change.value);
      }
    }
    const std::string text = to_json(*choices, 2);
    try {
      write_atomically(file, std::array<std::string_view, 2>{text, "\n"});
    } catch (const Error& error) {
      faults.append(error.diagnostics());
    }
  }
  add_as_warnings(faults, "the setting lasts only for this run", notices);
}

}  // namespace kithost
