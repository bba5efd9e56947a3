#include <algorithm>
#include <cmath>

#include "species.hpp"

namespace kits::animals {

class Animals final : public Kit<Bestiary> {
 public:
  // Content may have given it a species or an age already, through `components`.
  void herd_make(const HerdMake& args) {
    const auto known = shared().by_archetype.find(args.archetype);
    if (known == shared().by_archetype.end() || !world.alive(args.entity)) return;
    const kh::Name given = world.find<Animal>(args.entity).value_or(Animal{}).species;
    const kh::Name id = shared().find(given) != nullptr ? given : known->second;
    const double age = growing_of(args.entity).age;
    world.add(args.entity, Animal{.species = id});
    const kh::Name plan = shared().species.at(id).plan;
    world.call(growth::StartGrowth{.plan = plan, .target = args.entity, .age = age}).value();
  }

  void on(const growth::GrowthStage& event) {
    if (event.kind != shared().kind || !world.has<Animal>(event.target)) return;
    world.emit(AnimalGrow{.animal = event.target,
                          .species = event.id,
                          .stage = event.stage,
                          .index = event.index,
                          .adult = event.mature});
  }

  void on(const growth::GrowthCycle& event) {
    const Species* species = event.kind == shared().kind ? shared().find(event.id) : nullptr;
    if (species == nullptr || !world.has<Animal>(event.target)) return;
    for (std::int32_t left = std::min(event.count, most_rolls); left > 0; --left) {
      roll(event, *species);
    }
  }

  kh::Result<> feed(const Feed& args, const kh::Call& call) {
    const auto animal = world.find<Animal>(args.target);
    if (!animal) return not_an_animal();
    if (call.origin == kh::Origin::player && !can_reach(call.actor, args.target)) {
      return kh::refuse(refusals::out_of_reach, "the animal is out of reach");
    }
    growth::Growing growing = growing_of(args.target);
    if (growing.tended) {
      return kh::refuse(refusals::already_fed,
                        world.format("the {} has been fed today", animal->species));
    }
    BeforeFeed hook{.animal = args.target, .species = animal->species, .actor = call.actor};
    if (auto verdict = world.ask(hook); verdict.refused()) return verdict;
    growing.tended = true;
    world.add(args.target, growing);
    world.emit(AnimalFed{.animal = args.target, .species = animal->species, .actor = call.actor});
    return {};
  }

  [[nodiscard]] bool is_fed(const IsFed& args) const {
    return world.has<Animal>(args.target) && growing_of(args.target).tended;
  }

  [[nodiscard]] kh::Result<GetAnimalResult> get_animal(const GetAnimal& args) const {
    const auto animal = world.find<Animal>(args.target);
    if (!animal) return not_an_animal();
    return describe<GetAnimalResult>(args.target, *animal);
  }

  [[nodiscard]] std::vector<GetAnimalsResultItem> get_animals(const GetAnimals& args) const {
    std::vector<GetAnimalsResultItem> all;
    world.each<kh::Entity, const Animal>(kh::everywhere, [&](kh::Entity entity, Animal animal) {
      if (args.species && animal.species != args.species) return;
      all.push_back(describe<GetAnimalsResultItem>(entity, animal));
    });
    return all;
  }

 private:
  /// So that `grow` by a million days does not flood the bus.
  static constexpr std::int32_t most_rolls = 1000;

  static kh::Refusal not_an_animal() {
    return kh::refuse(refusals::not_an_animal, "that is not an animal");
  }

  [[nodiscard]] growth::Growing growing_of(kh::Entity entity) const {
    return world.find<growth::Growing>(entity).value_or(growth::Growing{});
  }

  template <class Description>
  [[nodiscard]] Description describe(kh::Entity entity, const Animal& animal) const {
    const growth::Growing growing = growing_of(entity);
    const auto asked = world.call(growth::GetGrowth{.target = entity});
    const growth::GetGrowthResult progress = asked.ok() ? *asked : growth::GetGrowthResult{};
    return {.animal = entity,
            .species = animal.species,
            .stage = progress.stage,
            .index = progress.index,
            .age = growing.age,
            .daysLeft = progress.daysLeft,
            .adult = progress.mature,
            .fed = growing.tended};
  }

  [[nodiscard]] bool can_reach(kh::Entity actor, kh::Entity animal) const {
    const auto from = world.find<game_engine::Transform>(actor);
    const auto to = world.find<game_engine::Transform>(animal);
    const auto instance = world.find<game_engine::Instance>(animal);
    if (!from || !to || (instance && !instance->visible)) return false;

    const kh::Entity scene = *world.call(game_engine::SpaceSceneOf{.entity = animal});
    if (scene != *world.call(game_engine::SpaceSceneOf{.entity = actor})) return false;
    if (const auto info = world.scene_info(scene); info && info->state != kh::SceneState::running) {
      return false;
    }
    const auto is_near = [&](double own, double other, double length) {
      const auto reach = static_cast<double>(config().reach);
      const double gap = std::floor(own) - std::floor(other);
      return gap >= -reach && gap < std::max(1.0, std::ceil(length)) + reach;
    };
    const auto size = world.find<game_engine::Size>(animal).value_or(game_engine::Size{});
    return is_near(from->x, to->x, size.width) && is_near(from->y, to->y, size.height);
  }

  void roll(const growth::GrowthCycle& cycle, const Species& species) const {
    const kh::Name stream = world.name("animals");
    if (!species.entries.empty() || !species.drops.empty()) {
      announce(cycle, world.call(chance::TablesRollInline{
                          .entries = species.entries, .drops = species.drops, .stream = stream}));
    }
    for (const kh::Name table : species.tables) {
      announce(cycle, world.call(chance::TablesRoll{.table = table, .stream = stream}));
    }
  }

  template <class Rolled>
  void announce(const growth::GrowthCycle& cycle, const Rolled& rolled) const {
    if (rolled.refused()) return;
    for (const auto& result : *rolled) {
      // A table that was written as `entries: {egg: 3}` gives texts.
      const kh::Name item = result.item ? result.item : world.node(result.value).as_name();
      if (!item) continue;
      BeforeProduce hook{
          .animal = cycle.target, .species = cycle.id, .item = item, .count = result.count};
      if (world.ask(hook).refused() || !hook.item || hook.count <= 0) continue;
      world.emit(AnimalProduce{
          .animal = cycle.target, .species = cycle.id, .item = hook.item, .count = hook.count});
    }
  }
};

}  // namespace kits::animals

KITHOST_KIT(kits::animals::Animals)
