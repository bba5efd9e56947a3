#include "documents/tree_builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "documents/limits.hpp"
#include "documents/refusal.hpp"

namespace kithost::documents {

void refuse_depth(std::size_t offset) {
  throw Refusal{"limit-exceeded", offset,
                fmt::format("the document is nested deeper than the limit of {} levels",
                            limits::document_depth),
                "flatten it; what an alias repeats counts at the alias's depth"};
}

void refuse_node_count(std::size_t offset) {
  throw Refusal{
      "limit-exceeded", offset,
      fmt::format("the document holds more than the limit of {} nodes", limits::document_nodes),
      "split it into several files; an alias counts as all that it repeats"};
}

bool TreeBuilder::in_map() const { return !open_.empty() && nodes_[open_.back()].value.is_map(); }

void TreeBuilder::add_key(std::string key, std::size_t offset, bool merges) {
  grow(0, key.size(), offset);
  key_ = {std::move(key), offset, merges};
  has_key_ = true;
}

void TreeBuilder::add_scalar(Value value, std::size_t offset, std::size_t bytes) {
  grow(1, bytes, offset);
  append(std::move(value), offset);
}

void TreeBuilder::add_alias(NodeId target, std::size_t offset) {
  const Node& original = nodes_[target];
  if (original.end == 0) {
    throw Refusal{"recursive-alias", offset, "this alias is inside the value that it repeats",
                  "a value cannot contain itself; move the shared part to an anchor of its own"};
  }
  if (depth() + original.height > limits::document_depth) refuse_depth(offset);
  grow(original.expanded_nodes, original.expanded_bytes, offset);
  append({}, offset).content = target;
  raise_parent(original.height);
}

TreeBuilder::NodeId TreeBuilder::open(Value empty, std::size_t offset) {
  if (depth() >= limits::document_depth) refuse_depth(offset);
  Node& node = append(std::move(empty), offset);
  node.end = 0;
  node.height = 1;
  // Until the node closes, these hold the totals from before it.
  node.expanded_nodes = total_nodes_;
  node.expanded_bytes = total_bytes_;
  grow(1, 0, offset);
  open_.push_back(node.content);
  return node.content;
}

void TreeBuilder::close() {
  Node& node = nodes_[open_.back()];
  open_.pop_back();
  node.end = nodes_.size();
  node.expanded_nodes = total_nodes_ - node.expanded_nodes;
  node.expanded_bytes = total_bytes_ - node.expanded_bytes;
  raise_parent(node.height);
}

TreeBuilder::Node& TreeBuilder::append(Value value, std::size_t offset) {
  Node& node = nodes_.emplace_back();
  if (std::exchange(has_key_, false)) node.key = std::exchange(key_, {});
  node.value = std::move(value);
  node.offset = offset;
  node.content = nodes_.size() - 1;
  node.end = nodes_.size();
  return node;
}

void TreeBuilder::grow(std::size_t nodes, std::size_t bytes, std::size_t offset) {
  if (total_nodes_ + nodes > limits::document_nodes) refuse_node_count(offset);
  if (total_bytes_ + bytes > limits::document_expanded_bytes) {
    throw Refusal{"limit-exceeded", offset,
                  fmt::format("aliases expand the document's text past the limit of {} MiB",
                              limits::document_expanded_bytes / limits::mebibyte),
                  "repeat long text fewer times, or split the document into several files"};
  }
  total_nodes_ += static_cast<std::uint32_t>(nodes);
  total_bytes_ += static_cast<std::uint32_t>(bytes);
}

void TreeBuilder::raise_parent(std::uint32_t child_height) {
  if (open_.empty()) return;
  std::uint32_t& height = nodes_[open_.back()].height;
  height = std::max(height, child_height + 1);
}

Value TreeBuilder::finish() {
  if (!has_root()) add_scalar({}, 0, 0);
  return build(nodes_.front());
}

Value TreeBuilder::build(const Node& node) {
  const Node& content = nodes_[node.content];
  Value value = content.value.is_map() ? build_map(node.content) : content.value;
  if (value.is_list()) {
    for (NodeId child = node.content + 1; child < content.end; child = nodes_[child].end) {
      value.push_back(build(nodes_[child]));
    }
  }
  value.location = index_.locate(node.offset);
  return value;
}

Value TreeBuilder::build_map(NodeId map) {
  std::vector<Candidate> candidates;
  std::uint32_t sources = 0;
  gather(map, sources, candidates);
  std::ranges::sort(candidates, {}, [](const Candidate& candidate) {
    return std::tie(candidate.node->key.text, candidate.source, candidate.position);
  });

  std::vector<Member> members;
  members.reserve(candidates.size());
  const Candidate* first = nullptr;
  for (const Candidate& candidate : candidates) {
    const Key& key = candidate.node->key;
    // A value that loses is built too, for the faults inside it.
    Value value = build(*candidate.node);
    if (first == nullptr || first->node->key.text != key.text) {
      members.push_back(
          {key.text, std::move(value), index_.locate(key.offset), candidate.position});
    } else if (first->source == candidate.source) {
      report_duplicate(first->node->key, key);
      continue;
    }
    first = &candidate;
  }
  return Value::map_of(std::move(members));
}

void TreeBuilder::gather(NodeId map, std::uint32_t& sources, std::vector<Candidate>& candidates) {
  const std::uint32_t source = sources++;
  const Key* merge_key = nullptr;
  for (NodeId child = map + 1; child < nodes_[map].end; child = nodes_[child].end) {
    const Node& node = nodes_[child];
    if (!node.key.merges) {
      candidates.push_back({&node, source, static_cast<std::uint32_t>(candidates.size())});
    } else if (merge_key != nullptr) {
      report_duplicate(*merge_key, node.key);
    } else if (const Node& content = nodes_[node.content]; content.value.is_list()) {
      merge_key = &node.key;
      for (NodeId entry = node.content + 1; entry < content.end; entry = nodes_[entry].end) {
        gather_merged(nodes_[entry], sources, candidates);
      }
    } else {
      merge_key = &node.key;
      gather_merged(node, sources, candidates);
    }
  }
}

void TreeBuilder::gather_merged(const Node& merged, std::uint32_t& sources,
                                std::vector<Candidate>& candidates) {
  const Value& content = nodes_[merged.content].value;
  if (content.is_map()) {
    gather(merged.content, sources, candidates);
    return;
  }
  diagnostics_.error("bad-merge", index_.locate(merged.offset),
                     "only a map can be merged with <<, not " + describe(content),
                     "write <<: *name, or <<: [*first, *second], where each anchor is on a map");
}

void TreeBuilder::report_duplicate(const Key& first, const Key& again) {
  diagnostics_.error("duplicate-key", index_.locate(again.offset),
                     fmt::format("the key {} is already set on line {}", quoted(again.text),
                                 index_.locate(first.offset).line),
                     again.merges ? "merge several maps with one key: <<: [*first, *second]"
                                  : "remove or rename one of them");
}

}  // namespace kithost::documents
