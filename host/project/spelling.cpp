#include "project/spelling.hpp"

#include <array>
#include <optional>

#include "documents/accents.hpp"

namespace kithost {

namespace fs = std::filesystem;

void respell_entries(const FileSystem& files, std::span<fs::path* const> entries) {
  std::optional<std::map<std::string, fs::path>> stored;
  for (fs::path* entry : entries) {
    const std::string name = entry->filename().string();
    if (is_ascii(name) || files.exists(*entry)) continue;
    if (!stored) {
      stored.emplace();
      for (const fs::path& each : files.list(entry->has_parent_path() ? entry->parent_path() : "."))
        stored->emplace(compose_accents(each.filename().string()), each.filename());
    }
    const auto found = stored->find(compose_accents(name));
    if (found != stored->end()) entry->replace_filename(found->second);
  }
}

fs::path respell_path(const FileSystem& files, const fs::path& path) {
  if (is_ascii(path.string()) || files.exists(path)) return path;
  fs::path found;
  for (const fs::path& name : path) respell_entries(files, std::array{&(found /= name)});
  return found;
}

void IdSpeller::learn(const Value& document) {
  learn_text(document.as_text());
  for (const Value& item : document.items()) learn(item);
  for (const Member& member : document.members()) {
    learn_text(member.key);
    learn(member.value);
  }
}

void IdSpeller::learn_text(std::string_view text) {
  if (is_ascii(text)) return;
  const auto entry = written_.try_emplace(compose_accents(text), text).first;
  if (entry->first == text) entry->second = text;
}

std::string IdSpeller::spell(std::string_view file_stem) const {
  const std::string composed = compose_accents(file_stem);
  const auto found = written_.find(composed);
  return found != written_.end() ? found->second : composed;
}

}  // namespace kithost
