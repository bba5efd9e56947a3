#include "yaml/editor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "documents/encoding.hpp"
#include "documents/text_index.hpp"
#include "yaml/splices.hpp"
#include "yaml/yaml.hpp"

namespace kithost {
namespace {

using documents::Outline;
using documents::OutlineEntry;
using documents::OutlineNode;
using documents::Plan;
using documents::Span;
using Form = OutlineNode::Form;
using Steps = std::span<const std::string>;

constexpr std::string_view end_of_list = "-";

/// Up to the list's size, which is the place of a new item.
std::optional<std::size_t> index_in(const Value& list, std::string_view step) {
  if (step == end_of_list) return list.items().size();
  std::size_t index = 0;
  const auto [stop, error] = std::from_chars(step.data(), step.data() + step.size(), index);
  const bool is_number = error == std::errc() && stop == step.data() + step.size();
  return is_number && index <= list.items().size() ? std::optional(index) : std::nullopt;
}

template <typename V>
V* child_of(V& parent, std::string_view step) {
  if (!parent.is_list()) return parent.find(step);
  const std::size_t index = index_in(parent, step).value_or(parent.items().size());
  return index < parent.items().size() ? &parent.items()[index] : nullptr;
}

/// The last value that is there on the way. Takes the steps to it off `steps`.
template <typename V>
V& deepest(V& root, Steps& steps) {
  V* value = &root;
  for (; !steps.empty(); steps = steps.subspan(1)) {
    V* child = child_of(*value, steps.front());
    if (child == nullptr) break;
    value = child;
  }
  return *value;
}

Value nested(Steps steps, Value value) {
  if (steps.empty()) return value;
  Value parent;
  if (steps.front() == end_of_list) {
    parent.push_back(nested(steps.subspan(1), std::move(value)));
  } else {
    parent.set(steps.front(), nested(steps.subspan(1), std::move(value)));
  }
  return parent;
}

void erase_at(Value& root, const KeyPath& path) {
  Steps steps = Steps(path).first(path.size() - 1);
  Value& parent = deepest(root, steps);
  if (parent.erase(path.back())) return;
  const Value* gone = child_of(parent, path.back());
  Value rest = Value::list();
  for (Value& item : parent.items()) {
    if (&item != gone) rest.push_back(std::move(item));
  }
  parent = std::move(rest);
}

/// Why an edit is refused.
struct Obstacle {
  std::size_t offset = 0;
  std::string message;
  std::string hint;
};

/// Follows a path through a document's text and its values together, and plans the edit at its end.
class Planner {
 public:
  Planner(const documents::TextIndex& index, const Outline& outline, Syntax syntax)
      : index_(index), splicer_(index.text(), outline, syntax), node_(&outline.root) {}

  Plan plan(const Value& root, const Value& expected_root, Steps steps, bool removes) {
    const Value* value = &root;
    const Value* expected = &expected_root;
    for (;; steps = steps.subspan(1)) {
      if (steps.empty()) return replace(*expected);
      if (node_->form == Form::alias) {
        throw Obstacle{node_->begin, "this is an alias, so what is in it is written elsewhere",
                       "write the value out here in full, or edit it at its anchor by hand"};
      }
      const bool holds_comments =
          node_->form == Form::flow && splicer_.has_comment({node_->begin, node_->end});
      // Nobody asked for this value to be replaced, so it gives up no comment.
      if (node_->entries.empty() && !holds_comments) return {replace(*expected).splices, {}};

      const std::string& step = steps.front();
      const std::optional<std::size_t> found = entry_of(*value, step);
      const bool is_last = steps.size() == 1;
      if (!found) return append(*value, *expected, step, is_last && !removes);
      if (is_last && removes) {
        const bool empties_block = node_->form == Form::block && node_->entries.size() == 1;
        return empties_block ? replace(*expected) : splicer_.remove(*node_, *found);
      }
      parent_ = node_;
      entry_ = &node_->entries[*found];
      node_ = &entry_->value;
      value = child_of(*value, step);
      expected = child_of(*expected, step);
    }
  }

  /// Of the entry that was reached.
  [[nodiscard]] std::size_t offset() const {
    return entry_ != nullptr ? entry_->begin : node_->begin;
  }

 private:
  [[nodiscard]] std::size_t offset_of(const Location& location) const {
    return index_.offset_of(location.line, location.column).value_or(0);
  }

  [[nodiscard]] std::optional<std::size_t> entry_of(const Value& value,
                                                    std::string_view step) const {
    if (child_of(value, step) == nullptr) return std::nullopt;
    const std::vector<OutlineEntry>& entries = node_->entries;
    if (value.is_list()) {
      const std::size_t index = index_in(value, step).value_or(entries.size());
      return index < entries.size() ? std::optional(index) : std::nullopt;
    }
    const std::size_t key = offset_of(value.member(step)->key_location);
    for (std::size_t index = 0; index < entries.size(); ++index) {
      const OutlineEntry& entry = entries[index];
      if (key >= entry.begin && key < entry.mark.value_or(entry.value.end)) return index;
    }
    return std::nullopt;
  }

  [[nodiscard]] Plan replace(const Value& value) const {
    return entry_ != nullptr ? splicer_.replace(*parent_, *entry_, value)
                             : splicer_.replace_root(value);
  }

  /// A key that is there, though not among the entries, was merged in. One beside it would win.
  [[nodiscard]] Plan append(const Value& value, const Value& expected, std::string_view step,
                            bool may_override) const {
    if (child_of(value, step) != nullptr && !may_override) {
      throw Obstacle{node_->begin,
                     fmt::format("{} is merged into this map with <<, so it is written elsewhere",
                                 quoted(step)),
                     "write the key out here in full, or edit it at its anchor by hand"};
    }
    return splicer_.append(*node_, step,
                           expected.is_list() ? expected.items().back() : expected[step]);
  }

  const documents::TextIndex& index_;
  documents::Splicer splicer_;
  const OutlineNode* node_;
  const OutlineNode* parent_ = nullptr;
  const OutlineEntry* entry_ = nullptr;
};

std::string_view text_of(std::string_view text, Span span) {
  return text.substr(span.begin, span.end - span.begin);
}

void require_comments(std::string_view text, const Outline& outline, Span given_up,
                      std::string_view new_text) {
  std::multiset<std::string_view> kept;
  for (const Span comment : documents::outline_of(new_text).comments) {
    kept.insert(text_of(new_text, comment));
  }
  for (const Span comment : outline.comments) {
    if (comment.begin >= given_up.begin && comment.begin < given_up.end) continue;
    if (kept.extract(text_of(text, comment))) continue;
    throw Obstacle{comment.begin, "the edit would lose this comment",
                   "move the comment, or make the edit by hand"};
  }
}

bool has_alias(const OutlineNode& node) {
  return node.form == Form::alias ||
         std::ranges::any_of(node.entries, has_alias, &OutlineEntry::value);
}

Obstacle misreading(std::size_t offset, const Outline& outline, const Diagnostics& faults) {
  if (!faults.empty() && faults.all().front().code == "limit-exceeded") {
    return {offset, "after this edit " + faults.all().front().message, {}};
  }
  if (has_alias(outline.root)) {
    return {offset, "this cannot be edited alone, since the file's aliases or merges share it",
            "write the shared value out in full where it is used, or make the edit by hand"};
  }
  return {offset, "the file would not read as it should after an edit here",
          "make the edit by hand"};
}

}  // namespace

std::optional<KeyPath> parse_key_path(std::string_view text) {
  KeyPath path(1);
  for (std::size_t offset = 0; offset < text.size(); ++offset) {
    const std::string_view pair = text.substr(offset, 2);
    if (pair == "\\." || pair == "\\\\") {
      path.back() += text[++offset];
    } else if (text[offset] == '.') {
      path.emplace_back();
    } else {
      path.back() += text[offset];
    }
  }
  if (std::ranges::any_of(path, &std::string::empty)) return std::nullopt;
  return path;
}

const Value* find_at(const Value& root, const KeyPath& path) {
  Steps steps = path;
  const Value& found = deepest(root, steps);
  return steps.empty() ? &found : nullptr;
}

bool set_at(Value& root, const KeyPath& path, Value value) {
  Steps steps = path;
  Value& found = deepest(root, steps);
  if (steps.empty() || found.is_null()) {
    found = nested(steps, std::move(value));
  } else if (found.is_map()) {
    found.set(steps.front(), nested(steps.subspan(1), std::move(value)));
  } else if (found.is_list() && index_in(found, steps.front())) {
    found.push_back(nested(steps.subspan(1), std::move(value)));
  } else {
    return false;
  }
  return true;
}

std::optional<DocumentEditor> DocumentEditor::open(std::string bytes, Syntax syntax,
                                                   std::string shown_path,
                                                   Diagnostics& diagnostics) {
  std::optional<Value> value = parse_document(bytes, syntax, shown_path, diagnostics);
  if (!value) return std::nullopt;
  DocumentEditor editor;
  editor.bytes_ = std::move(bytes);
  editor.syntax_ = syntax;
  editor.shown_path_ = std::move(shown_path);
  editor.value_ = std::move(*value);
  return editor;
}

bool DocumentEditor::set(const KeyPath& path, const Value& value, Diagnostics& diagnostics) {
  Steps rest = path;
  const Value& found = deepest(std::as_const(value_), rest);
  if (rest.empty() && found == value && to_json(found) == to_json(value)) return true;

  Value expected = value_;
  if (set_at(expected, path, value)) return edit(path, expected, false, diagnostics);
  diagnostics.error(
      "cannot-edit", found.location,
      fmt::format("this is {}, which has no place for {}", describe(found), quoted(rest.front())),
      found.is_list()
          ? fmt::format("items count from 0, and {} or - adds one at the end", found.items().size())
          : "set this value as a whole");
  return false;
}

bool DocumentEditor::remove(const KeyPath& path, Diagnostics& diagnostics) {
  if (path.empty()) return set(path, {}, diagnostics);
  if (find_at(value_, path) == nullptr) return true;
  Value expected = value_;
  erase_at(expected, path);
  return edit(path, expected, true, diagnostics);
}

bool DocumentEditor::edit(const KeyPath& path, const Value& expected, bool removes,
                          Diagnostics& diagnostics) {
  const auto source =
      std::make_shared<const SourceFile>(SourceFile{shown_path_, documents::decode(bytes_)});
  const documents::TextIndex index(source, source->text);
  const Outline outline = documents::outline_of(source->text);
  try {
    Planner planner(index, outline, syntax_);
    const Plan plan = planner.plan(value_, expected, path, removes);
    std::string bytes = documents::splice_bytes(bytes_, plan.splices);

    Diagnostics faults;
    std::optional<Value> value = parse_document(bytes, syntax_, shown_path_, faults);
    if (!value || *value != expected) throw misreading(planner.offset(), outline, faults);
    require_comments(source->text, outline, plan.given_up, documents::decode(bytes));
    bytes_ = std::move(bytes);
    value_ = std::move(*value);
    return true;
  } catch (const Obstacle& obstacle) {
    diagnostics.error("cannot-edit", index.locate(obstacle.offset), obstacle.message,
                      obstacle.hint);
    return false;
  }
}

}  // namespace kithost
