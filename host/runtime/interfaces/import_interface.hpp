#pragma once

#include <kithost/abi/files.h>

#include <vector>

#include "project/import_jobs.hpp"

/// The part of `kh_files` that only an importer may call.
namespace kithost {

/// The documents for one run of one importer.
struct ImportQueue {
  std::vector<ImportJob*> jobs;
  std::size_t next = 0;
  ImportJob* current = nullptr;  ///< Handed out, and not yet finished.
};

kh_status next_import(kh_context* raw, kh_str* kind, kh_str* id, kh_value* source) noexcept;
kh_status finish_import(kh_context* raw, const kh_value* document) noexcept;

}  // namespace kithost
