/* Reading text files that documents refer to, in formats that a kit parses itself. These files
 * count as content. Everything that these functions give you is valid until `release`. See base.h
 * for the conventions. */
#ifndef KITHOST_ABI_FILES_H
#define KITHOST_ABI_FILES_H

#include <kithost/abi/base.h>
#include <kithost/abi/values.h>

#define KH_FILES "files"

typedef struct kh_file {
  uint64_t size;               /* Set by the caller. */
  kh_str path;                 /* Relative to content/, with no "." or ".." parts. */
  kh_str text;                 /* UTF-8 with LF line endings, however it was saved. */
  KH_SLOT const kh_node* node; /* Identifies the file in calls and diagnostics. */
} kh_file;

typedef struct kh_files {
  uint64_t size;

  /* [compile] Reads a file. `path` is a text value, and is relative to the folder of the file in
   * which that value is written. If the file cannot be read or is outside content/, the host
   * reports the error and returns KH_ABSENT. */
  KH_SLOT kh_status (*open)(kh_context* context, const kh_value* path, kh_file* file);

  /* [compile] Parses an opened file as JSON. If the JSON is invalid, the host reports the error and
   * returns KH_ABSENT. */
  KH_SLOT kh_status (*parse)(kh_context* context, const kh_node* file, kh_value* document);

  /* [compile] Gets a node for the byte at `offset`, so that a diagnostic can point to its line and
   * column. `file` is the node of an opened file, or of a text value that is written as a YAML `|`
   * block. For any other text value, the result points to the start of the value. */
  KH_SLOT kh_status (*locate)(kh_context* context, const kh_node* file, uint64_t offset,
                              const kh_node** where);

  /* The next two functions are for an importer, and return KH_MISUSE for any other caller. An
   * importer is the library that a content kind names under `importer`. Its `kh_kit` has the id of
   * its kit, no imports, no handlers, and no callback except `compile`. The host may call that
   * `compile` many times for one game. An importer can see the game's assets, but no config, and
   * only the documents that `next_import` gives it. */

  /* [compile] Gets the next document to import, or returns KH_ABSENT when none is left. `kind` is
   * the unqualified name of one of the kit's content kinds. `source` is a map, whose `file` member
   * you can pass to `open`. Since ABI 1.1. */
  KH_SLOT kh_status (*next_import)(kh_context* context, kh_str* kind, kh_str* id, kh_value* source);

  /* [compile] Replaces the document that `next_import` last gave you. The new document must not
   * have a `file` member, and is checked against the kind's schema. The host copies it, with the
   * location of each value. If you cannot produce a document, report an error instead and continue
   * with the next one. Since ABI 1.1. */
  KH_SLOT kh_status (*finish_import)(kh_context* context, const kh_value* document);
} kh_files;

#endif
