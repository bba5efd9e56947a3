#pragma once

#include "project/project.hpp"

namespace kithost {

/// Decides a patch's `with` and `if`.
class PatchConditions {
 public:
  /// `overrides` maps kit ids to the merge patches that will be laid over their configs.
  PatchConditions(const Project& project, const Value& overrides, Diagnostics& diagnostics)
      : project_(project), overrides_(overrides), diagnostics_(diagnostics) {}

  /// Whether the game has every kit and plugin that the patch waits for.
  [[nodiscard]] bool has_partners(const Value& patch) const;
  /// Why the patch does not apply. Empty when it does. Throws Error.
  std::string why_idle(const Value& patch, const Manifest* author);
  /// For when a config has been patched.
  void forget_configs() { configs_.clear(); }

 private:
  bool holds(const Value& condition);
  const Value& read_variable(const Value& name, const Value*& schema);
  void check_choice(const Value& schema, const Value& operand);
  const Value& config_of(const Manifest& kit);
  void check_spelling(std::string_view partner, const Location& where, const Manifest* unmeant);

  const Project& project_;
  const Value& overrides_;
  Diagnostics& diagnostics_;
  std::map<std::string, Value> configs_;  ///< With overrides and defaults.
  std::vector<std::string> readings_;     ///< Of the condition in hand, as "config.a.b is 3".
};

}  // namespace kithost
