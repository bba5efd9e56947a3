#include "chores.hpp"

#include <limits>

namespace kits::farming {
namespace {

kh::Refusal not_tilled(const Site& site) {
  return kh::refuse(refusals::not_tilled, kh::format("the tile {} is not tilled", site.tile));
}

kh::Refusal blocked(const Site& site) {
  return kh::refuse(refusals::blocked, kh::format("something stands on {}", site.tile));
}

kh::Refusal no_crop(const Site& site) {
  return kh::refuse(refusals::no_crop, kh::format("nothing is sown at {}", site.tile));
}

/// Each declaration has a type of its own for a list of items and counts.
template <class Stack, class Stacks>
std::vector<Stack> stacks_as(const Stacks& stacks) {
  std::vector<Stack> copy;
  copy.reserve(stacks.size());
  for (const auto& stack : stacks) copy.push_back({.item = stack.item, .count = stack.count});
  return copy;
}

void add_bonus(Drops& drops, std::int32_t bonus) {
  if (drops.empty()) return;
  drops.front().count = static_cast<std::int32_t>(std::clamp<std::int64_t>(
      std::int64_t{drops.front().count} + bonus, 0, std::numeric_limits<std::int32_t>::max()));
  std::erase_if(drops, [](const HarvestResultItem& drop) { return drop.count == 0; });
}

}  // namespace

kh::Result<> Chores::can_till(const Site& site, bool is_covered) const {
  if (site.entity && !site.plot.withered) {
    return kh::refuse(refusals::already_tilled,
                      kh::format("the tile {} is tilled already", site.tile));
  }
  const auto terrain =
      *world_.call(grid::TilesAt{.scene = site.scene.entity, .x = site.tile.x, .y = site.tile.y});
  if (!site.entity && (!terrain.tillable || terrain.water)) {
    return kh::refuse(refusals::not_tillable,
                      kh::format("the tile {} cannot be tilled", site.tile));
  }
  if (is_covered) return blocked(site);
  return {};
}

kh::Result<kh::Entity> Chores::till(const Site& site, const Worker& worker) const {
  BeforeTill hook{
      .tile = site.tile, .scene = site.scene.id, .actor = worker.actor, .inArea = worker.in_area};
  if (const auto verdict = world_.ask(hook); verdict.refused()) return verdict.refusal();
  if (site.entity) end_crop(site, false);
  const kh::Entity plot = site.entity ? site.entity : land_.add_plot(site);
  world_.emit(PlotTilled{.plot = plot,
                         .tile = site.tile,
                         .scene = site.scene.id,
                         .actor = worker.actor,
                         .inArea = worker.in_area});
  return plot;
}

kh::Result<const Crop*> Chores::can_sow(const Site& site, bool is_covered, const Sowing& sowing,
                                        kh::Entity actor) const {
  if (!site.entity) return not_tilled(site);
  if (site.has_living_crop()) {
    return kh::refuse(refusals::already_sown,
                      world_.format("{} grows at {}", site.plot.crop, site.tile));
  }
  if (is_covered) return blocked(site);

  const std::vector<kh::Name> ids = candidates(sowing, actor);
  if (ids.empty() && !sowing.seed) return kh::refuse(refusals::no_seed, "there is no seed to sow");
  if (ids.empty()) {
    const std::string what = sowing.crop ? world_.format("the seed of {}", sowing.crop) : "a seed";
    return kh::refuse(refusals::not_a_seed, world_.format("{} is not {}", sowing.seed, what));
  }
  const kh::Name season = world_.state<calendar::State>().season;
  for (const kh::Name id : ids) {
    const Crop& crop = crops_.by_id.at(id);
    if (!is_in_season(site, crop, season)) continue;
    if (sowing.is_free) return &crop;
    if (!crop.seed) return kh::refuse(refusals::no_seed, world_.format("{} has no seed", id));
    if (*world_.call(inventory::BagsCount{.owner = actor, .item = crop.seed}) > 0) return &crop;
    return kh::refuse(refusals::no_seed, world_.format("there is no {} in the bag", crop.seed));
  }
  return kh::refuse(refusals::out_of_season,
                    world_.format("{} does not grow in {}", ids.front(), season));
}

kh::Result<> Chores::sow(const Site& site, const Crop& crop, bool is_free,
                         const Worker& worker) const {
  BeforeSow hook{.plot = site.entity,
                 .tile = site.tile,
                 .scene = site.scene.id,
                 .actor = worker.actor,
                 .inArea = worker.in_area,
                 .crop = crop.id,
                 .seed = is_free ? kh::Name() : crop.seed};
  if (auto verdict = world_.ask(hook); verdict.refused()) return verdict;
  if (!is_free) {
    const std::array seed{inventory::BagsExchangeTakeItem{.item = crop.seed, .count = 1}};
    auto taken = world_.call(inventory::BagsExchange{.owner = worker.actor, .take = seed});
    if (taken.refused()) return taken;
  }
  world_.add(site.entity, Plot{.key = site.plot.key, .crop = crop.id});
  world_.call(growth::StartGrowth{.plan = crop.plan, .target = site.entity}).value();
  world_.emit(CropSown{.plot = site.entity,
                       .tile = site.tile,
                       .scene = site.scene.id,
                       .actor = worker.actor,
                       .inArea = worker.in_area,
                       .crop = crop.id,
                       .seed = hook.seed});
  return {};
}

kh::Result<> Chores::can_water(const Site& site) const {
  if (!site.entity) return not_tilled(site);
  if (!growing_of(site).tended) return {};
  return kh::refuse(refusals::already_watered,
                    kh::format("the plot at {} is wet already", site.tile));
}

kh::Result<> Chores::water(const Site& site, const Worker& worker) const {
  BeforeWater hook{.plot = site.entity,
                   .tile = site.tile,
                   .scene = site.scene.id,
                   .actor = worker.actor,
                   .inArea = worker.in_area,
                   .crop = site.plot.crop};
  if (auto verdict = world_.ask(hook); verdict.refused()) return verdict;
  growth::Growing growing = growing_of(site);
  growing.tended = true;
  world_.add(site.entity, growing);
  world_.emit(PlotWatered{.plot = site.entity,
                          .tile = site.tile,
                          .scene = site.scene.id,
                          .actor = worker.actor,
                          .inArea = worker.in_area,
                          .crop = site.plot.crop});
  return {};
}

kh::Result<const Crop*> Chores::can_harvest(const Site& site) const {
  if (!site.entity) return not_tilled(site);
  if (!site.plot.crop) return no_crop(site);
  const std::string name = world_.text(site.plot.crop);
  if (site.plot.withered)
    return kh::refuse(refusals::withered, kh::format("the {} has withered", name));
  const Crop* crop = crops_.find(site.plot.crop);
  if (crop == nullptr)
    return kh::refuse(refusals::no_such_crop, kh::format("the game no longer has {}", name));
  if (progress_of(site).mature) return crop;
  return kh::refuse(refusals::not_ripe, kh::format("the {} is not ripe yet", name));
}

kh::Result<Drops> Chores::harvest(const Site& site, const Crop& crop, kh::Entity actor,
                                  kh::Entity owner) const {
  const auto rolled =
      world_.call(chance::TablesRollInline{.drops = crop.drops, .stream = world_.name("farming")});
  Drops drops = stacks_as<HarvestResultItem>(*rolled);
  // Tried first, so that a hook's actions do not run for a harvest that a full bag then refuses.
  if (const auto fits = give(owner, drops, true); fits.refused()) return fits.refusal();

  const auto offered = stacks_as<BeforeHarvestDropsItem>(drops);
  BeforeHarvest hook{.plot = site.entity,
                     .tile = site.tile,
                     .scene = site.scene.id,
                     .actor = actor,
                     .crop = crop.id,
                     .drops = offered};
  if (const auto verdict = world_.ask(hook); verdict.refused()) return verdict.refusal();
  drops = stacks_as<HarvestResultItem>(hook.drops);
  add_bonus(drops, hook.bonus);
  if (const auto given = give(owner, drops, false); given.refused()) return given.refusal();

  if (crop.regrowth > 0) {
    const double age = std::min(crop.days - crop.regrowth, 1e9);
    world_.call(growth::StartGrowth{.plan = crop.plan, .target = site.entity, .age = age}).value();
  } else {
    end_crop(site, false);
  }
  const auto announced = stacks_as<CropHarvestedDropsItem>(drops);
  world_.emit(CropHarvested{.plot = site.entity,
                            .tile = site.tile,
                            .scene = site.scene.id,
                            .actor = actor,
                            .crop = crop.id,
                            .item = drops.empty() ? kh::Name() : drops.front().item,
                            .count = drops.empty() ? 0 : drops.front().count,
                            .drops = announced,
                            .regrows = crop.regrowth > 0});
  return drops;
}

kh::Result<> Chores::can_clear(const Site& site, bool keep_soil) const {
  if (!site.entity) return not_tilled(site);
  if (keep_soil && !site.plot.crop) return no_crop(site);
  return {};
}

void Chores::clear(const Site& site, bool keep_soil, kh::Entity actor) const {
  if (keep_soil) {
    end_crop(site, false);
  } else {
    world_.despawn(site.entity);
  }
  world_.emit(PlotCleared{.plot = site.entity,
                          .tile = site.tile,
                          .scene = site.scene.id,
                          .actor = actor,
                          .crop = site.plot.crop,
                          .keepSoil = keep_soil});
}

void Chores::wither_if_out_of_season(const Site& site, kh::Name season) const {
  const Crop* crop = site.has_living_crop() ? crops_.find(site.plot.crop) : nullptr;
  if (crop == nullptr || is_in_season(site, *crop, season)) return;
  BeforeWither hook{
      .plot = site.entity, .tile = site.tile, .scene = site.scene.id, .crop = crop->id};
  if (world_.ask(hook).refused()) return;
  end_crop(site, true);
  world_.emit(CropWithered{
      .plot = site.entity, .tile = site.tile, .scene = site.scene.id, .crop = crop->id});
}

growth::Growing Chores::growing_of(const Site& site) const {
  return world_.find<growth::Growing>(site.entity).value_or(growth::Growing{});
}

growth::GetGrowthResult Chores::progress_of(const Site& site) const {
  if (!site.has_living_crop()) return {};
  const auto asked = world_.call(growth::GetGrowth{.target = site.entity});
  return asked.ok() ? *asked : growth::GetGrowthResult{};
}

bool Chores::is_in_season(const Site& site, const Crop& crop, kh::Name season) const {
  CropSeason hook{.plot = site.entity,
                  .tile = site.tile,
                  .scene = site.scene.id,
                  .crop = crop.id,
                  .season = season,
                  .inSeason = crop.grows_in(season)};
  return world_.ask(hook).ok() && hook.inSeason;
}

std::vector<kh::Name> Chores::candidates(const Sowing& sowing, kh::Entity actor) const {
  if (sowing.crop) {
    const Crop* crop = crops_.find(sowing.crop);
    if (crop == nullptr || (sowing.seed && sowing.seed != crop->seed)) return {};
    return {crop->id};
  }
  std::vector<kh::Name> ids;
  const auto add = [&](kh::Name seed) {
    for (const kh::Name id : crops_.grown_from(seed)) ids.push_back(id);
  };
  if (sowing.seed) {
    add(sowing.seed);
  } else if (const auto bag = world_.find<inventory::Bag>(actor)) {
    for (const auto& slot : bag->slots) add(slot.item);
  }
  return ids;
}

kh::Result<> Chores::give(kh::Entity owner, const Drops& drops, bool is_trial) const {
  if (is_trial) {
    const auto stacks = stacks_as<inventory::BagsCanExchangeGiveItem>(drops);
    return world_.call(inventory::BagsCanExchange{.owner = owner, .give = stacks});
  }
  const auto stacks = stacks_as<inventory::BagsExchangeGiveItem>(drops);
  return world_.call(inventory::BagsExchange{.owner = owner, .give = stacks});
}

void Chores::end_crop(const Site& site, bool has_withered) const {
  const kh::Name crop = has_withered ? site.plot.crop : kh::Name();
  world_.add(site.entity, Plot{.key = site.plot.key, .crop = crop, .withered = has_withered});
  if (growing_of(site).plan) world_.call(growth::StopGrowth{.target = site.entity}).value();
}

}  // namespace kits::farming
