/* Finding any kit's declarations by name, without that kit's header. This is how a rule language
 * uses kits that were written after it. Declarations, records and fields are valid for as long as
 * the context. See base.h for the conventions. */
#ifndef KITHOST_ABI_REFLECTION_H
#define KITHOST_ABI_REFLECTION_H

#include <kithost/abi/base.h>
#include <kithost/abi/values.h>

#define KH_REFLECTION "reflection"

/* The type of a field. */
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

/* The layout of a record. */
typedef struct kh_record {
  uint64_t size;
  uint64_t record_size;
  KH_SLOT const void* defaults; /* A complete record of default values. */
  kh_list fields;               /* Of kh_field. */
} kh_record;

/* One field of a record. */
typedef struct kh_field {
  uint64_t size;
  kh_str name;
  kh_type type;
  uint32_t flags;  /* KH_FIELD flags. */
  uint64_t offset; /* In bytes, from the start of the record. */
  /* For a list, the layout of its items. An item of a list of scalars has one unnamed field. */
  KH_SLOT const kh_record* item;
} kh_field;

/* Something that a manifest declares. */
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

  /* [any] Gets the declaration at `index` among all those of one kind, which are ordered by kit and
   * then by name. Returns KH_ABSENT if `index` is past the end. */
  KH_SLOT kh_status (*list)(kh_context* context, kh_kind kind, uint64_t index,
                            kh_declaration* declaration);

  /* [any] Gets an id for "name" or "kit.name". For an unqualified name, the host searches the kit
   * `owner` and its dependencies, or the game's kits if `owner` is empty. An id from `compile` is
   * valid in every world. A later id is valid only with this context.
   *
   * Returns KH_ABSENT if no declaration matches or several do, and `kh_errors.last_error` says
   * which. During `compile` the host also reports an error at `where`, unless `where` is null.
   *
   * Returns KH_MISUSE for KH_KIND_STATE and KH_KIND_SYSTEM, and for a service function that is not
   * marked `callback`. */
  KH_SLOT kh_status (*bind)(kh_context* context, kh_kind kind, kh_str name, kh_str owner,
                            const kh_node* where, kh_id* id);

  /* [any] Gets the declaration for an id. Returns KH_ABSENT for an import from an optional kit that
   * is not in the game. */
  KH_SLOT kh_status (*describe)(kh_context* context, kh_id id, kh_declaration* declaration);

  /* [any] Checks `value` against one field of a declaration's record, and writes it to `cell` in
   * that field's type. Memory that the cell points to is valid until the callback returns. During
   * `compile` it is valid until `release`, and every entity is converted to zero.
   *
   * Returns KH_REFUSED if the value is not valid for the field. During `compile` the host reports
   * the error at the value. At other times `kh_errors.last_error` gives the reason. */
  KH_SLOT kh_status (*convert)(kh_context* context, kh_id id, uint32_t field, const kh_value* value,
                               void* cell);
} kh_reflection;

#endif
