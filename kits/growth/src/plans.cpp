#include "plans.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace kits::growth {
namespace {

// Ten days that each count for 0.1 add up to a little less than one.
constexpr double tolerance = 1e-6;

std::vector<Stage> read_stages(const kh::Game& game, const kh::Node& source, kh::Name last) {
  const std::vector<kh::Node> listed = source.items();
  std::vector<Stage> stages;
  std::set<kh::Name> taken;
  double age = 0;
  for (const kh::Node& stage : listed) {
    const kh::Node name = stage.is_text() ? stage : stage["id"];
    const kh::Name id =
        name.is_text() ? name.as_name() : game.name("stage" + std::to_string(stages.size()));
    if (!taken.insert(id).second) {
      game.error(name.is_text() ? name : stage, codes::duplicate_stage,
                 game.format("two stages are named {}", id),
                 "saves tell stages by name, so rename one");
    }
    if (stage["spriteRef"].is_text() && !name.is_text()) {
      game.warning(stage["spriteRef"], codes::unnamed_stage,
                   "a stage's sprite is found by the stage's name, and this one has none",
                   game.format("add `id: {}`, which is what saves call it", id));
    }
    stages.push_back({id, age});

    const kh::Node days = stage.is_number() ? stage : stage["days"];
    if (&stage == &listed.back()) {
      if (days.as_real() <= 0) return stages;
      if (id == last) {
        game.warning(days, codes::unused_days, game.format("the stage {} has no end", id),
                     "remove its days, or rename it so that another follows it");
        return stages;
      }
      if (taken.contains(last)) {
        game.error(days, codes::duplicate_stage,
                   game.format("a second stage named {} would follow these days", last),
                   "end the list with a stage that has no days");
      }
    }
    age += days.is_number() ? std::clamp(days.as_real(), 0.0, most_days) : 1;
  }
  stages.push_back({last, age});
  return stages;
}

}  // namespace

std::size_t Plan::stage_at(double age) const {
  const auto next = std::ranges::upper_bound(stages, age + tolerance, {}, &Stage::begins);
  return next == stages.begin() ? 0 : static_cast<std::size_t>(next - stages.begin()) - 1;
}

double Plan::cycles_at(double age) const {
  return cycle > 0 ? std::max(0.0, std::floor((age + tolerance - maturity()) / cycle)) : 0;
}

double Plan::days_left(double age) const {
  const double goal =
      is_last(stage_at(age)) ? maturity() + (cycles_at(age) + 1) * cycle : maturity();
  return std::max(0.0, std::ceil(goal - age - tolerance));
}

Plans Plans::compile(const kh::Game& game) {
  Plans all;
  for (const auto& document : game.documents<PlanContent>()) {
    all.plans_[document.key] = {
        .kind = game.name("plan"),
        .id = document.key,
        .stages = read_stages(game, document.value.stages, game.name("mature")),
        .needs_tending = document.value.tendingRequired,
        .cycle = static_cast<double>(document.value.every.value_or(0))};
  }
  return all;
}

PlansAddResult Plans::plans_add(const PlansAdd& args, const kh::Game& game) {
  const kh::Name name = game.name(game.text(args.kind) + "/" + game.text(args.id));
  Plan& plan = plans_[name];
  plan = {.kind = args.kind,
          .id = args.id,
          .stages = read_stages(game, game.node(args.stages), args.last),
          .needs_tending = args.tendingRequired,
          .cycle = static_cast<double>(std::max(args.every, 0))};
  return {.plan = name, .days = plan.maturity()};
}

const Plan* Plans::find(kh::Name name) const {
  const auto found = plans_.find(name);
  return found == plans_.end() ? nullptr : &found->second;
}

std::vector<kh::Name> Plans::names() const {
  std::vector<kh::Name> all;
  all.reserve(plans_.size());
  for (const auto& [name, plan] : plans_) all.push_back(name);
  return all;
}

}  // namespace kits::growth
