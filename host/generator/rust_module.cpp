#include <fmt/format.h>

#include <array>
#include <kithost/generator/identifiers.hpp>
#include <set>

#include "model.hpp"
#include "rust_spelling.hpp"

namespace kithost::generator {
namespace {

std::string rust_name(std::string_view name) {
  const std::string word = identifier(name);
  return is_rust_keyword(word) ? word + "_" : word;
}

std::string_view rust_type(kh_type type) {
  constexpr std::array<std::string_view, KH_TYPE_VALUE + 1> names = {
      "",    "bool", "u8",      "u16",       "i32",    "u32",     "i64",
      "f32", "f64",  "kh_name", "kh_entity", "kh_str", "kh_list", "kh_value"};
  return names.at(type);
}

std::string rust_text(std::string_view text) {
  return fmt::format("kh_text({})", rust_string(text));
}

std::string rust_default(const Field& field) {
  const Value& value = field.default_value;
  switch (field.type) {
    case KH_TYPE_NAME: return rust_hash(value.as_text());
    case KH_TYPE_ENTITY: return "0";
    case KH_TYPE_TEXT: return rust_text(value.as_text());
    case KH_TYPE_LIST:
      return fmt::format("kh_list {{ data: std::ptr::null(), count: 0, stride: {} }}",
                         field.item->size());
    case KH_TYPE_VALUE: return "KH_NULL";
    default: return rust_number(field);
  }
}

/// The names are those of the C header.
class ModuleWriter {
 public:
  explicit ModuleWriter(const Model& model) : model_(model), names_(model) {}

  std::string write_declarations() {
    std::string out;
    for (std::size_t id = 0; id < model_.imports.size(); ++id) {
      const Declaration& each = *model_.imports[id];
      if (!each.summary.empty()) out += fmt::format("// {}\n", comment_text(each.summary));
      out += fmt::format("pub const {}: kh_id = {};\n", names_.ids[id], id);
      out += write_record(*each.record, names_.records[id]);
      out += write_record(*each.result, names_.scope.unique(names_.records[id] + "_result"));
      for (const auto& [constant, code] : names_.new_refusals(each))
        out += fmt::format("pub const {}: kh_name = {};\n", constant, rust_hash(code));
      out += "\n";
    }
    return out;
  }

  [[nodiscard]] std::string write_handlers() const {
    std::string table;
    for (const Declaration* each : model_.handled) {
      const std::size_t id = model_.id_of(*each);
      table +=
          fmt::format("    kh_handler {{ id: {} as u64, {}: Some(crate::on_{}), ..NO_HANDLER }},\n",
                      names_.ids[id], handler_member(each->kind), names_.records[id]);
    }
    return table;
  }

 private:
  // Rust cannot align one member, so the gaps are members too.
  std::string write_record(const RecordType& record, const std::string& name) {
    if (record.fields().empty()) return {};
    std::string items;
    std::string members;
    std::string defaults;
    std::string indexes;
    Scope taken;
    std::size_t end = 0;
    std::size_t index = 0;
    for (const Field& field : record.fields()) {
      const std::string member = taken.unique(record.is_scalar() ? "value" : rust_name(field.name));
      if (field.item) {
        items +=
            write_record(*field.item, names_.scope.unique(fmt::format("{}_{}_item", name, member)));
      }
      if (const std::size_t gap = field.offset - end; gap > 0) {
        members += fmt::format("    pub _gap{}: [u8; {}],\n", index, gap);
        defaults += fmt::format("_gap{}: [0; {}], ", index, gap);
      }
      end = field.offset + field.size;
      members += fmt::format("    pub {}: {},\n", member, rust_type(field.type));
      defaults += fmt::format("{}: {}, ", member, rust_default(field));
      indexes += fmt::format(
          "pub const {}: u32 = {};\n",
          names_.scope.unique(upper_case(fmt::format("{}_field_{}", name, member))), index++);
    }
    return fmt::format(
        "{0}#[repr(C)]\n#[derive(Clone, Copy)]\npub struct {1} {{\n{2}}}\n"
        "const _: () = assert!(std::mem::size_of::<{1}>() == {3});\n"
        "pub const {4}: {1} = {1} {{ {5}}};\n{6}",
        items, name, members, record.size(), names_.scope.unique(upper_case(name) + "_DEFAULTS"),
        defaults, indexes);
  }

  const Model& model_;
  FlatNames names_;
};

}  // namespace

std::string write_rust_module(const Model& model) {
  ModuleWriter writer(model);
  const std::string declarations = writer.write_declarations();
  return fmt::format(
      R"(// Generated from the manifest of {0}. Edit kit.yaml, not this. Include it after abi.rs.

{1}const IMPORTS: &[kh_import] = &[
{2}];

// Define the handler functions in the crate's root.
const NO_HANDLER: kh_handler = kh_handler {{ id: 0, system: None, listener: None, callee: None }};
const HANDLERS: &[kh_handler] = &[
{3}];

/// The value for `kithost_kit` to return. No optional callback is set.
pub const KIT: kh_kit = kh_kit {{
    id: {4},
    version: {5},
    imports: kh_items(IMPORTS),
    handlers: kh_items(HANDLERS),
    ..KH_EMPTY_KIT
}};
)",
      model.kit->id, declarations, rust_imports(model), writer.write_handlers(),
      rust_text(model.kit->id), rust_text(model.kit->version.to_string()));
}

}  // namespace kithost::generator
