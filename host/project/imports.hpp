#pragma once

#include "project/content.hpp"
#include "project/project.hpp"
#include "project/targets.hpp"

/// Which documents need importing, and when. The importing itself is the hook's.
namespace kithost {

/// The key by which a document names the foreign file that it is imported from.
inline constexpr std::string_view file_key = "file";

/// Imports each draft that needs it. One that fails, or has no hook, counts as unread from then on.
void import_drafts(Project& project, Drafts& drafts, const ImportHook& import,
                   Diagnostics& diagnostics);

/// The same for one document. False when it needed importing and has not been imported.
bool import_if_needed(Project& project, const Target& target, Value& document,
                      const ImportHook& import, Diagnostics& diagnostics);

/// Imports what is none of the game's documents, such as a piece for an overlay of `target`.
bool import_piece(Project& project, const Target& target, Value& piece, const ImportHook& import,
                  Diagnostics& diagnostics);

/// A patch that sets or removes `file` is meant for the source of an imported document, so for such
/// a patch this puts the source back. Any other patch changes the imported result.
void prepare_to_patch(Project& project, const Target& target, bool writes_file, Value& document);

/// What a merge patch would be laid over, by that same rule. Null when there is no such target.
const Value* find_merge_base(const Project& project, const Target& target, const Value& patch);

/// Whether an importer has read a file inside this folder.
bool was_imported_from(const Project& project, const Location& folder);

/// The error for a document whose `file` this program has no importer for.
void report_not_imported(const Declaration& kind, const std::string& id, const Value& file,
                         Diagnostics& diagnostics);

/// Reports each document that still needs importing, and hides it from its kit.
void report_unimported(Project& project, Diagnostics& diagnostics);

}  // namespace kithost
