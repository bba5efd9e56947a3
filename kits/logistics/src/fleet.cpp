#include "fleet.hpp"

#include <cmath>

namespace kits::logistics {
namespace {

using game_engine::Transform;

kh::Entity goal_of(const Agent& agent) {
  return agent.stage == names::delivering ? agent.to : agent.from;
}

enum class Progress : std::uint8_t { walking, landed, blocked };

/// Spends `stride`, the tiles that it would cover off the road.
Progress walk(const Ground& ground, bool keeps_to_roads, double stride,
              kh::List<std::int32_t> route, std::uint32_t& passed, Transform::Ref at) {
  for (; passed < route.size() / 2; ++passed) {
    const Tile next{route[std::size_t{2} * passed], route[std::size_t{2} * passed + 1]};
    double speed = ground.speed(next, keeps_to_roads);
    if (speed == 0) {
      const Tile here = nearest_tile(at.x, at.y);
      if (here != next && !(ground.is_covered(here) && ground.is_covered(next))) {
        return Progress::blocked;
      }
      speed = 1;
    }
    const double across = next.x - at.x;
    const double down = next.y - at.y;
    const double distance = std::abs(across) + std::abs(down);
    if (distance == 0) continue;
    if (std::abs(across) > std::abs(down)) {
      at.yaw = across > 0 ? 0 : 180;
    } else {
      at.yaw = down > 0 ? 90 : 270;
    }
    // The slack keeps rounding from making a walk one tick longer than its length and speed say.
    constexpr double slack = 1e-9;
    if (const double reach = stride * speed; reach + slack < distance) {
      at.x += across * reach / distance;
      at.y += down * reach / distance;
      return Progress::walking;
    }
    stride = std::max(stride - distance / speed, 0.0);
    at.x = next.x;
    at.y = next.y;
  }
  return Progress::landed;
}

}  // namespace

kh::Entity Fleet::spawn(const AgentType& type, const Site& home) {
  const kh::SpawnOptions where{.scene = world_.scene_of(home.entity)};
  const Agent agent{.type = type.id, .home = home.entity, .at = home.entity};
  const game_engine::Instance instance{.kind = world_.name("agent"), .tags = type.tags};
  kh::Entity entity;
  if (type.walks()) {
    const Tile door = town_.ground(home.scene)->doorstep(home.box);
    const Transform at{
        .x = static_cast<double>(door.x), .y = static_cast<double>(door.y), .yaw = 90};
    entity = world_.spawn(where, agent, instance, at, Journey{.scene = home.scene});
  } else {
    entity = world_.spawn(where, agent, instance);
  }
  ledger_.write(entity, agent);
  return entity;
}

bool Fleet::can_reach(const Job& job) {
  if (!job.type->walks()) return true;
  std::optional<Stance> stance =
      job.agent ? stance_of(job.agent, world_.get<Agent>(job.agent).at)
                : Stance{job.from->scene, town_.ground(job.from->scene)->doorstep(job.from->box),
                         job.from};
  if (!stance) return false;
  if (job.lot.amount > 0) {
    const Route* first = route(*job.type, *stance, *job.from);
    if (first == nullptr) return false;
    stance = {stance->scene, {(*first)[first->size() - 2], first->back()}, job.from};
  }
  return route(*job.type, *stance, *job.to) != nullptr;
}

kh::Entity Fleet::begin(const Job& job) {
  const kh::Entity entity = job.agent ? job.agent : spawn(*job.type, *job.from);
  auto agent = world_.get<Agent>(entity);
  ledger_.spill(entity, agent);
  agent.from = job.lot.amount > 0 ? job.from->entity : agent.at;
  agent.to = job.to->entity;
  agent.resource = job.lot.resource;
  agent.amount = job.lot.amount;
  world_.emit(
      AgentDispatch{entity, agent.type, agent.from, agent.to, agent.resource, agent.amount});
  if (job.lot.amount == 0) {
    set_out(entity, agent, agent.to, names::delivering);
  } else if (agent.at != agent.from || !is_there(entity, *job.from)) {
    set_out(entity, agent, agent.from, names::fetching);
  } else if (set_out(entity, agent, agent.to, names::delivering)) {
    ledger_.load(agent, agent.from, agent.amount);
  }
  ledger_.write(entity, agent);
  return entity;
}

void Fleet::advance_abstract() {
  std::vector<kh::Entity> due;
  world_.each<kh::Entity, const Agent::Field::stage, const Agent::Field::pace, Agent::Field::wait,
              kh::Without<Journey>>(
      [&](kh::Entity entity, kh::Name stage, double pace, double& wait) {
        if (stage == names::idle) return;
        wait -= pace;
        if (wait <= 0) due.push_back(entity);
      });
  for (const kh::Entity entity : due) land(entity);
}

void Fleet::advance_walkers(double seconds) {
  std::vector<std::pair<kh::Entity, Progress>> halted;
  world_.each<kh::Entity, const Agent::Field::type, const Agent::Field::stage,
              const Agent::Field::pace, const Journey::Field::scene, const Journey::Field::route,
              Journey::Field::passed, Transform>(
      [&](kh::Entity entity, kh::Name type_id, kh::Name stage, double pace, kh::Name scene,
          kh::List<std::int32_t> tiles, std::uint32_t& passed, Transform::Ref at) {
        if (stage == names::idle) return;
        const AgentType* type = plans_.type(type_id);
        const Ground* ground = town_.ground(scene);
        const Progress progress = type != nullptr && type->walks() && ground != nullptr
                                      ? walk(*ground, type->keeps_to_roads,
                                             type->speed * pace * seconds, tiles, passed, at)
                                      : Progress::blocked;
        if (progress != Progress::walking) halted.emplace_back(entity, progress);
      });
  for (const auto& [entity, progress] : halted) {
    progress == Progress::landed ? land(entity) : reroute(entity);
  }
}

std::optional<Fleet::Stance> Fleet::stance_of(kh::Entity entity, kh::Entity at) const {
  const auto journey = world_.find<Journey>(entity);
  const auto position = world_.find<Transform>(entity);
  if (!journey || !position) return std::nullopt;
  const Tile tile = nearest_tile(position->x, position->y);
  const Site* site = town_.workplace(at);
  const bool is_beside =
      site != nullptr && site->scene == journey->scene && site->box.touches(tile);
  return Stance{journey->scene, tile, is_beside ? site : nullptr};
}

const Route* Fleet::route(const AgentType& type, const Stance& stance, const Site& goal) {
  if (stance.scene != goal.scene) return nullptr;
  Ground& ground = *town_.ground(goal.scene);
  const Route* direct = ground.route(stance.tile, goal.box, type.keeps_to_roads);
  if (direct != nullptr || stance.at == nullptr) return direct;
  return ground.route_through(stance.at->box, goal.box, type.keeps_to_roads);
}

bool Fleet::is_there(kh::Entity entity, const Site& site) const {
  if (!world_.has<Journey>(entity)) return true;
  const auto stance = stance_of(entity, site.entity);
  return stance && stance->at != nullptr;
}

bool Fleet::set_out(kh::Entity entity, Agent& agent, kh::Entity goal, kh::Name stage) {
  const AgentType* type = plans_.type(agent.type);
  const Site* site = town_.workplace(goal);
  const auto stance = stance_of(entity, agent.at);
  // One whose type has gone, or has changed from the one sort to the other, can go nowhere.
  if (type == nullptr || site == nullptr || type->walks() != stance.has_value()) return false;
  if (stance) {
    const Route* way = route(*type, *stance, *site);
    if (way == nullptr) return false;
    if (Tile{(*way)[0], (*way)[1]} != stance->tile) {
      auto at = world_.edit<Transform>(entity);
      at.x = (*way)[0];
      at.y = (*way)[1];
    }
    world_.assign<Journey::Field::route>(entity, *way);
    world_.edit<Journey>(entity).passed = 0;
  }
  agent.wait = type->travel_ticks;
  agent.stage = stage;
  agent.at = {};
  return true;
}

// The rules of an earlier landing may have ended this agent, or its goal.
void Fleet::land(kh::Entity entity) {
  auto agent = world_.find<Agent>(entity);
  if (!agent || agent->stage == names::idle) return;
  const Site* site = town_.workplace(goal_of(*agent));
  if (site == nullptr || !is_there(entity, *site)) return reroute(entity);
  agent->at = site->entity;
  agent->stage == names::fetching ? pick_up(entity, *agent, *site)
                                  : drop_off(entity, *agent, *site);
  dismiss_if_done(entity);
}

void Fleet::reroute(kh::Entity entity) {
  auto agent = world_.find<Agent>(entity);
  if (!agent || agent->stage == names::idle) return;
  if (!set_out(entity, *agent, goal_of(*agent), agent->stage) && !turn_back(entity, *agent)) {
    rest(entity, *agent);
  }
  ledger_.write(entity, *agent);
  dismiss_if_done(entity);
}

void Fleet::pick_up(kh::Entity entity, Agent agent, const Site& site) {
  ledger_.spill(entity, agent);
  agent.amount = std::min(agent.amount, ledger_.stock(site.entity, agent.resource));
  if (agent.amount > 0 && set_out(entity, agent, agent.to, names::delivering)) {
    ledger_.load(agent, site.entity, agent.amount);
    return ledger_.write(entity, agent);
  }
  rest(entity, agent);
  ledger_.write(entity, agent);
  announce(entity, agent, site);
}

void Fleet::drop_off(kh::Entity entity, Agent agent, const Site& site) {
  const Buffer buffer = site.plan->buffer(agent.resource);
  // A delivery has its room already. What comes back must not take another's.
  const std::int32_t room = agent.stage == names::delivering
                                ? buffer.capacity - ledger_.stock(site.entity, agent.resource)
                                : ledger_.room(site.entity, buffer);
  const Lot lot{agent.resource, std::min(std::max(room, 0), agent.cargo)};
  ledger_.load(agent, site.entity, -lot.amount);
  const bool stays = !turn_back(entity, agent);
  if (stays) rest(entity, agent);
  ledger_.write(entity, agent);
  if (lot.amount > 0) {
    world_.emit(
        ResourceReceive{site.entity, site.plan->id, lot.resource, lot.amount, entity, agent.from});
    rules_.raise(site, {Trigger::receive, 0, entity, agent.type, agent.from, lot});
  }
  if (stays) announce(entity, agent, site);
}

bool Fleet::turn_back(kh::Entity entity, Agent& agent) {
  if (agent.cargo > 0 && agent.stage == names::delivering &&
      set_out(entity, agent, agent.from, names::returning)) {
    return true;
  }
  ledger_.spill(entity, agent);
  return false;
}

void Fleet::rest(kh::Entity entity, Agent& agent) {
  agent.stage = names::idle;
  agent.resource = {};
  agent.amount = 0;
  agent.wait = 0;
  if (world_.has<Journey>(entity)) {
    world_.assign<Journey::Field::route>(entity, {});
    world_.edit<Journey>(entity).passed = 0;
  }
}

void Fleet::announce(kh::Entity entity, const Agent& agent, const Site& site) {
  world_.emit(AgentArrive{site.entity, site.plan->id, entity, agent.type, agent.from});
  rules_.raise(site, {Trigger::arrive, 0, entity, agent.type, agent.from});
}

void Fleet::dismiss_if_done(kh::Entity entity) {
  const auto agent = world_.find<Agent>(entity);
  if (!agent || agent->stage != names::idle) return;
  const AgentType* type = plans_.type(agent->type);
  if (type != nullptr && type->is_on_demand) world_.despawn(entity);
}

}  // namespace kits::logistics
