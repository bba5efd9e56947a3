#pragma once

#include <charconv>
#include <utility>

#include "manifest/scalars.hpp"
#include "runtime/paths.hpp"
#include "store/state.hpp"

/// What reading and writing by path share.
namespace kithost {

using PathParts = std::span<const std::string>;

/// Where a path leads in a world as it stands.
struct PathTarget {
  enum class Kind : std::uint8_t { missing, cell, state, component, fields, variables, entity };
  Kind kind = Kind::missing;
  kh_entity entity = 0;
  std::byte* cell = nullptr;
  const BoundPath::Typed* typed = nullptr;
  PathParts rest;
};

inline PathTarget state_target(State& state, const BoundPath& path) {
  const BoundPath::Typed& found = *path.state;
  const PathParts rest = PathParts(path.parts).subspan(found.parts);
  std::byte* record = state.kits[found.owner].record.data();
  if (found.field != nullptr)
    return {PathTarget::Kind::cell, 0, record + found.field->offset, &found, rest};
  return {rest.empty() ? PathTarget::Kind::state : PathTarget::Kind::missing, 0, record, &found,
          rest};
}

/// The entity that a path's first part names, or zero.
inline kh_entity find_owner(const State& state, const BoundPath& path) {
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

inline PathTarget resolve_path(State& state, const BoundPath& path, kh_entity self) {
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
    const PathParts rest = PathParts(path.parts).subspan(found->parts);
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
  return {Kind::fields, entity, nullptr, nullptr, PathParts(path.parts).subspan(1)};
}

template <class ValueType>
ValueType* child_of(ValueType& parent, const std::string& part) {
  if (!parent.is_list()) return parent.find(part);
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(part.data(), part.data() + part.size(), index);
  const bool is_index = error == std::errc() && end == part.data() + part.size();
  return is_index && index < parent.items().size() ? &parent.items()[index] : nullptr;
}

// Keys are short, and a call of `memcmp` would cost more than the comparison. Two words that may
// overlap cover most of them.
[[gnu::always_inline]] inline bool is_same_key(const std::string& left, const std::string& right) {
  const std::size_t size = left.size();
  if (size != right.size()) return false;
  const auto have_same_ends = [&]<class Word>(Word /*type*/) {
    const std::size_t last = size - sizeof(Word);
    return load<Word>(left.data()) == load<Word>(right.data()) &&
           load<Word>(left.data() + last) == load<Word>(right.data() + last);
  };
  if (size >= 4 && size <= 8) return have_same_ends(std::uint32_t{});
  if (size > 8 && size <= 16) return have_same_ends(std::uint64_t{});
  if (size == 2 || size == 3) return have_same_ends(std::uint16_t{});
  return size == 1 ? left[0] == right[0] : left == right;
}

/// What the path's parts from `first` on lead to, through maps alone. Most entities of a kind have
/// the same keys, so each key is first sought where it was last found.
template <class ValueType>
[[gnu::always_inline]] inline ValueType* find_member(ValueType& root, const BoundPath& path,
                                                     std::size_t first) {
  ValueType* value = &root;
  std::uint32_t* place = path.places.data() + first;
  for (const std::string& part : PathParts(path.parts).subspan(first)) {
    const auto members = value->members();
    if (*place >= members.size() || !is_same_key(members[*place].key, part)) [[unlikely]] {
      const Member* found = std::as_const(*value).member(part);
      if (found == nullptr) return nullptr;
      *place = static_cast<std::uint32_t>(found - members.data());
    }
    value = &members[*place++].value;
  }
  return value;
}

/// Whether the path surely names a variable, as most that rules use do.
inline bool names_variable(const State& state, const BoundPath& path) {
  return state.details.most_named(path.root) == 0 && !path.is_self && !path.state &&
         path.scene.empty();
}

}  // namespace kithost
