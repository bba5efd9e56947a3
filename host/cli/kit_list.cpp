#include <fmt/core.h>

#include <algorithm>

#include "authoring/host.hpp"
#include "subcommands.hpp"

namespace kithost::cli {

void kit_list(Invocation& invocation, const std::string& game) {
  const std::vector<ManifestPtr> kits =
      read_game_kits(disk_files(), game, invocation.host().kit_paths(invocation.kit_paths()),
                     invocation.diagnostics);
  std::size_t id_width = 0;
  std::size_t version_width = 0;
  for (const ManifestPtr& kit : kits) {
    id_width = std::max(id_width, kit->id.size());
    version_width = std::max(version_width, kit->version.to_string().size());
  }
  Value listed = Value::list();
  for (const ManifestPtr& kit : kits) {
    const std::string version = kit->version.to_string();
    listed.push_back(Value::map({{"id", kit->id},
                                 {"version", version},
                                 {"summary", kit->summary},
                                 {"folder", kit->folder.string()},
                                 {"native", !kit->library.empty()}}));
    invocation.print(
        fmt::format("{:{}}  {:{}}  {}", kit->id, id_width, version, version_width, kit->summary));
  }
  invocation.put("kits", std::move(listed));
}

}  // namespace kithost::cli
