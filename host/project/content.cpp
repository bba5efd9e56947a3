#include "project/content.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <set>
#include <utility>

#include "documents/accents.hpp"
#include "documents/documents.hpp"
#include "documents/unicode.hpp"
#include "platform/parallel.hpp"
#include "project/content_schemas.hpp"
#include "project/kit_content.hpp"
#include "project/migrations.hpp"
#include "project/moddable.hpp"
#include "project/named_files.hpp"
#include "project/spelling.hpp"

namespace kithost {
namespace {

namespace fs = std::filesystem;

std::string composed_stem(const fs::path& path) { return compose_accents(path.stem().string()); }

class ContentReader {
 public:
  ContentReader(Project& project, Diagnostics& diagnostics)
      : project_(project),
        file_system_(*project.file_system),
        catalog_(project.catalog),
        kinds_(catalog_.all(KH_KIND_CONTENT)),
        diagnostics_(diagnostics) {}

  Drafts read() {
    claim_places();
    read_place(project_.folder);
    for (const Manifest* kit : find_kits_with_content(project_, diagnostics_)) {
      kit_ = kit;
      read_place(kit->folder);
    }
    kit_ = nullptr;
    for (const Plugin& plugin : project_.plugins->all) {
      plugin_ = plugin.manifest.get();
      if (plugin.is_loaded()) read_place(plugin_->folder);
    }
    return std::move(drafts_);
  }

 private:
  struct File {
    std::uint32_t kind;
    fs::path path;
    Drafts::Draft draft;
    Diagnostics faults;
  };

  void read_place(const fs::path& folder) {
    for (const fs::path& path : file_system_.list(folder / "content", &diagnostics_)) {
      file_system_.is_folder(path) ? read_folder(path) : read_top_file(path);
    }
    run_in_parallel(found_.size(), [this](std::size_t index) { parse(found_[index]); });
    respell_ids();
    for (File& file : std::exchange(found_, {})) adopt(file);
  }

  void respell_ids() {
    const auto is_plain = [](const File& file) { return is_ascii(file.draft.entry.key); };
    if (std::ranges::all_of(found_, is_plain)) return;
    IdSpeller speller;
    for (const auto& [kit, config] : project_.configs) speller.learn(config);
    for (const File& file : found_) speller.learn(file.draft.entry.value);
    for (File& file : found_) file.draft.entry.key = speller.spell(file.draft.entry.key);
  }

  void claim_places() {
    for (std::uint32_t index = 0; index < kinds_.size(); ++index) {
      const Declaration& kind = *kinds_[index];
      auto& places = kind.file.empty() ? folders_ : files_;
      const std::string& place = kind.file.empty() ? kind.folder : kind.file;
      const auto [entry, is_new] = places.try_emplace(place, index);
      if (is_new && kind.folder != "assets") continue;
      diagnostics_.error("duplicate-name", kind.location,
                         fmt::format("content/{} is taken by {}", place,
                                     is_new ? "assets" : kinds_[entry->second]->qualified_name()),
                         "give this kind another file or folder");
    }
  }

  void read_top_file(const fs::path& path) {
    const auto kind = files_.find(path.stem().string());
    if (kind != files_.end() && syntax_of(path)) return note_file(kind->second, path);
    if (path.stem() == migrations_file && syntax_of(path))
      return read_migrations(path, kit_ != nullptr ? kit_ : plugin_, project_, diagnostics_);
    // Notes and the like may lie here, but not something that looks like a document.
    const std::string stem = path.filename().string().substr(0, path.filename().string().find('.'));
    if (syntax_of(path) || is_file_place(stem)) warn_unread(path, stem);
  }

  void read_folder(const fs::path& folder) {
    const std::string name = folder.filename().string();
    if (name == "assets") return read_assets(folder.parent_path(), folder, "", 0);
    const auto kind = folders_.find(name);
    if (kind == folders_.end()) {
      if (!file_system_.list(folder).empty()) warn_unread(folder, name);
      return;
    }
    const std::vector<fs::path> entries = file_system_.list(folder, &diagnostics_);
    std::set<std::string> described;
    for (const fs::path& path : entries) {
      if (syntax_of(path) && !file_system_.is_folder(path)) described.insert(composed_stem(path));
    }
    for (const fs::path& path : entries) {
      if (!file_system_.is_folder(path)) {
        if (syntax_of(path)) {
          note_file(kind->second, path);
        } else if (is_foreign(kind->second, path)) {
          if (!described.contains(composed_stem(path))) note_file(kind->second, path);
        } else {
          warn_if_misnamed(path, diagnostics_);
        }
        continue;
      }
      const std::string id = compose_accents(path.filename().string());
      std::vector<fs::path> files = file_system_.documents_named(path, id);
      if (files.empty()) {
        files = file_system_.list(path);
        std::erase_if(files, [&](const fs::path& file) {
          return composed_stem(file) != id || !is_foreign(kind->second, file);
        });
      }
      for (const fs::path& file : files) note_file(kind->second, file);
      if (!files.empty()) read_belongings(path);
      if (files.empty() && may_hold_a_document(kind->second, path)) {
        diagnostics_.warning("unread-content", Location::of_path(path.string()),
                             "nothing in this folder is read",
                             fmt::format("name its document {}.yaml, after the folder", id));
      }
    }
  }

  /// Files in another program's format have companions, which may be kept in a folder of their own.
  [[nodiscard]] bool may_hold_a_document(std::uint32_t kind, const fs::path& folder) const {
    return std::ranges::any_of(file_system_.list(folder), [&](const fs::path& path) {
      return kinds_[kind]->extensions.empty() || syntax_of(path) || syntax_of(path.stem()) ||
             is_foreign(kind, path) || file_system_.is_folder(path);
    });
  }

  /// A document's folder may have the folders that content/ has, but theirs may not in turn.
  void read_belongings(const fs::path& folder) {
    const bool was_inside = std::exchange(is_inside_document_, true);
    for (const fs::path& path : file_system_.list(folder)) {
      const std::string name = path.filename().string();
      if (!file_system_.is_folder(path)) continue;
      if (name != "assets" && !folders_.contains(name)) {
        // Any other name is the author's own, as `drafts/` is.
        if (!closest(name, places()).empty()) warn_unread(path, name);
        continue;
      }
      if (!was_inside) {
        read_folder(path);
        continue;
      }
      diagnostics_.warning("unread-content", Location::of_path(path.string()),
                           "this folder is not read, because it is nested two documents deep",
                           "move it up into the outer document's folder");
    }
    is_inside_document_ = was_inside;
  }

  /// Whether it is in a format that the kind's kit reads itself.
  [[nodiscard]] bool is_foreign(std::uint32_t kind, const fs::path& path) const {
    const std::vector<std::string>& known = kinds_[kind]->extensions;
    return std::ranges::find(known, documents::ascii_lower(path.extension().string())) !=
           known.end();
  }

  std::optional<Value> document_in(File& file) const {
    const fs::path& path = file.path;
    if (!is_foreign(file.kind, path)) return file_system_.read_document(path, file.faults);
    Value name = path.filename().string();
    name.location = Location::of_path(path.string());
    Value document = Value::map({{"file", name}});
    document.location = name.location;
    return document;
  }

  void read_assets(const fs::path& home, const fs::path& folder, const std::string& prefix,
                   int depth) {
    constexpr int deepest = 16;  // Ends a loop of links.
    for (const fs::path& path : file_system_.list(folder, &diagnostics_)) {
      if (!file_system_.is_folder(path)) {
        add_asset(home, path, prefix + path.filename().string(), prefix + path.stem().string());
      } else if (depth < deepest) {
        read_assets(home, path, prefix + path.filename().string() + "/", depth + 1);
      }
    }
  }

  void add_asset(const fs::path& home, const fs::path& path, const std::string& file,
                 const std::string& id) {
    const std::set<std::string> names = {file, id, compose_accents(file), compose_accents(id)};
    for (const std::string& name : names | std::views::reverse) {
      const auto taken = project_.assets.find(name);
      if (taken == project_.assets.end()) continue;
      const std::string& rival = taken->second.front();
      if (project_.asset_homes.at(rival) == home) continue;
      if (kit_ != nullptr && project_.home_of_asset(rival) == project_.folder) return;
      return diagnostics_.error(
          "duplicate-id", Location::of_path(path.string()),
          fmt::format("the asset {} is also {}", quoted(name), project_.asset_path(rival).string()),
          plugin_ != nullptr
              ? fmt::format("put it in content/assets/{}/, and patch what should use it",
                            plugin_->id)
              : "rename one of the two");
    }
    for (const std::string& name : names) project_.assets[name].push_back(file);
    project_.asset_homes.emplace(file, home);
  }

  [[nodiscard]] bool is_file_place(const std::string& name) const {
    return files_.contains(name) || name == migrations_file;
  }

  [[nodiscard]] std::vector<std::string> places() const {
    std::vector<std::string> all = {"assets", std::string(migrations_file)};
    for (const auto* claimed : {&files_, &folders_}) {
      for (const auto& [place, index] : *claimed) all.push_back(place);
    }
    return all;
  }

  void warn_unread(const fs::path& path, const std::string& name) {
    // It may well be for the kit that is not here.
    const auto is_absent = [&](const Dependency& each) { return !catalog_.manifest(each.id); };
    const Manifest* owner = kit_ != nullptr ? kit_ : plugin_;
    if (owner != nullptr && std::ranges::any_of(owner->optional, is_absent)) return;
    const std::string near(closest(name, places()));
    const std::string& meant = is_file_place(name) || folders_.contains(name) ? name : near;
    diagnostics_.warning(
        "unread-content", Location::of_path(path.string()), "no kit of this game reads this",
        meant.empty() ? fmt::format("add the kit that reads it to {}, or move it out of content/",
                                    owner != nullptr ? "`requires`" : "game.yaml")
                      : fmt::format("did you mean content/{}{}?", meant,
                                    is_file_place(meant) ? ".yaml" : "/ID.yaml"));
  }

  void note_file(std::uint32_t index, const fs::path& path) {
    const Declaration& kind = *kinds_[index];
    if (auto fault = plugin_ ? forbidden_use(catalog_, plugin_->id, kind) : std::nullopt) {
      fault->location = Location::of_path(path.string());
      return diagnostics_.add(std::move(*fault));
    }
    found_.push_back({index,
                      path,
                      {{path.stem().string(), {}, Location::of_path(path.string()), 0}, false},
                      {}});
  }

  void parse(File& file) const {
    Member& entry = file.draft.entry;
    if (!is_utf8(entry.key)) {
      file.faults.error("bad-encoding", entry.key_location, "this file's name is not UTF-8");
    } else if (auto document = document_in(file)) {
      entry.value = std::move(*document);
      file.draft.is_read = true;
    }
  }

  void adopt(File& file) {
    const Declaration& kind = *kinds_[file.kind];
    const std::size_t errors = diagnostics_.error_count();
    diagnostics_.append(file.faults);
    if (file.draft.is_read) take_id(kind, file.draft.entry);
    project_.has_unread_document = project_.has_unread_document || !file.draft.is_read;
    // A faulty document keeps its place, so that references to it are not reported as well.
    keep(kind, std::move(file.draft));
    if (diagnostics_.error_count() > errors) project_.faulty_kits.insert(kind.kit);
  }

  void keep(const Declaration& kind, Drafts::Draft draft) {
    const std::string id = draft.entry.key;
    const auto first = drafts_.of(kind).find(id);
    if (first == drafts_.of(kind).end()) {
      drafts_.of(kind).emplace(id, std::move(draft));
      drafts_.as_read.emplace_back(&kind, id);
      return;
    }
    const Location& rival = first->second.entry.key_location;
    const Plugin* owner = project_.plugins->at(rival);
    const bool is_anothers = plugin_ != nullptr && (owner == nullptr || owner->id != plugin_->id);
    const bool is_joined = !kind.file.empty() || kind.source["joined"].as_bool();
    if (const Manifest* other = kit_ != nullptr ? find_owner(project_, rival) : nullptr;
        other != kit_) {
      if (is_joined) join_beneath(first->second.entry.value, draft.entry.value);
      if (is_joined || other == nullptr) return;
    }
    if (is_anothers && is_joined) {
      if (!draft.entry.value.is_null())
        drafts_.parts[plugin_->id].push_back({&kind, id, std::move(draft.entry.value)});
      return;
    }
    diagnostics_.error(
        "duplicate-id", draft.entry.key_location,
        fmt::format("the {} {} is also in {}", kind.name, quoted(id), rival.to_string()),
        is_anothers ? fmt::format("give it another id, or patch {}/{}", kind.name, id)
                    : "remove one of the two, or give it another id");
  }

  void take_id(const Declaration& kind, Member& entry) {
    if (const Value* id = entry.value.find("id")) {
      if (id->as_text().empty()) {
        diagnostics_.error("wrong-type", id->location,
                           fmt::format("\"id\" must be some text, not {}", describe(*id)),
                           "put it in quotes, or leave it out to use the file's name");
      } else if (kind.file.empty()) {
        entry.key = id->as_text();
        entry.key_location = id->location;
      }
      entry.value.erase("id");
    }
  }

  Project& project_;
  const FileSystem& file_system_;
  const Catalog& catalog_;
  std::span<const Declaration* const> kinds_;
  Diagnostics& diagnostics_;
  const Manifest* plugin_ = nullptr;  ///< Whose content is being read.
  const Manifest* kit_ = nullptr;     ///< The same, for a kit that is no plugin.
  bool is_inside_document_ = false;
  std::map<std::string, std::uint32_t> files_;
  std::map<std::string, std::uint32_t> folders_;
  std::vector<File> found_;  ///< Not yet parsed.
  Drafts drafts_;
};

/// Empty if the file was not meant to be a document.
std::string document_name_meant(const fs::path& file) {
  std::string stem = file.stem().string();
  if (syntax_of(stem)) return stem;  // An editor has added a ".txt" that is not shown.
  // A name with capitals is one like README.
  if (!file.has_extension()) return stem == documents::ascii_lower(stem) ? stem + ".yaml" : "";
  const std::array<std::string, 2> extensions = {"yaml", "json"};
  const std::string_view meant = closest(file.extension().string().substr(1), extensions);
  return meant.empty() ? "" : fmt::format("{}.{}", stem, meant);
}

}  // namespace

Drafts read_content(Project& project, Diagnostics& diagnostics) {
  return ContentReader(project, diagnostics).read();
}

void adopt_content(Project& project, Drafts drafts, Diagnostics& diagnostics) {
  ContentSchemas schemas(project, diagnostics);
  for (const auto& [kind, id] : drafts.as_read) {
    const auto draft = drafts.of(*kind).find(id);
    if (draft == drafts.of(*kind).end() || !draft->second.is_read) continue;
    Member& entry = draft->second.entry;
    const bool takes_id = kind->source["schema"]["properties"].find("id") != nullptr;
    if (takes_id && (entry.value.is_map() || entry.value.is_null())) {
      entry.value.set("id", id).location = entry.key_location;
    }
    schemas.apply(*kind, id, entry.value);
  }
  for (const Declaration* kind : project.catalog.all(KH_KIND_CONTENT)) {
    std::vector<Member> members;
    for (auto& [id, draft] : drafts.of(*kind)) members.push_back(std::move(draft.entry));
    project.documents.push_back(Value::map_of(std::move(members)));
  }
}

void warn_if_misnamed(const fs::path& file, Diagnostics& diagnostics) {
  const std::string meant = document_name_meant(file);
  if (meant.empty()) return;
  diagnostics.warning("unread-content", Location::of_path(file.string()),
                      "this file is not read, because of how its name ends",
                      "rename it to " + meant);
}

}  // namespace kithost
