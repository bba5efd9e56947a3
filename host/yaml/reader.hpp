#pragma once

#include "documents/readers.hpp"

namespace kithost::documents {

/// As `read_json`, for YAML.
Value read_yaml(const TextIndex& index, Diagnostics& diagnostics);

}  // namespace kithost::documents
