#pragma once

#include "documents/diagnostics.hpp"
#include "documents/text_index.hpp"
#include "documents/value.hpp"

namespace kithost::documents {

// Each reads text that `check_text` has passed. A fault that can be read past is reported, and any
// other is thrown as a Refusal.

Value read_json(const TextIndex& index, Diagnostics& diagnostics);

}  // namespace kithost::documents
