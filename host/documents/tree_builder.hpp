#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <vector>

#include "documents/diagnostics.hpp"
#include "documents/text_index.hpp"
#include "documents/value.hpp"

namespace kithost::documents {

[[noreturn]] void refuse_depth(std::size_t offset);
[[noreturn]] void refuse_node_count(std::size_t offset);

/// Turns a parser's events into a Value, and throws a Refusal at any limit.
///
/// Events are first recorded flat, with each alias as a link, so the size of the expanded document
/// is known before any of it is built.
class TreeBuilder {
 public:
  using NodeId = std::size_t;

  TreeBuilder(const TextIndex& index, Diagnostics& diagnostics)
      : index_(index), diagnostics_(diagnostics) {}

  /// With `merges`, the value that follows lends its members to the open map.
  void add_key(std::string key, std::size_t offset, bool merges = false);
  /// `bytes` is the length of the text that it was read from.
  void add_scalar(Value value, std::size_t offset, std::size_t bytes);
  /// `target` is a list or a map.
  void add_alias(NodeId target, std::size_t offset);
  NodeId open_list(std::size_t offset) { return open(Value::list(), offset); }
  NodeId open_map(std::size_t offset) { return open(Value::map(), offset); }
  void close();

  [[nodiscard]] bool has_root() const { return !nodes_.empty(); }
  [[nodiscard]] std::size_t depth() const { return open_.size(); }
  [[nodiscard]] bool in_map() const;
  [[nodiscard]] bool expects_key() const { return in_map() && !has_key_; }
  /// Where the innermost open list or map began.
  [[nodiscard]] std::size_t open_offset() const { return nodes_[open_.back()].offset; }
  [[nodiscard]] std::size_t key_offset() const { return key_.offset; }

  /// Reports duplicate keys and faulty merges. With no events, gives null.
  Value finish();

 private:
  struct Key {
    std::string text;
    std::size_t offset = 0;
    bool merges = false;
  };

  /// A node's children follow it directly. The limits keep each count within 32 bits.
  struct Node {
    Key key;
    Value value;  ///< A scalar, or an empty list or map.
    std::size_t offset = 0;
    NodeId content = 0;  ///< Itself, or what it is an alias of.
    NodeId end = 0;      ///< Just past its last descendant; zero while it is open.
    std::uint32_t expanded_nodes = 0;
    std::uint32_t expanded_bytes = 0;
    std::uint32_t height = 0;
  };

  /// A member of a map, or of one merged into it. The lowest `source` wins a key.
  struct Candidate {
    const Node* node = nullptr;
    std::uint32_t source = 0;
    std::uint32_t position = 0;
  };

  NodeId open(Value empty, std::size_t offset);
  Node& append(Value value, std::size_t offset);
  void grow(std::size_t nodes, std::size_t bytes, std::size_t offset);
  void raise_parent(std::uint32_t child_height);

  Value build(const Node& node);
  Value build_map(NodeId map);
  void gather(NodeId map, std::uint32_t& sources, std::vector<Candidate>& candidates);
  void gather_merged(const Node& merged, std::uint32_t& sources,
                     std::vector<Candidate>& candidates);
  void report_duplicate(const Key& first, const Key& again);

  const TextIndex& index_;
  Diagnostics& diagnostics_;
  std::deque<Node> nodes_;
  std::vector<NodeId> open_;
  Key key_;
  bool has_key_ = false;
  std::uint32_t total_nodes_ = 0;
  std::uint32_t total_bytes_ = 0;
};

}  // namespace kithost::documents
