/* What a kit's library must provide: one exported function, which returns a `kh_kit` that describes
 * the kit and holds its callbacks. See base.h for the conventions. */
#ifndef KITHOST_ABI_KIT_H
#define KITHOST_ABI_KIT_H

#include <kithost/abi/base.h>
#include <kithost/abi/calls.h>
#include <kithost/abi/events.h>
#include <kithost/abi/loop.h>
#include <kithost/abi/values.h>

/* A declaration that the library was built with. It belongs to the kit itself, to the host or to a
 * dependency. */
typedef struct kh_import {
  uint64_t kind; /* A kh_kind. */
  kh_str kit;
  kh_str name;
  /* The declaration's layout, as space-separated words that the generator writes. The host rejects
   * the library if any word no longer matches the manifest. For the kit's own declarations, it also
   * rejects the library if a word is missing. */
  kh_str layout;
} kh_import;

/* Connects an import to the function that implements it. A kit has one handler for each system,
 * verb and service function in its manifest, and one for each entry under `listens` and `handles`.
 * Set only the function that suits the import. */
typedef struct kh_handler {
  uint64_t id; /* The index of the import. */
  KH_SLOT kh_system system;
  KH_SLOT kh_listener listener;
  KH_SLOT kh_callee callee;
} kh_handler;

/* The data that `migrate` receives. */
typedef struct kh_migration {
  uint64_t size;
  kh_str from_version; /* The version of the kit that wrote the data. */
  /* The kit's data as the older version saved it:
   *   {state: {...},
   *    components: {NAME: [{entity, fields: {...}}]},
   *    timers: [{handle, event, ...}]} */
  kh_value saved;
} kh_migration;

/* A kit's description and callbacks. Any callback may be null. The tag on a callback says which
 * host functions the callback may call.
 *
 * A callback must not throw an exception or longjmp out. It must return KH_OK, or the KH_REFUSED
 * that `kh_calls.refuse` gave it. Any other status stops the world.
 *
 * Each world has its own instance of the kit, and `self` is the pointer that `setup` gave for that
 * instance. Many instances may run at the same time, each on its own thread. */
typedef struct kh_kit {
  uint64_t size;
  uint32_t abi_major; /* The first three members are at these offsets in every version. */
  uint32_t abi_minor;
  kh_str id;
  kh_str version;
  kh_list imports;  /* Of kh_import. */
  kh_list handlers; /* Of kh_handler. */

  /* [compile] Checks the content, and may set `*shared` to data that all worlds share. It is called
   * once for a game, after the `compile` of the kit's dependencies. It is called again, to build
   * new data, when an edit in play changes something that it read. Service functions marked
   * `compile` receive the shared data as their `self`. */
  KH_SLOT kh_status (*compile)(kh_context* context, void** shared);
  /* [compile] Called when every kit has compiled, in the same order. Use it for work that needs
   * everything that dependent kits have registered. The shared data must not change after this
   * returns. */
  KH_SLOT kh_status (*finish)(kh_context* context, void* shared);
  /* Frees the shared data that one call of `compile` made. */
  KH_SLOT void (*release)(void* shared);

  /* [setup] Creates an instance for one world, and stores it in `*self`. An instance holds
   * resources and caches. Keep state in the world instead. */
  KH_SLOT kh_status (*setup)(kh_context* context, const void* shared, void** self);
  /* Frees an instance. */
  KH_SLOT void (*shutdown)(void* self);

  /* [write] Creates the kit's initial state. It is called once for a new world, and when a save is
   * loaded that was made without this kit. */
  KH_SLOT kh_status (*start)(void* self, kh_context* context);

  /* [read] Rebuilds the instance's caches. It is called after every load, restore, fork and reload,
   * and whenever entities have been parked. */
  KH_SLOT kh_status (*restored)(void* self, kh_context* context);

  /* [write] Converts data that an older version of the kit saved. It is called before `restored`.
   * The host has already copied the fields whose name and type are unchanged. An old field that
   * this callback never reads is parked: it stays in the save, unused. */
  KH_SLOT kh_status (*migrate)(void* self, kh_context* context, const kh_migration* migration);

  /* [write] Creates whatever the current content requires and the state does not have. It is called
   * when every kit has started, or has been restored after a load, a reload or a content edit. If
   * the content has not changed since the state was made, it must change nothing. After an edit
   * that changes only config, the host may skip the kits that it does not affect. */
  KH_SLOT kh_status (*reconcile)(void* self, kh_context* context);

  /* [write] Called after a scene is loaded, in kit order. */
  KH_SLOT kh_status (*scene_enter)(void* self, kh_context* context, kh_entity scene);
  /* [write] Called before a scene is left, in reverse kit order. */
  KH_SLOT kh_status (*scene_exit)(void* self, kh_context* context, kh_entity scene);

  /* [read] Serialises state that cannot be kept in the world, such as a third-party library's. Set
   * `*bytes` to memory that stays valid until the kit's next callback. The bytes are hashed, so
   * equal state must give equal bytes. Set both `save` and `load`, or neither. */
  KH_SLOT kh_status (*save)(void* self, kh_context* context, const void** bytes, uint64_t* size);
  /* [read] Restores the bytes that `save` gave. It is called before `migrate` and `restored`. */
  KH_SLOT kh_status (*load)(void* self, kh_context* context, const void* bytes, uint64_t size);
} kh_kit;

/* The only symbol that a kit's library exports. The `kh_kit` that it returns must be constant, and
 * stay valid until the library is unloaded. */
#define KH_ENTRY_NAME "kithost_kit"
typedef const kh_kit* (*kh_entry)(void);

#ifdef __cplusplus
#define KH_EXPORT extern "C" __attribute__((visibility("default")))
#else
#define KH_EXPORT __attribute__((visibility("default")))
#endif

#endif
