/* Kithost inside your own program: you draw and read the keys, and it runs the game.
 * docs/embedding.md is the guide, and this header is the specification.
 *
 * Unless a function says otherwise:
 *   - It returns a status. KH_MISUSE means a wrong argument or a wrong time, and nothing has
 *     changed. KH_FAILED means that the work could not be done. For both, `on_diagnostic` has been
 *     told why. Nothing is ever thrown.
 *   - What you pass is borrowed for the call. Only a pointer called optional may be null.
 *   - Out-parameters are untouched after a negative status.
 *   - Text that a function gives ends with a NUL, which its size does not count. It lives until the
 *     next call with the same world.
 *   - Values cross as JSON text.
 *
 * Every struct begins with its size, so that later versions can add to its end. Set `size` to
 * sizeof the struct, also in one that Kithost fills. Zero is the default for every other member.
 *
 * Any thread may use a game or a snapshot. A world belongs to one thread at a time. Calling it from
 * two threads at once, or from inside one of its own callbacks, is KH_MISUSE with no diagnostic.
 */
#ifndef KITHOST_EMBED_H
#define KITHOST_EMBED_H

#include <kithost/abi.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A minor version only adds. A program runs with any library of its major version that has no
 * earlier minor one. */
#define KITHOST_EMBED_MAJOR 1
#define KITHOST_EMBED_MINOR 0

/* The library's major version times 65536, plus its minor version. */
uint32_t kithost_embed_version(void);

/* A view of a C string, which may be null. */
static inline kh_str kithost_str(const char* text) {
  const kh_str view = {text, text ? strlen(text) : 0};
  return view;
}

/* ---- Games */

/* An opened game: its content, and its kits loaded and compiled. It never changes. */
typedef struct kithost_game kithost_game;

/* An error or a warning. It lives until the callback returns. */
typedef struct kithost_diagnostic {
  uint64_t size;
  kh_str code; /* Stable, and listed in docs/diagnostics.md. */
  kh_str message;
  kh_str hint;
  kh_str file;
  uint32_t line; /* From 1, or zero when it is not known. So is `column`. */
  uint32_t column;
  uint64_t is_error;
  kh_str text; /* All of the above, laid out for a terminal. */
} kithost_diagnostic;

/* Hands one name to Kithost, while a `list` callback runs. */
typedef void (*kithost_add_name)(void* names, kh_str name);

/* Reads a bundle from wherever you keep it, such as an archive. A path has "/" between its names,
 * and begins with the path that you gave `kithost_open_bundle`, less any "./". The callbacks are
 * called one at a time, but not always on your thread, until the game and all its worlds are gone.
 */
typedef struct kithost_files {
  uint64_t size;
  KH_SLOT void* user;
  /* A file's size in bytes, or -1 when there is no such file. */
  KH_SLOT int64_t (*size_of)(void* user, kh_str path);
  /* Fills `buffer` with exactly `count` bytes from `offset`. Gives 0, or else -1 after a failure.
   */
  KH_SLOT int32_t (*read)(void* user, kh_str path, uint64_t offset, void* buffer, uint64_t count);
  /* Optional. Calls `add` for each entry of a folder. A bundle lists its own files, so this is
   * needed only to find plugins that were put in its plugins/ afterwards. */
  KH_SLOT void (*list)(void* user, kh_str folder, kithost_add_name add, void* names);
} kithost_files;

enum {
  /* A plugin's fault fails the opening. Without this, the game opens without that plugin. */
  KITHOST_STRICT_PLUGINS = 1,
  KITHOST_NO_NATIVE_PLUGINS = 2,
  /* Loads each kit's own file, which debuggers and profilers prefer, and not a private copy. Such a
   * file must not be overwritten while the game is open. Not with `files`. */
  KITHOST_LIBRARIES_IN_PLACE = 4
};

typedef struct kithost_game_options {
  uint64_t size;
  KH_SLOT void* user; /* The first argument of each callback here. */
  /* Hears every error and warning of the game and its worlds, on the thread of the call that caused
   * it. By default they are written to stderr. */
  KH_SLOT void (*on_diagnostic)(void* user, const kithost_diagnostic* diagnostic);
  /* Hears what kits log, with a KH_LOG level. By default all but debug lines go to stderr. */
  KH_SLOT void (*on_log)(void* user, uint32_t level, kh_str kit, kh_str message);
  /* For a bundle only. Gives the code of a kit that you have linked or loaded yourself, which must
   * outlive the game. If it gives null, the kit's library is loaded from the bundle. */
  KH_SLOT const kh_kit* (*load_kit)(void* user, kh_str id);
  KH_SLOT const kithost_files* files; /* For a bundle only. By default it is read from the disk. */
  uint64_t flags;
  kh_str plugins; /* A JSON list of ids, in place of the game's own list. */
  kh_str config;  /* A JSON object: by kit id, a merge patch over that kit's config. */
  /* More folders in which to seek kits. */
  KH_SLOT const kh_str* kit_paths;
  uint64_t kit_path_count;
  /* For naming the kit that crashed or hung. It is called whenever a kit's callback begins or goes
   * on, which is very often, so it should only store its arguments. `what` is "system", "verb",
   * "start" and so on, and `name` may be empty. When no kit is running any more, it is called with
   * three nulls. The texts live until the next call from that thread. */
  KH_SLOT void (*on_kit_running)(void* user, const char* kit, const char* what, const char* name,
                                 uint64_t tick);
} kithost_game_options;

/* Opens what `kithost bundle` made. `options` is optional. */
kh_status kithost_open_bundle(kh_str path, const kithost_game_options* options,
                              kithost_game** game);

/* Opens a game's own folder, as the kithost command does. That takes the tools, so in
 * libkithost-player it always fails. `options` is optional. */
kh_status kithost_open_folder(kh_str path, const kithost_game_options* options,
                              kithost_game** game);

/* Its worlds and snapshots go on working. Null is allowed. */
void kithost_close_game(kithost_game* game);

/* ---- Worlds */

/* One run of a game. */
typedef struct kithost_world kithost_world;

/* Hands one entry to Kithost, while `list` runs. `modified` is the time that `write` was given. */
typedef void (*kithost_add_entry)(void* entries, kh_str name, uint64_t size, int64_t modified);

/* Keeps a player's save slots and settings, by plain names. The callbacks are called on the world's
 * thread. Each gives 0, or else -1 after a failure. */
typedef struct kithost_storage {
  uint64_t size;
  KH_SLOT void* user;
  KH_SLOT int32_t (*list)(void* user, kithost_add_entry add, void* entries);
  /* Fills `buffer` with the whole entry, which has `count` bytes. */
  KH_SLOT int32_t (*read)(void* user, kh_str name, void* buffer, uint64_t count);
  /* Must replace the entry whole or not at all. `modified` is in nanoseconds since 1970. */
  KH_SLOT int32_t (*write)(void* user, kh_str name, const void* bytes, uint64_t count,
                           int64_t modified);
  KH_SLOT int32_t (*remove)(void* user, kh_str name);
} kithost_storage;

enum {
  /* As `kithost_subscribe` to all events, but from before the kits start. */
  KITHOST_ALL_EVENTS = 1,
  /* Goes on from the newest save in the world's slots, or begins a new game if there is none. If
   * that save does not load, the result is KH_FAILED, and no save is touched. */
  KITHOST_CONTINUE = 2,
  /* You fetch the assets yourself, as the viewport's messages list them, and Kithost reads only
   * their sizes. A scene that is preloaded waits for your `ready` message, however long that takes.
   */
  KITHOST_VIEWPORT_LOADS_ASSETS = 4
};

typedef struct kithost_world_options {
  uint64_t size;
  uint64_t seed;
  uint64_t flags;
  /* Begins from this save, with its seed, in place of a new game. */
  KH_SLOT const void* save;
  uint64_t save_size;
  /* Where the verbs `save_game` and `load_game`, autosaves and the player's settings go: a folder,
   * or else your own storage. With neither, the world has no slots, and a game that tries to save
   * gets the warning `no-storage`. */
  kh_str saves_folder;
  KH_SLOT const kithost_storage* storage;
  /* A sentence to show the player, of the kind "saved", "not-saved", "not-loaded" or "changed".
   * Once you exchange the viewport's messages, these come as `notice` messages instead. */
  KH_SLOT void (*on_notice)(void* user, kh_str kind, kh_str text);
  KH_SLOT void* user;
  /* Gives the seed of each later new game. Without this, they all have the first one's. */
  KH_SLOT uint64_t (*next_seed)(void* user);
} kithost_world_options;

/* `options` is optional. */
kh_status kithost_create_world(kithost_game* game, const kithost_world_options* options,
                               kithost_world** world);

/* Plays a recording to its end. KH_FAILED when it is damaged, or a hash differs. `world` gets the
 * world at the end, which has no slots, and `checked` the number of hashes that agreed. Both are
 * optional. */
kh_status kithost_replay(kithost_game* game, const void* recording, uint64_t size,
                         kithost_world** world, uint64_t* checked);

/* A world with slots first autosaves. It is gone even if that fails, which gives KH_FAILED. Null is
 * allowed. */
kh_status kithost_destroy_world(kithost_world* world);

typedef struct kithost_world_info {
  uint64_t size;
  uint64_t tick; /* How many ticks have ended. */
  uint64_t seed;
  uint32_t rate; /* Ticks in a second. */
  /* A kit has failed. Its paths and columns can still be read, but it cannot be hashed or saved.
   * It goes on after a load or a restore. With no sender, it also takes the verbs `get_saves`,
   * `load_game` and `new_game`. */
  uint32_t is_stopped;
  double alpha; /* How far `kithost_advance` has come into the next tick, from 0 up to 1. */
} kithost_world_info;

kh_status kithost_get_info(kithost_world* world, kithost_world_info* info);

/* ---- Time */

kh_status kithost_step(kithost_world* world, uint64_t ticks);

/* Runs the ticks that this much real time is worth, and keeps the remainder. It runs none while a
 * scene stops time, and gives up time that is more than the game lets it catch up. */
kh_status kithost_advance(kithost_world* world, uint64_t nanoseconds);

/* ---- Verbs and paths */

typedef struct kithost_command {
  uint64_t size;
  kh_str verb;
  kh_str args; /* A JSON object, or the value of the verb's primary argument. May be empty. */
  /* Who plays, such as "player-1". With a sender, only the verbs for players may be called. */
  kh_str sender;
} kithost_command;

typedef struct kithost_result {
  uint64_t size;
  kh_str value;   /* JSON. */
  kh_str refusal; /* After KH_REFUSED, its code and its message. */
  kh_str message;
} kithost_result;

/* KH_REFUSED when the game says no, which is no error. An unknown verb, or arguments that do not
 * fit it, is KH_MISUSE. `result` is optional. */
kh_status kithost_call(kithost_world* world, const kithost_command* command,
                       kithost_result* result);

/* The JSON at a path such as "score.points". KH_ABSENT when nothing is there, and `json` is then a
 * sentence that says so, with any path that is spelt much like it. */
kh_status kithost_get(kithost_world* world, kh_str path, kh_str* json);

/* As `kithost_get`, for a number, or a bool as 0 or 1. Anything else there is KH_MISUSE. */
kh_status kithost_get_number(kithost_world* world, kh_str path, double* number);

/* KH_REFUSED when the path does not exist, or the value does not fit. `result` is optional. */
kh_status kithost_set(kithost_world* world, kh_str path, kh_str json, kithost_result* result);

/* The document "KIND/ID" or "config/KIT" as the world now has it, or KH_ABSENT. */
kh_status kithost_get_document(kithost_world* world, kh_str target, kh_str* json);

/* The bytes of a file under content/assets/, named as documents name it, or KH_ABSENT. */
kh_status kithost_read_asset(kithost_world* world, kh_str id, const void** bytes, uint64_t* size);

/* ---- Columns */

/* Asks for a field such as "transform.x", and says which type you will read it as. */
typedef struct kithost_field {
  kh_str name;
  uint64_t type; /* A KH_TYPE that is a bool, a number, a name or an entity. */
} kithost_field;

/* Entities of one scene, with one array for each field that you asked for, in that order. */
typedef struct kithost_chunk {
  uint64_t count;
  KH_SLOT const kh_entity* entities;
  KH_SLOT const void* const* columns;
  kh_str scene; /* Empty for the world's own entities. */
  uint64_t is_visible;
} kithost_chunk;

/* Lends the columns of every entity that has all of the fields, with no copy. `chunks` becomes a
 * list of kithost_chunk, whose items lie `stride` bytes apart.
 *
 * They are for reading only. They stay valid while you call nothing with this world but
 * `kithost_get_info`, `kithost_get`, `kithost_get_number`, `kithost_get_document`,
 * `kithost_read_asset`, `kithost_name_text` and `kithost_poll_event`. */
kh_status kithost_borrow_columns(kithost_world* world, const kithost_field* fields, uint64_t count,
                                 kh_list* chunks);

/* The text of a name in a column. */
kh_status kithost_name_text(kithost_world* world, kh_name name, kh_str* text);

/* ---- Events */

/* From now on, keeps the events of this name for `kithost_poll_event`. An empty name stands for
 * all. `full_name` is optional, and gets the name as "KIT.NAME". */
kh_status kithost_subscribe(kithost_world* world, kh_str event, kh_str* full_name);

typedef struct kithost_event {
  uint64_t size;
  kh_str kit;
  kh_str name;
  uint64_t tick;
  kh_str data; /* Its fields, as JSON. */
} kithost_event;

/* Takes the oldest event, or gives KH_ABSENT. When 65536 are waiting, each new one pushes out the
 * oldest, and there is a warning. */
kh_status kithost_poll_event(kithost_world* world, kithost_event* event);

/* ---- The viewport's messages
 *
 * With these you take the place of the browser's page, as docs/protocol.md describes. The first
 * call of either connects you as the sender "player-1". From then on, every load, restore and new
 * game is followed at once by the commands that connect you again, which release all keys. */

/* A message that the protocol refuses is answered by a message, and not by a status. When 1024
 * replies are waiting to be received, this is KH_MISUSE. */
kh_status kithost_send_message(kithost_world* world, kh_str message);

/* Takes the next message, or gives KH_ABSENT when you have seen all. The first is a snapshot. */
kh_status kithost_receive_message(kithost_world* world, kh_str* message);

/* ---- Snapshots and saves */

/* A world's state in memory. It is quick to take and to restore, and cannot be stored. */
typedef struct kithost_snapshot kithost_snapshot;

kh_status kithost_take_snapshot(kithost_world* world, kithost_snapshot** snapshot);

/* The snapshot may be of any world of the same game. After KH_FAILED, see `is_stopped`. */
kh_status kithost_restore(kithost_world* world, const kithost_snapshot* snapshot);

/* Null is allowed. */
void kithost_free_snapshot(kithost_snapshot* snapshot);

/* The bytes of a save file, which live until the next call with this world. */
kh_status kithost_save(kithost_world* world, const void** bytes, uint64_t* size);

/* Succeeds whole, or leaves the world as it was. The state is then exactly the saved one, with any
 * keys that were held. After the verb `load_game`, those keys are released instead. */
kh_status kithost_load(kithost_world* world, const void* bytes, uint64_t size);

/* Writes the next of the rotating autosaves, if anything has happened since the last save. Call it
 * every half minute or so. It is KH_MISUSE in a world with no slots.
 *
 * If there were saves when a new world was made, nothing is autosaved until it is sent an action.
 * So a title screen that only ticks never becomes the newest save. */
kh_status kithost_autosave(kithost_world* world);

/* Calls the storage as `kithost_autosave` would, but the world still counts as unsaved. It is for a
 * program that can be closed with no time to save, such as a web page: keep those writes aside, and
 * carry out the latest ones at the last moment. KH_ABSENT when no autosave is due. */
kh_status kithost_draft_autosave(kithost_world* world);

/* Takes the next whole lines of a recording, while a call with its world runs. */
typedef void (*kithost_add_lines)(void* user, kh_str lines);

/* Records from now on, beginning with a save, and ends any earlier recording. Each command is given
 * to `add` before it runs. The recording has no hashes, so it costs nothing for each tick. It also
 * has no last line: add the one that docs/replays.md describes. `user` is optional. */
kh_status kithost_record(kithost_world* world, kithost_add_lines add, void* user);

/* Equal states give equal hashes. The kithost command prints this as 16 hexadecimal digits. */
kh_status kithost_hash(kithost_world* world, uint64_t* hash);

#ifdef __cplusplus
}
#endif

#endif
