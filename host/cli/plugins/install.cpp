#include "plugins/install.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "authoring/host.hpp"
#include "authoring/trust.hpp"
#include "edit_report.hpp"
#include "editing/game_edit.hpp"
#include "manifest/discovery.hpp"
#include "plugins/set_aside.hpp"
#include "plugins/stage.hpp"
#include "plugins/trial.hpp"
#include "real_paths.hpp"
#include "yaml/yaml.hpp"

namespace kithost::cli {
namespace {

namespace fs = std::filesystem;

fs::file_type type_at(const fs::path& path) {
  std::error_code ignored;
  return fs::symlink_status(path, ignored).type();
}

bool is_link(const fs::path& path) { return type_at(path) == fs::file_type::symlink; }

/// What shows that someone works in a folder, since `add` copies none of these. Empty for none.
std::string sign_of_work(const fs::path& folder) {
  for (const char* sign : {".git", "build/CMakeCache.txt", "target/CACHEDIR.TAG"}) {
    if (!is_link(folder) && type_at(folder / sign) != fs::file_type::not_found)
      return fmt::format("it has a {}", sign);
  }
  return {};
}

/// Even a faulty one. Null when it cannot be read.
Value manifest_in(const fs::path& folder) {
  Diagnostics unheard;
  const fs::path file = manifest_file(*disk_files(), folder);
  return file.empty() ? Value() : read_document(file, unheard).value_or(Value());
}

/// Empty when its manifest has a fault.
std::string version_in(const fs::path& folder) {
  Diagnostics unheard;
  const ManifestPtr manifest = read_manifest(*disk_files(), folder, unheard);
  return manifest ? manifest->version.to_string() : "";
}

/// The folder in the game's plugins/ that has this id, whatever it is named. Empty for none.
fs::path installed_folder(const fs::path& game, const std::string& id) {
  std::vector<fs::path> found;
  std::error_code error;
  for (fs::directory_iterator each(game / "plugins", error);
       !error && each != fs::directory_iterator(); each.increment(error)) {
    std::error_code ignored;
    if (is_litter(*each) || !(each->is_directory(ignored) || is_link(*each))) continue;
    const Value manifest = manifest_in(*each);
    const bool is_named_so = each->path().filename() == id;
    if (manifest["id"].is_text() ? manifest["id"].as_text() != id : !is_named_so) continue;
    if (is_named_so) return *each;
    found.push_back(*each);
  }
  return found.size() == 1 ? found.front() : fs::path();
}

std::string_view id_in(const Value& entry) {
  return (entry.is_map() ? entry["id"] : entry).as_text();
}

std::span<const Value> listing(GameEdit& edit) {
  const Value& plugins = edit.game_document().value()["plugins"];
  if (plugins.is_list() || plugins.is_null()) return plugins.items();
  throw Error("wrong-type", plugins.location,
              "\"plugins\" must be a list, not " + describe(plugins), "write it as [ID, ID]");
}

/// A plugin on its way into a game.
class Addition {
 public:
  Addition(Invocation& invocation, GameEdit& edit) : invocation_(invocation), edit_(edit) {}
  Addition(const Addition&) = delete;
  Addition& operator=(const Addition&) = delete;
  ~Addition() {
    try {
      clear_stage_();
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the next `add` clears what is left.
    }
  }

  bool commit(const std::string& path) {
    Diagnostics faults;
    bool is_committed = false;
    try {
      type_at(path) == fs::file_type::not_found || names_known_plugin(path) ? find(path)
                                                                            : fetch(path, faults);
      is_committed = list(faults) && edit_.commit_after(
                                         [&](const fs::path& trial, Diagnostics& found) {
                                           needs_ = try_adding(invocation_, edit_.folder(), trial,
                                                               plugin_->id, found);
                                         },
                                         faults);
    } catch (const Error& error) {
      faults.append(error.diagnostics());
    }
    // What was refused is to be mended where it came from.
    if (stage_) faults = with_folder_renamed(faults, incoming_, origin_);
    if (!home_.empty() && !is_committed && is_faulty(faults))
      faults = with_folder_renamed(faults, home_, origin_);
    invocation_.diagnostics.append(faults);
    return is_committed;
  }

  void report() const {
    const std::string& id = plugin_->id;
    const std::string version = plugin_->version.to_string();
    if (edit_.changed_files().empty()) {
      invocation_.print(fmt::format("{} {} is already in the game", id, version));
    } else if (replaced_.is_null()) {
      invocation_.print(
          fmt::format("added {} {}{}", id, version, is_bundled_ ? ", which is bundled" : ""));
    } else {
      invocation_.print(fmt::format("replaced {} {} with {}", id,
                                    replaced_ == "" ? "(unreadable)" : replaced_.as_text(),
                                    version));
    }
    if (aside_) invocation_.print("the old version was moved to " + aside_->path().string());
    invocation_.put("movedTo", aside_ ? Value(aside_->path().string()) : Value());
    invocation_.put("id", id);
    invocation_.put("version", version);
    invocation_.put("replaced", replaced_);
    invocation_.put("bundled", is_bundled_);
    invocation_.put("native", !plugin_->library.empty());
    invocation_.put("needs", Value::list({needs_.begin(), needs_.end()}));
    if (!plugin_->library.empty()) invocation_.put("trusted", !code_ || is_trusted(*code_));
    if (!code_) return;
    invocation_.put("sha256", code_->sha256);
    invocation_.print(fmt::format("{} has native code, which runs only with your trust.", id));
    invocation_.print("Its SHA-256 is " + code_->sha256);
    if (is_trusted(*code_)) return invocation_.print("You have already trusted exactly this code.");
    invocation_.print("It is skipped until you trust it. If you trust its author, run:");
    invocation_.print("  " + trust_command(edit_.folder(), id));
  }

 private:
  /// As against the game's files having refused to change.
  static bool is_faulty(const Diagnostics& faults) {
    return std::ranges::none_of(faults.all(), [](const Diagnostic& each) {
      return each.code == "unwritable-file" || each.code == "edit-conflict";
    });
  }

  /// An id wins over something of that name here only when that is no folder with a manifest.
  [[nodiscard]] bool names_known_plugin(const std::string& word) const {
    return manifest_file(*disk_files(), word).empty() &&
           KitIndex(disk_files(),
                    {edit_.folder() / "plugins", invocation_.host().bundled_plugins()})
               .contains(word);
  }

  void find(const std::string& id) {
    const KitIndex known(disk_files(),
                         {edit_.folder() / "plugins", invocation_.host().bundled_plugins()});
    if (!known.contains(id)) {
      throw Error("missing-plugin", {},
                  fmt::format("{} is no file, no folder and no bundled plugin", quoted(id)),
                  suggest(id, known.ids()));
    }
    const Plugin found =
        find_plugin(disk_files(), edit_.folder(), invocation_.host().bundled_plugins(), id);
    plugin_ = found.manifest;
    is_bundled_ = found.is_bundled;
    hash_code();
  }

  void hash_code() {
    if (!is_bundled_ && !plugin_->library.empty()) code_ = read_native_code(*plugin_);
  }

  void fetch(fs::path path, Diagnostics& faults) {
    std::error_code ignored;
    if (path.stem() == "kit" && syntax_of(path))
      path = path.has_parent_path() ? path.parent_path() : ".";
    const bool is_folder = fs::is_directory(path, ignored);
    if (!is_folder && !fs::is_regular_file(path, ignored)) {
      throw Error("bad-archive", Location::of_path(path.string()),
                  "this is neither a zip nor a folder");
    }
    const std::unique_ptr<Source> source = is_folder ? open_folder(path) : open_archive(path);
    const fs::path root = find_plugin_root(*source);
    origin_ = source->shown(root);
    if (is_folder && is_in_place()) return find(std::string(manifest_in(origin_)["id"].as_text()));

    const fs::path plugins = edit_.folder() / "plugins";
    if (is_link(plugins)) {
      throw Error("unsafe-path", Location::of_path(plugins.string()),
                  "this is a link, and nothing is installed through one",
                  "make it a folder, or put the plugin there yourself and add it by its id");
    }
    const std::vector<PluginFile> files =
        list_plugin_files(*source, root, way_into(path, edit_.folder()), faults);
    incoming_ = stage_.emplace(edit_.folder()).plugin();
    stage_->fill(*source, files);
    Diagnostics manifest_faults;  // Any warning comes again in the trial.
    plugin_ = read_manifest(*disk_files(), incoming_, manifest_faults);
    if (!plugin_) throw Error(manifest_faults);
    hash_code();
    make_room(path);
    home_ = plugins / plugin_->id;
    edit_.exchange(fs::path("plugins") / plugin_->id, incoming_);
  }

  /// Whether the game finds the plugin in this very folder.
  [[nodiscard]] bool is_in_place() const {
    const std::string id(manifest_in(origin_)["id"].as_text());
    fs::path known = installed_folder(edit_.folder(), id);
    if (known.empty()) known = invocation_.host().bundled_plugins() / id;
    std::error_code ignored;
    return !id.empty() && fs::equivalent(origin_, known, ignored);
  }

  void make_room(const fs::path& source) {
    const auto refuse = [](const fs::path& folder, std::string_view why, const char* hint) {
      throw Error("would-lose-files", Location::of_path(folder.string()),
                  fmt::format("this would be replaced, but {}", why), hint);
    };
    const fs::path home = edit_.folder() / "plugins" / plugin_->id;
    const fs::path old = installed_folder(edit_.folder(), plugin_->id);
    if (old != home && type_at(home) != fs::file_type::not_found) {
      refuse(home, "it is not a version of this plugin", "give it another name");
    }
    if (old.empty()) return;
    if (!is_link(old) && !way_into(old, source).empty()) {
      refuse(old, "the new version is inside it", "move the new version out first");
    }
    if (const std::string sign = sign_of_work(old); !sign.empty()) {
      refuse(old, sign + ", and may hold someone's work", "move it away first");
    }
    replaced_ = version_in(old);
    if (!is_link(old)) aside_.emplace(old, std::string(replaced_.as_text()));
    if (old != home) {
      edit_.exchange("plugins" / old.filename(), aside_ ? aside_->path() : stage_->outgoing());
    } else if (aside_) {
      aside_->hold(incoming_);
      incoming_ = aside_->path();
    }
  }

  bool list(Diagnostics& faults) {
    DocumentEditor& game = edit_.game_document();
    return std::ranges::count(listing(edit_), plugin_->id, id_in) > 0 ||
           game.set({"plugins", "-"}, plugin_->id, faults);
  }

  Invocation& invocation_;
  GameEdit& edit_;
  ManifestPtr plugin_;
  bool is_bundled_ = false;
  std::optional<NativeCode> code_;
  std::optional<Stage> stage_;
  std::optional<SetAside> aside_;  ///< After the stage, to which it may return the new version.
  fs::path incoming_;              ///< Where the new version waits.
  fs::path origin_;
  fs::path home_;  ///< Empty unless it is copied.
  Value replaced_;
  std::vector<std::string> needs_;
  /// The trial runs the game's other plugins, and so may leave this process confined.
  Errand clear_stage_{invocation_.confinement(), "clear-stage", [this](const auto& /*words*/) {
                        aside_.reset();
                        stage_.reset();
                      }};
};

/// Why a plugin's folder is not this command's to move. Empty when it is.
std::string reason_to_keep(const fs::path& folder) {
  if (is_link(folder.parent_path())) return "plugins/ is a link";
  return sign_of_work(folder);
}

}  // namespace

void plugin_add(Invocation& invocation, const std::string& game, const std::string& path) {
  GameEdit edit = begin_edit(invocation, game);
  Addition addition(invocation, edit);
  const bool is_committed = addition.commit(path);
  end_edit(invocation, edit, is_committed);
  if (is_committed) addition.report();
}

void plugin_remove(Invocation& invocation, const std::string& game, const std::string& id) {
  GameEdit edit = begin_edit(invocation, game);
  const fs::path folder = installed_folder(edit.folder(), id);
  if (std::ranges::count(listing(edit), id, id_in) == 0 && folder.empty()) {
    std::vector<std::string> ids;
    for (const Value& each : listing(edit)) ids.emplace_back(id_in(each));
    throw Error("missing-plugin", edit.game_document().value().location,
                fmt::format("{} is not a plugin of this game", quoted(id)), suggest(id, ids));
  }
  Value config;
  for (std::size_t index = listing(edit).size(); index-- > 0;) {
    if (id_in(listing(edit)[index]) != id) continue;
    config = listing(edit)[index]["config"];
    KeyPath path = {"plugins"};
    if (listing(edit).size() > 1) path.push_back(std::to_string(index));
    if (!edit.game_document().remove(path, invocation.diagnostics)) return;
  }
  const bool stays = !folder.empty() && !reason_to_keep(folder).empty();
  std::optional<Stage> stage;  // For a link, which is only deleted.
  std::optional<SetAside> aside;
  if (!folder.empty() && !stays) {
    edit.exchange("plugins" / folder.filename(),
                  is_link(folder) ? stage.emplace(edit.folder()).outgoing()
                                  : aside.emplace(folder, version_in(folder)).path());
  }
  const auto trial = [&](const fs::path& without, Diagnostics& faults) {
    try_removing(invocation, edit.folder(), without, id, faults);
  };
  const bool is_committed = edit.commit_after(trial, invocation.diagnostics);
  end_edit(invocation, edit, is_committed);
  if (!is_committed) return;

  invocation.put("id", id);
  invocation.put("deleted", stage ? Value(folder.string()) : Value());
  invocation.put("movedTo", aside ? Value(aside->path().string()) : Value());
  invocation.put("config", config);
  std::string outcome = "removed " + id;
  if (stage) outcome += ", and deleted the link " + folder.string();
  if (aside) outcome += ", and moved its folder to " + aside->path().string();
  invocation.print(outcome);
  if (stays) {
    invocation.print(
        fmt::format("{} is left there, since {}", folder.string(), reason_to_keep(folder)));
  }
  if (!config.is_null()) invocation.print("its config was " + to_json(config));
  invocation.print("saves keep its data, for when it is added again");
}

}  // namespace kithost::cli
