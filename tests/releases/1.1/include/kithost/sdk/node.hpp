#pragma once

#include <kithost/sdk/api.hpp>
#include <kithost/sdk/types.hpp>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace kh {

/// A `Value` whose items and members you can read, and that a diagnostic can point to.
class Node : public Value {
 public:
  Node() = default;
  Node(const Api& api, const Value& value) : Value(value), api_(&api) {}

  /// Returns a map's member, or a null node if there is none.
  Node operator[](std::string_view key) const {
    kh_value found{};
    if (!is_map() || api_->values->find(raw().node, Text(key).raw(), &found) != KH_OK) return {};
    return {*api_, Value(found)};
  }

  /// Returns a list's item, or a map's member in key order. Past the end, returns a null node.
  [[nodiscard]] Node at(std::size_t index) const { return fetch(index, false); }
  /// Returns the key of the map's member at `index`.
  [[nodiscard]] Node key_at(std::size_t index) const { return fetch(index, true); }

  /// Returns a list's items. Any other non-null value counts as a list of one item, so that a
  /// document may omit the brackets around a single item.
  [[nodiscard]] std::vector<Node> items() const {
    if (!is_list()) return is_null() ? std::vector<Node>() : std::vector<Node>{*this};
    std::vector<Node> all;
    all.reserve(size());
    for (std::size_t index = 0; index < size(); ++index) all.push_back(at(index));
    return all;
  }

  /// Returns a map's keys and values, in key order. It is empty for any other type.
  [[nodiscard]] std::vector<std::pair<Node, Node>> members() const {
    std::vector<std::pair<Node, Node>> all;
    for (std::size_t index = 0; is_map() && index < size(); ++index) {
      all.emplace_back(key_at(index), at(index));
    }
    return all;
  }

  /// Whether the value is present in the document, even as an explicit null.
  [[nodiscard]] bool exists() const { return !is_null() || raw().node != nullptr; }

  /// Returns the value as a name, interning it if it is a text. Any other type gives an empty name.
  [[nodiscard]] Name as_name() const {
    kh_name name = raw().type == KH_VALUE_NAME ? raw().as.name : 0;
    if (is_text()) api_->check(api_->names->intern(api_->context, raw().as.text, &name));
    return Name::from_hash(name);
  }

 private:
  [[nodiscard]] Node fetch(std::size_t index, bool wants_key) const {
    kh_value key{};
    kh_value value{};
    if (index >= size() || api_->values->at(raw().node, index, &key, &value) != KH_OK) return {};
    return {*api_, Value(wants_key ? key : value)};
  }

  const Api* api_ = nullptr;
};

/// One member of a `Map`. Use `key_source` and `source` for diagnostics.
template <class T>
struct Entry {
  Name key;
  T value{};
  Node key_source;
  Node source;
};

/// A map from a document. Its entries are sorted by key text, whatever their order in the file.
template <class T>
struct Map : std::vector<Entry<T>> {
  Node source;

  /// Returns null if the key is missing. This is a linear search.
  [[nodiscard]] const T* find(Name key) const {
    for (const Entry<T>& entry : *this) {
      if (entry.key == key) return &entry.value;
    }
    return nullptr;
  }
};

// Generated config and content structs are filled through these overloads.
inline void read(const Node& node, Node& into) { into = node; }
inline void read(const Node& node, bool& into) { into = node.as_bool(); }
inline void read(const Node& node, std::int64_t& into) { into = node.as_integer(); }
inline void read(const Node& node, double& into) { into = node.as_real(); }
inline void read(const Node& node, std::string_view& into) { into = node.as_text(); }
inline void read(const Node& node, Name& into) { into = node.as_name(); }

template <class T>
void read(const Node& node, std::optional<T>& into) {
  if (!node.is_null()) read(node, into.emplace());
}

template <class T>
void read(const Node& node, std::vector<T>& into) {
  for (std::size_t index = 0; index < node.size(); ++index) {
    T item{};
    read(node.at(index), item);
    into.push_back(std::move(item));
  }
}

template <class T>
void read(const Node& node, Map<T>& into) {
  into.source = node;
  for (std::size_t index = 0; index < node.size(); ++index) {
    Entry<T>& entry = into.emplace_back();
    entry.key_source = node.key_at(index);
    entry.key = entry.key_source.as_name();
    entry.source = node.at(index);
    read(entry.source, entry.value);
  }
}

/// Converts a node to a `T`, such as a generated config or document struct.
template <class T>
T read_as(const Node& node) {
  T result{};
  read(node, result);
  return result;
}

}  // namespace kh
