#include "deal.hpp"

#include <algorithm>

namespace kits::inventory {
namespace {

constexpr std::size_t most_extra_slots = 1000;

// The newest stack goes first, since that is the one that is not full.
void take_out(Draft& bag, Amount amount) {
  for (auto slot = bag.slots.rbegin(); slot != bag.slots.rend() && amount.count > 0; ++slot) {
    if (slot->item != amount.item) continue;
    const std::int64_t taken = std::min<std::int64_t>(slot->count, amount.count);
    slot->count -= static_cast<std::int32_t>(taken);
    amount.count -= taken;
  }
  std::erase_if(bag.slots, [](const Slot& slot) { return slot.count <= 0; });
}

/// Gives how many did not fit.
std::int64_t put_in(Draft& bag, Amount amount, std::int64_t stack) {
  const auto fill = [&](Slot& slot) {
    const std::int64_t added = std::clamp<std::int64_t>(stack - slot.count, 0, amount.count);
    slot.count += static_cast<std::int32_t>(added);
    amount.count -= added;
  };
  for (Slot& slot : bag.slots) {
    if (slot.item == amount.item) fill(slot);
  }
  while (amount.count > 0 && bag.slots.size() < bag.capacity) {
    fill(bag.slots.emplace_back(Slot{.item = amount.item, .count = 0}));
  }
  return amount.count;
}

}  // namespace

std::int64_t count_in(kh::List<Slot> slots, kh::Name item) {
  std::int64_t count = 0;
  for (const Slot& slot : slots) count += slot.item == item ? slot.count : 0;
  return count;
}

std::string label(const kh::World& world, kh::Entity entity) {
  const kh::Name name = world.name_of(entity);
  return name ? world.text(name) : kh::format("entity {}", entity.handle());
}

kh::Result<Draft> after(Draft bag, const Deal& deal, const Items& items, const kh::World& world) {
  const auto refuse = [&](kh::Name code, const std::string& rest) {
    return kh::refuse(code, label(world, deal.owner) + rest);
  };

  for (const Amount& amount : deal.take) {
    if (const std::int64_t held = count_in(bag.slots, amount.item); held < amount.count) {
      return refuse(refusals::not_enough_items,
                    world.format(" has {} {} and needs {}", held, amount.item, amount.count));
    }
    take_out(bag, amount);
  }
  if (bag.money < deal.pay) {
    return refuse(refusals::not_enough_money,
                  kh::format(" has {} money and needs {}", bag.money, deal.pay));
  }
  bag.money -= deal.pay;

  for (const Amount& amount : deal.give) {
    const std::int64_t stack = items.at(amount.item).stack;
    std::int64_t rest = put_in(bag, amount, stack);
    // A migration runs once, and the player cannot make room for what it gives.
    if (rest > 0 && world.pending_migrations()["actions"].size() != 0) {
      bag.capacity = bag.slots.size() + most_extra_slots;
      rest = put_in(bag, {amount.item, rest}, stack);
    }
    if (rest > 0) {
      return refuse(refusals::no_room,
                    world.format(" has room for {} {}, not {}", amount.count - rest, amount.item,
                                 amount.count));
    }
  }
  if (deal.earn > most_money - bag.money) {
    return refuse(refusals::too_much_money, kh::format(" can hold at most {} money", most_money));
  }
  bag.money += deal.earn;
  return bag;
}

}  // namespace kits::inventory
