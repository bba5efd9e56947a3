/* Text files that documents name, in formats that a kit reads itself. They count as content.
 * All that is handed out lives until `release`. */
#ifndef KITHOST_ABI_FILES_H
#define KITHOST_ABI_FILES_H

#include <kithost/abi/base.h>
#include <kithost/abi/values.h>

#define KH_FILES "files"

typedef struct kh_file {
  uint64_t size;               /* Set by the caller. */
  kh_str path;                 /* From content/, with no "." or ".." in it. */
  kh_str text;                 /* UTF-8 with LF line ends, however it was saved. */
  KH_SLOT const kh_node* node; /* Stands for the file, here and in diagnostics. */
} kh_file;

typedef struct kh_files {
  uint64_t size;

  /* [compile] `path` is a text, taken from the folder of the file in which its node lies. When the
   * file cannot be read, or is outside content/, the host reports that and gives KH_ABSENT. */
  KH_SLOT kh_status (*open)(kh_context* context, const kh_value* path, kh_file* file);

  /* [compile] Reads the file as JSON. After a fault, which the host reports, gives KH_ABSENT. */
  KH_SLOT kh_status (*parse)(kh_context* context, const kh_node* file, kh_value* document);

  /* [compile] A node for a byte of a file's text, or of a text value that is a YAML `|` block. */
  KH_SLOT kh_status (*locate)(kh_context* context, const kh_node* file, uint64_t offset,
                              const kh_node** where);

  /* The next two are for an importer: the library that a content kind names under `importer`. Its
   * `kh_kit` has its kit's id, no imports or handlers, and only `compile` set. That `compile` may
   * be called many times for one game. It sees the game's assets, but no config and no documents
   * other than those that it is handed. Since ABI 1.1. */

  /* [compile] Hands out the next document to import, or gives KH_ABSENT when none is left.
   * `kind` is the bare name of one of the kit's content kinds. `source` is a map whose `file` is a
   * text for `open`. Misuse unless the caller is an importer. */
  KH_SLOT kh_status (*next_import)(kh_context* context, kh_str* kind, kh_str* id, kh_value* source);

  /* [compile] Gives the document that replaces the one last handed out. It must have no `file`, and
   * the kind's schema checks it. The host copies it, with the location of each value. An importer
   * that cannot make a document reports an error instead, and goes on to the next. */
  KH_SLOT kh_status (*finish_import)(kh_context* context, const kh_value* document);
} kh_files;

#endif
