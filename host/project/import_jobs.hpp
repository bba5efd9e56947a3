#pragma once

#include <functional>
#include <span>
#include <string>

#include "manifest/manifest.hpp"

namespace kithost {

struct Project;

/// A document with a `file`, of a kind that has an importer.
struct ImportJob {
  const Declaration* kind = nullptr;
  std::string id;
  Value* document = nullptr;
  bool is_done = false;  ///< `document` now holds the importer's result.
};

/// Replaces each job's document with what its importer makes of it, or reports why it cannot. Adds
/// the files that were read to the project's `files`. Only the tools have such a function.
using ImportHook = std::function<void(Project&, std::span<ImportJob>, Diagnostics&)>;

/// What an imported document was made from.
struct ImportSource {
  Value document;  ///< Such as {file: NAME}.
  bool is_patched =
      false;  ///< The result has been changed since, so the source does not describe it.
};

/// The document as replays and exports describe it: its source, if it was imported and has not been
/// patched, and otherwise itself. They list the files that the importer read beside it.
const Value& as_written(const Project& project, const Declaration& kind, const Member& document);

}  // namespace kithost
