/* Random streams. Each kit has its own, by name, so no kit's draws change another's.
 * docs/determinism.md specifies the generator and these conversions, which never change. */
#ifndef KITHOST_ABI_RANDOM_H
#define KITHOST_ABI_RANDOM_H

#include <kithost/abi/base.h>

#define KH_RANDOM "random"

/* From 0 up to, but not including, 1. */
static inline double kh_random_unit(uint64_t bits) { return (double)(bits >> 11) * 0x1p-53; }

typedef struct kh_random {
  uint64_t size;

  /* [emit] Draws `count` times 64 bits. Stream zero is the kit's unnamed one. */
  KH_SLOT kh_status (*bits)(kh_context* context, kh_name stream, uint64_t* bits, uint64_t count);

  /* [emit] Draws, without bias, a number below `bound`, which must not be zero. */
  KH_SLOT kh_status (*below)(kh_context* context, kh_name stream, uint64_t bound, uint64_t* number);
} kh_random;

#endif
