#include <fmt/core.h>

#include <algorithm>

#include "editing/content_edits.hpp"
#include "platform/text_files.hpp"
#include "tool.hpp"

namespace kithost::mcp {
namespace {

std::string id_in(const Value& args, const Declaration& kind) {
  if (args["id"].is_text()) return std::string(args["id"].as_text());
  if (!kind.file.empty()) return kind.file;
  throw Error("missing-key", args.location,
              fmt::format("the kind {} has many documents, so \"id\" is needed", kind.name));
}

/// With no game.yaml to be read, the game would only seem to have no kinds.
const Project& readable_project(const Workbench& bench) {
  if (bench.project().id.empty() && bench.faults().has_errors()) throw Error(bench.faults());
  return bench.project();
}

void list_kinds(const Project& project, Reply& reply) {
  Value kinds = Value::list();
  for (const Declaration* kind : project.catalog.all(KH_KIND_CONTENT)) {
    const Value& documents = project.documents.at(project.catalog.index_of(*kind));
    kinds.push_back(
        Value::map({{"kind", shortest_name(project.catalog, *kind)},
                    {"kit", kind->kit},
                    {"summary", kind->summary},
                    {"file", kind->file.empty() ? fmt::format("content/{}/ID.yaml", kind->folder)
                                                : fmt::format("content/{}.yaml", kind->file)},
                    {"count", number(documents.members().size())}}));
  }
  reply.put("kinds", std::move(kinds));
}

void list_content(Workbench& bench, const Value& args, Reply& reply) {
  const Project& project = readable_project(bench);
  if (args["kind"].is_null()) return list_kinds(project, reply);
  Value ids = Value::list();
  if (args["kind"].as_text() == asset_kind) {
    for (const auto& [id, files] : project.assets) {
      if (std::ranges::find(files, id) != files.end()) ids.push_back(id);
    }
  } else {
    const Declaration& kind = kind_named(bench, args["kind"]);
    for (const Member& each : project.documents.at(project.catalog.index_of(kind)).members())
      ids.push_back(each.key);
  }
  reply.put("ids", std::move(ids));
}

void read_content(Workbench& bench, const Value& args, Reply& reply) {
  const Member& document = document_in(bench, args);
  const std::shared_ptr<const SourceFile> source = source_of(document);
  reply.put("file", source->path);
  reply.put("text", source->text);
  if (args["resolved"].as_bool()) reply.put("value", document.value);
}

void create_content(Workbench& bench, const Value& args, Reply& reply) {
  const Declaration& kind = kind_named(bench, args["kind"]);
  const std::string text = one_of(args, {"text", "value"}) == "text"
                               ? std::string(args["text"].as_text())
                               : to_yaml(args["value"]);
  make_edit(bench, reply, [&](GameEdit& edit) {
    return create_document(edit, bench.project(), kind, id_in(args, kind), text, reply.diagnostics);
  });
}

void update_content(Workbench& bench, const Value& args, Reply& reply) {
  const Declaration& kind = kind_named(bench, args["kind"]);
  const DocumentChange change{text_in(args, "text"), args["merge"], args["set"]};
  if (!change.text && change.merge.is_null() && change.assignments.is_null())
    throw Error("missing-key", args.location, "give the change as merge, set or text");
  make_edit(bench, reply, [&](GameEdit& edit) {
    return update_document(edit, bench.project(), kind, id_in(args, kind), change,
                           reply.diagnostics);
  });
}

void delete_content(Workbench& bench, const Value& args, Reply& reply) {
  const Declaration& kind = kind_named(bench, args["kind"]);
  const Member& document = document_in(bench, args);
  Diagnostics unheard;  // One that cannot be read can still be deleted.
  const std::shared_ptr<const SourceFile> source = read_text(file_of(document), unheard);
  const bool is_gone = make_edit(bench, reply, [&](GameEdit& edit) {
    return delete_document(edit, bench.project(), kind, id_in(args, kind), reply.diagnostics);
  });
  if (is_gone && source) reply.put("text", source->text);
}

void get_schema(Workbench& bench, const Value& args, Reply& reply) {
  reply.put("schema", one_of(args, {"kind", "kit"}) == "kit"
                          ? config_schema_of(*kit_named(bench, args["kit"]))
                          : schema_of(bench.project().catalog, kind_named(bench, args["kind"])));
}

void check_game(Workbench& bench, const Value& /*args*/, Reply& reply) {
  reply.diagnostics.append(bench.check());
  const Project& project = bench.project();
  std::size_t documents = 0;
  for (const Value& kind : project.documents) documents += kind.members().size();
  reply.put("game", project.id);
  reply.put("kits", number(project.catalog.manifests().size() - 1));
  reply.put("documents", number(documents));
}

}  // namespace

const Declaration& kind_named(const Workbench& bench, const Value& name) {
  const Catalog& catalog = readable_project(bench).catalog;
  if (const Lookup lookup = catalog.resolve(KH_KIND_CONTENT, name.as_text()); !lookup.found) {
    for (const ManifestPtr& kit : bench.available_kits()) {
      if (catalog.manifest(kit->id) != nullptr) continue;
      if (kit->source["content"].find(name.as_text()) == nullptr) continue;
      throw Error(lookup.code, name.location, lookup.message,
                  fmt::format("the kit {} has it, so call add_kit first", quoted(kit->id)));
    }
  }
  return declaration_named(catalog, KH_KIND_CONTENT, name);
}

const Member& document_in(const Workbench& bench, const Value& args) {
  const Declaration& kind = kind_named(bench, args["kind"]);
  return find_document(bench.project(), kind, id_in(args, kind));
}

std::string file_of(const Member& document) {
  return document.key_location.file ? document.key_location.file->path : "";
}

std::shared_ptr<const SourceFile> source_of(const Member& document) {
  Diagnostics faults;
  std::shared_ptr<const SourceFile> source = read_text(file_of(document), faults);
  if (!source) throw Error(faults);
  return source;
}

void add_content_tools(std::vector<Tool>& tools) {
  tools.push_back(make_tool("list_content", Effect::reads, R"(
description: Lists the kinds of content that the game's kits read, or the ids of one kind's documents.
args: {kind: {type: string, description: 'A content kind, or "asset".'}}
result: {kinds: array, ids: array})",
                            list_content));
  tools.push_back(make_tool("read_content", Effect::reads, R"(
description: Reads a document's file, comments and all.
args:
  kind: {type: string}
  id: {type: string, description: Not needed for a kind that has one document.}
  resolved: {type: boolean, description: "Also give its value as kits see it, with defaults."}
required: [kind]
result: {file: string, text: string, value: {}})",
                            read_content));
  tools.push_back(make_edit_tool("create_content", Effect::adds_file, R"(
description: >-
  Writes a new document from `text` or `value`, and reloads the world. If it would give the game an
  error, nothing is written. So create what it refers to first.
args:
  kind: {type: string}
  id: {type: string, description: It names the file. Not needed for a kind that has one document.}
  text: {type: string, description: "YAML, which may have comments."}
  value: {type: object}
required: [kind])",
                                 create_content));
  tools.push_back(make_edit_tool("update_content", Effect::alters_file, R"(
description: >-
  Changes a document, and reloads the world. `merge` and `set` keep its comments and layout. If it
  would give the game a new error, nothing is written.
args:
  kind: {type: string}
  id: {type: string}
  merge: {type: object, description: "A JSON merge patch: maps merge, lists are replaced, null removes."}
  set:
    type: object
    description: 'Values by dotted key, as {"a.0.b": 1, "a.-": {}}. A number picks an item, - adds one, null removes.'
  text: {type: string, description: The whole new file.}
required: [kind])",
                                 update_content));
  tools.push_back(make_edit_tool("delete_content", Effect::alters_file, R"(
description: >-
  Deletes a document, and gives the text that it had. One that others refer to is refused, and the
  diagnostics say where they do.
args: {kind: {type: string}, id: {type: string}}
required: [kind]
result: {text: string})",
                                 delete_content));
  tools.push_back(make_tool("get_schema", Effect::reads, R"(
description: >-
  Gives the JSON Schema of a content kind, or of a kit's config. `refersTo` in it marks the id of
  another document.
args: {kind: {type: string}, kit: {type: string}}
result: {schema: object})",
                            get_schema));
  tools.push_back(make_tool("check_game", Effect::reads, R"(
description: Finds every error and warning in the game's files, each with its file and line.
result: {game: string, kits: integer, documents: integer})",
                            check_game));
}

}  // namespace kithost::mcp
