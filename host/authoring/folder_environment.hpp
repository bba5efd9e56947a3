#pragma once

#include "authoring/host.hpp"
#include "manifest/manifest_cache.hpp"
#include "runtime/environment.hpp"
#include "yaml/yaml_file_system.hpp"

namespace kithost {

struct Host::Shared {
  HostOptions options;
  LibraryCache libraries;
  ManifestCache manifests;
};

/// What the tools give the player: YAML, importers, the user's trust, and the user's folders.
/// A game keeps its environment, so a reload finds the documents that were parsed before.
class FolderEnvironment : public Environment {
 public:
  explicit FolderEnvironment(Host host) : host_(std::move(host)) {}

  [[nodiscard]] FileSystemPtr files() const override { return files_; }
  std::shared_ptr<const Library> load_kit(const Game& game, const Manifest& kit,
                                          Diagnostics& diagnostics) const override;
  void log(const LogRecord& record) const override { host_.log(record); }
  [[nodiscard]] std::vector<std::filesystem::path> kit_paths(
      std::vector<std::filesystem::path> extra) const override {
    return host_.kit_paths(std::move(extra));
  }
  [[nodiscard]] PluginOptions plugin_options() const override { return host_.plugin_options(); }
  [[nodiscard]] ManifestCache* manifests() const override { return &host_.shared_->manifests; }
  void import(const Game& game, Project& project, std::span<ImportJob* const> jobs,
              Diagnostics& diagnostics, CrashContext* crash_context) const override;
  [[nodiscard]] std::shared_ptr<Storage> open_saves(const Project& project) const override;
  [[nodiscard]] std::shared_ptr<Storage> open_settings() const override;

 private:
  Host host_;
  FileSystemPtr files_ = std::make_shared<YamlFileSystem>();
};

}  // namespace kithost
