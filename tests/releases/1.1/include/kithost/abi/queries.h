/* Iterating over the entities that have certain components. In the other headers, "during a query"
 * means while `each` is running. See base.h for the conventions.
 *
 * The order is deterministic, and depends only on saved state. The world's own entities come first,
 * and then each scene's, ordered by scene id. Within a scene, entities are grouped by their set of
 * components, ordered by the components' qualified names. Within a group, entities are in row
 * order. A new row is added at the end, and the last row takes the place of a removed row. */
#ifndef KITHOST_ABI_QUERIES_H
#define KITHOST_ABI_QUERIES_H

#include <kithost/abi/base.h>

#define KH_QUERIES "queries"

enum {
  KH_TERM_READ = 0,    /* Requires the component. You may read the column. */
  KH_TERM_WRITE = 1,   /* Requires the component. You may read and write the column. */
  KH_TERM_WITH = 2,    /* Requires the component. The column is null. */
  KH_TERM_WITHOUT = 3, /* Excludes entities that have the component. The column is null. */
  KH_TERM_OPTIONAL = 4 /* Add to READ or WRITE. The column is null if the component is missing. */
};

/* One condition of a query, and the field whose column the visitor receives. Its layout never
 * changes. */
typedef struct kh_term {
  kh_id component;
  uint32_t field;
  uint32_t access; /* A KH_TERM constant. */
} kh_term;

/* A query visits the world's own entities and those of running scenes. These flags add the entities
 * of other scenes. */
enum { KH_INCLUDE_PAUSED = 1, KH_INCLUDE_DORMANT = 2 };

typedef struct kh_query {
  uint64_t size;
  KH_SLOT const kh_term* terms;
  uint64_t term_count;
  uint64_t include; /* KH_INCLUDE flags. */
  /* If not zero, visits only this scene, whatever its state. KH_WORLD_ENTITY visits only the
   * world's own entities. */
  kh_entity scene;
} kh_query;

enum { KH_PROCESSOR_AVX2 = 1 };

/* A run of consecutive matching entities. It is valid until the visitor returns. How the host
 * divides entities into runs is unspecified. */
typedef struct kh_run {
  uint64_t size;
  uint64_t count;
  KH_SLOT const kh_entity* entities;
  KH_SLOT void* const* columns; /* One array of `count` cells for each term. */
  kh_entity scene;
  uint64_t processor; /* KH_PROCESSOR flags: the instruction sets that the visitor may use. */
} kh_run;

/* Receives one run. Any status other than KH_OK ends the query, and `each` returns that status. */
typedef kh_status (*kh_visitor)(void* user, const kh_run* run);

typedef struct kh_queries {
  uint64_t size;

  /* [read], or [write] if a term writes. Calls `visit` for each run of matching entities.
   *
   * Queries may be nested. Changes that would move rows are deferred, and are applied in order when
   * the outermost query ends. If a deferred change then turns out to be impossible, such as adding
   * an excluded component, the world stops. */
  KH_SLOT kh_status (*each)(kh_context* context, const kh_query* query, kh_visitor visit,
                            void* user);
} kh_queries;

#endif
