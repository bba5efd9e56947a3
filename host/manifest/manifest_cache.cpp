#include "manifest/manifest_cache.hpp"

namespace kithost {

ManifestPtr ManifestCache::find(const FileSystem& files, const std::filesystem::path& file) const {
  ManifestPtr known;
  {
    const std::scoped_lock lock(mutex_);
    if (const auto found = by_file_.find(file.string()); found != by_file_.end())
      known = found->second.lock();
  }
  if (!known) return nullptr;
  Diagnostics unheard;
  const auto now = files.read_text(file, unheard);
  return now && now->text == known->source.location.file->text ? known : nullptr;
}

void ManifestCache::keep(const ManifestPtr& manifest) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(by_file_, [](const auto& entry) { return entry.second.expired(); });
  by_file_[manifest->source.location.file->path] = manifest;
}

}  // namespace kithost
