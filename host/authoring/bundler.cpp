#include "authoring/bundler.hpp"

#include <fmt/core.h>

#include <array>
#include <mutex>

#include "authoring/folder_environment.hpp"
#include "authoring/trust.hpp"
#include "platform/atomic_file.hpp"
#include "platform/folders.hpp"
#include "project/bundle_index.hpp"
#include "project/imports.hpp"
#include "runtime/game.hpp"

namespace kithost {

namespace {

namespace fs = std::filesystem;

struct NotedImport {
  BundleIndex::Import import;  ///< With no `result` yet, and `written` as a whole path.
  Value result;
};

class NotingFileSystem final : public YamlFileSystem {
 public:
  std::optional<Value> read_document(const Path& path, Diagnostics& diagnostics) const override {
    std::optional<Value> document = YamlFileSystem::read_document(path, diagnostics);
    const std::scoped_lock lock(mutex);
    if (document) documents.insert_or_assign(path, *document);
    return document;
  }

  mutable std::mutex mutex;
  mutable std::map<Path, Value> documents;
};

class NotingEnvironment final : public FolderEnvironment {
 public:
  using FolderEnvironment::FolderEnvironment;

  [[nodiscard]] FileSystemPtr files() const override { return noted; }
  [[nodiscard]] std::vector<fs::path> kit_paths(std::vector<fs::path> /*extra*/) const override {
    return {};
  }
  [[nodiscard]] PluginOptions plugin_options() const override { return {}; }
  [[nodiscard]] ManifestCache* manifests() const override { return nullptr; }
  void log(const LogRecord& /*record*/) const override {}  // The game has said it all once.

  // One at a time, to learn which files each has read.
  void import(const Game& game, Project& project, std::span<ImportJob* const> jobs,
              Diagnostics& diagnostics, CrashContext* crash_context) const override {
    for (ImportJob* const& job : jobs) {
      const Location written = (*job->document)[file_key].location;
      BundleIndex::Import import{job->kind->qualified_name(), {}, *job->document, {}, {}};
      auto earlier_files = std::exchange(project.files, {});
      FolderEnvironment::import(game, project, {&job, 1}, diagnostics, crash_context);
      for (const auto& [key, file] : project.files) import.reads.push_back(key);
      project.files.merge(earlier_files);
      if (!job->is_done || !written.file) continue;
      import.written = written.file->path;
      imports.push_back({std::move(import), *job->document});
    }
  }

  std::shared_ptr<NotingFileSystem> noted = std::make_shared<NotingFileSystem>();
  mutable std::vector<NotedImport> imports;
};

/// The indexes of a bundle's parts, as they are filled.
class Parts {
 public:
  explicit Parts(const Project& project) {
    indexes_[project.folder];
    for (const ManifestPtr& kit : project.catalog.manifests().subspan(1)) indexes_[kit->folder];
  }

  /// The index of the innermost part around a file, and the file's path from that part's folder.
  std::pair<BundleIndex*, std::string> locate(const fs::path& file) {
    for (fs::path folder = file.parent_path(); folder.has_relative_path();
         folder = folder.parent_path()) {
      if (const auto found = indexes_.find(folder); found != indexes_.end())
        return {&found->second, file.lexically_relative(folder).generic_string()};
    }
    return {};
  }

  void add_document(const fs::path& path, const Value& document, std::string text) {
    const auto [index, name] = locate(path);
    index->files[name] = {encode_located(document, [](const SourceFile&) { return ""; }),
                          std::move(text)};
  }

  void add_import(NotedImport noted) {
    const auto [index, name] = locate(noted.import.written);
    if (index == nullptr) return;
    noted.import.written = name;
    noted.import.result = encode_located(noted.result, [&, own = index](const SourceFile& file) {
      auto [its_index, its_name] = locate(file.path);
      return its_index == own ? its_name : "";
    });
    index->imports.push_back(std::move(noted.import));
  }

  /// Lists the plain files, and removes the folders that only documents were in.
  void add_plain_files(const fs::path& folder, NativeLibraries libraries) {
    for (const fs::path& path : list_folder(folder)) {
      if (!is_folder(path)) {
        const auto [index, name] = locate(path);
        const bool is_code = is_named_as_a_library(path) && !name.starts_with("content/");
        if (is_code && libraries == NativeLibraries::dropped) {
          fs::remove(path);
        } else {
          index->files[name];
        }
        continue;
      }
      add_plain_files(path, libraries);
      if (indexes_.contains(path)) {
        const auto [outer, name] = locate(path);
        outer->files[fmt::format("{}/{}", name, bundle_index_name)];
      } else {
        std::error_code not_empty;
        fs::remove(path, not_empty);
      }
    }
  }

  void write() const {
    for (const auto& [folder, index] : indexes_) {
      const std::string bytes = write_bundle_index(index);
      write_atomically(folder / bundle_index_name, std::array<std::string_view, 1>{bytes});
    }
  }

 private:
  std::map<fs::path, BundleIndex> indexes_;
};

}  // namespace

void convert_to_bundle(const Host& host, const fs::path& copy, NativeLibraries libraries,
                       CrashContext* crash_context) {
  const fs::path folder = fs::canonical(copy);
  const auto environment = std::make_shared<NotingEnvironment>(host);
  Diagnostics faults;
  GameOptions options{.plugin_faults = Severity::error};
  // Those that are listed as off must be read too.
  Value& enabled = options.mod_choices.set("enabled", Value::map());
  for (const fs::path& plugin : list_folder(folder / bundled_plugins_folder))
    enabled.set(plugin.filename().string(), true);
  const GamePtr game = open_game(environment, folder, options, faults, crash_context);
  if (!game) throw Error(faults);

  Parts parts(game->project);
  for (const auto& [path, document] : environment->noted->documents) {
    const auto text = environment->noted->read_text(path, faults);
    if (!text) throw Error(faults);
    fs::remove(path);
    if (path.parent_path() != folder) {
      parts.add_document(path, document, text->text);
      continue;
    }
    // The game's own file stays a plain one, so that its list of plugins can still be edited.
    const std::string json = to_json(document, 2);
    write_atomically(folder / "game.json", std::array<std::string_view, 2>{json, "\n"});
  }
  for (NotedImport& import : environment->imports) parts.add_import(std::move(import));
  parts.add_plain_files(folder, libraries);
  parts.write();
}

void require_unbundled(const fs::path& folder) {
  if (std::error_code ignored; !fs::exists(folder / bundle_index_name, ignored)) return;
  throw Error("already-bundled", Location::of_path(folder.string()),
              "this is a bundle, which cannot be edited, copied from or bundled again",
              "use the folder that it was made from; `kithost export` writes a bundle's content as "
              "plain files");
}

}  // namespace kithost
