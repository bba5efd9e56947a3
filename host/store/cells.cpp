#include "store/cells.hpp"

#include "documents/documents.hpp"
#include "documents/limits.hpp"
#include "manifest/scalars.hpp"
#include "manifest/strings.hpp"
#include "store/misuse.hpp"
#include "store/values.hpp"

namespace kithost {
namespace {

static_assert(sizeof(RecordBuffer) == limits::record_fields * sizeof(kh_value));

// An owned block lies just past its capacity.
constexpr std::size_t header_size = sizeof(std::size_t);

std::size_t capacity_of(const void* block) {
  return block == nullptr ? 0
                          : load<std::size_t>(static_cast<const std::byte*>(block) - header_size);
}

void free_block(const void* block) {
  if (block != nullptr) delete[] (static_cast<const std::byte*>(block) - header_size);
}

struct Heap {
  const Names* names;  // Null when cloning, where values are canonical already.

  static std::byte* allocate(std::size_t size) {
    auto* block = new std::byte[header_size + size];
    store(block, size);
    return block + header_size;
  }

  [[nodiscard]] kh_value keep(const kh_value& value) const {
    if (value.type == KH_VALUE_NULL) return {};
    return lend(*new Value(names != nullptr ? canonical(value, *names) : *value_of(value.node)));
  }
};

struct Scratch {
  Arena& arena;

  [[nodiscard]] std::byte* allocate(std::size_t size) const { return arena.allocate(size); }

  [[nodiscard]] kh_value keep(kh_value value) const {
    if (value.type >= KH_VALUE_LIST) return lend(arena.keep(*value_of(value.node)));
    if (value.type == KH_VALUE_TEXT) value.as.text = arena.keep(view(value.as.text));
    value.node = nullptr;
    return value;
  }
};

template <class Memory>
void copy_pointees(const Field& field, void* cell, const Memory& memory);

template <class Memory>
void copy_pointees(const RecordType& type, std::byte* record, const Memory& memory) {
  if (type.is_plain()) return;
  for (const Field& field : type.fields()) {
    if (owns_memory(field.type)) copy_pointees(field, record + field.offset, memory);
  }
}

template <class Memory>
kh_list copy_list(const RecordType& item, const kh_list& from, const Memory& memory) {
  if (from.count == 0) return {nullptr, 0, item.size()};
  std::byte* items = memory.allocate(to_size(from.count * item.size()));
  if (item.is_plain() && from.stride == item.size()) {
    std::memcpy(items, from.data, to_size(from.count * from.stride));
  } else {
    for (std::uint64_t i = 0; i < from.count; ++i) {
      std::byte* to = items + i * item.size();
      widen(item, to, static_cast<const std::byte*>(from.data) + i * from.stride, from.stride);
      copy_pointees(item, to, memory);
    }
  }
  return {items, from.count, item.size()};
}

template <class Memory>
void copy_pointees(const Field& field, void* cell, const Memory& memory) {
  if (field.type == KH_TYPE_TEXT) {
    const auto text = load<kh_str>(cell);
    void* copy = text.size == 0 ? nullptr
                                : std::memcpy(memory.allocate(to_size(text.size)), text.data,
                                              to_size(text.size));
    store(cell, kh_str{static_cast<const char*>(copy), text.size});
  } else if (field.type == KH_TYPE_LIST) {
    store(cell, copy_list(*field.item, load<kh_list>(cell), memory));
  } else if (field.type == KH_TYPE_VALUE) {
    store(cell, memory.keep(load<kh_value>(cell)));
  }
}

void check_extent(const Field& field, const void* data, std::uint64_t count, std::uint64_t size) {
  if (data == nullptr && count != 0) misuse("the field \"{}\" has a null pointer", field.name);
  if (count > limits::field_bytes || count * size > limits::field_bytes) {
    misuse("the field \"{}\" is past the limit of {} MiB", field.name,
           limits::field_bytes / limits::mebibyte);
  }
}

/// Whether it is a list that is empty, or short, of plain items and plainly well formed. Most are.
bool is_plain_list(const Field& field, const void* cell) {
  if (field.type != KH_TYPE_LIST) return false;
  const auto list = load<kh_list>(cell);
  constexpr std::uint64_t few = limits::field_bytes / sizeof(RecordBuffer);
  return list.count == 0 || (list.count <= few && list.data != nullptr &&
                             list.stride == field.item->size() && field.item->is_plain());
}

// kh_str and kh_list both begin with their pointer and their count.
bool assign_in_place(void* cell, const void* from, std::size_t item_size) {
  const auto old = load<kh_str>(cell);
  const auto source = load<kh_str>(from);
  const std::size_t bytes = to_size(source.size * item_size);
  const std::size_t capacity = capacity_of(old.data);
  constexpr std::size_t worth_freeing = 4096;
  if (bytes > capacity || (capacity > worth_freeing && bytes < capacity / 4)) return false;
  if (bytes != 0) std::memmove(const_cast<char*>(old.data), source.data, bytes);
  store(cell, kh_str{old.data, source.size});
  return true;
}

}  // namespace

void check_cell(const Field& field, const void* cell) {
  if (field.type == KH_TYPE_TEXT) {
    const auto text = load<kh_str>(cell);
    check_extent(field, text.data, text.size, 1);
    if (!is_utf8(view(text))) misuse("the field \"{}\" must be UTF-8", field.name);
  } else if (field.type == KH_TYPE_VALUE) {
    check_value(load<kh_value>(cell));
  } else if (field.type == KH_TYPE_LIST) {
    const auto list = load<kh_list>(cell);
    check_extent(field, list.data, list.count, field.item->size());
    if (list.count != 0 && list.stride != field.item->size() &&
        (list.stride == 0 || !field.item->had_size(list.stride))) {
      misuse("the list \"{}\" has a stride of {}, but its items are {} bytes", field.name,
             list.stride, field.item->size());
    }
    for (std::uint64_t i = 0; i < list.count && !field.item->is_plain(); ++i) {
      check_record(*field.item, static_cast<const std::byte*>(list.data) + i * list.stride,
                   list.stride);
    }
  }
}

void check_fields(const RecordType& type, const void* record, std::uint64_t size) {
  if (record == nullptr) return;
  if (size != type.size() && !type.had_size(size)) {
    misuse("a record of {} bytes was passed for one of {}", size, type.size());
  }
  if (type.is_plain()) return;
  for (const Field& field : type.fields()) {
    if (!owns_memory(field.type) || field.offset >= size) continue;
    const std::byte* cell = static_cast<const std::byte*>(record) + field.offset;
    if (!is_plain_list(field, cell)) check_cell(field, cell);
  }
}

void keep_cell(const Field& field, void* cell, Arena& arena) {
  copy_pointees(field, cell, Scratch{arena});
}

void keep_fields(const RecordType& type, std::byte* record, Arena& arena) {
  copy_pointees(type, record, Scratch{arena});
}

void own_cell(const Field& field, void* cell, const Names& names) {
  copy_pointees(field, cell, Heap{&names});
}

void clone_cell(const Field& field, void* cell) { copy_pointees(field, cell, Heap{nullptr}); }

void free_cell(const Field& field, void* cell) {
  if (field.type == KH_TYPE_TEXT) {
    free_block(load<kh_str>(cell).data);
  } else if (field.type == KH_TYPE_VALUE) {
    delete value_of(load<kh_value>(cell).node);
  } else if (field.type == KH_TYPE_LIST) {
    const auto list = load<kh_list>(cell);
    auto* items = static_cast<std::byte*>(const_cast<void*>(list.data));
    for (std::uint64_t i = 0; i < list.count && !field.item->is_plain(); ++i) {
      for (const Field& inner : field.item->fields()) {
        free_cell(inner, items + i * list.stride + inner.offset);
      }
    }
    free_block(items);
  }
}

std::size_t owned_bytes(const Field& field, const void* cell) {
  if (field.type == KH_TYPE_TEXT) return capacity_of(load<kh_str>(cell).data);
  if (field.type == KH_TYPE_VALUE) {
    const Value* value = value_of(load<kh_value>(cell).node);
    return value == nullptr ? 0 : bytes_of(*value);
  }
  if (field.type != KH_TYPE_LIST) return 0;
  const auto list = load<kh_list>(cell);
  std::size_t total = capacity_of(list.data);
  for (std::uint64_t i = 0; i < list.count && !field.item->is_plain(); ++i) {
    for (const Field& inner : field.item->fields()) {
      total += owned_bytes(
          inner, static_cast<const std::byte*>(list.data) + i * list.stride + inner.offset);
    }
  }
  return total;
}

void assign_cell(const Field& field, void* cell, const void* from, const Names& names) {
  if (!owns_memory(field.type)) return copy_bytes(cell, from, field.size);
  if (field.type == KH_TYPE_TEXT && assign_in_place(cell, from, 1)) return;
  if (field.type == KH_TYPE_LIST && field.item->is_plain() &&
      load<kh_list>(from).stride == field.item->size() &&
      assign_in_place(cell, from, field.item->size())) {
    return;
  }
  kh_value copy;  // The largest cell.
  std::memcpy(&copy, from, field.size);
  own_cell(field, &copy, names);
  free_cell(field, cell);
  std::memcpy(cell, &copy, field.size);
}

Record::Record(const RecordType& type, const void* record, std::uint64_t size, const Names& names) {
  make_room(&type);
  widen(type, data(), record, size);
  copy_pointees(type, data(), Heap{&names});
}

Record::Record(const Record& other) { *this = other; }

Record::Record(Record&& other) noexcept { *this = std::move(other); }

Record& Record::operator=(const Record& other) {
  if (this == &other) return *this;
  clear();
  if (other.type_ == nullptr) return *this;
  make_room(other.type_);
  std::memcpy(data(), other.data(), type_->size());
  copy_pointees(*type_, data(), Heap{nullptr});
  return *this;
}

Record& Record::operator=(Record&& other) noexcept {
  if (this == &other) return *this;
  clear();
  type_ = std::exchange(other.type_, nullptr);
  large_ = std::move(other.large_);
  std::memcpy(small_, other.small_, sizeof small_);
  return *this;
}

void Record::clear() {
  if (type_ != nullptr && !type_->is_plain()) {
    for (const Field& field : type_->fields()) free_cell(field, data() + field.offset);
  }
  type_ = nullptr;
}

void Record::make_room(const RecordType* type) {
  large_.resize(type->size() > sizeof small_ ? type->size() : 0);
  type_ = type;
}

}  // namespace kithost
