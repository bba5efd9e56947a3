#include "runtime/paths.hpp"

#include <fmt/format.h>
#include <kithost/abi/paths.h>

#include <algorithm>
#include <cfloat>
#include <charconv>

#include "documents/documents.hpp"
#include "documents/limits.hpp"
#include "manifest/scalars.hpp"
#include "manifest/strings.hpp"
#include "project/name_sets.hpp"
#include "runtime/inspection.hpp"
#include "runtime/world.hpp"
#include "store/conversion.hpp"
#include "store/misuse.hpp"
#include "store/values.hpp"

namespace kithost {
namespace {

using Parts = std::span<const std::string>;

std::string joined(Parts parts) { return fmt::format("{}", fmt::join(parts, ".")); }

BoundPath::Typed typed(std::uint32_t owner, const RecordType& record, Parts parts,
                       std::size_t used) {
  const Field* field = used < parts.size() ? record.find(parts[used]) : nullptr;
  return {owner, field, field != nullptr ? used + 1 : used};
}

// Kit ids, and so qualified component names, have dots, so each prefix is tried.
void find_typed(const Game& game, BoundPath& path) {
  const Parts parts = path.parts;
  for (std::size_t used = 1; used <= parts.size() && path.scene.empty(); ++used) {
    const std::string prefix = joined(parts.first(used));
    if (const auto claimed = game.state_paths.find(prefix); claimed != game.state_paths.end()) {
      path.state = {claimed->second.owner, claimed->second.field, used};
      path.state_comes_first = true;
      return;
    }
    if (const Declaration* state = game.catalog().find(KH_KIND_STATE, prefix, "state")) {
      path.state = typed(game.kit_index(prefix), *state->record, parts, used);
    }
  }
  // A component may be named as its kit is, so a prefix that leads to no field is not the last.
  for (std::size_t used = 2; used <= parts.size(); ++used) {
    if (path.component && path.component->field != nullptr) break;
    const std::string name = joined(parts.subspan(1, used - 1));
    if (const Declaration* found = game.catalog().search(KH_KIND_COMPONENT, name).found) {
      path.component = typed(game.catalog().index_of(*found), *found->record, parts, used);
    }
  }
  if (parts.size() < 2 || (path.component && path.component->field != nullptr)) return;
  if (const auto claimed = game.component_paths.find(parts[1]);
      claimed != game.component_paths.end()) {
    path.component = {claimed->second.owner, claimed->second.field, 2, true};
  }
}

/// Where a path leads in a world as it stands.
struct PathTarget {
  enum class Kind : std::uint8_t { missing, cell, state, component, fields, variables, entity };
  Kind kind = Kind::missing;
  kh_entity entity = 0;
  std::byte* cell = nullptr;
  const BoundPath::Typed* typed = nullptr;
  Parts rest;
};

PathTarget state_target(State& state, const BoundPath& path) {
  const BoundPath::Typed& found = *path.state;
  const Parts rest = Parts(path.parts).subspan(found.parts);
  std::byte* record = state.kits[found.owner].record.data();
  if (found.field != nullptr)
    return {PathTarget::Kind::cell, 0, record + found.field->offset, &found, rest};
  return {rest.empty() ? PathTarget::Kind::state : PathTarget::Kind::missing, 0, record, &found,
          rest};
}

/// The entity that a path's first part names, or zero.
kh_entity find_owner(const State& state, const BoundPath& path) {
  const std::uint32_t most = state.details.most_named(path.root);
  if (most == 0) return 0;
  if (path.scene.empty() && state.store.find(path.owner) != nullptr) {
    const Detail* detail = state.details.find(path.owner);
    // The world's own entity comes before its namesakes.
    if (detail != nullptr && detail->name == path.root &&
        (most == 1 || state.store.scene_of(path.owner) == 0)) {
      return path.owner;
    }
  }
  return path.owner = state.find_entity(path.root, path.scene);
}

PathTarget resolve(State& state, const BoundPath& path, kh_entity self) {
  using Kind = PathTarget::Kind;
  if (path.state_comes_first) return state_target(state, path);
  const kh_entity entity = path.is_self ? self : find_owner(state, path);
  if (state.store.find(entity) == nullptr) {
    if (path.is_self || !path.scene.empty()) return {};
    return path.state ? state_target(state, path)
                      : PathTarget{Kind::variables, 0, nullptr, nullptr, path.parts};
  }
  if (path.parts.size() == 1) return {Kind::entity, entity, nullptr, nullptr, {}};

  if (const auto& found = path.component) {
    const Parts rest = Parts(path.parts).subspan(found->parts);
    const bool has_it = state.store.table_of(entity).columns_of(found->owner) != nullptr;
    if (has_it && found->field != nullptr) {
      const auto field = found->field - state.store.types()[found->owner].record->fields().data();
      return {Kind::cell, entity,
              state.store.cell(entity, found->owner, static_cast<std::uint32_t>(field)), &*found,
              rest};
    }
    if (has_it && rest.empty()) return {Kind::component, entity, nullptr, &*found, rest};
    if (has_it || (found->field != nullptr && !found->is_short)) return {};
  }
  return {Kind::fields, entity, nullptr, nullptr, Parts(path.parts).subspan(1)};
}

template <class ValueType>
ValueType* child_of(ValueType& parent, const std::string& part) {
  if (!parent.is_list()) return parent.find(part);
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(part.data(), part.data() + part.size(), index);
  const bool is_index = error == std::errc() && end == part.data() + part.size();
  return is_index && index < parent.items().size() ? &parent.items()[index] : nullptr;
}

// Keys are short, and a call of `memcmp` would cost more than the comparison.
bool is_same_key(const std::string& left, const std::string& right) {
  if (left.size() != right.size()) return false;
  for (std::size_t index = 0; index < left.size(); ++index) {
    if (left[index] != right[index]) return false;
  }
  return true;
}

/// What the path's parts from `first` on lead to, through maps alone. Most entities of a kind have
/// the same keys, so each key is first sought where it was last found.
template <class ValueType>
ValueType* find_member(ValueType& root, const BoundPath& path, std::size_t first) {
  ValueType* value = &root;
  for (std::size_t part = first; part < path.parts.size(); ++part) {
    const auto members = value->members();
    std::uint32_t& place = path.places[part];
    if (place >= members.size() || !is_same_key(members[place].key, path.parts[part]))
        [[unlikely]] {
      const Member* found = std::as_const(*value).member(path.parts[part]);
      if (found == nullptr) return nullptr;
      place = static_cast<std::uint32_t>(found - members.data());
    }
    value = &members[place].value;
  }
  return value;
}

std::optional<kh_value> get_inside(const Value& root, Parts parts) {
  const Value* value = &root;
  for (const std::string& part : parts) {
    value = child_of(*value, part);
    if (value == nullptr) return std::nullopt;
  }
  return lend(*value);
}

/// Reads the last parts of a path from the entity that its first parts have led to.
std::optional<kh_value> get_onward(World& world, const BoundPath& path, Parts rest,
                                   kh_entity entity) {
  if (world.state.store.find(entity) == nullptr) return std::nullopt;
  if (!path.onward || path.onward->parts.size() != rest.size() + 1)
    path.onward = std::make_shared<BoundPath>(bind_path(world.game, "self." + joined(rest)));
  return get_path(world, *path.onward, entity);
}

/// As `get_inside`, and goes on through an entity, which a value keeps as an integer.
std::optional<kh_value> get_through(World& world, const BoundPath& path, const Value& root,
                                    Parts parts) {
  const Value* value = &root;
  for (; !parts.empty(); parts = parts.subspan(1)) {
    if (value->is_integer())
      return get_onward(world, path, parts, static_cast<kh_entity>(value->as_integer()));
    value = child_of(*value, parts.front());
    if (value == nullptr) return std::nullopt;
  }
  return lend(*value);
}

/// For a variable or a free-form field.
std::optional<kh_value> get_free(World& world, const BoundPath& path, const Value& root,
                                 Parts rest) {
  const Value* value = find_member(root, path, path.parts.size() - rest.size());
  if (value == nullptr) return get_through(world, path, root, rest);
  const auto* integer = value->scalar<std::int64_t>();
  if (integer == nullptr) return lend(*value);
  return kh_value{KH_VALUE_INTEGER, {.integer = *integer}, reinterpret_cast<const kh_node*>(value)};
}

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
void set_inside(Value& root, Parts parts, Value value, bool is_trial = false) {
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

std::optional<kh_value> get_cell(World& world, const BoundPath& path, const Field& field,
                                 const std::byte* cell, Parts rest) {
  if (field.type == KH_TYPE_VALUE) {
    const Value* value = value_of(load<kh_value>(cell).node);
    if (value != nullptr) return get_through(world, path, *value, rest);
  }
  if (field.type == KH_TYPE_LIST) {
    return get_through(world, path,
                       world.runtime.arena.keep(CellReader(world.names).cell(field, cell)), rest);
  }
  if (!rest.empty()) {
    if (field.type != KH_TYPE_ENTITY) return std::nullopt;
    return get_onward(world, path, rest, load<kh_entity>(cell));
  }
  switch (field.type) {
    case KH_TYPE_BOOL:
      return kh_value{KH_VALUE_BOOL, {.integer = load_integer(field.type, cell)}, nullptr};
    case KH_TYPE_F32:
    case KH_TYPE_F64:
      return kh_value{KH_VALUE_REAL, {.real = load_real(field.type, cell)}, nullptr};
    case KH_TYPE_NAME: return kh_value{KH_VALUE_NAME, {.name = load<kh_name>(cell)}, nullptr};
    case KH_TYPE_ENTITY:
      return kh_value{KH_VALUE_ENTITY, {.entity = load<kh_entity>(cell)}, nullptr};
    case KH_TYPE_TEXT: return kh_value{KH_VALUE_TEXT, {.text = load<kh_str>(cell)}, nullptr};
    case KH_TYPE_VALUE: return kh_value{};
    default:
      return kh_value{KH_VALUE_INTEGER, {.integer = load_integer(field.type, cell)}, nullptr};
  }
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
  return target.entity == 0 ? 1 : target.kind == PathTarget::Kind::cell ? 2 : 4;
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

kh_cell locate_free(Details& details, const BoundPath& path, kh_entity living) {
  Detail* detail = details.find(living);
  Value* value = detail != nullptr ? find_member(detail->fields, path, 1) : nullptr;
  if (value == nullptr) return {};
  if (auto* integer = value->scalar<std::int64_t>()) return {integer, KH_TYPE_I64, 1};
  if (auto* real = value->scalar<double>()) return {real, KH_TYPE_F64, 1};
  if (auto* flag = value->scalar<bool>()) return {flag, KH_TYPE_BOOL, 1};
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

std::string path_fault(std::string_view text) {
  const std::size_t slash = text.find('/');
  const std::string_view rest = slash < text.find('.') ? text.substr(slash + 1) : text;
  const bool is_whole =
      slash != 0 && !rest.empty() && rest.front() != '.' && rest.back() != '.' &&
      rest.find("..") == std::string_view::npos && is_utf8(text) &&
      static_cast<std::size_t>(std::ranges::count(rest, '.')) < limits::document_depth;
  if (is_whole) return {};
  return fmt::format("{} is not a path; write NAME.FIELD or SCENE/NAME.FIELD", quoted(text));
}

BoundPath bind_path(const Game& game, std::string_view text) {
  if (const std::string fault = path_fault(text); !fault.empty()) misuse("{}", fault);
  BoundPath path;
  path.text = text;
  if (const std::size_t slash = text.find('/'); slash < text.find('.')) {
    path.scene = text.substr(0, slash);
    text.remove_prefix(slash + 1);
  }
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find('.', start), text.size());
    path.parts.emplace_back(text.substr(start, end - start));
    start = end + 1;
  }
  path.places.resize(path.parts.size());
  path.root = hash_name(path.parts[0]);
  path.is_self = path.scene.empty() && path.parts[0] == "self";
  find_typed(game, path);
  return path;
}

std::optional<kh_value> get_path(World& world, const BoundPath& path, kh_entity self) {
  State& state = world.state;
  const PathTarget target = resolve(state, path, self);
  const CellReader reader(world.names);
  Arena& arena = world.runtime.arena;
  switch (target.kind) {
    case PathTarget::Kind::cell:
      return get_cell(world, path, *target.typed->field, target.cell, target.rest);
    case PathTarget::Kind::variables: return get_free(world, path, state.variables, target.rest);
    case PathTarget::Kind::entity:
      return kh_value{KH_VALUE_ENTITY, {.entity = target.entity}, nullptr};
    case PathTarget::Kind::state:
      return lend(
          arena.keep(reader.record(*state.kits[target.typed->owner].record.type(), target.cell)));
    case PathTarget::Kind::component:
      return lend(
          arena.keep(describe_component(state, reader, target.entity, target.typed->owner)));
    case PathTarget::Kind::fields: {
      const Detail* detail = state.details.find(target.entity);
      return detail != nullptr ? get_free(world, path, detail->fields, target.rest) : std::nullopt;
    }
    default: return std::nullopt;
  }
}

std::optional<Value> read_path(World& world, const BoundPath& path) {
  const PathTarget target = resolve(world.state, path, 0);
  const CellReader reader(world.names, &world.state);
  switch (target.kind) {
    case PathTarget::Kind::entity: return describe_entity(world, target.entity);
    case PathTarget::Kind::state:
      return reader.record(*world.state.kits[target.typed->owner].record.type(), target.cell);
    case PathTarget::Kind::component:
      return describe_component(world.state, reader, target.entity, target.typed->owner);
    case PathTarget::Kind::cell: {
      const Value whole = reader.cell(*target.typed->field, target.cell);
      const std::optional<kh_value> inner = get_inside(whole, target.rest);
      if (inner) return *value_of(inner->node);
      [[fallthrough]];
    }
    default: {
      const std::optional<kh_value> found = get_path(world, path, 0);
      return found ? std::optional(canonical(*found, world.names)) : std::nullopt;
    }
  }
}

bool set_path(World& world, const BoundPath& path, kh_entity self, const kh_value& value,
              std::uint32_t flags) {
  const PathTarget target = resolve(world.state, path, self);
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
  }
  if (writable != nullptr && !world.game.components[owner].declaration->is_read_only &&
      !is_watched(world, path))
    *writable = {field->minimum, field->maximum};
}

std::string suggest_path(World& world, const BoundPath& path) {
  const std::vector<std::string> known = list_paths(world);
  const std::string_view near = closest(path.text, known);
  return near.empty() ? "" : fmt::format("did you mean {}?", quoted(near));
}

}  // namespace kithost
