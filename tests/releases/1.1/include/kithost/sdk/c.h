/* Helpers for kits that are written in C. The generated kit.h includes this header. */
#ifndef KITHOST_SDK_C_H
#define KITHOST_SDK_C_H

#include <kithost/abi.h>
#include <string.h>

/* Returns a view of a C string. */
static inline kh_str kh_text(const char* text) {
  const kh_str view = {text, strlen(text)};
  return view;
}

/* Gets one of the host's interface tables, as in `KH_HOST(context, events)->emit(context, ...)`.
 * Each use looks the table up by name. In hot code, get the pointer once in `setup` and keep it. */
#define KH_HOST(context, table) ((const kh_##table*)(context)->get_interface(kh_text(#table), 1))

#endif
