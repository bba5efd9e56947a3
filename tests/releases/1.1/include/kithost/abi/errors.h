/* Logging, reporting failures, and explaining a kit's decisions to the user. See base.h for the
 * conventions. */
#ifndef KITHOST_ABI_ERRORS_H
#define KITHOST_ABI_ERRORS_H

#include <kithost/abi/base.h>
#include <kithost/abi/values.h>

#define KH_ERRORS "errors"

enum { KH_LOG_DEBUG = 0, KH_LOG_INFO = 1, KH_LOG_WARNING = 2, KH_LOG_ERROR = 3 };

typedef struct kh_errors {
  uint64_t size;

  /* [any] Writes a line to the log, tagged with the kit and the tick. `level` is a KH_LOG
   * constant. */
  KH_SLOT kh_status (*log)(kh_context* context, uint32_t level, kh_str message);

  /* [any] Stops the world, or fails the compile, with `message` as the reason. Always returns
   * KH_FAILED, which your callback should return. A callback that returns any error status also
   * stops the world. */
  KH_SLOT kh_status (*fail)(kh_context* context, kh_str message);

  /* [any] Gets the reason for the most recent error that the host returned to this kit. Some
   * functions also leave a reason here for KH_REFUSED or KH_ABSENT. The text is valid until the
   * next reason replaces it. */
  KH_SLOT kh_status (*last_error)(kh_context* context, kh_str* message);

  /* [read] Returns KH_OK while the user is asking why things happen, and KH_ABSENT otherwise. The
   * world's state must never depend on the answer. */
  KH_SLOT kh_status (*is_explaining)(kh_context* context);

  /* [read] Tells the user what your kit decided, and which place in a document caused it. `where`
   * may be null. It is a no-op unless `is_explaining` returns KH_OK. */
  KH_SLOT kh_status (*explain)(kh_context* context, const kh_node* where, kh_str message);
} kh_errors;

#endif
