#include "runtime/settings.hpp"

#include "runtime/world.hpp"
#include "store/values.hpp"

namespace kithost {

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

}  // namespace kithost
