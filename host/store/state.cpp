#include "store/state.hpp"

#include <algorithm>

#include "manifest/strings.hpp"
#include "store/values.hpp"

namespace kithost {

State::State(const ComponentTypes& types, std::size_t kit_count, std::uint64_t world_seed)
    : store(types), seed(world_seed), kits(kit_count), timers(kit_count) {}

kh_entity State::find_entity(std::string_view name) const {
  const std::size_t slash = name.find('/');
  if (slash == std::string_view::npos) return find_entity(hash_name(name), {});
  return slash == 0 ? 0 : find_entity(hash_name(name.substr(slash + 1)), name.substr(0, slash));
}

kh_entity State::find_entity(kh_name name, std::string_view scene_id) const {
  const auto& named = details.named();
  const auto in_scene = [&](kh_entity scene) {
    const auto found = named.find({name, scene});
    return found == named.end() ? 0 : found->second;
  };
  if (!scene_id.empty()) {
    const std::uint32_t scene = store.scene_named(scene_id);
    const bool is_there = scene != 0 || (scene_id == implicit_scene && has_no_scene());
    return is_there ? in_scene(store.scenes()[scene].entity) : 0;
  }

  const auto first = named.lower_bound({name, 0});
  if (first == named.end() || first->first.first != name) return 0;
  if (first->first.second == 0) return first->second;  // The world's own comes before all others.
  const auto second = std::next(first);
  if (second == named.end() || second->first.first != name) return first->second;
  for (auto scene = scene_stack.rbegin(); scene != scene_stack.rend(); ++scene) {
    if (const kh_entity found = in_scene(*scene)) return found;
  }
  return 0;
}

bool State::has_no_scene() const {
  return std::ranges::all_of(store.scenes(), [](const Scene& scene) { return scene.entity == 0; });
}

std::size_t State::bytes() const {
  std::size_t total = sizeof(State) + store.bytes() + details.bytes() + bytes_of(variables) +
                      bytes_of(edits) + timers.bytes();
  for (const KitState& kit : kits) {
    total += sizeof(KitState) + kit.streams.size() * sizeof(Stream) + kit.payload.size();
    if (kit.record.type() == nullptr) continue;
    for (const Field& field : kit.record.type()->fields()) {
      total += owned_bytes(field, kit.record.data() + field.offset);
    }
  }
  return total;
}

}  // namespace kithost
