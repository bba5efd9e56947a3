#include "saves/section_reader.hpp"

#include <algorithm>
#include <map>

#include "manifest/scalars.hpp"
#include "store/conversion.hpp"
#include "store/misuse.hpp"

namespace kithost {
namespace {

const Declaration* event_of(const SavedKit::Timer& timer, const Catalog& catalog) {
  const Declaration* event = catalog.find(KH_KIND_EVENT, timer.event_kit, timer.event);
  const Manifest* owner = catalog.manifest(timer.event_kit);
  if (event != nullptr || owner == nullptr) return event;
  return match_declaration(*owner, KH_KIND_EVENT, timer.event);
}

}  // namespace

ParkedData SectionReader::read() && {
  world_.names.merge(section_.names);
  for (const SavedKit::Group& group : section_.groups) {
    for (const SavedKit::Component& component : group.components)
      read_component(group.entities, component);
  }
  read_state();
  read_payload();
  read_timers();
  world_.update->loaded_fields.merge(filled_);
  return std::move(rest_);
}

// Only a section of parked fields can meet values that are newer than its own.
bool SectionReader::is_filled(const Field& field) const {
  return role_ == Role::parked_fields && world_.update->loaded_fields.contains(&field);
}

void SectionReader::note_filled(const FieldMatch& match) {
  filled_.insert(match.field);
  for (const FieldMatch& item : match.items) note_filled(item);
}

template <class Use>
SectionReader::Columns SectionReader::match(const SavedColumns& saved, const RecordType& type,
                                            Use use) {
  Columns kept;
  for (const SavedColumn& column : saved) {
    std::vector<LostField> lost;
    const std::optional<FieldMatch> found = match_field(column, saved, type, lost);
    if (found && is_filled(*found->field) && !found->field->item) {
      lost.push_back({{column.name}, {}});
    } else if (found) {
      use(*found);
      note_filled(*found);
    }
    if (!lost.empty()) kept.push_back({&column, std::move(lost)});
  }
  return kept;
}

void SectionReader::write_cell(const FieldMatch& match, std::size_t row, std::byte* cell) {
  kh_value borrowed;  // The largest cell.
  if (is_filled(*match.field)) {
    store(&borrowed, with_item_fields(match, row, load<kh_list>(cell)));
  } else {
    read_cell(match, row, &borrowed, scratch_);
  }
  assign_cell(*match.field, cell, &borrowed, world_.names);
  scratch_.reset();
}

// Play may have changed the list meanwhile, so an item is known by the fields that it has kept.
kh_list SectionReader::with_item_fields(const FieldMatch& match, std::size_t row,
                                        const kh_list& now) {
  const RecordType& type = *match.field->item;
  const auto key_of = [&](const std::byte* item) {
    Value key = Value::list();
    for (const FieldMatch& inner : match.items) {
      if (is_filled(*inner.field) && !inner.field->item)
        key.push_back(CellReader(world_.names).cell(*inner.field, item + inner.field->offset));
    }
    return to_json(key);
  };
  std::multimap<std::string, std::uint64_t> saved_rows;
  for (std::uint64_t old = match.saved->starts[row]; old < match.saved->starts[row + 1]; ++old) {
    RecordBuffer item;
    read_record(match.items, type, to_size(old), item.bytes, scratch_);
    saved_rows.emplace(key_of(item.bytes), old);
  }

  std::byte* items = scratch_.allocate(to_size(now.count * type.size()));
  for (std::uint64_t index = 0; index < now.count; ++index) {
    std::byte* item = items + index * type.size();
    widen(type, item, static_cast<const std::byte*>(now.data) + index * now.stride, now.stride);
    const std::string key = key_of(item);
    const auto same = saved_rows.lower_bound(key);
    if (same == saved_rows.end() || same->first != key) continue;
    for (const FieldMatch& inner : match.items) {
      std::byte* cell = item + inner.field->offset;
      if (!is_filled(*inner.field)) {
        read_cell(inner, to_size(same->second), cell, scratch_);
      } else if (inner.field->item) {
        store(cell, with_item_fields(inner, to_size(same->second), load<kh_list>(cell)));
      }
    }
    saved_rows.erase(same);
  }
  return {items, now.count, type.size()};
}

SectionReader::Columns SectionReader::read_into(const SavedColumns& saved, Record& record) {
  const RecordType no_fields({});
  return match(
      saved, record.type() != nullptr ? *record.type() : no_fields,
      [&](const FieldMatch& found) { write_cell(found, 0, record.data() + found.field->offset); });
}

void SectionReader::read_state() {
  KitState& own = state_.kits[kit_];
  rest_.add({}, read_into(section_.state, own.record));
  if (role_ == Role::own) own.streams = section_.streams;
}

void SectionReader::read_payload() {
  if (section_.payload.empty()) return;
  std::vector<std::byte>& payload = state_.kits[kit_].payload;
  if (world_.game.kits[kit_].code.load == nullptr || !payload.empty()) return rest_.add_payload();
  const auto* bytes = reinterpret_cast<const std::byte*>(section_.payload.data());
  payload.assign(bytes, bytes + section_.payload.size());
}

std::vector<kh_entity> SectionReader::living(const Handles& entities) const {
  std::vector<kh_entity> alive(entities.size());
  for (std::size_t row = 0; row < alive.size(); ++row)
    alive[row] = state_.store.find(entities[row]) != nullptr ? entities[row] : 0;
  return alive;
}

/// Whether they are all alive and in consecutive rows, as they are unless the kits have changed.
bool SectionReader::lie_together(const Handles& entities) const {
  const Slot* first = entities.size() != 0 ? state_.store.find(entities[0]) : nullptr;
  if (first == nullptr) return false;
  const Table& table = state_.store.table(first->table);
  if (entities.size() > table.size() - first->row) return false;
  const kh_entity* rows = table.entities() + first->row;
  for (std::size_t i = 0; i < entities.size(); ++i) {
    if (rows[i] != entities[i]) return false;
  }
  return true;
}

void SectionReader::read_component(const Handles& entities, const SavedKit::Component& saved) {
  const Declaration* declaration =
      match_declaration(*world_.game.kits[kit_].manifest, KH_KIND_COMPONENT, saved.name);
  if (declaration == nullptr && role_ != Role::parked_fields)
    return rest_.add_whole({&saved, living(entities)});
  const RecordType no_fields({});
  const RecordType& type = declaration != nullptr ? *declaration->record : no_fields;
  const std::uint32_t component =
      declaration != nullptr ? world_.game.catalog().index_of(*declaration) : 0;

  const bool is_as_saved = role_ == Role::own && lie_together(entities) &&
                           state_.store.table_of(entities[0]).columns_of(component) != nullptr;
  const std::vector<kh_entity> takers = is_as_saved ? std::vector<kh_entity>()
                                        : role_ == Role::parked_fields
                                            ? living(entities)
                                            : give_back(entities, saved, component);
  Columns kept = match(saved.columns, type, [&](const FieldMatch& found) {
    if (is_as_saved && found.is_verbatim()) {
      const std::string_view bytes = found.saved->cells;
      std::memcpy(state_.store.cell(entities[0], component, found.index), bytes.data(),
                  bytes.size());
      return;
    }
    for (std::size_t row = 0; row < entities.size(); ++row) {
      const kh_entity entity = is_as_saved ? entities[row] : takers[row];
      if (std::byte* cell = state_.store.cell(entity, component, found.index))
        write_cell(found, row, cell);
    }
  });
  if (!kept.empty()) rest_.add({&saved, is_as_saved ? living(entities) : takers}, std::move(kept));
}

std::vector<kh_entity> SectionReader::give_back(const Handles& entities,
                                                const SavedKit::Component& saved,
                                                std::uint32_t component) {
  Store& store = state_.store;
  std::vector<kh_entity> takers = living(entities);
  std::vector<kh_entity> excluded(takers.size());
  for (std::size_t row = 0; row < takers.size(); ++row) {
    if (takers[row] == 0) continue;
    if (store.table_of(takers[row]).columns_of(component) != nullptr) {
      // Play has given it the component again, unless that came only as another's requirement.
      const auto& fields = store.types()[component].record->fields();
      const auto is_loaded = [&](const Field& field) {
        return world_.update->loaded_fields.contains(&field);
      };
      if (role_ != Role::own && std::ranges::any_of(fields, is_loaded)) takers[row] = 0;
      continue;
    }
    try {
      store.move(takers[row], store.toggled(store.find(takers[row])->table, component),
                 world_.names);
    } catch (const Misuse&) {
      std::swap(takers[row], excluded[row]);
    }
  }
  rest_.add_whole({&saved, std::move(excluded)});
  return takers;
}

void SectionReader::read_timers() {
  Timers& timers = state_.timers;
  timers.of(kit_).issued = std::max(timers.of(kit_).issued, section_.timers_issued);
  const Catalog& catalog = world_.game.catalog();
  std::vector<std::pair<std::uint32_t, Timer>> returning;
  for (const SavedKit::Timer& saved : section_.timers) {
    if (saved.owner != 0 && state_.store.find(saved.owner) == nullptr) continue;
    Timer* set = timers.find(kit_, saved.handle, state_.store);
    if (role_ == Role::parked_fields) {
      if (set != nullptr) rest_.add({.timer = &saved}, read_into(saved.payload, set->payload));
    } else if (const Declaration* event = event_of(saved, catalog); event == nullptr) {
      rest_.add_whole({.timer = &saved});
    } else if (set == nullptr) {
      Record payload(*event->record, nullptr, 0, world_.names);
      rest_.add({.timer = &saved}, read_into(saved.payload, payload));
      returning.emplace_back(kit_, Timer{saved.handle, catalog.index_of(*event), saved.owner,
                                         saved.period, saved.remaining, false, std::move(payload)});
    }
  }
  timers.add_all(std::move(returning), state_.store, state_.tick);
}

}  // namespace kithost
