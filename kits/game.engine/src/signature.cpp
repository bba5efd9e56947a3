#include "signature.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace kits::game_engine {
namespace {

template <class T>
T cell_as(const void* record, const kh_field& field) {
  T cell;
  std::memcpy(&cell, static_cast<const std::byte*>(record) + field.offset, sizeof cell);
  return cell;
}

template <class T>
bool put_cell(std::byte* record, const kh_field& field, T cell) {
  std::memcpy(record + field.offset, &cell, sizeof cell);
  return true;
}

template <class T>
bool put_whole(std::byte* record, const kh_field& field, const Value& value) {
  return value.is_integer() && std::in_range<T>(value.as_integer()) &&
         put_cell(record, field, static_cast<T>(value.as_integer()));
}

Value load_list(const kh::Context& context, const kh_record& item, const kh_list& list) {
  std::vector<Value> items;
  items.reserve(kh::to_size(list.count));
  for (std::uint64_t index = 0; index < list.count; ++index) {
    items.push_back(
        load_record(context, item, static_cast<const std::byte*>(list.data) + index * list.stride));
  }
  return context.make_list(items);
}

}  // namespace

std::optional<Signature> Signature::find(const kh::Context& context, kh_kind kind,
                                         std::string_view name, const Value& where,
                                         std::string_view owner) {
  const kh::Api& api = context.api();
  kh_id id = 0;
  if (!api.check(api.reflection->bind(api.context, kind, kh::Text(name).raw(),
                                      kh::Text(owner).raw(), where.raw().node, &id))) {
    return std::nullopt;
  }
  return of(context, id);
}

Signature Signature::of(const kh::Context& context, kh_id id) {
  const kh::Api& api = context.api();
  Signature found;
  found.id_ = id;
  found.info_.size = sizeof found.info_;
  api.check(api.reflection->describe(api.context, id, &found.info_));
  return found;
}

std::string Signature::qualified_name() const {
  return std::string(kit()) + "." + std::string(name());
}

const kh_field* Signature::field(std::string_view name) const {
  for (const kh_field& each : fields()) {
    if (name_of(each) == name) return &each;
  }
  return nullptr;
}

std::uint32_t Signature::index_of(const kh_field& field) const {
  const auto* first = static_cast<const std::byte*>(record().fields.data);
  const auto distance =
      static_cast<std::size_t>(reinterpret_cast<const std::byte*>(&field) - first);
  return static_cast<std::uint32_t>(distance / record().fields.stride);
}

Words Signature::field_names() const {
  Words all;
  for (const kh_field& each : fields()) all.emplace_back(name_of(each));
  return all;
}

std::pair<std::string, std::string> Signature::lacks(const kh::Context& context,
                                                     std::string_view word,
                                                     const char* what) const {
  return {std::string(name()) + " has no " + what + " " + in_quotes(word),
          hint_for(context, word, field_names())};
}

void Signature::fill_defaults(std::byte* into) const {
  if (record().record_size != 0)
    std::memcpy(into, record().defaults, kh::to_size(record().record_size));
}

bool Signature::convert(const kh::Context& context, const kh_field& field, const Value& value,
                        std::byte* into) const {
  const kh::Api& api = context.api();
  return api.check(api.reflection->convert(api.context, id_, index_of(field), &value.raw(),
                                           into + field.offset));
}

bool Signature::fits(const kh::Context& context, const kh_field& field, const Value& value) const {
  RecordBuffer scratch;
  return convert(context, field, value, scratch.bytes);
}

bool holds_entities(const kh_field& field) {
  if (field.type != KH_TYPE_LIST) return field.type == KH_TYPE_ENTITY;
  return std::ranges::any_of(kh::List<kh_field>(field.item->fields), holds_entities);
}

Value load_field(const kh::Context& context, const kh_field& field, const void* record) {
  switch (field.type) {
    case KH_TYPE_BOOL: return cell_as<std::uint8_t>(record, field) != 0;
    case KH_TYPE_U8: return std::int64_t{cell_as<std::uint8_t>(record, field)};
    case KH_TYPE_U16: return std::int64_t{cell_as<std::uint16_t>(record, field)};
    case KH_TYPE_I32: return std::int64_t{cell_as<std::int32_t>(record, field)};
    case KH_TYPE_U32: return std::int64_t{cell_as<std::uint32_t>(record, field)};
    case KH_TYPE_I64: return cell_as<std::int64_t>(record, field);
    case KH_TYPE_F32: return double{cell_as<float>(record, field)};
    case KH_TYPE_F64: return cell_as<double>(record, field);
    case KH_TYPE_NAME: return Name::from_hash(cell_as<kh_name>(record, field));
    case KH_TYPE_ENTITY: return Entity(cell_as<kh_entity>(record, field));
    case KH_TYPE_TEXT: return kh::Text(cell_as<kh_str>(record, field));
    case KH_TYPE_LIST: return load_list(context, *field.item, cell_as<kh_list>(record, field));
    default: return Value(cell_as<kh_value>(record, field));
  }
}

Value load_record(const kh::Context& context, const kh_record& type, const void* record) {
  const kh::List<kh_field> fields(type.fields);
  if (fields.empty()) return {};
  if (fields[0].name.size == 0) return load_field(context, fields[0], record);
  std::vector<std::pair<kh::Text, Value>> members;
  for (const kh_field& field : fields) {
    members.emplace_back(kh::Text(field.name), load_field(context, field, record));
  }
  return context.make_map(members);
}

bool store_plainly(const kh_field& field, const Value& value, std::byte* record) {
  switch (field.type) {
    case KH_TYPE_BOOL: return value.is_bool() && put_cell(record, field, value.as_bool());
    case KH_TYPE_U8: return put_whole<std::uint8_t>(record, field, value);
    case KH_TYPE_U16: return put_whole<std::uint16_t>(record, field, value);
    case KH_TYPE_I32: return put_whole<std::int32_t>(record, field, value);
    case KH_TYPE_U32: return put_whole<std::uint32_t>(record, field, value);
    case KH_TYPE_I64: return put_whole<std::int64_t>(record, field, value);
    case KH_TYPE_F64: return value.is_number() && put_cell(record, field, value.as_real());
    case KH_TYPE_NAME: return value.is_name() && put_cell(record, field, value.raw().as.name);
    case KH_TYPE_ENTITY:
      return value.is_entity() && put_cell(record, field, value.as_entity().handle());
    default: return false;
  }
}

bool may_be_emitted(const kh::Context& context, const Signature& event) {
  return event.kit() != "host" && !event.manifest(context)["internal"].as_bool();
}

Words keys_of(const Node& map) {
  Words keys;
  for (const auto& [key, value] : map.members()) keys.emplace_back(key.as_text());
  return keys;
}

}  // namespace kits::game_engine
