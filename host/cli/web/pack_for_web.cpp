// A game's bundle as a static site, with the web player and its kits' web builds.

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>

#include "built_in_messages.hpp"
#include "documents/accents.hpp"
#include "folders/bundle_game.hpp"
#include "folders/subcommands.hpp"
#include "manifest/discovery.hpp"
#include "platform/folders.hpp"
#include "project/asset_patches.hpp"
#include "project/bundle_index.hpp"
#include "runtime/world.hpp"
#include "session/session.hpp"
#include "store/digest.hpp"
#include "web/kit_module.hpp"
#include "web/zip.hpp"

namespace kithost::cli {
namespace {

namespace fs = std::filesystem;

fs::path find_web_player() {
  fs::path folder = own_prefix() / "lib/kithost/web";
  if (std::error_code ignored; fs::exists(folder / "kithost.wasm", ignored)) return folder;
  throw Error("no-web-player", Location::of_path(folder.string()), "this Kithost has no web player",
              "in a checkout, run `./dev web`; or install Kithost's tarball or Debian package");
}

std::string escape_html(std::string text) {
  for (const auto& [special, entity] :
       {std::pair("&", "&amp;"), {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}}) {
    boost::replace_all(text, special, entity);
  }
  return text;
}

/// Changes with the file, so that no browser mixes a cached file into an update.
std::string version_of(std::string_view bytes) {
  return to_hex(hash_bytes(bytes.data(), bytes.size()));
}

/// With no accents, since a server finds a file only by the exact bytes of its name.
std::string stored_name(const fs::path& file) {
  std::string name = file.filename().string();
  std::ranges::replace_if(name, [](unsigned char byte) { return byte >= 0x80; }, '_');
  return name;
}

Value describe_file(const std::string& path, std::string_view bytes) {
  if (!is_utf8(path)) {
    throw Error("bad-encoding", Location::of_path(path),
                "this name is not UTF-8, so no browser could fetch it", "rename the file");
  }
  return Value::map({{"path", path}, {"size", static_cast<std::int64_t>(bytes.size())}});
}

/// The site, as it is put together in a folder of the output.
class WebSite {
 public:
  WebSite(OutputFolder& output, fs::path root, const GamePtr& game, fs::path player)
      : output_(output),
        root_(std::move(root)),
        game_(game),
        project_(project_of(*game)),
        player_(std::move(player)) {}

  void write(Invocation& invocation, const std::map<std::string, std::string>& modules) {
    write_bundle(invocation, output_, root_ / "game", *game_, NativeLibraries::dropped);
    for (const char* name : {"page.js", "page.css", "worker.js", "kithost.wasm"})
      output_.copy(player_ / name, root_ / "player" / name);
    for (const auto& [id, bytes] : modules) output_.write(root_ / "kits" / (id + ".wasm"), bytes);
    write_licences();
    write_listing(find_first_assets(invocation));
    write_page();
  }

 private:
  [[nodiscard]] std::string read(const fs::path& file) const {
    return read_bytes(output_.stage() / root_ / file);
  }

  /// Where the site has the folder of a kit or plugin, or with null that of the game.
  [[nodiscard]] fs::path part_of(const Manifest* kit) const {
    if (kit == nullptr) return "game";
    const bool is_plugin = project_.plugins->loaded(kit->id) != nullptr;
    return fs::path("game") / (is_plugin ? bundled_plugins_folder : "kits") / kit->id;
  }

  [[nodiscard]] std::string locate(const fs::path& file) const {
    const Manifest* owner = find_owner(project_, Location::of_path(file.string()));
    return (part_of(owner) / file.lexically_relative(owner ? owner->folder : project_.folder))
        .generic_string();
  }

  /// Of the content, what the player reads as it opens the game.
  [[nodiscard]] std::set<std::string> find_data_files() const {
    std::set<std::string> data = {"game/game.json"};
    for (const auto& [key, file] : project_.files) data.insert(compose_accents(locate(file->path)));
    return data;
  }

  std::set<std::string> find_first_assets(Invocation& invocation) const {
    std::set<std::string> early;
    const Session session(game_, {.crash_context = &invocation.crash_context, .uses_slots = false});
    const Plugins& plugins = *project_.plugins;
    for (const std::string& asset : assets_in_use(session.world())) {
      early.insert(locate(project_.asset_path(asset)));
      for (const Value& overlay : plugins.asset_patches[asset]["overlays"].items())
        early.insert(locate(plugins.asset_sources.at(std::string(overlay["src"].as_text()))));
    }
    return early;
  }

  void write_listing(const std::set<std::string>& early) {
    const fs::path top = output_.stage() / root_;
    std::set<std::string> paths;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(top)) {
      if (entry.is_regular_file())
        paths.insert(entry.path().lexically_relative(top).generic_string());
    }
    std::map<std::string, std::string> assets;
    for (const auto& [asset, home] : project_.asset_homes)
      assets[locate(original_asset_path(project_, asset))] = asset;
    // The page learns from the running game which of these it needs.
    std::map<std::string, std::string> sources;
    for (const auto& [name, path] : project_.plugins->asset_sources) sources[locate(path)] = name;

    const std::set<std::string> data_files = find_data_files();
    Value files = Value::list();
    Value members = Value::list();
    std::string data;
    for (const std::string& path : paths) {
      // The browser fetches these by itself.
      if (path.starts_with("player/page.") || path == "licences.txt") continue;
      const std::string bytes = read(path);
      const auto asset = assets.find(path);
      if (data_files.contains(compose_accents(path)) ||
          fs::path(path).filename() == bundle_index_name) {
        // One request in place of dozens.
        members.push_back(describe_file(path, bytes));
        data += bytes;
        if (asset == assets.end()) continue;
      }
      Value& file = files.push_back(describe_file(path, bytes));
      file.set("version", version_of(bytes));
      if (early.contains(path) || !path.starts_with("game/")) file.set("early", true);
      if (asset != assets.end()) file.set("asset", asset->second);
      if (const auto source = sources.find(path); source != sources.end())
        file.set("src", source->second);
      if (!path.starts_with("game/")) continue;
      // It is fetched during play. By this name, an open page never gets an update's in its place.
      const fs::path stored = "files" / fs::path(version_of(bytes)) / stored_name(path);
      output_.write(root_ / stored, bytes);
      file.set("stored", stored.generic_string());
    }
    fs::remove_all(top / "game");
    output_.write(root_ / "game.data", data);
    Value& joined = files.push_back(describe_file("game.data", data));
    joined.set("version", version_of(data));
    joined.set("early", true);
    joined.set("members", std::move(members));
    const Value listing = Value::map(
        {{"id", project_.id}, {"player", player_version()}, {"files", std::move(files)}});
    output_.write(root_ / "site.json", to_json(listing) + "\n");
  }

  [[nodiscard]] std::string player_version() const {
    return version_of(read("player/page.js") + read("player/page.css"));
  }

  void write_licences() {
    std::string text;
    const auto add = [&](const fs::path& folder, const std::string& owner) {
      for (const fs::path& file : list_folder(output_.stage() / root_ / folder)) {
        if (is_licence(file) && !is_folder(file))
          text += fmt::format("==== {}\n\n{}\n", owner, read_bytes(file));
      }
    };
    add("game", project_.title);
    for (const ManifestPtr& kit : project_.catalog.manifests().subspan(1))
      add(part_of(kit.get()), kit->id);
    for (const auto& [asset, home] : project_.asset_homes) {
      if (is_licence(asset))
        text += fmt::format("==== {}\n\n{}\n", asset,
                            read(locate(original_asset_path(project_, asset))));
    }
    // With the mark, a browser reads it as UTF-8 whatever the server says.
    output_.write(root_ / "licences.txt",
                  "\xEF\xBB\xBF" + text + read_bytes(player_ / "licences.txt"));
  }

  void write_page() {
    const std::string icon = project_.icon.ends_with(".png") ? "icon.png" : "icon.svg";
    output_.copy(
        project_.icon.empty() ? player_ / icon : original_asset_path(project_, project_.icon),
        root_ / icon);
    std::string page = read_bytes(player_ / "index.html");
    boost::replace_all(page, "{{player}}", player_version());
    boost::replace_all(page, "{{icon}}", fmt::format("{}?v={}", icon, version_of(read(icon))));
    boost::replace_all(page, "{{messages}}", describe_site_messages(project_));
    boost::replace_all(page, "{{title}}", escape_html(project_.title));  // Last, so it stays text.
    output_.write(root_ / "index.html", page);
  }

  OutputFolder& output_;
  fs::path root_;
  const GamePtr& game_;
  const Project& project_;
  fs::path player_;
};

/// By kit id. Every kit's fault is reported, so that one round of building mends them all.
std::map<std::string, std::string> read_kit_modules(const Project& project, const WebAbi& abi,
                                                    Diagnostics& diagnostics) {
  std::map<std::string, std::string> modules;
  for (const ManifestPtr& kit : project.catalog.manifests().subspan(1)) {
    try {
      if (!kit->library.empty()) modules[kit->id] = read_kit_module(*kit, abi);
    } catch (const Error& error) {
      diagnostics.append(error.diagnostics());
    }
  }
  return modules;
}

}  // namespace

void pack_for_web(Invocation& invocation, const std::string& game, const std::string& target) {
  const fs::path player = find_web_player();
  const bool is_zip = boost::iends_with(target, ".zip");
  if (std::error_code ignored; is_zip && fs::exists(fs::symlink_status(target, ignored))) {
    throw Error("would-lose-files", Location::of_path(target), "this is there already",
                "delete it, or choose another name");
  }
  const GamePtr opened = open_to_ship(invocation, game, target);
  if (!opened) return;
  const Project& project = project_of(*opened);
  require_unbundled(project.folder);
  const auto modules = read_kit_modules(project, WebAbi(player), invocation.diagnostics);
  if (invocation.diagnostics.has_errors()) return;

  OutputFolder output(is_zip ? fs::absolute(target).parent_path() : fs::path(target),
                      &invocation.confinement());
  WebSite(output, is_zip ? "site" : "", opened, player).write(invocation, modules);
  if (is_zip) {
    write_zip(output.stage() / "site", output.stage() / fs::path(target).filename(), target);
    fs::remove_all(output.stage() / "site");
  }
  output.commit();

  invocation.put(is_zip ? "archive" : "folder", target);
  invocation.print(fmt::format("packed {} for the web in {}", project.id, shell_word(target)));
  invocation.print(is_zip ? "upload it to a host of HTML games, such as itch.io"
                          : fmt::format("to try it, run: python3 -m http.server -b 127.0.0.1 -d {}",
                                        shell_word(target)));
}

}  // namespace kithost::cli
