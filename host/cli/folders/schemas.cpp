// JSON Schemas by which an editor completes and checks a game's YAML.

#include "folders/schemas.hpp"

#include <fmt/core.h>

#include "authoring/host.hpp"
#include "folders/subcommands.hpp"
#include "project/document_schemas.hpp"
#include "yaml/editor.hpp"

namespace kithost::cli {
namespace {

namespace fs = std::filesystem;

// Hidden, so that it is never taken for the author's own work, and can be replaced whole.
constexpr std::string_view schemas_folder = ".schemas";
constexpr std::string_view settings_file = ".vscode/settings.json";

void write_schema(OutputFolder& output, const std::string& file, Value schema) {
  schema.set("$schema", "http://json-schema.org/draft-07/schema#");
  output.write(file, to_json(schema, 2) + "\n");
}

void write_game_schema(OutputFolder& output, const Catalog& catalog) {
  Value game = game_document_schema();
  Value& kits = *game.find("properties")->find("kits");
  Value listings = Value::map();
  for (const ManifestPtr& kit : catalog.manifests().subspan(1)) {
    // A file of its own keeps "#/definitions/x" pointing within the config's schema.
    const std::string file = fmt::format("config.{}.json", kit->id);
    write_schema(output, fmt::format("{}/{}", schemas_folder, file), config_schema_of(*kit));
    Value& listing = listings.set(kit->id, kits["additionalProperties"]);
    listing.set("description", kit->summary);
    listing.find("properties")->set("config", Value::map({{"$ref", file}}));
  }
  kits.set("properties", std::move(listings));
  write_schema(output, game_schema_file(), std::move(game));
}

Value patterns_of(const Declaration& kind) {
  Value patterns = Value::list();
  for (const char* extension : {"yaml", "yml"}) {
    patterns.push_back(kind.folder.empty()
                           ? fmt::format("content/{}.{}", kind.file, extension)
                           : fmt::format("content/{}/*.{}", kind.folder, extension));
  }
  return patterns;
}

/// False when the user's own settings cannot be edited.
bool write_settings(OutputFolder& output, const fs::path& game, const Value& patterns) {
  const fs::path file = game / settings_file;
  std::error_code ignored;
  if (fs::is_symlink(file, ignored)) return false;  // Other projects may share it.
  if (!fs::exists(file, ignored)) {
    output.write(settings_file, to_json(Value::map({{"yaml.schemas", patterns}}), 2) + "\n");
    return true;
  }
  Diagnostics faults;
  auto editor = DocumentEditor::open(read_bytes(file), Syntax::json, file.string(), faults);
  if (!editor) return false;
  const Value before = editor->value()["yaml.schemas"];
  for (const Member& old : before.members()) {
    if (old.key.starts_with(schemas_folder) && patterns.find(old.key) == nullptr)
      editor->remove({"yaml.schemas", old.key}, faults);
  }
  for (const Member& each : patterns.members()) {
    if (before.find(each.key) == nullptr)
      editor->set({"yaml.schemas", each.key}, each.value, faults);
  }
  if (!faults.has_errors()) output.write(settings_file, editor->bytes());
  return !faults.has_errors();
}

}  // namespace

std::string game_schema_file() { return fmt::format("{}/game.json", schemas_folder); }

std::string migrations_schema_file() {
  return fmt::format("{}/content.migrations.json", schemas_folder);
}

std::string schema_file(const Declaration& kind) {
  return fmt::format("{}/content.{}.json", schemas_folder, kind.qualified_name());
}

std::vector<fs::path> add_schemas(OutputFolder& output, const Project& project,
                                  Diagnostics& diagnostics) {
  write_game_schema(output, project.catalog);
  Value patterns = Value::map({{game_schema_file(), Value::list({"game.yaml", "game.yml"})}});
  for (const Declaration* kind : project.catalog.all(KH_KIND_CONTENT)) {
    Value schema = schema_of(project.catalog, *kind);
    if (!kind->folder.empty() && schema["properties"].find("id") == nullptr) {
      Value properties = schema["properties"];
      properties.set("id", Value::map({{"type", Value::list({"string", "integer"})},
                                       {"description", "By default the file's name."}}));
      schema.set("properties", std::move(properties));
    }
    write_schema(output, schema_file(*kind), std::move(schema));
    patterns.set(schema_file(*kind), patterns_of(*kind));
  }
  const std::string migrations = migrations_schema_file();
  write_schema(output, migrations, migrations_document_schema());
  patterns.set(migrations, Value::list({"content/migrations.yaml", "content/migrations.yml"}));

  std::vector<fs::path> replaced;
  if (write_settings(output, project.folder, patterns)) {
    replaced.emplace_back(settings_file);
  } else {
    diagnostics.warning("cannot-edit", Location::of_path((project.folder / settings_file).string()),
                        "this is a link, or not plain JSON, so it is left as it is",
                        "`kithost docs creating#editors` shows how a file names its own schema");
  }
  std::error_code ignored;
  for (const auto& old : fs::directory_iterator(project.folder / schemas_folder, ignored)) {
    const std::string name = old.path().filename();
    if (name == "game.json" || name.starts_with("config.") || name.starts_with("content."))
      replaced.push_back(fs::path(schemas_folder) / name);
  }
  return replaced;
}

// Faults in content are passed over, since an editor's help is most wanted while there are some.
void write_schemas(Invocation& invocation, const std::string& game) {
  const std::vector<fs::path> kit_paths = invocation.host().kit_paths(invocation.kit_paths());
  read_game_kits(disk_files(), game, kit_paths, invocation.diagnostics);
  if (invocation.diagnostics.has_errors()) return;
  Diagnostics ignored;
  const PluginOptions plugins{.bundled = invocation.host().bundled_plugins(),
                              .reads_data_only = true};
  const Project project = read_project(disk_files(), game, kit_paths, {}, ignored, &plugins);

  OutputFolder output(project.folder);
  output.commit(add_schemas(output, project, invocation.diagnostics));
  const std::string folder = (project.folder / schemas_folder).string();
  invocation.put("folder", folder);
  invocation.print("wrote " + folder);
}

}  // namespace kithost::cli
