#include "runtime/environment.hpp"

#include "project/imports.hpp"

namespace kithost {

void Environment::import(const Game& /*game*/, Project& /*project*/,
                         std::span<ImportJob* const> jobs, Diagnostics& diagnostics,
                         CrashContext* /*crash_context*/) const {
  for (const ImportJob* job : jobs)
    report_not_imported(*job->kind, job->id, (*job->document)[file_key], diagnostics);
}

}  // namespace kithost
