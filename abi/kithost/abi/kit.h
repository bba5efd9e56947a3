/* What a kit's library gives the host. */
#ifndef KITHOST_ABI_KIT_H
#define KITHOST_ABI_KIT_H

#include <kithost/abi/base.h>
#include <kithost/abi/calls.h>
#include <kithost/abi/events.h>
#include <kithost/abi/loop.h>
#include <kithost/abi/values.h>

/* A declaration that the library was built with: its own, the host's or a dependency's. */
typedef struct kh_import {
  uint64_t kind;
  kh_str kit;
  kh_str name;
  /* Words parted by spaces, as the generator writes them. The host refuses the library unless each
   * still holds, and, for the kit's own declarations, unless they are all there are. */
  kh_str layout;
} kh_import;

/* One for each system, verb and service function in the manifest, and for each entry of its
 * `listens` and `handles`. Only the function that suits the import is set. */
typedef struct kh_handler {
  uint64_t id; /* The import that it handles. */
  KH_SLOT kh_system system;
  KH_SLOT kh_listener listener;
  KH_SLOT kh_callee callee;
} kh_handler;

typedef struct kh_migration {
  uint64_t size;
  kh_str from_version;
  /* {state: {...}, components: {NAME: [{entity, fields: {...}}]}, timers: [{handle, event, ...}]},
   * as the older version saved them. */
  kh_value saved;
} kh_migration;

/* Every callback may be null. None may throw or jump out. One that returns anything but KH_OK,
 * or the KH_REFUSED that `refuse` gave it, stops the world. `self` is what `setup` gave, and many
 * instances may run at once, each on its own thread. */
typedef struct kh_kit {
  uint64_t size;
  uint32_t abi_major; /* These three members lie here in every version. */
  uint32_t abi_minor;
  kh_str id;
  kh_str version;
  kh_list imports;  /* Of kh_import. */
  kh_list handlers; /* Of kh_handler. */

  /* Once for a game, dependencies first. Checks content, and may build data that all worlds share.
   * That data is the `self` of service functions marked `compile`. It runs again, to make new data,
   * when an edit in play changes what it has read. */
  KH_SLOT kh_status (*compile)(kh_context* context, void** shared);
  /* When every kit has compiled, in the same order: for work that needs all that dependents have
   * handed in. After it, nothing may change the shared data. */
  KH_SLOT kh_status (*finish)(kh_context* context, void* shared);
  KH_SLOT void (*release)(void* shared);

  /* Makes and ends an instance, which holds resources and caches but never state. */
  KH_SLOT kh_status (*setup)(kh_context* context, const void* shared, void** self);
  KH_SLOT void (*shutdown)(void* self);

  /* [write] Makes first state: once for a world, or when the kit joins an older save. */
  KH_SLOT kh_status (*start)(void* self, kh_context* context);

  /* [read] Rebuilds caches, after every load, restore, fork and reload, and whenever entities have
   * been parked. */
  KH_SLOT kh_status (*restored)(void* self, kh_context* context);

  /* [write] Before `restored`, when the data is from an older version. Fields of the same name and
   * type have been carried over already. An old field that this never reads is parked. */
  KH_SLOT kh_status (*migrate)(void* self, kh_context* context, const kh_migration* migration);

  /* [write] When every kit has started, or been restored from a save, a reload or a content edit.
   * Makes what today's content calls for and the state lacks. With the content that the state was
   * made under, it must change nothing. */
  KH_SLOT kh_status (*reconcile)(void* self, kh_context* context);

  /* [write] After a scene is loaded, in kit order; before it is left, in reverse order. */
  KH_SLOT kh_status (*scene_enter)(void* self, kh_context* context, kh_entity scene);
  KH_SLOT kh_status (*scene_exit)(void* self, kh_context* context, kh_entity scene);

  /* [read] For state that cannot live in the world, such as a library's own. `save` points at bytes
   * that the kit keeps until its next callback; equal state must give equal bytes, as they are
   * hashed. `load` gets them back before `migrate` and `restored`. Set both or neither. */
  KH_SLOT kh_status (*save)(void* self, kh_context* context, const void** bytes, uint64_t* size);
  KH_SLOT kh_status (*load)(void* self, kh_context* context, const void* bytes, uint64_t size);
} kh_kit;

/* The one symbol that a library exports. What it returns is constant, and lives until unloading. */
#define KH_ENTRY_NAME "kithost_kit"
typedef const kh_kit* (*kh_entry)(void);

#ifdef __cplusplus
#define KH_EXPORT extern "C" __attribute__((visibility("default")))
#else
#define KH_EXPORT __attribute__((visibility("default")))
#endif

#endif
