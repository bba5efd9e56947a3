#pragma once

#include <span>

#include "program.hpp"

namespace kits::game_engine {

/// What a rule asked for cannot be done as it is written. It stops that rule, and is logged.
struct Fault {
  Name code;
  std::string message;
  bool is_past_limit = false;  ///< Then a plugin's script is switched off for it.
};

inline Fault past_limit(std::string message, Name code = refusals::bad_value) {
  return {code, std::move(message), true};
}

/// Whole numbers stay whole for as long as the result is and fits. Each throws Fault.
Value calculate(const kh::World& world, Expression::Op op, const Value& left, const Value& right);
bool compare(const kh::World& world, Comparison comparison, const Value& left, const Value& right);

}  // namespace kits::game_engine
