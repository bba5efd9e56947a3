#include <algorithm>
#include <limits>
#include <span>

#include "deal.hpp"
#include "parking.hpp"

namespace kits::inventory {

class Inventory final : public Kit<Items> {
 public:
  static Items compile(const kh::Game& game) { return Items(game); }

  void setup() override { money_path_ = world.path("self.money"); }

  void reconcile() override {
    park_unknown_items(world);
    // Only for a world's first player. The two below see to any later one, so that a load does not.
    if (!state().player) welcome_player();
  }
  void on(kh::List<host::EntitySpawned> /*spawned*/) { welcome_player(); }
  void scene_enter(kh::Entity /*scene*/) override { welcome_player(); }

  kh::Result<> give_item(const GiveItem& args, const kh::Call& call) const {
    return carry_out(Deal{.owner = args.to, .give = {{args.item, args.count}}}, call);
  }

  kh::Result<> take_item(const TakeItem& args, const kh::Call& call) const {
    return carry_out(Deal{.owner = args.from, .take = {{args.item, args.count}}}, call);
  }

  kh::Result<> add_money(const AddMoney& args, const kh::Call& call) const {
    if (args.amount >= 0) return carry_out(Deal{.owner = args.to, .earn = args.amount}, call);
    // The lowest number has no opposite.
    const std::int64_t owed = -std::max(args.amount, -std::numeric_limits<std::int64_t>::max());
    return carry_out(Deal{.owner = args.to, .pay = owed}, call);
  }

  kh::Result<> exchange(const Exchange& args, const kh::Call& call) const {
    const auto deals = deals_of(args);
    if (deals.refused()) return deals.refusal();
    return carry_out(*deals, call);
  }

  kh::Result<> use_item(const UseItem& args, const kh::Call& call) const {
    if (count(call.actor, args.item) == 0) {
      return kh::refuse(refusals::not_enough_items,
                        world.format("there is no {} to use", args.item));
    }
    BeforeUseItem hook{.actor = call.actor, .item = args.item};
    if (auto verdict = world.ask(hook); verdict.refused()) return verdict;
    world.emit(ItemUsed{.actor = call.actor, .item = args.item});
    return {};
  }

  [[nodiscard]] bool has_item(const HasItem& args) const {
    return count(args.owner, args.item) >= args.count;
  }
  [[nodiscard]] bool has_money(const HasMoney& args) const {
    return bag_of(args.owner).money >= args.amount;
  }
  [[nodiscard]] bool can_exchange(const CanExchange& args) const { return check(args).ok(); }
  [[nodiscard]] bool item_has_tag(const ItemHasTag& args) const {
    const Item* item = shared().find(args.item);
    return item != nullptr && std::ranges::find(item->tags, args.tag) != item->tags.end();
  }
  [[nodiscard]] std::int64_t count_item(const CountItem& args) const {
    return count(args.owner, args.item);
  }
  [[nodiscard]] std::int64_t get_money(const GetMoney& args) const {
    return bag_of(args.owner).money;
  }

  [[nodiscard]] kh::Replied get_item(const GetItem& args) const {
    const Item* known = shared().find(args.item);  // A migration may ask about one that has gone.
    const Item& item = known != nullptr ? *known : Item();
    return world.reply<GetItem>({.title = item.title.empty() ? world.view(args.item) : item.title,
                                 .description = item.description,
                                 .asset = item.asset,
                                 .price = item.price,
                                 .stack = item.stack,
                                 .tags = item.tags,
                                 .data = item.data});
  }

  kh::Result<kh::Replied> get_inventory(const GetInventory& args, const kh::Call& call) const {
    if (call.origin == kh::Origin::player && args.owner != call.actor) {
      return kh::refuse(refusals::not_yours, "a player may look only into their own bag");
    }
    const Draft bag = draft_of(args.owner);
    std::vector<GetInventoryResultSlotsItem> rows;
    rows.reserve(bag.slots.size());
    for (const Slot& slot : bag.slots) {
      const ItemsDescribeResult shown = describe(slot.item);
      rows.push_back({.item = slot.item,
                      .count = slot.count,
                      .title = shown.title,
                      .description = shown.description,
                      .asset = shown.asset,
                      .inert = shared().find(slot.item) == nullptr});
    }
    return world.reply<GetInventory>(
        {.money = bag.money, .capacity = static_cast<std::int32_t>(bag.capacity), .slots = rows});
  }

  [[nodiscard]] std::int64_t bags_count(const BagsCount& args) const {
    return shared().find(args.item) != nullptr ? count(args.owner, args.item) : 0;
  }
  [[nodiscard]] std::int64_t bags_money(const BagsMoney& args) const {
    return bag_of(args.owner).money;
  }

  kh::Result<> bags_can_exchange(const BagsCanExchange& args) const { return check(args); }

  kh::Result<> bags_exchange(const BagsExchange& args, const kh::Call& call) const {
    const auto deals = deals_of(args);
    if (deals.refused()) return deals.refusal();
    return carry_out(*deals, call);
  }

  [[nodiscard]] kh::Replied items_describe(const ItemsDescribe& args) const {
    return world.reply<ItemsDescribe>(describe(args.item));
  }

 private:
  // Reading.

  /// An entity with no bag has an empty one. Until it has its own, the path `money` leads to a
  /// free-form field, which a rule or an older save may have filled.
  [[nodiscard]] Bag bag_of(kh::Entity owner) const {
    if (const auto bag = world.find<Bag>(owner)) return *bag;
    if (!world.alive(owner)) return {};
    const std::int64_t loose_money = world.value_at(money_path_, owner).as_integer();
    return {.money = std::clamp<std::int64_t>(loose_money, 0, most_money)};
  }

  [[nodiscard]] Draft draft_of(kh::Entity owner) const {
    const Bag bag = bag_of(owner);
    const std::int64_t capacity = bag.capacity > 0 ? bag.capacity : config().capacity;
    return {bag.money, static_cast<std::size_t>(capacity), bag.slots.to_vector()};
  }

  [[nodiscard]] std::int64_t count(kh::Entity owner, kh::Name item) const {
    return count_in(bag_of(owner).slots, item);
  }

  [[nodiscard]] kh::Text translated(std::string_view text) const {
    if (text.empty()) return {};
    const auto resolved = world.call(game_engine::TextResolve{.text = text});
    return resolved.ok() ? *resolved : kh::Text(text);
  }

  [[nodiscard]] ItemsDescribeResult describe(kh::Name id) const {
    const Item* item = shared().find(id);
    if (item == nullptr) return {.title = world.view(id)};
    return {.title = item->title.empty() ? kh::Text(world.view(id)) : translated(item->title),
            .description = translated(item->description),
            .asset = item->asset};
  }

  // Turning arguments into deals.

  /// A verb's map, which the host has checked.
  [[nodiscard]] kh::Result<Amounts> amounts_of(const kh::Value& counts) const {
    Amounts amounts;
    for (const auto& [item, count] : world.node(counts).members()) {
      amounts.push_back({item.as_name(), count.as_integer()});
    }
    return amounts;
  }

  /// A service function's list, which no one has.
  template <class Stack>
  [[nodiscard]] kh::Result<Amounts> amounts_of(const kh::List<Stack>& stacks) const {
    Amounts amounts;
    for (const Stack& stack : stacks) {
      if (stack.count == 0) continue;
      if (stack.count < 0) return kh::refuse(refusals::bad_value, "a count cannot be negative");
      if (shared().find(stack.item) == nullptr) {
        return kh::refuse(refusals::no_such_item, world.unknown("item", stack.item, {}));
      }
      auto same = std::ranges::find(amounts, stack.item, &Amount::item);
      if (same == amounts.end()) same = amounts.insert(same, {stack.item, 0});
      same->count += stack.count;
    }
    return amounts;
  }

  /// The owner's side, and the other party's if there is one.
  template <class Args>
  [[nodiscard]] kh::Result<std::vector<Deal>> deals_of(const Args& args) const {
    if (!world.alive(args.owner) || (args.with && !world.alive(args.with))) {
      return kh::refuse(refusals::bad_value, "only a living entity can have a bag");
    }
    if (args.with == args.owner) {
      return kh::refuse(refusals::same_owner,
                        kh::format("{} is on both sides", label(world, args.owner)));
    }
    if (args.pay < 0 || args.earn < 0) {
      return kh::refuse(refusals::bad_value, "`pay` and `earn` cannot be negative");
    }
    const auto take = amounts_of(args.take);
    if (take.refused()) return take.refusal();
    const auto give = amounts_of(args.give);
    if (give.refused()) return give.refusal();

    std::vector<Deal> deals{{args.owner, *take, *give, args.pay, args.earn}};
    if (args.with) deals.push_back(deals.front().as_seen_by(args.with));
    return deals;
  }

  // Checking.

  /// Each party's bag as it would be left.
  [[nodiscard]] kh::Result<std::vector<Draft>> rehearse(std::span<const Deal> deals) const {
    std::vector<Draft> bags;
    for (const Deal& deal : deals) {
      auto bag = after(draft_of(deal.owner), deal, shared(), world);
      if (bag.refused()) return bag.refusal();
      bags.push_back(*std::move(bag));
    }
    return bags;
  }

  template <class Args>
  kh::Result<> check(const Args& args) const {
    const auto deals = deals_of(args);
    if (deals.refused()) return deals.refusal();
    const auto bags = rehearse(*deals);
    if (bags.refused()) return bags.refusal();
    return {};
  }

  kh::Result<> ask_hooks(const Deal& deal) const {
    for (const Amount& amount : deal.take) {
      BeforeTakeItem hook{.owner = deal.owner, .item = amount.item, .count = amount.count};
      if (auto verdict = world.ask(hook); verdict.refused()) return verdict;
    }
    for (const Amount& amount : deal.give) {
      BeforeGiveItem hook{.owner = deal.owner, .item = amount.item, .count = amount.count};
      if (auto verdict = world.ask(hook); verdict.refused()) return verdict;
    }
    if (deal.earn == deal.pay) return {};
    BeforeMoneyChange hook{.owner = deal.owner, .amount = deal.earn - deal.pay};
    return world.ask(hook);
  }

  // Writing.

  kh::Result<> carry_out(const Deal& deal, const kh::Call& call) const {
    return carry_out(std::span(&deal, 1), call);
  }

  kh::Result<> carry_out(std::span<const Deal> deals, const kh::Call& call) const {
    const auto bags = rehearse(deals);
    if (bags.refused()) return bags.refusal();
    for (const Deal& deal : deals) {
      if (auto verdict = ask_hooks(deal); verdict.refused()) return verdict;
    }
    for (std::size_t side = 0; side < deals.size(); ++side) {
      if (deals[side].is_empty()) continue;
      store(deals[side].owner, (*bags)[side]);
      announce(deals[side], (*bags)[side], call.actor);
    }
    return {};
  }

  void store(kh::Entity owner, const Draft& bag) const {
    if (world.has<Bag>(owner)) {
      world.edit<Bag>(owner).money = bag.money;
      world.assign<Bag::Field::slots>(owner, bag.slots);
      return;
    }
    if (has_loose_money(owner)) {  // It moves into the bag, which would hide it.
      const kh::Api& api = world.api();
      const kh_value nothing{};
      api.check(
          api.paths->set(api.context, money_path_.id, owner.handle(), &nothing, KH_SET_QUIET));
    }
    world.add(owner, Bag{.money = bag.money, .slots = bag.slots});
  }

  [[nodiscard]] bool has_loose_money(kh::Entity owner) const {
    return !world.has<Bag>(owner) && world.value_at(money_path_, owner).is_number();
  }

  void announce(const Deal& deal, const Draft& bag, kh::Entity actor) const {
    for (const auto& [item, count] : deal.take) {
      world.emit(ItemTaken{deal.owner, actor, item, count, count_in(bag.slots, item)});
    }
    for (const auto& [item, count] : deal.give) {
      world.emit(ItemGiven{deal.owner, actor, item, count, count_in(bag.slots, item)});
    }
    if (const std::int64_t amount = deal.earn - deal.pay; amount != 0) {
      world.emit(MoneyChange{deal.owner, actor, amount, bag.money - amount, bag.money});
    }
  }

  /// Gives a new player a bag, and the starting money unless content has said otherwise.
  void welcome_player() {
    if (world.alive(state().player)) return;
    const kh::Entity player = world.entity("player");
    if (!player) return;
    state().player = player;
    Draft bag = draft_of(player);
    if (bag.money == 0 && !has_loose_money(player)) bag.money = config().startingMoney;
    store(player, bag);
  }

  kh::Path money_path_;
};

}  // namespace kits::inventory

KITHOST_KIT(kits::inventory::Inventory)
