#pragma once

#include <string>
#include <string_view>

#include "model.hpp"

/// How a manifest's names and values are spelled in Rust.
namespace kithost::generator {

bool is_rust_keyword(std::string_view word);
/// "daysPassed" and "days-passed" give "days_passed". A keyword gains a "_".
std::string snake_case(std::string_view name);
/// "daysPassed" gives "DAYS_PASSED".
std::string rust_constant(std::string_view name);

std::string rust_string(std::string_view text);
/// The hash of a name.
std::string rust_hash(std::string_view text);
/// The default of a bool or a number.
std::string rust_number(const Field& field);
/// The items of the `kh_import` array, one to a line.
std::string rust_imports(const Model& model);

}  // namespace kithost::generator
