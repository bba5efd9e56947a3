#include "project/bundle_file_system.hpp"

#include <algorithm>

#include "documents/accents.hpp"
#include "documents/bytes.hpp"
#include "project/imports.hpp"
#include "project/named_files.hpp"
#include "project/spelling.hpp"

namespace kithost {

namespace {

/// One spelling for each path, with no "/" at its end.
std::string node_key(const std::filesystem::path& path) {
  const std::string& text = path.native();
  const auto has = [&](std::string_view part) { return text.find(part) != std::string::npos; };
  // Nearly every path is normal already, and normalising takes longer than reading a document.
  if (!text.empty() && !text.ends_with('/') && !text.ends_with('.') && !has("//") && !has("./"))
    return compose_accents(text);
  return compose_accents((path / "x").lexically_normal().parent_path().generic_string());
}

}  // namespace

std::optional<BundleFileSystem::Node> BundleFileSystem::find(const Path& path) const {
  const std::scoped_lock lock(mutex_);
  if (nodes_.empty()) return std::nullopt;
  const auto found = nodes_.find(node_key(path));
  if (found == nodes_.end()) return std::nullopt;
  return Node{found->second.part, found->second.file, {}};
}

void BundleFileSystem::add_node(const Part& part, const std::string& name,
                                const BundleIndex::File* file) const {
  std::string key = node_key(part.folder);
  for (const Path& step : Path(name)) {
    nodes_.try_emplace(key, Node{&part, nullptr, {}}).first->second.children.insert(step);
    if (!key.empty() && !key.ends_with('/')) key += '/';
    key += compose_accents(step.native());
  }
  nodes_.try_emplace(key, Node{&part, file, {}});
}

void BundleFileSystem::mount(const Path& folder) const {
  // A folder that an index lists needs no asking, which may be slow through a caller's callbacks.
  const Path file = folder / bundle_index_name;
  if (!find(file) && (find(folder) || !below_->exists(file))) return;
  const std::scoped_lock lock(mutex_);
  const auto [entry, is_new] = parts_.try_emplace(node_key(folder));
  if (!is_new) return;
  Part& part = entry->second;
  part.folder = folder;
  try {
    part.index = read_bundle_index(below_->read_all(file), file.string());
  } catch (const Error& error) {
    part.faults = error.diagnostics();
  } catch (const ReadFailure& failure) {
    part.faults.error("unreadable-file", Location::of_path(file.string()),
                      std::string("cannot read this file: ") + failure.what());
  }
  for (const auto& [name, each] : part.index.files) add_node(part, name, &each);
  for (const BundleIndex::Import& each : part.index.imports)
    part.imports.emplace(node_key(folder / each.written), &each);
}

bool BundleFileSystem::exists(const Path& path) const {
  return find(path) || below_->exists(respell_path(*below_, path));
}

bool BundleFileSystem::is_folder(const Path& path) const {
  const std::optional<Node> node = find(path);
  return node ? node->file == nullptr : below_->is_folder(path);
}

std::vector<FileSystem::Path> BundleFileSystem::list(const Path& folder,
                                                     Diagnostics* diagnostics) const {
  mount(folder);
  std::unique_lock lock(mutex_);
  const std::string key = parts_.empty() ? "" : node_key(folder);
  // A damaged part must still be found, so that reading its description can say what is wrong.
  if (const auto part = parts_.find(key); part != parts_.end() && part->second.faults.has_errors())
    return {below_->exists(folder / "game.json") ? folder / "game.json" : folder / "kit.yaml"};
  const auto node = nodes_.find(key);
  if (node == nodes_.end()) {
    lock.unlock();
    return below_->list(folder, diagnostics);
  }
  // Only what the index lists, since an update may have been unpacked over an older version.
  std::vector<Path> entries;
  for (const std::string& name : node->second.children) entries.push_back(folder / name);
  lock.unlock();
  // Plain files' names may have been respelled since the index was written.
  std::vector<Path*> plain;
  for (Path& entry : entries) {
    const auto own = is_ascii(entry.filename().string()) ? std::nullopt : find(entry);
    if (own && !own->is_document()) plain.push_back(&entry);
  }
  respell_entries(*below_, plain);
  return entries;
}

std::uint64_t BundleFileSystem::size_of(const Path& path) const {
  const std::optional<Node> node = find(path);
  return node && node->is_document() ? node->file->text.size() : below_->size_of(path);
}

bool BundleFileSystem::read_more(const Path& path, std::string& bytes, std::size_t budget) const {
  const std::optional<Node> node = find(path);
  if (!node || !node->is_document()) return below_->read_more(path, bytes, budget);
  const std::string& text = node->file->text;
  bytes.append(text, std::min(bytes.size(), text.size()), budget);
  return bytes.size() >= text.size();
}

std::shared_ptr<const SourceFile> BundleFileSystem::read_text(const Path& path,
                                                              Diagnostics& diagnostics) const {
  const std::optional<Node> node = find(path);
  if (!node || !node->is_document())
    return below_->read_text(respell_path(*below_, path), diagnostics);
  return std::make_shared<const SourceFile>(SourceFile{path.string(), node->file->text});
}

std::optional<Value> BundleFileSystem::read_document(const Path& path,
                                                     Diagnostics& diagnostics) const {
  {
    const std::scoped_lock lock(mutex_);
    const auto part = parts_.empty() ? parts_.end() : parts_.find(node_key(path.parent_path()));
    if (part != parts_.end() && part->second.faults.has_errors()) {
      diagnostics.append(part->second.faults);
      return std::nullopt;
    }
  }
  const std::optional<Node> node = find(path);
  if (!node || !node->is_document()) return below_->read_document(path, diagnostics);
  // Whatever the index says, the values lie in this file. A plugin's rights follow from that.
  auto file = read_text(path, diagnostics);
  try {
    return decode_located(node->file->document, [&](std::string_view /*name*/) { return file; });
  } catch (const Damaged& damage) {
    diagnostics.append(
        damaged_bundle(node->part->folder / bundle_index_name, damage.what()).diagnostics());
    return std::nullopt;
  }
}

std::string BundleFileSystem::why_lacks(const Path& path, std::string_view wanted) const {
  return below_->why_lacks(path, wanted);
}

FileSystem::Path BundleFileSystem::find_escaping_link(const Path& folder, const Path& home) const {
  return below_->find_escaping_link(folder, home);
}

bool BundleFileSystem::import(Project& project, ImportJob& job, Diagnostics& diagnostics) const {
  const std::shared_ptr<const SourceFile> written = (*job.document)[file_key].location.file;
  const std::optional<Node> node = written ? find(written->path) : std::nullopt;
  if (!node) return false;
  const Part& part = *node->part;
  const std::string kind = job.kind->qualified_name();
  const BundleIndex::Import* found = nullptr;
  for (auto [at, end] = part.imports.equal_range(node_key(written->path)); at != end; ++at) {
    if (at->second->kind == kind && at->second->source == *job.document) found = at->second;
  }
  if (found == nullptr) return false;

  const Manifest* owner = find_owner(project, {written, 0, 0});
  const std::string own_prefix = owner != nullptr ? owner->id + ":" : "";
  std::map<std::string, std::shared_ptr<const SourceFile>, std::less<>> own_files;
  for (const std::string& key : found->reads) {
    const bool is_own = key.starts_with(own_prefix);
    const std::string place = Path("content/" + key.substr(is_own ? own_prefix.size() : 0))
                                  .lexically_normal()
                                  .generic_string();
    if (!project.files.contains(key)) {
      // A key is checked with its prefix, which could hide a way out of the folder.
      if (place.starts_with("../")) return false;
      auto file = read_text((is_own ? part.folder : project.folder) / place, diagnostics);
      if (!file) return true;
      project.files.emplace(key, std::move(file));
    }
    if (is_own) own_files.emplace(compose_accents(place), project.files.at(key));
  }
  try {
    // A value that lay outside this part counts as written where `file` is.
    *job.document = decode_located(found->result, [&](std::string_view name) {
      const auto file = own_files.find(compose_accents(name));
      return file != own_files.end() ? file->second : written;
    });
    job.is_done = true;
  } catch (const Damaged& damage) {
    diagnostics.append(
        damaged_bundle(part.folder / bundle_index_name, damage.what()).diagnostics());
  }
  return true;
}

}  // namespace kithost
