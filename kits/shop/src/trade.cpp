#include <algorithm>
#include <array>

#include "shops.hpp"

namespace kits::shop {

class Trade final : public Kit<Shops> {
 public:
  kh::Result<> open_shop(const OpenShop& args) const {
    BeforeOpenShop hook{.shop = args.shop, .actor = args.customer};
    if (auto verdict = world.ask(hook); verdict.refused()) return verdict;
    if (const auto before = world.find<Customer>(args.customer);
        before && before->shop != args.shop) {
      world.emit(ShopClosed{.shop = before->shop, .actor = args.customer});
    }
    world.add(args.customer, visit_of(args.customer, args.shop));
    world.emit(ShopOpened{.shop = args.shop, .actor = args.customer});
    return {};
  }

  kh::Result<> close_shop(const CloseShop& args, const kh::Call& call) const {
    if (auto allowed = may_act_for(args.customer, call); allowed.refused()) return allowed;
    if (const auto visit = world.find<Customer>(args.customer)) close(args.customer, *visit);
    return {};
  }

  void watch_customers() const {
    world.each<kh::Entity, const Customer>(kh::everywhere,
                                           [&](kh::Entity customer, const Customer& visit) {
                                             if (has_left(customer, visit)) close(customer, visit);
                                           });
  }

  kh::Result<std::int64_t> buy(const Buy& args, const kh::Call& call) const {
    const auto found = shop_for(args.customer, args.shop, call);
    if (found.refused()) return found.refusal();
    const Shop& shop = **found;
    const auto offer = offer_for(shop, args);
    if (offer.refused()) return offer.refusal();
    const auto price = quote<BeforeBuy>(shop, **offer, args.customer, args.count);
    if (price.refused()) return price.refusal();

    const std::int64_t total = *price * args.count;
    const std::array goods{inventory::BagsExchangeGiveItem{args.item, args.count}};
    const auto paid =
        world.call(inventory::BagsExchange{.owner = args.customer, .give = goods, .pay = total});
    if (paid.refused()) return paid.refusal();
    if ((*offer)->limit) note_sale(shop.id, args.item, args.count);
    world.emit(ItemBought{shop.id, args.customer, args.item, args.count, *price, total});
    return total;
  }

  kh::Result<std::int64_t> sell(const Sell& args, const kh::Call& call) const {
    const auto found = shop_for(args.customer, args.shop, call);
    if (found.refused()) return found.refusal();
    const Shop& shop = **found;
    const Offer* offer = shop.buys.find(args.item);
    if (offer == nullptr) {
      return kh::refuse(refusals::not_wanted,
                        world.format("{} does not buy {}", shop.id, args.item));
    }
    const auto price = quote<BeforeSell>(shop, *offer, args.customer, args.count);
    if (price.refused()) return price.refusal();

    const std::int64_t total = *price * args.count;
    const std::array goods{inventory::BagsExchangeTakeItem{args.item, args.count}};
    const auto paid =
        world.call(inventory::BagsExchange{.owner = args.customer, .take = goods, .earn = total});
    if (paid.refused()) return paid.refusal();
    world.emit(ItemSold{shop.id, args.customer, args.item, args.count, *price, total});
    return total;
  }

  void restock(const Restock& args) const {
    put_back([&](const Sale& sale, const Offer& /*offer*/) { return sale.shop == args.shop; });
  }

  // The first day begins with the first tick, and a command may have bought something before it.
  void on(const calendar::DayStart& day) const {
    if (day.daysPassed == 0) return;
    put_back([](const Sale& /*sale*/, const Offer& offer) { return offer.restocks; });
  }

  kh::Result<kh::Replied> get_shop(const GetShop& args, const kh::Call& call) const {
    const auto found = shop_for(args.customer, args.shop, call);
    if (found.refused()) return found.refusal();
    const Shop& shop = **found;
    const auto stock = rows_of<GetShopResultStockItem, BeforeBuy>(shop, shop.stock, args.customer);
    const auto buys = rows_of<GetShopResultBuysItem, BeforeSell>(shop, shop.buys, args.customer);
    return world.reply<GetShop>({.shop = shop.id,
                                 .title = title_of(shop),
                                 .money = *world.call(inventory::BagsMoney{.owner = args.customer}),
                                 .stock = stock,
                                 .buys = buys});
  }

 private:
  using Sale = StateSoldItem;

  // Who may trade where.

  static kh::Result<> may_act_for(kh::Entity customer, const kh::Call& call) {
    if (call.origin != kh::Origin::player || customer == call.actor) return {};
    return kh::refuse(refusals::not_yours, "a player cannot shop for someone else");
  }

  /// Without game.engine, nothing stands anywhere, and so no one ever leaves.
  [[nodiscard]] Customer visit_of(kh::Entity customer, kh::Name shop) const {
    const auto scene = world.call(game_engine::SpaceSceneOf{.entity = customer});
    const auto at = world.find<game_engine::Transform>(customer).value_or(game_engine::Transform{});
    return {.shop = shop, .scene = scene.ok() ? *scene : kh::Entity(), .x = at.x, .y = at.y};
  }

  [[nodiscard]] bool has_left(kh::Entity customer, const Customer& visit) const {
    const Customer now = visit_of(customer, visit.shop);
    if (now.scene != visit.scene) return true;
    const Shop* shop = shared().find(visit.shop);
    const double east = now.x - visit.x;
    const double south = now.y - visit.y;
    return shop != nullptr && east * east + south * south > shop->reach * shop->reach;
  }

  void close(kh::Entity customer, const Customer& visit) const {
    world.emit(ShopClosed{.shop = visit.shop, .actor = customer});
    world.remove<Customer>(customer);
  }

  kh::Result<const Shop*> shop_for(kh::Entity customer, kh::Name named,
                                   const kh::Call& call) const {
    if (const auto allowed = may_act_for(customer, call); allowed.refused())
      return allowed.refusal();
    if (const Shop* shop = shared().find(named);
        shop != nullptr && call.origin != kh::Origin::player)
      return shop;

    // `watch_customers` has not yet seen one who has left since the last tick.
    const auto visit = world.find<Customer>(customer);
    if (!visit || has_left(customer, *visit) || (named && named != visit->shop)) {
      return kh::refuse(refusals::not_open,
                        named ? world.format("{} is not open", named) : "no shop is open");
    }
    if (const Shop* shop = shared().find(visit->shop)) return shop;
    return kh::refuse(refusals::no_such_shop,
                      world.format("the game no longer has the shop {}", visit->shop));
  }

  // Stock. What has been sold is stored, not what is left, so that an edited count reaches saves.

  [[nodiscard]] bool is_in_season(const Offer& offer) const {
    if (offer.seasons.empty()) return true;
    const kh::Name season = world.state<calendar::State>().season;
    return std::ranges::find(offer.seasons, season) != offer.seasons.end();
  }

  /// Of limited stock.
  [[nodiscard]] std::int32_t left_of(const Shop& shop, const Offer& offer) const {
    std::int64_t left = offer.limit.value_or(0);
    for (const Sale& sale : state().sold) {
      if (sale.shop == shop.id && sale.item == offer.item) left -= sale.count;
    }
    return static_cast<std::int32_t>(std::max<std::int64_t>(left, 0));
  }

  kh::Result<const Offer*> offer_for(const Shop& shop, const Buy& args) const {
    const auto refuse = [&](kh::Name code, const std::string& what, const char* rest = "") {
      return kh::refuse(code, world.text(shop.id) + what + world.text(args.item) + rest);
    };
    const Offer* offer = shop.stock.find(args.item);
    if (offer == nullptr) return refuse(refusals::not_for_sale, " does not sell ");
    if (!is_in_season(*offer)) return refuse(refusals::out_of_season, " has no ", " this season");
    if (const std::int32_t left = left_of(shop, *offer); offer->limit && left < args.count) {
      return refuse(refusals::out_of_stock, kh::format(" has {} ", left), " left");
    }
    return offer;
  }

  void note_sale(kh::Name shop, kh::Name item, std::int32_t count) const {
    std::vector<Sale> sold = state().sold.to_vector();
    auto same = std::ranges::find_if(
        sold, [&](const Sale& sale) { return sale.shop == shop && sale.item == item; });
    if (same == sold.end()) same = sold.insert(same, {shop, item, 0});
    same->count += count;
    world.assign<State::Field::sold>(sold);
  }

  /// Forgets the sales that are due. Those of a shop or offer that has gone wait for its return.
  template <class IsDue>
  void put_back(IsDue is_due) const {
    std::vector<Sale> kept;
    std::vector<kh::Name> restocked;
    for (const Sale& sale : state().sold) {
      const Shop* shop = shared().find(sale.shop);
      const Offer* offer = shop != nullptr ? shop->stock.find(sale.item) : nullptr;
      if (offer == nullptr || !is_due(sale, *offer)) {
        kept.push_back(sale);
      } else if (std::ranges::find(restocked, sale.shop) == restocked.end()) {
        restocked.push_back(sale.shop);
      }
    }
    world.assign<State::Field::sold>(kept);
    for (const kh::Name shop : restocked) world.emit(ShopRestocked{.shop = shop});
  }

  // Prices, and what an interface shows.

  /// The price of one, once the hook has had its say.
  template <class Hook>
  kh::Result<std::int64_t> quote(const Shop& shop, const Offer& offer, kh::Entity customer,
                                 std::int32_t count) const {
    Hook hook{shop.id, customer, offer.item, count, offer.price};
    if (const auto verdict = world.ask(hook); verdict.refused()) return verdict.refusal();
    if (hook.price >= 0 && hook.price <= highest_price) return hook.price;
    return kh::refuse(refusals::bad_price, world.format("a hook priced {} at {}, outside 0 to {}",
                                                        offer.item, hook.price, highest_price));
  }

  template <class Row, class Hook>
  [[nodiscard]] std::vector<Row> rows_of(const Shop& shop, const Offers& offers,
                                         kh::Entity customer) const {
    std::vector<Row> rows;
    for (const Offer& offer : offers.all()) {
      if (!is_in_season(offer)) continue;
      const auto price = quote<Hook>(shop, offer, customer, 1);
      const auto shown = world.call(inventory::ItemsDescribe{.item = offer.item});
      rows.push_back({.item = offer.item,
                      .title = shown->title,
                      .description = shown->description,
                      .asset = shown->asset,
                      .price = price.ok() ? *price : offer.price,
                      .owned = *world.call(inventory::BagsCount{customer, offer.item}),
                      .limited = offer.limit.has_value(),
                      .left = left_of(shop, offer),
                      .allowed = price.ok() && (!offer.limit || left_of(shop, offer) > 0)});
    }
    return rows;
  }

  [[nodiscard]] kh::Text title_of(const Shop& shop) const {
    if (shop.title.empty()) return world.view(shop.id);
    const auto resolved = world.call(game_engine::TextResolve{.text = shop.title});
    return resolved.ok() ? *resolved : kh::Text(shop.title);
  }
};

}  // namespace kits::shop

KITHOST_KIT(kits::shop::Trade)
