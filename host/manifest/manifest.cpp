#include "manifest/manifest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "documents/documents.hpp"
#include "documents/unicode.hpp"
#include "manifest/assistance.hpp"
#include "manifest/builtin_documents.hpp"
#include "manifest/catalog.hpp"
#include "manifest/contracts.hpp"
#include "manifest/field_parser.hpp"
#include "manifest/shorthand.hpp"
#include "manifest/shows.hpp"
#include "manifest/spelling.hpp"

namespace kithost {
namespace {

std::vector<Mention> mentions(const Value& names) {
  std::vector<Mention> result;
  for (const Value& name : names.items()) {
    result.push_back({std::string(name.as_text()), name.location});
  }
  return result;
}

class ManifestParser {
 public:
  ManifestParser(Manifest& manifest, Diagnostics& diagnostics)
      : manifest_(manifest),
        source_(manifest.source),
        diagnostics_(diagnostics),
        no_fields_(parse_record({}, RecordUse::payload, diagnostics)) {}

  void parse() {
    read_identity();
    read_library();
    read_dependencies();
    read_config();
    read_state();
    each("components", &ManifestParser::read_component);
    each("events", &ManifestParser::read_event);
    each("hooks", &ManifestParser::read_hook);
    each("verbs", &ManifestParser::read_verb);
    each("services", &ManifestParser::read_service);
    each("content", &ManifestParser::read_content);
    each("systems", &ManifestParser::read_system);
    each("handles", &ManifestParser::read_hook_use);
    each("extends", &ManifestParser::read_extension);
    manifest_.listens = mentions(source_["listens"]);
    std::ranges::stable_sort(manifest_.declarations, {}, &Declaration::kind);
    for (Declaration& declaration : manifest_.declarations) declaration.describe_layout();
    check_renamings();
    check_moddable();
    check_name_sets();
    mark_mistakes();
    check_shows(manifest_, diagnostics_);
    check_contracts(manifest_, diagnostics_);
    check_assistance(manifest_, diagnostics_);
    check_code_has_library();
  }

 private:
  void each(std::string_view key, void (ManifestParser::*read)(const Member&)) {
    for (const Member* member : source_[key].members_as_written()) (this->*read)(*member);
  }

  void read_identity() {
    const Value& id = source_["id"];
    manifest_.id = id.as_text();
    if (id.is_text()) check_name(manifest_.id, "a kit", ".", id.location, diagnostics_);
    manifest_.summary = source_["summary"].as_text();
    manifest_.is_tolerant = source_["tolerant"].as_bool();
    manifest_.version = read_version(source_["version"], diagnostics_).value_or(Version{});
  }

  void read_library() {
    const Value& library = source_["library"];
    const Value& abi = source_["abi"];
    if (!library.is_text()) return;
    manifest_.library = library.as_text();
    check_name(manifest_.library, "a library", ".", library.location, diagnostics_);
    if (abi.is_null()) {
      diagnostics_.error("missing-key", library.location, "a kit with a library needs \"abi\"",
                         fmt::format("add `abi: \"{}.{}\"`", KH_ABI_MAJOR, KH_ABI_MINOR));
    }
    if (!abi.is_text()) return;
    const auto version = Version::parse(std::string(abi.as_text()) + ".0");
    if (!version || version->major > UINT32_MAX || version->minor > UINT32_MAX) {
      diagnostics_.error("bad-version", abi.location,
                         fmt::format("{} is not an ABI version", describe(abi)),
                         fmt::format("this host's is \"{}.{}\"", KH_ABI_MAJOR, KH_ABI_MINOR));
      return;
    }
    manifest_.abi_major = static_cast<std::uint32_t>(version->major);
    manifest_.abi_minor = static_cast<std::uint32_t>(version->minor);
  }

  void read_dependencies() {
    const auto read = [&](std::string_view key, std::vector<Dependency>& into) {
      for (const Member& entry : source_[key].members()) {
        if (auto dependency = read_dependency(entry, entry.value, diagnostics_)) {
          into.push_back(std::move(*dependency));
        }
      }
    };
    read("requires", manifest_.required);
    read("optional", manifest_.optional);
    read("conflicts", manifest_.conflicts);
    for (const Dependency& dependency : manifest_.optional) {
      if (source_["requires"].find(dependency.id) == nullptr) continue;
      diagnostics_.error("duplicate-name", dependency.location,
                         fmt::format("{} is both required and optional", quoted(dependency.id)));
    }
  }

  void read_config() { manifest_.config = compile(config_schema_of(manifest_)); }

  void read_state() {
    const Member* state = source_.member("state");
    if (state == nullptr || state->value.members().empty()) return;
    Declaration& declaration = declare(KH_KIND_STATE, "state", state->key_location, state->value);
    declaration.summary.clear();
    set_record(declaration, state->value, RecordUse::state);
  }

  void read_component(const Member& member) {
    Declaration& component = declare(KH_KIND_COMPONENT, member, "a component", "");
    set_record(component, member.value["fields"], RecordUse::component);
    component.required = mentions(member.value["requires"]);
    component.excluded = mentions(member.value["excludes"]);
    component.is_read_only = member.value["readOnly"].as_bool();
    component.renamed_from = member.value["renamedFrom"].as_text();

    for (const char* change : {"added", "removed"}) {
      const Value source =
          Value::map({{"summary", fmt::format("An entity's {} was {}.", member.key, change)},
                      {"internal", true},
                      {"fields", Value::map({{"entity", "entity"}})}});
      Declaration& event = declare(KH_KIND_EVENT, fmt::format("{}-{}", member.key, change),
                                   member.key_location, source);
      set_record(event, source["fields"], RecordUse::payload);
      event.is_lifecycle = event.is_internal = true;
    }
  }

  void read_event(const Member& member) {
    Declaration& event = declare(KH_KIND_EVENT, member, "an event", ":");
    set_record(event, member.value["fields"], RecordUse::payload);
    event.is_internal = member.value["internal"].as_bool();
    event.is_lifecycle = event.is_internal && manifest_.id == host_id;
    event.renamed_from = member.value["renamedFrom"].as_text();
    event.narration = member.value["narrate"].as_text();
    check_narration(event, member.value["narrate"].location);
    check_mirror(event, "swap", KH_TYPE_ENTITY);
    check_mirror(event, "negate", KH_TYPE_F64);
  }

  void check_mirror(const Declaration& event, std::string_view key, kh_type type) {
    for (const auto& [name, location] : mentions(event.source["mirror"][key])) {
      const Field* field = event.record->find(name);
      if (field != nullptr && field->type == type) continue;
      diagnostics_.error(
          "unknown-field", location,
          fmt::format("{} has no {} field {}", event.name, type_name(type), quoted(name)),
          field == nullptr ? suggest(name, event.record->field_names()) : "");
    }
  }

  void check_narration(const Declaration& event, const Location& location) {
    std::string_view rest = event.narration;
    for (auto open = rest.find('{'); open != std::string_view::npos; open = rest.find('{')) {
      rest.remove_prefix(open + 1);
      const std::string_view name = rest.substr(0, rest.find('}'));
      if (name.size() == rest.size()) {
        diagnostics_.error("bad-value", location, "this text has a \"{\" with no \"}\" after it",
                           "write a field or a path as {name}");
        return;
      }
      const bool is_path = name.find('.') != std::string_view::npos;
      if (is_path || event.source["fields"].find(name) != nullptr) continue;
      diagnostics_.error("unknown-field", location,
                         fmt::format("{} has no field {}", event.name, quoted(name)),
                         suggest(name, event.record->field_names()));
    }
  }

  void read_hook(const Member& member) {
    set_record(declare(KH_KIND_HOOK, member, "a hook", ".:"), member.value["fields"],
               RecordUse::hook);
  }

  void read_verb(const Member& member) {
    Declaration& verb = declare(KH_KIND_VERB, member, "a verb", "");
    const Value& source = member.value;
    read_signature(verb, RecordUse::arguments);
    verb.for_players = source["player"].as_bool();
    if (source["kind"].as_text() == "query") verb.verb_kind = VerbKind::query;
    if (source["kind"].as_text() == "condition") {
      verb.verb_kind = VerbKind::condition;
      verb.result = parse_result("bool", diagnostics_);
      if (const Member* result = source.member("result")) {
        diagnostics_.error("unknown-key", result->key_location,
                           "a condition has no \"result\", since it is true or false",
                           "make it `kind: query`, or remove the result");
      }
    }
    verb.primary = argument_named(verb, source["primary"]);
    verb.rest = argument_named(verb, source["rest"]);
    const Field* rest = verb.record->find(verb.rest);
    if (rest != nullptr && rest->type != KH_TYPE_VALUE) {
      diagnostics_.error("wrong-type", source["rest"].location,
                         fmt::format("{} gathers keys, so its type must be value", verb.rest));
    }
  }

  std::string argument_named(const Declaration& verb, const Value& given) {
    const std::string_view name = given.as_text();
    if (!name.empty() && verb.source["args"].find(name) == nullptr &&
        verb.record->find(name) == nullptr) {
      diagnostics_.error("unknown-field", given.location,
                         fmt::format("{} has no argument {}", verb.name, quoted(name)),
                         suggest(name, verb.record->field_names()));
    }
    return std::string(name);
  }

  void read_service(const Member& service) {
    check_name(service.key, "a service", "", service.key_location, diagnostics_);
    for (const Member* member : service.value["functions"].members_as_written()) {
      check_name(member->key, "a function", "", member->key_location, diagnostics_);
      Declaration& function = declare(KH_KIND_SERVICE, service.key + "." + member->key,
                                      member->key_location, member->value);
      read_signature(function, RecordUse::payload);
      function.at_compile = member->value["compile"].as_bool();
      function.is_callback = member->value["callback"].as_bool();
      function.service_version = std::max<std::int64_t>(service.value["version"].as_integer(), 1);
    }
  }

  void read_signature(Declaration& callee, RecordUse use) {
    set_record(callee, callee.source["args"], use);
    callee.result = parse_result(callee.source["result"], diagnostics_);
    for (const Member* refusal : callee.source["refusals"].members_as_written()) {
      check_name(refusal->key, "a refusal", "", refusal->key_location, diagnostics_);
      callee.refusals.push_back(refusal->key);
    }
  }

  void read_content(const Member& member) {
    Declaration& kind = declare(KH_KIND_CONTENT, member, "a content kind", "");
    const Value& file = member.value["file"];
    const Value& folder = member.value["folder"];
    kind.file = file.as_text();
    kind.folder = folder.as_text();
    if (file.is_null() == folder.is_null()) {
      diagnostics_.error("missing-key", member.key_location,
                         "a content kind needs either \"file\" or \"folder\"",
                         "`file: x` reads content/x.yaml, and `folder: x` each content/x/ID.yaml");
    } else if (const Value& place = file.is_null() ? folder : file; place.is_text()) {
      check_name(place.as_text(), "a file or folder, which is given with no extension", "",
                 place.location, diagnostics_);
    }
    for (const Mention& extension : mentions(member.value["extensions"])) {
      check_name(extension.name, "an extension, which is given with no dot", "", extension.location,
                 diagnostics_);
      kind.extensions.push_back("." + documents::ascii_lower(extension.name));
    }
    if (const Value* schema = member.value.find("schema")) kind.schema = compile(*schema);
    if (const Value& importer = member.value["importer"]; importer.is_text())
      read_importer(kind, importer);
  }

  // Trust goes by `library`, so a kit without one must have no native code at all.
  void read_importer(Declaration& kind, const Value& name) {
    kind.importer = name.as_text();
    if (!check_name(kind.importer, "a library", ".", name.location, diagnostics_)) return;
    if (manifest_.library.empty()) {
      diagnostics_.error(
          "missing-key", name.location, "a kit with an importer needs a \"library\" too",
          fmt::format("add `library: NAME` and `abi: \"{}.{}\"`", KH_ABI_MAJOR, KH_ABI_MINOR));
    } else if (kind.importer == manifest_.library) {
      diagnostics_.error("duplicate-name", name.location, "this is the kit's own library",
                         "build the importer as a second library, with another name");
    }
  }

  void read_system(const Member& member) {
    Declaration& system = declare(KH_KIND_SYSTEM, member, "a system", "");
    const Value& source = member.value;
    const std::string_view phase = source["phase"].is_null() ? "update" : source["phase"].as_text();
    system.phase =
        static_cast<std::uint32_t>(std::ranges::find(phase_names, phase) - phase_names.begin());
    system.period = {
        static_cast<std::uint64_t>(std::max<std::int64_t>(source["every"].as_integer(), 1)),
        static_cast<std::uint64_t>(source["offset"].as_integer()), source["hz"].as_real()};
    if (source.find("every") != nullptr && source.find("hz") != nullptr) {
      diagnostics_.error("bad-value", source["hz"].location,
                         "a period is given by \"every\" or by \"hz\", not both");
    }
  }

  void read_hook_use(const Member& member) {
    manifest_.handles.push_back({{member.key, member.key_location},
                                 static_cast<std::int32_t>(member.value["priority"].as_integer())});
  }

  void read_extension(const Member& kind) {
    for (const Member& key : kind.value.members()) {
      manifest_.extensions.push_back({{kind.key, kind.key_location},
                                      key.key,
                                      key.key_location,
                                      compile(key.value),
                                      key.value["default"]});
    }
  }

  // A save gives only the name, so it could not be told which of the two its data was for.
  void check_renamings() {
    for (const Declaration& declaration : manifest_.declarations) {
      if (!taken_.contains({declaration.kind, fold_name(declaration.renamed_from)})) continue;
      diagnostics_.error("duplicate-name", declaration.source["renamedFrom"].location,
                         fmt::format("this kit still has the {} {}", kind_name(declaration.kind),
                                     quoted(declaration.renamed_from)),
                         "give that one another name, so that saved data goes to this one");
    }
  }

  void check_moddable() {
    std::vector<std::string> names = {"config"};
    for (const Member& key : source_["config"]["properties"].members())
      names.push_back("config." + key.key);
    for (const Declaration& declaration : manifest_.declarations) names.push_back(declaration.name);
    for (const Mention& entry : mentions(source_["moddable"])) {
      if (std::ranges::find(names, entry.name) != names.end()) continue;
      diagnostics_.error("unknown-name", entry.location,
                         fmt::format("this kit declares nothing named {}", quoted(entry.name)),
                         suggest(entry.name, names));
    }
  }

  void check_name_sets() {
    for (const Member& set : source_["names"].members()) {
      check_name(set.key, "a set of names", "", set.key_location, diagnostics_);
      if (set.value["pattern"].is_text()) compile(Value::map({{"pattern", set.value["pattern"]}}));
    }
  }

  // They are listed once for the kit, but reflection shows only a verb's own entry.
  void mark_mistakes() {
    const std::vector<Mention> mistakes = mentions(source_["mistakes"]);
    std::vector<std::string> codes;
    for (Declaration& verb : manifest_.declarations) {
      if (verb.kind != KH_KIND_VERB) continue;
      codes.insert(codes.end(), verb.refusals.begin(), verb.refusals.end());
      std::vector<Value> own;
      for (const Mention& code : mistakes) {
        if (std::ranges::count(verb.refusals, code.name) != 0) own.emplace_back(code.name);
      }
      if (!own.empty()) verb.source.set("mistakes", Value::list(std::move(own)));
    }
    for (const auto& [code, location] : mistakes) {
      if (std::ranges::count(codes, code) != 0) continue;
      diagnostics_.error("unknown-name", location,
                         fmt::format("no verb of this kit refuses with {}", quoted(code)),
                         suggest(code, codes));
    }
  }

  void check_code_has_library() {
    if (source_.find("library") != nullptr || manifest_.id == host_id) return;
    for (const char* key : {"verbs", "services", "systems", "listens", "handles"}) {
      const Member* member = source_.member(key);
      if (member == nullptr || (member->value.members().empty() && member->value.items().empty())) {
        continue;
      }
      diagnostics_.error(
          "missing-key", member->key_location,
          fmt::format("\"{}\" needs code, but this kit has no \"library\"", key),
          fmt::format("add `library: NAME` and `abi: \"{}.{}\"`", KH_ABI_MAJOR, KH_ABI_MINOR));
    }
  }

  Declaration& declare(kh_kind kind, const Member& member, std::string_view what,
                       std::string_view extra_characters) {
    check_name(member.key, what, extra_characters, member.key_location, diagnostics_);
    return declare(kind, member.key, member.key_location, member.value);
  }

  Declaration& declare(kh_kind kind, std::string name, const Location& location,
                       const Value& source) {
    if (!taken_.emplace(kind, fold_name(name)).second) {
      diagnostics_.error("duplicate-name", location,
                         fmt::format("the {} {} is declared twice", kind_name(kind), quoted(name)),
                         "\"-\" and \"_\" are the same, and each component X comes with the events "
                         "X-added and X-removed");
    }
    Declaration& declaration = manifest_.declarations.emplace_back();
    declaration.kind = kind;
    declaration.kit = manifest_.id;
    declaration.name = std::move(name);
    declaration.summary = source["summary"].as_text();
    declaration.source = source;
    declaration.location = location;
    declaration.record = no_fields_;
    declaration.result = no_fields_;
    return declaration;
  }

  void set_record(Declaration& declaration, const Value& fields, RecordUse use) {
    declaration.record = parse_record(fields, use, diagnostics_);
    if (use == RecordUse::arguments)
      declaration.schema = compile(declaration.record->schema_source());
  }

  Schema compile(const Value& source) {
    return Schema::compile(source, diagnostics_).value_or(Schema{});
  }

  Manifest& manifest_;
  const Value& source_;
  Diagnostics& diagnostics_;
  std::shared_ptr<const RecordType> no_fields_;
  std::set<std::pair<kh_kind, std::string>> taken_;
};

void apply_schema(Value& document, Diagnostics& diagnostics) {
  Diagnostics faults;
  manifest_schema().apply(document, "a kit's manifest", faults);
  for (Diagnostic fault : faults.all()) {
    const auto is_about_dependencies = [&](const Member& each) {
      return each.key.starts_with("depend") && is_at(fault, each.key_location);
    };
    if (fault.code == "unknown-key" &&
        std::ranges::any_of(document.members(), is_about_dependencies))
      fault.hint = R"(list the kits that it needs under `requires`: `requires: {ID: "^1.0"}`)";
    for (const char* key : {"requires", "optional", "conflicts"}) {
      const Value& ranges = document[key];
      if (fault.code != "wrong-type" || ranges.is_map() || !is_at(fault, ranges.location)) continue;
      fault.hint =
          fmt::format(R"(give each kit a range: `{}: {{ID: "^1.0"}}`, or "*" for any)", key);
    }
    diagnostics.add(std::move(fault));
  }
}

}  // namespace

Value config_schema_of(const Manifest& kit) {
  return kit.source["config"].is_map()
             ? kit.source["config"]
             : Value::map({{"type", "object"}, {"additionalProperties", false}});
}

ManifestPtr parse_manifest(Value document, std::filesystem::path folder, Diagnostics& diagnostics) {
  const std::size_t errors = diagnostics.error_count();
  expand_shorthand(document, diagnostics);
  apply_schema(document, diagnostics);
  if (document["id"].as_text() == host_id && !folder.empty()) {
    diagnostics.error("bad-name", document["id"].location, "the id \"host\" is the host's own");
  }
  if (const Value& id = document["id"]; is_litter(id.as_text())) {
    diagnostics.error(
        "bad-name", id.location,
        fmt::format("a folder named {} would be ignored as a temporary file", quoted(id.as_text())),
        "give the kit another id");
  }
  auto manifest = std::make_shared<Manifest>();
  manifest->source = std::move(document);
  manifest->source.seal();
  manifest->folder = std::move(folder);
  ManifestParser(*manifest, diagnostics).parse();
  return diagnostics.error_count() == errors ? manifest : nullptr;
}

const ManifestPtr& host_manifest() {
  static const ManifestPtr manifest = [] {
    Diagnostics diagnostics;
    ManifestPtr parsed = parse_manifest(host_manifest_source(), {}, diagnostics);
    if (!parsed) throw Error(diagnostics);
    return parsed;
  }();
  return manifest;
}

}  // namespace kithost
