/* Creating and destroying entities, and their names, parents and scenes. See base.h for the
 * conventions. */
#ifndef KITHOST_ABI_ENTITIES_H
#define KITHOST_ABI_ENTITIES_H

#include <kithost/abi/base.h>

#define KH_ENTITIES "entities"

/* The singleton entity named "world". It has this handle in every world, and never dies. */
#define KH_WORLD_ENTITY (UINT64_C(1) << 24)

/* One component of the entities that `spawn` creates. Its layout never changes. */
typedef struct kh_part {
  uint64_t component;       /* A kh_id. */
  KH_SLOT const void* data; /* The component's record, or null for its defaults. */
  uint64_t size;            /* The size of one record. */
  /* The bytes from one entity's record to the next. Zero gives every entity the same record. */
  uint64_t stride;
} kh_part;

/* Describes the entities to create. */
typedef struct kh_spawn {
  uint64_t size;
  uint64_t count; /* The number of entities. */
  KH_SLOT const kh_part* parts;
  uint64_t part_count;
  /* Zero means the parent's scene, or the world itself if there is no parent. */
  kh_entity scene;
  kh_entity parent; /* May be zero. */
  /* May be zero. A name must be unique in its scene, and must not contain "." or "/". */
  kh_name name;
} kh_spawn;

/* An entity's name and place. A member is zero if the entity has no such thing. */
typedef struct kh_entity_info {
  uint64_t size; /* Set by the caller. */
  kh_name name;
  kh_entity scene;
  kh_entity parent;
  kh_entity first_child;  /* Children are in the order in which they were attached. */
  kh_entity next_sibling; /* The next child of the same parent. */
} kh_entity_info;

typedef struct kh_entities {
  uint64_t size;

  /* [write] Creates `spawn->count` entities, and writes their permanent handles to `entities`.
   * Components that the parts require are added with default values. During a query you can use the
   * new entities immediately, but no query visits them until that query ends. */
  KH_SLOT kh_status (*spawn)(kh_context* context, const kh_spawn* spawn, kh_entity* entities);

  /* [write] Destroys an entity and its descendants. During a query, the change is deferred until
   * the query ends. Returns KH_ABSENT if the entity is already dead. */
  KH_SLOT kh_status (*despawn)(kh_context* context, kh_entity entity);

  /* [read] Fills `info`. Returns KH_ABSENT if the entity is dead. Pass a null `info` to check only
   * whether the entity is alive. */
  KH_SLOT kh_status (*describe)(kh_context* context, kh_entity entity, kh_entity_info* info);

  /* [read] Finds an entity by "name" or "scene/name", or returns KH_ABSENT. For a name with no
   * scene, the host searches the world itself, then the loaded scenes from the top of the stack
   * down, and then the dormant scenes. A match in a dormant scene counts only if it is the only
   * one. */
  KH_SLOT kh_status (*find)(kh_context* context, kh_str name, kh_entity* entity);

  /* [write] Names an entity. Zero removes its name. Returns KH_MISUSE if another entity in the
   * scene has that name. */
  KH_SLOT kh_status (*set_name)(kh_context* context, kh_entity entity, kh_name name);

  /* [write] Attaches an entity to a parent. Zero detaches it. Returns KH_MISUSE if the entity would
   * become its own ancestor. */
  KH_SLOT kh_status (*set_parent)(kh_context* context, kh_entity entity, kh_entity parent);

  /* [write] Moves an entity and its descendants to a scene. Zero means the world itself. The
   * entities keep their handles. During a query, the change is deferred until the query ends.
   * Returns KH_MISUSE if two entities in the scene would have the same name. */
  KH_SLOT kh_status (*set_scene)(kh_context* context, kh_entity entity, kh_entity scene);
} kh_entities;

#endif
