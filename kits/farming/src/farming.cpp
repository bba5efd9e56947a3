#include "chores.hpp"
#include "parking.hpp"

namespace kits::farming {

class Farming final : public Kit<Crops> {
 public:
  void restored() override { land_.rebuild(); }
  void reconcile() override { park_misplaced_plots(world, land_); }

  kh::Result<kh::Entity> till(const Till& args, const kh::Call& call) {
    const auto site = reach(args, call);
    if (site.refused()) return site.refusal();
    if (const auto ready = can_till(*site, call.actor); ready.refused()) return ready.refusal();
    return chores().till(*site, {.actor = call.actor});
  }

  kh::Result<kh::Name> sow(const Sow& args, const kh::Call& call) {
    if (args.free && call.origin == kh::Origin::player) {
      return kh::refuse(refusals::not_allowed, "a player cannot sow without a seed");
    }
    const auto site = reach(args, call);
    if (site.refused()) return site.refusal();
    const auto crop = can_sow(*site, {args.crop, args.seed, args.free}, call.actor);
    if (crop.refused()) return crop.refusal();
    const auto sown = chores().sow(*site, **crop, args.free, {.actor = call.actor});
    if (sown.refused()) return sown.refusal();
    return (*crop)->id;
  }

  kh::Result<> water(const Water& args, const kh::Call& call) {
    const auto site = reach(args, call);
    if (site.refused()) return site.refusal();
    if (auto ready = chores().can_water(*site); ready.refused()) return ready;
    return chores().water(*site, {.actor = call.actor});
  }

  kh::Result<Drops> harvest(const Harvest& args, const kh::Call& call) {
    const kh::Entity owner = args.to ? args.to : call.actor;
    if (owner != call.actor && call.origin == kh::Origin::player) {
      return kh::refuse(refusals::not_allowed, "a player harvests into their own bag");
    }
    const auto site = reach(args, call);
    if (site.refused()) return site.refusal();
    const auto crop = chores().can_harvest(*site);
    if (crop.refused()) return crop.refusal();
    return chores().harvest(*site, **crop, call.actor, owner);
  }

  kh::Result<> clear_plot(const ClearPlot& args, const kh::Call& call) {
    const auto site = reach(args, call);
    if (site.refused()) return site.refusal();
    if (auto ready = chores().can_clear(*site, args.keepSoil); ready.refused()) return ready;
    BeforeClearPlot hook{.plot = site->entity,
                         .tile = site->tile,
                         .scene = site->scene.id,
                         .actor = call.actor,
                         .crop = site->plot.crop,
                         .keepSoil = args.keepSoil};
    if (auto verdict = world.ask(hook); verdict.refused()) return verdict;
    chores().clear(*site, args.keepSoil, call.actor);
    return {};
  }

  kh::Result<std::int32_t> till_area(const TillArea& args, const kh::Call& call) {
    return work_area(args, call, [&](const Site& site, bool is_covered, const Worker& worker) {
      return chores().can_till(site, is_covered).ok() && chores().till(site, worker).ok();
    });
  }

  kh::Result<std::int32_t> sow_area(const SowArea& args, const kh::Call& call) {
    const Sowing sowing{.crop = args.crop, .seed = {}, .is_free = true};
    return work_area(args, call, [&](const Site& site, bool is_covered, const Worker& worker) {
      const auto crop = chores().can_sow(site, is_covered, sowing, worker.actor);
      return crop.ok() && chores().sow(site, **crop, true, worker).ok();
    });
  }

  kh::Result<std::int32_t> water_area(const WaterArea& args, const kh::Call& call) {
    return work_area(args, call, [&](const Site& site, bool /*is_covered*/, const Worker& worker) {
      return chores().can_water(site).ok() && chores().water(site, worker).ok();
    });
  }

  kh::Result<std::int32_t> water_all(const WaterAll& args) {
    kh::Scope scope = kh::everywhere;
    if (args.scene) {
      const auto scene = land_.scene(args.scene, {});
      if (scene.refused()) return scene.refusal();
      scope.scene = scene->entity;
    }
    // A scene's runs come together, so its hook is asked once.
    std::optional<kh::Entity> asked;
    bool is_allowed = false;
    std::int32_t count = 0;
    world.runs<kh::Entity, kh::With<Plot>, growth::Growing::Field::tended>(
        scope, [&](std::span<const kh::Entity> plots, std::span<bool> wet) {
          const auto dry = static_cast<std::int32_t>(std::ranges::count(wet, false));
          if (dry == 0) return;
          if (const kh::Entity scene = world.scene_of(plots.front()); asked != scene) {
            asked = scene;
            BeforeWaterAll hook{.scene = land_.scene(scene).value_or(Scene{}).id};
            is_allowed = world.ask(hook).ok();
          }
          if (!is_allowed) return;
          std::ranges::fill(wet, true);
          count += dry;
        });
    if (count > 0) world.emit(AllWatered{.scene = args.scene, .count = count});
    return count;
  }

  kh::Result<kh::Replied> get_plot(const GetPlot& args, const kh::Call& call) {
    const auto site = locate(args, call);
    if (site.refused()) return site.refusal();
    return world.reply<GetPlot>(describe<GetPlotResult>(*site));
  }

  kh::Result<kh::Replied> get_plots(const GetPlots& args, const kh::Call& call) {
    const auto scene = land_.scene(args.scene, call.actor);
    if (scene.refused()) return scene.refusal();
    const std::vector<Site> sites = land_.plots_in(*scene);
    std::vector<GetPlotsResultItem> all;
    all.reserve(sites.size());
    for (const Site& site : sites) all.push_back(describe<GetPlotsResultItem>(site));
    return world.reply<GetPlots>(all);
  }

  kh::Result<bool> chores_offer(const ChoresOffer& args) {
    const auto scene = land_.scene(args.scene);
    if (!scene) return false;
    const Site site = land_.site(*scene, {args.x, args.y});
    const Worker worker{.actor = args.actor};
    if (args.handler == names::harvest) {
      const auto crop = chores().can_harvest(site);
      if (crop.refused() || !args.act) return crop.ok();
      return done(chores().harvest(site, **crop, args.actor, args.actor));
    }
    if (args.handler == names::water) {
      const bool applies = is_thirsty(site);
      return applies && args.act ? done(chores().water(site, worker)) : applies;
    }
    if (args.handler == names::sow) return offer_sow(site, args);
    const bool applies = args.handler == names::till && can_till(site, args.actor).ok();
    return applies && args.act ? done(chores().till(site, worker)) : applies;
  }

  void on(const growth::GrowthStage& event) {
    if (event.kind != shared().kind) return;
    // It may have withered or been harvested since the day ended.
    const auto site = land_.site_of(event.target);
    if (!site || site->plot.withered || site->plot.crop != event.id) return;
    world.emit(CropGrow{.plot = event.target,
                        .tile = site->tile,
                        .scene = site->scene.id,
                        .crop = event.id,
                        .stage = event.stage,
                        .index = event.index,
                        .ripe = event.mature});
  }

  void on(const calendar::SeasonChange& change) {
    std::vector<kh::Entity> sown;
    world.each<kh::Entity, const Plot>(kh::everywhere, [&](kh::Entity entity, const Plot& plot) {
      if (plot.crop && !plot.withered) sown.push_back(entity);
    });
    for (const kh::Entity entity : sown) {
      if (const auto site = land_.site_of(entity))
        chores().wither_if_out_of_season(*site, change.to);
    }
  }

  void on(const grid::TileChange& change) {
    const auto scene = land_.scene(world.scene(change.scene));
    if (!scene || !change.water) return;
    const Site site = land_.site(*scene, {change.tile[0], change.tile[1]});
    if (site.entity) chores().clear(site, false, change.actor);
  }

  void on(const placement::PlacementChange& change) {
    const auto scene = land_.scene(change.scene, {});
    if (scene.refused() || change.change == placement::names::removed) return;
    for (const Site& site : plots_under(*scene, change)) chores().clear(site, false, change.actor);
  }

  kh::Result<> on(placement::BeforePlace& hook) const { return spare_crops(hook); }
  kh::Result<> on(placement::BeforeMoveBuilding& hook) const { return spare_crops(hook); }

  kh::Result<> on(game_engine::BeforeTeleport& hook) const {
    if (!land_.site_of(hook.target)) return {};
    return kh::refuse(refusals::cancelled, "a plot cannot be moved");
  }

 private:
  static constexpr std::size_t largest_area = 1'000'000;

  template <class T>
  static kh::Result<bool> done(const kh::Result<T>& result) {
    if (result.refused()) return result.refusal();
    return true;
  }

  Chores chores() { return {world, shared(), land_}; }

  template <class Args>
  kh::Result<Site> locate(const Args& args, const kh::Call& call) const {
    if (args.tile.size() != 2) return kh::refuse(refusals::bad_tile, "`tile` must be [x, y]");
    const auto scene = land_.scene(args.scene, call.actor);
    if (scene.refused()) return scene.refusal();
    return land_.site(*scene, {args.tile[0], args.tile[1]});
  }

  template <class Args>
  kh::Result<Site> reach(const Args& args, const kh::Call& call) const {
    auto site = locate(args, call);
    if (site.refused() || call.origin != kh::Origin::player) return site;
    if (land_.can_reach(call.actor, *site, config().reach)) return site;
    return kh::refuse(refusals::out_of_reach,
                      kh::format("the tile {} is out of reach", site->tile));
  }

  kh::Result<> can_till(const Site& site, kh::Entity actor) {
    const auto box = land_.on_map(site.scene, {.x = site.tile.x, .y = site.tile.y});
    if (box.refused()) return box.refusal();
    if (box->area() == 0) {
      return kh::refuse(refusals::out_of_bounds,
                        kh::format("the tile {} is off the map", site.tile));
    }
    return chores().can_till(site, land_.is_covered(site, actor));
  }

  kh::Result<const Crop*> can_sow(const Site& site, const Sowing& sowing, kh::Entity actor) {
    return chores().can_sow(site, site.entity && land_.is_covered(site, actor), sowing, actor);
  }

  /// Counts the tiles for which `work` gives true.
  template <class Args, class Work>
  kh::Result<std::int32_t> work_area(const Args& args, const kh::Call& call, Work work) {
    const auto corner = locate(args, call);
    if (corner.refused()) return corner.refusal();
    if (args.size.size() != 2 || args.size[0] < 0 || args.size[1] < 0) {
      return kh::refuse(refusals::bad_tile, "`size` must be [width, height], with neither below 0");
    }
    const Scene& scene = corner->scene;
    const auto box = land_.on_map(scene, {args.tile[0], args.tile[1], args.size[0], args.size[1]});
    if (box.refused()) return box.refusal();
    if (box->area() > largest_area) {
      return kh::refuse(refusals::too_large, "an area may have at most 1,000,000 tiles");
    }
    const std::vector<bool> covered = land_.covered(scene, *box, call.actor);
    const Worker worker{.actor = call.actor, .in_area = true};
    std::size_t next = 0;
    std::int32_t count = 0;
    box->each_tile([&](Tile tile) {
      if (work(land_.site(scene, tile), covered[next++], worker)) ++count;
    });
    return count;
  }

  template <class Description>
  Description describe(const Site& site) {
    const growth::Growing growing = chores().growing_of(site);
    const growth::GetGrowthResult progress = chores().progress_of(site);
    return {.tilled = static_cast<bool>(site.entity),
            .plot = site.entity,
            .tile = site.tile,
            .crop = site.plot.crop,
            .stage = progress.stage,
            .index = progress.index,
            .age = growing.age,
            .daysLeft = progress.daysLeft,
            .ripe = progress.mature,
            .watered = growing.tended,
            .withered = site.plot.withered};
  }

  // Bare soil is not thirsty, or a second click would water it before it could be sown.
  bool is_thirsty(const Site& site) {
    const Crop* crop = site.has_living_crop() ? shared().find(site.plot.crop) : nullptr;
    return crop != nullptr && crop->needs_water && chores().can_water(site).ok();
  }

  // A seed that the actor chose is worth a reason, while any other refusal lets tilling try.
  kh::Result<bool> offer_sow(const Site& site, const ChoresOffer& args) {
    if (!site.entity || site.has_living_crop()) return false;
    if (args.item && shared().grown_from(args.item).empty()) return false;
    const auto crop = can_sow(site, {.crop = {}, .seed = args.item}, args.actor);
    // A withered crop is left to `till`, so that a seed which will not do cannot keep it there.
    if (crop.refused() && args.item && !site.plot.withered) return crop.refusal();
    if (crop.refused() || !args.act) return crop.ok();
    return done(chores().sow(site, **crop, false, {.actor = args.actor}));
  }

  template <class Footprint>
  [[nodiscard]] std::vector<Site> plots_under(const Scene& scene,
                                              const Footprint& footprint) const {
    std::vector<Site> plots;
    if (footprint.tile.size() != 2) return plots;
    const auto box = land_.on_map(
        scene, {footprint.tile[0], footprint.tile[1], footprint.width, footprint.height});
    if (box.refused()) return plots;
    box->each_tile([&](Tile tile) {
      if (const Site site = land_.site(scene, tile); site.entity) plots.push_back(site);
    });
    return plots;
  }

  template <class Hook>
  kh::Result<> spare_crops(const Hook& hook) const {
    const auto scene = land_.scene(world.scene(hook.scene));
    if (!scene) return {};
    for (const Site& site : plots_under(*scene, hook)) {
      if (!site.has_living_crop()) continue;
      return kh::refuse(refusals::cancelled,
                        world.format("{} grows at {}", site.plot.crop, site.tile));
    }
    return {};
  }

  Land land_{world};
};

}  // namespace kits::farming

KITHOST_KIT(kits::farming::Farming)
