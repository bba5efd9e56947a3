#include "dispatcher.hpp"

#include <limits>
#include <string>

namespace kits::logistics {
namespace {

std::string called(const Site& site) { return kh::format("the {}", site.plan->title); }

kh::Refusal no_agent() { return kh::refuse(refusals::no_agent, "nobody is free to go"); }

kh::Refusal no_route(const Job& job) {
  return kh::refuse(refusals::no_route, kh::format("there is no way to {}", called(*job.to)));
}

/// Whether another building would meet the same refusal.
bool is_final(const kh::Result<Job>& job) {
  return job.ok() || job.refusal().code == refusals::no_agent ||
         job.refusal().code == refusals::busy;
}

}  // namespace

kh::Result<Job> Dispatcher::between(const Order& order, const Site& from, const Site& to) const {
  if (from.entity == to.entity) {
    return kh::refuse(refusals::same_building,
                      kh::format("`from` and `to` are both {}", called(to)));
  }
  const std::int32_t spare = ledger_.spare(from.entity, order.resource);
  if (spare < order.least) return no_stock(from, order.resource);
  if (const auto taken = check_taker(order, to); taken.refused()) return taken.refusal();
  const std::int32_t amount = std::min(spare, room(to, order.resource));
  return staff(order,
               {.agent = {},
                .from = &from,
                .to = &to,
                .lot = {order.resource, order.most > 0 ? std::min(amount, order.most) : amount}});
}

kh::Result<Job> Dispatcher::to_nearest(const Order& order, const Site& from) const {
  if (ledger_.spare(from.entity, order.resource) < order.least) {
    return no_stock(from, order.resource);
  }
  kh::Result<Job> job =
      kh::refuse(refusals::no_room, world_.format("no building has room for {}", order.resource));
  for (const Site* to : partners(from, order.resource, &Buffer::takes)) {
    if (!world_.get<Workplace>(to->entity).enabled || room(*to, order.resource) < order.least) {
      continue;
    }
    job = between(order, from, *to);
    if (is_final(job)) break;
  }
  return job;
}

kh::Result<Job> Dispatcher::from_nearest(const Order& order, const Site& to) const {
  if (const auto taken = check_taker(order, to); taken.refused()) return taken.refusal();
  kh::Result<Job> job =
      kh::refuse(refusals::no_stock, world_.format("no building can spare {}", order.resource));
  for (const Site* from : partners(to, order.resource, &Buffer::gives)) {
    if (ledger_.spare(from->entity, order.resource) < order.least) continue;
    job = between(order, *from, to);
    if (is_final(job)) break;
  }
  return job;
}

kh::Result<Job> Dispatcher::empty(const Order& order, const Site* from, const Site& to) const {
  const auto agent = world_.find<Agent>(order.agent);
  if (order.agent ? agent && agent->at == to.entity : from == &to) {
    return kh::refuse(refusals::same_building, kh::format("it is at {} already", called(to)));
  }
  return staff(order, {.agent = {}, .from = from, .to = &to});
}

kh::Refusal Dispatcher::no_stock(const Site& site, kh::Name resource) const {
  return kh::refuse(refusals::no_stock,
                    world_.format("{} can spare only {} {}", called(site),
                                  ledger_.spare(site.entity, resource), resource));
}

kh::Refusal Dispatcher::no_room(const Site& site, kh::Name resource) const {
  return kh::refuse(refusals::no_room, world_.format("{} has room for only {} {}", called(site),
                                                     room(site, resource), resource));
}

std::int32_t Dispatcher::room(const Site& site, kh::Name resource) const {
  return ledger_.room(site.entity, site.plan->buffer(resource));
}

kh::Result<> Dispatcher::check_taker(const Order& order, const Site& to) const {
  if (!world_.get<Workplace>(to.entity).enabled) {
    return kh::refuse(refusals::disabled, kh::format("{} is disabled", called(to)));
  }
  if (room(to, order.resource) < order.least) return no_room(to, order.resource);
  return {};
}

// Stores come last and never deal with each other, or goods would go to and fro for ever.
std::vector<const Site*> Dispatcher::partners(const Site& site, kh::Name resource,
                                              bool Buffer::* role) const {
  const bool is_store = site.plan->buffer(resource).is_store();
  std::vector<std::tuple<bool, std::int64_t, kh::Entity>> ranked;
  for (const kh::Entity entity : town_.holders(site.scene, resource)) {
    const Site& other = *town_.site(entity);
    const Buffer buffer = other.plan->buffer(resource);
    if (entity == site.entity || !(buffer.*role) || (is_store && buffer.is_store())) continue;
    ranked.emplace_back(buffer.is_store(), other.box.distance(site.box), entity);
  }
  std::ranges::sort(ranked);
  std::vector<const Site*> sites;
  for (const auto& [is_last, distance, entity] : ranked) {
    if (const Site* other = town_.workplace(entity)) sites.push_back(other);
  }
  return sites;
}

kh::Result<Job> Dispatcher::staff(const Order& order, Job job) const {
  if (order.agent) {
    const auto agent = world_.find<Agent>(order.agent);
    job.agent = order.agent;
    job.type = agent ? plans_.type(agent->type) : nullptr;
    if (!agent || job.type == nullptr || (order.by && order.by != agent->type) ||
        job.type->walks() != world_.has<Journey>(order.agent)) {
      return kh::refuse(refusals::no_agent, "that is no such agent");
    }
    if (agent->stage != names::idle) return kh::refuse(refusals::busy, "that agent is on its way");
  } else {
    job.type = plans_.type(order.by);
    if (job.type == nullptr || !job.type->is_on_demand) return staff_with_idle(order, job);
  }
  if (job.type->capacity < order.least) {
    return kh::refuse(refusals::no_agent,
                      world_.format("a {} carries only {}", job.type->id, job.type->capacity));
  }
  if (!fleet_.can_reach(job)) return no_route(job);
  return approve(order, job);
}

kh::Result<Job> Dispatcher::staff_with_idle(const Order& order, Job job) const {
  bool has_tried = false;
  for (const bool only_there : {true, false}) {
    for (const Resting& each : idle_near(order, *job.from, only_there)) {
      if (job.lot.amount == 0 && each.at == job.to->entity) continue;
      job.agent = each.agent;
      job.type = plans_.type(each.type);
      if (fleet_.can_reach(job)) return approve(order, job);
      has_tried = true;
    }
  }
  return has_tried ? no_route(job) : no_agent();
}

std::vector<Resting> Dispatcher::idle_near(const Order& order, const Site& from,
                                           bool only_there) const {
  constexpr kh::Entity last_agent{std::numeric_limits<kh_entity>::max()};
  constexpr std::int64_t far = std::numeric_limits<std::int64_t>::max();
  const std::set<Resting>& idle = ledger_.idle();
  std::vector<std::pair<std::int64_t, Resting>> ranked;
  auto each = only_there ? idle.lower_bound({from.entity, {}, {}}) : idle.begin();
  while (each != idle.end() && (!only_there || each->at == from.entity)) {
    const Resting resting = *each++;
    const AgentType* type = plans_.type(resting.type);
    if (type != nullptr && !type->is_on_demand && type->capacity >= order.least &&
        (!order.by || order.by == type->id)) {
      // The index hears late of one that something else has ended or changed.
      const auto agent = world_.find<Agent>(resting.agent);
      if (!agent || agent->stage != names::idle || agent->type != type->id ||
          type->walks() != world_.has<Journey>(resting.agent)) {
        continue;
      }
      const auto at = world_.find<game_engine::Transform>(resting.agent);
      const Tile tile = at ? nearest_tile(at->x, at->y) : Tile();
      ranked.emplace_back(at ? from.box.distance({tile.x, tile.y}) : far, resting);
    }
    if (resting.at) each = idle.upper_bound({resting.at, resting.type, last_agent});
  }
  std::ranges::sort(ranked);
  std::vector<Resting> nearest;
  nearest.reserve(ranked.size());
  for (const auto& [distance, resting] : ranked) nearest.push_back(resting);
  return nearest;
}

kh::Result<Job> Dispatcher::approve(const Order& order, Job job) const {
  job.lot.amount = std::min(job.lot.amount, job.type->capacity);
  BeforeDispatch hook{job.agent,
                      job.type->id,
                      job.from != nullptr ? job.from->entity : world_.get<Agent>(job.agent).at,
                      job.to->entity,
                      job.lot.resource,
                      job.lot.amount};
  if (const auto verdict = world_.ask(hook, order.call); verdict.refused()) {
    return kh::refuse(refusals::cancelled, verdict.refusal().message);
  }
  return job;
}

}  // namespace kits::logistics
