/* Entities: their lives, names, parents and scenes. */
#ifndef KITHOST_ABI_ENTITIES_H
#define KITHOST_ABI_ENTITIES_H

#include <kithost/abi/base.h>

#define KH_ENTITIES "entities"

/* The singleton named "world". It has this handle in every world, and never dies. */
#define KH_WORLD_ENTITY (UINT64_C(1) << 24)

/* One component of new entities. Its layout never changes. */
typedef struct kh_part {
  uint64_t component;       /* A kh_id. */
  KH_SLOT const void* data; /* The component's record, or null for its defaults. */
  uint64_t size;            /* The size of one record. */
  uint64_t stride;          /* From one entity's record to the next. Zero gives all the same one. */
} kh_part;

typedef struct kh_spawn {
  uint64_t size;
  uint64_t count; /* How many entities to make. */
  KH_SLOT const kh_part* parts;
  uint64_t part_count;
  kh_entity scene;  /* Zero: the parent's scene, or with no parent the world itself. */
  kh_entity parent; /* May be zero. */
  kh_name name;     /* May be zero. Unique in its scene, and with no "." or "/" in it. */
} kh_spawn;

typedef struct kh_entity_info {
  uint64_t size; /* Set by the caller. */
  kh_name name;
  kh_entity scene;
  kh_entity parent;
  kh_entity first_child;  /* Children come in the order in which they were attached. */
  kh_entity next_sibling; /* Each of these is zero when there is none. */
} kh_entity_info;

typedef struct kh_entities {
  uint64_t size;

  /* [write] Writes `spawn->count` final handles. Required components are added with defaults.
   * During a query the entities can be used at once, but no query sees them until it has ended. */
  KH_SLOT kh_status (*spawn)(kh_context* context, const kh_spawn* spawn, kh_entity* entities);

  /* [write] Ends an entity and its descendants; during a query, once that has ended.
   * KH_ABSENT if it is dead already. */
  KH_SLOT kh_status (*despawn)(kh_context* context, kh_entity entity);

  /* [read] KH_ABSENT for a dead entity. `info` may be null, to ask only that. */
  KH_SLOT kh_status (*describe)(kh_context* context, kh_entity entity, kh_entity_info* info);

  /* [read] By name, or by "scene/name". A bare name is sought in the world itself, then in the
   * loaded scenes from the top down, then in the dormant ones if only one has it. */
  KH_SLOT kh_status (*find)(kh_context* context, kh_str name, kh_entity* entity);

  /* [write] Zero removes the name. */
  KH_SLOT kh_status (*set_name)(kh_context* context, kh_entity entity, kh_name name);

  /* [write] Zero detaches the entity. Misuse if it would become its own ancestor. */
  KH_SLOT kh_status (*set_parent)(kh_context* context, kh_entity entity, kh_entity parent);

  /* [write] Moves an entity and its descendants, which keep their handles; during a query, once
   * that has ended. Zero is the world itself. Misuse if a name would be there twice. */
  KH_SLOT kh_status (*set_scene)(kh_context* context, kh_entity entity, kh_entity scene);
} kh_entities;

#endif
