#include "editing/content_edits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "editing/new_file.hpp"
#include "editing/rewrite.hpp"
#include "platform/files.hpp"
#include "yaml/yaml.hpp"

namespace kithost {
namespace {

namespace fs = std::filesystem;

/// From the game's folder.
fs::path own_file(const Project& project, const Declaration& kind, const std::string& id) {
  const Location& location = find_document(project, kind, id).key_location;
  fs::path file = fs::path(location.file ? location.file->path : "")
                      .lexically_normal()
                      .lexically_relative(project.folder.lexically_normal());
  if (!file.empty() && *file.begin() == "content") return file;
  throw Error("cannot-edit", location,
              fmt::format("the {} {} is not in the game's own content/", kind.name, quoted(id)),
              "a plugin brings it, so make one of the game's own under another id");
}

bool assign(DocumentEditor& document, const Value& assignments, Diagnostics& diagnostics) {
  for (const Member* each : assignments.members_as_written()) {
    const std::optional<KeyPath> path = parse_key_path(each->key);
    if (!path) {
      throw Error("bad-path", each->key_location, quoted(each->key) + " is not a dotted key",
                  "write it as in a.b.0, where a number picks an item and - adds one");
    }
    if (each->value.is_null() ? !document.remove(*path, diagnostics)
                              : !rewrite(document, *path, each->value, diagnostics)) {
      return false;
    }
  }
  return true;
}

/// Documents that share the id, and leave out a key that then stands for it. Nothing is amiss when
/// what it names has gone, so no check finds them.
void add_namesakes(const Project& project, const Declaration& kind, const std::string& id,
                   Diagnostics& referrers) {
  const Catalog& catalog = project.catalog;
  const auto look = [&](const Manifest& kit, std::string_view holders, const Value& keys) {
    const Declaration* holder = catalog.search(KH_KIND_CONTENT, holders, &kit).found;
    if (holder == nullptr) return;
    const Member* namesake = project.documents.at(catalog.index_of(*holder)).member(id);
    for (const Member& key : keys.members()) {
      if (namesake == nullptr || !key.value["x-ownId"].as_bool() ||
          namesake->value.find(key.key) != nullptr ||
          catalog.search(KH_KIND_CONTENT, key.value["refersTo"].as_text(), &kit).found != &kind) {
        continue;
      }
      referrers.error("dangling-reference", namesake->key_location,
                      fmt::format("this {} has no {}, so it uses the {} of its own id",
                                  holder->name, quoted(key.key), kind.name));
    }
  };
  for (const ManifestPtr& kit : catalog.manifests()) {
    for (const Member& own : kit->source["content"].members())
      look(*kit, own.key, own.value["schema"]["properties"]);
    for (const Member& extended : kit->source["extends"].members())
      look(*kit, extended.key, extended.value);
  }
}

}  // namespace

const Member& find_document(const Project& project, const Declaration& kind, std::string_view id) {
  const Value& documents = project.documents.at(project.catalog.index_of(kind));
  if (const Member* document = documents.member(id)) return *document;
  std::vector<std::string> ids;
  for (const Member& document : documents.members()) ids.push_back(document.key);
  throw Error("unknown-document", {}, fmt::format("the game has no {} {}", kind.name, quoted(id)),
              suggest(id, ids));
}

bool create_document(GameEdit& edit, const Project& project, const Declaration& kind,
                     const std::string& id, std::string text, Diagnostics& diagnostics) {
  const fs::path file = new_file_for(project, kind, id);
  Diagnostics left_to_the_check;
  const std::optional<Value> document =
      parse_document(text, Syntax::yaml, (project.folder / file).string(), left_to_the_check);
  if (document && (*document)["id"].is_text() && (*document)["id"].as_text() != id) {
    throw Error("bad-name", (*document)["id"].location,
                fmt::format("this is to be the {} {}", kind.name, quoted(id)),
                "leave the key `id` out");
  }
  edit.write(file, std::move(text));
  return edit.commit(diagnostics);
}

bool update_document(GameEdit& edit, const Project& project, const Declaration& kind,
                     const std::string& id, const DocumentChange& change,
                     Diagnostics& diagnostics) {
  const fs::path file = own_file(project, kind, id);
  const std::string before = read_bytes(edit.folder() / file);
  std::string after = change.text.value_or(before);
  if (change.text) edit.write(file, after);
  if (!change.merge.is_null() || !change.assignments.is_null()) {
    if (!syntax_of(file)) {
      throw Error("cannot-edit", Location::of_path((edit.folder() / file).string()),
                  "this file is in a format that only its kit reads", "replace its whole text");
    }
    DocumentEditor& document = edit.document(file);
    Value merged = document.value();
    if (!change.merge.is_null()) merge_patch(merged, change.merge);
    if (!rewrite(document, {}, merged, diagnostics) ||
        !assign(document, change.assignments, diagnostics)) {
      return false;
    }
    after = document.bytes();
  }
  if (!edit.commit(diagnostics)) return false;
  if (syntax_of(file))
    warn_of_lost_comments(before, after, Location::of_path((edit.folder() / file).string()),
                          diagnostics);
  return true;
}

bool delete_document(GameEdit& edit, const Project& project, const Declaration& kind,
                     const std::string& id, Diagnostics& diagnostics) {
  const fs::path file = own_file(project, kind, id);
  Diagnostics before;
  edit.check(before);
  edit.remove(file);
  Diagnostics after;
  edit.check(after);

  // A kit may only warn of a missing document that it can do without, but that refers to it too.
  std::set<std::string> known;
  for (const Diagnostic& fault : before.all()) known.insert(render(fault));
  Diagnostics referrers;
  for (Diagnostic fault : after.all()) {
    if (known.contains(render(fault)) || fault.message.find(quoted(id)) == std::string::npos)
      continue;
    fault.severity = Severity::error;
    fault.hint.clear();  // It would say how to bring back what has not gone.
    referrers.add(std::move(fault));
  }
  add_namesakes(project, kind, id, referrers);
  if (referrers.empty()) return edit.commit(diagnostics);

  std::vector<std::string> places;
  for (const Diagnostic& fault : referrers.all()) places.push_back(fault.location.to_string());
  diagnostics.error(
      "still-referred", Location::of_path((edit.folder() / file).string()),
      fmt::format("the {} {} is referred to by {}", kind.name, quoted(id), fmt::join(places, ", ")),
      "change or delete those first");
  diagnostics.append(referrers);
  return false;
}

}  // namespace kithost
