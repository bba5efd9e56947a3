#include "runtime/references.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "documents/accents.hpp"
#include "manifest/scalars.hpp"
#include "manifest/strings.hpp"
#include "project/migrations.hpp"
#include "runtime/scenes.hpp"

namespace kithost {
namespace {

/// A stored field, which is a reference or a list with references in it.
struct Holder {
  const Field& field;
  const Manifest& kit;
  std::byte* cell;
  kh_entity entity;  ///< Zero in a kit's state or a timer.
};

bool has_references(const Field& field) {
  return field.item ? std::ranges::any_of(field.item->fields(), has_references)
                    : !field.refers_to.empty();
}

/// "KIT.NAME", or "asset". Empty when the kind's kit is absent.
std::string kind_of(const Catalog& catalog, const Field& field, const Manifest& kit) {
  if (field.refers_to == asset_kind) return field.refers_to;
  const Declaration* kind = catalog.search(KH_KIND_CONTENT, field.refers_to, &kit).found;
  return kind != nullptr ? kind->qualified_name() : "";
}

template <class Visit>
void each_holder(World& world, std::uint32_t index, Visit visit) {
  const Manifest& kit = *world.game.kits[index].manifest;
  const auto visit_record = [&](Record& record, const Manifest& owner) {
    if (record.type() == nullptr) return;
    for (const Field& field : record.type()->fields()) {
      if (has_references(field)) visit(Holder{field, owner, record.data() + field.offset, 0});
    }
  };
  visit_record(world.state.kits[index].record, kit);
  const Catalog& catalog = world.game.catalog();
  for (Timer& timer : world.state.timers.of(index).timers)
    visit_record(timer.payload, *catalog.manifest(catalog.all(KH_KIND_EVENT)[timer.event]->kit));

  Store& store = world.state.store;
  for (const std::uint32_t component : world.game.kits[index].components) {
    const std::vector<Field>& fields = store.types()[component].record->fields();
    for (std::size_t column = 0; column < fields.size(); ++column) {
      const Field& field = fields[column];
      if (!has_references(field)) continue;
      for (const std::uint32_t place : store.tables_with(component)) {
        Table& table = store.table(place);
        auto* cells = static_cast<std::byte*>(table.columns_of(component)[column]);
        for (std::size_t row = 0; row < table.size(); ++row)
          visit(Holder{field, kit, cells + row * field.size, table.entities()[row]});
      }
    }
  }
}

/// Calls `visit(field, cell)` for each name. A list in a state owns its items, so they may change.
template <class Visit>
void each_name(const Field& field, std::byte* cell, const Visit& visit) {
  if (!field.item) {
    if (!field.refers_to.empty() && load<kh_name>(cell) != 0) visit(field, cell);
    return;
  }
  const auto list = load<kh_list>(cell);
  auto* items = static_cast<std::byte*>(const_cast<void*>(list.data));
  for (std::uint64_t index = 0; index < list.count; ++index) {
    for (const Field& inner : field.item->fields())
      each_name(inner, items + index * list.stride + inner.offset, visit);
  }
}

/// Answers a question about a field's name once, since many cells hold the same.
template <class Answer>
class Memo {
 public:
  using Question = std::function<Answer(const std::string& kind, const std::string& id)>;

  Memo(const World& world, Question question) : world_(world), question_(std::move(question)) {}

  Answer operator()(const Field& field, const Manifest& kit, const std::byte* cell) {
    const auto name = load<kh_name>(cell);
    const auto [entry, is_new] = answers_.try_emplace({&field, name});
    if (is_new)
      entry->second =
          question_(kind_of(world_.game.catalog(), field, kit), world_.names.text(name));
    return entry->second;
  }

 private:
  const World& world_;
  Question question_;
  std::map<std::pair<const Field*, kh_name>, Answer> answers_;
};

// What play has removed from its own world still counts, since the author has not let it go.
bool is_missing(const World& world, const std::string& kind, const std::string& id) {
  const auto lacks_it = [&](const Project& project) {
    if (kind == asset_kind) return !project.assets.contains(compose_accents(id));
    const Declaration* found = project.catalog.search(KH_KIND_CONTENT, kind).found;
    return project.documents[project.catalog.index_of(*found)].find(id) == nullptr;
  };
  return !kind.empty() && lacks_it(world.game.project) &&
         lacks_it(world.game.as_authored().project);
}

/// A borrowed copy of a list, without the items that name something removed.
kh_list without_removed(const Holder& holder, const Field& field, const kh_list& list,
                        Memo<bool>& is_removed, Arena& arena) {
  std::byte* kept = arena.allocate(to_size(list.count * list.stride));
  std::uint64_t count = 0;
  for (std::uint64_t index = 0; index < list.count; ++index) {
    std::byte* item = kept + count * list.stride;
    std::memcpy(item, static_cast<const std::byte*>(list.data) + index * list.stride,
                to_size(list.stride));
    bool stays = true;
    for (const Field& inner : field.item->fields()) {
      std::byte* cell = item + inner.offset;
      if (inner.item) {
        store(cell, without_removed(holder, inner, load<kh_list>(cell), is_removed, arena));
      } else if (!inner.refers_to.empty()) {
        stays = stays && !is_removed(inner, holder.kit, cell);
      }
    }
    count += stays ? 1 : 0;
  }
  return {kept, count, list.stride};
}

bool is_ordinary(const World& world, kh_entity entity) {
  return entity != 0 && entity != KH_WORLD_ENTITY &&
         world.state.store.scene_with_entity(entity) == 0;
}

void add_kinds(const Catalog& catalog, const RecordType& record, const Manifest& kit,
               std::set<std::string>& kinds) {
  for (const Field& field : record.fields()) {
    if (field.item) add_kinds(catalog, *field.item, kit, kinds);
    if (!field.refers_to.empty()) kinds.insert(kind_of(catalog, field, kit));
  }
}

}  // namespace

void rename_references(World& world, std::uint32_t kit, std::span<const Update::Change> renames) {
  if (renames.empty()) return;
  Memo<kh_name> renamed(world, [&](const std::string& kind, std::string id) {
    for (const Update::Change& rename : renames) {
      if (rename.kind == kind && rename.from == id) id = rename.to;
    }
    return world.names.intern(id);
  });
  each_holder(world, kit, [&](const Holder& holder) {
    each_name(holder.field, holder.cell, [&](const Field& field, std::byte* cell) {
      store(cell, renamed(field, holder.kit, cell));
    });
  });
}

void remove_references(World& world, std::span<const Update::Change> removals) {
  if (removals.empty()) return;
  Memo<bool> is_removed(world, [&](const std::string& kind, const std::string& id) {
    return std::ranges::any_of(
        removals, [&](const Update::Change& each) { return each.kind == kind && each.from == id; });
  });
  std::vector<kh_entity> ended;
  for (std::uint32_t kit = 1; kit < world.game.kits.size(); ++kit) {
    each_holder(world, kit, [&](const Holder& holder) {
      if (holder.field.item) {
        Arena scratch;
        const kh_list kept =
            without_removed(holder, holder.field, load<kh_list>(holder.cell), is_removed, scratch);
        assign_cell(holder.field, holder.cell, &kept, world.names);
      } else if (is_removed(holder.field, holder.kit, holder.cell)) {
        store(holder.cell, kh_name{0});
        if (holder.field.parks_if_missing) ended.push_back(holder.entity);
      }
    });
  }
  for (const kh_entity entity : ended) {
    if (is_ordinary(world, entity)) world.structure.despawn(entity);
  }
  world.update->has_parked = true;  // The kits' caches are as stale as after parking.
}

void park_orphans(World& world) {
  Memo<std::string> reason_for(world, [&](const std::string& kind, const std::string& id) {
    if (id.empty() || !is_missing(world, kind, id)) return std::string();
    return fmt::format("the game has no {} {}", short_kind(kind), quoted(id));
  });
  std::map<kh_entity, std::string> orphans;
  for (std::uint32_t kit = 1; kit < world.game.kits.size(); ++kit) {
    each_holder(world, kit, [&](const Holder& holder) {
      if (!holder.field.parks_if_missing) return;
      std::string reason = reason_for(holder.field, holder.kit, holder.cell);
      if (!reason.empty() && is_ordinary(world, holder.entity))
        orphans.emplace(holder.entity, std::move(reason));
    });
  }
  for (const auto& [entity, reason] : orphans) {
    if (world.state.store.find(entity) != nullptr) park_entity(world, entity, reason);
  }
}

void warn_of_missing_content(World& world) {
  Memo<bool> warn(world, [&](const std::string& kind, const std::string& id) {
    // A scene needs no document when a kit made it, or when it is the world itself.
    const bool is_scene = id == implicit_scene || world.state.store.scene_named(id) != 0;
    if (is_scene || !is_missing(world, kind, id)) return false;
    world.update->warnings.warning(
        "missing-content", world.update->where,
        fmt::format("this save uses the {} {}, which the game no longer has", short_kind(kind),
                    quoted(id)),
        "what names it is kept, and works again when it returns");
    return true;
  });
  for (std::uint32_t kit = 1; kit < world.game.kits.size(); ++kit) {
    each_holder(world, kit, [&](const Holder& holder) {
      each_name(holder.field, holder.cell,
                [&](const Field& field, std::byte* cell) { warn(field, holder.kit, cell); });
    });
  }
}

std::set<std::string> referred_kinds(const Catalog& catalog) {
  std::set<std::string> kinds;
  for (const kh_kind stored : {KH_KIND_COMPONENT, KH_KIND_STATE}) {
    for (const Declaration* each : catalog.all(stored))
      add_kinds(catalog, *each->record, *catalog.manifest(each->kit), kinds);
  }
  kinds.erase("");
  return kinds;
}

}  // namespace kithost
