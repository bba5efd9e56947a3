#include "web/kit_module.hpp"

#include <fmt/format.h>
#include <kithost/abi/kit.h>

#include <sstream>

#include "authoring/trust.hpp"
#include "documents/bytes.hpp"
#include "platform/files.hpp"
#include "platform/folders.hpp"
#include "real_paths.hpp"
#include "web/wasm.hpp"

namespace kithost::cli {
namespace {

namespace fs = std::filesystem;

class KitModule {
 public:
  KitModule(const Manifest& kit, const WebAbi& abi) : kit_(kit), abi_(abi), source_(kit.folder) {
    // A kit's build/ has a copy of its manifest, and may be what the game found.
    const fs::path normal = (fs::absolute(kit.folder) / "").lexically_normal().parent_path();
    if (normal.filename() == "build" && has_file(normal.parent_path() / "CMakeLists.txt"))
      source_ = normal.parent_path();
  }

  std::string read() {
    const std::string name = kit_.library + ".wasm";
    file_ = source_ / web_build_folder / name;
    if (!has_file(file_)) file_ = source_ / name;
    if (!has_file(file_)) {
      refuse("missing-library", fmt::format("it has no web build: there is no {} in {} or its {}/",
                                            name, source_.string(), web_build_folder));
    }
    std::string bytes = read_bytes(file_);
    try {
      const WasmFacts facts = inspect_wasm(bytes);
      check_stamp(facts.stamp);
      check_symbols(facts);
    } catch (const Damaged& damage) {
      refuse("bad-library", fmt::format("{} is damaged: {}", file_.string(), damage.what()));
    }
    return bytes;
  }

 private:
  static bool has_file(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
  }

  void check_stamp(const std::string& stamp) const {
    std::istringstream lines(stamp);
    std::string line;
    if (!std::getline(lines, line))
      refuse("bad-library", fmt::format("{} was not built by kithost_add_kit", file_.string()));
    if (line != abi_.toolchain) {
      refuse("abi-mismatch", fmt::format("{} was built with {}, but the web player needs {}",
                                         file_.string(), quoted(line), quoted(abi_.toolchain)));
    }
    // A source that is absent is no fault, since a kit may be given out without its sources.
    for (std::string digest; lines >> digest && lines.ignore() && std::getline(lines, line);) {
      const fs::path source = source_ / line;
      if (way_into(source_, source).empty() || !has_file(source)) continue;
      if (sha256_of(read_bytes(source)) == digest) continue;
      refuse("stale-library",
             fmt::format("{} has changed since {} was built", line, file_.string()));
    }
  }

  void check_symbols(const WasmFacts& facts) const {
    if (!facts.exports.contains(KH_ENTRY_NAME)) {
      refuse("missing-entry", fmt::format("{} does not export {}", file_.string(), KH_ENTRY_NAME));
    }
    std::vector<std::string> lacking;
    for (const std::string& name : facts.imports) {
      if (!abi_.symbols.contains(name) && !facts.exports.contains(name)) lacking.push_back(name);
    }
    if (lacking.empty()) return;
    refuse("bad-library",
           fmt::format("{} needs {}, which the web player does not have", file_.string(),
                       fmt::join(lacking, ", ")),
           "on the web a kit has no files, sockets or threads, and must link all its other "
           "libraries in; `kithost docs web-abi` says what it may use");
  }

  [[nodiscard]] std::string how_to_build() const {
    if (has_file(source_ / "Cargo.toml") || has_file(source_ / ("lib" + kit_.library + ".so")))
      return "only a kit in C or C++ can be built for the web, so leave this one out of the game";
    if (!has_file(source_ / "CMakeLists.txt")) {
      return "get its web build from its author; for one of Kithost's own kits in a checkout, run "
             "`./dev web`";
    }
    const std::string build = shell_word((source_ / web_build_folder).string());
    return fmt::format(
        "with {0} on PATH (see `kithost docs web`), run: emcmake cmake --fresh -S {1} -B {2} "
        "-DKithost_DIR={3} && cmake --build {2} --clean-first",
        abi_.toolchain, shell_word(source_.string()), build,
        shell_word((own_prefix() / "lib/cmake/Kithost").string()));
  }

  [[noreturn]] void refuse(const char* code, const std::string& what, std::string hint = {}) const {
    throw Error(code, kit_.source["library"].location, fmt::format("kit {}: {}", kit_.id, what),
                hint.empty() ? how_to_build() : std::move(hint));
  }

  const Manifest& kit_;
  const WebAbi& abi_;
  fs::path source_;
  fs::path file_;
};

}  // namespace

WebAbi::WebAbi(const fs::path& player) {
  std::istringstream lines(read_bytes(player / "kit-abi.txt"));
  std::getline(lines, toolchain);
  for (std::string name; lines >> name;) symbols.insert(name);
}

std::string read_kit_module(const Manifest& kit, const WebAbi& abi) {
  return KitModule(kit, abi).read();
}

}  // namespace kithost::cli
