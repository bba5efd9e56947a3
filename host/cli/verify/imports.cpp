#include "imports.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "platform/elf.hpp"

namespace kithost::cli::verify {
namespace {

struct ImportFamily {
  std::string_view names;  ///< With a space before and after each.
  std::string_view harm;
  std::string_view usual_cause;
};

constexpr std::array<ImportFamily, 4> unsteady_imports = {{
    {" time clock clock_gettime gettimeofday timespec_get times localtime localtime_r mktime "
     "system_clock::now steady_clock::now ",
     "the clock", "a clock where the tick's number would do"},
    {" rand rand_r random drand48 lrand48 mrand48 arc4random arc4random_buf arc4random_uniform "
     "getrandom getentropy random_device ",
     "randomness that no save holds", "rand() where one of the world's random streams would do"},
    {" getenv secure_getenv environ getpid getuid gethostname setlocale ",
     "the process's environment", "an environment variable where the kit's config would do"},
    {" sin cos tan sincos asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp exp2 exp10 "
     "expm1 log log2 log10 log1p pow cbrt hypot erf erfc lgamma tgamma ",
     "maths whose last digit differs between machines",
     "the C library's maths: use kh::sin, kh::cos and kh::atan2, or plain arithmetic"},
}};

/// The name by which a programmer knows a symbol.
std::string_view plain_name(std::string_view symbol) {
  if (symbol.starts_with("_ZNSt")) {
    if (symbol.ends_with("12system_clock3nowEv")) return "system_clock::now";
    if (symbol.ends_with("12steady_clock3nowEv")) return "steady_clock::now";
    if (symbol.find("13random_device") != std::string_view::npos) return "random_device";
  }
  if (symbol.starts_with("_ZGV")) return symbol.substr(symbol.rfind('_') + 1);  // Vectorised.
  if (symbol.starts_with("__")) symbol.remove_prefix(2);
  return symbol;
}

bool is_in_family(std::string_view name, const ImportFamily& family) {
  const auto has = [&](std::string_view each) {
    return family.names.find(fmt::format(" {} ", each)) != std::string_view::npos;
  };
  // Each maths function has a form for float and one for long double.
  const bool may_be_a_form =
      &family == &unsteady_imports.back() && (name.ends_with('f') || name.ends_with('l'));
  return has(name) || (may_be_a_form && has(name.substr(0, name.size() - 1)));
}

}  // namespace

Verdict judge_imports(std::string_view library) {
  const std::vector<std::string> symbols = inspect_library(library).imports;
  std::set<std::string_view> names;
  for (const std::string& symbol : symbols) names.insert(plain_name(symbol));
  // Rust's own runtime reads that variable when it panics, and seeds each HashMap.
  if (library.find("RUST_BACKTRACE") != std::string_view::npos) {
    names.erase("getenv");
    names.erase("getrandom");
  }

  std::vector<std::string> faults;
  std::string_view usual_cause;
  for (const ImportFamily& family : unsteady_imports) {
    std::vector<std::string_view> found;
    std::ranges::copy_if(names, std::back_inserter(found),
                         [&](std::string_view name) { return is_in_family(name, family); });
    if (found.empty()) continue;
    faults.push_back(fmt::format("{} ({})", family.harm, fmt::join(found, ", ")));
    if (usual_cause.empty()) usual_cause = family.usual_cause;
  }
  if (faults.empty())
    return {Status::passed, "no clock, randomness, environment or inexact maths", {}};
  return {Status::failed, fmt::format("it uses {}", fmt::join(faults, "; ")), usual_cause};
}

}  // namespace kithost::cli::verify
