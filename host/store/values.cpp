#include "store/values.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "documents/documents.hpp"
#include "manifest/strings.hpp"
#include "store/misuse.hpp"

namespace kithost {
namespace {

// A node is a Value, or, one byte past its address, the Member whose key it is.
bool is_key(const kh_node* node) { return reinterpret_cast<std::uintptr_t>(node) % 2 == 1; }

Value canonical_number(double number) {
  if (std::isnan(number)) return std::numeric_limits<double>::quiet_NaN();
  if (std::abs(number) <= 0x1p53 && std::trunc(number) == number) {
    return static_cast<std::int64_t>(number);
  }
  return number;
}

}  // namespace

kh_value lend(const Value& value) {
  kh_value lent{};
  lent.node = reinterpret_cast<const kh_node*>(&value);
  const auto set_integer = [&](std::uint64_t type, auto integer) {
    lent.type = type;
    lent.as.integer = static_cast<std::int64_t>(integer);
  };
  switch (value.kind()) {
    case Value::Kind::null: break;
    case Value::Kind::boolean: set_integer(KH_VALUE_BOOL, value.as_bool()); break;
    case Value::Kind::integer: set_integer(KH_VALUE_INTEGER, value.as_integer()); break;
    case Value::Kind::list: set_integer(KH_VALUE_LIST, value.items().size()); break;
    case Value::Kind::map: set_integer(KH_VALUE_MAP, value.members().size()); break;
    case Value::Kind::real:
      lent.type = KH_VALUE_REAL;
      lent.as.real = value.as_real();
      break;
    case Value::Kind::text:
      lent.type = KH_VALUE_TEXT;
      lent.as.text = to_str(value.as_text());
      break;
  }
  return lent;
}

kh_value lend_key(const Member& member) {
  return {KH_VALUE_TEXT,
          {.text = to_str(member.key)},
          reinterpret_cast<const kh_node*>(reinterpret_cast<const char*>(&member) + 1)};
}

const Value* value_of(const kh_node* node) {
  return is_key(node) ? nullptr : reinterpret_cast<const Value*>(node);
}

Location location_of(const kh_node* node) {
  if (node == nullptr) return {};
  if (!is_key(node)) return value_of(node)->location;
  return reinterpret_cast<const Member*>(reinterpret_cast<const char*>(node) - 1)->key_location;
}

void check_value(const kh_value& value) {
  if (value.type > KH_VALUE_MAP) misuse("{} is not a type of value", value.type);
  if (value.type >= KH_VALUE_LIST && value_of(value.node) == nullptr) {
    misuse("a list or map value must come from the host");
  }
  if (value.type != KH_VALUE_TEXT) return;
  if (value.as.text.data == nullptr && value.as.text.size != 0) misuse("a text has a null pointer");
  if (!is_utf8(view(value.as.text))) misuse("a text must be UTF-8");
}

Value canonical(const Value& value) {
  if (value.is_list()) {
    std::vector<Value> items;
    items.reserve(value.items().size());
    for (const Value& item : value.items()) items.push_back(canonical(item));
    return Value::list(std::move(items));
  }
  if (value.is_map()) {
    std::vector<Member> members;
    members.reserve(value.members().size());
    for (const Member& member : value.members()) {
      members.push_back(
          {member.key, canonical(member.value), {}, static_cast<std::uint32_t>(members.size())});
    }
    return Value::map_of(std::move(members));
  }
  if (value.kind() == Value::Kind::real) return canonical_number(value.as_real());
  Value copy = value;
  copy.location = {};
  return copy;
}

Value canonical(const kh_value& value, const Names& names) {
  switch (value.type) {
    case KH_VALUE_BOOL: return value.as.integer != 0;
    case KH_VALUE_INTEGER: return value.as.integer;
    case KH_VALUE_REAL: return canonical_number(value.as.real);
    case KH_VALUE_TEXT: return view(value.as.text);
    case KH_VALUE_NAME: return names.text(value.as.name);
    case KH_VALUE_ENTITY: return static_cast<std::int64_t>(value.as.entity);
    case KH_VALUE_LIST:
    case KH_VALUE_MAP: return canonical(*value_of(value.node));
    default: return {};
  }
}

Value located_copy(const kh_value& value, const Names& names) {
  check_value(value);
  if (value.type >= KH_VALUE_LIST) return *value_of(value.node);
  Value copy = canonical(value, names);
  copy.location = location_of(value.node);
  return copy;
}

std::size_t depth_of(const Value& value) {
  std::size_t deepest = 0;
  for (const Value& item : value.items()) deepest = std::max(deepest, depth_of(item));
  for (const Member& member : value.members()) deepest = std::max(deepest, depth_of(member.value));
  return value.is_list() || value.is_map() ? deepest + 1 : 0;
}

std::size_t bytes_of(const Value& value) {
  // As on a 64-bit processor, so that a limit falls in the same place everywhere.
  constexpr std::size_t each_value = 72;
  constexpr std::size_t each_key = 64;
  std::size_t total = each_value + value.as_text().size();
  for (const Value& item : value.items()) total += bytes_of(item);
  for (const Member& member : value.members()) {
    total += each_key + member.key.size() + bytes_of(member.value);
  }
  return total;
}

}  // namespace kithost
