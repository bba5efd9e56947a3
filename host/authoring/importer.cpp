#include "authoring/importer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "authoring/trust.hpp"
#include "manifest/strings.hpp"
#include "runtime/interfaces/import_interface.hpp"
#include "runtime/runtime.hpp"

namespace kithost {
namespace {

namespace fs = std::filesystem;

/// What the loader needs of a manifest, with the kind's importer as its library.
Manifest importer_manifest(const Manifest& kit, const Declaration& kind) {
  Manifest importer;
  importer.id = kit.id;
  importer.folder = kit.folder;
  importer.library = kind.importer;
  importer.abi_major = kit.abi_major;
  importer.abi_minor = kit.abi_minor;
  importer.source = Value::map({{"library", kind.source["importer"]}, {"abi", kit.source["abi"]}});
  return importer;
}

/// The same trusted bytes, with the importer as the library to load. None if it is not among them.
std::optional<NativeCode> select_importer(NativeCode code, const Manifest& importer) {
  for (const fs::path& file : library_candidates(importer)) {
    code.main = file.lexically_relative(importer.folder).generic_string();
    if (!code.libraries.contains(code.main)) continue;
    code.sha256 += code.main;  // The cache knows a library by this.
    return code;
  }
  return std::nullopt;
}

std::shared_ptr<const Library> load_importer(const ImportTools& tools, const Project& project,
                                             const Declaration& kind, Diagnostics& diagnostics) {
  const Manifest& kit = *project.catalog.manifest(kind.kit);
  const Manifest importer = importer_manifest(kit, kind);
  const Plugin* plugin = project.plugins->loaded(kit.id);
  if (plugin != nullptr ? plugin->is_bundled : installed_in(kit).empty())
    return tools.libraries->load(*project.file_system, importer, nullptr,
                                 tools.game->options.libraries_in_place, diagnostics);

  const auto trusted =
      plugin != nullptr && plugin->code ? plugin->code : trusted_code(kit, diagnostics);
  if (!trusted || !tools.confinement->admit(*tools.game, project, kit, *trusted, diagnostics))
    return nullptr;
  if (const auto code = select_importer(*trusted, importer))
    return tools.libraries->load(*project.file_system, importer, &*code, false, diagnostics);
  diagnostics.error(
      "missing-library", kind.source["importer"].location,
      fmt::format("kit {}: there is no {}.so among the plugin's libraries", kit.id, kind.importer),
      "put it beside the plugin's own library, and trust the plugin again");
  return nullptr;
}

bool check_importer(const Library& library, const Declaration& kind, Diagnostics& diagnostics) {
  const kh_kit& code = library.code;
  if (code.compile != nullptr && code.imports.count == 0 && code.handlers.count == 0) return true;
  diagnostics.error("bad-library", kind.source["importer"].location,
                    fmt::format("kit {}: {} is not an importer", kind.kit, library.file.string()),
                    "define its entry with KITHOST_IMPORTER, and not with KITHOST_KIT");
  return false;
}

/// No documents and no config, so that a result depends only on the files that were read.
void make_empty_game(Game& game, const Project& project) {
  Project& own = game.project;
  own.file_system = project.file_system;
  own.folder = project.folder;
  own.catalog = project.catalog;
  own.plugins = project.plugins;
  own.assets = project.assets;
  own.asset_homes = project.asset_homes;
  own.files = project.files;
  own.documents.assign(own.catalog.all(KH_KIND_CONTENT).size(), Value::map());
  for (const auto& [id, config] : project.configs)
    own.configs.emplace(id, Value::map()).first->second.location = config.location;

  for (const ManifestPtr& manifest : own.catalog.manifests()) {
    game.kit_indexes.emplace(manifest->id, static_cast<std::uint32_t>(game.kits.size()));
    game.kits.push_back({.manifest = manifest.get(), .name = hash_name(manifest->id)});
  }
  Diagnostics unheard;  // The real game reports these.
  game.components = link_components(own.catalog, unheard);
  game.periods.resize(own.catalog.all(KH_KIND_SYSTEM).size());
}

void run_importer(const ImportTools& tools, Project& project, ImportQueue& queue,
                  Diagnostics& diagnostics) {
  const Declaration& kind = *queue.jobs.front()->kind;
  const Place loading{kind.kit.c_str(), "static initialisers", ""};
  if (tools.crash_context != nullptr) tools.crash_context->place = &loading;
  const auto library = load_importer(tools, project, kind, diagnostics);
  if (tools.crash_context != nullptr) tools.crash_context->place = nullptr;
  if (!library || !check_importer(*library, kind, diagnostics)) return;

  Game game(tools.game->environment, {});
  make_empty_game(game, project);
  const std::uint32_t index = game.kit_index(kind.kit);
  game.kits[index].code = library->code;
  Runtime runtime(game, game.names, tools.crash_context);
  runtime.compiling = &game;
  runtime.reports = &diagnostics;
  runtime.imports = &queue;
  runtime.compile(index);
  project.files = game.project.files;
}

void report_skipped_jobs(const ImportQueue& queue, Diagnostics& diagnostics) {
  for (const ImportJob* job : queue.jobs) {
    if (job->is_done) continue;
    diagnostics.error("kit-failed", (*job->document)["file"].location,
                      fmt::format("the importer of {} gave neither a document nor an error for {}",
                                  job->kind->kit, quoted(job->id)),
                      "this is a bug in the kit's code, for its author to fix");
  }
}

}  // namespace

void run_importers(const ImportTools& tools, Project& project, std::span<ImportJob* const> jobs,
                   Diagnostics& diagnostics) {
  std::map<std::pair<std::string_view, std::string_view>, ImportQueue> queues;
  for (ImportJob* job : jobs) queues[{job->kind->kit, job->kind->importer}].jobs.push_back(job);
  for (auto& [importer, queue] : queues) {
    const std::size_t errors = diagnostics.error_count();
    run_importer(tools, project, queue, diagnostics);
    if (diagnostics.error_count() == errors) report_skipped_jobs(queue, diagnostics);
    if (diagnostics.error_count() > errors) project.faulty_kits.emplace(importer.first);
  }
}

std::vector<fs::path> find_importers(const Manifest& kit) {
  std::vector<fs::path> files;
  for (const Declaration& kind : kit.declarations) {
    if (kind.importer.empty()) continue;
    const std::vector<fs::path> candidates = library_candidates(importer_manifest(kit, kind));
    const auto found = std::ranges::find_if(candidates, [](const fs::path& file) {
      std::error_code ignored;
      return fs::exists(file, ignored);
    });
    if (found != candidates.end() && std::ranges::count(files, *found) == 0)
      files.push_back(*found);
  }
  return files;
}

}  // namespace kithost
