#include <fmt/format.h>

#include <utility>

#include "authoring/host.hpp"
#include "manifest/discovery.hpp"
#include "signatures.hpp"
#include "subcommands.hpp"

namespace kithost::cli {
namespace {

namespace fs = std::filesystem;

void show_heading(Invocation& invocation, std::string_view heading) {
  invocation.print("");
  invocation.print(heading);
}

void show_entry(Invocation& invocation, std::string_view entry, std::string_view summary) {
  invocation.print(fmt::format("  {}", entry));
  if (!summary.empty()) invocation.print(fmt::format("      {}", summary));
}

void show_declarations(Invocation& invocation, const Manifest& kit) {
  kh_kind shown = 0;
  for (const Declaration& declaration : kit.declarations) {
    if (declaration.is_lifecycle && kit.id != host_id) continue;
    if (std::exchange(shown, declaration.kind) != declaration.kind)
      show_heading(invocation, heading_of(shown));
    show_entry(invocation, signature(declaration) + marks_of(declaration), declaration.summary);
    if (declaration.refusals.empty()) continue;
    invocation.print(fmt::format("      Refuses with {}.", fmt::join(declaration.refusals, ", ")));
  }
}

}  // namespace

ManifestPtr find_kit(Invocation& invocation, const std::string& kit, const std::string& game) {
  std::vector<fs::path> paths = invocation.host().kit_paths(invocation.kit_paths());
  std::vector<fs::path> plugin_paths{invocation.host().bundled_plugins()};
  if (!game.empty()) {
    const fs::path folder = find_game(*disk_files(), game, invocation.diagnostics);
    if (folder.empty()) return nullptr;
    paths.insert(paths.begin(), folder / "kits");
    plugin_paths.insert(plugin_paths.begin(), folder / "plugins");
  }
  paths.insert(paths.end(), plugin_paths.begin(), plugin_paths.end());
  KitIndex index(disk_files(), std::move(paths));
  std::error_code ignored;
  const bool is_path =
      kit.find('/') != std::string::npos || (!index.contains(kit) && fs::exists(kit, ignored));
  if (is_path) return read_manifest(*disk_files(), kit, invocation.diagnostics);
  return index.load({kit, {}, {}}, "", invocation.diagnostics);
}

void kit_show(Invocation& invocation, const std::string& kit, const std::string& game,
              bool as_markdown) {
  const ManifestPtr manifest = kit == host_id ? host_manifest() : find_kit(invocation, kit, game);
  if (!manifest) return;
  invocation.put("kit", manifest->source);
  invocation.put("folder", manifest->folder.string());
  if (as_markdown) return print_reference(invocation, *manifest);

  invocation.print(fmt::format("{} {}", manifest->id, manifest->version.to_string()));
  if (!manifest->summary.empty()) invocation.print(manifest->summary);
  if (!manifest->folder.empty()) invocation.print("in " + manifest->folder.string());
  for (const std::string& line : relations_of(*manifest)) invocation.print(line);
  const std::vector<ConfigKey> keys = config_keys(*manifest);
  if (!keys.empty()) show_heading(invocation, "config");
  for (const ConfigKey& key : keys) show_entry(invocation, key.signature, key.description);
  show_declarations(invocation, *manifest);
  const std::vector<const Member*> codes = manifest->source["diagnostics"].members_as_written();
  if (!codes.empty()) show_heading(invocation, "diagnostics");
  for (const Member* code : codes) show_entry(invocation, code->key, code->value.as_text());
}

}  // namespace kithost::cli
