#include "runtime/watchers.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "runtime/world.hpp"
#include "store/conversion.hpp"

namespace kithost {

std::string qualify_public_event(const Catalog& catalog, std::string_view name,
                                 Diagnostics& faults) {
  const Declaration* event = catalog.resolve(KH_KIND_EVENT, name).or_report({}, faults);
  if (event == nullptr) return {};
  std::string qualified = event->qualified_name();
  if (event->is_internal)
    faults.error("unknown-event", {},
                 qualified + " is an internal event, which only kits can hear");
  return qualified;
}

std::uint64_t Watchers::add(Watch watch, const Catalog& catalog) {
  Diagnostics faults;
  for (std::string& name : watch.events) name = qualify_public_event(catalog, name, faults);
  if (faults.has_errors()) throw Error(faults);
  watches_.emplace(++issued_, std::move(watch));
  return issued_;
}

bool Watchers::wants(const Watch& watch, std::string_view kit, std::string_view name) {
  return watch.events.empty() || std::ranges::any_of(watch.events, [&](std::string_view qualified) {
           return qualified.size() == kit.size() + 1 + name.size() && qualified.starts_with(kit) &&
                  qualified[kit.size()] == '.' && qualified.ends_with(name);
         });
}

void Watchers::attach(World& world) {
  const auto events = world.game.catalog().all(KH_KIND_EVENT);
  for (std::uint32_t index = 0; index < events.size(); ++index) {
    const Declaration& event = *events[index];
    world.bus.observe(index, !is_muted_ && !event.is_internal &&
                                 std::ranges::any_of(watches_, [&](const auto& entry) {
                                   return wants(entry.second, event.kit, event.name);
                                 }));
  }
  world.bus.set_observer([this, &world, events](std::uint32_t index, const std::byte* record) {
    const Declaration& event = *events[index];
    gathered_.push_back({event.kit, event.name, world.state.tick,
                         CellReader(world.names, &world.state).record(*event.record, record)});
    if (const Field* thing = event.record->find("thing"); thing && thing->type == KH_TYPE_ENTITY)
      std::memcpy(&gathered_.back().thing, record + thing->offset, sizeof(kh_entity));
  });
}

// A watcher may add and remove watches, so each is found afresh and called through a copy.
void Watchers::deliver_gathered() {
  for (const Event& event : std::exchange(gathered_, {})) {
    for (auto each = watches_.begin(); each != watches_.end();) {
      const std::uint64_t number = each->first;
      if (wants(each->second, event.kit, event.name)) std::function(each->second.on_event)(event);
      each = watches_.upper_bound(number);
    }
  }
}

}  // namespace kithost
