#include "arithmetic.hpp"

#include <algorithm>
#include <cmath>
#include <kithost/sdk/math.hpp>

#include "decimal.hpp"

namespace kits::game_engine {
namespace {

using Op = Expression::Op;

constexpr double radians_in_a_degree = std::numbers::pi / 180;

bool is_whole(const Value& value) { return value.is_integer() || value.is_null(); }

void check_number(const kh::World& world, const Value& value) {
  if (value.is_number() || value.is_null()) return;
  throw Fault{refusals::bad_value, kh::format("{:?} is not a number", show(world, value, &world))};
}

std::optional<std::int64_t> calculate_whole(Op op, std::int64_t left, std::int64_t right) {
  std::int64_t result = 0;
  const auto unless = [&](bool overflows) {
    return overflows ? std::nullopt : std::optional(result);
  };
  switch (op) {
    case Op::negate: return unless(__builtin_sub_overflow(0, left, &result));
    case Op::add: return unless(__builtin_add_overflow(left, right, &result));
    case Op::subtract: return unless(__builtin_sub_overflow(left, right, &result));
    case Op::multiply: return unless(__builtin_mul_overflow(left, right, &result));
    case Op::divide:
      if (right == -1) return calculate_whole(Op::negate, left, 0);
      return left % right == 0 ? std::optional(left / right) : std::nullopt;
    case Op::remainder:
      result = right == -1 ? 0 : left % right;
      return result != 0 && (result < 0) != (right < 0) ? result + right : result;
    case Op::min: return std::min(left, right);
    case Op::max: return std::max(left, right);
    case Op::abs: return left < 0 ? calculate_whole(Op::negate, left, 0) : left;
    case Op::floor:
    case Op::ceil:
    case Op::round: return left;
    default: return std::nullopt;
  }
}

double calculate_real(Op op, double left, double right) {
  switch (op) {
    case Op::negate: return -left;
    case Op::add: return add_decimals(left, right);
    case Op::subtract: return add_decimals(left, -right);
    case Op::multiply: return multiply_decimals(left, right);
    case Op::divide: return divide_decimals(left, right);
    case Op::remainder:
      return add_decimals(left,
                          -multiply_decimals(right, std::floor(divide_decimals(left, right))));
    case Op::sqrt: return nearest_decimal(std::sqrt(left), std::sqrt(left));
    case Op::hypot: return calculate_real(Op::sqrt, left * left + right * right, 0);
    case Op::atan2: return nearest_decimal(kh::atan2(left, right) / radians_in_a_degree, 360);
    case Op::sin: return nearest_decimal(kh::sin(std::fmod(left, 360) * radians_in_a_degree), 4);
    case Op::cos: return nearest_decimal(kh::cos(std::fmod(left, 360) * radians_in_a_degree), 4);
    case Op::sign: return left > 0 ? 1 : left < 0 ? -1 : 0;
    case Op::min: return std::min(left, right);
    case Op::max: return std::max(left, right);
    case Op::abs: return std::abs(left);
    case Op::floor: return std::floor(left);
    case Op::ceil: return std::ceil(left);
    default: return std::round(left);
  }
}

bool contains(const kh::World& world, const Value& list, const Value& item) {
  const Node items = world.node(list);
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (are_equal(world, item, items.is_map() ? items.key_at(index) : items.at(index))) return true;
  }
  return false;
}

template <class Number>
bool is_in_order(Comparison comparison, Number left, Number right) {
  switch (comparison) {
    case Comparison::lt: return left < right;
    case Comparison::lte: return left <= right;
    case Comparison::gt: return left > right;
    default: return left >= right;
  }
}

}  // namespace

Value calculate(const kh::World& world, Op op, const Value& left, const Value& right) {
  if (left.is_integer() && right.is_integer() && op <= Op::multiply) {
    if (const auto whole = calculate_whole(op, left.as_integer(), right.as_integer()))
      return *whole;
  }
  check_number(world, left);
  check_number(world, right);
  if ((op == Op::divide || op == Op::remainder) && right.as_real() == 0) {
    throw Fault{refusals::bad_value, "this divides by zero"};
  }
  if (op == Op::sqrt && left.as_real() < 0)
    throw Fault{refusals::bad_value, "a negative number has no square root"};
  if (is_whole(left) && is_whole(right)) {
    if (const auto whole = calculate_whole(op, left.as_integer(), right.as_integer()))
      return *whole;
  }
  const double real = calculate_real(op, left.as_real(), right.as_real());
  if (!std::isfinite(real)) throw Fault{refusals::bad_value, "this number is too large"};
  // State keeps a whole number as an integer, so a result must be the same before a save and after.
  const bool is_integral = std::abs(real) <= 0x1p53 && std::trunc(real) == real;
  return is_integral ? Value(static_cast<std::int64_t>(real)) : Value(real);
}

bool compare(const kh::World& world, Comparison comparison, const Value& left, const Value& right) {
  if (comparison == Comparison::eq) return are_equal(world, left, right);
  if (comparison == Comparison::ne) return !are_equal(world, left, right);
  if (comparison == Comparison::in) return contains(world, right, left);
  check_number(world, left);
  check_number(world, right);
  return is_whole(left) && is_whole(right)
             ? is_in_order(comparison, left.as_integer(), right.as_integer())
             : is_in_order(comparison, left.as_real(), right.as_real());
}

}  // namespace kits::game_engine
