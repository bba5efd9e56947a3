#include <fmt/format.h>

#include <kithost/generator/identifiers.hpp>
#include "model.hpp"

namespace kithost::generator {
namespace {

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
  explicit HeaderWriter(const Model& model) : model_(model), names_(model) {}

  std::string write_declarations() {
    std::string out;
    for (std::size_t id = 0; id < model_.imports.size(); ++id) {
      const Declaration& each = *model_.imports[id];
      if (!each.summary.empty()) out += fmt::format("/* {} */\n", comment_text(each.summary));
      out += fmt::format("enum {{ {} = {} }};\n", names_.ids[id], id);
      out += write_record(*each.record, names_.records[id]);
      out += write_record(*each.result, names_.scope.unique(names_.records[id] + "_result"));
      for (const auto& [constant, code] : names_.new_refusals(each))
        out += fmt::format("#define {} {}\n", constant, name_literal(code));
      out += "\n";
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
      prototypes += fmt::format("static kh_status on_{}(void* self, kh_context* context, {});\n",
                                names_.records[id], is_system ? "const kh_tick* tick" : parameter);
      table += fmt::format("    {{.id = {}, .{} = on_{}}},\n", names_.ids[id],
                           handler_member(each->kind), names_.records[id]);
    }
    return fmt::format(
        "/* Define these in the file that uses KITHOST_KIT. */\n{}\n"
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
        items +=
            write_record(*field.item, names_.scope.unique(fmt::format("{}_{}_item", name, member)));
      }
      members +=
          fmt::format("  _Alignas({}) {} {};{}\n", field.alignment, c_type(field.type), member,
                      field.summary.empty() ? "" : " /* " + comment_text(field.summary) + " */");
      defaults.push_back(c_default(field));
      indexes.push_back(names_.scope.unique(upper_case(fmt::format("{}_field_{}", name, member))));
    }
    return fmt::format(
        "{0}typedef struct {1} {{\n{2}}} {1};\n_Static_assert(sizeof({1}) == {3}, \"layout\");\n"
        "#define {4} {{{5}}}\nenum {{ {6} }};\n",
        items, name, members, record.size(), names_.scope.unique(upper_case(name) + "_DEFAULTS"),
        fmt::join(defaults, ", "), fmt::join(indexes, ", "));
  }

  const Model& model_;
  FlatNames names_;
};

}  // namespace

std::string write_c_header(const Model& model) {
  const Manifest& kit = *model.kit;
  HeaderWriter writer(model);
  const std::string out = fmt::format(
      "/* Generated from the manifest of {}. Edit kit.yaml, not this. */\n#pragma once\n\n"
      "#include <kithost/sdk/c.h>\n#include <stdbool.h>\n\n{}",
      kit.id, writer.write_declarations());
  return out + fmt::format(
                   R"(static const kh_import kithost_imports[] = {{
{}}};

{}
/* Defines the entry point. Its arguments set the optional callbacks, as in `.setup = setup`. */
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
