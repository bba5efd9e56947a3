/* What every interface shares.
 *
 * Unless a function says otherwise:
 *   - it is called from one of the kit's callbacks, on that callback's thread and with its context;
 *   - what the kit passes is borrowed for the call, and the host copies what it keeps;
 *   - what the host hands out lives until the callback returns;
 *   - no pointer may be null, and out-parameters are untouched unless the status is KH_OK.
 *
 * Each function names when it may be called:
 *   [any]      in every callback that has a context
 *   [compile]  in `compile` and `finish`, where there is a game but no world
 *   [setup]    in `setup`
 *   [read]     wherever there is a world, `setup` excepted
 *   [emit]     as [write], and also in hook handlers, conditions and queries
 *   [write]    in `start`, `migrate`, `reconcile`, scene callbacks, systems, listeners and
 *              actions, and in the services that those call
 */
#ifndef KITHOST_ABI_BASE_H
#define KITHOST_ABI_BASE_H

#include <stdint.h>

/* A minor version only adds. A host loads kits of its major version and no later minor one. */
#define KH_ABI_MAJOR 1
#define KH_ABI_MINOR 1

/* Marks each member that is a pointer. It starts on an 8-byte boundary and has 8 bytes to itself,
 * so every struct has the same offsets and size on a 64-bit processor and on wasm32. On wasm32 the
 * pointer is the first 4 of those bytes, and the other 4 are padding with any value. An array of
 * pointers has no such padding. */
#if UINTPTR_MAX == UINT32_MAX
#define KH_SLOT __attribute__((aligned(8)))
#else
#define KH_SLOT
#endif

/* Positive statuses are ordinary results. Negative ones are errors, which `kh_errors` explains. */
typedef int32_t kh_status;
enum {
  KH_OK = 0,
  KH_REFUSED = 1, /* A verb or service said no, or a hook was cancelled. */
  KH_ABSENT = 2,  /* No such entity, component, path or document, or its optional kit is absent. */
  KH_MISUSE = -1, /* Wrong time, handle or argument, or past a limit. Nothing was changed. */
  KH_FAILED = -2  /* A callback failed and the world has stopped. Return at once. */
};

/* UTF-8, with no terminator. `data` may be null when `size` is 0. */
typedef struct kh_str {
  KH_SLOT const char* data;
  uint64_t size;
} kh_str;

/* Items lie `stride` bytes apart. A record's stride is its size as its writer knew it. */
typedef struct kh_list {
  KH_SLOT const void* data;
  uint64_t count;
  uint64_t stride;
} kh_list;

/* A generational handle below 2^53, never issued twice by a world. Zero is none. */
typedef uint64_t kh_entity;

/* The 64-bit FNV-1a hash of a text, the same in every process and save. Zero is the empty text. */
typedef uint64_t kh_name;

/* Stands for a component, event, verb or other declaration, and means something to one kit only.
 * The host issues them by name: first one for each of `kh_kit.imports`, counting from 0, and then
 * one for each `kh_reflection.bind`. */
typedef uint32_t kh_id;

/* What an id can stand for. */
typedef uint32_t kh_kind;
enum {
  KH_KIND_COMPONENT = 1,
  KH_KIND_STATE = 2,
  KH_KIND_EVENT = 3,
  KH_KIND_HOOK = 4,
  KH_KIND_VERB = 5,
  KH_KIND_SERVICE = 6, /* One function of a service, named "service.function". */
  KH_KIND_CONTENT = 7,
  KH_KIND_SYSTEM = 8
};

/* One kit's door to one world, or to the game during `compile`. It lives until `shutdown` or
 * `release`, but works only while one of the kit's callbacks runs. */
typedef struct kh_context {
  uint64_t size;
  /* [any] The table for a name such as KH_EVENTS, or null if the host has no such major version.
   * A table lives as long as the process. */
  KH_SLOT const void* (*get_interface)(kh_str name, uint32_t major);
} kh_context;

#endif
