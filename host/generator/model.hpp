#pragma once

#include <kithost/generator/identifiers.hpp>

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "manifest/catalog.hpp"
#include "manifest/manifest.hpp"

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
  [[nodiscard]] std::string layout_of(const Declaration& declaration) const;
  /// The `kh_import` array's items, one to a line.
  [[nodiscard]] std::string import_table() const;
};

/// KIT_KIND_NAME for each import, as C needs: it has no namespaces, and a name may be of several
/// kinds. Declarations are named first, so that the structs of results and items give way to them.
struct FlatNames {
  explicit FlatNames(const Model& model);

  /// The constant and the code of each refusal that the callee's kit has not had before.
  std::vector<std::pair<std::string, std::string>> new_refusals(const Declaration& callee);

  Scope scope;
  std::vector<std::string> records;  ///< These two are by `kh_id`.
  std::vector<std::string> ids;
  std::set<std::pair<std::string, std::string>> refusals;
};

/// A declaration's struct in C++ and Rust. A verb may share its name with the event or hook that it
/// raises, which then gains its kind.
std::string type_name_of(const Manifest& kit, const Declaration& declaration);

struct NameConstants {
  std::string_view space;
  std::set<std::string> names;
};
/// The kit's refusal codes, and the choices of its fields.
std::vector<NameConstants> name_constants_of(const Manifest& kit);

/// A line for C++ or Rust, or nothing for an empty summary.
std::string doc_comment(std::string_view summary);

/// The member of `kh_handler` that suits the kind.
std::string_view handler_member(kh_kind kind);

std::optional<Model> read_model(const std::filesystem::path& kit_folder,
                                const std::vector<std::filesystem::path>& kit_paths,
                                Diagnostics& diagnostics);

std::string write_c_header(const Model& model);
/// For the raw bindings.
std::string write_rust_module(const Model& model);
/// For the safe API.
std::string write_rust_api(const Model& model);
std::string write_cpp_header(const Model& model, Diagnostics& diagnostics);

}  // namespace kithost::generator
