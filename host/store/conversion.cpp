#include "store/conversion.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include "manifest/scalars.hpp"
#include "manifest/strings.hpp"
#include "store/misuse.hpp"
#include "store/state.hpp"
#include "store/values.hpp"

namespace kithost {
namespace {

// 0.1f is shown as 0.1 rather than 0.10000000149011612, and still reads back as the same float.
double shortest_widening(float value) {
  if (!std::isfinite(value)) return value;
  std::array<char, 32> digits{};
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
  double widened = 0;
  std::from_chars(digits.data(), end, widened);
  return static_cast<float>(widened) == value ? widened : value;
}

}  // namespace

Value CellReader::plain_cell(kh_type type, const void* cell) const {
  switch (type) {
    case KH_TYPE_BOOL: return load_integer(type, cell) != 0;
    case KH_TYPE_F32: return shortest_widening(load<float>(cell));
    case KH_TYPE_F64: return load<double>(cell);
    case KH_TYPE_NAME: return names_.text(load<kh_name>(cell));
    case KH_TYPE_ENTITY: return entity(load<kh_entity>(cell));
    default: return load_integer(type, cell);
  }
}

Value CellReader::cell(const Field& field, const void* cell) const {
  switch (field.type) {
    case KH_TYPE_TEXT: return view(load<kh_str>(cell));
    case KH_TYPE_VALUE: return canonical(load<kh_value>(cell), names_);
    case KH_TYPE_LIST: {
      const auto list = load<kh_list>(cell);
      Value items = Value::list();
      for (std::uint64_t i = 0; i < list.count; ++i) {
        RecordBuffer item;
        widen(*field.item, item.bytes, static_cast<const std::byte*>(list.data) + i * list.stride,
              list.stride);
        items.push_back(record(*field.item, item.bytes));
      }
      return items;
    }
    default: return plain_cell(field.type, cell);
  }
}

Value CellReader::record(const RecordType& type, const std::byte* record) const {
  if (type.is_scalar()) return cell(type.fields()[0], record);
  Value map = Value::map();
  for (const Field& field : type.fields()) map.set(field.name, cell(field, record + field.offset));
  return map;
}

Value CellReader::entity(kh_entity entity) const {
  if (entity == 0) return {};
  const bool is_alive = state_ != nullptr && state_->store.find(entity) != nullptr;
  const Detail* detail = is_alive ? state_->details.find(entity) : nullptr;
  if (detail == nullptr || detail->name == 0) return static_cast<std::int64_t>(entity);
  const std::string name = names_.text(detail->name);
  if (state_->find_entity(detail->name, {}) == entity) return name;
  return state_->store.scenes()[state_->store.scene_of(entity)].id + "/" + name;
}

void CellWriter::cell(const Field& field, const Value& value, void* cell) const {
  switch (field.type) {
    case KH_TYPE_BOOL: return store_integer(field.type, cell, value.as_bool() ? 1 : 0);
    case KH_TYPE_F32:
    case KH_TYPE_F64: return store_real(field.type, cell, value.as_real());
    case KH_TYPE_NAME: return store(cell, names_.intern(value.as_text()));
    case KH_TYPE_ENTITY: return store(cell, entity(value));
    case KH_TYPE_TEXT: return store(cell, to_str(value.as_text()));
    case KH_TYPE_VALUE: return store(cell, lend(arena_.keep(canonical(value))));
    case KH_TYPE_LIST: {
      const std::size_t stride = field.item->size();
      std::byte* items = arena_.allocate(value.items().size() * stride);
      store(cell, kh_list{items, value.items().size(), stride});
      for (const Value& item : value.items()) {
        record(*field.item, item, items);
        items += stride;
      }
      return;
    }
    default:
      if (!value.is_integer()) misuse("{} does not fit {}", describe(value), type_name(field.type));
      return store_integer(field.type, cell, value.as_integer());
  }
}

std::uint64_t CellWriter::record(const RecordType& type, const Value& value,
                                 std::byte* record) const {
  widen(type, record, nullptr, 0);
  std::uint64_t omitted = 0;
  for (std::size_t index = 0; index < type.fields().size(); ++index) {
    const Field& field = type.fields()[index];
    if (const Value* given = type.is_scalar() ? &value : value.find(field.name)) {
      cell(field, *given, record + field.offset);
    } else {
      omitted |= std::uint64_t{1} << index;
    }
  }
  return omitted;
}

kh_entity CellWriter::entity(const Value& value) const {
  if (state_ == nullptr) return 0;
  if (!value.is_text()) return static_cast<kh_entity>(value.as_integer());
  if (const kh_entity found = state_->find_entity(value.as_text())) return found;

  std::vector<std::string> known;
  for (const auto& [key, entity] : state_->details.named()) {
    known.emplace_back(CellReader(names_, state_).entity(entity).as_text());
  }
  misuse("{}", with_hint("there is no entity " + quoted(value.as_text()),
                         suggest(value.as_text(), known)));
}

}  // namespace kithost
