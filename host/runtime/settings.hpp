#pragma once

#include "documents/value.hpp"

namespace kithost {

struct Setting;
class World;

/// The user's choice if there is one and it still fits, else the default.
const Value& chosen_value(const Setting& setting, const Value* choice);
/// Every setting's value, by name.
Value describe_settings(const World& world);

}  // namespace kithost
