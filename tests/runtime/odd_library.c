/* Libraries that the generator would never make. CMake builds this once for each fault. */
#include <kithost/abi.h>
#include <stddef.h>

#if defined(ODD_no_entry)
KH_EXPORT int something_else(void) { return 0; }
#elif defined(ODD_null_entry)
KH_EXPORT const kh_kit* kithost_kit(void) { return NULL; }
#elif defined(ODD_unresolved)
const kh_kit* defined_nowhere(void);
KH_EXPORT const kh_kit* kithost_kit(void) { return defined_nowhere(); }
#elif defined(ODD_newer_minor)
KH_EXPORT const kh_kit* kithost_kit(void) {
  static const kh_kit kit = {sizeof(kh_kit), KH_ABI_MAJOR, KH_ABI_MINOR + 1};
  return &kit;
}
#elif defined(ODD_newer_major)
KH_EXPORT const kh_kit* kithost_kit(void) {
  static const kh_kit kit = {sizeof(kh_kit), KH_ABI_MAJOR + 1, 0};
  return &kit;
}
#endif
