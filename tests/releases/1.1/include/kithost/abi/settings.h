/* Settings: one user's preferences for a game. Settings are not saved or hashed with the world, and
 * differ between users, so a kit's state must never depend on them. See base.h for the
 * conventions. */
#ifndef KITHOST_ABI_SETTINGS_H
#define KITHOST_ABI_SETTINGS_H

#include <kithost/abi/base.h>
#include <kithost/abi/values.h>

#define KH_SETTINGS "settings"

typedef struct kh_settings {
  uint64_t size;

  /* [compile] Declares a setting. `name` is a text, and `schema` is a JSON Schema with a `default`.
   * If a setting is declared twice, the first declaration is used. If the declaration is invalid,
   * the host reports the error and returns KH_REFUSED. */
  KH_SLOT kh_status (*declare)(kh_context* context, const kh_value* name, const kh_value* schema);

  /* [read] Gets the user's choice, or the default if there is none. An empty name gets a map of all
   * settings. The value is valid until the next `set`, or until the callback returns. Returns
   * KH_ABSENT for an undeclared setting, and `kh_errors.last_error` gives the reason. */
  KH_SLOT kh_status (*get)(kh_context* context, kh_str name, kh_value* value);

  /* [write] or [compile] Sets all the settings in the map `choices`, or none of them. A null value
   * restores a setting's default. During [compile], the choices are only checked.
   *
   * Returns KH_ABSENT for an undeclared setting, and KH_REFUSED for an invalid value. In both cases
   * `kh_errors.last_error` gives the reason. */
  KH_SLOT kh_status (*set)(kh_context* context, const kh_value* choices);
} kh_settings;

#endif
