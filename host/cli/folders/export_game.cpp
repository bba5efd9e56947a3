// A game as JSON for other engines. docs/export.md specifies it.

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "documents/documents.hpp"
#include "editing/scene_reports.hpp"
#include "folders/export_scenes.hpp"
#include "folders/output_folder.hpp"
#include "folders/subcommands.hpp"
#include "image/assets.hpp"
#include "session/session.hpp"
#include "yaml/yaml.hpp"

namespace kithost::cli {
namespace {

namespace fs = std::filesystem;

constexpr int export_format = 1;
constexpr std::string_view export_file = "export.json";
constexpr std::string_view godot_file = "export.tres";

Value describe_world(const Session& world) {
  Value described = describe_globals(world.world());
  Value& own = described.set("entities", Value::list());
  const Value all = select_entities(world.world());
  for (const Value& entity : all.items()) {
    if (entity["scene"].is_null()) own.push_back(entity);
  }
  return described;
}

void add_documents(const Project& project, Value& whole) {
  Value kits = Value::list();
  for (const ManifestPtr& kit : project.catalog.manifests().subspan(1)) {
    kits.push_back(Value::map({{"id", kit->id},
                               {"version", kit->version.to_string()},
                               {"plugin", project.plugins->loaded(kit->id) != nullptr},
                               {"config", project.configs.at(kit->id)}}));
  }
  whole.set("kits", std::move(kits));
  Value content = Value::map();
  for (const Declaration* kind : project.catalog.all(KH_KIND_CONTENT)) {
    Value& documents =
        content.set(kind->qualified_name(), project.documents[project.catalog.index_of(*kind)]);
    for (Member& each : documents.members()) each.value = as_written(project, *kind, each);
  }
  whole.set("content", std::move(content));
  Value files = Value::map();
  for (const auto& [path, file] : project.files) files.set(path, file->text);
  whole.set("files", std::move(files));
}

/// Gives its name in the export, which for a replacement in another format ends as that one does.
std::string copy_asset(const Project& project, const std::string& file, OutputFolder& output) {
  const fs::path from = project.asset_path(file);
  const Value& patch = project.plugins->asset_patches[file];
  const bool is_converted = from.extension() != fs::path(file).extension();
  std::string name = is_converted ? file + from.extension().string() : file;
  output.copy(from, fs::path("assets") / name, project.home_of_asset(file));  // It checks links.
  if (!patch["overlays"].items().empty())
    output.write(fs::path("assets") / name, encode_png(read_image(project, file)));
  return name;
}

Value copy_assets(const Project& project, OutputFolder& output) {
  Value assets = Value::map();
  std::map<std::string, std::string> copied;
  for (const auto& [id, files] : project.assets) {
    Value& listed = assets.set(id, Value::list());
    for (const std::string& file : files) {
      const auto [name, is_new] = copied.try_emplace(file);
      if (is_new) name->second = copy_asset(project, file, output);
      listed.push_back(name->second);
    }
  }
  return assets;
}

/// Godot leaves all but its own resources out of a finished game, so the JSON also goes in one.
std::string as_godot_resource(std::string_view json) {
  std::string text =
      "[gd_resource type=\"Resource\" format=2]\n\n[resource]\n__meta__ = {\"json\": \"";
  for (const char c : json) {
    if (c == '"' || c == '\\') text += '\\';
    text += c;
  }
  return text + "\"}\n";
}

/// An export may be larger than a document may. So of one that is as it was written, only the last
/// member is parsed, which is `assets`.
std::optional<Value> read_earlier_assets(const fs::path& file) {
  constexpr std::string_view start = "{\n \"kithost\": \"export\",";
  Diagnostics ignored;
  if (read_file_start(file, start.size()) != start) return read_document(file, ignored);
  const std::string text = read_bytes(file);
  const std::size_t assets = text.rfind("\n \"assets\": ");
  if (assets == std::string::npos) return std::nullopt;
  return parse_json(std::string(start) + text.substr(assets), file.string(), ignored);
}

/// What an earlier export wrote there. The other engine's own files beside them are not touched.
std::vector<fs::path> earlier_files(const fs::path& folder) {
  const auto earlier = read_earlier_assets(folder / export_file);
  if (!earlier || (*earlier)["kithost"].as_text() != "export") return {};
  std::vector<fs::path> files = {export_file, godot_file};
  for (const Member& asset : (*earlier)["assets"].members()) {
    for (const Value& name : asset.value.items()) {
      const fs::path file = (fs::path("assets") / name.as_text()).lexically_normal();
      if (*file.begin() == "assets") files.push_back(file);
    }
  }
  return files;
}

}  // namespace

void export_game(Invocation& invocation, const std::string& game, const std::string& folder) {
  allow_output(invocation.confinement(), folder, {export_file, godot_file, "assets"});
  invocation.confinement().allow_reading(fs::path(folder) / export_file);
  const GamePtr opened = invocation.open(game, false, Severity::error);
  if (!opened || invocation.diagnostics.has_errors()) return;
  const Project& project = project_of(*opened);
  require_outside_content(project.folder, folder);
  const Session world(opened, {.crash_context = &invocation.crash_context, .uses_slots = false});
  Value flow = scene_report(*opened, invocation.diagnostics);
  Value scenes = describe_exported_scenes(invocation, world, flow);
  flow.erase("scenes");
  const std::size_t scene_count = scenes.items().size();

  OutputFolder output(folder, &invocation.confinement());
  Value whole = Value::map({{"kithost", "export"},
                            {"format", export_format},
                            {"game", Value::map({{"id", project.id},
                                                 {"version", project.version.to_string()},
                                                 {"hz", std::int64_t{rate_of(*opened)}}})},
                            {"flow", std::move(flow)}});
  whole.set("scenes", std::move(scenes));
  whole.set("world", describe_world(world));
  add_documents(project, whole);
  whole.set("assets", copy_assets(project, output));
  output.write(export_file, to_json(whole, 1) + "\n");
  output.write(godot_file, as_godot_resource(to_json(whole)));
  output.commit(earlier_files(folder));

  const std::string file = (fs::path(folder) / export_file).string();
  invocation.put("file", file);
  invocation.print(fmt::format("exported {} to {}, with {} scene{}", project.id, file, scene_count,
                               scene_count == 1 ? "" : "s"));
}

}  // namespace kithost::cli
