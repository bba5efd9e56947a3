// A quest is the variables quests.ID.status and quests.ID.objectives.NAME, so paths can read it.

#include <algorithm>
#include <deque>

#include "../engine.hpp"

namespace kits::game_engine {
namespace {

std::int32_t progress_of(const kh::World& world, const QuestPlan::Objective& objective) {
  return static_cast<std::int32_t>(std::clamp<std::int64_t>(
      world.value_at(objective.progress).as_integer(), 0, objective.count));
}

}  // namespace

// The host has checked the id against the documents.
const QuestPlan& Engine::quest(Name id) const {
  return *std::ranges::find(shared().quests, id, &QuestPlan::id);
}

Name Engine::status_of(const QuestPlan& plan) const {
  const Name status = name_for(world.value_at(plan.status).as_text());
  return status == names::active || status == names::completed || status == names::failed
             ? status
             : names::inactive;
}

kh::Result<> Engine::change_quest(Name id, Name from, Name to) {
  const QuestPlan& plan = quest(id);
  const Name status = status_of(plan);
  if (from && status != from) {
    return kh::refuse(from == names::active ? refusals::not_active : refusals::already_started,
                      world.format("the quest {} is {}", id, status));
  }
  if (status == to) return {};
  std::vector<Write> writes = {{plan.status, {}, to, "its status"}};
  for (const QuestPlan::Objective& objective : plan.objectives) {
    if (to == names::inactive) writes.push_back({objective.progress, {}, 0, {}});
  }
  if (auto written = try_writes(world, writes); written.refused()) return written;
  world.emit(QuestChange{id, to, status});
  return {};
}

kh::Result<> Engine::start_quest(const StartQuest& args) {
  return change_quest(args.quest, names::inactive, names::active);
}
kh::Result<> Engine::complete_quest(const CompleteQuest& args) {
  return change_quest(args.quest, names::active, names::completed);
}
kh::Result<> Engine::fail_quest(const FailQuest& args) {
  return change_quest(args.quest, names::active, names::failed);
}
kh::Result<> Engine::set_quest(const SetQuest& args) {
  return change_quest(args.quest, {}, args.status);
}

kh::Result<> Engine::count_objective(Name id, Name name, std::int64_t by) {
  const QuestPlan& plan = quest(id);
  const auto objective = std::ranges::find(plan.objectives, name, &QuestPlan::Objective::id);
  if (objective == plan.objectives.end()) {
    std::vector<Name> known;
    known.reserve(plan.objectives.size());
    for (const QuestPlan::Objective& each : plan.objectives) known.push_back(each.id);
    return kh::refuse(refusals::no_such_objective, world.unknown("objective", name, known));
  }
  if (const Name status = status_of(plan); status != names::active) {
    return kh::refuse(refusals::not_active, world.format("the quest {} is {}", id, status));
  }
  const std::int32_t before = progress_of(world, *objective);
  const auto after =
      static_cast<std::int32_t>(std::min<std::int64_t>(before + by, objective->count));
  if (after == before) return {};
  std::vector<Write> writes = {{objective->progress, {}, after, "its progress"}};
  if (auto written = try_writes(world, writes); written.refused()) return written;
  world.emit(ObjectiveChange{id, name, after, objective->count, after == objective->count});

  if (objective->is_optional || !has_met_objectives(plan)) return {};
  return change_quest(id, names::active, names::completed);
}

bool Engine::has_met_objectives(const QuestPlan& plan) const {
  return std::ranges::all_of(plan.objectives, [&](const QuestPlan::Objective& each) {
    return each.is_optional || progress_of(world, each) == each.count;
  });
}

// Only an edit counts, since `set_quest` may leave a quest active with all its objectives done.
void Engine::complete_edited_quests() {
  if (shared().quests.empty()) return;
  Ledger ledger(world, kh::world_entity);
  std::vector<Name> finished;
  for (const QuestPlan& plan : shared().quests) {
    std::string needs;
    for (const QuestPlan::Objective& each : plan.objectives) {
      if (!each.is_optional) needs += world.format("{} {} ", each.id, each.count);
    }
    const std::string path = world.format("quest {}", plan.id);
    const Ledger::Note* note = ledger.find({}, path);
    if (note != nullptr && note->authored == digest_of_text(needs)) continue;
    // A quest that never needed an objective waits for `complete_quest`.
    const Node counts = world.value_at(world.path("quests." + world.text(plan.id) + ".objectives"));
    const bool had_needs =
        note != nullptr || !needs.empty() || counts.size() > plan.objectives.size();
    ledger.add({}, path, digest_of_text(needs), 0);
    if (had_needs && status_of(plan) == names::active && has_met_objectives(plan))
      finished.push_back(plan.id);
  }
  ledger.store();
  for (const Name id : finished)
    static_cast<void>(change_quest(id, names::active, names::completed));
}

kh::Result<> Engine::advance_objective(const AdvanceObjective& args) {
  return count_objective(args.quest, args.objective, args.by);
}
kh::Result<> Engine::complete_objective(const CompleteObjective& args) {
  return count_objective(args.quest, args.objective, INT32_MAX);
}

bool Engine::quest_is(const QuestIs& args) const {
  const auto plan = std::ranges::find(shared().quests, args.quest, &QuestPlan::id);
  if (plan != shared().quests.end()) return status_of(*plan) == args.status;
  // A migration may ask about a quest that has gone.
  const std::optional<kh::Path> path =
      try_path(world, "quests." + world.text(args.quest) + ".status");
  return path && status_of({.status = *path}) == args.status;
}

kh::Replied Engine::get_quests(const GetQuests& /*args*/, const kh::Call& call) {
  std::deque<std::string> texts;
  const auto text = [&](std::string_view key) -> kh::Text {
    return texts.emplace_back(interpreter_->resolve_text(key, call));
  };
  std::deque<std::vector<GetQuestsResultItemObjectivesItem>> objectives;
  std::vector<GetQuestsResultItem> quests;
  for (const QuestPlan& plan : shared().quests) {
    const Name status = status_of(plan);
    if (status == names::inactive) continue;
    auto& own = objectives.emplace_back();
    for (const QuestPlan::Objective& each : plan.objectives) {
      const std::int32_t progress = progress_of(world, each);
      own.push_back({each.id, text(each.text), progress, each.count, progress == each.count});
    }
    quests.push_back({plan.id, status, text(plan.title), text(plan.text), own});
  }
  return world.reply<GetQuests>(quests);
}

}  // namespace kits::game_engine
