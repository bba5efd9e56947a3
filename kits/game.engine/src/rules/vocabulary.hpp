#pragma once

#include "../content/content.hpp"

namespace kits::game_engine {

/// What rules may name: entities, their fields and variables. It finds the slips among them.
class Vocabulary {
 public:
  using Paths = std::set<std::string, std::less<>>;

  struct Placed {
    const ScenePlan* scene;
    const Blueprint* blueprint;
  };

  Vocabulary(const kh::Game& game, const Content& content);

  /// For an entity that a rule spawns by name. `archetype` may be unknown.
  void expect(std::string_view name, Name archetype);
  /// For a field that a `spawn` sets.
  void expect_field(std::string_view field) { written_.emplace(field); }
  /// For a name that some `let` or `as` gives.
  void expect_local(std::string_view name) { locals_.emplace(name); }
  /// Tells the host of the places, entities, tags and clips that manifests may mention.
  void define_names() const;

  /// By name, or by "scene/name".
  [[nodiscard]] bool is_entity(std::string_view name) const;
  [[nodiscard]] bool is_variable(std::string_view root) const;
  [[nodiscard]] std::vector<Placed> instances_named(std::string_view name) const;
  [[nodiscard]] std::vector<Placed> instances_of(const Selector& selector) const;
  /// All entries, zones and named instances: as SCENE/NAME if `place` is written so.
  [[nodiscard]] const Paths& places(std::string_view place) const {
    return place.find('/') != std::string_view::npos ? qualified_places_ : places_;
  }
  /// The scenes in which such entities are. None when they may be anywhere.
  [[nodiscard]] std::set<Name> homes_of(const Selectors& selectors) const;
  [[nodiscard]] bool declares(const Selectors& owners, std::string_view field) const;

  /// Whether a path that begins with no entity names a variable, a kit's state or anyone's field.
  [[nodiscard]] bool may_be_read(std::string_view path) const;

  /// The first value of a free-form field, if all who declare it agree on its type. Else null.
  [[nodiscard]] Value first_value(const Selectors& owners, std::string_view field) const;

  void report_entity(const Node& where, std::string_view name, const Words& locals) const;
  void check_tag(const Node& tag) const;
  /// For a whole path that begins with no entity.
  void check_loose(const Node& where, std::string_view path, const Words& locals) const;
  /// With no owners it may be any entity's. Reads are judged last, when every write is known.
  void note_field(const Node& where, std::string path, const Selectors& owners, std::string field,
                  bool is_write);
  /// The `set` of an instance or a `spawn`, which is also judged last.
  void note_set(const Node& set, Name archetype) { sets_.emplace_back(set, archetype); }
  /// An {archetype} or a {tag} that is entered or left, which is also judged last.
  void note_zone(const Node& choice) { zones_.push_back(choice); }
  /// For a rule that may make anything a zone.
  void expect_zones() { are_zones_made_ = true; }
  void check_fields() const;

 private:
  struct FieldUse {
    Node where;
    std::string path;
    Selectors owners;
    std::string field;
    bool is_write;
  };

  [[nodiscard]] std::vector<const Blueprint*> blueprints_of(const Selectors& owners) const;
  /// Whether a path is, holds or lies in one of these.
  static bool has_path(const Facts& facts, std::string_view path);
  static bool has_path(const Paths& paths, std::string_view path);
  void check_field(const FieldUse& use) const;
  void check_zone(const Node& choice) const;

  // hints.cpp
  void check_set(const Node& set, Name archetype) const;
  /// What to write instead, for a path that begins with something that is neither an entity nor a
  /// variable, such as a setting.
  [[nodiscard]] std::optional<std::string> hint_for_stray(std::string_view path) const;

  const kh::Game& game_;
  const Content& content_;
  std::multimap<Name, Placed> named_;
  std::multimap<Name, Placed> by_archetype_;
  std::multimap<Name, Placed> by_tag_;
  std::multimap<Name, const Blueprint*> archetypes_by_tag_;
  std::map<Name, Name> expected_;  ///< Each with its archetype, if that is known.
  Paths entity_names_{"self", "actor", "player", "world"};
  Paths qualified_names_;  ///< As SCENE/NAME.
  Paths places_;
  Paths qualified_places_;
  Paths tags_;
  Facts any_entitys_;
  Paths written_;
  Paths read_;
  Paths locals_;
  std::vector<FieldUse> uses_;
  std::vector<std::pair<Node, Name>> sets_;
  std::vector<Node> zones_;
  bool are_zones_made_ = false;
};

}  // namespace kits::game_engine
