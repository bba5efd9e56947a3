/* Logs, explanations and failures. */
#ifndef KITHOST_ABI_ERRORS_H
#define KITHOST_ABI_ERRORS_H

#include <kithost/abi/base.h>
#include <kithost/abi/values.h>

#define KH_ERRORS "errors"

enum { KH_LOG_DEBUG = 0, KH_LOG_INFO = 1, KH_LOG_WARNING = 2, KH_LOG_ERROR = 3 };

typedef struct kh_errors {
  uint64_t size;

  /* [any] Writes a line, tagged with the kit and the tick. */
  KH_SLOT kh_status (*log)(kh_context* context, uint32_t level, kh_str message);

  /* [any] Stops the world, or fails the compile, with this reason. Always gives KH_FAILED, which
   * the callback should return. A callback that returns any error stops the world too. */
  KH_SLOT kh_status (*fail)(kh_context* context, kh_str message);

  /* [any] Why this kit's latest call gave an error. The text lives until its next error. */
  KH_SLOT kh_status (*last_error)(kh_context* context, kh_str* message);

  /* [read] KH_OK while the user asks why things happen, else KH_ABSENT. No state may follow it. */
  KH_SLOT kh_status (*is_explaining)(kh_context* context);

  /* [read] Tells such a user what was decided at a place in a document, which may be null. */
  KH_SLOT kh_status (*explain)(kh_context* context, const kh_node* where, kh_str message);
} kh_errors;

#endif
