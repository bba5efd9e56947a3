#pragma once

#include <cstdint>
#include <string_view>

#include "manifest/record_type.hpp"

namespace kithost {

/// XXH3, 64 bits.
std::uint64_t hash_bytes(const void* bytes, std::size_t size, std::uint64_t seed = 0);

/// A running hash of typed data. It never sees padding, pointers or a NaN's own bits.
class Digest {
 public:
  void add(std::uint64_t word);
  void add_text(std::string_view text) { add_bytes(text.data(), text.size()); }
  void add_bytes(const void* bytes, std::size_t size);
  /// Equal for values that differ only in key order, or in 1 against 1.0.
  void add_value(const Value& value);
  /// `count` cells that lie one after another.
  void add_cells(const Field& field, const void* cells, std::size_t count);
  void add_record(const RecordType& type, const std::byte* record);

  [[nodiscard]] std::uint64_t value() const { return value_; }

 private:
  template <class Real>
  void add_reals(const Real* reals, std::size_t count);
  void add_list(const RecordType& item, const kh_list& list);

  std::uint64_t value_ = 0;
};

}  // namespace kithost
