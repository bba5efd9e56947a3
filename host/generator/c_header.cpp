#include <fmt/format.h>

#include <set>

#include "identifiers.hpp"
#include "model.hpp"

namespace kithost::generator {
namespace {

/// "event", "verb" and so on, as one word.
std::string_view kind_word(kh_kind kind) {
  const std::string_view name = kind_name(kind);
  return name.substr(0, name.find(' '));
}

/// KIT_KIND_NAME, since C has no namespaces and a name may be of several kinds.
std::string c_name(const Declaration& declaration) {
  if (declaration.kind == KH_KIND_STATE) return identifier(declaration.kit + "_state");
  return identifier(
      fmt::format("{}_{}_{}", declaration.kit, kind_word(declaration.kind), declaration.name));
}

std::string_view c_type(kh_type type) {
  switch (type) {
    case KH_TYPE_NAME: return "kh_name";
    case KH_TYPE_ENTITY: return "kh_entity";
    case KH_TYPE_TEXT: return "kh_str";
    case KH_TYPE_LIST: return "kh_list";
    case KH_TYPE_VALUE: return "kh_value";
    default: return number_type(type);
  }
}

std::string c_default(const Field& field) {
  switch (field.type) {
    case KH_TYPE_NAME: return name_literal(field.default_value.as_text());
    case KH_TYPE_ENTITY: return "0";
    case KH_TYPE_TEXT: return str_literal(field.default_value.as_text());
    case KH_TYPE_LIST: return fmt::format("{{0, 0, {}}}", field.item->size());
    case KH_TYPE_VALUE: return "{0, {0}, 0}";
    default: return number_literal(field);
  }
}

class HeaderWriter {
 public:
  // Declarations are named first, so that the structs of results and items give way to them.
  explicit HeaderWriter(const Model& model) : model_(model) {
    for (const Declaration* each : model.imports) {
      names_.push_back(scope_.unique(c_name(*each)));
      ids_.push_back(scope_.unique(upper_case(names_.back())));
    }
  }

  std::string write_declarations() {
    std::string out;
    for (std::size_t id = 0; id < model_.imports.size(); ++id) {
      const Declaration& each = *model_.imports[id];
      if (!each.summary.empty()) out += fmt::format("/* {} */\n", comment_text(each.summary));
      out += fmt::format("enum {{ {} = {} }};\n", ids_[id], id);
      out += write_record(*each.record, names_[id]);
      out += write_record(*each.result, scope_.unique(names_[id] + "_result"));
      out += write_refusals(each) + "\n";
    }
    return out;
  }

  [[nodiscard]] std::string write_handlers() const {
    std::string prototypes;
    std::string table;
    for (const Declaration* each : model_.handled) {
      const std::size_t id = model_.id_of(*each);
      const bool is_system = each->kind == KH_KIND_SYSTEM;
      const bool is_event = each->kind == KH_KIND_EVENT;
      const char* parameter = is_event ? "const kh_list* batch" : "const kh_call* call";
      const char* member = is_event ? "listener" : "callee";
      prototypes += fmt::format("static kh_status on_{}(void* self, kh_context* context, {});\n",
                                names_[id], is_system ? "const kh_tick* tick" : parameter);
      table += fmt::format("    {{.id = {}, .{} = on_{}}},\n", ids_[id],
                           is_system ? "system" : member, names_[id]);
    }
    return fmt::format(
        "/* The file that uses KITHOST_KIT defines these. */\n{}\n"
        "static const kh_handler kithost_handlers[] = {{\n{}    {{0}}}};\n",
        prototypes, table);
  }

 private:
  // A record with no fields has no struct: it is passed as a null pointer and a size of zero.
  std::string write_record(const RecordType& record, const std::string& name) {
    if (record.fields().empty()) return {};
    std::string items;
    std::string members;
    std::vector<std::string> defaults;
    std::vector<std::string> indexes;
    for (const Field& field : record.fields()) {
      const std::string member = record.is_scalar() ? "value" : identifier(field.name);
      if (field.item) {
        items += write_record(*field.item, scope_.unique(fmt::format("{}_{}_item", name, member)));
      }
      members +=
          fmt::format("  _Alignas({}) {} {};{}\n", field.alignment, c_type(field.type), member,
                      field.summary.empty() ? "" : " /* " + comment_text(field.summary) + " */");
      defaults.push_back(c_default(field));
      indexes.push_back(scope_.unique(upper_case(fmt::format("{}_field_{}", name, member))));
    }
    return fmt::format(
        "{0}typedef struct {1} {{\n{2}}} {1};\n_Static_assert(sizeof({1}) == {3}, \"layout\");\n"
        "#define {4} {{{5}}}\nenum {{ {6} }};\n",
        items, name, members, record.size(), scope_.unique(upper_case(name) + "_DEFAULTS"),
        fmt::join(defaults, ", "), fmt::join(indexes, ", "));
  }

  std::string write_refusals(const Declaration& callee) {
    std::string out;
    for (const std::string& code : callee.refusals) {
      if (!refusals_.emplace(callee.kit, code).second) continue;
      out +=
          fmt::format("#define {} {}\n", scope_.unique(upper_case(callee.kit + "_refusal_" + code)),
                      name_literal(code));
    }
    return out;
  }

  const Model& model_;
  Scope scope_;
  std::vector<std::string> names_;  ///< These two are by `kh_id`.
  std::vector<std::string> ids_;
  std::set<std::pair<std::string, std::string>> refusals_;
};

}  // namespace

std::string write_c_header(const Model& model) {
  const Manifest& kit = *model.kit;
  HeaderWriter writer(model);
  const std::string out = fmt::format(
      "/* Generated from the manifest of {}. Edit kit.yaml, not this. */\n#pragma once\n\n"
      "#include <kithost/abi.h>\n#include <stdbool.h>\n\n{}",
      kit.id, writer.write_declarations());
  return out + fmt::format(
                   R"(static const kh_import kithost_imports[] = {{
{}}};

{}
/* Defines the entry symbol. Its arguments set the optional callbacks, as in `.setup = setup`. */
#define KITHOST_KIT(...) \
  KH_EXPORT const kh_kit* kithost_kit(void) {{ \
    static const kh_kit kit = {{.size = sizeof(kh_kit), .abi_major = KH_ABI_MAJOR, \
        .abi_minor = KH_ABI_MINOR, .id = {}, .version = {}, \
        .imports = {{kithost_imports, {}, sizeof(kh_import)}}, \
        .handlers = {{kithost_handlers, {}, sizeof(kh_handler)}}, __VA_ARGS__}}; \
    return &kit; \
  }}
)",
                   model.import_table(), writer.write_handlers(), str_literal(kit.id),
                   str_literal(kit.version.to_string()), model.imports.size(),
                   model.handled.size());
}

}  // namespace kithost::generator
