#include "project/excerpts.hpp"

#include <algorithm>

namespace kithost {
namespace {

/// Null when nothing in it has the key.
Value cut_down(const Value& value, std::string_view key) {
  std::vector<Value> items;
  for (const Value& item : value.items()) {
    if (Value inner = cut_down(item, key); !inner.is_null()) items.push_back(std::move(inner));
  }
  std::vector<Member> members;
  for (const Member& member : value.members()) {
    if (member.key == key) {
      members.push_back(member);
    } else if (Value inner = cut_down(member.value, key); !inner.is_null()) {
      members.push_back({member.key, std::move(inner), member.key_location, member.position});
    }
  }
  if (items.empty() && members.empty()) return {};
  Value part = items.empty() ? Value::map_of(std::move(members)) : Value::list(std::move(items));
  part.location = value.location;
  return part;
}

bool is_same_place(const Location& left, const Location& right) {
  return left.file == right.file && left.line == right.line && left.column == right.column;
}

}  // namespace

Value excerpt_of(const Value* document, std::string_view key, bool is_asked_by_id) {
  if (document == nullptr) return {};
  Value part = key.empty() ? Value() : cut_down(*document, key);
  return part.is_null() && (key.empty() || is_asked_by_id) ? Value::map() : part;
}

Value excerpts_of(const Value& documents, std::string_view id, std::string_view key) {
  std::span<const Member> wanted = documents.members();
  if (!id.empty()) {
    const Member* one = documents.member(id);
    wanted = {one, one != nullptr ? 1U : 0U};
  }
  std::vector<Member> parts;
  for (const Member& document : wanted) {
    if (Value part = excerpt_of(&document.value, key, !id.empty()); !part.is_null())
      parts.push_back({document.key, std::move(part), document.key_location});
  }
  return Value::map_of(std::move(parts));
}

bool is_identical(const Value& left, const Value& right) {
  if (left.kind() != right.kind() || !is_same_place(left.location, right.location)) return false;
  if (left.is_list()) return std::ranges::equal(left.items(), right.items(), is_identical);
  if (!left.is_map()) return left == right;
  return std::ranges::equal(left.members(), right.members(), [](const Member& a, const Member& b) {
    return a.key == b.key && is_same_place(a.key_location, b.key_location) &&
           is_identical(a.value, b.value);
  });
}

}  // namespace kithost
