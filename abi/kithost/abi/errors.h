/* Logs and failures. */
#ifndef KITHOST_ABI_ERRORS_H
#define KITHOST_ABI_ERRORS_H

#include <kithost/abi/base.h>

#define KH_ERRORS "errors"

enum { KH_LOG_DEBUG = 0, KH_LOG_INFO = 1, KH_LOG_WARNING = 2, KH_LOG_ERROR = 3 };

typedef struct kh_errors {
  uint64_t size;

  /* [any] Writes a line, tagged with the kit and the tick. */
  kh_status (*log)(kh_context* context, uint32_t level, kh_str message);

  /* [any] Stops the world, or fails the compile, with this reason. Always gives KH_FAILED, which
   * the callback should return. A callback that returns any error stops the world too. */
  kh_status (*fail)(kh_context* context, kh_str message);

  /* [any] Why this kit's latest call gave an error. The text lives until its next error. */
  kh_status (*last_error)(kh_context* context, kh_str* message);
} kh_errors;

#endif
