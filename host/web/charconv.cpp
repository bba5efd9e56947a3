// The work behind sdk/cmake/web/charconv. libstdc++ reads with fast_float too, so the results are
// equal.

#include <fast_float/fast_float.h>

#include <charconv>
#include <cmath>
#include <string_view>

namespace {

template <class Real>
const char* read_real(const char* first, const char* last, Real* value, int format, int* error) {
  const auto has = [&](std::chars_format flag) { return (format & static_cast<int>(flag)) != 0; };
  *error = static_cast<int>(std::errc::invalid_argument);
  if (has(std::chars_format::hex)) return first;
  const auto allowed = !has(std::chars_format::fixed)        ? fast_float::scientific
                       : !has(std::chars_format::scientific) ? fast_float::fixed
                                                             : fast_float::general;
  Real number = 0;
  const auto [end, fault] = fast_float::from_chars(first, last, number, allowed);
  *error = static_cast<int>(fault);
  if (fault != std::errc()) return end;

  // Older versions of fast_float give zero or infinity for a number that is out of range.
  const std::string_view text(first, end);
  const std::string_view digits = text.substr(0, text.find_first_of("eE"));
  const bool is_finite_and_not_zero = digits.find_first_of("123456789") != std::string_view::npos;
  if (is_finite_and_not_zero && (number == 0 || std::isinf(number))) {
    *error = static_cast<int>(std::errc::result_out_of_range);
  } else {
    *value = number;
  }
  return end;
}

template <class Real>
char* write_real(char* first, char* last, Real value, int format, int precision, int* error) {
  const auto form = static_cast<std::chars_format>(format);
  const auto [end, fault] = format == 0     ? std::to_chars(first, last, value)
                            : precision < 0 ? std::to_chars(first, last, value, form)
                                            : std::to_chars(first, last, value, form, precision);
  *error = static_cast<int>(fault);
  return end;
}

}  // namespace

extern "C" char* kithost_write_float(char* first, char* last, float value, int format,
                                     int precision, int* error) {
  return write_real(first, last, value, format, precision, error);
}

extern "C" char* kithost_write_double(char* first, char* last, double value, int format,
                                      int precision, int* error) {
  return write_real(first, last, value, format, precision, error);
}

extern "C" const char* kithost_read_float(const char* first, const char* last, float* value,
                                          int format, int* error) {
  return read_real(first, last, value, format, error);
}

extern "C" const char* kithost_read_double(const char* first, const char* last, double* value,
                                           int format, int* error) {
  return read_real(first, last, value, format, error);
}
