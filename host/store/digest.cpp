#include "store/digest.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include "manifest/scalars.hpp"
#include "manifest/strings.hpp"
#include "store/values.hpp"

namespace kithost {

static_assert(std::endian::native == std::endian::little, "hashes and saves are of raw columns");

std::uint64_t hash_bytes(const void* bytes, std::size_t size, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes, size, seed);
}

void Digest::add(std::uint64_t word) {
  const std::array<std::uint64_t, 2> pair = {value_, word};
  value_ = XXH3_64bits(pair.data(), sizeof pair);
}

void Digest::add_bytes(const void* bytes, std::size_t size) { add(hash_bytes(bytes, size)); }

void Digest::add_value(const Value& value) {
  if (value.kind() == Value::Kind::real) {
    const Value number = canonical(value);
    if (number.kind() == Value::Kind::integer) return add_value(number);
    add(static_cast<std::uint64_t>(Value::Kind::real));
    return add(std::bit_cast<std::uint64_t>(number.as_real()));
  }
  add(static_cast<std::uint64_t>(value.kind()));
  if (value.is_bool()) add(value.as_bool() ? 1 : 0);
  if (value.is_number()) add(static_cast<std::uint64_t>(value.as_integer()));
  if (value.is_text()) add_text(value.as_text());
  if (value.is_list() || value.is_map()) add(value.items().size() + value.members().size());
  for (const Value& item : value.items()) add_value(item);
  for (const Member& member : value.members()) {
    add_text(member.key);
    add_value(member.value);
  }
}

// In blocks that stay in the first cache between the look for a NaN and the hash.
template <class Real>
void Digest::add_reals(const Real* reals, std::size_t count) {
  using Mask = std::conditional_t<sizeof(Real) == 4, std::uint32_t, std::uint64_t>;
  constexpr std::size_t block = 16384 / sizeof(Real);
  for (std::size_t start = 0; start < count; start += block) {
    const std::size_t size = std::min(block, count - start);
    const Real* first = reals + start;
    Mask has_nan = 0;
    for (std::size_t i = 0; i < size; ++i) has_nan |= std::isnan(first[i]) ? ~Mask{0} : 0;
    if (has_nan == 0) {
      add_bytes(first, size * sizeof(Real));
      continue;
    }
    std::array<Real, block> cleaned;
    std::transform(first, first + size, cleaned.begin(), [](Real real) {
      return std::isnan(real) ? std::numeric_limits<Real>::quiet_NaN() : real;
    });
    add_bytes(cleaned.data(), size * sizeof(Real));
  }
}

void Digest::add_cells(const Field& field, const void* cells, std::size_t count) {
  if (field.type == KH_TYPE_F32) return add_reals(static_cast<const float*>(cells), count);
  if (field.type == KH_TYPE_F64) return add_reals(static_cast<const double*>(cells), count);
  if (!owns_memory(field.type)) return add_bytes(cells, count * field.size);
  for (std::size_t i = 0; i < count; ++i) {
    const std::byte* cell = static_cast<const std::byte*>(cells) + i * field.size;
    if (field.type == KH_TYPE_TEXT) {
      add_text(view(load<kh_str>(cell)));
    } else if (field.type == KH_TYPE_LIST) {
      add_list(*field.item, load<kh_list>(cell));
    } else if (const Value* value = value_of(load<kh_value>(cell).node)) {
      add_value(*value);
    } else {
      add_value({});
    }
  }
}

void Digest::add_list(const RecordType& item, const kh_list& list) {
  add(list.count);
  if (list.count == 0) return;
  if (item.fields().size() == 1) return add_cells(item.fields()[0], list.data, to_size(list.count));
  for (std::uint64_t i = 0; i < list.count; ++i) {
    add_record(item, static_cast<const std::byte*>(list.data) + i * list.stride);
  }
}

void Digest::add_record(const RecordType& type, const std::byte* record) {
  for (const std::uint32_t index : type.by_name()) {
    const Field& field = type.fields()[index];
    add_cells(field, record + field.offset, 1);
  }
}

}  // namespace kithost
