#pragma once

#include "project/project.hpp"

/// Sets of names that are no documents' ids, such as a game's colours. Schemas mark the strings
/// that define them and those that mention them. A slip in content is only a warning.
namespace kithost {

/// Notes what a literal in content defines and mentions, and warns unless the field expects it.
/// The literal has passed `check_field`, which gave `found`.
void note_literal(Project& project, const Field& field, const Value& value,
                  std::vector<Reference> found, Diagnostics& diagnostics);

/// Warns of each mention of a name that nothing defines, unless that place has a fault already.
void check_mentions(const Project& project, Diagnostics& diagnostics);

/// Once mentions are checked, play needs only what defines the `strict` sets.
void keep_strict_names(Project& project);

/// For a write by path. Reports a name that the field mentions and its `strict` set lacks.
void check_strict_name(const Project& project, const Field& field, const Value& value,
                       Diagnostics& faults);

/// Reports a `defines` or `mentions` in a kit's manifest that names no set.
void check_name_set(const Project& project, const Manifest& kit, const Reference& mark,
                    Diagnostics& diagnostics);

}  // namespace kithost
