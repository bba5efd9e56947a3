/* Values of any shape: config, content, free-form fields and fields of type `value`. */
#ifndef KITHOST_ABI_VALUES_H
#define KITHOST_ABI_VALUES_H

#include <kithost/abi/base.h>

#define KH_VALUES "values"

/* A place in a document that the host holds. It lives as long as the value that it came with. */
typedef struct kh_node kh_node;

enum {
  KH_VALUE_NULL = 0,
  KH_VALUE_BOOL = 1, /* `integer` is 0 or 1. */
  KH_VALUE_INTEGER = 2,
  KH_VALUE_REAL = 3,
  KH_VALUE_TEXT = 4,
  KH_VALUE_NAME = 5,   /* Kept in a document as its text. */
  KH_VALUE_ENTITY = 6, /* Kept in a document as an integer. */
  KH_VALUE_LIST = 7,   /* `integer` counts the items. */
  KH_VALUE_MAP = 8     /* `integer` counts the members. */
};

/* A kit may fill in a scalar itself, with a null `node` or one that says where it came from.
 * Lists and maps come from the host. */
typedef struct kh_value {
  uint64_t type;
  union {
    int64_t integer;
    double real;
    kh_str text;
    kh_name name;
    kh_entity entity;
  } as;
  KH_SLOT const kh_node* node;
} kh_value;

typedef struct kh_values {
  uint64_t size;

  /* [any] An item of a list or a member of a map. Members come in the byte order of their keys,
   * however the file orders them. `key` may be null. KH_ABSENT past the end. */
  KH_SLOT kh_status (*at)(const kh_node* node, uint64_t index, kh_value* key, kh_value* value);

  /* [any] A map's member by key, or KH_ABSENT. */
  KH_SLOT kh_status (*find)(const kh_node* node, kh_str key, kh_value* value);

  /* [any] Each makes a value of copies of the items. One that is made in `compile` lives until
   * `release`, and its items keep their places for diagnostics. Of equal keys the last wins. */
  KH_SLOT kh_status (*make_list)(kh_context* context, const kh_value* items, uint64_t count,
                                 kh_value* list);
  KH_SLOT kh_status (*make_map)(kh_context* context, const kh_str* keys, const kh_value* items,
                                uint64_t count, kh_value* map);
} kh_values;

#endif
