#include "yaml/scalars.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <initializer_list>

#include "documents/numbers.hpp"
#include "documents/unicode.hpp"

namespace kithost::documents {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, text) != words.end();
}

bool is_run_of(std::string_view text, std::string_view digits) {
  return !text.empty() && text.find_first_not_of(digits) == std::string_view::npos;
}

std::string_view without_sign(std::string_view text) {
  return text.starts_with('-') || text.starts_with('+') ? text.substr(1) : text;
}

bool is_unsigned_real(std::string_view text) {
  const std::size_t mark = text.find_first_of("eE");
  if (mark != std::string_view::npos &&
      !is_run_of(without_sign(text.substr(mark + 1)), decimal_digits)) {
    return false;
  }
  const std::string_view mantissa = text.substr(0, mark);
  return is_run_of(mantissa, ".0123456789") && mantissa != "." &&
         mantissa.find('.') == mantissa.rfind('.');
}

std::optional<Value> parse_integer(std::string_view text, int base) {
  if (text.starts_with('+')) text.remove_prefix(1);
  std::int64_t integer = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), integer, base).ec == std::errc()) {
    return integer;
  }
  if (base == 10) return parse_real(text);

  double real = 0;
  for (const char digit : ascii_lower(text)) {
    real = real * base + (is_digit(digit) ? digit - '0' : digit - 'a' + 10);
  }
  if (!std::isfinite(real)) return std::nullopt;
  return real;
}

}  // namespace

std::optional<Value> resolve_plain_scalar(std::string_view text) {
  if (is_one_of(text, {"", "~", "null", "Null", "NULL"})) return Value();
  if (is_one_of(text, {"true", "True", "TRUE"})) return true;
  if (is_one_of(text, {"false", "False", "FALSE"})) return false;

  const std::string_view size = without_sign(text);
  if (is_run_of(size, decimal_digits)) return parse_integer(text, 10);
  if (text.starts_with("0x") && is_run_of(text.substr(2), "0123456789abcdefABCDEF")) {
    return parse_integer(text.substr(2), 16);
  }
  if (text.starts_with("0o") && is_run_of(text.substr(2), "01234567")) {
    return parse_integer(text.substr(2), 8);
  }
  if (is_unsigned_real(size)) return parse_real(text);
  if (is_one_of(size, {".inf", ".Inf", ".INF"}) || is_one_of(text, {".nan", ".NaN", ".NAN"})) {
    return std::nullopt;
  }
  return text;
}

}  // namespace kithost::documents
