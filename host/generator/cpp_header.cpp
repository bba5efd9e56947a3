#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include <kithost/generator/identifiers.hpp>
#include "documents.hpp"
#include "model.hpp"

namespace kithost::generator {
namespace {

std::string full_type_name(const Model& model, const Declaration& declaration) {
  return fmt::format("::kits::{}::{}", identifier(declaration.kit),
                     type_name_of(*model.catalog.manifest(declaration.kit), declaration));
}

std::string initialiser(const Field& field) {
  if (field.default_value.is_null() || field.type == KH_TYPE_VALUE) return "{}";
  const std::string_view text = field.default_value.as_text();
  if (field.type == KH_TYPE_NAME) {
    return fmt::format(" = kh::Name::from_hash({} /* {} */)", name_literal(text),
                       comment_text(text));
  }
  if (field.type == KH_TYPE_TEXT) return fmt::format("{{kh_str{}}}", str_literal(text));
  return " = " + number_literal(field);
}

std::string write_cpp_document(const std::string& name, const std::vector<DocumentMember>& members,
                               std::string_view kit) {
  std::string fields;
  std::string reads;
  for (const DocumentMember& member : members) {
    fields += fmt::format("  {} {}{{}};{}\n", member.type, member.name,
                          member.description.empty() ? "" : "  ///< " + member.description);
    reads += fmt::format("  read(node[{}], into.{});\n", string_literal(member.key), member.name);
  }
  const std::string meta = fmt::format(
      "  struct Meta {{\n    static constexpr const char* kit = {};\n  }};\n", string_literal(kit));
  return fmt::format(
      "struct {0} {{\n{1}  kh::Node source;  ///< For diagnostics.\n{2}}};\n"
      "inline void read(const kh::Node& node, {0}& into) {{\n  into.source = node;\n{3}}}\n\n",
      name, fields, kit.empty() ? "" : meta, reads);
}

constexpr DocumentStyle cpp_style{.boolean = "bool",
                                  .integer = "int64_t",
                                  .real = "double",
                                  .name = "kh::Name",
                                  .text = "std::string_view",
                                  .any = "kh::Node",
                                  .list = "std::vector",
                                  .map = "kh::Map",
                                  .optional = "std::optional",
                                  .member_name = identifier,
                                  .write_struct = write_cpp_document};

/// Writes one kit's namespace.
class NamespaceWriter {
 public:
  NamespaceWriter(const Model& model, const Manifest& manifest, Diagnostics& diagnostics)
      : model_(model), manifest_(manifest), diagnostics_(diagnostics) {}

  std::string write() {
    // Declarations are named first, so that the structs of results, items and documents give way.
    for (const Declaration& declaration : manifest_.declarations) {
      if (declaration.kind != KH_KIND_SYSTEM)
        claim(type_name_of(manifest_, declaration), declaration);
    }
    out_ = fmt::format("namespace kits::{} {{\n\n", identifier(manifest_.id));
    out_ +=
        write_document_type(cpp_style, manifest_.source["config"], "Config", types_, manifest_.id)
            .definitions;
    for (const Declaration& declaration : manifest_.declarations) {
      if (declaration.kind == KH_KIND_SYSTEM) continue;
      declaration.kind == KH_KIND_CONTENT ? write_content(declaration) : write_record(declaration);
    }
    write_constants();
    return out_ + fmt::format("}}  // namespace kits::{}\n\n", identifier(manifest_.id));
  }

 private:
  void claim(const std::string& name, const Declaration& declaration) {
    types_.unique(name);
    const auto [entry, is_new] = taken_.try_emplace(name, kind_name(declaration.kind));
    if (is_new) return;
    diagnostics_.error(
        "duplicate-name", declaration.location,
        fmt::format("the {} {} would be {} in C++, as one of this kit's {}s is",
                    kind_name(declaration.kind), quoted(declaration.name), name, entry->second),
        "rename one of the two");
  }

  std::string meta(const Declaration& declaration, const std::string& more) const {
    return fmt::format(
        "  struct Meta {{\n    static constexpr kh_kind kind = {};\n"
        "    static constexpr kh_id id = {};\n    static constexpr const char* name = {};\n{}  "
        "}};\n",
        kind_constant(declaration.kind), model_.id_of(declaration),
        string_literal(declaration.qualified_name()), more);
  }

  void write_content(const Declaration& kind) {
    const DocumentType document = write_document_type(cpp_style, kind.source["schema"],
                                                      pascal_case(kind.name) + "Document", types_);
    out_ += document.definitions + doc_comment(kind.summary);
    out_ += fmt::format(
        "struct {} {{\n  using Document = {};\n{}}};\n\n", type_name_of(manifest_, kind),
        document.name,
        meta(kind, fmt::format("    static constexpr bool is_file = {};\n", !kind.file.empty())));
  }

  /// Writes the structs of its list items first, if it has any.
  std::string cell_type(const Field& field, const std::string& owner) {
    switch (field.type) {
      case KH_TYPE_NAME: return "kh::Name";
      case KH_TYPE_ENTITY: return "kh::Entity";
      case KH_TYPE_TEXT: return "kh::Text";
      case KH_TYPE_VALUE: return "kh::Value";
      case KH_TYPE_LIST:
        return fmt::format("kh::List<{}>",
                           plain_type(*field.item, owner + pascal_case(field.name) + "Item"));
      default: return std::string(number_type(field.type));
    }
  }

  /// The type of a list's items or of a result.
  std::string plain_type(const RecordType& record, const std::string& wish) {
    if (record.fields().empty()) return "kh::Nothing";
    if (record.is_scalar()) return cell_type(record.fields()[0], wish);
    std::string name = types_.unique(wish);
    const std::string members = write_members(record, cell_types(record, name), 0);
    out_ += fmt::format("struct {0} {{\n{1}}};\nstatic_assert(sizeof({0}) == {2});\n\n", name,
                        members, record.size());
    return name;
  }

  std::vector<std::string> cell_types(const RecordType& record, const std::string& owner) {
    std::vector<std::string> types;
    types.reserve(record.fields().size());
    for (const Field& field : record.fields()) types.push_back(cell_type(field, owner));
    return types;
  }

  static std::string write_members(const RecordType& record, const std::vector<std::string>& types,
                                   kh_kind kind) {
    std::string members;
    for (std::size_t i = 0; i < types.size(); ++i) {
      const Field& field = record.fields()[i];
      const bool is_fixed = kind == KH_KIND_HOOK ? !field.is_mutable || owns_memory(field.type)
                                                 : kind == KH_KIND_STATE && owns_memory(field.type);
      members += fmt::format(
          "  {}{}{} {}{};{}\n",
          field.alignment > field.size ? fmt::format("alignas({}) ", field.alignment) : "",
          is_fixed ? "const " : "", types[i], identifier(field.name), initialiser(field),
          field.summary.empty() ? "" : "  ///< " + comment_text(field.summary));
    }
    return members;
  }

  void write_record(const Declaration& declaration) {
    const RecordType& record = *declaration.record;
    const std::string name = type_name_of(manifest_, declaration);
    const std::vector<std::string> types = cell_types(record, name);
    std::string body = write_members(record, types, declaration.kind);
    std::string more;

    if (!types.empty()) body += "  struct Field {\n";
    for (std::size_t i = 0; i < types.size(); ++i) {
      body += fmt::format("    using {} = kh::Field<{}, {}, {}>;\n",
                          identifier(record.fields()[i].name), name, types[i], i);
    }
    if (!types.empty()) body += "  };\n";

    if (declaration.kind == KH_KIND_COMPONENT) write_row_access(record, name, types, body, more);
    if (declaration.kind == KH_KIND_VERB || declaration.kind == KH_KIND_SERVICE) {
      body +=
          fmt::format("  using Result = {};\n", plain_type(*declaration.result, name + "Result"));
      more = fmt::format("    static constexpr bool has_plain_result = {};\n",
                         declaration.result->is_plain());
    }
    out_ += fmt::format(
        "{0}struct {1} {{\n{2}{3}}};\nstatic_assert(kh::record_size<{1}> == {4});\n\n",
        doc_comment(declaration.summary), name, body, meta(declaration, more), record.size());
  }

  static void write_row_access(const RecordType& record, const std::string& name,
                               const std::vector<std::string>& types, std::string& body,
                               std::string& meta_members) {
    std::vector<std::string> cells;
    body += "  struct Ref {\n";
    for (std::size_t i = 0; i < types.size(); ++i) {
      const Field& field = record.fields()[i];
      body += fmt::format("    {}{}& {};\n", owns_memory(field.type) ? "const " : "", types[i],
                          identifier(field.name));
      cells.push_back(fmt::format("static_cast<{}*>(columns[{}])[row]", types[i], i));
    }
    body += "  };\n";
    meta_members =
        fmt::format("    static constexpr std::size_t field_count = {};\n", types.size());
    for (const auto& [type, function] : {std::pair{name, "load"}, {"Ref", "refer"}}) {
      meta_members += fmt::format(
          "    static {} {}([[maybe_unused]] void* const* columns, [[maybe_unused]] std::size_t "
          "row) {{\n      return {{{}}};\n    }}\n",
          type, function, fmt::join(cells, ",\n              "));
    }
  }

  void write_constants() {
    for (const auto& [space, names] : name_constants_of(manifest_)) {
      if (names.empty()) continue;
      out_ += fmt::format("namespace {} {{\n", space);
      Scope scope;
      for (const std::string& name : names) {
        const std::string constant = scope.unique(identifier(name));
        out_ += fmt::format("inline constexpr kh::Name {} = kh::Name::from_hash({});\n", constant,
                            name_literal(name));
      }
      out_ += fmt::format("}}  // namespace {}\n\n", space);
    }
  }

  const Model& model_;
  const Manifest& manifest_;
  Diagnostics& diagnostics_;
  std::string out_;
  std::map<std::string, std::string_view> taken_;
  Scope types_;
};

// They lie outside the kit's own namespace, where the kit may have used the name `codes` already.
std::string write_codes(const Manifest& kit) {
  std::string constants;
  Scope scope;
  for (const Member& code : kit.source["diagnostics"].members()) {
    constants += fmt::format("inline constexpr const char* {} = {};\n",
                             scope.unique(identifier(code.key)), string_literal(code.key));
  }
  return fmt::format(
      "namespace kits::codes {{\nusing namespace ::kh::codes;\n{}}}  // namespace kits::codes\n\n",
      constants);
}

std::string handler_entry(const Model& model, const Declaration& handled) {
  const std::size_t id = model.id_of(handled);
  const std::string type = full_type_name(model, handled);
  const std::string method = "method_" + method_name(handled.name);
  switch (handled.kind) {
    case KH_KIND_SYSTEM:
      return fmt::format("{{{}, kh::glue::system<K, {}>, nullptr, nullptr}}", id, method);
    case KH_KIND_EVENT:
      return fmt::format("{{{}, nullptr, kh::glue::listener<K, {}>, nullptr}}", id, type);
    case KH_KIND_HOOK:
      return fmt::format("{{{}, nullptr, nullptr, kh::glue::hook<K, {}>}}", id, type);
    default:
      return fmt::format("{{{}, nullptr, nullptr, kh::glue::{}<K, {}, {}>}}", id,
                         handled.at_compile ? "compile_callee" : "callee", type, method);
  }
}

std::string write_entry(const Model& model) {
  const Manifest& kit = *model.kit;
  std::set<std::string> methods;
  std::string handlers;
  for (const Declaration* each : model.handled) {
    if (each->kind != KH_KIND_EVENT && each->kind != KH_KIND_HOOK) {
      methods.insert(method_name(each->name));
    }
    handlers += fmt::format("    {},\n", handler_entry(model, *each));
  }
  std::string callers;
  for (const std::string& method : methods) {
    callers += fmt::format(
        "struct method_{0} {{\n  template <class K, class... Args>\n"
        "  auto operator()(K& kit, Args&... args) const -> decltype(kit.{0}(args...)) {{\n"
        "    return kit.{0}(args...);\n  }}\n}};\n",
        method);
  }
  return fmt::format(
      R"(namespace kits::{0} {{

/// Derive your kit's class from this. `Shared` is the type that its `compile` returns.
template <class Shared = kh::Nothing>
using Kit = kh::KitBase<Config, {1}, Shared>;

namespace entry {{

{2}
inline constexpr kh_import imports[] = {{
{3}}};

template <class K>
inline constexpr kh_handler handlers[] = {{
{4}    {{}}}};

template <class K>
inline constexpr kh_kit kit = kh::Lifecycle<K>::describe(
    {5}, {6}, {{imports, {7}, sizeof(kh_import)}}, {{handlers<K>, {8}, sizeof(kh_handler)}});

}}  // namespace entry
}}  // namespace kits::{0}

/// Defines the library's entry point. Use it once, outside any namespace.
#define KITHOST_KIT(Class) \
  KH_EXPORT const kh_kit* kithost_kit() {{ return &::kits::{0}::entry::kit<Class>; }}
)",
      identifier(kit.id),
      model.catalog.find(KH_KIND_STATE, kit.id, "state") != nullptr ? "State" : "kh::Nothing",
      callers, model.import_table(), handlers, string_literal(kit.id),
      string_literal(kit.version.to_string()), model.imports.size(), model.handled.size());
}

}  // namespace

std::string write_cpp_header(const Model& model, Diagnostics& diagnostics) {
  std::string out = fmt::format(
      "// Generated from the manifest of {}. Edit kit.yaml, not this.\n#pragma once\n\n"
      "#include <kithost/sdk/glue.hpp>\n\n",
      model.kit->id);
  std::map<std::string, std::string_view> namespaces;
  for (const ManifestPtr& manifest : model.catalog.manifests()) {
    if (const auto [rival, is_new] = namespaces.emplace(identifier(manifest->id), manifest->id);
        !is_new) {
      diagnostics.error("duplicate-name", manifest->source["id"].location,
                        fmt::format("the kits {} and {} would both be {} in C++", rival->second,
                                    manifest->id, rival->first),
                        "give one of them another id");
    }
    out += NamespaceWriter(model, *manifest, diagnostics).write();
  }
  return out + write_codes(*model.kit) + write_entry(model);
}

}  // namespace kithost::generator
