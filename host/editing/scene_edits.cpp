#include "editing/scene_edits.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "authoring/host.hpp"
#include "editing/new_file.hpp"
#include "manifest/contracts.hpp"
#include "manifest/discovery.hpp"

namespace kithost {
namespace {

namespace fs = std::filesystem;

/// A game's scenes as its files have them, faults and all, so that an edit can mend one.
class SceneFiles {
 public:
  explicit SceneFiles(GameEdit& edit) : edit_(edit) {
    std::vector<fs::path> paths = edit.kit_paths();
    paths.erase(paths.begin());  // The game's own, which read_project adds.
    Diagnostics faults;
    project_ = read_project(disk_files(), edit.folder(), paths, {}, faults);
    kind_ = find_scene_kind(project_.catalog.manifests());
    if (kind_ != nullptr && !project_.documents.empty()) return;
    // Either fault may be what hides the kit.
    if (faults.has_errors() && project_.documents.empty()) throw Error(std::move(faults));
    faults.error("missing-kit", edit.game_document().value().location,
                 "no kit of this game gives scenes their documents", how_to_get_a_kit());
    throw Error(std::move(faults));
  }

  [[nodiscard]] const Project& project() const { return project_; }
  [[nodiscard]] const Value& documents() const {
    return project_.documents[project_.catalog.index_of(*kind_)];
  }
  [[nodiscard]] const Declaration& kind() const { return *kind_; }

  [[nodiscard]] KeyPath flow_path(const std::string& key) const {
    return {"kits", kind_->kit, "config", flow_key, key};
  }
  [[nodiscard]] const Value& flow() const {
    return edit_.game_document().value()["kits"][kind_->kit]["config"][flow_key];
  }

  DocumentEditor& document(const std::string& id) {
    if (const Member* scene = documents().member(id)) {
      const fs::path file = scene->key_location.file->path;
      return edit_.document(file.lexically_relative(project_.folder));
    }
    std::vector<std::string> ids;
    for (const Member& scene : documents().members()) ids.push_back(scene.key);
    const std::string hint = suggest(id, ids);
    throw Error("unknown-scene", {}, fmt::format("no document describes a scene {}", quoted(id)),
                hint.empty() ? "make it with `kithost scenes GAME create`" : hint);
  }

 private:
  [[nodiscard]] std::string how_to_get_a_kit() const {
    KitIndex index(disk_files(), edit_.kit_paths());
    for (const std::string& id : index.ids()) {
      Diagnostics unheard;
      const ManifestPtr kit = index.load({id, {}, {}}, "", unheard);
      if (kit && find_scene_kind({&kit, 1}) != nullptr) {
        return fmt::format("add one with `kithost kit add GAME {}`", id);
      }
    }
    return fmt::format("add one that provides the contract `{}`", scenes_contract);
  }

  GameEdit& edit_;
  Project project_;
  const Declaration* kind_ = nullptr;
};

/// The start to write down, so that it does not come to depend on how ids sort.
std::optional<std::string> start_to_keep(const SceneFiles& scenes, const std::string& new_id) {
  const Value& flow = scenes.flow();
  const std::span<const Member> existing = scenes.documents().members();
  if (!flow["start"].is_null() || !flow["order"].items().empty()) return std::nullopt;
  if (existing.empty()) return new_id;
  if (existing.size() == 1 && flow["menu"].is_null()) return existing.front().key;
  return std::nullopt;
}

/// Item by item, so that each keeps its comments.
bool set_list(DocumentEditor& document, const KeyPath& path, std::span<const std::string> words,
              Diagnostics& diagnostics) {
  if (words.empty()) return document.remove(path, diagnostics);
  const Value* written = find_at(document.value(), path);
  if (written == nullptr || written->items().empty()) {
    return document.set(path, Value::list({words.begin(), words.end()}), diagnostics);
  }
  const auto item_path = [&](std::size_t index) {
    KeyPath item = path;
    item.push_back(std::to_string(index));
    return item;
  };
  const std::vector<Value> old(written->items().begin(), written->items().end());
  std::vector<bool> is_kept(old.size());
  std::size_t size = old.size();
  std::vector<std::size_t> sources;
  for (const std::string& word : words) {
    std::size_t index = 0;
    while (index < old.size() && (is_kept[index] || old[index] != Value(word))) ++index;
    if (index < old.size()) {
      is_kept[index] = true;
    } else if (index = size++; !document.set(item_path(index), word, diagnostics)) {
      return false;
    }
    sources.push_back(index);
  }
  // Those that go are moved last, so that a comment above one does not pass to its neighbour.
  for (std::size_t index = 0; index < old.size(); ++index) {
    if (!is_kept[index]) sources.push_back(index);
  }
  if (!document.rearrange(path, sources, diagnostics)) return false;
  while (size > words.size()) {
    if (!document.remove(item_path(--size), diagnostics)) return false;
  }
  return true;
}

void warn_where_order_loses(const SceneFiles& scenes, std::span<const std::string> ids,
                            Diagnostics& diagnostics) {
  const Value& start = scenes.flow()["start"];
  if (!ids.empty() && start.is_text() &&
      std::ranges::find(ids.subspan(1), start.as_text()) != ids.end()) {
    diagnostics.warning("order-overridden", start.location,
                        fmt::format("play begins in {}, though {} is first in the order",
                                    quoted(start.as_text()), quoted(ids.front())),
                        "to follow the order, use `kithost scenes GAME flow --clear start`");
  }
  for (std::size_t index = 0; index + 1 < ids.size(); ++index) {
    const Value& next = scenes.documents()[ids[index]]["next"];
    if (!next.is_text() || next.as_text() == ids[index + 1]) continue;
    diagnostics.warning("order-overridden", next.location,
                        fmt::format("{} is followed by its own `next`, and not by {}",
                                    quoted(ids[index]), quoted(ids[index + 1])),
                        "to follow the order, use `kithost scenes GAME link ID --clear`");
  }
}

/// A shell completes an asset's whole path.
std::string asset_meant(const Project& project, const std::string& word) {
  constexpr std::string_view folder = "content/assets/";
  const std::size_t at = word.find(folder);
  if (at == std::string::npos || project.assets.contains(word)) return word;
  return word.substr(at + folder.size());
}

/// One may have the extension that the other leaves out.
bool is_same_asset(const Project& project, std::string_view one, std::string_view other) {
  const auto first = project.assets.find(one);
  const auto second = project.assets.find(other);
  return one == other || (first != project.assets.end() && second != project.assets.end() &&
                          first->second == second->second);
}

}  // namespace

bool create_scene(GameEdit& edit, const NewScene& scene, Diagnostics& diagnostics) {
  const SceneFiles scenes(edit);
  const fs::path file = new_file_for(scenes.project(), scenes.kind(), scene.id);
  Value document = Value::map();
  for (const auto& [key, text] : {std::pair{"title", scene.title},
                                  {"kind", scene.kind},
                                  {"role", scene.role},
                                  {"next", scene.next}}) {
    if (!text) continue;
    if (!is_utf8(*text)) throw Error("bad-encoding", {}, fmt::format("the {} is not UTF-8", key));
    document.set(key, *text);
  }
  edit.write(file, to_yaml(document));
  const std::optional<std::string> start = start_to_keep(scenes, scene.id);
  if (start && !edit.game_document().set(scenes.flow_path("start"), *start, diagnostics)) {
    return false;
  }
  return edit.commit(diagnostics);
}

bool order_scenes(GameEdit& edit, std::span<const std::string> ids, Diagnostics& diagnostics) {
  const SceneFiles scenes(edit);
  if (!set_list(edit.game_document(), scenes.flow_path("order"), ids, diagnostics) ||
      !edit.commit(diagnostics)) {
    return false;
  }
  warn_where_order_loses(scenes, ids, diagnostics);
  return true;
}

bool link_scenes(GameEdit& edit, const std::string& from, const std::string& to,
                 Diagnostics& diagnostics) {
  return SceneFiles(edit).document(from).set({"next"}, to, diagnostics) && edit.commit(diagnostics);
}

bool unlink_scenes(GameEdit& edit, const std::string& from, const std::optional<std::string>& to,
                   Diagnostics& diagnostics) {
  DocumentEditor& document = SceneFiles(edit).document(from);
  const Value& next = document.value()["next"];
  if (to && !next.is_null() && next.as_text() != *to) {
    diagnostics.error("cannot-edit", next.location,
                      fmt::format("the `next` of {} is not {}", quoted(from), quoted(*to)),
                      "name only the first scene, to remove whichever it has");
    return false;
  }
  return document.remove({"next"}, diagnostics) && edit.commit(diagnostics);
}

bool change_flow(GameEdit& edit, const FlowChanges& changes, Diagnostics& diagnostics) {
  const SceneFiles scenes(edit);
  DocumentEditor& game = edit.game_document();
  for (const auto& [mark, id] : changes) {
    const KeyPath path = scenes.flow_path(mark);
    if (!(id ? game.set(path, *id, diagnostics) : game.remove(path, diagnostics))) return false;
  }
  return edit.commit(diagnostics);
}

bool change_scene_assets(GameEdit& edit, const std::string& id, std::span<const std::string> added,
                         std::span<const std::string> removed, Diagnostics& diagnostics) {
  SceneFiles scenes(edit);
  const Project& project = scenes.project();
  DocumentEditor& document = scenes.document(id);
  const auto index_of = [&](const std::string& asset) -> std::optional<std::size_t> {
    const std::span<const Value> listed = document.value()["assets"].items();
    for (std::size_t index = 0; index < listed.size(); ++index) {
      if (is_same_asset(project, listed[index].as_text(), asset)) return index;
    }
    return std::nullopt;
  };

  const std::size_t errors = diagnostics.error_count();
  for (const std::string& word : removed) {
    const std::string asset = asset_meant(project, word);
    std::optional<std::size_t> index = index_of(asset);
    if (!index) {
      diagnostics.error("cannot-edit", scenes.documents().member(id)->key_location,
                        fmt::format("{} is not among this scene's own `assets`", quoted(asset)),
                        "an asset that its content names goes when that content does");
    }
    while (index && document.remove({"assets", std::to_string(*index)}, diagnostics)) {
      index = index_of(asset);
    }
  }
  for (const std::string& word : added) {
    const std::string asset = asset_meant(project, word);
    if (!index_of(asset)) document.set({"assets", "-"}, asset, diagnostics);
  }
  if (diagnostics.error_count() == errors) return edit.commit(diagnostics);
  edit.check(diagnostics);  // For the faults of the other assets.
  return false;
}

}  // namespace kithost
