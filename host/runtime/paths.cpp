#include "runtime/paths.hpp"

#include <fmt/format.h>
#include <kithost/abi/paths.h>

#include <algorithm>

#include "documents/documents.hpp"
#include "documents/limits.hpp"
#include "manifest/scalars.hpp"
#include "manifest/strings.hpp"
#include "runtime/inspection.hpp"
#include "runtime/path_targets.hpp"
#include "runtime/world.hpp"
#include "store/conversion.hpp"
#include "store/misuse.hpp"
#include "store/values.hpp"

namespace kithost {
namespace {

std::string joined(PathParts parts) { return fmt::format("{}", fmt::join(parts, ".")); }

BoundPath::Typed typed(std::uint32_t owner, const RecordType& record, PathParts parts,
                       std::size_t used) {
  const Field* field = used < parts.size() ? record.find(parts[used]) : nullptr;
  return {owner, field, field != nullptr ? used + 1 : used};
}

// Kit ids, and so qualified component names, have dots, so each prefix is tried.
void find_typed(const Game& game, BoundPath& path) {
  const PathParts parts = path.parts;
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

std::optional<kh_value> get_inside(const Value& root, PathParts parts) {
  const Value* value = &root;
  for (const std::string& part : parts) {
    value = child_of(*value, part);
    if (value == nullptr) return std::nullopt;
  }
  return lend(*value);
}

/// Reads the last parts of a path from the entity that its first parts have led to.
std::optional<kh_value> get_onward(World& world, const BoundPath& path, PathParts rest,
                                   kh_entity entity) {
  if (world.state.store.find(entity) == nullptr) return std::nullopt;
  if (!path.onward || path.onward->parts.size() != rest.size() + 1)
    path.onward = std::make_shared<BoundPath>(bind_path(world.game, "self." + joined(rest)));
  return get_path(world, *path.onward, entity);
}

/// As `get_inside`, and goes on through an entity, which a value keeps as an integer.
std::optional<kh_value> get_through(World& world, const BoundPath& path, const Value& root,
                                    PathParts parts) {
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
                                 PathParts rest) {
  const Value* value = find_member(root, path, path.parts.size() - rest.size());
  if (value == nullptr) return get_through(world, path, root, rest);
  const auto* integer = value->scalar<std::int64_t>();
  if (integer == nullptr) return lend(*value);
  return kh_value{KH_VALUE_INTEGER, {.integer = *integer}, reinterpret_cast<const kh_node*>(value)};
}

std::optional<kh_value> get_cell(World& world, const BoundPath& path, const Field& field,
                                 const std::byte* cell, PathParts rest) {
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

}  // namespace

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
  if (names_variable(state, path)) return get_free(world, path, state.variables, path.parts);
  const PathTarget target = resolve_path(state, path, self);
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
  const PathTarget target = resolve_path(world.state, path, 0);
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

std::string suggest_path(World& world, const BoundPath& path) {
  std::vector<std::string> known = list_paths(world);
  const std::string root = path.text.substr(0, path.text.find('.')) + ".";
  for (const auto& [name, claim] : world.game.component_paths) {
    if (get_path(world, bind_path(world.game, root + name), 0)) known.push_back(root + name);
  }
  const std::string_view near = closest(path.text, known);
  // The field may be right, and its component wrong or left out.
  if (const std::string field = "." + path.parts.back();
      path.parts.size() > 1 && !near.ends_with(field)) {
    std::vector<std::string> homes;
    for (const std::string& each : known) {
      const std::string_view unscoped = std::string_view(each).substr(each.find('/') + 1);
      if (homes.size() < 3 && each != path.text && each.ends_with(field) &&
          (each.starts_with(root) || unscoped.starts_with(root)))
        homes.push_back(quoted(each));
    }
    if (!homes.empty()) return fmt::format("did you mean {}?", fmt::join(homes, " or "));
  }
  return near.empty() ? "" : fmt::format("did you mean {}?", quoted(near));
}

}  // namespace kithost
