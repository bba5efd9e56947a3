#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "documents/location.hpp"
#include "documents/shared_vector.hpp"
#include "documents/sizes.hpp"

namespace kithost {

struct Member;

/// A node of a YAML or JSON document, which remembers where it was written.
///
/// A map keeps its members sorted by key, so the order in which a file spells them can never reach
/// state. Reading a value as the wrong kind gives an empty result, so that code which follows a
/// schema check needs no checks of its own.
///
/// A copy of a list or a map shares its children until either is changed. The non-const accessors
/// count as changes, so read through a const reference.
class Value {
 public:
  enum class Kind : std::uint8_t { null, boolean, integer, real, text, list, map };

  // NOLINTBEGIN(google-explicit-constructor): literals read best as themselves.
  Value();
  Value(bool value);
  Value(int value);
  Value(std::int64_t value);
  Value(double value);
  Value(std::string value);
  Value(std::string_view value);
  Value(const char* value);
  // NOLINTEND(google-explicit-constructor)

  static Value list();
  static Value list(std::vector<Value> items);
  static Value map(std::initializer_list<std::pair<std::string_view, Value>> members = {});
  /// Keys must be distinct. Takes O(n log n), where n calls of `set` may take O(n^2).
  static Value map_of(std::vector<Member> members);

  [[nodiscard]] Kind kind() const { return static_cast<Kind>(data_.index()); }
  [[nodiscard]] bool is_null() const { return kind() == Kind::null; }
  [[nodiscard]] bool is_bool() const { return kind() == Kind::boolean; }
  [[nodiscard]] bool is_number() const { return kind() == Kind::integer || kind() == Kind::real; }
  /// True for 3.0 as for 3, as in JSON Schema, provided that it fits 64 signed bits.
  [[nodiscard]] bool is_integer() const;
  [[nodiscard]] bool is_text() const { return kind() == Kind::text; }
  [[nodiscard]] bool is_list() const { return kind() == Kind::list; }
  [[nodiscard]] bool is_map() const { return kind() == Kind::map; }

  [[nodiscard]] bool as_bool() const;
  [[nodiscard]] std::int64_t as_integer() const;
  [[nodiscard]] double as_real() const;
  [[nodiscard]] std::string_view as_text() const;
  /// The `bool`, `std::int64_t` or `double` in place. Null if it holds anything else.
  template <class Scalar>
  [[nodiscard]] Scalar* scalar() {
    return std::get_if<Scalar>(&data_);
  }
  template <class Scalar>
  [[nodiscard]] const Scalar* scalar() const {
    return std::get_if<Scalar>(&data_);
  }

  [[nodiscard]] std::span<const Value> items() const;
  [[nodiscard]] std::span<Value> items();
  /// Sorted by key, bytewise. A caller may change a member's value, but not its key.
  [[nodiscard]] std::span<const Member> members() const;
  [[nodiscard]] std::span<Member> members();
  /// For manifests, where the order of fields is their layout, and for display.
  [[nodiscard]] std::vector<const Member*> members_as_written() const;

  [[nodiscard]] const Member* member(std::string_view key) const;
  [[nodiscard]] const Value* find(std::string_view key) const;
  [[nodiscard]] Value* find(std::string_view key);
  /// A null value when the key is missing.
  [[nodiscard]] const Value& operator[](std::string_view key) const;

  /// Adds or replaces a member. A value that is not a map first becomes an empty one.
  Value& set(std::string_view key, Value value, Location key_location = {});
  bool erase(std::string_view key);
  /// A value that is not a list first becomes an empty one.
  Value& push_back(Value value);
  /// Makes copies cheap again after changes. No reference from a non-const accessor may be written
  /// through afterwards.
  void seal();

  /// Compares as JSON Schema does: 1 equals 1.0, and locations and key order do not count.
  friend bool operator==(const Value& left, const Value& right);

  /// Tells which parts of a tree a kit has looked at. Values are untraced until `begin`, so that
  /// threads can share them, and a copy is untraced again.
  class ReadTrace {
   public:
    ReadTrace() = default;
    ReadTrace(const ReadTrace& /*other*/) noexcept {}
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): nothing is copied.
    ReadTrace& operator=(const ReadTrace& /*other*/) noexcept { return *this; }
    ~ReadTrace() = default;

    void begin() { is_traced_ = true; }
    void note_read() const {
      if (is_traced_) was_read_ = true;
    }
    [[nodiscard]] bool was_read() const { return was_read_; }

   private:
    bool is_traced_ = false;
    mutable bool was_read_ = false;
  };

  Location location;
  ReadTrace trace;

 private:
  using List = documents::SharedVector<Value>;
  using Map = documents::SharedVector<Member>;

  std::uint32_t next_position_ = 0;  ///< Above that of every member.
  std::variant<std::monostate, bool, std::int64_t, double, std::string, List, Map> data_;
};

struct Member {
  std::string key;
  Value value;
  Location key_location;
  std::uint32_t position = 0;  ///< Rises in the order in which members were written or set.
};

// These need Member to be complete.
inline Value::Value() = default;
inline Value::Value(bool value) : data_(value) {}
inline Value::Value(int value) : data_(std::int64_t{value}) {}
inline Value::Value(std::int64_t value) : data_(value) {}
inline Value::Value(double value) : data_(value) {}
inline Value::Value(std::string value) : data_(std::move(value)) {}
inline Value::Value(std::string_view value) : data_(std::string(value)) {}
inline Value::Value(const char* value) : data_(std::string(value)) {}

inline std::span<const Value> Value::items() const {
  const auto* list = std::get_if<List>(&data_);
  return list != nullptr ? list->items() : std::span<const Value>();
}

inline std::span<const Member> Value::members() const {
  const auto* map = std::get_if<Map>(&data_);
  return map != nullptr ? map->items() : std::span<const Member>();
}

/// Members come as written. `indent` 0 gives one line. Invalid UTF-8 becomes U+FFFD, and a number
/// that JSON cannot hold becomes the string "NaN", "Infinity" or "-Infinity".
std::string to_json(const Value& value, int indent = 0);

/// A short form for a message, cut when long: `the text "abc"`, `the number 3`, `a list`.
std::string describe(const Value& value);

/// In double quotes, with control characters escaped, and cut when long.
std::string quoted(std::string_view text);
// Without exact matches, argument-dependent lookup would prefer std::quoted for a std::string.
inline std::string quoted(const std::string& text) { return quoted(std::string_view(text)); }
inline std::string quoted(std::string& text) { return quoted(std::string_view(text)); }
inline std::string quoted(const char* text) { return quoted(std::string_view(text)); }

}  // namespace kithost
