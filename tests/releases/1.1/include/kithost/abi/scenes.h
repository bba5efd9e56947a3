/* Scenes: groups of entities that run, pause, become dormant and are destroyed together. Each scene
 * is identified by an entity of its own, which can hold a kit's state for that scene. See base.h
 * for the conventions.
 *
 * While a world has no scene, the world itself acts as the scene "main". That scene's entity is
 * KH_WORLD_ENTITY. It is entered when the world starts, and its state cannot be changed. */
#ifndef KITHOST_ABI_SCENES_H
#define KITHOST_ABI_SCENES_H

#include <kithost/abi/base.h>
#include <kithost/abi/values.h>

#define KH_SCENES "scenes"

/* The states of a scene. Running and paused scenes are "loaded". Loaded scenes form a stack, in the
 * order in which they were entered. */
enum {
  KH_SCENE_RUNNING = 0,
  KH_SCENE_PAUSED = 1,
  KH_SCENE_DORMANT = 2,  /* Not loaded, but its entities and their handles are kept. */
  KH_SCENE_DISCARDED = 3 /* Not loaded, and its entities are destroyed. */
};

typedef struct kh_scene_info {
  uint64_t size; /* Set by the caller. */
  kh_name id;
  uint32_t state; /* A KH_SCENE constant. */
  uint32_t visible;
} kh_scene_info;

/* A document or an asset that a scene needs. Its layout never changes. */
typedef struct kh_use {
  kh_str kind; /* A content kind, as "KIT.NAME", or "asset". */
  kh_str id;
} kh_use;

/* Describes one of the game's scenes, for `declare`. */
typedef struct kh_scene_plan {
  uint64_t size;
  kh_name id;
  kh_name kind; /* `kind` and `role` are labels, used only for display. */
  kh_name role;
  /* A list of kh_use, starting with the scene's own document. The scene's assets are those listed
   * here, and all that the listed documents refer to, directly or indirectly. The host does not
   * follow references through other documents of the same kind as the first. */
  kh_list uses;
  /* While the scene is running or visible, `config` is merged over the config of the kit with this
   * id. May be empty. */
  kh_str kit;
  kh_value config;
  /* If non-zero, real time runs no ticks while the scene is visible. Commands still run. */
  uint64_t stops_time;
} kh_scene_plan;

/* A transition from one scene to another. Its layout never changes. */
typedef struct kh_link {
  kh_name from; /* Zero means any scene. */
  kh_name to;
  kh_str label;
} kh_link;

/* How the game's scenes connect. Any of the four scene ids may be zero, for none. */
typedef struct kh_flow {
  uint64_t size;
  kh_name start;
  kh_name menu;
  kh_name loading;
  kh_name end;
  kh_list order; /* Of kh_name. */
  kh_list links; /* Of kh_link. */
} kh_flow;

typedef struct kh_scenes {
  uint64_t size;

  /* [write] Creates an empty, dormant scene. Fill it, and then enter it with `change`. Returns
   * KH_MISUSE if the id is in use, or contains "." or "/". */
  KH_SLOT kh_status (*create)(kh_context* context, kh_name id, kh_entity* scene);

  /* [write] Requests a change to a scene's state and visibility. Requests are applied in order when
   * the tick or command ends. The host calls every kit's `scene_enter` after a scene is loaded, and
   * `scene_exit` before it is left. */
  KH_SLOT kh_status (*change)(kh_context* context, kh_entity scene, uint32_t state,
                              uint32_t visible);

  /* [read] Finds a loaded or dormant scene by its id, or returns KH_ABSENT. */
  KH_SLOT kh_status (*find)(kh_context* context, kh_name id, kh_entity* scene);

  /* [read] Fills `info`. Returns KH_ABSENT if the entity is not a scene. */
  KH_SLOT kh_status (*describe)(kh_context* context, kh_entity scene, kh_scene_info* info);

  /* [read] Gets the loaded scenes as a list of kh_entity, from the bottom of the stack up. */
  KH_SLOT kh_status (*stack)(kh_context* context, kh_list* scenes);

  /* [write] Requests that a loaded scene move to the top of the stack. The request is deferred in
   * the same way as a `change`. */
  KH_SLOT kh_status (*raise)(kh_context* context, kh_entity scene);

  /* [write] Emits an event when the tick or command ends, after the scene changes that were
   * requested before this call have been applied. */
  KH_SLOT kh_status (*emit_after_changes)(kh_context* context, kh_id event, const void* record,
                                          uint64_t size);

  /* [write] Starts loading a scene's assets. The host emits `assets-progress`, and then
   * `assets-ready` or `assets-failed`. The final event comes after at least `delay` more ticks have
   * ended, and in real-time play it may come much later. The assets then stay in memory for as long
   * as a loaded scene uses them.
   *
   * Returns KH_ABSENT if there is nothing to load: the scene was not declared, it has no assets, or
   * the loaded scenes already use them all. Returns KH_MISUSE while another preload is in
   * progress. */
  KH_SLOT kh_status (*preload)(kh_context* context, kh_name id, uint64_t delay);

  /* [compile] Tells the host about one of the game's scenes. The host reports an error if
   * `plan->config` is not valid for its kit. */
  KH_SLOT kh_status (*declare)(kh_context* context, const kh_scene_plan* plan);

  /* [compile] Tells the host how the game's scenes connect. */
  KH_SLOT kh_status (*declare_flow)(kh_context* context, const kh_flow* flow);
} kh_scenes;

#endif
