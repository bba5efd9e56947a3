#pragma once

#include <functional>

#include "play/population.hpp"
#include "rules/dispatcher.hpp"

namespace kits::game_engine {

using SceneChange = SceneFlowChangesItem;

/// A copy of the world's `scene-flow`, with lists that can be changed.
struct Progress {
  Name scene;
  Name previous;
  Name level;
  std::vector<Name> visited;
  bool ended = false;
  Name outcome;
  Name step;
  std::vector<SceneChange> changes;
};

/// Where something stands.
struct Spot {
  Entity scene;
  Transform pose;
};

/// The engine in one world. Each group of its members lies in the file that is named above it.
class Engine final : public Kit<Content> {
 public:
  // engine.cpp
  static Content compile(const kh::Game& game) { return Content::begin(game); }
  void setup() override;
  void restored() override;
  kh::Result<> set_tick_rate(const SetTickRate& args, const kh::Call& call);
  [[nodiscard]] int get_tick_rate() const;
  void tick_rules(const kh::Tick& tick);

  // play/reconcile.cpp
  void reconcile() override;

  // play/flow.cpp
  kh::Result<> load_scene(const LoadScene& args, const kh::Call& call);
  kh::Result<> next_scene(const NextScene& args, const kh::Call& call);
  kh::Result<> push_scene(const PushScene& args, const kh::Call& call);
  kh::Result<> pop_scene(const PopScene& args, const kh::Call& call);
  kh::Result<> set_scene(const SetScene& args, const kh::Call& call);
  kh::Result<> end_game(const EndGame& args, const kh::Call& call);
  [[nodiscard]] bool in_scene(const InScene& args) const;
  [[nodiscard]] bool has_visited(const HasVisited& args) const;
  kh::Replied get_stage(const GetStage& args, const kh::Call& call);
  std::string get_save_label(const GetSaveLabel& args, const kh::Call& call);

  // play/transitions.cpp
  void scene_enter(Entity scene) override;
  void on(const SceneStep& step);
  void on(const SceneRest& rest);
  void on(const host::AssetsReady& ready);
  void on(const host::AssetsFailed& failed);

  // play/instances.cpp
  kh::Result<Entity> spawn(const Spawn& args, const kh::Call& call);
  kh::Result<> despawn(const Despawn& args);
  kh::Result<> interact(const Interact& args, const kh::Call& call);
  kh::Result<> set_solid(const SetSolid& args);
  kh::Result<> show(const Show& args);
  kh::Result<> hide(const Hide& args);
  kh::Result<> play_clip(const PlayClip& args);
  kh::Result<> stop_clip(const StopClip& args);
  kh::Result<> set_talk(const SetTalk& args);
  kh::Result<> set_component(const SetComponent& args);
  [[nodiscard]] bool exists(const Exists& args) const;
  [[nodiscard]] bool has_tag(const HasTag& args) const;

  // play/space.cpp
  kh::Result<> teleport(const Teleport& args, const kh::Call& call);
  [[nodiscard]] Entity space_scene_of(const SpaceSceneOf& args) const;
  kh::Result<> space_move(const SpaceMove& args);
  kh::Result<SpaceLocateResult> space_locate(const SpaceLocate& args, const kh::Call& call) const;

  // play/zones.cpp
  [[nodiscard]] bool in_zone(const InZone& args) const;
  void zones();

  // play/scripting.cpp
  kh::Result<> set_state(const SetState& args, const kh::Call& call);
  kh::Result<> add_state(const AddState& args, const kh::Call& call);
  void enable_script(const EnableScript& args);
  void disable_script(const DisableScript& args);
  kh::Result<bool> call(const Call& args, const kh::Call& caller);
  kh::Result<> emit(const Emit& args);
  void notify(const Notify& args, const kh::Call& call);
  std::string get_text(const GetText& args, const kh::Call& call);
  std::string text_resolve(const TextResolve& args, const kh::Call& call);
  kh::Result<std::string> text_fill(const TextFill& args, const kh::Call& call);
  void on(const Resume& waiting);
  void on(const HookLoop& loop);
  kh::Result<bool> rules_test(const RulesTest& args, const kh::Call& call);
  kh::Result<kh::Replied> rules_run(const RulesRun& args, const kh::Call& call);
  kh::Result<kh::Replied> rules_evaluate(const RulesEvaluate& args, const kh::Call& call);
  kh::Result<std::vector<Entity>> rules_select(const RulesSelect& args) const;
  kh::Result<bool> rules_applies(const RulesApplies& args) const;

  // text/filling.cpp
  [[nodiscard]] kh::Replied get_translations() const;

  // play/quests.cpp
  kh::Result<> start_quest(const StartQuest& args);
  kh::Result<> complete_quest(const CompleteQuest& args);
  kh::Result<> fail_quest(const FailQuest& args);
  kh::Result<> set_quest(const SetQuest& args);
  kh::Result<> advance_objective(const AdvanceObjective& args);
  kh::Result<> complete_objective(const CompleteObjective& args);
  [[nodiscard]] bool quest_is(const QuestIs& args) const;
  kh::Replied get_quests(const GetQuests& args, const kh::Call& call);

  // play/data.cpp
  kh::Result<> patch_data(const PatchData& args);
  kh::Result<> add_data(const AddData& args);
  kh::Result<> remove_data(const RemoveData& args);
  kh::Result<> set_config(const SetConfig& args);
  kh::Result<> set_setting(const SetSetting& args);
  [[nodiscard]] kh::Replied get_settings() const;

 private:
  // play/reconcile.cpp
  std::vector<Population::Member> populate(const Renames& renames);
  void run_migrations(const Node& indexes);
  [[nodiscard]] std::vector<Entity> find_lost_scenes() const;
  void park_lost_instances(const std::vector<Population::Member>& members,
                           const std::vector<Entity>& lost_scenes);
  void bring_home(const Population::Member& member);
  void park_lost_archetypes() const;

  // play/rescue.cpp
  /// Takes play out of scenes that the game no longer has, and gives it somewhere to go on.
  void leave_lost_scenes(const std::vector<Entity>& lost);
  void return_to_known_scene(Progress flow);

  // play/flow.cpp
  [[nodiscard]] Progress progress() const;
  void keep(const Progress& progress) const;
  kh::Result<SceneChange> ask_for(const char* how, Name scene, Name entry, Entity actor) const;
  void enqueue(const SceneChange& change);
  [[nodiscard]] bool is_loaded(Entity scene) const;
  [[nodiscard]] bool is_held(Entity scene) const;

  // play/transitions.cpp
  void begin_change(Progress& flow);
  void clear_the_way(Progress& flow);
  void enter(Progress& flow);
  [[nodiscard]] bool has_position(Entity entity) const;
  void arrive(Progress& flow, bool is_resumed);
  void pop(Progress& flow);
  void go_on(Progress& flow, const char* step) const;
  void finish_change(Progress& flow) const;
  /// Undoes what a pushed scene did to the `others`, which stay. `between` runs first.
  void uncover(Progress& flow, Entity pushed, const std::vector<Entity>& others,
               const std::function<void()>& between);
  void cover_others(Entity scene, Name below, Entity traveller) const;
  void leave(Entity scene, Name to);
  Entity make_scene(const ScenePlan& plan);
  [[nodiscard]] Entity traveller_of(const SceneChange& change) const;

  // play/instances.cpp
  kh::Result<> change_instance(Entity target, Name field, const Value& value);
  void grant_gifts(Entity giver, Entity taker) const;

  // play/space.cpp
  /// The scene that it stands in.
  [[nodiscard]] Entity scene_around(Entity entity) const;
  [[nodiscard]] std::optional<Spot> find_place(std::string_view place, Entity scene,
                                               const kh::Call& call) const;
  /// From the arguments `place`, `at`, `yaw` and `scene`, over where it is by default.
  kh::Result<Spot> choose_spot(Spot spot, kh::Text place, kh::List<double> at,
                               std::optional<double> yaw, Name scene, const kh::Call& call) const;
  void put_at(Entity entity, const Transform& pose);

  // play/zones.cpp
  /// With an entity, only that is looked at.
  void update_zones(const kh::Scope& scope, Entity only = {});
  void empty_zones(Entity scene) const;

  // play/scripting.cpp
  kh::Result<> write_state(const Value& values, const kh::Call& call, bool adds);
  void switch_script(Name script, bool is_enabled);
  template <class Args, class Body>
  auto with_code(const Args& args, Code::Kind kind, const kh::Call& call, Body body)
      -> decltype(body(std::declval<const Code&>()));

  // play/quests.cpp
  [[nodiscard]] const QuestPlan& quest(Name id) const;
  [[nodiscard]] Name status_of(const QuestPlan& plan) const;
  kh::Result<> change_quest(Name id, Name from, Name to);
  kh::Result<> count_objective(Name id, Name objective, std::int64_t by);
  [[nodiscard]] bool has_met_objectives(const QuestPlan& plan) const;
  /// Completes each active quest that an edit has left with nothing to do.
  void complete_edited_quests();

  // play/data.cpp
  kh::Result<> edit(std::uint64_t how, kh::Text target, const Value& value);

  std::optional<Interpreter> interpreter_;
  std::optional<Dispatcher> dispatcher_;
  // Spare memory for `update_zones`.
  std::vector<Entity> inside_;
  std::vector<Entity> were_inside_;
};

}  // namespace kits::game_engine
