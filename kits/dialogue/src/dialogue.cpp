#include <optional>
#include <string>
#include <vector>

#include "conversations.hpp"

namespace kits::dialogue {

class Dialogue final : public Kit<Dialogues> {
 public:
  // A node that a write by path has made up is dealt with at once, as a load would deal with it.
  void setup() override {
    talks_.emplace(world, shared());
    world.watch(own_paths);
  }

  void restored() override { talks_.emplace(world, shared()); }

  void reconcile() override {
    for (const Conversation& talk : talks_->all()) {
      if (shared().find(talk.id, talk.node) != nullptr) continue;
      world.warning(codes::missing_content,
                    world.format("the dialogue {} no longer has the node {:?}", talk.id, talk.node),
                    "the conversation that was there has ended");
      talks_->end(talk, names::interrupted);
    }
  }

  void tidy() {
    if (state().id) talks_->end_the_dead();
  }

  void on(const game_engine::Despawned& /*event*/) { tidy(); }

  void on(const host::PathChange& change) {
    if (!change.entity && change.path.is(own_paths)) reconcile();
  }

  void on(const game_engine::SceneLeft& left) {
    const kh::Entity scene = world.scene(left.scene);
    for (const Conversation& talk : talks_->all()) {
      if (scene && world.alive(talk.target) && world.scene_of(talk.target) == scene) {
        talks_->end(talk, names::interrupted);
      }
    }
  }

  void on(const game_engine::InteractEvent& used) {
    const auto instance = world.find<game_engine::Instance>(used.target);
    if (!instance || shared().find(instance->talk) == nullptr) return;
    const auto talk = talks_->of(used.actor);
    if (talk && talk->target == used.target && talks_->node_of(*talk) && !is_at_end(*talk)) return;
    const auto begun = begin({.id = instance->talk, .target = used.target, .actor = used.actor});
    if (begun.refused() && world.is_explaining()) world.explain({}, begun.refusal().message);
  }

  kh::Result<> start_dialogue(const StartDialogue& args, const kh::Call& call) {
    const bool is_someone = call.self != call.actor && call.self != kh::world_entity &&
                            world.alive(call.self) && !world.scene_info(call.self);
    const kh::Entity target = args.target || !is_someone ? args.target : call.self;
    return begin({.id = args.dialogue, .target = target, .actor = call.actor});
  }

  kh::Result<bool> choose(const Choose& args, const kh::Call& call) {
    const auto talk = current(call);
    if (talk.refused()) return talk.refusal();
    const std::vector<Choice>& choices = talks_->node_of(*talk)->choices;
    const auto choice = std::ranges::find(choices, args.choice, &Choice::id);
    if (choice == choices.end()) {
      std::vector<kh::Name> known;
      for (const Choice* each : offered(*talk)) known.push_back(each->id);
      return kh::refuse(refusals::no_such_choice, world.unknown("choice", args.choice, known));
    }
    if (!talks_->holds(choice->conditions, *talk)) {
      return kh::refuse(refusals::choice_unavailable,
                        world.format("the choice {:?} is not offered now", args.choice));
    }
    BeforeDialogueChoice hook{.dialogue = talk->id,
                              .node = talk->node,
                              .choice = args.choice,
                              .target = talk->target,
                              .actor = talk->actor};
    kh::Result<> verdict = talks_->may_act();
    if (verdict.ok()) verdict = talks_->ask(hook, *talk);
    if (verdict.ok() && choice->next.empty()) verdict = talks_->may_end(*talk, names::finished);
    if (verdict.refused()) return verdict.refusal();
    return talks_->choose(*talk, *choice);
  }

  kh::Result<> continue_dialogue(const ContinueDialogue& /*args*/, const kh::Call& call) {
    const auto talk = current(call);
    if (talk.refused()) return talk.refusal();
    if (!offered(*talk).empty()) {
      return kh::refuse(refusals::must_choose, "there are choices; answer with `choose`");
    }
    const Node* next = talks_->follow(talks_->node_of(*talk)->next, *talk);
    auto verdict = next != nullptr ? talks_->may_act() : talks_->may_end(*talk, names::finished);
    if (verdict.ok()) talks_->go(*talk, next);
    return verdict;
  }

  kh::Result<> end_dialogue(const EndDialogue& /*args*/, const kh::Call& call) {
    const auto talk = current(call);
    if (talk.refused()) return talk.refusal();
    const kh::Name reason = is_at_end(*talk) ? names::finished : names::left;
    auto verdict = talks_->may_end(*talk, reason);
    if (verdict.ok()) talks_->end(*talk, reason);
    return verdict;
  }

  [[nodiscard]] bool in_dialogue(const InDialogue& args, const kh::Call& call) const {
    const auto talk = current(call);
    return talk.ok() && (!args.dialogue || talk->id == args.dialogue);
  }

  [[nodiscard]] kh::Replied get_dialogue(const GetDialogue& /*args*/, const kh::Call& call) const {
    const auto talk = current(call);
    if (talk.refused()) return world.reply<GetDialogue>({});
    const auto resolve = [&](std::string_view text) {
      if (text.empty()) return kh::Text();
      return *world.call(
          game_engine::TextResolve{.text = text, .self = talk->target, .actor = talk->actor});
    };
    const Node& node = *talks_->node_of(*talk);
    const std::string_view target_name =
        talk->target ? world.view(world.name_of(talk->target)) : "";
    std::vector<GetDialogueResultChoicesItem> choices;
    for (const Choice* choice : offered(*talk))
      choices.push_back({choice->id, resolve(choice->text)});
    return world.reply<GetDialogue>(
        {.active = true,
         .id = talk->id,
         .node = talk->node,
         .target = talk->target,
         .speaker = resolve(node.speaker.empty() ? target_name : node.speaker),
         .text = resolve(node.text),
         .choices = choices});
  }

 private:
  static constexpr const char* own_paths = "dialogue";

  [[nodiscard]] kh::Result<Conversation> current(const kh::Call& call) const {
    const auto talk = talks_->of(call.actor);
    if (talk && talks_->node_of(*talk) != nullptr) return *talk;
    return kh::refuse(refusals::not_talking, "no conversation is going on");
  }

  [[nodiscard]] std::vector<const Choice*> offered(const Conversation& talk) const {
    std::vector<const Choice*> choices;
    for (const Choice& choice : talks_->node_of(talk)->choices) {
      if (talks_->holds(choice.conditions, talk)) choices.push_back(&choice);
    }
    return choices;
  }

  /// Whether its last words are showing.
  [[nodiscard]] bool is_at_end(const Conversation& talk) const {
    const Node* node = talks_->node_of(talk);
    return node != nullptr && node->choices.empty() && node->next.empty();
  }

  kh::Result<> begin(Conversation talk) {
    if (talk.actor && !world.alive(talk.actor)) {
      return kh::refuse(refusals::no_such_actor, "the one who would talk is dead");
    }
    if (auto verdict = talks_->may_act(); verdict.refused()) return verdict;
    BeforeDialogueStart hook{.dialogue = talk.id, .target = talk.target, .actor = talk.actor};
    if (auto verdict = talks_->ask(hook, talk); verdict.refused()) return verdict;
    talk.id = hook.dialogue;
    const Document* document = shared().find(talk.id);
    if (document == nullptr) {
      return kh::refuse(
          refusals::no_such_dialogue,
          world.format("a hook chose the dialogue {:?}, which the game lacks", talk.id));
    }
    const Node* opening = talks_->follow(document->start, talk);
    if (opening == nullptr) {
      return kh::refuse(refusals::nothing_to_say,
                        world.format("no opening node of the dialogue {} holds", talk.id));
    }
    if (auto verdict = make_way(talk.actor); verdict.refused()) return verdict;
    world.emit(DialogueStart{.dialogue = talk.id, .target = talk.target, .actor = talk.actor});
    talks_->go(talk, opening);
    return {};
  }

  /// Ends the conversation that the actor is in, if any.
  kh::Result<> make_way(kh::Entity actor) {
    const auto talk = talks_->of(actor);
    if (!talk || !talks_->survives(*talk)) return {};
    const kh::Name reason = is_at_end(*talk) ? names::finished : names::replaced;
    auto verdict = talks_->may_end(*talk, reason);
    if (verdict.ok()) talks_->end(*talk, reason);
    return verdict;
  }

  std::optional<Conversations> talks_;
};

}  // namespace kits::dialogue

KITHOST_KIT(kits::dialogue::Dialogue)
