#include "project/document_patch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "documents/limits.hpp"
#include "store/values.hpp"

namespace kithost {
namespace {

/// A list's index, as RFC 6901 spells one.
std::optional<std::size_t> index_in(std::string_view key) {
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(key.data(), key.data() + key.size(), index);
  const bool is_whole = error == std::errc() && end == key.data() + key.size();
  return is_whole && (key.size() == 1 || key[0] != '0') ? std::optional(index) : std::nullopt;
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
  throw Error("missing-key", operation.location,
              fmt::format("`{}` needs {}", operation["op"].as_text(), quoted(key)));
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

std::vector<std::string> pointer_keys(const Value& pointer) {
  const std::string_view text = pointer.as_text();
  const auto malformed = [&](std::string hint) {
    return Error("bad-patch", pointer.location, quoted(text) + " is not a JSON Pointer",
                 std::move(hint));
  };
  if (!text.empty() && text[0] != '/') throw malformed("put a slash before each key: /stock/0");
  std::vector<std::string> keys;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '/') {
      keys.emplace_back();
    } else if (text[at] != '~') {
      keys.back() += text[at];
    } else if (text.substr(at, 2) == "~0" || text.substr(at, 2) == "~1") {
      keys.back() += text[++at] == '0' ? '~' : '/';
    } else {
      throw malformed("in a key, write ~0 for ~ and ~1 for /");
    }
  }
  return keys;
}

std::string to_pointer(std::span<const std::string> keys) {
  std::string text;
  for (const std::string& key : keys) {
    text += '/';
    for (const char c : key) text += c == '~' ? "~0" : c == '/' ? "~1" : std::string(1, c);
  }
  return text;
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

const Value* DocumentPatch::apply(const Value& operations) {
  const auto is_test = [](const Value& each) { return each["op"].as_text() == "test"; };
  // Any other failure is a fault, after which the document is not used.
  const bool may_fail = std::ranges::any_of(operations.items(), is_test);
  Value before = may_fail ? document_ : Value();
  auto losses_before = may_fail ? losses_ : std::vector<PatchHistory::Loss>();
  for (const Value& operation : operations.items()) {
    if (apply_one(operation)) continue;
    document_ = std::move(before);
    losses_ = std::move(losses_before);
    additions.clear();
    return &operation;
  }
  return nullptr;
}

bool DocumentPatch::apply_one(const Value& operation) {
  const std::string_view op = operation["op"].as_text();
  const Value& pointer = operation["path"];
  const Path path = pointer_keys(pointer);
  if (op == "test") {
    const Value& expected = needed(operation, "value");
    const Value* found = value_at(document_, path);
    return found != nullptr && *found == expected;
  }
  if (op == "remove") {
    remove(path, pointer);
    return true;
  }
  Value value;
  if (op == "add" || op == "replace") {
    value = needed(operation, "value");
  } else {
    const Value& from = needed(operation, "from");
    const Path source = pointer_keys(from);
    if (op == "move" && source.size() < path.size() &&
        std::ranges::mismatch(source, path).in1 == source.end()) {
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
    throw Error("bad-patch", pointer.location,
                "nothing can be added at " + quoted(pointer.as_text()),
                hint_in(parent, path.back()));
  }
  if (*index == size) {
    parent.push_back(std::move(value));
    return;
  }
  renumber(path, 1);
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
  }
  losses_.push_back({path, lost, pointer.location, true});
  return lost;
}

// So that what was lost from an item stays with that item, as it moves along its list.
void DocumentPatch::renumber(const Path& item, int by) {
  const std::size_t depth = item.size() - 1;
  const std::size_t first = *index_in(item.back());
  for (PatchHistory::Loss& loss : losses_) {
    if (loss.path.size() <= depth || !std::equal(item.begin(), item.end() - 1, loss.path.begin()))
      continue;
    const auto index = index_in(loss.path[depth]);
    if (!index || *index < first) continue;
    if (by < 0 && *index == first) {
      loss.is_removal = true;
    } else {
      loss.path[depth] = std::to_string(by < 0 ? *index - 1 : *index + 1);
    }
  }
}

}  // namespace kithost
