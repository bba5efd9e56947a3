// Writes api.rs: a kit's types and traits, over the safe API in sdk/rust.

#include <fmt/format.h>

#include <map>

#include "documents.hpp"
#include "model.hpp"
#include "rust_spelling.hpp"

namespace kithost::generator {
namespace {

// A kit may name a component `Vec`, so generated code gives the whole path of each standard type.
constexpr std::string_view string_type = "::std::string::String";
constexpr std::string_view vec_type = "::std::vec::Vec";

std::string write_rust_document(const std::string& name, const std::vector<DocumentMember>& members,
                                std::string_view kit) {
  std::string fields;
  std::string reads;
  for (const DocumentMember& member : members) {
    fields += fmt::format("{}    pub {}: {},\n", doc_comment(member.description), member.name,
                          member.type);
    reads += fmt::format("{}: node.get({}).read(), ", member.name, rust_string(member.key));
  }
  const std::string config = fmt::format(
      "impl kh::KitConfig for {} {{ const KIT: &'static str = {}; }}\n", name, rust_string(kit));
  return fmt::format(
      "#[derive(Clone, Debug, Default, PartialEq)]\npub struct {0} {{\n{1}}}\n"
      "impl kh::FromNode for {0} {{\n"
      "    fn from_node(node: kh::Node) -> Self {{ Self {{ {2}}} }}\n}}\n{3}\n",
      name, fields, reads, kit.empty() ? "" : config);
}

constexpr DocumentStyle rust_style{.boolean = "bool",
                                   .integer = "i64",
                                   .real = "f64",
                                   .name = "kh::Name",
                                   .text = string_type,
                                   .any = "kh::Value",
                                   .list = vec_type,
                                   .map = "kh::Map",
                                   .optional = "::std::option::Option",
                                   .member_name = snake_case,
                                   .write_struct = write_rust_document};

std::string safe_default(const Field& field) {
  const std::string_view text = field.default_value.as_text();
  if (field.type == KH_TYPE_NAME) return fmt::format("kh::Name({})", rust_hash(text));
  if (field.type == KH_TYPE_TEXT) return rust_string(text) + ".into()";
  return field.type < KH_TYPE_NAME ? rust_number(field) : "::std::default::Default::default()";
}

std::string_view trait_of(kh_kind kind) {
  switch (kind) {
    case KH_KIND_COMPONENT: return "Component";
    case KH_KIND_STATE: return "StateRecord";
    case KH_KIND_EVENT: return "Event";
    case KH_KIND_HOOK: return "Hook";
    default: return "Callable";
  }
}

/// The paths of a declaration's types, from the module `kit`.
struct RustTypes {
  std::string record;
  std::string result;
};
using RustTypeTable = std::map<const Declaration*, RustTypes>;

/// Writes one kit's module.
class KitModuleWriter {
 public:
  KitModuleWriter(const Model& model, const Manifest& manifest, std::string module)
      : model_(model), manifest_(manifest), module_(std::move(module)) {}

  std::string write(RustTypeTable& table) {
    types_.unique("Self");
    // Declarations are named first, so that the structs of results, items and documents give way.
    std::vector<std::pair<const Declaration*, std::string>> named;
    for (const Declaration& each : manifest_.declarations) {
      if (each.kind == KH_KIND_SYSTEM) continue;
      named.emplace_back(&each, types_.unique(type_name_of(manifest_, each)));
    }
    out_ =
        write_document_type(rust_style, manifest_.source["config"], "Config", types_, manifest_.id)
            .definitions;
    for (const auto& [declaration, name] : named) {
      declared_ += name + ", ";
      const std::string path = module_ + "::" + name;
      if (declaration->kind == KH_KIND_CONTENT) {
        write_content(*declaration, name);
      } else {
        table[declaration] = {path, write_declaration(*declaration, name)};
      }
      out_ += fmt::format("kh::declare!({}, {}, {});\n\n", name, model_.id_of(*declaration),
                          rust_string(declaration->qualified_name()));
    }
    write_constants();
    return fmt::format(
        "{}#[allow(unsafe_code, unused, nonstandard_style, clippy::all)]\npub mod {} {{\n"
        "use super::{{kh, {}}};\n\n{}}}\n",
        doc_comment(manifest_.summary), module_, module_, out_);
  }

  /// Brings the module's names into `kit`. Those that are listed there hide any of the SDK's.
  [[nodiscard]] std::string write_exports() const {
    return fmt::format("#[allow(unused)]\npub use self::{}::{{{}*}};\n", module_, declared_);
  }

 private:
  void write_content(const Declaration& kind, const std::string& name) {
    const DocumentType document = write_document_type(rust_style, kind.source["schema"],
                                                      pascal_case(kind.name) + "Document", types_);
    out_ +=
        fmt::format("{0}{1}pub struct {2};\nimpl kh::Content for {2} {{ type Document = {3}; }}\n",
                    document.definitions, doc_comment(kind.summary), name, document.name);
  }

  /// Gives the type of its result.
  std::string write_declaration(const Declaration& declaration, const std::string& name) {
    write_record(*declaration.record, name, declaration.summary);
    std::string result = plain_type(*declaration.result, name + "Result");
    const bool is_callable =
        declaration.kind == KH_KIND_VERB || declaration.kind == KH_KIND_SERVICE;
    out_ += fmt::format("unsafe impl kh::{} for {} {{{}}}\n", trait_of(declaration.kind), name,
                        is_callable ? fmt::format(" type Output = {}; ", result) : "");
    return result;
  }

  void write_record(const RecordType& record, const std::string& name, std::string_view summary) {
    std::string fields;
    Scope members;
    Scope constants;
    std::size_t index = 0;
    for (const Field& field : record.fields()) {
      const std::string type = cell_type(field, name);
      fields += fmt::format("{}    {} {} {}: {} [{}] = {};\n", doc_comment(field.summary), index++,
                            constants.unique(rust_constant(field.name)),
                            members.unique(snake_case(field.name)), type, field.offset,
                            safe_default(field));
    }
    out_ += fmt::format("kh::record! {{\n{}{} [{}] {{\n{}}}}}\n", doc_comment(summary), name,
                        record.size(), fields);
  }

  /// Writes the structs of its list items first, if it has any.
  std::string cell_type(const Field& field, const std::string& owner) {
    switch (field.type) {
      case KH_TYPE_NAME: return "kh::Name";
      case KH_TYPE_ENTITY: return "kh::Entity";
      case KH_TYPE_TEXT: return std::string(string_type);
      case KH_TYPE_VALUE: return "kh::Value";
      case KH_TYPE_LIST:
        return fmt::format("{}<{}>", vec_type,
                           plain_type(*field.item, owner + pascal_case(field.name) + "Item"));
      default: return std::string(type_name(field.type));
    }
  }

  /// The type of a list's items or of a result.
  std::string plain_type(const RecordType& record, const std::string& wish) {
    if (record.fields().empty()) return "()";
    if (record.is_scalar()) return cell_type(record.fields()[0], wish);
    const std::string name = types_.unique(wish);
    write_record(record, name, {});
    return module_ + "::" + name;
  }

  void write_constants() {
    for (const auto& [space, names] : name_constants_of(manifest_)) {
      out_ += fmt::format("pub mod {} {{\n    use super::kh::Name;\n", space);
      Scope scope;
      for (const std::string& name : names) {
        out_ += fmt::format("    pub const {}: Name = Name({});\n",
                            scope.unique(rust_constant(name)), rust_hash(name));
      }
      out_ += "}\n";
    }
  }

  const Model& model_;
  const Manifest& manifest_;
  std::string module_;
  std::string out_;
  std::string declared_;
  Scope types_;
};

/// Writes the methods that a kit owes, and the C function that calls each.
class TraitWriter {
 public:
  TraitWriter(const Model& model, const RustTypeTable& table) : model_(model), table_(table) {
    for (const char* taken :
         {"compile", "default", "finish", "reconcile", "restored", "setup", "start"})
      names_.unique(taken);
    for (const Declaration* each : model.handled) add(*each);
  }

  std::string kit_methods;
  std::string shared_methods;
  std::string functions;
  std::string handlers;

 private:
  void add(const Declaration& handled) {
    const bool is_heard = handled.kind == KH_KIND_EVENT || handled.kind == KH_KIND_HOOK;
    const std::string name = names_.unique(snake_case((is_heard ? "on_" : "") + handled.name));
    const std::string doc = doc_comment(handled.summary);
    const auto method = [&](bool writes, const std::string& rest) {
      kit_methods += fmt::format("{}    fn {}(&self, world: &{}kh::World<Self::Shared>{};\n", doc,
                                 name, writes ? "mut " : "", rest);
    };
    if (handled.kind == KH_KIND_SYSTEM) {
      method(true, ", tick: kh::Tick)");
      return add_function(handled, "kh_tick",
                          fmt::format("run_system(it, data, <K as Kit>::{})", name));
    }
    const auto& [record, result] = table_.at(&handled);
    if (handled.kind == KH_KIND_EVENT) {
      method(true, fmt::format(", event: {})", record));
      return add_function(handled, "kh_list",
                          fmt::format("run_listener(it, data, <K as Kit>::{})", name));
    }
    if (handled.kind == KH_KIND_HOOK) {
      method(false, fmt::format(", hook: &mut {}) -> kh::Result", record));
      return add_function(handled, "kh_call",
                          fmt::format("run_hook(it, data, <K as Kit>::{})", name));
    }
    const bool has_args = !handled.record->fields().empty();
    const std::string rest =
        fmt::format("{}) -> kh::Result<{}>", has_args ? ", args: " + record : "", result);
    const auto closure = [&](std::string_view owner) {
      return fmt::format("|own, at, args: super::{}| <{}>::{}(own, at{})", record, owner, name,
                         has_args ? ", args" : "");
    };
    if (handled.at_compile) {
      shared_methods += fmt::format("{}    fn {}(&mut self, game: &kh::Game{};\n", doc, name, rest);
      return add_function(handled, "kh_call",
                          fmt::format("run_compile_callee::<K::Shared, _>(it, context, data, {})",
                                      closure("K::Shared as Shared")));
    }
    method(handled.verb_kind == VerbKind::action, rest);
    add_function(handled, "kh_call",
                 fmt::format("run_callee::<K, _>(it, data, {})", closure("K as Kit")));
  }

  void add_function(const Declaration& handled, std::string_view data, const std::string& body) {
    const std::size_t id = model_.id_of(handled);
    functions += fmt::format(
        "unsafe extern \"C\" fn handle_{}<K: Kit>(it: *mut c_void, context: *mut kh_context, "
        "data: *const {}) -> kh_status {{\n    kh::{}\n}}\n",
        id, data, body);
    handlers +=
        fmt::format("    kh_handler {{ id: {0}, {1}: Some(handle_{0}::<K>), ..NO_HANDLER }},\n", id,
                    handler_member(handled.kind));
  }

  const Model& model_;
  const RustTypeTable& table_;
  Scope names_;
};

std::string write_rust_codes(const Manifest& kit) {
  std::string constants;
  Scope scope;
  for (const Member& code : kit.source["diagnostics"].members()) {
    constants += fmt::format("{}    pub const {}: &str = {};\n", doc_comment(code.value.as_text()),
                             scope.unique(rust_constant(code.key)), rust_string(code.key));
  }
  return fmt::format(
      "#[allow(unused, clippy::all)]\npub mod codes {{\n    pub use super::kh::codes::*;\n{}}}\n",
      constants);
}

constexpr std::string_view state_methods = R"(
#[allow(unused)]
impl<S> kh::World<'_, S> {
    /// A copy of the kit's state.
    pub fn state(&self) -> State {
        self.state_of()
    }

    /// Edits the kit's state. Changes are written back when the result is dropped.
    pub fn state_mut(&mut self) -> kh::Edit<'_, State> {
        let state = self.state();
        self.edit(kh::Entity::NONE, state)
    }
}
)";

constexpr std::string_view no_shared_data = R"(
impl Shared for () {
    fn compile(_: &kh::Game) {}
}
)";

}  // namespace

std::string write_rust_api(const Model& model) {
  const Manifest& kit = *model.kit;
  Scope module_names;
  for (const char* taken : {"codes", "entry", "kh", "names", "refusals", "std"})
    module_names.unique(taken);
  RustTypeTable table;
  std::string modules;
  for (const ManifestPtr& manifest : model.catalog.manifests()) {
    KitModuleWriter writer(model, *manifest, module_names.unique(snake_case(manifest->id)));
    modules += writer.write(table);
    if (manifest == model.kit) modules += writer.write_exports();
  }
  const TraitWriter traits(model, table);
  const bool has_state = model.catalog.find(KH_KIND_STATE, kit.id, "state") != nullptr;
  return fmt::format(
      R"(// Generated from the manifest of {id}. Edit kit.yaml, not this. Include it as the module `kit`.

#[allow(unsafe_code, dead_code, unused_imports, unused_macros)]
pub mod kh {{
    include!(concat!(env!("KITHOST_RUST"), "/kh.rs"));
}}
#[allow(unused)]
pub use self::kh::*;

{modules}
{codes}
/// The kit's code. Each world has one instance. Use its fields only for caches, and keep all
/// state in the world.
#[allow(nonstandard_style, clippy::all)]
pub trait Kit: ::std::default::Default + ::std::marker::Send + 'static {{
    /// The data that all of a game's worlds share, or `()` for none.
    type Shared: Shared;

    /// Called when the instance is created. You can read config and shared data, but not the world.
    fn setup(&mut self, _world: &kh::World<Self::Shared>) {{}}
    /// Creates the initial state, for a new world or for a save that was made without this kit.
    fn start(&self, _world: &mut kh::World<Self::Shared>) {{}}
    /// Rebuilds caches after a load, restore, fork or reload.
    fn restored(&self, _world: &kh::World<Self::Shared>) {{}}
    /// Creates whatever the current content requires and the state does not have.
    /// If the content is unchanged, it must change nothing.
    fn reconcile(&self, _world: &mut kh::World<Self::Shared>) {{}}

{kit_methods}}}

/// Data that is built once for a game, and that all of its worlds share.
#[allow(nonstandard_style, clippy::all)]
pub trait Shared: ::std::marker::Sized + ::std::marker::Send + ::std::marker::Sync + 'static {{
    /// Checks the game's content, and builds the data.
    fn compile(game: &kh::Game) -> Self;
    /// Runs when every kit has compiled.
    fn finish(&mut self, _game: &kh::Game) {{}}

{shared_methods}}}
{no_shared_data}{state_methods}
#[allow(unsafe_code, unused, clippy::all)]
mod entry {{
use super::{{kh, kh::abi::*, Kit, Shared}};
use ::std::ffi::c_void;

pub const ID: &str = {id_literal};
pub const VERSION: &str = {version};
pub const IMPORTS: &[kh_import] = &[
{imports}];

{functions}
const NO_HANDLER: kh_handler = kh_handler {{ id: 0, system: None, listener: None, callee: None }};
impl<K: Kit> kh::Callbacks<K> {{
pub(super) const HANDLERS: &'static [kh_handler] = &[
{handlers}];
}}
}}
)",
      fmt::arg("id", kit.id), fmt::arg("modules", modules),
      fmt::arg("codes", write_rust_codes(kit)), fmt::arg("kit_methods", traits.kit_methods),
      fmt::arg("shared_methods", traits.shared_methods),
      fmt::arg("no_shared_data", traits.shared_methods.empty() ? no_shared_data : ""),
      fmt::arg("state_methods", has_state ? state_methods : ""),
      fmt::arg("id_literal", rust_string(kit.id)),
      fmt::arg("version", rust_string(kit.version.to_string())),
      fmt::arg("imports", rust_imports(model)), fmt::arg("functions", traits.functions),
      fmt::arg("handlers", traits.handlers));
}

}  // namespace kithost::generator
