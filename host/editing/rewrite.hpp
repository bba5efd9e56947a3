#pragma once

#include "yaml/editor.hpp"

namespace kithost {

/// As `DocumentEditor::set`, but it writes only what differs, so that all else keeps its comments
/// and its spelling. After a refusal the document may be partly changed.
bool rewrite(DocumentEditor& document, const KeyPath& path, const Value& value,
             Diagnostics& diagnostics);

/// Compares a file's bytes before and after an edit.
void warn_of_lost_comments(std::string_view before, std::string_view after, const Location& file,
                           Diagnostics& diagnostics);

}  // namespace kithost
