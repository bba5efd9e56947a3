// Writing by path, and telling the kits that watch.

#include <algorithm>
#include <cfloat>

#include "documents/documents.hpp"
#include "documents/limits.hpp"
#include "manifest/scalars.hpp"
#include "manifest/strings.hpp"
#include "project/name_sets.hpp"
#include "runtime/inspection.hpp"
#include "runtime/path_targets.hpp"
#include "runtime/world.hpp"
#include "store/conversion.hpp"
#include "store/misuse.hpp"
#include "store/values.hpp"

namespace kithost {
namespace {

constexpr std::uint8_t variable_bit = 1;

/// The common case of an integer for an integer or a bool for a bool, with no document made.
bool set_in_place(Value* old, const kh_value& value) {
  if (old == nullptr) return false;
  auto* integer = value.type == KH_VALUE_INTEGER ? old->scalar<std::int64_t>() : nullptr;
  auto* flag = value.type == KH_VALUE_BOOL ? old->scalar<bool>() : nullptr;
  if (integer != nullptr) *integer = value.as.integer;
  if (flag != nullptr) *flag = value.as.integer != 0;
  return integer != nullptr || flag != nullptr;
}

// Nothing is made until the whole path is known to be possible.
void set_inside(Value& root, PathParts parts, Value value, bool is_trial = false) {
  if (parts.size() + depth_of(value) > limits::document_depth) {
    misuse("a value may be {} levels deep", limits::document_depth);
  }
  Value* parent = &root;
  std::size_t next = 0;
  for (; next < parts.size(); ++next) {
    Value* child = child_of(*parent, parts[next]);
    if (child == nullptr) break;
    if (next + 1 == parts.size() && value.is_null() && parent->is_map()) {
      if (!is_trial) parent->erase(parts[next]);
      return;
    }
    parent = child;
  }
  if (next < parts.size() && value.is_null()) return;
  if (next < parts.size() && !parent->is_map() && !parent->is_null()) {
    misuse("{} has no {}", describe(*parent), quoted(parts[next]));
  }
  if (is_trial) return;
  for (; next < parts.size(); ++next) parent = &parent->set(parts[next], {});
  *parent = std::move(value);
}

/// The common case of a number for a number, with no document made.
bool set_number(const Field& field, std::byte* cell, const kh_value& value) {
  const bool is_whole = value.type == KH_VALUE_INTEGER;
  if (!is_whole && value.type != KH_VALUE_REAL) return false;
  const double number = is_whole ? static_cast<double>(value.as.integer) : value.as.real;
  if (!(number >= field.minimum && number <= field.maximum)) return false;
  if (is_real(field.type)) store_real(field.type, cell, number);
  if (is_whole && is_integer(field.type)) store_integer(field.type, cell, value.as.integer);
  return is_real(field.type) || (is_whole && is_integer(field.type));
}

void check_writable(const Declaration& owner) {
  if (owner.is_read_only) misuse("{} is for {} alone to change", owner.name, owner.kit);
}

void set_cell(World& world, const BoundPath& path, const PathTarget& target, const kh_value& given,
              bool is_trial) {
  const Field& field = *target.typed->field;
  kh_value cell;  // The largest cell.
  std::byte* place = is_trial ? reinterpret_cast<std::byte*>(&cell) : target.cell;
  const Declaration& owner = target.entity != 0
                                 ? *world.game.components[target.typed->owner].declaration
                                 : *world.game.kits[target.typed->owner].state;
  check_writable(owner);
  if (target.rest.empty() && set_number(field, place, given)) return;
  Value value = target.rest.empty() ? Value() : CellReader(world.names).cell(field, target.cell);
  set_inside(value, target.rest, canonical(given, world.names));
  check_and_convert(world, owner, field, value, path.text, &cell);
  if (!is_trial) assign_cell(field, target.cell, &cell, world.names);
}

bool set_target(World& world, const BoundPath& path, const PathTarget& target,
                const kh_value& value, bool is_trial) {
  switch (target.kind) {
    case PathTarget::Kind::missing: return false;
    case PathTarget::Kind::cell: set_cell(world, path, target, value, is_trial); return true;
    case PathTarget::Kind::variables:
    case PathTarget::Kind::fields: {
      Detail* detail = target.entity != 0 ? world.state.details.find(target.entity) : nullptr;
      Value* root = target.entity == 0  ? &world.state.variables
                    : detail != nullptr ? &detail->fields
                                        : nullptr;
      const bool is_plain = value.type == KH_VALUE_INTEGER || value.type == KH_VALUE_BOOL;
      if (is_plain && root != nullptr) {
        Value* old = find_member(*root, path, path.parts.size() - target.rest.size());
        if (is_trial ? old != nullptr : set_in_place(old, value)) return true;
      }
      // Copied first, since the value may lie among the fields that `at` can move.
      Value copy = canonical(value, world.names);
      set_inside(
          target.entity != 0 ? world.state.details.at(target.entity).fields : world.state.variables,
          target.rest, std::move(copy), is_trial);
      return true;
    }
    default: misuse("{} cannot be set whole; name one of its fields", quoted(path.text));
  }
}

/// Those that a write to `field` may change: itself, what holds it, and what it holds.
std::vector<const WatchedPath*> watches_on(const WatchedPaths& watched, std::string_view field) {
  std::vector<const WatchedPath*> found;
  for (std::size_t end = 0; end != std::string_view::npos;) {
    end = field.find('.', end + 1);
    const auto entry = watched.find(field.substr(0, end));
    if (entry != watched.end()) found.push_back(&entry->second);
  }
  const auto first = watched.upper_bound(field);
  for (auto entry = first; entry != watched.end() && entry->first.starts_with(field); ++entry) {
    if (field.empty()) break;
    if (entry->first[field.size()] == '.') found.push_back(&entry->second);
  }
  return found;
}

std::uint8_t place_bit(const PathTarget& target) {
  return target.entity == 0 ? variable_bit : target.kind == PathTarget::Kind::cell ? 2 : 4;
}

/// Those that a write to the target may change. Notes it in the path when there are none.
std::vector<const WatchedPath*> watches_for(const World& world, const BoundPath& path,
                                            const PathTarget& target) {
  const std::string_view text = path.text;
  std::vector<const WatchedPath*> watches =
      watches_on(world.watched_paths, target.entity != 0 ? text.substr(text.find('.') + 1) : text);
  if (target.kind == PathTarget::Kind::cell && target.entity != 0) {
    const Declaration& component = *world.game.components[target.typed->owner].declaration;
    const Field& field = *target.typed->field;
    for (const std::string& spelling : {field.path, component.name + "." + field.name,
                                        component.qualified_name() + "." + field.name}) {
      for (const WatchedPath* watch : watches_on(world.watched_paths, spelling)) {
        if (std::ranges::find(watches, watch) == watches.end()) watches.push_back(watch);
      }
    }
  }
  (watches.empty() ? path.unheard : path.heard) |= place_bit(target);
  return watches;
}

bool set_and_tell(World& world, const BoundPath& path, const PathTarget& target,
                  const kh_value& value) {
  const std::vector<const WatchedPath*> watches = watches_for(world, path, target);
  const auto read = [&](const WatchedPath& watch) {
    const BoundPath& bound = target.entity != 0 ? watch.field : watch.variable;
    return canonical(get_path(world, bound, target.entity).value_or(kh_value{}), world.names);
  };
  std::vector<Value> before;
  before.reserve(watches.size());
  for (const WatchedPath* watch : watches) before.push_back(read(*watch));
  if (!set_target(world, path, target, value, false)) return false;
  for (std::size_t index = 0; index < watches.size(); ++index) {
    const Value after = read(*watches[index]);
    if (after == before[index]) continue;
    const struct {
      kh_entity entity;
      kh_name path;
      kh_value from;
      kh_value to;
    } change{target.entity, watches[index]->name, lend(before[index]), lend(after)};
    world.bus.emit_for_host("path-change", change);
  }
  return true;
}

[[gnu::always_inline]] inline kh_cell locate_free(Details& details, const BoundPath& path,
                                                  kh_entity living) {
  Detail* detail = details.find(living);
  Value* value = detail != nullptr ? find_member(detail->fields, path, 1) : nullptr;
  if (value == nullptr) return {};
  if (auto* integer = value->scalar<std::int64_t>()) return {integer, KH_TYPE_I64, 1};
  if (auto* real = value->scalar<double>()) return {real, KH_TYPE_F64, 1};
  if (auto* flag = value->scalar<bool>(); flag != nullptr) return {flag, KH_TYPE_BOOL, 1};
  return {};
}

bool is_heard(const World& world, const BoundPath& path, const PathTarget& target) {
  return !world.watched_paths.empty() && (path.unheard & place_bit(target)) == 0 &&
         ((path.heard & place_bit(target)) != 0 || !watches_for(world, path, target).empty());
}

}  // namespace

void check_and_convert(World& world, const Declaration& owner, const Field& field,
                       const Value& value, std::string_view subject, void* cell) {
  check_writable(owner);
  Diagnostics faults;
  check_field(world.game.project, owner, field, value, subject, faults);
  check_strict_name(world.game.project, field, value, faults);
  if (faults.has_errors()) misuse("{}", one_line(faults));
  CellWriter(world.names, world.runtime.arena, &world.state).cell(field, value, cell);
}

bool set_path(World& world, const BoundPath& path, kh_entity self, const kh_value& value,
              std::uint32_t flags) {
  const bool is_unheard = world.watched_paths.empty() || (path.unheard & variable_bit) != 0;
  if (flags == 0 && is_unheard && names_variable(world.state, path) &&
      set_in_place(find_member(world.state.variables, path, 0), value)) {
    return true;
  }
  const PathTarget target = resolve_path(world.state, path, self);
  if (flags == 0 && !world.watched_paths.empty() && (path.unheard & place_bit(target)) == 0) {
    return set_and_tell(world, path, target, value);
  }
  return set_target(world, path, target, value, (flags & KH_SET_TRIAL) != 0);
}

bool is_watched(const World& world, const BoundPath& path) {
  if (!path.component || path.component->field == nullptr)
    misuse("{} is no field of a component", quoted(path.text));
  return is_heard(world, path,
                  {PathTarget::Kind::cell, KH_WORLD_ENTITY, nullptr, &*path.component, {}});
}

void locate_path(World& world, const BoundPath& path, std::span<const kh_entity> selves,
                 kh_cell* cells, kh_range* writable) {
  if (!path.is_self) misuse("{} does not begin with self", quoted(path.text));
  if (writable != nullptr) *writable = {1, 0};
  Store& store = world.state.store;
  if (!path.component && !path.state_comes_first) {
    for (const kh_entity self : selves)
      *cells++ =
          store.find(self) != nullptr ? locate_free(world.state.details, path, self) : kh_cell{};
    const PathTarget any_field{PathTarget::Kind::fields, KH_WORLD_ENTITY, nullptr, nullptr, {}};
    if (writable != nullptr && !is_heard(world, path, any_field)) *writable = {-DBL_MAX, DBL_MAX};
    return;
  }
  const Field* field = path.state_comes_first ? nullptr : path.component->field;
  if (field == nullptr || field->type > KH_TYPE_NAME ||
      path.component->parts != path.parts.size()) {
    std::fill_n(cells, selves.size(), kh_cell{});
    return;
  }
  const std::uint32_t owner = path.component->owner;
  const auto column =
      static_cast<std::uint32_t>(field - store.types()[owner].record->fields().data());
  const kh_type type = field->type;
  const std::size_t size = field->size;
  // Entities that a query gave lie in the rows of a table, one after another.
  for (std::size_t index = 0; index < selves.size();) {
    const auto* slot = store.find(selves[index]);
    if (slot == nullptr || store.table(slot->table).columns_of(owner) == nullptr) {
      cells[index++] = {};
      continue;
    }
    Table& table = store.table(slot->table);
    auto* first = static_cast<std::byte*>(table.columns_of(owner)[column]);
    const kh_entity* entities = table.entities();
    const std::size_t end = std::min<std::size_t>(table.size(), slot->row + selves.size() - index);
    std::size_t row = slot->row;
    for (; row < end && entities[row] == selves[index]; ++row)
      cells[index++] = {first + row * size, type, 0};
    for (std::uint32_t touched = slot->row; writable != nullptr && touched < row;
         touched = (touched / Table::block_rows + 1) * Table::block_rows) {
      table.touch(touched);
    }
  }
  if (writable != nullptr && !world.game.components[owner].declaration->is_read_only &&
      !is_watched(world, path))
    *writable = {field->minimum, field->maximum};
}

}  // namespace kithost
