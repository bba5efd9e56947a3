#pragma once

#include <kithost/abi/reflection.h>

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "documents/schema.hpp"
#include "documents/value.hpp"

namespace kithost {

class RecordType;

/// A type's name in a manifest, such as "f32".
std::string_view type_name(kh_type type);
std::optional<kh_type> type_named(std::string_view name);
std::uint32_t type_size(kh_type type);
constexpr bool owns_memory(kh_type type) { return type >= KH_TYPE_TEXT; }
constexpr bool is_real(kh_type type) { return type == KH_TYPE_F32 || type == KH_TYPE_F64; }

struct Field {
  /// What an entity argument stands for when it is left out.
  enum class StandIn : std::uint8_t { none, self, actor };

  std::string name;  ///< Empty for the one field of a scalar item or result.
  std::string summary;
  kh_type type = KH_TYPE_I32;
  std::shared_ptr<const RecordType> item;  ///< Of a list.
  Value default_value;
  bool is_mutable = false;
  bool is_required = false;
  StandIn stand_in = StandIn::none;
  std::string renamed_from;
  bool parks_if_missing = false;  ///< Its entity is parked while what it refers to is missing.
  std::string path;  ///< Another path to it: whole for state, and from its entity for a component.
  Location location;

  Value schema_source;  ///< The field as JSON Schema.
  Schema schema;
  /// The parts of the schema that can be checked with no document, on the tick path.
  double minimum = -std::numeric_limits<double>::infinity();
  double maximum = std::numeric_limits<double>::infinity();
  std::vector<kh_name> choices;
  std::string refers_to;
  bool needs_full_check = false;
  /// A literal in content gets a warning unless it fits this. In play the kit decides.
  Schema expects;
  std::string expectation;  ///< That schema's description.

  // Set by RecordType.
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
  std::uint32_t alignment = 1;
};

/// A list of fields and their layout as a C struct.
class RecordType {
 public:
  explicit RecordType(std::vector<Field> fields);
  RecordType(const RecordType&) = delete;  // `defaults` and `info` point into it.
  RecordType& operator=(const RecordType&) = delete;

  [[nodiscard]] const std::vector<Field>& fields() const { return fields_; }
  [[nodiscard]] const Field* find(std::string_view name) const;
  [[nodiscard]] std::vector<std::string> field_names() const;
  /// Indexes of the fields by name, so that a manifest's order reaches no hash.
  [[nodiscard]] const std::vector<std::uint32_t>& by_name() const { return by_name_; }

  [[nodiscard]] std::uint32_t size() const { return size_; }
  [[nodiscard]] bool is_plain() const { return is_plain_; }
  /// One field with no name, which reads and writes as that field alone.
  [[nodiscard]] bool is_scalar() const { return fields_.size() == 1 && fields_[0].name.empty(); }
  /// Whether this record had that size when it had fewer fields, or has it now.
  [[nodiscard]] bool had_size(std::uint64_t size) const;
  [[nodiscard]] const std::byte* defaults() const;

  /// The record as JSON Schema.
  [[nodiscard]] Value schema_source() const;
  [[nodiscard]] const kh_record& info() const { return info_; }

 private:
  void lay_out();
  void write_defaults();

  std::vector<Field> fields_;
  std::vector<std::uint32_t> by_name_;
  std::vector<std::uint32_t> sizes_;
  std::vector<std::uint64_t> defaults_;
  std::vector<kh_field> field_info_;
  kh_record info_{};
  std::uint32_t size_ = 0;
  bool is_plain_ = true;
};

}  // namespace kithost
