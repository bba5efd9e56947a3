#include "manifest/discovery.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "documents/documents.hpp"
#include "manifest/manifest_cache.hpp"
#include "platform/parallel.hpp"

namespace kithost {

namespace fs = std::filesystem;

bool is_described_once(const std::vector<fs::path>& files, const std::string& thing,
                       Diagnostics& diagnostics) {
  if (files.size() < 2) return true;
  diagnostics.error("duplicate-id", Location::of_path(files[1].string()),
                    thing + " is also described by " + files[0].string(), "remove one of the two");
  return false;
}

fs::path manifest_file(const FileSystem& files, const fs::path& folder) {
  const std::vector<fs::path> found = files.documents_named(folder, "kit");
  const auto yaml = std::ranges::find(found, folder / "kit.yaml");
  if (yaml != found.end()) return *yaml;
  return found.empty() ? fs::path() : found.front();
}

ManifestPtr read_manifest(const FileSystem& files, const fs::path& path, Diagnostics& diagnostics) {
  const fs::path folder = files.folder_meant(path, "kit");
  const std::vector<fs::path> found = files.documents_named(folder, "kit");
  if (found.empty()) {
    diagnostics.error("missing-kit", Location::of_path(folder.string()),
                      files.why_lacks(folder, "kit.yaml"),
                      "a kit is a folder with a kit.yaml in it");
    return nullptr;
  }
  if (!is_described_once(found, "the kit", diagnostics)) return nullptr;
  auto document = files.read_document(found[0], diagnostics);
  return document ? parse_manifest(std::move(*document), folder, diagnostics) : nullptr;
}

KitIndex::KitIndex(FileSystemPtr files, std::vector<fs::path> folders, ManifestCache* cache)
    : files_(std::move(files)), folders_(std::move(folders)), cache_(cache) {
  std::erase(folders_, fs::path());
  for (std::size_t rank = 0; rank < folders_.size(); ++rank) {
    if (!manifest_file(*files_, folders_[rank]).empty()) {
      add(folders_[rank], rank);
      continue;
    }
    for (const fs::path& folder : files_->list(folders_[rank])) add(folder, rank);
  }
}

bool KitIndex::begins_with(const fs::path& file, std::string_view text) const {
  std::string start;
  try {
    files_->read_more(file, start, text.size());
  } catch (const ReadFailure&) {
    return false;  // Reading the whole manifest will report why.
  }
  return start == text;
}

void KitIndex::add(const fs::path& folder, std::size_t search_rank) {
  const fs::path file = manifest_file(*files_, folder);
  if (file.empty()) return;
  Entry entry{folder, search_rank, {}, {}, nullptr};
  const std::string folder_name = (folder / "").parent_path().filename().string();
  // Most are not asked for, and their first line is enough to know them by.
  const auto namesake = entries_.find(folder_name);
  const bool is_duplicate =
      namesake != entries_.end() && namesake->second.search_rank == search_rank;
  entry.document = !is_duplicate && begins_with(file, "id: " + folder_name + "\n")
                       ? Value()
                       : files_->read_document(file, entry.faults);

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
  const std::vector<fs::path> files = files_->documents_named(entry.folder, "kit");
  if (!is_described_once(files, "the kit", entry.faults)) return;
  const fs::path file = files.empty() ? fs::path() : files[0];
  if (cache_ != nullptr) entry.manifest = cache_->find(*files_, file);
  if (entry.manifest) return;
  if (document->is_null()) document = files_->read_document(file, entry.faults);
  if (document) entry.manifest = parse_manifest(std::move(*document), entry.folder, entry.faults);
  if (cache_ != nullptr && entry.manifest && entry.faults.empty()) cache_->keep(entry.manifest);
}

void KitIndex::read_ahead(std::span<const Dependency> wanted) {
  std::vector<Entry*> unread;
  for (auto& [id, entry] : entries_) {
    if (entry.document && std::ranges::find(wanted, id, &Dependency::id) != wanted.end())
      unread.push_back(&entry);
  }
  run_in_parallel(unread.size(), [&](std::size_t index) { parse(*unread[index]); });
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
