#include "manifest/record_type.hpp"

#include <algorithm>
#include <numeric>

#include "manifest/scalars.hpp"
#include "manifest/strings.hpp"

namespace kithost {
namespace {

std::uint32_t round_up(std::uint32_t size, std::uint32_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

}  // namespace

RecordType::RecordType(std::vector<Field> fields)
    : fields_(std::move(fields)), by_name_(fields_.size()) {
  lay_out();
  write_defaults();

  std::iota(by_name_.begin(), by_name_.end(), 0U);
  std::ranges::sort(by_name_, {},
                    [&](std::uint32_t i) { return std::string_view(fields_[i].name); });

  for (const Field& field : fields_) {
    const std::uint32_t flags = (field.is_mutable ? std::uint32_t{KH_FIELD_MUTABLE} : 0U) |
                                (field.is_required ? std::uint32_t{KH_FIELD_REQUIRED} : 0U);
    field_info_.push_back({sizeof(kh_field), to_str(field.name), field.type, flags, field.offset,
                           field.item ? &field.item->info() : nullptr});
  }
  info_ = {sizeof(kh_record),
           size_,
           defaults(),
           {field_info_.data(), field_info_.size(), sizeof(kh_field)}};
}

// No field starts in the tail padding of those before it. Otherwise a record could gain a field and
// keep its size, and an older kit's padding would be read as that field.
void RecordType::lay_out() {
  std::uint32_t alignment = 1;
  sizes_.push_back(0);
  for (Field& field : fields_) {
    field.size = type_size(field.type);
    alignment = std::max(alignment, std::min(field.size, 8U));
    field.alignment = alignment;
    field.offset = round_up(size_, alignment);
    size_ = round_up(field.offset + field.size, alignment);
    sizes_.push_back(size_);
    is_plain_ = is_plain_ && !owns_memory(field.type);
  }
}

void RecordType::write_defaults() {
  defaults_.resize(size_ / sizeof(std::uint64_t) + 1);
  for (const Field& field : fields_) {
    std::byte* cell = reinterpret_cast<std::byte*>(defaults_.data()) + field.offset;
    const Value& value = field.default_value;
    if (field.type == KH_TYPE_BOOL) {
      store_integer(field.type, cell, value.as_bool() ? 1 : 0);
    } else if (is_integer(field.type)) {
      store_integer(field.type, cell, value.as_integer());
    } else if (is_real(field.type)) {
      store_real(field.type, cell, value.as_real());
    } else if (field.type == KH_TYPE_NAME) {
      store(cell, hash_name(value.as_text()));
    } else if (field.type == KH_TYPE_TEXT) {
      store(cell, to_str(value.as_text()));
    } else if (field.type == KH_TYPE_LIST) {
      store(cell, kh_list{nullptr, 0, field.item->size()});
    }
  }
}

const Field* RecordType::find(std::string_view name) const {
  const auto found = std::ranges::find(fields_, name, &Field::name);
  return found == fields_.end() ? nullptr : &*found;
}

std::vector<std::string> RecordType::field_names() const {
  std::vector<std::string> names;
  names.reserve(fields_.size());
  for (const Field& field : fields_) names.push_back(field.name);
  return names;
}

bool RecordType::had_size(std::uint64_t size) const {
  return std::ranges::find(sizes_, size) != sizes_.end();
}

const std::byte* RecordType::defaults() const {
  return reinterpret_cast<const std::byte*>(defaults_.data());
}

Value RecordType::schema_source() const {
  if (is_scalar()) return fields_[0].schema_source;
  Value properties = Value::map();
  Value required = Value::list();
  for (const Field& field : fields_) {
    Value& property = properties.set(field.name, field.schema_source);
    // An id of its own keeps "#/definitions/x" pointing within the field's schema.
    if (property.find("definitions") != nullptr && property.find("$id") == nullptr) {
      property.set("$id", "urn:kithost:field:" + field.name);
    }
    if (field.is_required) required.push_back(field.name);
  }
  Value schema = Value::map({{"type", "object"}, {"properties", properties}});
  if (!required.items().empty()) schema.set("required", std::move(required));
  schema.set("additionalProperties", false);
  return schema;
}

}  // namespace kithost
