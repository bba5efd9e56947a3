#include "project/targets.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "documents/documents.hpp"
#include "project/content_schemas.hpp"

namespace kithost {

std::string Target::text() const {
  return kind != nullptr ? target_of(*kind, id) : config_target(id);
}

std::string Target::shown() const {
  return fmt::format("{}/{}", kind != nullptr ? kind->name : "config", id);
}

const Value* Target::find(const Project& project) const {
  if (kind != nullptr) return project.documents[project.catalog.index_of(*kind)].find(id);
  const auto found = project.configs.find(id);
  return found != project.configs.end() ? &found->second : nullptr;
}

std::optional<Target> parse_target(const Catalog& catalog, std::string_view text,
                                   Diagnostics& faults, const Location& where,
                                   const Manifest* author) {
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos || slash + 1 == text.size()) {
    faults.error("bad-value", where, fmt::format("{} names no document", quoted(text)),
                 "write KIND/ID, or config/KIT");
    return std::nullopt;
  }
  const std::string_view word = text.substr(0, slash);
  if (const std::filesystem::path file = text; word == "content" && syntax_of(file)) {
    const std::string folder = std::next(file.begin())->stem().string();
    faults.error("bad-value", where, fmt::format("{} is a file, not KIND/ID", quoted(text)),
                 fmt::format("write {}/{}", folder, file.stem().string()));
    return std::nullopt;
  }
  Target target{nullptr, std::string(text.substr(slash + 1))};
  if (word == "config") return target;
  Lookup lookup = catalog.resolve_for(KH_KIND_CONTENT, word, author);
  if (lookup.found == nullptr && !word.empty()) {
    const auto kinds = catalog.all(KH_KIND_CONTENT);
    const auto by_folder = std::ranges::find(kinds, word, &Declaration::folder);
    if (by_folder != kinds.end()) lookup.found = *by_folder;
  }
  target.kind = lookup.or_report(where, faults);
  return target.kind != nullptr ? std::optional(target) : std::nullopt;
}

bool fits_pattern(std::string_view pattern, std::string_view id) {
  const std::size_t first = pattern.find('*');
  if (first == std::string_view::npos) return pattern == id;
  if (!id.starts_with(pattern.substr(0, first))) return false;
  id.remove_prefix(first);
  pattern.remove_prefix(first + 1);
  for (std::size_t star = 0; (star = pattern.find('*')) != std::string_view::npos;) {
    const std::size_t found = id.find(pattern.substr(0, star));
    if (found == std::string_view::npos) return false;
    id.remove_prefix(found + star);
    pattern.remove_prefix(star + 1);
  }
  return id.ends_with(pattern);
}

void report_missing(const Project& project, const Target& target, Diagnostics& faults) {
  if (target.kind != nullptr) {
    project.check_reference({target.kind->name, target.id, {}},
                            *project.catalog.manifest(target.kind->kit), &faults);
    return;
  }
  std::vector<std::string> kits;
  kits.reserve(project.configs.size());
  for (const auto& [id, config] : project.configs) kits.push_back(id);
  faults.error("missing-kit", {}, "this game has no kit " + quoted(target.id),
               suggest(target.id, kits));
}

}  // namespace kithost
