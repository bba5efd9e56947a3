#include <algorithm>
#include <set>

#include "plans.hpp"

namespace kits::growth {

class Growth final : public Kit<Plans> {
 public:
  void reconcile() override {
    for (const auto& [kind, from, to] : world.renames()) {
      // A plan of this kit's own is named by its id, and a dependent's as "KIND/ID".
      const std::string prefix =
          kind.starts_with("growth.") ? "" : std::string(kind.substr(kind.rfind('.') + 1)) + "/";
      const kh::Name old = world.name(prefix + std::string(from));
      const kh::Name renamed = world.name(prefix + std::string(to));
      world.each<Growing::Field::plan>(kh::everywhere, [&](kh::Name& plan) {
        if (plan == old) plan = renamed;
      });
    }
    std::set<kh::Name> seen;
    world.each<const Growing::Field::plan>(kh::everywhere, [&](kh::Name plan) {
      if (!plan || !seen.insert(plan).second || shared().find(plan) != nullptr) return;
      world.warning(codes::missing_content, world.format("the game no longer has {}", plan),
                    "what grew by it is kept as it is, and goes on if it returns");
    });
  }

  // The need is cleared here, so that whoever hears `day-start` meets the new day's.
  void on(const calendar::DayEnd& /*day*/) {
    kh::Name previous;
    const Plan* plan = nullptr;
    world.each<kh::Entity, Growing>(kh::everywhere, [&](kh::Entity entity, Growing::Ref growing) {
      const bool was_tended = std::exchange(growing.tended, false);
      if (growing.plan != std::exchange(previous, growing.plan)) plan = shared().find(previous);
      if (plan == nullptr) return;
      const bool counts = was_tended || !plan->needs_tending;
      advance(entity, growing, *plan, counts ? worth_of_day(entity, growing, *plan) : 0);
    });
  }

  kh::Result<> start_growth(const StartGrowth& args) {
    const Plan* plan = shared().find(args.plan);
    if (plan == nullptr) {
      return kh::refuse(refusals::no_such_plan, world.unknown("plan", args.plan, shared().names()));
    }
    const kh::Name stage = plan->stages[plan->stage_at(args.age)].id;
    const bool tended = growing_of(args.target).tended;
    world.add(args.target,
              Growing{.plan = args.plan, .age = args.age, .stage = stage, .tended = tended});
    world.emit(
        GrowthStart{.target = args.target, .kind = plan->kind, .id = plan->id, .stage = stage});
    return {};
  }

  // This alone also serves a plan that has gone.
  kh::Result<> stop_growth(const StopGrowth& args) {
    const Growing growing = growing_of(args.target);
    if (!growing.plan) return not_growing();
    world.add(args.target, Growing{.tended = growing.tended});
    world.emit(GrowthStop{.target = args.target, .plan = growing.plan});
    return {};
  }

  kh::Result<> tend(const Tend& args, const kh::Call& call) {
    const Growing growing = growing_of(args.target);
    if (shared().find(growing.plan) == nullptr) return not_growing();
    if (growing.tended) return kh::refuse(refusals::already_tended, "it has been tended today");
    world.edit<Growing>(args.target).tended = true;
    world.emit(GrowthTended{.target = args.target, .actor = call.actor});
    return {};
  }

  kh::Result<> grow(const Grow& args) {
    const Plan* plan = shared().find(growing_of(args.target).plan);
    if (plan == nullptr) return not_growing();
    advance(args.target, world.edit<Growing>(args.target), *plan, args.days);
    return {};
  }

  [[nodiscard]] kh::Result<GetGrowthResult> get_growth(const GetGrowth& args) const {
    const Growing growing = growing_of(args.target);
    const Plan* plan = shared().find(growing.plan);
    if (plan == nullptr) return not_growing();
    const std::size_t index = plan->stage_at(growing.age);
    return GetGrowthResult{.plan = growing.plan,
                           .stage = plan->stages[index].id,
                           .index = static_cast<std::int32_t>(index),
                           .age = growing.age,
                           .daysLeft = whole(plan->days_left(growing.age)),
                           .mature = plan->is_last(index),
                           .tended = growing.tended};
  }

 private:
  static constexpr double oldest = 1e9;

  static std::int32_t whole(double number) {
    return static_cast<std::int32_t>(std::min(oldest, number));
  }

  static kh::Refusal not_growing() {
    return kh::refuse(refusals::not_growing, "it follows no plan that the game has");
  }

  [[nodiscard]] Growing growing_of(kh::Entity entity) const {
    return world.find<Growing>(entity).value_or(Growing{});
  }

  [[nodiscard]] double worth_of_day(kh::Entity entity, Growing::Ref growing,
                                    const Plan& plan) const {
    if (plan.cycle == 0 && growing.age >= plan.maturity()) return 0;
    BeforeGrow hook{.target = entity,
                    .kind = plan.kind,
                    .id = plan.id,
                    .stage = growing.stage,
                    .age = growing.age,
                    .days = 1};
    return world.ask(hook).ok() ? std::min(hook.days, most_days) : 0;
  }

  // With no days it still announces a stage that an edit to the plan or the age has changed.
  void advance(kh::Entity entity, Growing::Ref growing, const Plan& plan, double days) const {
    const double before = growing.age;
    const double limit = plan.cycle > 0 ? oldest : plan.maturity();
    if (days > 0 && before < limit) growing.age = std::min(before + days, limit);

    const std::size_t index = plan.stage_at(growing.age);
    if (growing.stage != plan.stages[index].id) {
      growing.stage = plan.stages[index].id;
      world.emit(GrowthStage{.target = entity,
                             .kind = plan.kind,
                             .id = plan.id,
                             .stage = growing.stage,
                             .index = static_cast<std::int32_t>(index),
                             .mature = plan.is_last(index)});
    }
    if (const double cycles = plan.cycles_at(growing.age) - plan.cycles_at(before); cycles > 0) {
      world.emit(
          GrowthCycle{.target = entity, .kind = plan.kind, .id = plan.id, .count = whole(cycles)});
    }
  }
};

}  // namespace kits::growth

KITHOST_KIT(kits::growth::Growth)
