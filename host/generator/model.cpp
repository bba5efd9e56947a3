#include "model.hpp"

#include <fmt/format.h>
#include <kithost/generator/identifiers.hpp>

#include <algorithm>

#include "manifest/discovery.hpp"
#include "manifest/referred_kinds.hpp"
#include "yaml/yaml_file_system.hpp"

namespace kithost::generator {
namespace {

std::vector<ManifestPtr> read_dependencies(const Manifest& kit, KitIndex& index,
                                           Diagnostics& diagnostics) {
  std::vector<Dependency> wanted = kit.required;
  for (const Dependency& dependency : kit.optional) {
    if (index.contains(dependency.id)) wanted.push_back(dependency);
  }
  std::vector<ManifestPtr> found;
  for (const Dependency& dependency : wanted) {
    if (dependency.id == kit.id) continue;  // The host reports this as a cycle.
    ManifestPtr manifest = index.load(dependency, kit.id, diagnostics);
    if (!manifest) continue;
    if (!dependency.range.contains(manifest->version)) {
      diagnostics.error("version-mismatch", dependency.location,
                        fmt::format("{} needs {} {}, but {} has version {}", kit.id, dependency.id,
                                    dependency.range.text(), manifest->folder.string(),
                                    manifest->version.to_string()),
                        "widen the range, or put a matching version under KIT_PATHS");
    }
    found.push_back(std::move(manifest));
  }
  return found;
}

// Only what no game could open is an error here. An optional kit that the build cannot find may
// have any kind, and one that makes a name ambiguous may be absent from the game.
void check_referred_kinds(const Manifest& kit, const Catalog& catalog, Diagnostics& diagnostics) {
  const bool sees_all = std::ranges::all_of(
      kit.optional, [&](const Dependency& each) { return catalog.manifest(each.id) != nullptr; });
  for (const Reference& reference : referred_kinds(kit)) {
    if (reference.role != Reference::Role::refers_to || reference.kind == "asset") continue;
    const bool is_bare = reference.kind.find('.') == std::string::npos;
    if (is_bare ? !sees_all : catalog.is_of_absent_kit(reference.kind, kit)) continue;
    const Lookup lookup = catalog.resolve(KH_KIND_CONTENT, reference.kind, &kit);
    if (lookup.code != "ambiguous-name") lookup.or_report(reference.location, diagnostics);
  }
}

std::string flat_name(const Declaration& declaration) {
  if (declaration.kind == KH_KIND_STATE) return identifier(declaration.kit + "_state");
  const std::string_view kind = kind_name(declaration.kind);
  return identifier(
      fmt::format("{}_{}_{}", declaration.kit, kind.substr(0, kind.find(' ')), declaration.name));
}

void collect_names(const RecordType& record, std::set<std::string>& names) {
  for (const Field& field : record.fields()) {
    if (field.item) collect_names(*field.item, names);
    if (field.type != KH_TYPE_NAME) continue;
    for (const Value& choice : field.schema_source["enum"].items()) names.emplace(choice.as_text());
  }
}

}  // namespace

std::string type_name_of(const Manifest& kit, const Declaration& declaration) {
  if (declaration.kind == KH_KIND_STATE) return "State";
  if (declaration.kind == KH_KIND_CONTENT) return struct_name(declaration.name + "-content");
  const auto is_namesake = [&](const Declaration& other) {
    const bool takes_precedence = other.kind == KH_KIND_VERB || other.kind == KH_KIND_COMPONENT ||
                                  other.kind == KH_KIND_EVENT;
    return takes_precedence && other.kind != declaration.kind &&
           fold_name(other.name) == fold_name(declaration.name);
  };
  const bool gives_way = (declaration.kind == KH_KIND_EVENT || declaration.kind == KH_KIND_HOOK) &&
                         std::ranges::any_of(kit.declarations, is_namesake);
  return struct_name(gives_way ? fmt::format("{}-{}", declaration.name, kind_name(declaration.kind))
                               : declaration.name);
}

std::vector<NameConstants> name_constants_of(const Manifest& kit) {
  std::set<std::string> refusals;
  std::set<std::string> choices;
  for (const Declaration& declaration : kit.declarations) {
    refusals.insert(declaration.refusals.begin(), declaration.refusals.end());
    collect_names(*declaration.record, choices);
    collect_names(*declaration.result, choices);
  }
  return {{"refusals", std::move(refusals)}, {"names", std::move(choices)}};
}

std::string doc_comment(std::string_view summary) {
  return summary.empty() ? "" : fmt::format("/// {}\n", comment_text(summary));
}

FlatNames::FlatNames(const Model& model) {
  for (const Declaration* each : model.imports) {
    records.push_back(scope.unique(flat_name(*each)));
    ids.push_back(scope.unique(upper_case(records.back())));
  }
}

std::vector<std::pair<std::string, std::string>> FlatNames::new_refusals(
    const Declaration& callee) {
  std::vector<std::pair<std::string, std::string>> found;
  for (const std::string& code : callee.refusals) {
    if (refusals.emplace(callee.kit, code).second)
      found.emplace_back(scope.unique(upper_case(callee.kit + "_refusal_" + code)), code);
  }
  return found;
}

std::string_view handler_member(kh_kind kind) {
  if (kind == KH_KIND_SYSTEM) return "system";
  return kind == KH_KIND_EVENT ? "listener" : "callee";
}

std::string Model::layout_of(const Declaration& declaration) const {
  return declaration.kit == kit->id ? declaration.own_layout : declaration.layout;
}

std::size_t Model::id_of(const Declaration& declaration) const {
  return static_cast<std::size_t>(std::ranges::find(imports, &declaration) - imports.begin());
}

std::string Model::import_table() const {
  std::string table;
  for (const Declaration* each : imports) {
    table +=
        fmt::format("    {{{}, {}, {}, {}}},\n", kind_constant(each->kind), str_literal(each->kit),
                    str_literal(each->name), str_literal(layout_of(*each)));
  }
  return table;
}

std::optional<Model> read_model(const std::filesystem::path& kit_folder,
                                const std::vector<std::filesystem::path>& kit_paths,
                                Diagnostics& diagnostics) {
  Model model;
  model.kit = read_manifest(YamlFileSystem(), kit_folder, diagnostics);
  if (!model.kit) return std::nullopt;
  const Manifest& kit = *model.kit;
  if (kit.library.empty()) {
    diagnostics.error(
        "missing-key", kit.source.location, "a kit with code needs \"library\"",
        fmt::format("add `library: NAME` and `abi: \"{}.{}\"`", KH_ABI_MAJOR, KH_ABI_MINOR));
  }

  KitIndex index(std::make_shared<YamlFileSystem>(), kit_paths);
  std::vector<ManifestPtr> manifests = read_dependencies(kit, index, diagnostics);
  if (diagnostics.has_errors()) return std::nullopt;
  manifests.push_back(model.kit);
  model.catalog = Catalog(std::move(manifests));

  for (const ManifestPtr& manifest : model.catalog.manifests()) {
    for (const Declaration& declaration : manifest->declarations) {
      if (manifest == model.kit || declaration.kind != KH_KIND_SYSTEM) {
        model.imports.push_back(&declaration);
      }
    }
  }
  for (const Duty& duty : duties_of(kit, model.catalog, diagnostics)) {
    model.handled.push_back(duty.declaration);
  }
  check_referred_kinds(kit, model.catalog, diagnostics);
  if (diagnostics.has_errors()) return std::nullopt;
  return model;
}

}  // namespace kithost::generator
