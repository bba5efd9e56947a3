#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "manifest/manifest.hpp"

namespace kithost::cli {

/// In a kit's folder.
inline constexpr std::string_view web_build_folder = "build-web";

/// What the web player asks of kits, and gives them. docs/web-abi.md specifies it.
struct WebAbi {
  explicit WebAbi(const std::filesystem::path& player);

  std::string toolchain;  ///< Such as "emscripten 4.0.9".
  std::set<std::string> symbols;
};

/// The bytes of a kit's web build. Throws Error, which says what to run, unless they would load in
/// the player and are up to date.
std::string read_kit_module(const Manifest& kit, const WebAbi& abi);

}  // namespace kithost::cli
