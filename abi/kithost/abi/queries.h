/* Iteration over entities, in runs of rows.
 *
 * The order follows from saved state alone: the world's own entities, then scenes by id; within a
 * scene, sets of components by their qualified names; within a set, rows as they stand. A new row
 * goes last, and the last row fills the place of one that leaves. */
#ifndef KITHOST_ABI_QUERIES_H
#define KITHOST_ABI_QUERIES_H

#include <kithost/abi/base.h>

#define KH_QUERIES "queries"

enum {
  KH_TERM_READ = 0,
  KH_TERM_WRITE = 1,
  KH_TERM_WITH = 2,    /* Needs the component, and gives a null column. */
  KH_TERM_WITHOUT = 3, /* Needs it missing, and gives a null column. */
  KH_TERM_OPTIONAL = 4 /* Added to READ or WRITE: the column is null where it is missing. */
};

/* Its layout never changes. */
typedef struct kh_term {
  kh_id component;
  uint32_t field;
  uint32_t access;
} kh_term;

/* Entities of running scenes, and the world's own, are always visited. */
enum { KH_INCLUDE_PAUSED = 1, KH_INCLUDE_DORMANT = 2 };

typedef struct kh_query {
  uint64_t size;
  KH_SLOT const kh_term* terms;
  uint64_t term_count;
  uint64_t include;
  kh_entity scene; /* When not zero, only this scene, whatever its state, or the world's own. */
} kh_query;

enum { KH_PROCESSOR_AVX2 = 1 };

/* Lives until the visitor returns. Where one run ends and the next begins is not specified. */
typedef struct kh_run {
  uint64_t size;
  uint64_t count;
  KH_SLOT const kh_entity* entities;
  KH_SLOT void* const* columns; /* One array of `count` cells for each term. */
  kh_entity scene;
  uint64_t processor; /* The KH_PROCESSOR flags of what the visitor may use. */
} kh_run;

/* Any status but KH_OK ends the query, which then gives that status. */
typedef kh_status (*kh_visitor)(void* user, const kh_run* run);

typedef struct kh_queries {
  uint64_t size;

  /* [read], or [write] if a term writes. Queries may nest. Changes that would move rows wait, in
   * order, until the outermost one has ended. One that then proves impossible, as adding an
   * excluded component is, stops the world. */
  KH_SLOT kh_status (*each)(kh_context* context, const kh_query* query, kh_visitor visit,
                            void* user);
} kh_queries;

#endif
