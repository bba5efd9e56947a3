#pragma once

#include <map>

#include "../signature.hpp"

namespace kits::game_engine {

/// The paths that lead into what kits declare, rather than to free-form fields or variables.
class TypedPaths {
 public:
  struct Found {
    const Signature* component = nullptr;
    const kh::FieldInfo* field = nullptr;  ///< Null when the path names only the component.
    std::string_view rest;                 ///< What follows, with no dot before it.
  };

  void gather(const kh::Game& game);

  /// For a path from an entity, such as "transform.x". `component` is null when it is free-form.
  [[nodiscard]] Found find(std::string_view field) const;
  /// What "KIT.COMPONENT" or "KIT.COMPONENT.FIELD" may have been called, by `renamedFrom`.
  [[nodiscard]] Words former_paths(const kh::Context& context, std::string_view path) const;
  /// Whether a whole path leads to a field of a kit's state.
  [[nodiscard]] bool is_state(std::string_view path) const;
  [[nodiscard]] bool begins_state(std::string_view root) const;

  /// The manifest's entry for the field at a whole path, such as "self.instance.layer". Else null.
  [[nodiscard]] Node entry_at(const kh::Context& context, std::string_view path) const;

  [[nodiscard]] Words state_paths() const;
  [[nodiscard]] Words field_paths() const;

 private:
  struct Target {
    std::size_t component;
    const kh::FieldInfo* field;
  };

  void add_component(const kh::Game& game, const Signature& component);

  std::vector<Signature> components_;
  std::map<std::string, Target, std::less<>> fields_;
  std::map<std::string, Node, std::less<>> state_;  ///< Each with its entry in the manifest.
};

}  // namespace kits::game_engine
