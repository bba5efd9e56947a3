#include "documents/compare.hpp"

#include <algorithm>
#include <cmath>

namespace kithost::documents {
namespace {

std::partial_ordering compare_mixed(std::int64_t integer, double real) {
  if (std::isnan(real)) return std::partial_ordering::unordered;
  if (real >= 0x1p63) return std::partial_ordering::less;
  if (real < -0x1p63) return std::partial_ordering::greater;
  const auto whole = static_cast<std::int64_t>(real);
  if (integer != whole) return integer <=> whole;
  return static_cast<double>(whole) <=> real;
}

std::weak_ordering order_numbers(const Value& left, const Value& right) {
  const std::partial_ordering order = compare_numbers(left, right);
  if (std::is_lt(order)) return std::weak_ordering::less;
  if (std::is_gt(order)) return std::weak_ordering::greater;
  // Sorting needs a place for NaN too.
  return static_cast<int>(std::isnan(left.as_real())) <=>
         static_cast<int>(std::isnan(right.as_real()));
}

std::weak_ordering compare_members(const Member& left, const Member& right) {
  const std::weak_ordering keys = left.key <=> right.key;
  return std::is_neq(keys) ? keys : compare(left.value, right.value);
}

template <typename Element, typename Compare>
std::weak_ordering compare_runs(std::span<const Element> left, std::span<const Element> right,
                                Compare compare_elements) {
  if (left.size() != right.size()) return left.size() <=> right.size();
  return std::lexicographical_compare_three_way(left.begin(), left.end(), right.begin(),
                                                right.end(), compare_elements);
}

}  // namespace

std::partial_ordering compare_numbers(const Value& left, const Value& right) {
  const bool left_exact = left.kind() == Value::Kind::integer;
  const bool right_exact = right.kind() == Value::Kind::integer;
  if (left_exact && right_exact) return left.as_integer() <=> right.as_integer();
  if (left_exact) return compare_mixed(left.as_integer(), right.as_real());
  if (right_exact) return 0 <=> compare_mixed(right.as_integer(), left.as_real());
  return left.as_real() <=> right.as_real();
}

std::weak_ordering compare(const Value& left, const Value& right) {
  if (left.is_number() && right.is_number()) return order_numbers(left, right);
  if (left.kind() != right.kind()) return left.kind() <=> right.kind();
  switch (left.kind()) {
    case Value::Kind::boolean:
      return static_cast<int>(left.as_bool()) <=> static_cast<int>(right.as_bool());
    case Value::Kind::text: return left.as_text() <=> right.as_text();
    case Value::Kind::list: return compare_runs(left.items(), right.items(), compare);
    case Value::Kind::map: return compare_runs(left.members(), right.members(), compare_members);
    default: return std::weak_ordering::equivalent;
  }
}

}  // namespace kithost::documents
