#include "documents/numbers.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>

#include "documents/unicode.hpp"

namespace kithost::documents {
namespace {

/// Saturates, since only the sign of a huge exponent matters.
std::int64_t written_exponent(std::string_view number) {
  const std::size_t mark = number.find_first_of("eE");
  if (mark == std::string_view::npos) return 0;
  std::int64_t size = 0;
  for (const char letter : number.substr(mark)) {
    if (is_digit(letter)) size = std::min<std::int64_t>(size * 10 + (letter - '0'), 1'000'000'000);
  }
  return number[mark + 1] == '-' ? -size : size;
}

bool is_below_one(std::string_view number) {
  const std::string_view digits = number.substr(0, number.find_first_of("eE"));
  const auto point = static_cast<std::int64_t>(std::min(digits.find('.'), digits.size()));
  const auto first = static_cast<std::int64_t>(digits.find_first_of("123456789"));
  return point - first + written_exponent(number) <= 0;
}

std::string shortest(double real, std::chars_format format) {
  std::array<char, 64> buffer{};
  const auto result = std::to_chars(buffer.data(), buffer.data() + buffer.size(), real, format);
  return {buffer.data(), result.ptr};
}

/// The size of a number as `digits` times ten to the `exponent`, with no trailing zeros.
struct Decimal {
  std::uint64_t digits = 0;
  std::int64_t exponent = 0;
};

Decimal to_decimal(const Value& number) {
  Decimal decimal;
  if (number.kind() == Value::Kind::integer) {
    const auto bits = static_cast<std::uint64_t>(number.as_integer());
    decimal.digits = number.as_integer() < 0 ? 0 - bits : bits;
  } else {
    const std::string text = shortest(number.as_real(), std::chars_format::scientific);
    decimal.exponent = written_exponent(text) + 1;
    for (const char letter : text.substr(0, text.find('e'))) {
      if (!is_digit(letter)) continue;
      decimal.digits = decimal.digits * 10 + static_cast<std::uint64_t>(letter - '0');
      --decimal.exponent;
    }
  }
  while (decimal.digits != 0 && decimal.digits % 10 == 0) {
    decimal.digits /= 10;
    ++decimal.exponent;
  }
  return decimal;
}

}  // namespace

std::optional<double> parse_real(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double real = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), real).ec == std::errc()) return real;
  if (is_below_one(text)) return text.starts_with('-') ? -0.0 : 0.0;
  return std::nullopt;
}

std::string format_real(double real) {
  const double size = std::fabs(real);
  if (size != 0 && (size < 1e-5 || size >= 1e16)) {
    return shortest(real, std::chars_format::scientific);
  }
  std::string text = shortest(real, std::chars_format::fixed);
  if (text.find('.') == std::string::npos) text += ".0";
  return text;
}

bool is_multiple(const Value& number, const Value& divisor) {
  if (!std::isfinite(number.as_real()) || !std::isfinite(divisor.as_real())) return false;
  const Decimal whole = to_decimal(number);
  const Decimal part = to_decimal(divisor);
  if (whole.digits == 0) return true;
  if (whole.exponent < part.exponent) return false;

  // What the digits leave of the divisor must be cancelled by the spare powers of ten.
  std::uint64_t rest = part.digits / std::gcd(whole.digits, part.digits);
  for (std::int64_t spare = whole.exponent - part.exponent; spare > 0 && rest > 1; --spare) {
    rest /= std::gcd(rest, std::uint64_t{10});
  }
  return rest == 1;
}

}  // namespace kithost::documents
