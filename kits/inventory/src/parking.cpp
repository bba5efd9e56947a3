#include "parking.hpp"

#include <algorithm>
#include <set>

namespace kits::inventory {
namespace {

class Parker {
 public:
  explicit Parker(const kh::World& world) : world_(world) {}

  // An item that play has removed from its own world still counts, as long as the author has it.
  bool is_gone(kh::Name item) {
    const auto [entry, is_new] = gone_.try_emplace(item);
    if (is_new) entry->second = item && !world_.has_document("inventory.item", world_.view(item));
    return entry->second;
  }

  void sort_out(kh::Entity owner) {
    std::vector<BagSlotsItem> slots = world_.get<Bag>(owner).slots.to_vector();
    std::vector<ParkedItemsStacksItem> parked;
    for (const auto& stack : world_.find<ParkedItems>(owner).value_or(ParkedItems()).stacks) {
      if (is_gone(stack.item)) {
        parked.push_back(stack);
        continue;
      }
      // The stacks that stay parked before it have left their slots too.
      const auto slot =
          std::clamp<std::ptrdiff_t>(stack.slot - std::ssize(parked), 0, std::ssize(slots));
      slots.insert(slots.begin() + slot, {stack.item, stack.count});
    }
    const std::size_t parked_before = parked.size();
    std::int32_t slot = 0;
    std::erase_if(slots, [&](const BagSlotsItem& stack) {
      for (std::size_t index = 0; index < parked_before; ++index)
        slot += parked[index].slot == slot ? 1 : 0;
      if (is_gone(stack.item)) parked.push_back({stack.item, stack.count, slot});
      ++slot;
      return is_gone(stack.item);
    });
    if (parked.size() > parked_before) {
      world_.tell_player(
          "Some items are not in this version of the game. They take no room, and will be back if "
          "the game has them again.");
    }
    std::ranges::stable_sort(parked, {}, &ParkedItemsStacksItem::slot);
    world_.assign<Bag::Field::slots>(owner, slots);
    if (parked.empty()) {
      world_.remove<ParkedItems>(owner);
    } else {
      world_.add(owner, ParkedItems{parked});
    }
  }

 private:
  const kh::World& world_;
  std::map<kh::Name, bool> gone_;
};

}  // namespace

void park_unknown_items(const kh::World& world) {
  Parker parker(world);
  std::set<kh::Entity> owners;
  world.each<kh::Entity, const Bag::Field::slots>(
      kh::everywhere, [&](kh::Entity owner, const kh::List<BagSlotsItem>& slots) {
        const auto is_gone = [&](const BagSlotsItem& stack) { return parker.is_gone(stack.item); };
        if (std::ranges::any_of(slots, is_gone) || world.has<ParkedItems>(owner))
          owners.insert(owner);
      });
  for (const kh::Entity owner : owners) parker.sort_out(owner);
}

}  // namespace kits::inventory
