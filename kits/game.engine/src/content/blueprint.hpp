#pragma once

#include <map>
#include <set>

#include "typed_paths.hpp"

namespace kits::game_engine {

/// A document, by its kind as "KIT.NAME" and its id, or an asset.
using Uses = std::set<std::pair<std::string, std::string>>;

/// One value that content gives an instance, or a variable.
struct Fact {
  kh::Path path;
  Value value;
  bool is_typed = false;
  bool is_default = false;  ///< A new entity has it already. It is noted in case it changes.
};
/// By path, in one spelling.
using Facts = std::map<std::string, Fact, std::less<>>;

/// All that is needed to make one instance. An archetype is one that has no place yet.
struct Blueprint {
  Name id;
  Name key;  ///< Names it among its scene's, even when it has no id.
  // These three, with the archetype, tell it again in a save when it has no id.
  std::int64_t number = 0;  ///< Of the map's object that it is.
  Name place;               ///< Its `at` or `place`, as text.
  Name author;              ///< The plugin that put it there.
  Name archetype;
  Name kind;
  std::vector<Name> tags;
  std::optional<Transform> transform;
  std::map<std::string, kh_id> components;
  Facts facts;
  Uses uses;
  Words clips;
  Node source;

  void add(const Signature& component) {
    components.emplace(component.qualified_name(), component.id());
  }

  /// Sets a field by its path from the entity, and adds the component that has it. Gives why it
  /// cannot, or nothing. While compiling, a value that does not fit is reported as well.
  struct Objection {
    std::string message;
    std::string hint;
    bool is_reported = false;
  };
  [[nodiscard]] std::optional<Objection> set(const kh::Context& context, const TypedPaths& typed,
                                             const std::string& field, const Node& value);
};

/// Adds a value as one fact for each leaf, over any that it replaces. `root` goes before each path.
/// Gives the first key that cannot be part of a path, if any.
std::optional<std::string> add_free_facts(const kh::Context& context, Facts& facts,
                                          const std::string& root, const std::string& path,
                                          const Node& value);

}  // namespace kits::game_engine
