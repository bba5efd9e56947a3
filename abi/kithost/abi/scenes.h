/* Scenes: groups of entities that run, pause, sleep and end together.
 * A scene is known by its own entity, which can hold a kit's state for that scene. */
#ifndef KITHOST_ABI_SCENES_H
#define KITHOST_ABI_SCENES_H

#include <kithost/abi/base.h>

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

typedef struct kh_scenes {
  uint64_t size;

  /* [write] Makes an empty, dormant scene, to be filled and then entered. Misuse if the id is in
   * use, or has a "." or "/" in it. */
  kh_status (*create)(kh_context* context, kh_name id, kh_entity* scene);

  /* [write] Asks for a change, which is made, in the order asked, when the tick or command has
   * ended. Every kit gets `scene_enter` after a scene is loaded, and `scene_exit` before it is
   * left. */
  kh_status (*change)(kh_context* context, kh_entity scene, uint32_t state, uint32_t visible);

  /* [read] Dormant scenes too. */
  kh_status (*find)(kh_context* context, kh_name id, kh_entity* scene);

  /* [read] KH_ABSENT when the entity is not a scene. */
  kh_status (*describe)(kh_context* context, kh_entity scene, kh_scene_info* info);

  /* [read] The loaded scenes' entities, bottom first. */
  kh_status (*stack)(kh_context* context, kh_list* scenes);
} kh_scenes;

#endif
