// Entities, components and queries.

#include <array>

#include "documents/limits.hpp"
#include "runtime/interfaces/boundary.hpp"
#include "runtime/interfaces/interfaces.hpp"
#include "runtime/world.hpp"

namespace kithost {
namespace {

/// As `check_record`, which would go through every field.
inline void check_component(const ComponentType& type, const std::byte* record,
                            std::uint64_t size) {
  if (size != type.size) [[unlikely]]
    return check_record(*type.record, record, size);
  for (const ComponentType::Owner& owner : type.owners) {
    const std::byte* cell = record + owner.field->offset;
    if (!is_empty_list(*owner.field, cell)) check_cell(*owner.field, cell);
  }
}

kh_status spawn(kh_context* raw, const kh_spawn* given, kh_entity* entities) noexcept {
  return guarded(raw, permit::write, "spawn", [&](Context& context) -> kh_status {
    // Read in place, since a copy's wide loads stall on the fields that the kit has just stored.
    kh_spawn widened;
    const kh_spawn& request =
        need(given).size >= sizeof(kh_spawn) ? *given : (widened = read_sized(given));
    if (request.part_count > limits::query_terms)
      misuse("a spawn may have {} parts", limits::query_terms);
    if (request.count > limits::entities) context.world->state.store.check_room(request.count);
    if (request.count != 0) need(entities);
    std::array<Part, limits::query_terms> parts;
    for (std::size_t i = 0; i < request.part_count; ++i) {
      const kh_part& part = (&need(request.parts))[i];
      const Binding* component = bound(context, part.component, KH_KIND_COMPONENT);
      if (component == nullptr) misuse("a component is of an optional kit that this game lacks");
      const auto* data = static_cast<const std::byte*>(part.data);
      if (part.size != component->plain_size && data != nullptr) {
        const ComponentType& type = context.world->state.store.types()[component->index];
        for (std::size_t each = 0; each < (part.stride == 0 ? 1 : request.count); ++each)
          check_component(type, data + each * part.stride, part.size);
      }
      parts[i] = {component->index, data, part.size, part.stride};
    }
    context.world->structure.spawn(request, {parts.data(), to_size(request.part_count)}, entities);
    return KH_OK;
  });
}

kh_status despawn(kh_context* raw, kh_entity entity) noexcept {
  return guarded(raw, permit::write, "despawn", [&](Context& context) {
    return found_if(context.world->structure.despawn(entity));
  });
}

kh_status describe_entity(kh_context* raw, kh_entity entity, kh_entity_info* info) noexcept {
  return guarded(raw, permit::read, "describe", [&](Context& context) -> kh_status {
    const State& state = context.world->state;
    if (state.store.find(entity) == nullptr) return KH_ABSENT;
    if (info == nullptr) return KH_OK;
    kh_entity_info whole{0, 0, state.scene_entity_of(entity), 0, 0, 0};
    if (const Detail* detail = state.details.find(entity)) {
      whole = {
          0, detail->name, whole.scene, detail->parent, detail->first_child, detail->next_sibling};
    }
    write_sized(info, whole);
    return KH_OK;
  });
}

kh_status find_entity(kh_context* raw, kh_str name, kh_entity* entity) noexcept {
  return guarded(raw, permit::read, "find", [&](Context& context) {
    const kh_entity found = context.world->state.find_entity(checked_text(name));
    if (found != 0) need(entity) = found;
    return found_if(found != 0);
  });
}

kh_status set_name(kh_context* raw, kh_entity entity, kh_name name) noexcept {
  return guarded(raw, permit::write, "set_name",
                 [&](Context& context) { context.world->structure.set_name(entity, name); });
}

kh_status set_parent(kh_context* raw, kh_entity entity, kh_entity parent) noexcept {
  return guarded(raw, permit::write, "set_parent",
                 [&](Context& context) { context.world->structure.set_parent(entity, parent); });
}

kh_status set_scene(kh_context* raw, kh_entity entity, kh_entity scene) noexcept {
  return guarded(raw, permit::write, "set_scene",
                 [&](Context& context) { context.world->structure.set_scene(entity, scene); });
}

[[gnu::cold, gnu::noinline]] kh_status explain_row(kh_context* raw, std::uint32_t needed,
                                                   kh_id component, kh_row* row) noexcept {
  return guarded(raw, needed, needed == permit::read ? "read" : "write", [&](Context& context) {
    need(row);
    return found_if(bound(context, component, KH_KIND_COMPONENT) != nullptr);
  });
}

// The hottest call there is, so it has no frame: all that can go wrong is left to `explain_row`.
template <std::uint32_t Needed>
kh_status find_row(kh_context* raw, kh_entity entity, kh_id component, kh_row* row) noexcept {
  const auto* context = static_cast<const Context*>(raw);
  if (context == nullptr || row == nullptr || (context->permits & Needed) == 0 ||
      component >= context->binding_count ||
      context->bindings[component].kind != KH_KIND_COMPONENT) {
    return explain_row(raw, Needed, component, row);
  }
  Store& store = context->world->state.store;
  const Slot* slot = store.slot_of(entity);
  if (slot == nullptr) [[unlikely]]
    return KH_ABSENT;
  Table& table = store.table(slot->table);
  void** columns = table.columns_of(context->bindings[component].index);
  if (columns == nullptr) [[unlikely]]
    return KH_ABSENT;
  *row = {columns, slot->row};
  if constexpr (Needed == permit::write) table.touch(slot->row);
  return KH_OK;
}

kh_status read_many(kh_context* raw, const kh_entity* entities, std::uint64_t count, kh_id id,
                    kh_row* rows) noexcept {
  return guarded(raw, permit::read, "read_many", [&](Context& context) -> kh_status {
    const Binding* binding = bound(context, id, KH_KIND_COMPONENT);
    if (binding == nullptr) return KH_ABSENT;
    if (count == 0) return KH_OK;
    const Store& store = context.world->state.store;
    const std::uint32_t component = binding->index;
    kh_row* row = &need(rows);
    for (const kh_entity entity : std::span(&need(entities), to_size(count)))
      store.prefetch(entity);
    for (const kh_entity entity : std::span(entities, to_size(count))) {
      const Slot* slot = store.slot_of(entity);
      *row++ = slot != nullptr ? kh_row{store.table(slot->table).columns_of(component), slot->row}
                               : kh_row{nullptr, 0};
    }
    return KH_OK;
  });
}

kh_status add(kh_context* raw, kh_entity entity, kh_id id, const void* record,
              std::uint64_t size) noexcept {
  return guarded(raw, permit::write, "add", [&](Context& context) -> kh_status {
    const Binding* component = bound(context, id, KH_KIND_COMPONENT);
    if (component == nullptr) return KH_ABSENT;
    if (size != component->plain_size && record != nullptr) {
      check_component(context.world->state.store.types()[component->index],
                      static_cast<const std::byte*>(record), size);
    }
    context.world->structure.add(entity, component->index, record, size);
    return KH_OK;
  });
}

kh_status remove(kh_context* raw, kh_entity entity, kh_id id) noexcept {
  return guarded(raw, permit::write, "remove", [&](Context& context) {
    const Binding* component = bound(context, id, KH_KIND_COMPONENT);
    return found_if(component != nullptr &&
                    context.world->structure.remove(entity, component->index));
  });
}

kh_status assign(kh_context* raw, kh_entity entity, kh_id id, std::uint32_t index,
                 const void* from) noexcept {
  return guarded(raw, permit::write, "assign", [&](Context& context) -> kh_status {
    const bool is_state = id < context.binding_count && context.bindings[id].kind == KH_KIND_STATE;
    const Binding* binding = bound(context, id, is_state ? KH_KIND_STATE : KH_KIND_COMPONENT);
    if (binding == nullptr) return KH_ABSENT;
    if (is_state && binding->declaration != context.kit->state) {
      misuse("the state of {} is for that kit alone to change", binding->declaration->kit);
    }
    const Field& field = field_at(*binding, index);
    check_cell(field, &need(static_cast<const std::byte*>(from)));
    State& state = context.world->state;
    std::byte* cell = is_state ? state.kits[context.kit_index].record.data() + field.offset
                               : state.store.cell(entity, binding->index, index);
    if (cell != nullptr) assign_cell(field, cell, from, context.world->names);
    return found_if(cell != nullptr);
  });
}

kh_status state_record(kh_context* raw, kh_id id, void** record) noexcept {
  return guarded(raw, permit::read, "state", [&](Context& context) -> kh_status {
    const Binding* binding = bound(context, id, KH_KIND_STATE);
    if (binding == nullptr) return KH_ABSENT;
    World& world = *context.world;
    need(record) = world.state.kits[world.game.state_owners[binding->index]].record.data();
    return KH_OK;
  });
}

/// A query's terms in the host's own numbering.
class Matcher {
 public:
  Matcher(Context& context, const kh_query& query)
      : store_(context.world->state.store), query_(query) {
    if (query.term_count > limits::query_terms)
      misuse("a query may have {} terms", limits::query_terms);
    if (query.include > (KH_INCLUDE_PAUSED | KH_INCLUDE_DORMANT)) {
      misuse("{} is not a set of KH_INCLUDE flags", query.include);
    }
    if (query.scene != 0 && query.scene != KH_WORLD_ENTITY) {
      only_scene_ = store_.scene_with_entity(query.scene);
      if (only_scene_ == 0) misuse("entity {} is not a scene", query.scene);
    }
    candidates = store_.ordered();
    if (query.term_count == 0) return;
    const kh_term* terms = &need(query.terms);
    for (std::uint32_t i = 0; i < query.term_count;) i = add_group(context, terms, i);
  }

  /// Fills `columns` when the table matches.
  bool matches(Table& table) {
    if (table.size() == 0 || !sees(table.key().scene)) return false;
    const std::span groups(groups_.data(), group_count_);
    for (const Group& group : groups) {
      if ((group.access & KH_TERM_OPTIONAL) == 0 &&
          (columns_of(table, group) == nullptr) != (group.access == KH_TERM_WITHOUT)) {
        return false;
      }
    }
    std::uint32_t i = 0;
    for (const Group& group : groups) {
      const std::uint32_t access = group.access & ~std::uint32_t{KH_TERM_OPTIONAL};
      void** found = access <= KH_TERM_WRITE ? columns_of(table, group) : nullptr;
      if (found != nullptr && access == KH_TERM_WRITE) ++table.link(group.component).writes;
      for (; i < group.end; ++i)
        columns[i] = found != nullptr ? found[query_.terms[i].field] : nullptr;
    }
    return true;
  }

  std::span<const std::uint32_t> candidates;
  std::array<void*, limits::query_terms> columns;

 private:
  static constexpr std::uint32_t absent = ~std::uint32_t{0};

  /// Neighbouring terms that differ only in their field, as those of one component do.
  struct Group {
    std::uint32_t component;
    std::uint32_t access;
    std::uint32_t end;
  };

  static void** columns_of(const Table& table, const Group& group) {
    return group.component == absent ? nullptr : table.columns_of(group.component);
  }

  /// Gives the first term after the group.
  std::uint32_t add_group(const Context& context, const kh_term* terms, std::uint32_t first) {
    const kh_term& term = terms[first];
    const std::uint32_t access = term.access & ~std::uint32_t{KH_TERM_OPTIONAL};
    if (term.access > (KH_TERM_OPTIONAL | KH_TERM_WRITE))
      misuse("{} is not a kind of term", term.access);
    if (access == KH_TERM_WRITE && (context.permits & permit::write) == 0)
      deny(context, permit::write);
    const Binding* component = bound(context, term.component, KH_KIND_COMPONENT);
    std::uint32_t last_field = term.field;
    std::uint32_t end = first + 1;
    for (; end < query_.term_count && terms[end].component == term.component &&
           terms[end].access == term.access;
         ++end) {
      last_field = std::max(last_field, terms[end].field);
    }
    groups_[group_count_++] = {component != nullptr ? component->index : absent, term.access, end};
    if (component == nullptr) return end;
    if (access <= KH_TERM_WRITE && last_field >= store_.types()[component->index].cells.size())
      field_at(*component, last_field);  // It throws.
    const auto tables = store_.tables_with(component->index);
    if (term.access <= KH_TERM_WITH && tables.size() < candidates.size()) candidates = tables;
    return end;
  }

  [[nodiscard]] bool sees(std::uint32_t scene) const {
    if (query_.scene != 0) return scene == only_scene_;
    const std::uint32_t state = store_.scenes()[scene].state;
    return state == KH_SCENE_RUNNING ||
           (query_.include & (state == KH_SCENE_PAUSED ? KH_INCLUDE_PAUSED : KH_INCLUDE_DORMANT)) !=
               0;
  }

  const Store& store_;
  const kh_query& query_;
  std::uint32_t only_scene_ = 0;
  std::uint32_t group_count_ = 0;
  std::array<Group, limits::query_terms> groups_;
};

kh_status each(kh_context* raw, const kh_query* given, kh_visitor visit, void* user) noexcept {
  return guarded(raw, permit::read, "each", [&](Context& context) {
    if (visit == nullptr) misuse("the visitor is null");
    World& world = *context.world;
    Store& store = world.state.store;
    const kh_query query = read_sized(given);
    Matcher matcher(context, query);
    kh_status status = KH_OK;
    world.structure.begin_query();
    for (const std::uint32_t index : matcher.candidates) {
      Table& table = store.table(index);
      if (!matcher.matches(table)) continue;
      const kh_run run{sizeof(kh_run),
                       table.size(),
                       table.entities(),
                       matcher.columns.data(),
                       store.scenes()[table.key().scene].entity,
                       world.game.environment->processor};
      status = visit(user, &run);
      if (world.runtime.is_stopped()) throw Stopped();
      if (status != KH_OK) break;
    }
    world.structure.end_query();
    return status;
  });
}

}  // namespace

const kh_entities entities_table = {sizeof(kh_entities), spawn,    despawn,    describe_entity,
                                    find_entity,         set_name, set_parent, set_scene};
const kh_components components_table = {sizeof(kh_components),
                                        find_row<permit::read>,
                                        find_row<permit::write>,
                                        add,
                                        remove,
                                        assign,
                                        state_record,
                                        read_many};
const kh_queries queries_table = {sizeof(kh_queries), each};

}  // namespace kithost
