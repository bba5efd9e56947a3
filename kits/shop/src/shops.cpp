#include "shops.hpp"

#include <algorithm>
#include <cmath>

namespace kits::shop {
namespace {

/// What a shop needs of an item's document. Each change of a price in play reads them all again.
struct Goods {
  std::optional<std::int64_t> price;
  std::vector<kh::Name> tags;
};

void read(const kh::Node& item, Goods& goods) {
  kh::read(item["price"], goods.price);
  kh::read(item["tags"], goods.tags);
}

/// One line of `stock` or `buys`, however it was written.
struct Line {
  kh::Node item;
  kh::Node terms;

  [[nodiscard]] kh::Node price() const { return terms.is_number() ? terms : terms["price"]; }
};

std::vector<Line> lines_of(const kh::Node& node) {
  std::vector<Line> lines;
  lines.reserve(node.size());
  for (std::size_t index = 0; index < node.size(); ++index) {
    const kh::Node each = node.at(index);
    if (node.is_map()) {
      lines.push_back({node.key_at(index), each});
    } else {
      lines.push_back({each.is_text() ? each : each["item"], each});
    }
  }
  return lines;
}

/// Passes in silence over what the schema reports.
class ShopReader {
 public:
  explicit ShopReader(const kh::Game& game)
      : game_(game), items_(kh::read_as<kh::Map<Goods>>(game.documents_of("inventory.item"))) {
    for (const auto& item : items_) by_id_[item.key] = &item.value;
    if (game.available<calendar::DayStart>()) year_ = game.config<calendar::Config>().seasons;
  }

  [[nodiscard]] Shop read(kh::Name id, const ShopDocument& document) const {
    Shop shop{id, document.title, document.reach};
    for (const Line& line : lines_of(document.stock)) add_item(shop.stock, line, document.markup);
    read_buys(shop.buys, document);
    warn_of_loops(shop);
    return shop;
  }

 private:
  void read_buys(Offers& buys, const ShopDocument& document) const {
    const std::vector<Line> lines = lines_of(document.buys);
    for (const Line& line : lines) {
      if (line.terms.is_map() && line.item.exists() == line.terms["tag"].exists()) {
        game_.error(line.terms, codes::bad_offer, "this needs either `item` or `tag`",
                    "write `{item: ID}` or `{tag: TAG}`");
      }
      add_item(buys, line, document.payRate);
    }
    // Second, so that an item's own line wins over its tag's.
    for (const Line& line : lines) {
      if (line.terms["tag"].is_text()) add_tagged(buys, line, document.payRate);
    }
    if (!document.buys.as_bool()) return;
    for (const auto& item : items_)
      add_if_priced(buys, item, {{}, document.buys}, document.payRate);
  }

  void add_item(Offers& offers, const Line& line, double rate) const {
    const kh::Name id = line.item.as_name();
    const auto item = by_id_.find(id);
    if (item == by_id_.end()) return;
    if (line.price().is_null() && !item->second->price) {
      game_.error(line.item, codes::missing_price, game_.format("{} has no price", id),
                  "give it a `price`, here or in the item's own document");
    }
    Offer offer{.item = id,
                .price = price_of(line, *item->second, rate),
                .restocks = !line.terms["restock"].is_bool() || line.terms["restock"].as_bool(),
                .seasons = read_seasons(line.terms["seasons"]),
                .source = line.item};
    if (const kh::Node count = line.terms["count"]; count.is_number()) {
      offer.limit = static_cast<std::int32_t>(count.as_integer());
    }
    if (!offers.add(std::move(offer))) {
      game_.error(line.item, codes::duplicate_offer, game_.format("{} is in this list already", id),
                  "remove one of the two");
    }
  }

  void add_tagged(Offers& buys, const Line& line, double rate) const {
    const kh::Name tag = line.terms["tag"].as_name();
    std::vector<kh::Name> known;
    for (const auto& item : items_) {
      const std::vector<kh::Name>& tags = item.value.tags;
      if (std::ranges::find(tags, tag) != tags.end()) add_if_priced(buys, item, line, rate);
      known.insert(known.end(), tags.begin(), tags.end());
    }
    if (std::ranges::find(known, tag) != known.end()) return;
    std::ranges::sort(known);
    known.erase(std::unique(known.begin(), known.end()), known.end());
    game_.warning(line.terms["tag"], codes::unknown_tag,
                  game_.format("no item has the tag {}", tag), game_.suggest(tag, known));
  }

  void add_if_priced(Offers& buys, const kh::Entry<Goods>& item, const Line& line,
                     double rate) const {
    if (line.price().is_null() && item.value.price.value_or(0) == 0) return;
    buys.add({.item = item.key, .price = price_of(line, item.value, rate), .source = line.terms});
  }

  [[nodiscard]] std::int64_t price_of(const Line& line, const Goods& item, double rate) const {
    if (!line.price().is_null()) return line.price().as_integer();
    const double price = std::round(static_cast<double>(item.price.value_or(0)) * rate);
    if (price <= highest_price) return static_cast<std::int64_t>(std::max(price, 0.0));
    game_.error(line.item.exists() ? line.item : line.terms, codes::out_of_range,
                kh::format("at this shop's rate, a price comes to more than {}", highest_price),
                "lower the rate, or give the item a `price` here");
    return 0;
  }

  [[nodiscard]] std::vector<kh::Name> read_seasons(const kh::Node& node) const {
    if (node.is_null()) return {};
    if (year_.empty()) {
      game_.warning(node, codes::no_calendar, "the game has no seasons, so this is always on sale",
                    "add the calendar kit to game.yaml, or remove `seasons`");
      return {};
    }
    std::vector<kh::Name> seasons;
    for (const kh::Node& each : node.items()) {
      const kh::Name season = seasons.emplace_back(each.as_name());
      if (!each.is_text() || std::ranges::find(year_, season) != year_.end()) continue;
      game_.warning(each, codes::unknown_season,
                    game_.format("the calendar has no season {}", season),
                    game_.suggest(season, year_));
    }
    return seasons;
  }

  void warn_of_loops(const Shop& shop) const {
    for (const Offer& bought : shop.buys.all()) {
      const Offer* sold = shop.stock.find(bought.item);
      if (sold == nullptr || sold->price >= bought.price) continue;
      game_.warning(
          bought.source, codes::money_loop,
          game_.format(
              "this shop sells {} for {} and buys it back for {}, which makes money from nothing",
              bought.item, sold->price, bought.price),
          "have it pay no more than it asks");
    }
  }

  const kh::Game& game_;
  kh::Map<Goods> items_;
  std::map<kh::Name, const Goods*> by_id_;
  std::vector<kh::Name> year_;
};

}  // namespace

Shops Shops::compile(const kh::Game& game) {
  const ShopReader reader(game);
  Shops shops;
  for (const auto& document : game.documents<ShopContent>()) {
    shops.by_id.emplace(document.key, reader.read(document.key, document.value));
  }
  return shops;
}

}  // namespace kits::shop
