/* Scenes: groups of entities that run, pause, sleep and end together.
 * A scene is known by its own entity, which can hold a kit's state for that scene.
 *
 * While a world has no scene, the world itself is the scene "main". Its entity is KH_WORLD_ENTITY,
 * it is entered as the world starts, and it cannot be changed. */
#ifndef KITHOST_ABI_SCENES_H
#define KITHOST_ABI_SCENES_H

#include <kithost/abi/base.h>
#include <kithost/abi/values.h>

#define KH_SCENES "scenes"

/* Running and paused scenes are loaded, and lie on a stack in the order of their entry. */
enum {
  KH_SCENE_RUNNING = 0,
  KH_SCENE_PAUSED = 1,
  KH_SCENE_DORMANT = 2,  /* Left, with its entities and their handles kept. */
  KH_SCENE_DISCARDED = 3 /* Left, and its entities die. */
};

typedef struct kh_scene_info {
  uint64_t size; /* Set by the caller. */
  kh_name id;
  uint32_t state;
  uint32_t visible;
} kh_scene_info;

/* A document or an asset that a scene needs. Its layout never changes. */
typedef struct kh_use {
  kh_str kind; /* A content kind, as "KIT.NAME", or "asset". */
  kh_str id;
} kh_use;

typedef struct kh_scene_plan {
  uint64_t size;
  kh_name id;
  kh_name kind; /* These two words are only shown. */
  kh_name role;
  /* Of kh_use, its own document first. Its assets are these, and all that these documents refer to
   * at any remove, except through other documents of the first one's kind. */
  kh_list uses;
  /* While the scene runs or is visible, `config` is merged over this kit's own. May be empty. */
  kh_str kit;
  kh_value config;
  uint64_t stops_time; /* While it is visible, real time runs no ticks. Commands still apply. */
} kh_scene_plan;

/* A way from one scene to another. Its layout never changes. */
typedef struct kh_link {
  kh_name from; /* Zero: from anywhere. */
  kh_name to;
  kh_str label;
} kh_link;

/* Each scene may be zero, for none. */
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

  /* [write] Makes an empty, dormant scene, to be filled and then entered. Misuse if the id is in
   * use, or has a "." or "/" in it. */
  KH_SLOT kh_status (*create)(kh_context* context, kh_name id, kh_entity* scene);

  /* [write] Asks for a change, which is made, in the order asked, when the tick or command has
   * ended. Every kit gets `scene_enter` after a scene is loaded, and `scene_exit` before it is
   * left. */
  KH_SLOT kh_status (*change)(kh_context* context, kh_entity scene, uint32_t state,
                              uint32_t visible);

  /* [read] Dormant scenes too. */
  KH_SLOT kh_status (*find)(kh_context* context, kh_name id, kh_entity* scene);

  /* [read] KH_ABSENT when the entity is not a scene. */
  KH_SLOT kh_status (*describe)(kh_context* context, kh_entity scene, kh_scene_info* info);

  /* [read] The loaded scenes' entities, bottom first. */
  KH_SLOT kh_status (*stack)(kh_context* context, kh_list* scenes);

  /* [write] Asks, as `change` does, that a loaded scene go to the top of the stack. */
  KH_SLOT kh_status (*raise)(kh_context* context, kh_entity scene);

  /* [write] Emits the event when the tick or command has ended, and the changes that were asked for
   * before it have been made. */
  KH_SLOT kh_status (*emit_after_changes)(kh_context* context, kh_id event, const void* record,
                                          uint64_t size);

  /* [write] Begins to load a scene's assets; KH_ABSENT when the loaded scenes have them all.
   * The host's `assets-progress` follows, and then `assets-ready` or `assets-failed`: not before
   * `delay` more ticks have ended, and in real time perhaps much later. The assets are held from
   * then for as long as a loaded scene uses them. Misuse while another load goes on. */
  KH_SLOT kh_status (*preload)(kh_context* context, kh_name id, uint64_t delay);

  /* [compile] Tells the host of a scene that the game has. The host reports a config that does not
   * fit its kit. */
  KH_SLOT kh_status (*declare)(kh_context* context, const kh_scene_plan* plan);

  /* [compile] Tells the host how the scenes lead to each other. */
  KH_SLOT kh_status (*declare_flow)(kh_context* context, const kh_flow* flow);
} kh_scenes;

#endif
