/* Finding any kit's declarations by name, with no header of theirs. This is how a rule language
 * reaches kits that were written after it. All that it hands out lives as long as the context. */
#ifndef KITHOST_ABI_REFLECTION_H
#define KITHOST_ABI_REFLECTION_H

#include <kithost/abi/base.h>
#include <kithost/abi/values.h>

#define KH_REFLECTION "reflection"

typedef uint32_t kh_type;
enum {
  KH_TYPE_BOOL = 1, /* One byte, 0 or 1. */
  KH_TYPE_U8 = 2,
  KH_TYPE_U16 = 3,
  KH_TYPE_I32 = 4,
  KH_TYPE_U32 = 5,
  KH_TYPE_I64 = 6,
  KH_TYPE_F32 = 7,
  KH_TYPE_F64 = 8,
  KH_TYPE_NAME = 9,
  KH_TYPE_ENTITY = 10,
  KH_TYPE_TEXT = 11, /* kh_str */
  KH_TYPE_LIST = 12, /* kh_list */
  KH_TYPE_VALUE = 13 /* kh_value */
};

enum { KH_FIELD_MUTABLE = 1, KH_FIELD_REQUIRED = 2 };

typedef struct kh_record {
  uint64_t size;
  uint64_t record_size;
  KH_SLOT const void* defaults; /* A whole record. */
  kh_list fields;               /* Of kh_field. */
} kh_record;

typedef struct kh_field {
  uint64_t size;
  kh_str name;
  kh_type type;
  uint32_t flags;
  uint64_t offset;
  KH_SLOT const kh_record* item; /* Of a list. A list of scalars has one field, with no name. */
} kh_field;

typedef struct kh_declaration {
  uint64_t size; /* Set by the caller. */
  kh_str kit;
  kh_str name;
  KH_SLOT const kh_record* record; /* Its fields or arguments. */
  KH_SLOT const kh_record* result;
  kh_value manifest; /* Its entry in kit.yaml. */
} kh_declaration;

typedef struct kh_reflection {
  uint64_t size;

  /* [any] Lists the declarations of one kind, by kit and name. KH_ABSENT past the end. */
  KH_SLOT kh_status (*list)(kh_context* context, kh_kind kind, uint64_t index,
                            kh_declaration* declaration);

  /* [any] Issues an id for "name" or "kit.name". A bare name is sought among the kit `owner` and
   * its dependencies, or with no owner among the game's kits. An id from `compile` holds in every
   * world; a later one only for this context.
   * KH_ABSENT when none or several match. `kh_errors.last_error` then says which, and in `compile`
   * the host reports it at `where`, unless that is null.
   * A service function can be bound only if it is marked `callback`. */
  KH_SLOT kh_status (*bind)(kh_context* context, kh_kind kind, kh_str name, kh_str owner,
                            const kh_node* where, kh_id* id);

  /* [any] KH_ABSENT for an import from an optional kit that is absent. */
  KH_SLOT kh_status (*describe)(kh_context* context, kh_id id, kh_declaration* declaration);

  /* [any] Fills `cell` for one field of a declaration's record. What the cell points at lives until
   * the callback returns, or from `compile` until `release`; there every entity becomes none.
   * KH_REFUSED when the value does not fit: in `compile` the host reports that at the value, and
   * elsewhere `kh_errors.last_error` explains it. */
  KH_SLOT kh_status (*convert)(kh_context* context, kh_id id, uint32_t field, const kh_value* value,
                               void* cell);
} kh_reflection;

#endif
