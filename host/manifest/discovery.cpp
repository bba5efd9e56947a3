#include <fmt/format.h>
#include "manifest/discovery.hpp"
#include "documents/documents.hpp"
#include "manifest/manifest_cache.hpp"

#include <algorithm>
#include <fstream>
#include <utility>

#include "platform/folders.hpp"
#include "platform/parallel.hpp"

namespace kithost {

namespace fs = std::filesystem;

fs::path own_prefix() {
  std::error_code ignored;
  return fs::read_symlink("/proc/self/exe", ignored).parent_path().parent_path();
}

fs::path manifest_file(const fs::path& folder) {
  const std::vector<fs::path> files = documents_named(folder, "kit");
  const auto yaml = std::ranges::find(files, folder / "kit.yaml");
  if (yaml != files.end()) return *yaml;
  return files.empty() ? fs::path() : files.front();
}

ManifestPtr read_manifest(const fs::path& path, Diagnostics& diagnostics) {
  const fs::path folder = folder_meant(path, "kit");
  const std::vector<fs::path> files = documents_named(folder, "kit");
  if (files.empty()) {
    diagnostics.error("missing-kit", Location::of_path(folder.string()),
                      why_lacks(folder, "kit.yaml"), "a kit is a folder with a kit.yaml in it");
    return nullptr;
  }
  if (!is_described_once(files, "the kit", diagnostics)) return nullptr;
  auto document = read_document(files[0], files[0].string(), diagnostics);
  return document ? parse_manifest(std::move(*document), folder, diagnostics) : nullptr;
}

KitIndex::KitIndex(std::vector<fs::path> folders, ManifestCache* cache)
    : folders_(std::move(folders)), cache_(cache) {
  for (std::size_t rank = 0; rank < folders_.size(); ++rank) {
    if (!manifest_file(folders_[rank]).empty()) {
      add(folders_[rank], rank);
      continue;
    }
    for (const fs::path& folder : list_folder(folders_[rank])) add(folder, rank);
  }
}

void KitIndex::add(const fs::path& folder, std::size_t search_rank) {
  const fs::path file = manifest_file(folder);
  if (file.empty()) return;
  Entry entry{folder, search_rank, {}, {}, nullptr};
  const std::string folder_name = (folder / "").parent_path().filename().string();
  // Most are not asked for, and their first line is enough to know them by.
  const std::string usual_start = "id: " + folder_name + "\n";
  std::string start(usual_start.size(), '\0');
  std::error_code ignored;
  if (fs::is_regular_file(file, ignored)) std::ifstream(file).read(start.data(), std::ssize(start));
  entry.document = start == usual_start && !entries_.contains(folder_name)
                       ? Value()
                       : read_document(file, file.string(), entry.faults);

  // An unreadable manifest goes by its folder's name, so that its fault is shown rather than a kit
  // of the same id further along the path being loaded in silence.
  const bool has_id = entry.document && (*entry.document)["id"].is_text();
  const std::string id = has_id ? std::string((*entry.document)["id"].as_text()) : folder_name;
  const auto existing = entries_.find(id);
  if (existing == entries_.end()) {
    entries_.emplace(id, std::move(entry));
  } else if (existing->second.search_rank == search_rank) {
    existing->second.faults.error(
        "duplicate-kit",
        has_id ? (*entry.document)["id"].location : Location::of_path(file.string()),
        fmt::format("the kit {} is also in {}", quoted(id), existing->second.folder.string()),
        "remove one of the two folders, or give it another id");
  }
}

void KitIndex::adopt(ManifestPtr kit) {
  Entry& entry = entries_[kit->id];
  entry = {kit->folder, 0, {}, {}, nullptr};
  entry.manifest = std::move(kit);
}

std::vector<std::string> KitIndex::ids() const {
  std::vector<std::string> result;
  result.reserve(entries_.size());
  for (const auto& [id, entry] : entries_) result.push_back(id);
  return result;
}

void KitIndex::parse(Entry& entry) const {
  if (!entry.document) return;
  std::optional<Value> document = std::exchange(entry.document, std::nullopt);
  const std::vector<fs::path> files = documents_named(entry.folder, "kit");
  if (!is_described_once(files, "the kit", entry.faults)) return;
  const fs::path file = files.empty() ? fs::path() : files[0];
  if (cache_ != nullptr) entry.manifest = cache_->find(file);
  if (entry.manifest) return;
  if (document->is_null()) document = read_document(file, file.string(), entry.faults);
  if (document) entry.manifest = parse_manifest(std::move(*document), entry.folder, entry.faults);
  if (cache_ != nullptr && entry.manifest && entry.faults.empty()) cache_->keep(entry.manifest);
}

void KitIndex::read_ahead(std::span<const Dependency> wanted) {
  std::vector<Entry*> unread;
  for (auto& [id, entry] : entries_) {
    if (entry.document && std::ranges::find(wanted, id, &Dependency::id) != wanted.end())
      unread.push_back(&entry);
  }
  in_parallel(unread, [this](Entry* entry) { parse(*entry); });
}

ManifestPtr KitIndex::load(const Dependency& wanted, std::string_view wanted_by,
                           Diagnostics& diagnostics) {
  const auto found = entries_.find(wanted.id);
  if (found == entries_.end()) {
    report_missing(wanted, wanted_by, diagnostics);
    return nullptr;
  }
  Entry& entry = found->second;
  parse(entry);
  diagnostics.append(entry.faults);
  return entry.faults.has_errors() ? nullptr : entry.manifest;
}

void KitIndex::report_missing(const Dependency& wanted, std::string_view wanted_by,
                              Diagnostics& diagnostics) const {
  const std::vector<std::string> known = ids();
  std::string hint;
  if (const auto near = closest(wanted.id, known); !near.empty()) {
    hint = fmt::format("did you mean {}?", quoted(near));
  } else {
    std::vector<std::string> places;
    places.reserve(folders_.size());
    for (const fs::path& folder : folders_) places.push_back(folder.string());
    hint = fmt::format("put its folder in the game's kits/, or pass --kit-path; searched {}",
                       fmt::join(places, ", "));
    constexpr std::size_t few = 30;
    if (!known.empty() && known.size() <= few)
      hint += fmt::format(", and found {}", fmt::join(known, ", "));
  }
  diagnostics.error("missing-kit", wanted.location,
                    wanted_by.empty() ? fmt::format("there is no kit {}", quoted(wanted.id))
                                      : fmt::format("{} requires the kit {}, which was not found",
                                                    wanted_by, quoted(wanted.id)),
                    std::move(hint));

  for (const auto& [id, entry] : entries_) {
    if (entry.document || entry.manifest || !entry.faults.has_errors()) continue;
    Diagnostic fault = entry.faults.all().front();
    fault.severity = Severity::warning;
    fault.message = "this kit could not be read, and may be the missing one: " + fault.message;
    diagnostics.add(std::move(fault));
  }
}

}  // namespace kithost
