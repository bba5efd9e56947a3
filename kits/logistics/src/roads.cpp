#include "roads.hpp"

#include <array>

namespace kits::logistics {
namespace {

using Corner = std::array<std::int32_t, 2>;

/// False at the end of the line.
bool step_towards(Corner& tile, const Corner& end) {
  if (tile == end) return false;
  const std::size_t axis = tile[0] != end[0] ? 0 : 1;
  tile[axis] += tile[axis] < end[axis] ? 1 : -1;
  return true;
}

}  // namespace

kh::Result<std::int32_t> lay_road(const kh::World& world, const Plans& plans, const BuildRoad& args,
                                  const kh::Call& call) {
  const BuildingPlan* road = plans.building(args.road ? args.road : plans.first_road);
  if (road == nullptr || !road->is_road()) {
    return kh::refuse(refusals::not_a_road, args.road ? world.format("a {} is no road", args.road)
                                                      : "no building of this game has a `road`");
  }
  const kh::List<std::int32_t> to = args.to.empty() ? args.tile : args.to;
  if (args.tile.size() != 2 || to.size() != 2) {
    return kh::refuse(refusals::bad_tile, "a tile is [x, y]");
  }
  const kh::Call as{call.self, call.actor, call.origin, call.sender};
  std::vector<Corner> line;
  Corner tile{args.tile[0], args.tile[1]};
  // The edge of the map ends a line of any length.
  for (bool goes_on = true; goes_on; goes_on = step_towards(tile, {to[0], to[1]})) {
    const auto here = world.call(placement::WhatIsHere{.tile = tile, .scene = args.scene}, as);
    if (here.refused()) return here.refusal();
    const BuildingPlan* standing = plans.building(here->building);
    if (standing != nullptr && standing->is_road()) continue;
    const auto fault = *world.call(
        placement::WhyNotPlace{.building = road->id, .tile = tile, .scene = args.scene}, as);
    if (fault.code) return kh::refuse(fault.code, fault.message.string());
    line.push_back(tile);
  }
  if (line.empty()) return 0;
  BeforeRoad hook{road->id, static_cast<std::int32_t>(line.size()), call.actor,
                  call.origin == kh::Origin::player};
  if (const auto verdict = world.ask(hook, call); verdict.refused()) return verdict.refusal();

  std::int32_t laid = 0;
  for (const Corner& each : line) {
    const placement::PlaceBuilding order{.building = road->id, .tile = each, .scene = args.scene};
    if (world.call(order, as).ok()) ++laid;
  }
  return laid;
}

}  // namespace kits::logistics
