#include "project/document_patch.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "documents/limits.hpp"
#include "store/values.hpp"

namespace kithost {
namespace {

using Keys = std::span<const std::string>;

/// Ends a patch whose place another plugin has removed.
struct PlaceRemoved : std::exception {
  explicit PlaceRemoved(Location remover) : by(std::move(remover)) {}
  Location by;
};

bool begins_with(Keys path, Keys start) {
  return std::ranges::mismatch(start, path).in1 == start.end();
}

bool are_siblings(Keys one, Keys other) {
  return one.size() == other.size() && begins_with(one, other.first(other.size() - 1));
}

Value* child_of(Value& parent, const std::string& key) {
  if (!parent.is_list()) return parent.find(key);
  const auto index = index_in(key);
  return index && *index < parent.items().size() ? &parent.items()[*index] : nullptr;
}

Value* value_at(Value& root, std::span<const std::string> path) {
  Value* value = &root;
  for (const std::string& key : path) value = value != nullptr ? child_of(*value, key) : nullptr;
  return value;
}

std::string hint_in(const Value& parent, const std::string& key) {
  if (parent.is_list()) {
    if (const auto selector = Selector::parse(key)) return selector->hint_in(parent);
    if (key.starts_with('[')) return "write [KEY=VALUE], with ~1 for each / in it";
    return fmt::format("that list has {} items, counted from 0; to append, `add` at /-",
                       parent.items().size());
  }
  if (!parent.is_map()) return "what would hold it is " + describe(parent);
  std::vector<std::string> keys;
  for (const Member& member : parent.members()) keys.push_back(member.key);
  const std::string_view near = closest(key, keys);
  return near.empty() ? "a patch sees the document as written, with no defaults; try `merge`"
                      : fmt::format("did you mean {}?", quoted(near));
}

template <class Change>
void change_items(Value& list, Change change) {
  std::vector<Value> items(std::make_move_iterator(list.items().begin()),
                           std::make_move_iterator(list.items().end()));
  change(items);
  Location location = std::move(list.location);
  list = Value::list(std::move(items));
  list.location = std::move(location);
}

const Value& needed(const Value& operation, std::string_view key) {
  if (const Value* value = operation.find(key)) return *value;
  std::vector<std::string> written;
  for (const Member& member : operation.members()) written.push_back(member.key);
  const std::string_view slip = closest(key, written);
  throw Error("missing-key", operation.location,
              fmt::format("`{}` needs {}", operation["op"].as_text(), quoted(key)),
              slip.empty() ? "" : fmt::format("is {} a typo for it?", quoted(slip)));
}

/// The index of the item that a step selects. Nothing when none matches.
std::optional<std::size_t> select_item(const Value& list, const std::string& step,
                                       const Value& pointer) {
  const std::optional<Selector> selector = Selector::parse(step);
  if (!selector) return std::nullopt;
  std::optional<std::size_t> found;
  for (std::size_t index = 0; index < list.items().size(); ++index) {
    if (!selector->matches(list.items()[index])) continue;
    if (found) {
      throw Error("bad-patch", pointer.location,
                  fmt::format("{} matches more than one item: those at {} and {}", quoted(step),
                              list.items()[*found].location.to_string(),
                              list.items()[index].location.to_string()),
                  "tell them apart by another key, as in [KEY=VALUE][OTHER=VALUE]");
    }
    found = index;
  }
  return found;
}

}  // namespace

void relocate(Value& value, const Location& location) {
  value.location = location;
  for (Value& item : value.items()) relocate(item, location);
  for (Member& member : value.members()) {
    member.key_location = location;
    relocate(member.value, location);
  }
}

void DocumentPatch::overwrite(const Path& path, Value& target, Value value) {
  const Location by = value.location;
  Value lost = std::exchange(target, std::move(value));
  if (lost.is_null() && !lost.location.file) {
    additions.emplace_back(path, by);
  } else {
    losses_.push_back({path, std::move(lost), by, false});
  }
}

void DocumentPatch::merge(Value& target, const Value& patch, bool joins_lists) {
  if (joins_lists && patch.is_list() && target.is_list()) {
    if (!patch.items().empty()) {
      Path first = path_;
      first.push_back(std::to_string(target.items().size()));
      shifts_.push_back({std::move(first), patch.location, false});
    }
    for (const Value& item : patch.items()) target.push_back(item);
    return;
  }
  if (!patch.is_map()) return overwrite(path_, target, patch);
  if (!target.is_map()) {
    Value empty = Value::map();
    empty.location = patch.location;
    overwrite(path_, target, std::move(empty));
  }
  for (const Member* member : patch.members_as_written()) {
    path_.push_back(member->key);
    Value* there = target.find(member->key);
    if (!member->value.is_null()) {
      merge(there != nullptr ? *there : target.set(member->key, {}, member->key_location),
            member->value, joins_lists);
    } else if (there != nullptr && !joins_lists) {
      losses_.push_back({path_, std::move(*there), member->key_location, true});
      target.erase(member->key);
    }
    path_.pop_back();
  }
}

std::optional<DocumentPatch::Halt> DocumentPatch::apply(const Value& operations) {
  const auto is_test = [](const Value& each) { return each["op"].as_text() == "test"; };
  const auto is_rivals = [&](const auto& loss) { return loss.is_removal && is_rival_(loss.by); };
  // Any other failure is a fault, after which the document is not used.
  const bool may_halt =
      std::ranges::any_of(operations.items(), is_test) || std::ranges::any_of(losses_, is_rivals);
  Value before = may_halt ? document_ : Value();
  auto losses_before = may_halt ? losses_ : std::vector<PatchHistory::Loss>();
  auto shifts_before = may_halt ? shifts_ : std::vector<Shift>();
  for (const Value& operation : operations.items()) {
    Halt halt{&operation, std::nullopt};
    try {
      if (apply_one(operation)) continue;
    } catch (const PlaceRemoved& removed) {
      halt.remover = removed.by;
    }
    document_ = std::move(before);
    losses_ = std::move(losses_before);
    shifts_ = std::move(shifts_before);
    additions.clear();
    shifted.clear();
    return halt;
  }
  return std::nullopt;
}

DocumentPatch::Path DocumentPatch::resolve(const Value& pointer, Use use) {
  Path path = pointer_keys(pointer);
  Value* value = &document_;
  for (std::size_t used = 0; used < path.size() && value != nullptr; ++used) {
    std::string& step = path[used];
    const bool is_insertion = use == Use::add && used + 1 == path.size();
    if (value->is_list() && index_in(step)) {
      if (use != Use::test && !is_insertion) note_shift(Keys(path).first(used + 1), pointer);
    } else if (value->is_list()) {
      if (const auto index = select_item(*value, step, pointer)) step = std::to_string(*index);
    }
    value = child_of(*value, step);
  }
  return path;
}

void DocumentPatch::note_shift(Keys item, const Value& pointer) {
  // A `test` has made sure that it is the right item.
  if (std::ranges::any_of(tested_, [&](const Path& each) { return begins_with(each, item); }))
    return;
  for (const Shift& shift : shifts_) {
    if (are_siblings(shift.item, item) && index_in(shift.item.back()) <= index_in(item.back()) &&
        is_rival_(shift.by)) {
      shifted.push_back({{item.begin(), item.end()}, pointer.location, shift});
      return;
    }
  }
}

void DocumentPatch::halt_if_removed(const Value& parent, Keys path) const {
  const std::string& step = path.back();
  const std::optional<Selector> selector = Selector::parse(step);
  for (const PatchHistory::Loss& loss : losses_) {
    if (!loss.is_removal || !are_siblings(loss.path, path) || !is_rival_(loss.by)) continue;
    const bool was_there = !parent.is_list() ? loss.path.back() == step
                           : selector        ? selector->matches(loss.value)
                                             : index_in(step).has_value();
    if (was_there) throw PlaceRemoved(loss.by);
  }
}

bool DocumentPatch::apply_one(const Value& operation) {
  const std::string_view op = operation["op"].as_text();
  const Value& pointer = operation["path"];
  if (op == "test") {
    const Value& expected = needed(operation, "value");
    const Value* found = value_at(document_, tested_.emplace_back(resolve(pointer, Use::test)));
    return found != nullptr && *found == expected;
  }
  if (op == "remove") {
    remove(resolve(pointer, Use::change), pointer);
    return true;
  }
  Value value;
  if (op == "add" || op == "replace") {
    value = needed(operation, "value");
  } else {
    const Value& from = needed(operation, "from");
    const Path source = resolve(from, Use::change);
    if (const Path aim = resolve(pointer, Use::test);
        op == "move" && source.size() < aim.size() && begins_with(aim, source)) {
      throw Error("bad-patch", pointer.location, "a value cannot be moved into itself");
    }
    value = op == "move" ? remove(source, from) : existing(source, from);
    // Each copy can double the document.
    if (op == "copy" && bytes_of(document_) > limits::document_expanded_bytes) {
      throw Error("limit-exceeded", operation.location,
                  fmt::format("copies may make a document {} MiB",
                              limits::document_expanded_bytes / limits::mebibyte));
    }
    relocate(value, operation.location);
  }
  const Path path = resolve(pointer, op == "replace" ? Use::change : Use::add);
  if (path.size() + depth_of(value) > limits::document_depth) {
    throw Error("limit-exceeded", operation.location,
                fmt::format("a document may be {} levels deep", limits::document_depth));
  }
  if (op == "replace") {
    overwrite(path, existing(path, pointer), std::move(value));
  } else {
    add(path, std::move(value), pointer);
  }
  return true;
}

Value& DocumentPatch::existing(std::span<const std::string> path, const Value& pointer) {
  Value* value = &document_;
  for (std::size_t used = 0; used < path.size(); ++used) {
    Value* child = child_of(*value, path[used]);
    if (child == nullptr) {
      halt_if_removed(*value, path.first(used + 1));
      throw Error("bad-patch", pointer.location,
                  "the document has nothing at " + quoted(to_pointer(path.first(used + 1))),
                  hint_in(*value, path[used]));
    }
    value = child;
  }
  return *value;
}

void DocumentPatch::add(Path path, Value value, const Value& pointer) {
  if (path.empty()) return overwrite(path, document_, std::move(value));
  Value& parent = existing(std::span(path).first(path.size() - 1), pointer);
  if (parent.is_map()) {
    Value* there = parent.find(path.back());
    return overwrite(path,
                     there != nullptr ? *there : parent.set(path.back(), {}, pointer.location),
                     std::move(value));
  }
  const std::size_t size = parent.items().size();
  const auto index = path.back() == "-" ? size : index_in(path.back());
  if (!parent.is_list() || !index || *index > size) {
    if (parent.is_list()) halt_if_removed(parent, path);
    throw Error("bad-patch", pointer.location,
                "nothing can be added at " + quoted(pointer.as_text()),
                hint_in(parent, path.back()));
  }
  path.back() = std::to_string(*index);
  if (*index < size) renumber(path, 1);
  shifts_.push_back({path, pointer.location, false});
  if (*index == size) {
    parent.push_back(std::move(value));
    return;
  }
  change_items(parent, [&](std::vector<Value>& items) {
    items.insert(items.begin() + static_cast<std::ptrdiff_t>(*index), std::move(value));
  });
}

Value DocumentPatch::remove(const Path& path, const Value& pointer) {
  if (path.empty()) {
    throw Error("bad-patch", pointer.location, "this would leave no document",
                "to remove it, write `remove: true` beside `target`");
  }
  Value lost = existing(path, pointer);
  Value& parent = existing(std::span(path).first(path.size() - 1), pointer);
  if (parent.is_map()) {
    parent.erase(path.back());
  } else {
    change_items(parent, [&](std::vector<Value>& items) {
      items.erase(items.begin() + static_cast<std::ptrdiff_t>(*index_in(path.back())));
    });
    renumber(path, -1);
    shifts_.push_back({path, pointer.location, true});
  }
  losses_.push_back({path, lost, pointer.location, true});
  return lost;
}

// So that what was lost from an item stays with that item, as it moves along its list.
void DocumentPatch::renumber(const Path& item, int by) {
  const std::size_t depth = item.size() - 1;
  const std::size_t first = *index_in(item.back());
  // False for a path into the item that has gone.
  const auto follow = [&](Path& path) {
    if (path.size() <= depth || !begins_with(path, Keys(item).first(depth))) return true;
    const auto index = index_in(path[depth]);
    if (!index || *index < first) return true;
    if (by < 0 && *index == first) return false;
    path[depth] = std::to_string(by < 0 ? *index - 1 : *index + 1);
    return true;
  };
  for (PatchHistory::Loss& loss : losses_) loss.is_removal = !follow(loss.path) || loss.is_removal;
  for (Shift& shift : shifts_) {
    if (!follow(shift.item) && shift.item.size() > item.size()) shift.item.clear();
  }
}

}  // namespace kithost
