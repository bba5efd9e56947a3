#include "documents/value.hpp"

#include <algorithm>
#include <cmath>

#include "documents/compare.hpp"

namespace kithost {
namespace {

bool key_before(const Member& member, std::string_view key) { return member.key < key; }

}  // namespace

Location Location::of_path(std::string path) {
  return {std::make_shared<const SourceFile>(SourceFile{std::move(path), {}}), 0, 0};
}

std::string Location::to_string() const {
  std::string text = file ? file->path : std::string();
  if (line == 0) return text;
  if (!text.empty()) text += ':';
  text += std::to_string(line);
  if (column != 0) text += ':' + std::to_string(column);
  return text;
}

Value Value::list() { return list(std::vector<Value>()); }

Value Value::list(std::vector<Value> items) {
  Value value;
  value.data_ = List(std::move(items));
  return value;
}

Value Value::map(std::initializer_list<std::pair<std::string_view, Value>> members) {
  Value value = map_of({});
  if (members.size() == 0) return value;
  Map& map = std::get<Map>(value.data_);
  map.open().reserve(members.size());
  for (const auto& [key, member] : members) value.set(key, member);
  map.seal();
  return value;
}

Value Value::map_of(std::vector<Member> members) {
  // Members that bring no positions of their own count as written in the order given.
  if (std::ranges::all_of(members, [](const Member& member) { return member.position == 0; })) {
    std::uint32_t position = 0;
    for (Member& member : members) member.position = position++;
  }
  if (!std::ranges::is_sorted(members, {}, &Member::key)) {
    std::ranges::sort(members, {}, &Member::key);
  }
  Value value;
  for (const Member& member : members) {
    value.next_position_ = std::max(value.next_position_, member.position + 1);
  }
  value.data_ = Map(std::move(members));
  return value;
}

bool Value::is_integer() const {
  if (const auto* real = std::get_if<double>(&data_)) {
    return *real >= -0x1p63 && *real < 0x1p63 && std::trunc(*real) == *real;
  }
  return kind() == Kind::integer;
}

bool Value::as_bool() const {
  const auto* value = std::get_if<bool>(&data_);
  return value != nullptr && *value;
}

std::int64_t Value::as_integer() const {
  if (const auto* integer = std::get_if<std::int64_t>(&data_)) return *integer;
  return is_integer() ? static_cast<std::int64_t>(as_real()) : 0;
}

double Value::as_real() const {
  if (const auto* integer = std::get_if<std::int64_t>(&data_)) return static_cast<double>(*integer);
  const auto* real = std::get_if<double>(&data_);
  return real != nullptr ? *real : 0.0;
}

std::string_view Value::as_text() const {
  const auto* text = std::get_if<std::string>(&data_);
  return text != nullptr ? std::string_view(*text) : std::string_view("");
}

std::span<Value> Value::items() {
  if (std::as_const(*this).items().empty()) return {};
  return std::get<List>(data_).open();
}

std::span<Member> Value::members() {
  if (std::as_const(*this).members().empty()) return {};
  return std::get<Map>(data_).open();
}

std::vector<const Member*> Value::members_as_written() const {
  std::vector<const Member*> written;
  written.reserve(members().size());
  for (const Member& member : members()) written.push_back(&member);
  std::ranges::sort(written, {},
                    [](const Member* member) { return std::pair(member->position, member); });
  return written;
}

const Member* Value::member(std::string_view key) const {
  const std::span<const Member> all = members();
  // Most maps are small, and most of their keys differ from the wanted one in length.
  if (constexpr std::size_t few = 16; all.size() <= few) {
    for (const Member& each : all) {
      if (each.key.size() != key.size()) continue;
      if (key.empty() || (each.key.front() == key.front() && each.key == key)) return &each;
    }
    return nullptr;
  }
  const auto found = std::lower_bound(all.begin(), all.end(), key, key_before);
  return found != all.end() && found->key == key ? &*found : nullptr;
}

const Value* Value::find(std::string_view key) const {
  const Member* found = member(key);
  return found != nullptr ? &found->value : nullptr;
}

Value* Value::find(std::string_view key) {
  const Member* found = member(key);
  if (found == nullptr) return nullptr;
  const auto index = static_cast<std::size_t>(found - std::as_const(*this).members().data());
  return &members()[index].value;
}

const Value& Value::operator[](std::string_view key) const {
  static const Value missing;
  const Value* found = find(key);
  return found != nullptr ? *found : missing;
}

Value& Value::set(std::string_view key, Value value, Location key_location) {
  std::string owned_key(key);  // The view may point into what is about to be replaced.
  if (!is_map()) data_ = Map();
  std::vector<Member>& all = std::get<Map>(data_).open();
  const auto found = std::lower_bound(all.begin(), all.end(), owned_key, key_before);
  if (found != all.end() && found->key == owned_key) {
    found->value = std::move(value);
    if (key_location.file) found->key_location = std::move(key_location);
    return found->value;
  }
  Member added{std::move(owned_key), std::move(value), std::move(key_location), next_position_++};
  return all.insert(found, std::move(added))->value;
}

bool Value::erase(std::string_view key) {
  const Member* found = member(key);
  if (found == nullptr) return false;
  const auto index = found - std::as_const(*this).members().data();
  std::vector<Member>& all = std::get<Map>(data_).open();
  all.erase(all.begin() + index);
  return true;
}

Value& Value::push_back(Value value) {
  if (!is_list()) data_ = List();
  return std::get<List>(data_).open().emplace_back(std::move(value));
}

void Value::seal() {
  if (auto* list = std::get_if<List>(&data_)) {
    for (Value& item : list->seal()) item.seal();
  } else if (auto* map = std::get_if<Map>(&data_)) {
    for (Member& member : map->seal()) member.value.seal();
  }
}

bool operator==(const Value& left, const Value& right) {
  return std::is_eq(documents::compare(left, right));
}

}  // namespace kithost
