#include "project/overlays.hpp"

#include <fmt/format.h>

#include "project/imports.hpp"

namespace kithost {
namespace {

void check_overlay(const Declaration& kind, const Value& overlay) {
  if (kind.source.find("overlay") == nullptr) {
    throw Error("bad-patch", overlay.location,
                fmt::format("{} documents take no overlay", kind.name), "use `merge` or `patch`");
  }
  const bool has_file = overlay.find(file_key) != nullptr;
  if (has_file != (overlay.find("piece") != nullptr)) return;
  throw Error(has_file ? "bad-patch" : "missing-key", overlay.location,
              "an overlay has one of `file` and `piece`",
              "name a file with `file: PATH`, or write the piece out under `piece`");
}

PatchConflicts::Box box_of_overlay(const Value& overlay) {
  const auto part = [](const Value& pair, std::size_t index, double fallback) {
    return index < pair.items().size() ? pair.items()[index].as_real() : fallback;
  };
  const Value& at = overlay["at"];
  const Value& size = overlay["piece"]["size"];
  return {part(at, 0, 0), part(at, 1, 0), part(size, 0, 1), part(size, 1, 1)};
}

}  // namespace

std::optional<Value> read_overlay(Project& project, Plugins& plugins, FileFinder& finder,
                                  const Target& target, const Value& overlay,
                                  const ImportHook& import, Diagnostics& diagnostics) {
  check_overlay(*target.kind, overlay);
  const Value& path = overlay[file_key];
  std::optional<Value> piece = overlay["piece"];
  const bool may_be_foreign = !target.kind->importer.empty() || !target.kind->extensions.empty();
  if (path.is_text() && (syntax_of(path.as_text()) || !may_be_foreign)) {
    const std::optional<NamedFile> file = finder.find(path, diagnostics);
    if (!file) return std::nullopt;
    plugins.overlay_files.push_back(file->path);
    piece = project.file_system->read_document(file->path, diagnostics);
    if (!piece) return std::nullopt;
    piece->erase("id");
  } else if (path.is_text()) {
    piece = Value::map({{file_key, path}});
    piece->location = path.location;
  }
  if (!import_piece(project, target, *piece, import, diagnostics)) return std::nullopt;
  Value whole = overlay;
  whole.set("piece", std::move(*piece), overlay.location);
  return whole;
}

void add_overlay(const Target& target, Value& document, const Value& overlay,
                 const PatchConflicts& conflicts) {
  if (document.find(overlays_key) == nullptr)
    document.set(overlays_key, Value::list(), document.location).location = document.location;
  Value& overlays = *document.find(overlays_key);
  overlays.push_back(overlay);
  if (target.kind->source["overlay"]["conflicts"].as_text() != "kit")
    conflicts.warn_of_overlap(target.shown(), overlays.items(), box_of_overlay);
}

}  // namespace kithost
