#include <algorithm>
#include <array>
#include <kithost/sdk/tile.hpp>
#include <optional>

#include "stock.hpp"

namespace kits::fishing {
namespace {

using kh::Tile;

constexpr std::int64_t splash_ticks = 20;
constexpr std::int64_t leap_ticks = 36;
/// How far above the angler's tile a catch is held up.
constexpr double held_height = 1.5;

}  // namespace

class Fishing final : public Kit<Stock> {
 public:
  void setup() override {
    handler_ = world.name("fishing");
    stamina_ = world.path("self.stamina");
    skills_ = world.path("self.skills");
    skill_ = world.path("self.skills.fishing");
  }

  void reconcile() override {
    const kh::Entity player = world.entity("player");
    if (player && can_learn(player) && world.value_at(skill_, player).is_null()) {
      world.set(skill_, 0, player);
    }
  }

  // A hook may not write, so it only claims the intent. The cast follows on the event.
  kh::Result<> on(intent::BeforeIntent& intent) const {
    const bool is_on_water = intent.water && !intent.walkable;
    if (intent.action != intent::names::interact || !is_on_water || intent.handler) return {};
    if (auto ready = check_angler(intent.actor); ready.refused()) return ready;
    intent.handler = handler_;
    return {};
  }

  void on(const intent::PlayerIntentEvent& intent) const {
    if (!intent.ok || intent.handler != handler_ || !world.alive(intent.actor)) return;
    static_cast<void>(world.call(CastLine{.tile = intent.tile}, {.actor = intent.actor}));
  }

  [[nodiscard]] kh::Result<kh::Name> cast_line(const CastLine& args, const kh::Call& call) const {
    const kh::Entity angler = call.actor;
    const auto stance = world.call(movement::WalkersStance{.entity = angler});
    const auto tile = stance.ok() ? aim(*stance, args.tile) : std::nullopt;
    if (!tile) return kh::refuse(refusals::no_water, "there is no open water there");
    if (auto ready = check_angler(angler); ready.refused()) return ready.refusal();

    const std::vector<const Fish*> choices = biting_for(angler);
    const Fish& fish =
        *world.random().pick(choices, [](const Fish* each) { return each->value.weight; });
    const kh::Name item = fish.value.item;
    const auto given = world.call(inventory::GiveItem{.item = item, .to = angler});
    if (given.refused()) return given.refusal();
    add(stamina_, angler, -config().stamina);
    if (can_learn(angler)) add(skill_, angler, 1);

    show_catch(stance->scene, *tile, angler, item);
    world.emit(ModFishCaught{
        .actor = angler, .fish = fish.key, .item = item, .skill = skill_of(angler), .tile = *tile});
    return item;
  }

  kh::Replied get_fishing(const GetFishing& /*args*/, const kh::Call& call) const {
    const auto stance = world.call(movement::WalkersStance{.entity = call.actor});
    if (stance.refused()) return world.reply<GetFishing>({});
    std::vector<GetFishingResultBitingItem> biting;
    for (const Fish* fish : biting_for(call.actor)) biting.push_back({.item = fish->value.item});
    return world.reply<GetFishing>({.nearWater = aim(*stance, {}).has_value(),
                                    .stamina = config().stamina,
                                    .skill = skill_of(call.actor),
                                    .biting = biting});
  }

  void animate(const kh::Tick& tick) const {
    const auto now = static_cast<std::int64_t>(tick.number);
    world.each<kh::Entity, const Splash>([&](kh::Entity entity, const auto& splash) {
      if (splash.since <= now - splash_ticks) world.despawn(entity);
    });
    world.each<kh::Entity, Leap>([&](kh::Entity entity, Leap::Ref leap) {
      const auto angler = world.find<game_engine::Transform>(leap.angler);
      if (!angler || leap.since <= now - leap_ticks) {
        world.despawn(entity);
        return;
      }
      // It rises faster than it nears, which makes an arc.
      leap.x += (angler->x - leap.x) * 0.15;
      leap.y += (angler->y - held_height - leap.y) * 0.3;
    });
  }

 private:
  using Stance = movement::WalkersStance::Result;

  [[nodiscard]] kh::Result<> check_angler(kh::Entity angler) const {
    const double stamina = world.value_at(stamina_, angler).as_real();
    if (stamina < static_cast<double>(config().stamina)) {
      world.emit(ModFishTooTired{.actor = angler, .stamina = stamina, .needs = config().stamina});
      return kh::refuse(refusals::too_tired, "you are too tired to fish");
    }
    const std::vector<const Fish*> choices = biting_for(angler);
    if (choices.empty()) return kh::refuse(refusals::nothing_biting, "nothing is biting");
    for (const Fish* fish : choices) {
      const std::array one{inventory::BagsCanExchangeGiveItem{.item = fish->value.item}};
      if (world.call(inventory::BagsCanExchange{.owner = angler, .give = one}).refused()) {
        return kh::refuse(refusals::no_room, "your bag has no room for a fish");
      }
    }
    return {};
  }

  /// The tile that was asked for, or with none a neighbouring one, if it is open water.
  [[nodiscard]] std::optional<Tile> aim(const Stance& from, kh::List<std::int32_t> asked) const {
    const auto is_open = [&](std::int32_t x, std::int32_t y) {
      const auto terrain = *world.call(grid::TilesAt{.scene = from.scene, .x = x, .y = y});
      return terrain.water && !terrain.walkable;
    };
    if (!asked.empty()) {
      if (asked.size() != 2 || !is_open(asked[0], asked[1])) return std::nullopt;
      return Tile{asked[0], asked[1]};
    }
    if (is_open(from.aheadX, from.aheadY)) return Tile{from.aheadX, from.aheadY};
    for (std::int32_t y = from.y - 1; y <= from.y + 1; ++y) {
      for (std::int32_t x = from.x - 1; x <= from.x + 1; ++x) {
        if (is_open(x, y)) return Tile{x, y};
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::vector<const Fish*> biting_for(kh::Entity angler) const {
    return shared().biting(world.state<calendar::State>().season,
                           world.state<weather::State>().current, skill_of(angler));
  }

  [[nodiscard]] std::int64_t skill_of(kh::Entity angler) const {
    return std::max<std::int64_t>(world.value_at(skill_, angler).as_integer(), 0);
  }

  /// False where the game uses `skills` for something that is not a map.
  [[nodiscard]] bool can_learn(kh::Entity angler) const {
    const kh::Node skills = world.value_at(skills_, angler);
    return skills.is_map() || skills.is_null();
  }

  /// A whole number stays one.
  void add(kh::Path path, kh::Entity angler, std::int64_t amount) const {
    const double sum = world.value_at(path, angler).as_real() + static_cast<double>(amount);
    const std::int64_t whole = kh::Value(sum).as_integer();
    world.set(path, static_cast<double>(whole) == sum ? kh::Value(whole) : kh::Value(sum), angler);
  }

  // These have only this kit's components, so a save that loses the plugin shows nothing of them.
  void show_catch(kh::Entity scene, Tile tile, kh::Entity angler, kh::Name item) const {
    const double x = tile.x;
    const double y = tile.y;
    const auto now = static_cast<std::int64_t>(world.tick().number);
    world.spawn({.scene = scene}, Splash{.x = x, .y = y, .since = now});
    world.spawn({.scene = scene},
                Leap{.item = item, .angler = angler, .x = x, .y = y, .since = now});
  }

  kh::Name handler_;
  kh::Path stamina_;
  kh::Path skills_;
  kh::Path skill_;
};

}  // namespace kits::fishing

KITHOST_KIT(kits::fishing::Fishing)
