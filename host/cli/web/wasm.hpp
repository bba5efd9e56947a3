#pragma once

#include <set>
#include <string>
#include <string_view>

namespace kithost::cli {

/// What a WebAssembly module's bytes say, learned without running any of them.
struct WasmFacts {
  std::set<std::string> imports;
  std::set<std::string> exports;
  std::string stamp;  ///< Its custom section "kithost".
};

/// Throws Damaged.
WasmFacts inspect_wasm(std::string_view bytes);

}  // namespace kithost::cli
