#include "project/imports.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "documents/accents.hpp"
#include "project/content_schemas.hpp"

namespace kithost {
namespace {

bool needs_import(const Declaration& kind, const Value& document) {
  return !kind.importer.empty() && document.find(file_key) != nullptr;
}

bool check_file_name(const Value& name, Diagnostics& diagnostics) {
  if (!name.as_text().empty()) return true;
  diagnostics.error(name.is_text() ? "out-of-range" : "wrong-type", name.location,
                    fmt::format("\"file\" must be the name of a file, not {}", describe(name)),
                    "give its path from this document's folder");
  return false;
}

/// A kit may still compile after a fault in its content, but must not find the `file` there.
void discard(Project& project, const Declaration& kind, Value& document) {
  Value nothing;
  nothing.location = document.location;
  document = std::move(nothing);
  project.faulty_kits.insert(kind.kit);
}

void run_jobs(Project& project, std::span<ImportJob> jobs, const ImportHook& import,
              Diagnostics& diagnostics) {
  if (jobs.empty() || !import) return;
  std::vector<Value> sources;
  sources.reserve(jobs.size());
  for (const ImportJob& job : jobs) sources.push_back(*job.document);
  import(project, jobs, diagnostics);
  for (std::size_t index = 0; index < jobs.size(); ++index) {
    const ImportJob& job = jobs[index];
    if (job.is_done) {
      project.import_sources[target_of(*job.kind, job.id)] = {std::move(sources[index])};
    } else {
      discard(project, *job.kind, *job.document);
    }
  }
}

}  // namespace

const Value& as_written(const Project& project, const Declaration& kind, const Member& document) {
  if (kind.importer.empty()) return document.value;
  const auto source = project.import_sources.find(target_of(kind, document.key));
  return source == project.import_sources.end() || source->second.is_patched
             ? document.value
             : source->second.document;
}

void import_drafts(Project& project, Drafts& drafts, const ImportHook& import,
                   Diagnostics& diagnostics) {
  std::vector<ImportJob> jobs;
  for (const Declaration* kind : project.catalog.all(KH_KIND_CONTENT)) {
    if (kind->importer.empty()) continue;
    for (auto& [id, draft] : drafts.of(*kind)) {
      Value& document = draft.entry.value;
      if (!draft.is_read || !needs_import(*kind, document)) continue;
      draft.is_read = false;
      if (check_file_name(document[file_key], diagnostics)) {
        jobs.push_back({kind, id, &document});
      } else {
        discard(project, *kind, document);
      }
    }
  }
  run_jobs(project, jobs, import, diagnostics);
  for (const ImportJob& job : jobs) drafts.of(*job.kind).at(job.id).is_read = job.is_done;
}

bool import_if_needed(Project& project, const Target& target, Value& document,
                      const ImportHook& import, Diagnostics& diagnostics) {
  if (!needs_import(*target.kind, document)) return true;
  if (!check_file_name(document[file_key], diagnostics)) return false;
  ImportJob job{target.kind, target.id, &document};
  run_jobs(project, {&job, 1}, import, diagnostics);
  return job.is_done;
}

bool import_piece(Project& project, const Target& target, Value& piece, const ImportHook& import,
                  Diagnostics& diagnostics) {
  if (!needs_import(*target.kind, piece)) return true;
  if (!import || !check_file_name(piece[file_key], diagnostics)) return false;
  ImportJob job{target.kind, target.id, &piece};
  import(project, {&job, 1}, diagnostics);
  return job.is_done;
}

void prepare_to_patch(Project& project, const Target& target, bool writes_file, Value& document) {
  const auto source = project.import_sources.find(target.text());
  if (source == project.import_sources.end()) return;
  source->second.is_patched = true;
  if (!writes_file) return;
  document = std::move(source->second.document);
  project.import_sources.erase(source);
}

const Value* find_merge_base(const Project& project, const Target& target, const Value& patch) {
  const auto source = project.import_sources.find(target.text());
  const Value* document = target.find(project);
  const bool is_for_source = document != nullptr && source != project.import_sources.end() &&
                             patch.find(file_key) != nullptr;
  return is_for_source ? &source->second.document : document;
}

bool was_imported_from(const Project& project, const Location& folder) {
  if (!folder.file) return false;
  const std::string start = compose_accents(folder.file->path) + "/";
  return std::ranges::any_of(project.files, [&](const auto& each) {
    return compose_accents(each.second->path).starts_with(start);
  });
}

void report_not_imported(const Declaration& kind, const std::string& id, const Value& file,
                         Diagnostics& diagnostics) {
  diagnostics.error(
      "not-imported", file.location,
      fmt::format("the {} {} is in the file {}, and this program cannot import files", kind.name,
                  quoted(id), quoted(file.as_text())),
      "write the document out in place of `file`, or use the kithost command, which can");
}

void report_unimported(Project& project, Diagnostics& diagnostics) {
  for (const Declaration* kind : project.catalog.all(KH_KIND_CONTENT)) {
    if (kind->importer.empty()) continue;
    for (Member& document : project.documents[project.catalog.index_of(*kind)].members()) {
      if (!needs_import(*kind, document.value)) continue;
      report_not_imported(*kind, document.key, document.value[file_key], diagnostics);
      discard(project, *kind, document.value);
    }
  }
}

}  // namespace kithost
