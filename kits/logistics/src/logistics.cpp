#include <array>
#include <memory>

#include "dispatcher.hpp"
#include "roads.hpp"
#include "works.hpp"

namespace kits::logistics {
namespace {

/// Components that the caches follow, by every name that a path may give them.
constexpr std::array<const char*, 6> watched{"workplace", "logistics.workplace",
                                             "agent",     "logistics.agent",
                                             "building",  "placement.building"};

kh::Refusal no_building(const char* argument) {
  return kh::refuse(refusals::no_building, kh::format("`{}` is not a building", argument));
}

template <class Args>
Order order_of(const Args& args, const kh::Call& call) {
  const std::int32_t least = args.amount > 0 ? std::min(args.atLeast, args.amount) : args.atLeast;
  return {args.resource, args.amount, least, args.agent, args.by, call};
}

}  // namespace

/// One world's caches, and all that works on them.
struct Parts {
  Parts(const kh::World& world, const Plans& plans)
      : town(world, plans),
        ledger(world),
        rules(world, plans, town),
        works(world, town, ledger, rules),
        fleet(world, plans, town, ledger, rules),
        dispatcher(world, plans, town, ledger, fleet) {}

  Town town;
  Ledger ledger;
  Rulebook rules;
  Works works;
  Fleet fleet;
  Dispatcher dispatcher;
};

class Logistics final : public Kit<Plans> {
 public:
  void setup() override {
    for (const char* field : watched) world.watch(field);
  }

  void start() override { restored(); }
  void restored() override { parts_ = std::make_unique<Parts>(world, shared()); }

  void reconcile() override {
    std::vector<kh::Entity> buildings;
    world.each<kh::Entity, kh::With<placement::Building>>(
        kh::everywhere, [&](kh::Entity entity) { buildings.push_back(entity); });
    for (const kh::Entity entity : buildings) parts_->town.survey(entity);
    for (const kh::Entity entity : buildings) follow(entity);
  }

  void work(const kh::Tick& tick) {
    const auto now = static_cast<std::int64_t>(tick.number);
    parts_->town.tidy();
    parts_->fleet.advance_abstract();
    parts_->fleet.advance_walkers(tick.dt);
    parts_->rules.tick_policies(false, now);
    parts_->works.tick(now);
    parts_->rules.tick_policies(true, now);
    parts_->rules.act(shared().hook);
  }

  void on(const placement::PlacementChange& event) { follow(event.entity); }
  void on(const placement::BuildingAdded& event) { follow(event.entity); }
  void on(const placement::BuildingRemoved& event) { follow(event.entity); }
  void on(const WorkplaceAdded& event) { follow(event.entity); }
  void on(const WorkplaceRemoved& event) { follow(event.entity); }
  void on(const RoadRemoved& event) { follow(event.entity); }
  void on(const AgentAdded& event) { parts_->ledger.audit(event.entity); }
  void on(const AgentRemoved& event) { parts_->ledger.audit(event.entity); }
  void on(const grid::TileChange& change) { parts_->town.follow(change); }

  void on(const host::PathChange& change) {
    const auto is_changed = [&](const char* field) { return change.path.is(field); };
    if (change.entity && std::ranges::any_of(watched, is_changed)) follow(change.entity);
  }

  kh::Result<kh::Entity> spawn_agent(const SpawnAgent& args) {
    const Site* home = workplace(args.home);
    if (home == nullptr) return no_building("home");
    return parts_->fleet.spawn(shared().types.at(args.type), *home);
  }

  kh::Result<kh::Entity> dispatch(const Dispatch& args, const kh::Call& call) {
    const Site* from = workplace(args.from);
    const Site* to = workplace(args.to);
    if (from == nullptr || to == nullptr) return no_building(from == nullptr ? "from" : "to");
    return send(parts_->dispatcher.between(order_of(args, call), *from, *to));
  }

  kh::Result<kh::Entity> dispatch_nearest(const DispatchNearest& args, const kh::Call& call) {
    const Site* from = workplace(args.from);
    if (from == nullptr) return no_building("from");
    return send(parts_->dispatcher.to_nearest(order_of(args, call), *from));
  }

  kh::Result<kh::Entity> dispatch_fetch(const DispatchFetch& args, const kh::Call& call) {
    const Site* to = workplace(args.to);
    if (to == nullptr) return no_building("to");
    return send(parts_->dispatcher.from_nearest(order_of(args, call), *to));
  }

  kh::Result<kh::Entity> dispatch_empty(const DispatchEmpty& args, const kh::Call& call) {
    const Site* from = args.agent ? nullptr : workplace(args.from ? args.from : call.self);
    if (from == nullptr && !args.agent) return no_building("from");
    const Site* to =
        workplace(args.to ? args.to : world.find<Agent>(args.agent).value_or(Agent{}).home);
    if (to == nullptr) return no_building("to");
    return send(parts_->dispatcher.empty({{}, 0, 0, args.agent, args.by, call}, from, *to));
  }

  kh::Result<> consume_buffer(const ConsumeBuffer& args) {
    const Site* site = workplace(args.target);
    if (site == nullptr) return no_building("target");
    if (parts_->ledger.spare(args.target, args.resource) < args.amount) {
      return parts_->dispatcher.no_stock(*site, args.resource);
    }
    parts_->ledger.use(args.target, {args.resource, args.amount});
    return {};
  }

  kh::Result<> fill_buffer(const FillBuffer& args) {
    const Site* site = workplace(args.target);
    if (site == nullptr) return no_building("target");
    if (parts_->ledger.room(args.target, site->plan->buffer(args.resource)) < args.amount) {
      return parts_->dispatcher.no_room(*site, args.resource);
    }
    parts_->ledger.make(args.target, {args.resource, args.amount});
    return {};
  }

  kh::Result<> set_enabled(const SetEnabled& args) {
    const Site* site = workplace(args.target);
    if (site == nullptr) return no_building("target");
    if (std::exchange(world.edit<Workplace>(args.target).enabled, args.enabled) != args.enabled) {
      world.emit(BuildingSwitch{args.target, site->plan->id, args.enabled});
    }
    return {};
  }

  kh::Result<> set_pace(const SetPace& args) {
    if (world.has<Agent>(args.target)) {
      world.edit<Agent>(args.target).pace = args.pace;
    } else if (workplace(args.target) != nullptr) {
      world.edit<Workplace>(args.target).pace = args.pace;
    } else {
      return kh::refuse(refusals::no_building, "`target` is neither a building nor an agent");
    }
    return {};
  }

  kh::Result<std::int32_t> build_road(const BuildRoad& args, const kh::Call& call) {
    return lay_road(world, shared(), args, call);
  }

  [[nodiscard]] kh::Result<std::int32_t> count_buffer(const CountBuffer& args) const {
    if (workplace(args.target) == nullptr) return no_building("target");
    return parts_->ledger.spare(args.target, args.resource);
  }

  [[nodiscard]] kh::Result<std::int32_t> count_room(const CountRoom& args) const {
    const Site* site = workplace(args.target);
    if (site == nullptr) return no_building("target");
    return parts_->ledger.room(args.target, site->plan->buffer(args.resource));
  }

  [[nodiscard]] std::int32_t count_agents(const CountAgents& args) const {
    std::int32_t count = 0;
    world.each<const Agent::Field::type, const Agent::Field::stage, const Agent::Field::home>(
        kh::everywhere, [&](kh::Name type, kh::Name stage, kh::Entity home) {
          if ((!args.type || type == args.type) && (!args.idle || stage == names::idle) &&
              (!args.home || home == args.home)) {
            ++count;
          }
        });
    return count;
  }

  [[nodiscard]] kh::Result<kh::Replied> get_workplace(const GetWorkplace& args) const {
    const Site* site = workplace(args.target);
    if (site == nullptr) return no_building("target");
    std::vector<GetWorkplaceResultBuffersItem> buffers;
    for (const Buffer& buffer : site->plan->buffers) {
      const Promises promises = parts_->ledger.promises(args.target, buffer.resource);
      buffers.push_back({buffer.resource, shared().title_of(buffer.resource),
                         parts_->ledger.stock(args.target, buffer.resource), buffer.capacity,
                         promises.coming, promises.going});
    }
    const auto now = world.get<Workplace>(args.target);
    const double progress = now.ticks > 0 ? std::min(now.progress / now.ticks, 1.0) : 0;
    return world.reply<GetWorkplace>({site->plan->id, site->plan->title, site->plan->data,
                                      now.enabled, now.status, now.lacks, now.recipe, progress,
                                      buffers});
  }

  // It counts what is really there, so that the sum is a check on the books and not made from them.
  [[nodiscard]] std::vector<GetBooksResultItem> get_books() const {
    std::vector<GetBooksResultItem> pages;
    const auto page = [&](kh::Name id) -> GetBooksResultItem& {
      const auto found = std::ranges::find(pages, id, &GetBooksResultItem::id);
      return found != pages.end()
                 ? *found
                 : pages.emplace_back(GetBooksResultItem{.id = id, .title = shared().title_of(id)});
    };
    for (const Resource& resource : shared().resources) page(resource.id);
    for (const auto& each : state().books) {
      GetBooksResultItem& own = page(each.resource);
      own.made = each.made;
      own.used = each.used;
      own.lost = each.lost;
    }
    world.each<const Workplace>(kh::everywhere, [&](const Workplace& building) {
      for (const auto& each : building.stock) page(each.resource).stored += each.count;
    });
    world.each<const Agent>(kh::everywhere, [&](const Agent& agent) {
      if (agent.cargo != 0) page(agent.resource).inTransit += agent.cargo;
    });
    return pages;
  }

 private:
  [[nodiscard]] const Site* workplace(kh::Entity entity) const {
    return parts_->town.workplace(entity);
  }

  kh::Result<kh::Entity> send(const kh::Result<Job>& job) {
    if (job.refused()) return job.refusal();
    return parts_->fleet.begin(*job);
  }

  /// Brings the caches and the books up to date with an entity that was made, changed or ended.
  void follow(kh::Entity entity) {
    Town& town = parts_->town;
    const Site* known = town.site(entity);
    const Site before = known != nullptr ? *known : Site();
    town.survey(entity);
    parts_->ledger.audit(entity);
    if (before.plan != nullptr && before.plan->is_road()) {
      town.link_roads(before.scene, {before.box.x, before.box.y});
    }
    if (const Site* site = town.site(entity)) parts_->works.furnish(*site);
  }

  std::unique_ptr<Parts> parts_;
};

}  // namespace kits::logistics

KITHOST_KIT(kits::logistics::Logistics)
