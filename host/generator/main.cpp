// Writes a kit's C, C++ and Rust declarations from its manifest. `kithost_add_kit` runs it.

#include <fmt/format.h>

#include <fstream>
#include <iterator>

#include "manifest/discovery.hpp"
#include "model.hpp"
#include "platform/folders.hpp"
#include "yaml/yaml_file_system.hpp"

namespace {

namespace fs = std::filesystem;
using namespace kithost;

// A file that would not change is left alone, so that nothing is rebuilt for it.
void write_if_changed(const fs::path& path, const std::string& text) {
  std::ifstream old(path, std::ios::binary);
  if (old && std::string(std::istreambuf_iterator<char>(old), {}) == text) return;
  std::ofstream file(path, std::ios::binary);
  if (!(file << text).flush()) {
    throw Error("unwritable-file", Location::of_path(path.string()), "this file cannot be written");
  }
}

std::string make_escaped(const fs::path& path) {
  std::string escaped;
  for (const char c : fs::absolute(path).string()) {
    if (c == ' ' || c == '#') escaped += '\\';
    if (c == '$') escaped += '$';
    escaped += c;
  }
  return escaped;
}

std::string dependency_rule(const generator::Model& model, const fs::path& target) {
  std::string rule = make_escaped(target) + ":";
  for (const ManifestPtr& manifest : model.catalog.manifests()) {
    if (manifest->id != host_id)
      rule += " " + make_escaped(manifest_file(YamlFileSystem(), manifest->folder));
  }
  return rule + "\n";
}

void generate(const fs::path& kit_folder, std::string_view library, const fs::path& out,
              const std::vector<fs::path>& kit_paths) {
  Diagnostics diagnostics;
  const auto model = generator::read_model(kit_folder, kit_paths, diagnostics);
  const std::string cpp = model ? write_cpp_header(*model, diagnostics) : "";
  if (model && model->kit->library != library && "lib" + model->kit->library != library) {
    diagnostics.error("missing-library", model->kit->source["library"].location,
                      fmt::format("the build makes {}.so, which is not this library", library),
                      fmt::format("pass `LIBRARY {}` to kithost_add_kit", model->kit->library));
  }
  if (diagnostics.has_errors()) throw Error(diagnostics);
  fmt::print(stderr, "{}", render(diagnostics));

  fs::create_directories(out);
  write_if_changed(out / "kit.hpp", cpp);
  write_if_changed(out / "kit.h", write_c_header(*model));
  write_if_changed(out / "kit.rs", write_rust_module(*model));
  write_if_changed(out / "api.rs", write_rust_api(*model));
  write_if_changed(out / "kit.d", dependency_rule(*model, out / "kit.hpp"));
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 4) {
    std::fputs(
        "usage: kithost-generate KIT_DIR LIBRARY OUT_DIR [KIT_PATH...]\n"
        "Writes kit.h, kit.hpp, api.rs and kit.rs in OUT_DIR. It looks for dependencies in each\n"
        "KIT_PATH, and then among the bundled kits.\n",
        stderr);
    return 2;
  }
  try {
    std::vector<fs::path> kit_paths(argv + 4, argv + argc);
    kit_paths.push_back(own_prefix() / "lib/kithost/kits");
    generate(argv[1], argv[2], argv[3], kit_paths);
    return 0;
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    std::fputs("\n", stderr);
    return 1;
  }
}
