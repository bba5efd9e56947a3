#include "runtime/state_hash.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "runtime/game.hpp"
#include "store/digest.hpp"

namespace kithost {
namespace {

bool has_rows(const Store& store, std::uint32_t component) {
  return std::ranges::any_of(store.tables_with(component),
                             [&](std::uint32_t table) { return store.table(table).size() != 0; });
}

class StateHasher {
 public:
  StateHasher(const Game& game, const State& state)
      : game_(game), state_(state), store_(state.store) {}

  // Comes first, since it leaves the hash of each table's entities for the kits' sections.
  std::uint64_t host_section() {
    Digest digest;
    for (const std::uint64_t word : {state_.tick, state_.seed, std::uint64_t{state_.rate}}) {
      digest.add(word);
    }
    add_slots(digest);
    add_scenes(digest);
    for (const std::uint32_t index : store_.ordered()) {
      const Table& table = store_.table(index);
      if (table.size() == 0) continue;
      entity_hashes_.resize(std::max<std::size_t>(entity_hashes_.size(), index + 1));
      entity_hashes_[index] = hash_bytes(table.entities(), table.size() * sizeof(kh_entity));
      digest.add(store_.scenes()[table.key().scene].entity);
      digest.add(entity_hashes_[index]);
    }
    state_.details.each([&](const Detail& detail) {
      for (const std::uint64_t word :
           {detail.entity, detail.name, detail.parent, detail.next_sibling}) {
        digest.add(word);
      }
      digest.add_value(detail.fields);
    });
    digest.add_value(state_.variables);
    if (!state_.edits.members().empty()) digest.add_value(state_.edits);
    if (!state_.loading.scene.empty()) {
      digest.add_text(state_.loading.scene);
      digest.add(state_.loading.due);
    }
    return digest.value();
  }

  [[nodiscard]] std::uint64_t kit_section(std::uint32_t kit) const {
    const KitState& own = state_.kits[kit];
    Digest digest;
    if (own.record.type() != nullptr) digest.add_record(*own.record.type(), own.record.data());
    for (const std::uint32_t component : game_.kits[kit].components)
      add_component(component, digest);
    digest.add_bytes(own.streams.data(), own.streams.size() * sizeof(Stream));
    add_timers(kit, digest);
    digest.add_bytes(own.payload.data(), own.payload.size());
    return digest.value();
  }

 private:
  // Living entities' generations are in their handles, so only the free slots' are added.
  void add_slots(Digest& digest) const {
    std::vector<kh_entity> next_handles;
    next_handles.reserve(store_.free_slots().size());
    for (const std::uint32_t index : store_.free_slots()) {
      next_handles.push_back(handle_of(index, store_.slots()[index].generation));
    }
    digest.add(store_.slots().size());
    digest.add_bytes(next_handles.data(), next_handles.size() * sizeof(kh_entity));
  }

  void add_scenes(Digest& digest) const {
    std::vector<const Scene*> scenes;
    for (const Scene& scene : store_.scenes()) {
      if (scene.entity != 0) scenes.push_back(&scene);
    }
    std::ranges::sort(scenes, {}, &Scene::entity);
    for (const Scene* scene : scenes) {
      digest.add(scene->entity);
      digest.add_text(scene->id);
      digest.add(scene->state * 2 + (scene->visible ? 1 : 0));
    }
    digest.add_bytes(state_.scene_stack.data(), state_.scene_stack.size() * sizeof(kh_entity));
  }

  void add_component(std::uint32_t component, Digest& digest) const {
    if (!has_rows(store_, component)) return;
    const ComponentType& type = game_.components[component];
    digest.add_text(type.declaration->name);
    for (const std::uint32_t index : store_.tables_with(component)) {
      const Table& table = store_.table(index);
      if (table.size() == 0) continue;
      digest.add(entity_hashes_[index]);
      for (const std::uint32_t field : type.record->by_name()) {
        digest.add_cells(type.record->fields()[field], table.columns_of(component)[field],
                         table.size());
      }
    }
  }

  void add_timers(std::uint32_t kit, Digest& digest) const {
    const Timers::OfKit& own = state_.timers.of(kit);
    digest.add(static_cast<std::uint64_t>(own.issued));
    for (const Timer& timer : own.timers) {
      if (!timer.is_live(store_)) continue;
      const Declaration& event = *game_.catalog().all(KH_KIND_EVENT)[timer.event];
      for (const std::uint64_t word : {static_cast<std::uint64_t>(timer.handle), timer.owner,
                                       timer.period, timer.remaining(state_.tick)}) {
        digest.add(word);
      }
      digest.add_text(event.kit);
      digest.add_text(event.name);
      digest.add_record(*event.record, timer.payload.data());
    }
  }

  const Game& game_;
  const State& state_;
  const Store& store_;
  std::vector<std::uint64_t> entity_hashes_;
};

}  // namespace

static_assert(sizeof(Stream) == 5 * sizeof(std::uint64_t), "streams are hashed as raw bytes");

std::string to_hex(std::uint64_t value) { return fmt::format("{:016x}", value); }

bool holds_state(const Game& game, const State& state, std::uint32_t kit) {
  const KitState& own = state.kits[kit];
  return own.record.type() != nullptr || !own.streams.empty() || !own.payload.empty() ||
         state.timers.of(kit).issued != 0 ||
         std::ranges::any_of(game.kits[kit].components, [&](std::uint32_t component) {
           return has_rows(state.store, component);
         });
}

StateHash hash_state(const Game& game, const State& state) {
  StateHasher hasher(game, state);
  StateHash hash;
  hash.sections.emplace(host_id, hasher.host_section());
  for (std::uint32_t kit = 1; kit < game.kits.size(); ++kit) {
    if (holds_state(game, state, kit)) {
      hash.sections.emplace(game.kits[kit].id(), hasher.kit_section(kit));
    }
  }
  Digest digest;
  for (const auto& [id, section] : hash.sections) {
    digest.add_text(id);
    digest.add(section);
  }
  hash.whole = digest.value();
  return hash;
}

}  // namespace kithost
