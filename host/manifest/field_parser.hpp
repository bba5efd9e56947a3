#pragma once

#include <memory>

#include "documents/diagnostics.hpp"
#include "manifest/record_type.hpp"

namespace kithost {

/// What a record is for, which decides the keys that its fields may have.
enum class RecordUse : std::uint8_t { component, state, payload, hook, arguments };

/// Reads a map from field names to types. Never null: faulty fields are reported and left out.
std::shared_ptr<const RecordType> parse_record(const Value& fields, RecordUse use,
                                               Diagnostics& diagnostics);

/// Reads one field's type as a scalar record, or `{fields: ...}` as a whole one.
std::shared_ptr<const RecordType> parse_result(const Value& source, Diagnostics& diagnostics);

}  // namespace kithost
