#pragma once

#include <kithost/host/catalog.hpp>
#include <kithost/host/manifest.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace kithost::generator {

/// What one kit's headers describe: the kit, the host and the kit's direct dependencies.
struct Model {
  ManifestPtr kit;
  Catalog catalog;
  /// The position of each is its `kh_id`.
  std::vector<const Declaration*> imports;
  /// The imports for which the library must have a function.
  std::vector<const Declaration*> handled;

  [[nodiscard]] std::size_t id_of(const Declaration& declaration) const;
  /// The `kh_import` array's items, one to a line.
  [[nodiscard]] std::string import_table() const;
};

std::optional<Model> read_model(const std::filesystem::path& kit_folder,
                                const std::vector<std::filesystem::path>& kit_paths,
                                Diagnostics& diagnostics);

std::string write_c_header(const Model& model);
std::string write_cpp_header(const Model& model, Diagnostics& diagnostics);

}  // namespace kithost::generator
