#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "dialogues.hpp"

namespace kits::dialogue {

using Conversation = StateOthersItem;

/// Moves conversations from node to node. Each actor has at most one.
class Conversations {
 public:
  Conversations(const kh::World& world, const Dialogues& dialogues)
      : world_(world), dialogues_(dialogues) {}

  /// The one that moved last comes last.
  [[nodiscard]] std::vector<Conversation> all() const {
    const auto& state = world_.state<State>();
    std::vector<Conversation> all = state.others.to_vector();
    if (state.id) all.push_back({state.id, state.node, state.target, state.actor});
    return all;
  }

  [[nodiscard]] std::optional<Conversation> of(kh::Entity actor) const {
    return first_that([&](const Conversation& talk) { return talk.actor == actor; });
  }

  /// Ends those in which one of the two has died.
  void end_the_dead() {
    if (!first_that([&](const Conversation& talk) { return !are_alive(talk); })) return;
    for (const Conversation& talk : all()) survives(talk);
  }

  /// Null when the conversation cannot go on: its node has gone, or one of the two has died.
  [[nodiscard]] const Node* node_of(const Conversation& talk) const {
    return are_alive(talk) ? dialogues_.find(talk.id, talk.node) : nullptr;
  }

  [[nodiscard]] bool holds(Code conditions, const Conversation& talk) const {
    return !conditions || *world_.call(game_engine::RulesTest{
                              .code = *conditions, .self = talk.target, .actor = talk.actor});
  }

  /// Where a way leads, or null. It changes nothing, so a verb may still refuse.
  [[nodiscard]] const Node* follow(const Way& way, const Conversation& talk) const {
    for (const Branch& branch : way) {
      const Node* node = dialogues_.find(talk.id, branch.node);
      if (!holds(branch.conditions, talk) || !holds(node->conditions, talk)) continue;
      BeforeDialogueNode hook{.dialogue = talk.id,
                              .from = talk.node,
                              .node = branch.node,
                              .target = talk.target,
                              .actor = talk.actor};
      if (ask(hook, talk).refused()) continue;
      if (const Node* chosen = dialogues_.find(talk.id, hook.node)) return chosen;
    }
    return nullptr;
  }

  template <class Hook>
  kh::Result<> ask(Hook& hook, const Conversation& talk) const {
    const auto verdict = world_.ask(hook, {.self = talk.target, .actor = talk.actor});
    if (verdict.ok()) return {};
    return kh::refuse(refusals::cancelled, verdict.refusal().message);
  }

  kh::Result<> may_end(const Conversation& talk, kh::Name reason) const {
    BeforeDialogueEnd hook{.dialogue = talk.id,
                           .node = talk.node,
                           .reason = reason,
                           .target = talk.target,
                           .actor = talk.actor};
    return ask(hook, talk);
  }

  /// Refuses well before the host's limit on nested calls would stop the world.
  [[nodiscard]] kh::Result<> may_act() const {
    if (turns_.size() < deepest) return {};
    return kh::refuse(refusals::too_deep,
                      kh::format("dialogues' actions have started or moved conversations {} deep; "
                                 "does one lead back to itself?",
                                 deepest));
  }

  /// Goes to the node, and on through silent ones. With none, the conversation is finished.
  void go(Conversation talk, const Node* node) {
    for (int passed = 0; node != nullptr; ++passed) {
      if (passed == most_silent_nodes) {
        world_.warning(node->source, codes::dialogue_loop,
                       "nodes with no text keep leading to each other, so the conversation ends",
                       "give one of them a text, or a way out");
        return end(talk, names::interrupted);
      }
      talk.node = node->id;
      replace(talk.actor, &talk);
      world_.emit(DialogueNode{
          .dialogue = talk.id, .node = talk.node, .target = talk.target, .actor = talk.actor});
      if (!run(node->actions, talk).goes_on || !survives(talk) || !node->is_silent()) return;
      node = follow(node->next, talk);
    }
    end(talk, names::finished);
  }

  /// Gives whether the choice's actions all ran.
  bool choose(const Conversation& talk, const Choice& choice) {
    const Acted acted = run(choice.actions, talk);
    if (acted.finished) {
      world_.emit(DialogueChoice{.dialogue = talk.id,
                                 .node = talk.node,
                                 .choice = choice.id,
                                 .target = talk.target,
                                 .actor = talk.actor});
    }
    if (acted.goes_on && survives(talk) && acted.finished) go(talk, follow(choice.next, talk));
    return acted.finished;
  }

  void end(const Conversation& talk, kh::Name reason) {
    replace(talk.actor, nullptr);
    world_.emit(DialogueEnd{.dialogue = talk.id,
                            .node = talk.node,
                            .reason = reason,
                            .target = talk.target,
                            .actor = talk.actor});
    if (!talk.target) return;
    world_.emit(
        game_engine::Talked{.target = talk.target, .actor = talk.actor, .dialogue = talk.id});
  }

  /// Ends it if one of the two has died.
  bool survives(const Conversation& talk) {
    if (are_alive(talk)) return true;
    end(talk, names::interrupted);
    return false;
  }

 private:
  static constexpr std::size_t deepest = 8;
  static constexpr int most_silent_nodes = 1000;

  /// Actions that are running for an actor, and whether they have moved or ended the conversation.
  struct Turn {
    kh::Entity actor;
    bool has_moved = false;
  };

  struct Acted {
    bool finished = true;
    bool goes_on = true;  ///< Whether the conversation is still where it was.
  };

  /// In the order of `all`, with no copy, since ticks ask.
  template <class Test>
  [[nodiscard]] std::optional<Conversation> first_that(Test test) const {
    const auto& state = world_.state<State>();
    for (const Conversation& talk : state.others) {
      if (test(talk)) return talk;
    }
    const Conversation last{state.id, state.node, state.target, state.actor};
    return state.id && test(last) ? std::optional(last) : std::nullopt;
  }

  [[nodiscard]] bool are_alive(const Conversation& talk) const {
    return (!talk.target || world_.alive(talk.target)) && (!talk.actor || world_.alive(talk.actor));
  }

  Acted run(Code actions, const Conversation& talk) {
    if (!actions) return {};
    turns_.push_back({talk.actor});
    const bool finished =
        world_
            .call(game_engine::RulesRun{.code = *actions, .self = talk.target, .actor = talk.actor})
            ->finished;
    const bool has_moved = turns_.back().has_moved;
    turns_.pop_back();
    return {.finished = finished, .goes_on = !has_moved};
  }

  void replace(kh::Entity actor, const Conversation* talk) {
    for (Turn& turn : turns_) turn.has_moved = turn.has_moved || turn.actor == actor;
    std::vector<Conversation> others = all();
    std::erase_if(others,
                  [&](const Conversation& other) { return !other.id || other.actor == actor; });
    if (talk != nullptr) others.push_back(*talk);
    const Conversation last = others.empty() ? Conversation{} : others.back();
    if (!others.empty()) others.pop_back();
    world_.assign<State::Field::id>(last.id);
    world_.assign<State::Field::node>(last.node);
    world_.assign<State::Field::target>(last.target);
    world_.assign<State::Field::actor>(last.actor);
    world_.assign<State::Field::others>(others);
  }

  const kh::World& world_;
  const Dialogues& dialogues_;
  std::vector<Turn> turns_;  ///< Empty between callbacks.
};

}  // namespace kits::dialogue
