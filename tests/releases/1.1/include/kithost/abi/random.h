/* Deterministic random numbers. Each kit has its own named streams, so one kit's draws never affect
 * another's. docs/determinism.md specifies the generator and the conversions, which never change.
 * See base.h for the conventions. */
#ifndef KITHOST_ABI_RANDOM_H
#define KITHOST_ABI_RANDOM_H

#include <kithost/abi/base.h>

#define KH_RANDOM "random"

/* Converts 64 random bits to a number from 0 up to, but not including, 1. */
static inline double kh_random_unit(uint64_t bits) { return (double)(bits >> 11) * 0x1p-53; }

typedef struct kh_random {
  uint64_t size;

  /* [emit] Draws `count` 64-bit values into `bits`. Stream zero is the kit's default stream. */
  KH_SLOT kh_status (*bits)(kh_context* context, kh_name stream, uint64_t* bits, uint64_t count);

  /* [emit] Draws an unbiased integer from 0 up to, but not including, `bound`. Returns KH_MISUSE if
   * `bound` is zero. */
  KH_SLOT kh_status (*below)(kh_context* context, kh_name stream, uint64_t bound, uint64_t* number);
} kh_random;

#endif
