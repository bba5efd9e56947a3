/* The types and conventions that every interface shares.
 *
 * The host's functions are grouped into interfaces, one to a header. An interface is a table of
 * function pointers, which a kit gets from `kh_context.get_interface`.
 *
 * Unless a function says otherwise:
 *   - Call it only from one of your kit's callbacks, on that callback's thread and with that
 *     callback's context.
 *   - It returns KH_OK on success. Any function can also return KH_MISUSE or KH_FAILED.
 *   - The host borrows your arguments for the call, and copies whatever it keeps.
 *   - Pointers that the host gives you are valid until your callback returns.
 *   - No pointer may be null.
 *   - Out-parameters are written only when the status is KH_OK.
 *
 * A tag at the start of a function's comment says where you may call the function. A call from
 * anywhere else returns KH_MISUSE.
 *   [any]        In every callback that has a context.
 *   [compile]    In `compile` and `finish`, and in the service functions that they call. There
 *                is a game, but no world.
 *   [setup]      In `setup`.
 *   [read]       In every callback that has a world, except `setup`.
 *   [write]      In `start`, `migrate`, `reconcile`, `scene_enter`, `scene_exit`, systems,
 *                listeners and actions, and in the service functions that they call.
 *   [emit]       Wherever [write] is allowed, and in query verbs. Also in conditions, hook
 *                handlers and service functions, if their caller is allowed [emit].
 *   [reconcile]  In `reconcile`, and in the actions and service functions that it calls.
 *
 * A struct whose first member is `size` can gain members at its end in a later version. Set `size`
 * to the sizeof of the struct whenever you pass one, even if the host fills in the rest. The host
 * treats members beyond your `size` as zero.
 *
 * A record is a C struct that holds the fields of one declaration in a manifest, such as a
 * component, an event or a verb's arguments. Fields are numbered from 0. A cell is the storage of
 * one field. See components.h and reflection.h.
 *
 * "Since ABI 1.1" marks what a host with ABI 1.0 does not have. */
#ifndef KITHOST_ABI_BASE_H
#define KITHOST_ABI_BASE_H

#include <stdint.h>

/* The ABI version. A new minor version only adds to the ABI. A host loads a kit that was built for
 * the same major version and for the same or an earlier minor version. */
#define KH_ABI_MAJOR 1
#define KH_ABI_MINOR 1

/* KH_SLOT aligns a struct member to 8 bytes. It marks every pointer member, so that each pointer
 * has 8 bytes to itself and every struct has the same offsets and size on a 64-bit processor and on
 * wasm32. On wasm32 the pointer is in the first 4 bytes, and the other 4 are padding that may hold
 * any value. An array of pointers has no such padding. */
#if UINTPTR_MAX == UINT32_MAX
#define KH_SLOT __attribute__((aligned(8)))
#else
#define KH_SLOT
#endif

/* The result of a call. Zero and positive statuses are ordinary results. Negative statuses are
 * errors, and `kh_errors.last_error` gives the reason. */
typedef int32_t kh_status;
enum {
  KH_OK = 0,
  /* A verb or a service function refused the call, or a handler cancelled a hook. */
  KH_REFUSED = 1,
  /* The entity, component, path or document does not exist, or it belongs to an optional dependency
   * that is not in the game. */
  KH_ABSENT = 2,
  /* The caller made an error: a call at the wrong time, an invalid handle or argument, or a request
   * that exceeds a limit. Nothing was changed. */
  KH_MISUSE = -1,
  /* A callback failed and the world has stopped. Return from your callback at once. */
  KH_FAILED = -2
};

/* A view of UTF-8 text, `size` bytes long, with no NUL terminator. `data` may be null when `size`
 * is 0. */
typedef struct kh_str {
  KH_SLOT const char* data;
  uint64_t size;
} kh_str;

/* A view of `count` items. Item `i` starts `i * stride` bytes after `data`. Always step by
 * `stride`: for records it is the size that the list's writer was built with, which may differ from
 * your own sizeof. */
typedef struct kh_list {
  KH_SLOT const void* data;
  uint64_t count;
  uint64_t stride;
} kh_list;

/* A generational handle to an entity. It is below 2^53, and a world never issues the same handle
 * twice. Zero means no entity. */
typedef uint64_t kh_entity;

/* A name: the 64-bit FNV-1a hash of a text. It is the same in every process and every save. Zero is
 * the empty text. See names.h. */
typedef uint64_t kh_name;

/* Identifies a component, event, verb or other declaration. An id is valid only in the kit that it
 * was issued to. The entries of `kh_kit.imports` have the first ids, in order from 0.
 * `kh_reflection.bind` issues further ids. */
typedef uint32_t kh_id;

/* The kind of declaration that an id identifies. */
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

/* One kit's access to one world, or to the game during `compile`. The pointer is valid until
 * `shutdown`, or until `release` for the context of `compile`. Calls with it work only while one of
 * the kit's callbacks is running. */
typedef struct kh_context {
  uint64_t size;
  /* [any] Returns the interface table for a name such as KH_EVENTS. Returns null if the host does
   * not have that interface at that major version. A table is valid for the life of the process. */
  KH_SLOT const void* (*get_interface)(kh_str name, uint32_t major);
} kh_context;

#endif
