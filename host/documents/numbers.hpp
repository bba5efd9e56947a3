#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "documents/value.hpp"

namespace kithost::documents {

/// Reads a well-formed decimal number. One too small becomes zero; one too large gives nothing.
std::optional<double> parse_real(std::string_view text);

/// The shortest text that reads back as the same real, and not as an integer. It must be finite.
std::string format_real(double real);

/// Judges by decimal digits, as the author would: 0.3 is a multiple of 0.1.
bool is_multiple(const Value& number, const Value& divisor);

}  // namespace kithost::documents
