#pragma once

#include <kithost/abi.h>

#include <compare>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

/// The C++ type for each field type. Each has the same layout as its C type, so records pass to and
/// from the host without conversion.
namespace kh {

/// Converts one of the ABI's 64-bit sizes. On the web, where `size_t` has 32 bits, a size that is
/// too large stops the kit.
constexpr std::size_t to_size(std::uint64_t size) {
  if constexpr (sizeof(std::size_t) < sizeof size) {
    if (size > SIZE_MAX) __builtin_trap();
  }
  return static_cast<std::size_t>(size);
}

/// Text that is stored and compared as one integer. Create a name with `World::name`, and get its
/// text with `World::text`. The default is the empty name, which converts to false.
class Name {
 public:
  constexpr Name() = default;
  static constexpr Name from_hash(kh_name hash) { return Name(hash); }

  [[nodiscard]] constexpr kh_name hash() const { return hash_; }
  /// Whether this is the name of `text`. It needs no call to the host.
  [[nodiscard]] bool is(std::string_view text) const {
    return hash_ == kh_hash_name({text.data(), text.size()});
  }
  constexpr explicit operator bool() const { return hash_ != 0; }
  constexpr auto operator<=>(const Name&) const = default;

 private:
  constexpr explicit Name(kh_name hash) : hash_(hash) {}
  kh_name hash_ = 0;
};

/// A handle to an entity, which is safe to keep after the entity dies. The default is the null
/// entity, which converts to false.
class Entity {
 public:
  constexpr Entity() = default;
  constexpr explicit Entity(kh_entity handle) : handle_(handle) {}

  [[nodiscard]] constexpr kh_entity handle() const { return handle_; }
  constexpr explicit operator bool() const { return handle_ != 0; }
  constexpr auto operator<=>(const Entity&) const = default;

 private:
  kh_entity handle_ = 0;
};

/// The singleton entity named "world", which never dies.
inline constexpr Entity world_entity{KH_WORLD_ENTITY};

/// A non-owning view of UTF-8 text.
class Text {
 public:
  constexpr Text() = default;
  constexpr Text(std::string_view text) : raw_{text.data(), text.size()} {}
  constexpr Text(const char* text) : Text(std::string_view(text)) {}
  Text(const std::string& text) : Text(std::string_view(text)) {}
  constexpr explicit Text(kh_str raw) : raw_(raw) {}

  [[nodiscard]] constexpr kh_str raw() const { return raw_; }
  [[nodiscard]] constexpr std::string_view view() const { return {raw_.data, to_size(raw_.size)}; }
  [[nodiscard]] std::string string() const { return std::string(view()); }
  friend constexpr bool operator==(Text left, Text right) { return left.view() == right.view(); }

 private:
  kh_str raw_{nullptr, 0};
};

/// A non-owning view of a list. Its stride may be larger than `sizeof(T)`, if a newer version of
/// the kit that declares `T` has added fields.
template <class T>
class List {
 public:
  class Iterator {
   public:
    using value_type = T;
    using difference_type = std::ptrdiff_t;
    using pointer = const T*;
    using reference = const T&;
    using iterator_category = std::forward_iterator_tag;

    Iterator() = default;
    Iterator(const std::byte* at, std::size_t stride) : at_(at), stride_(stride) {}
    const T& operator*() const { return *reinterpret_cast<const T*>(at_); }
    const T* operator->() const { return &**this; }
    Iterator& operator++() {
      at_ += stride_;
      return *this;
    }
    Iterator operator++(int) {
      const Iterator before = *this;
      ++*this;
      return before;
    }
    bool operator==(const Iterator& other) const { return at_ == other.at_; }

   private:
    const std::byte* at_ = nullptr;
    std::size_t stride_ = 0;
  };

  constexpr List() = default;
  template <class Items>
    requires std::is_convertible_v<const Items&, std::span<const T>>
  List(const Items& items) : raw_{std::data(items), std::size(items), sizeof(T)} {}
  constexpr explicit List(kh_list raw) : raw_(raw) {}

  [[nodiscard]] constexpr kh_list raw() const { return raw_; }
  [[nodiscard]] std::size_t size() const { return to_size(raw_.count); }
  [[nodiscard]] bool empty() const { return raw_.count == 0; }
  [[nodiscard]] Iterator begin() const { return at(0); }
  [[nodiscard]] Iterator end() const { return at(size()); }
  const T& operator[](std::size_t index) const { return *at(index); }
  [[nodiscard]] std::vector<T> to_vector() const { return {begin(), end()}; }

 private:
  [[nodiscard]] Iterator at(std::size_t index) const {
    return {static_cast<const std::byte*>(raw_.data) + index * raw_.stride, to_size(raw_.stride)};
  }

  kh_list raw_{nullptr, 0, sizeof(T)};
};

/// A non-owning, dynamically typed value. Reading it as the wrong type gives zero or an empty
/// result. To read a list or a map, pass it to `World::node`.
class Value {
 public:
  Value() = default;
  Value(bool value) : raw_{KH_VALUE_BOOL, {.integer = value ? 1 : 0}, nullptr} {}
  Value(int value) : Value(std::int64_t{value}) {}
  Value(std::int64_t value) : raw_{KH_VALUE_INTEGER, {.integer = value}, nullptr} {}
  Value(double value) : raw_{KH_VALUE_REAL, {.real = value}, nullptr} {}
  Value(Text value) : raw_{KH_VALUE_TEXT, {.text = value.raw()}, nullptr} {}
  Value(const char* value) : Value(Text(value)) {}
  Value(const std::string& value) : Value(Text(value)) {}
  Value(Name value) : raw_{KH_VALUE_NAME, {.name = value.hash()}, nullptr} {}
  Value(Entity value) : raw_{KH_VALUE_ENTITY, {.entity = value.handle()}, nullptr} {}
  explicit Value(const kh_value& raw) : raw_(raw) {}

  [[nodiscard]] const kh_value& raw() const { return raw_; }
  [[nodiscard]] bool is_null() const { return is(KH_VALUE_NULL); }
  [[nodiscard]] bool is_bool() const { return is(KH_VALUE_BOOL); }
  [[nodiscard]] bool is_number() const { return is(KH_VALUE_INTEGER) || is(KH_VALUE_REAL); }
  [[nodiscard]] bool is_integer() const { return is(KH_VALUE_INTEGER); }
  [[nodiscard]] bool is_name() const { return is(KH_VALUE_NAME); }
  [[nodiscard]] bool is_entity() const { return is(KH_VALUE_ENTITY); }
  [[nodiscard]] bool is_text() const { return is(KH_VALUE_TEXT); }
  [[nodiscard]] bool is_list() const { return is(KH_VALUE_LIST); }
  [[nodiscard]] bool is_map() const { return is(KH_VALUE_MAP); }

  [[nodiscard]] bool as_bool() const { return is_bool() && raw_.as.integer != 0; }
  [[nodiscard]] std::int64_t as_integer() const {
    if (is(KH_VALUE_INTEGER)) return raw_.as.integer;
    const bool fits = is(KH_VALUE_REAL) && raw_.as.real >= -0x1p63 && raw_.as.real < 0x1p63;
    return fits ? static_cast<std::int64_t>(raw_.as.real) : 0;
  }
  [[nodiscard]] double as_real() const {
    return is(KH_VALUE_REAL) ? raw_.as.real : static_cast<double>(as_integer());
  }
  [[nodiscard]] std::string_view as_text() const {
    return is_text() ? Text(raw_.as.text).view() : std::string_view();
  }
  [[nodiscard]] Entity as_entity() const {
    return Entity(is(KH_VALUE_ENTITY) ? raw_.as.entity : static_cast<kh_entity>(as_integer()));
  }
  /// The number of items in a list or members in a map. Zero for any other type.
  [[nodiscard]] std::size_t size() const {
    return is_list() || is_map() ? static_cast<std::size_t>(raw_.as.integer) : 0;
  }

  /// Returns this scalar with the location of `place`, so that diagnostics point there.
  [[nodiscard]] Value from(const Value& place) const {
    return Value(kh_value{raw_.type, raw_.as, place.raw_.node});
  }

 private:
  [[nodiscard]] bool is(std::uint64_t type) const { return raw_.type == type; }

  kh_value raw_{};
};

/// Identifies one field of a generated record, such as `Position::Field::x`.
template <class RecordType, class CellType, std::uint32_t Index>
struct Field {
  using Record = RecordType;
  using Type = CellType;
  static constexpr std::uint32_t index = Index;
};

template <class T, kh_kind Kind>
concept Declared = (T::Meta::kind == Kind);

template <class T>
concept Component = Declared<T, KH_KIND_COMPONENT>;
template <class T>
concept Event = Declared<T, KH_KIND_EVENT>;
template <class T>
concept Hook = Declared<T, KH_KIND_HOOK>;
template <class T>
concept Callable = Declared<T, KH_KIND_VERB> || Declared<T, KH_KIND_SERVICE>;

/// The size of a record in the ABI. It is zero for a record with no fields, whose sizeof is 1.
template <class T>
inline constexpr std::uint64_t record_size = std::is_empty_v<T> ? 0 : sizeof(T);

/// Whether a field of this type points to memory that the host owns.
template <class T>
inline constexpr bool is_view = std::is_same_v<T, Text> || std::is_same_v<T, Value>;
template <class T>
inline constexpr bool is_view<List<T>> = true;

}  // namespace kh
