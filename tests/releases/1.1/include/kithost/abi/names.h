/* Names: text that is stored and compared as one integer. See base.h for the conventions. */
#ifndef KITHOST_ABI_NAMES_H
#define KITHOST_ABI_NAMES_H

#include <kithost/abi/base.h>

#define KH_NAMES "names"

/* Computes a text's name, for comparisons only. Get a name that you will store from `intern`, so
 * that saves can contain its text. */
static inline kh_name kh_hash_name(kh_str text) {
  uint64_t hash = UINT64_C(0xcbf29ce484222325);
  for (uint64_t i = 0; i < text.size; ++i) {
    hash = (hash ^ (unsigned char)text.data[i]) * UINT64_C(0x100000001b3);
  }
  return text.size == 0 ? 0 : hash;
}

typedef struct kh_names {
  uint64_t size;

  /* [any] Gets a text's name, and makes the host remember the text. Returns KH_MISUSE if a
   * different text has the same hash. The defaults, enumeration values and refusal codes in a
   * manifest are already interned. */
  KH_SLOT kh_status (*intern)(kh_context* context, kh_str text, kh_name* name);

  /* [any] Gets a name's text, which is valid for as long as the context. Returns KH_ABSENT if the
   * name was never interned. */
  KH_SLOT kh_status (*text)(kh_context* context, kh_name name, kh_str* text);

  /* [any] Gets a hint to show for a name that is not in `candidates`, a list of kh_name. The hint
   * may be empty. It begins with "did you mean" if, and only if, a candidate is spelt much like
   * `name`. To test for that, call `closest` instead of parsing the hint. */
  KH_SLOT kh_status (*suggest)(kh_context* context, kh_name name, const kh_list* candidates,
                               kh_str* hint);

  /* [any] Finds the candidate that `name` is most likely a misspelling of. `candidates` is a list
   * of kh_name. If none is close, sets `*match` to zero and returns KH_ABSENT. Since ABI 1.1. */
  KH_SLOT kh_status (*closest)(kh_context* context, kh_name name, const kh_list* candidates,
                               kh_name* match);
} kh_names;

#endif
