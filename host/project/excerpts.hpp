#pragma once

#include <string_view>

#include "documents/value.hpp"

/// Parts of documents, for a kit that should not compile again when another part changes.
namespace kithost {

/// What `kh_content.excerpts` gives of a document. Null when it is missing or left out.
Value excerpt_of(const Value* document, std::string_view key, bool is_asked_by_id);

/// The same for a kind's map of documents.
Value excerpts_of(const Value& documents, std::string_view id, std::string_view key);

/// Equal, and also of the same types and written in the same places.
bool is_identical(const Value& left, const Value& right);

}  // namespace kithost
