#include <fmt/core.h>

#include <algorithm>

#include "authoring/bundler.hpp"
#include "authoring/host.hpp"
#include "documents/documents.hpp"
#include "folders/schemas.hpp"
#include "folders/subcommands.hpp"
#include "manifest/discovery.hpp"
#include "web/kit_module.hpp"
#include "yaml/editor.hpp"

namespace kithost::cli {
namespace {

namespace fs = std::filesystem;

fs::path find_model(Invocation& invocation, const std::string& from) {
  const fs::path games = shared_part("games");
  std::vector<std::string> bundled;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(games, ignored)) {
    if (entry.is_directory(ignored)) bundled.push_back(entry.path().filename());
  }
  std::ranges::sort(bundled);
  if (std::ranges::find(bundled, from) != bundled.end()) return games / from;
  if (fs::exists(from, ignored)) return find_game(*disk_files(), from, invocation.diagnostics);
  throw Error("missing-game", {},
              fmt::format("{} is neither a bundled game nor a folder", quoted(from)),
              suggest(from, bundled));
}

/// Of the game's own kits or plugins, what builds them and what was built, but not the leavings.
void copy_kits(OutputFolder& output, const fs::path& model, const fs::path& place) {
  std::error_code ignored;
  for (const auto& kit : fs::directory_iterator(model / place, ignored)) {
    if (is_litter(kit.path()) || manifest_file(*disk_files(), kit.path()).empty()) continue;
    const fs::path to = place / kit.path().filename();
    for (const auto& part : fs::directory_iterator(kit.path(), ignored)) {
      const fs::path name = part.path().filename();
      if (name != "build" && name != web_build_folder && name != "target" && !is_litter(name))
        output.copy(part.path(), to / name, kit.path());
    }
    const auto copy_built = [&](std::string_view built, const char* extension) {
      for (const auto& file : fs::directory_iterator(kit.path() / built, ignored)) {
        if (file.path().extension() == extension)
          output.copy(file.path(), to / built / file.path().filename(), kit.path());
      }
    };
    for (const std::string_view built : library_folders) copy_built(built, ".so");
    copy_built(web_build_folder, ".wasm");
  }
}

/// Gives the copy's name.
std::string copy_game_file(OutputFolder& output, const Project& project, const std::string& id) {
  const fs::path& model = project.folder;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(model, ignored)) {
    const std::optional<Syntax> syntax = syntax_of(entry.path());
    if (!syntax || entry.path().stem() != "game") continue;
    Diagnostics faults;
    auto editor = DocumentEditor::open(read_bytes(entry.path()), *syntax, entry.path(), faults);
    if (!editor || !editor->set({"id"}, id, faults)) throw Error(faults);
    if (project.title != project.id && !editor->set({"title"}, id, faults)) throw Error(faults);
    output.write(entry.path().filename(), editor->bytes());
    return entry.path().filename();
  }
  throw Error("missing-game", Location::of_path(model.string()), "this folder cannot be listed");
}

/// Adds the comment by which any editor that runs the YAML language server finds a file's schema.
void name_schema(OutputFolder& output, const fs::path& file, const fs::path& schema) {
  constexpr std::string_view mark = "# yaml-language-server:";
  if (syntax_of(file) != Syntax::yaml) return;
  const std::string bytes = read_bytes(output.stage() / file);
  const bool is_plain =
      is_utf8(bytes) && !bytes.starts_with("\xef\xbb\xbf") && bytes.find('\0') == std::string::npos;
  if (!is_plain || bytes.find(mark) != std::string::npos) return;
  output.write(file, fmt::format("{} $schema={}{}{}", mark,
                                 schema.lexically_relative(file.parent_path()).string(),
                                 bytes.find("\r\n") == std::string::npos ? "\n" : "\r\n", bytes));
}

void name_schemas(OutputFolder& output, const Project& project) {
  if (const fs::path file = "content/migrations.yaml"; fs::exists(project.folder / file))
    name_schema(output, file, migrations_schema_file());
  for (const Declaration* kind : project.catalog.all(KH_KIND_CONTENT)) {
    for (const Member& document : project.documents[project.catalog.index_of(*kind)].members()) {
      if (!document.value.location.file) continue;
      const fs::path file =
          fs::path(document.value.location.file->path).lexically_relative(project.folder);
      if (!file.empty() && *file.begin() == "content")
        name_schema(output, file, schema_file(*kind));
    }
  }
}

}  // namespace

void new_game(Invocation& invocation, const std::string& folder, const std::string& from) {
  require_unused(folder);
  const fs::path model = find_model(invocation, from);
  if (model.empty()) return;
  require_unbundled(model);
  require_outside_content(model, folder);
  // No library is loaded, so copying a stranger's game runs none of its code.
  const PluginOptions plugins{.bundled = invocation.host().bundled_plugins(),
                              .reads_data_only = true};
  Project project =
      read_project(disk_files(), model, invocation.host().kit_paths(invocation.kit_paths()), {},
                   invocation.diagnostics, &plugins);
  if (invocation.diagnostics.has_errors()) return;

  const std::string id = name_of_folder(folder);
  if (!is_utf8(id))
    throw Error("bad-encoding", Location::of_path(folder), "this name is not UTF-8");
  OutputFolder output(folder);
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(model, ignored)) {
    const fs::path name = entry.path().filename();
    if (name == "content" || is_licence(name)) output.copy(entry.path(), name, model);
  }
  for (const char* place : {"kits", "plugins"}) copy_kits(output, model, place);
  name_schema(output, copy_game_file(output, project, id), game_schema_file());
  name_schemas(output, project);
  if (!fs::exists(fs::path(folder) / ".gitignore", ignored))
    output.write(".gitignore", "saved/\nkits/*/build/\nkits/*/build-web/\nkits/*/target/\n");
  project.folder = folder;
  output.commit(add_schemas(output, project, invocation.diagnostics));

  invocation.put("id", id);
  invocation.put("folder", folder);
  invocation.print(fmt::format("made the game {} in {}", id, folder));
  invocation.print(fmt::format("play it: kithost play {} --watch", shell_word(folder)));
}

}  // namespace kithost::cli
