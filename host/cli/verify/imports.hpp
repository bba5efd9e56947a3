#pragma once

#include <string_view>

#include "report.hpp"

namespace kithost::cli::verify {

/// Fails a library that calls a function whose result differs between runs or machines. No run
/// could show all of those: a machine agrees with itself about a sine, and a branch may be rare.
Verdict judge_imports(std::string_view library);

}  // namespace kithost::cli::verify
