#pragma once

#include "../rules/program.hpp"
#include "../shortlist.hpp"
#include "../text/texts.hpp"
#include "blueprint.hpp"
#include "renames.hpp"

namespace kits::game_engine {

/// A scene's document, with what other kits have added. The world has one too.
struct ScenePlan {
  Name id;
  Name kind;
  Name next;  ///< Its own, or the one after it in the order.
  bool is_kept = true;
  std::vector<Blueprint> instances;
  std::map<std::string, Transform, std::less<>> entries;
  std::map<std::string, Transform, std::less<>> places;  ///< Entries, zones and named instances.
  Name default_entry;
  Uses uses;
  Node source;

  [[nodiscard]] bool is_world() const { return kind.is("world"); }
};

struct Flow {
  Name start;
  Name menu;
  Name loading;
  Name end;
};

/// A way to a scene that a rule or a hook opens.
struct Link {
  Name from;  ///< None for anywhere.
  Name to;    ///< None when it is worked out in play.
  std::string label;

  auto operator<=>(const Link&) const = default;
};

struct QuestPlan {
  struct Objective {
    Name id;
    std::string_view text;
    std::int32_t count = 1;
    bool is_optional = false;
    kh::Path progress;
  };

  Name id;
  std::string_view title;
  std::string_view text;
  kh::Path status;
  std::vector<Objective> objectives;
};

/// All that worlds share. Other kits hand theirs in as they compile, and `finish` compiles it all.
class Content {
 public:
  static Content begin(const kh::Game& game);
  void finish(const kh::Game& game);

  std::uint32_t rules_scope(const RulesScope& args, const kh::Game& game);
  std::uint32_t rules_conditions(const RulesConditions& args, const kh::Game& game);
  std::uint32_t rules_actions(const RulesActions& args, const kh::Game& game);
  std::uint32_t rules_expression(const RulesExpression& args, const kh::Game& game);
  std::uint32_t rules_query(const RulesQuery& args, const kh::Game& game);
  std::uint32_t text_check(const TextCheck& args, const kh::Game& game);
  void instances_add_kind(const InstancesAddKind& args, const kh::Game& game);
  void instances_add_to_scene(const InstancesAddToScene& args, const kh::Game& game);
  static kh::Replied instances_authored(const InstancesAuthored& args, const kh::Game& game);
  [[nodiscard]] kh::Replied instances_with_component(const InstancesWithComponent& args,
                                                     const kh::Game& game) const;
  static kh::Replied archetypes_list(const ArchetypesList& args, const kh::Game& game);
  static std::vector<Name> archetypes_with_component(const ArchetypesWithComponent& args,
                                                     const kh::Game& game);

  [[nodiscard]] const ScenePlan* scene(Name id) const {
    const auto found = scene_indexes.find(id);
    return found != scene_indexes.end() ? &scenes[found->second] : nullptr;
  }

  /// The `on` and `when` of another kit's scope.
  struct ForeignScope {
    Node on;
    Node when;
  };

  TypedPaths typed;
  Texts texts;
  std::map<Name, std::optional<kh_id>> kinds;  ///< Each with its factory.
  std::map<Name, Blueprint> archetypes;
  std::map<Name, Words> sprite_clips;
  std::optional<kh::Path> own_sprite;  ///< If some kit has sprites.
  ScenePlan world;
  std::vector<ScenePlan> scenes;  ///< By id.
  std::map<Name, std::size_t> scene_indexes;
  Facts variables;
  std::vector<QuestPlan> quests;
  Flow flow;
  Node save_label;
  Program program;
  kh::Path player;
  std::multimap<Name, Node> additions;  ///< To scenes.
  std::vector<ForeignScope> foreign_scopes;

 private:
  std::uint32_t add_code(Code::Kind kind, std::uint32_t scope, const Value& source,
                         const kh::Game& game);
};

// The steps of `finish`, in order.
void read_archetypes(const kh::Game& game, Content& content);
void read_scenes(const kh::Game& game, Content& content);
void read_quests(const kh::Game& game, Content& content);
void declare_saved_names(const kh::Game& game, const Content& content);
std::set<Link> compile_rules(const kh::Game& game, Content& content);
void declare_scenes(const kh::Game& game, Content& content, const std::set<Link>& links);

}  // namespace kits::game_engine
