/* Settings: one user's choices for a game. They lie outside saves and the hash, and differ from one
 * user to the next, so nothing that a kit stores may follow from them. */
#ifndef KITHOST_ABI_SETTINGS_H
#define KITHOST_ABI_SETTINGS_H

#include <kithost/abi/base.h>
#include <kithost/abi/values.h>

#define KH_SETTINGS "settings"

typedef struct kh_settings {
  uint64_t size;

  /* [compile] `name` is a text, and `schema` a JSON Schema with a `default`. Of two declarations
   * the first holds. After a fault, which the host reports, gives KH_REFUSED. */
  KH_SLOT kh_status (*declare)(kh_context* context, const kh_value* name, const kh_value* schema);

  /* [read] The user's choice or the default, until the next `set`. An empty name gives a map of
   * them all. KH_ABSENT, which `kh_errors.last_error` explains, for one that is not declared. */
  KH_SLOT kh_status (*get)(kh_context* context, kh_str name, kh_value* value);

  /* [write] Sets all of a map's settings or none, and null returns one to its default. As `get` for
   * an unknown name, and KH_REFUSED for a value that does not fit. [compile] Only checks them. */
  KH_SLOT kh_status (*set)(kh_context* context, const kh_value* choices);
} kh_settings;

#endif
