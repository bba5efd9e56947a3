#include "yaml/yaml_file_system.hpp"

#include "yaml/yaml.hpp"

namespace kithost {

std::optional<Value> YamlFileSystem::read_document(const Path& path,
                                                   Diagnostics& diagnostics) const {
  const auto file = read_text(path, diagnostics);
  if (!file) return std::nullopt;
  std::unique_lock lock(mutex_);
  const std::shared_ptr<const Parsed> known = parsed_[path];
  lock.unlock();
  if (known && known->file->path == file->path && known->file->text == file->text)
    return known->document;

  Diagnostics faults;
  std::optional<Value> document =
      parse_document(file->text, syntax_of(path).value_or(Syntax::yaml), file->path, faults);
  diagnostics.append(faults);
  // A document with warnings is parsed again, so that the warnings are repeated.
  if (document && faults.empty()) {
    const auto& source = document->location.file ? document->location.file : file;
    auto parsed = std::make_shared<const Parsed>(Parsed{source, *document});
    lock.lock();
    parsed_[path] = std::move(parsed);
  }
  return document;
}

}  // namespace kithost
