#pragma once

#include "project/project.hpp"

/// Sets of names that are no documents' ids, such as a game's colours. Schemas mark the strings
/// that define them and those that mention them. Nothing here restricts play, so a slip is a
/// warning.
namespace kithost {

/// Notes what a literal in content defines and mentions, and warns unless the field expects it.
void note_literal(Project& project, const Field& field, const Value& value,
                  Diagnostics& diagnostics);

/// Warns of each mention of a name that nothing defines, unless that place has a fault already.
void check_mentions(const Project& project, Diagnostics& diagnostics);

/// Reports a `defines` or `mentions` in a kit's manifest that names no set.
void check_name_set(const Project& project, const Manifest& kit, const Reference& mark,
                    Diagnostics& diagnostics);

}  // namespace kithost
