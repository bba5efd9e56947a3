/* Dynamically typed values, as in JSON. They hold config, content, free-form fields and fields of
 * type `value`. See base.h for the conventions. */
#ifndef KITHOST_ABI_VALUES_H
#define KITHOST_ABI_VALUES_H

#include <kithost/abi/base.h>

#define KH_VALUES "values"

/* A place in a document that the host holds. It is valid for as long as the value that it came
 * with. */
typedef struct kh_node kh_node;

enum {
  KH_VALUE_NULL = 0,
  KH_VALUE_BOOL = 1, /* `integer` is 0 or 1. */
  KH_VALUE_INTEGER = 2,
  KH_VALUE_REAL = 3,
  KH_VALUE_TEXT = 4,
  KH_VALUE_NAME = 5,   /* A document stores it as its text. */
  KH_VALUE_ENTITY = 6, /* A document stores it as an integer. */
  KH_VALUE_LIST = 7,   /* `integer` is the number of items. */
  KH_VALUE_MAP = 8     /* `integer` is the number of members. */
};

/* You may fill in a scalar value yourself. Set its `node` to null, or to the place that the value
 * came from. Only the host can create lists and maps: see `make_list` and `make_map`. */
typedef struct kh_value {
  uint64_t type; /* A KH_VALUE constant. */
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

  /* [any] Gets the item of a list, or the member of a map, at `index`. Members are sorted by the
   * bytes of their keys, whatever their order in the file. `key` may be null. Returns KH_ABSENT if
   * `index` is past the end. */
  KH_SLOT kh_status (*at)(const kh_node* node, uint64_t index, kh_value* key, kh_value* value);

  /* [any] Gets a map's member by its key, or returns KH_ABSENT. */
  KH_SLOT kh_status (*find)(const kh_node* node, kh_str key, kh_value* value);

  /* [any] Creates a list from copies of the items. A list that is created during `compile` is valid
   * until `release`, and its items keep their locations for diagnostics. */
  KH_SLOT kh_status (*make_list)(kh_context* context, const kh_value* items, uint64_t count,
                                 kh_value* list);
  /* [any] Like `make_list`, but creates a map. If a key is repeated, its last value is used. */
  KH_SLOT kh_status (*make_map)(kh_context* context, const kh_str* keys, const kh_value* items,
                                uint64_t count, kh_value* map);
} kh_values;

#endif
