/* Generated from the manifest of my-kit. Edit kit.yaml, not this. */
#pragma once

#include <kithost/sdk/c.h>
#include <stdbool.h>

/* An entity was created. */
enum { HOST_EVENT_ENTITY_SPAWNED = 0 };
typedef struct host_event_entity_spawned {
  _Alignas(8) kh_entity entity;
} host_event_entity_spawned;
_Static_assert(sizeof(host_event_entity_spawned) == 8, "layout");
#define HOST_EVENT_ENTITY_SPAWNED_DEFAULTS {0}
enum { HOST_EVENT_ENTITY_SPAWNED_FIELD_ENTITY };

/* An entity was destroyed. */
enum { HOST_EVENT_ENTITY_DESPAWNED = 1 };
typedef struct host_event_entity_despawned {
  _Alignas(8) kh_entity entity;
} host_event_entity_despawned;
_Static_assert(sizeof(host_event_entity_despawned) == 8, "layout");
#define HOST_EVENT_ENTITY_DESPAWNED_DEFAULTS {0}
enum { HOST_EVENT_ENTITY_DESPAWNED_FIELD_ENTITY };

/* A write by path changed a field that a kit watches. If `entity` is empty, it changed a variable. */
enum { HOST_EVENT_PATH_CHANGE = 2 };
typedef struct host_event_path_change {
  _Alignas(8) kh_entity entity;
  _Alignas(8) kh_name path;
  _Alignas(8) kh_value from;
  _Alignas(8) kh_value to;
} host_event_path_change;
_Static_assert(sizeof(host_event_path_change) == 80, "layout");
#define HOST_EVENT_PATH_CHANGE_DEFAULTS {0, UINT64_C(0x0), {0, {0}, 0}, {0, {0}, 0}}
enum { HOST_EVENT_PATH_CHANGE_FIELD_ENTITY, HOST_EVENT_PATH_CHANGE_FIELD_PATH, HOST_EVENT_PATH_CHANGE_FIELD_FROM, HOST_EVENT_PATH_CHANGE_FIELD_TO };

/* A sender, which is a source of commands, connected. */
enum { HOST_EVENT_SENDER_JOINED = 3 };
typedef struct host_event_sender_joined {
  _Alignas(8) kh_name sender;
} host_event_sender_joined;
_Static_assert(sizeof(host_event_sender_joined) == 8, "layout");
#define HOST_EVENT_SENDER_JOINED_DEFAULTS {UINT64_C(0x0)}
enum { HOST_EVENT_SENDER_JOINED_FIELD_SENDER };

/* A sender disconnected. If `sender` is empty, all senders did. */
enum { HOST_EVENT_SENDER_LEFT = 4 };
typedef struct host_event_sender_left {
  _Alignas(8) kh_name sender;
} host_event_sender_left;
_Static_assert(sizeof(host_event_sender_left) == 8, "layout");
#define HOST_EVENT_SENDER_LEFT_DEFAULTS {UINT64_C(0x0)}
enum { HOST_EVENT_SENDER_LEFT_FIELD_SENDER };

/* Reports how many bytes of a scene's assets have loaded. */
enum { HOST_EVENT_ASSETS_PROGRESS = 5 };
typedef struct host_event_assets_progress {
  _Alignas(8) kh_name scene;
  _Alignas(8) int64_t loaded;
  _Alignas(8) int64_t total;
} host_event_assets_progress;
_Static_assert(sizeof(host_event_assets_progress) == 24, "layout");
#define HOST_EVENT_ASSETS_PROGRESS_DEFAULTS {UINT64_C(0x0), 0, 0}
enum { HOST_EVENT_ASSETS_PROGRESS_FIELD_SCENE, HOST_EVENT_ASSETS_PROGRESS_FIELD_LOADED, HOST_EVENT_ASSETS_PROGRESS_FIELD_TOTAL };

/* A scene's assets finished loading. */
enum { HOST_EVENT_ASSETS_READY = 6 };
typedef struct host_event_assets_ready {
  _Alignas(8) kh_name scene;
} host_event_assets_ready;
_Static_assert(sizeof(host_event_assets_ready) == 8, "layout");
#define HOST_EVENT_ASSETS_READY_DEFAULTS {UINT64_C(0x0)}
enum { HOST_EVENT_ASSETS_READY_FIELD_SCENE };

/* A scene's assets could not be loaded. */
enum { HOST_EVENT_ASSETS_FAILED = 7 };
typedef struct host_event_assets_failed {
  _Alignas(8) kh_name scene;
  _Alignas(8) kh_str error;
} host_event_assets_failed;
_Static_assert(sizeof(host_event_assets_failed) == 24, "layout");
#define HOST_EVENT_ASSETS_FAILED_DEFAULTS {UINT64_C(0x0), {"", 0}}
enum { HOST_EVENT_ASSETS_FAILED_FIELD_SCENE, HOST_EVENT_ASSETS_FAILED_FIELD_ERROR };

/* A player asked to see the list of saved games. */
enum { HOST_EVENT_SAVES_REQUESTED = 8 };
typedef struct host_event_saves_requested {
  _Alignas(8) kh_entity to;
} host_event_saves_requested;
_Static_assert(sizeof(host_event_saves_requested) == 8, "layout");
#define HOST_EVENT_SAVES_REQUESTED_DEFAULTS {0}
enum { HOST_EVENT_SAVES_REQUESTED_FIELD_TO };

/* Sets a field or variable by path. Null removes a free-form field or a variable. */
enum { HOST_VERB_SET_PATH = 9 };
typedef struct host_verb_set_path {
  _Alignas(8) kh_str path;
  _Alignas(8) kh_value value;
} host_verb_set_path;
_Static_assert(sizeof(host_verb_set_path) == 48, "layout");
#define HOST_VERB_SET_PATH_DEFAULTS {{"", 0}, {0, {0}, 0}}
enum { HOST_VERB_SET_PATH_FIELD_PATH, HOST_VERB_SET_PATH_FIELD_VALUE };
#define HOST_REFUSAL_NO_SUCH_PATH UINT64_C(0xcec86c04dc2072c2)
#define HOST_REFUSAL_BAD_VALUE UINT64_C(0xc708ac7800ea8144)

/* Sets one field of a component on many entities. If any value is refused, nothing changes. */
enum { HOST_VERB_SET_COLUMN = 10 };
typedef struct host_verb_set_column_entities_item {
  _Alignas(8) kh_entity value;
} host_verb_set_column_entities_item;
_Static_assert(sizeof(host_verb_set_column_entities_item) == 8, "layout");
#define HOST_VERB_SET_COLUMN_ENTITIES_ITEM_DEFAULTS {0}
enum { HOST_VERB_SET_COLUMN_ENTITIES_ITEM_FIELD_VALUE };
typedef struct host_verb_set_column {
  _Alignas(8) kh_str component;
  _Alignas(8) kh_str field;
  _Alignas(8) kh_list entities;
  _Alignas(8) kh_value values;
} host_verb_set_column;
_Static_assert(sizeof(host_verb_set_column) == 88, "layout");
#define HOST_VERB_SET_COLUMN_DEFAULTS {{"", 0}, {"", 0}, {0, 0, 8}, {0, {0}, 0}}
enum { HOST_VERB_SET_COLUMN_FIELD_COMPONENT, HOST_VERB_SET_COLUMN_FIELD_FIELD, HOST_VERB_SET_COLUMN_FIELD_ENTITIES, HOST_VERB_SET_COLUMN_FIELD_VALUES };

/* Reports progress in loading a scene's assets. The host sends this command so that replays record it. */
enum { HOST_VERB_REPORT_ASSETS = 11 };
typedef struct host_verb_report_assets {
  _Alignas(8) int64_t loaded;
  _Alignas(8) int64_t total;
  _Alignas(8) bool done;
  _Alignas(8) kh_str error;
} host_verb_report_assets;
_Static_assert(sizeof(host_verb_report_assets) == 40, "layout");
#define HOST_VERB_REPORT_ASSETS_DEFAULTS {0, 0, false, {"", 0}}
enum { HOST_VERB_REPORT_ASSETS_FIELD_LOADED, HOST_VERB_REPORT_ASSETS_FIELD_TOTAL, HOST_VERB_REPORT_ASSETS_FIELD_DONE, HOST_VERB_REPORT_ASSETS_FIELD_ERROR };
#define HOST_REFUSAL_NOT_LOADING UINT64_C(0x406eec3b7f66a677)

/* Reports that a sender connected, by emitting `sender-joined`. */
enum { HOST_VERB_CONNECT_SENDER = 12 };
typedef struct host_verb_connect_sender {
  _Alignas(8) kh_name sender;
} host_verb_connect_sender;
_Static_assert(sizeof(host_verb_connect_sender) == 8, "layout");
#define HOST_VERB_CONNECT_SENDER_DEFAULTS {UINT64_C(0x0)}
enum { HOST_VERB_CONNECT_SENDER_FIELD_SENDER };

/* Reports that a sender disconnected, by emitting `sender-left`. */
enum { HOST_VERB_DISCONNECT_SENDER = 13 };
typedef struct host_verb_disconnect_sender {
  _Alignas(8) kh_name sender;
} host_verb_disconnect_sender;
_Static_assert(sizeof(host_verb_disconnect_sender) == 8, "layout");
#define HOST_VERB_DISCONNECT_SENDER_DEFAULTS {UINT64_C(0x0)}
enum { HOST_VERB_DISCONNECT_SENDER_FIELD_SENDER };

/* Starts a new game when this tick or command ends. The seed stays the same, except that `kithost play` picks a new one. */
enum { HOST_VERB_NEW_GAME = 14 };

/* Saves to a slot when this tick or command ends. The slot's earlier saves are kept. */
enum { HOST_VERB_SAVE_GAME = 15 };
typedef struct host_verb_save_game {
  _Alignas(8) kh_str slot;
  _Alignas(8) kh_str label; /* The label that lists of saves show. By default the game supplies one. */
} host_verb_save_game;
_Static_assert(sizeof(host_verb_save_game) == 32, "layout");
#define HOST_VERB_SAVE_GAME_DEFAULTS {{"quick", 5}, {"", 0}}
enum { HOST_VERB_SAVE_GAME_FIELD_SLOT, HOST_VERB_SAVE_GAME_FIELD_LABEL };
#define HOST_REFUSAL_BAD_SLOT UINT64_C(0x6226a01a83fc6323)

/* Loads a slot, or an earlier save such as quick@3, when this tick or command ends. If loading fails, play continues. */
enum { HOST_VERB_LOAD_GAME = 16 };
typedef struct host_verb_load_game {
  _Alignas(8) kh_str slot;
} host_verb_load_game;
_Static_assert(sizeof(host_verb_load_game) == 16, "layout");
#define HOST_VERB_LOAD_GAME_DEFAULTS {{"quick", 5}}
enum { HOST_VERB_LOAD_GAME_FIELD_SLOT };

/* Opens the built-in list of saved games for the actor. */
enum { HOST_VERB_SHOW_SAVES = 17 };

/* Returns the user's saves, newest first, each as {slot, label, time, savedAt, tick, kind, problem}. */
enum { HOST_VERB_GET_SAVES = 18 };
typedef struct host_verb_get_saves_result {
  _Alignas(8) kh_value value;
} host_verb_get_saves_result;
_Static_assert(sizeof(host_verb_get_saves_result) == 32, "layout");
#define HOST_VERB_GET_SAVES_RESULT_DEFAULTS {{0, {0}, 0}}
enum { HOST_VERB_GET_SAVES_RESULT_FIELD_VALUE };

/* Returns one slot's entry from `get_saves`. For a slot with no save, the entry's `kind` is `empty`. */
enum { HOST_VERB_GET_SAVE = 19 };
typedef struct host_verb_get_save {
  _Alignas(8) kh_str slot;
} host_verb_get_save;
_Static_assert(sizeof(host_verb_get_save) == 16, "layout");
#define HOST_VERB_GET_SAVE_DEFAULTS {{"quick", 5}}
enum { HOST_VERB_GET_SAVE_FIELD_SLOT };
typedef struct host_verb_get_save_result {
  _Alignas(8) kh_value value;
} host_verb_get_save_result;
_Static_assert(sizeof(host_verb_get_save_result) == 32, "layout");
#define HOST_VERB_GET_SAVE_RESULT_DEFAULTS {{0, {0}, 0}}
enum { HOST_VERB_GET_SAVE_RESULT_FIELD_VALUE };

enum { MY_KIT_STATE = 20 };
typedef struct my_kit_state {
  _Alignas(8) int64_t total;
} my_kit_state;
_Static_assert(sizeof(my_kit_state) == 8, "layout");
#define MY_KIT_STATE_DEFAULTS {0}
enum { MY_KIT_STATE_FIELD_TOTAL };

enum { MY_KIT_EVENT_COUNTED = 21 };
typedef struct my_kit_event_counted {
  _Alignas(8) int64_t total;
} my_kit_event_counted;
_Static_assert(sizeof(my_kit_event_counted) == 8, "layout");
#define MY_KIT_EVENT_COUNTED_DEFAULTS {0}
enum { MY_KIT_EVENT_COUNTED_FIELD_TOTAL };

/* Subtracts an amount from the counter, and returns the new total. */
enum { MY_KIT_VERB_TAKE = 22 };
typedef struct my_kit_verb_take {
  _Alignas(8) int64_t amount;
} my_kit_verb_take;
_Static_assert(sizeof(my_kit_verb_take) == 8, "layout");
#define MY_KIT_VERB_TAKE_DEFAULTS {1}
enum { MY_KIT_VERB_TAKE_FIELD_AMOUNT };
typedef struct my_kit_verb_take_result {
  _Alignas(8) int64_t value;
} my_kit_verb_take_result;
_Static_assert(sizeof(my_kit_verb_take_result) == 8, "layout");
#define MY_KIT_VERB_TAKE_RESULT_DEFAULTS {0}
enum { MY_KIT_VERB_TAKE_RESULT_FIELD_VALUE };
#define MY_KIT_REFUSAL_TOO_FEW UINT64_C(0x5d100dcc3f6b665a)

enum { MY_KIT_SYSTEM_COUNT = 23 };

static const kh_import kithost_imports[] = {
    {KH_KIND_EVENT, {"host", 4}, {"entity-spawned", 14}, {"entity:entity@0", 15}},
    {KH_KIND_EVENT, {"host", 4}, {"entity-despawned", 16}, {"entity:entity@0", 15}},
    {KH_KIND_EVENT, {"host", 4}, {"path-change", 11}, {"entity:entity@0 path:name@8 from:value@16 to:value@48", 53}},
    {KH_KIND_EVENT, {"host", 4}, {"sender-joined", 13}, {"sender:name@0", 13}},
    {KH_KIND_EVENT, {"host", 4}, {"sender-left", 11}, {"sender:name@0", 13}},
    {KH_KIND_EVENT, {"host", 4}, {"assets-progress", 15}, {"scene:name@0 loaded:i64@8 total:i64@16", 38}},
    {KH_KIND_EVENT, {"host", 4}, {"assets-ready", 12}, {"scene:name@0", 12}},
    {KH_KIND_EVENT, {"host", 4}, {"assets-failed", 13}, {"scene:name@0 error:text@8", 25}},
    {KH_KIND_EVENT, {"host", 4}, {"saves-requested", 15}, {"to:entity@0", 11}},
    {KH_KIND_VERB, {"host", 4}, {"set_path", 8}, {"path:text@0 value:value@16", 26}},
    {KH_KIND_VERB, {"host", 4}, {"set_column", 10}, {"component:text@0 field:text@16 entities:list@32 entities/:entity@0 values:value@56", 82}},
    {KH_KIND_VERB, {"host", 4}, {"report_assets", 13}, {"loaded:i64@0 total:i64@8 done:bool@16 error:text@24", 51}},
    {KH_KIND_VERB, {"host", 4}, {"connect_sender", 14}, {"sender:name@0", 13}},
    {KH_KIND_VERB, {"host", 4}, {"disconnect_sender", 17}, {"sender:name@0", 13}},
    {KH_KIND_VERB, {"host", 4}, {"new_game", 8}, {"", 0}},
    {KH_KIND_VERB, {"host", 4}, {"save_game", 9}, {"slot:text@0 label:text@16", 25}},
    {KH_KIND_VERB, {"host", 4}, {"load_game", 9}, {"slot:text@0", 11}},
    {KH_KIND_VERB, {"host", 4}, {"show_saves", 10}, {"", 0}},
    {KH_KIND_VERB, {"host", 4}, {"get_saves", 9}, {"result/:value@0", 15}},
    {KH_KIND_VERB, {"host", 4}, {"get_save", 8}, {"slot:text@0 result/:value@0", 27}},
    {KH_KIND_STATE, {"my-kit", 6}, {"state", 5}, {"total:i64@0", 11}},
    {KH_KIND_EVENT, {"my-kit", 6}, {"counted", 7}, {"total:i64@0", 11}},
    {KH_KIND_VERB, {"my-kit", 6}, {"take", 4}, {"amount:i64@0 amount=af63ac4c86019afc result/:i64@0", 50}},
    {KH_KIND_SYSTEM, {"my-kit", 6}, {"count", 5}, {"", 0}},
};

/* Define these in the file that uses KITHOST_KIT. */
static kh_status on_my_kit_verb_take(void* self, kh_context* context, const kh_call* call);
static kh_status on_my_kit_system_count(void* self, kh_context* context, const kh_tick* tick);

static const kh_handler kithost_handlers[] = {
    {.id = MY_KIT_VERB_TAKE, .callee = on_my_kit_verb_take},
    {.id = MY_KIT_SYSTEM_COUNT, .system = on_my_kit_system_count},
    {0}};

/* Defines the entry point. Its arguments set the optional callbacks, as in `.setup = setup`. */
#define KITHOST_KIT(...) \
  KH_EXPORT const kh_kit* kithost_kit(void) { \
    static const kh_kit kit = {.size = sizeof(kh_kit), .abi_major = KH_ABI_MAJOR, \
        .abi_minor = KH_ABI_MINOR, .id = {"my-kit", 6}, .version = {"0.1.0", 5}, \
        .imports = {kithost_imports, 24, sizeof(kh_import)}, \
        .handlers = {kithost_handlers, 2, sizeof(kh_handler)}, __VA_ARGS__}; \
    return &kit; \
  }
