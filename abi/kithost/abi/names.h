/* Names: text that is stored and compared as one integer. */
#ifndef KITHOST_ABI_NAMES_H
#define KITHOST_ABI_NAMES_H

#include <kithost/abi/base.h>

#define KH_NAMES "names"

/* For comparing. A name that is to be stored comes from `intern`, so that saves have its text. */
static inline kh_name kh_hash_name(kh_str text) {
  uint64_t hash = UINT64_C(0xcbf29ce484222325);
  for (uint64_t i = 0; i < text.size; ++i) {
    hash = (hash ^ (unsigned char)text.data[i]) * UINT64_C(0x100000001b3);
  }
  return text.size == 0 ? 0 : hash;
}

typedef struct kh_names {
  uint64_t size;

  /* [any] Has the host keep the text. Misuse if another text has the same hash.
   * Defaults, enumerations and refusal codes in a manifest are kept already. */
  KH_SLOT kh_status (*intern)(kh_context* context, kh_str text, kh_name* name);

  /* [any] KH_ABSENT for a name that was never interned. The text lives as long as the context. */
  KH_SLOT kh_status (*text)(kh_context* context, kh_name name, kh_str* text);

  /* [any] A hint for a name that is not among `candidates` (of kh_name), which may be empty.
   * It begins with "did you mean" if, and only if, one of them is a near miss. To act on that, call
   * `closest` and do not test the words. */
  KH_SLOT kh_status (*suggest)(kh_context* context, kh_name name, const kh_list* candidates,
                               kh_str* hint);

  /* [any] The one of `candidates` (of kh_name) that `name` is most likely a misspelling of.
   * KH_ABSENT when none is a near miss. Since ABI 1.1. */
  KH_SLOT kh_status (*closest)(kh_context* context, kh_name name, const kh_list* candidates,
                               kh_name* match);
} kh_names;

#endif
