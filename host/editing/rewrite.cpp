#include "editing/rewrite.hpp"

#include <algorithm>
#include <set>

#include "documents/encoding.hpp"
#include "editing/match_items.hpp"
#include "yaml/outline.hpp"
#include "yaml/yaml.hpp"

namespace kithost {
namespace {

KeyPath operator/(KeyPath path, std::string step) {
  path.push_back(std::move(step));
  return path;
}

bool rewrite_members(DocumentEditor& document, const KeyPath& path, const Value& old,
                     const Value& value, Diagnostics& diagnostics) {
  const auto writes = [&](const Member* each) {
    return rewrite(document, path / each->key, each->value, diagnostics);
  };
  const auto settles = [&](const Member& each) {
    return value.find(each.key) != nullptr || document.remove(path / each.key, diagnostics);
  };
  return std::ranges::all_of(value.members_as_written(), writes) &&
         std::ranges::all_of(old.members(), settles);
}

bool rewrite_items(DocumentEditor& document, const KeyPath& path, std::span<const Value> old,
                   std::span<const Value> items, Diagnostics& diagnostics) {
  std::vector<std::size_t> sources = match_items(old, items);
  std::size_t size = old.size();
  for (std::size_t item = 0; item < items.size(); ++item) {
    if (sources[item] == old.size()) sources[item] = size++;
    if (!rewrite(document, path / std::to_string(sources[item]), items[item], diagnostics))
      return false;
  }
  // Those that go are moved last, so that a comment above one does not pass to its neighbour.
  for (std::size_t at = 0; at < old.size(); ++at) {
    if (std::ranges::find(sources, at) == sources.end()) sources.push_back(at);
  }
  if (!document.rearrange(path, sources, diagnostics)) return false;
  while (size > items.size()) {
    if (!document.remove(path / std::to_string(--size), diagnostics)) return false;
  }
  return true;
}

/// None when the document cannot be read.
std::vector<std::string> list_comments(std::string_view bytes) {
  if (Diagnostics faults; !parse_document(bytes, Syntax::yaml, "", faults)) return {};
  const std::string text = documents::decode(bytes);
  std::vector<std::string> comments;
  for (const documents::Span span : documents::outline_of(text).comments)
    comments.push_back(text.substr(span.begin, span.end - span.begin));
  return comments;
}

}  // namespace

bool rewrite(DocumentEditor& document, const KeyPath& path, const Value& value,
             Diagnostics& diagnostics) {
  const Value* found = find_at(document.value(), path);
  if (found == nullptr) return document.set(path, value, diagnostics);
  const Value old = *found;
  // Each step reads the whole file back, and a long list is data rather than commented prose.
  const auto is_short_list = [](const Value& list) {
    constexpr std::size_t longest = 256;
    return !list.items().empty() && list.items().size() <= longest;
  };
  if (old == value) return true;
  if (!old.members().empty() && !value.members().empty())
    return rewrite_members(document, path, old, value, diagnostics);
  if (is_short_list(old) && is_short_list(value))
    return rewrite_items(document, path, old.items(), value.items(), diagnostics);
  return document.set(path, value, diagnostics);
}

void warn_of_lost_comments(std::string_view before, std::string_view after, const Location& file,
                           Diagnostics& diagnostics) {
  const std::vector<std::string> remaining = list_comments(after);
  std::multiset<std::string_view> kept(remaining.begin(), remaining.end());
  for (const std::string& comment : list_comments(before)) {
    if (kept.extract(comment)) continue;
    diagnostics.warning("lost-comment", file, "the edit leaves out the comment " + comment,
                        "put it back, unless it no longer holds");
  }
}

}  // namespace kithost
