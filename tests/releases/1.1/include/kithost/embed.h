/* The embedding API, which runs a Kithost game inside your own program. Your program draws and
 * reads input, and Kithost runs the game. docs/embedding.md is the guide, and this header is the
 * specification.
 *
 * Unless a function says otherwise:
 *   - It returns a status, which is KH_OK on success. It never throws.
 *   - KH_MISUSE means an invalid argument or a call at the wrong time, and nothing has changed.
 *     KH_FAILED means that the work could not be done. In both cases, `on_diagnostic` has received
 *     the reason.
 *   - Kithost borrows your arguments only for the call.
 *   - A pointer may be null only if it is described as optional.
 *   - Out-parameters are not written when the status is negative.
 *   - Text that you get back ends with a NUL, which its size does not include. The text is valid
 *     until the next call with the same world.
 *   - Values are passed in both directions as JSON text.
 *
 * A struct whose first member is `size` can gain members at its end in a later version. Set `size`
 * to the sizeof of the struct, even if Kithost fills in the rest. Zero is the default for every
 * other member.
 *
 * Any thread may use a game or a snapshot. Only one thread at a time may use a world. A call
 * returns KH_MISUSE, with no diagnostic, if another thread is using the world or if it comes from
 * one of that world's own callbacks. */
#ifndef KITHOST_EMBED_H
#define KITHOST_EMBED_H

#include <kithost/abi.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The version of this API. A new minor version only adds to it. A program runs with any library
 * that has the same major version and the same or a later minor version. */
#define KITHOST_EMBED_MAJOR 1
#define KITHOST_EMBED_MINOR 0

/* Returns the library's major version times 65536, plus its minor version. */
uint32_t kithost_embed_version(void);

/* Returns a view of a C string. A null `text` gives an empty view. */
static inline kh_str kithost_str(const char* text) {
  const kh_str view = {text, text ? strlen(text) : 0};
  return view;
}

/* ---- Games */

/* An opened game: its content, and its kits, loaded and compiled. A game never changes. */
typedef struct kithost_game kithost_game;

/* An error or a warning. It is valid until the callback that receives it returns. */
typedef struct kithost_diagnostic {
  uint64_t size;
  kh_str code; /* A stable identifier, listed in docs/diagnostics.md. */
  kh_str message;
  kh_str hint;
  kh_str file;
  uint32_t line; /* `line` and `column` count from 1, and are zero if unknown. */
  uint32_t column;
  uint64_t is_error;
  kh_str text; /* The whole diagnostic, formatted for a terminal. */
} kithost_diagnostic;

/* Reports one entry of a folder to Kithost. Call it only from inside `kithost_files.list`. */
typedef void (*kithost_add_name)(void* names, kh_str name);

/* Callbacks that read a bundle from your own storage, such as an archive. A path uses "/" as its
 * separator, and begins with the path that you gave to `kithost_open_bundle`, without any "./".
 *
 * Kithost calls these one at a time, but not always on your thread. They must keep working until
 * the game and all its worlds have been freed. */
typedef struct kithost_files {
  uint64_t size;
  KH_SLOT void* user;
  /* Returns a file's size in bytes, or -1 if the file does not exist. */
  KH_SLOT int64_t (*size_of)(void* user, kh_str path);
  /* Fills `buffer` with exactly `count` bytes, starting at `offset`. Returns 0 on success and -1 on
   * failure. */
  KH_SLOT int32_t (*read)(void* user, kh_str path, uint64_t offset, void* buffer, uint64_t count);
  /* Optional. Calls `add(names, NAME)` for each entry of a folder. A bundle lists its own files, so
   * this is needed only to find plugins that were added to its plugins/ folder later. */
  KH_SLOT void (*list)(void* user, kh_str folder, kithost_add_name add, void* names);
} kithost_files;

/* Flags for `kithost_game_options`. */
enum {
  /* An error in a plugin stops the game from opening. By default, the game opens without that
   * plugin. */
  KITHOST_STRICT_PLUGINS = 1,
  /* Does not load a plugin that has native code, and counts that as an error in the plugin. */
  KITHOST_NO_NATIVE_PLUGINS = 2,
  /* Loads each kit's library from its own file instead of a private copy, which helps debuggers and
   * profilers. Do not overwrite those files while the game is open. This flag cannot be combined
   * with `files`. */
  KITHOST_LIBRARIES_IN_PLACE = 4
};

typedef struct kithost_game_options {
  uint64_t size;
  KH_SLOT void* user; /* Passed as the first argument of each callback in this struct. */
  /* Receives every error and warning from the game and its worlds, on the thread of the call that
   * caused it. By default, diagnostics are written to stderr. */
  KH_SLOT void (*on_diagnostic)(void* user, const kithost_diagnostic* diagnostic);
  /* Receives the lines that kits log. `level` is a KH_LOG constant. By default, every level except
   * debug is written to stderr. */
  KH_SLOT void (*on_log)(void* user, uint32_t level, kh_str kit, kh_str message);
  /* For bundles only. Returns a kit that you have linked or loaded yourself, which must outlive the
   * game. Return null to load the kit's library from the bundle. */
  KH_SLOT const kh_kit* (*load_kit)(void* user, kh_str id);
  /* For bundles only. By default, the bundle is read from disk. */
  KH_SLOT const kithost_files* files;
  uint64_t flags;
  kh_str plugins; /* A JSON list of plugin ids, which replaces the game's own list. */
  kh_str config;  /* A JSON object that maps a kit's id to a merge patch for its config. */
  /* Additional folders to search for kits. */
  KH_SLOT const kh_str* kit_paths;
  uint64_t kit_path_count;
  /* Lets your crash handler name the kit that crashed or hung. It is called whenever a kit's
   * callback starts or resumes. That is very often, so do no more than store the arguments.
   *
   * `what` is "system", "verb", "start" and so on, and `name` may be empty. When no kit is running
   * any more, all three strings are null. The strings are valid until the next call of this
   * callback on the same thread. */
  KH_SLOT void (*on_kit_running)(void* user, const char* kit, const char* what, const char* name,
                                 uint64_t tick);
} kithost_game_options;

/* Opens a bundle that `kithost bundle` made. `options` is optional. */
kh_status kithost_open_bundle(kh_str path, const kithost_game_options* options,
                              kithost_game** game);

/* Opens a game's source folder, as the kithost command does. `options` is optional. This always
 * fails in libkithost-player, which does not include the authoring tools. */
kh_status kithost_open_folder(kh_str path, const kithost_game_options* options,
                              kithost_game** game);

/* Releases your handle to a game. Its worlds and snapshots keep working. `game` may be null. */
void kithost_close_game(kithost_game* game);

/* ---- Worlds */

/* One running instance of a game. */
typedef struct kithost_world kithost_world;

/* Reports one stored entry to Kithost. Call it only from inside `kithost_storage.list`. `modified`
 * is the time that was passed to `write`. */
typedef void (*kithost_add_entry)(void* entries, kh_str name, uint64_t size, int64_t modified);

/* Callbacks that store a player's save slots and settings as named entries. They are called on the
 * thread that is using the world. Each returns 0 on success and -1 on failure. */
typedef struct kithost_storage {
  uint64_t size;
  KH_SLOT void* user;
  /* Calls `add`, with `entries` as its first argument, for each stored entry. */
  KH_SLOT int32_t (*list)(void* user, kithost_add_entry add, void* entries);
  /* Fills `buffer` with the whole entry, which is `count` bytes long. */
  KH_SLOT int32_t (*read)(void* user, kh_str name, void* buffer, uint64_t count);
  /* Creates or replaces an entry. It must be atomic: write the whole entry or change nothing.
   * `modified` is in nanoseconds since 1970. */
  KH_SLOT int32_t (*write)(void* user, kh_str name, const void* bytes, uint64_t count,
                           int64_t modified);
  KH_SLOT int32_t (*remove)(void* user, kh_str name);
} kithost_storage;

/* Flags for `kithost_world_options`. */
enum {
  /* Subscribes to all events, like `kithost_subscribe`, but before the kits start. */
  KITHOST_ALL_EVENTS = 1,
  /* Continues from the newest save in the world's slots, or starts a new game if there is none. If
   * that save does not load, the result is KH_FAILED and no save is changed. */
  KITHOST_CONTINUE = 2,
  /* Your program fetches the assets that the viewport's messages list, and Kithost reads only their
   * sizes. A scene that is being preloaded waits for your `ready` message, with no timeout. */
  KITHOST_VIEWPORT_LOADS_ASSETS = 4
};

typedef struct kithost_world_options {
  uint64_t size;
  uint64_t seed;
  uint64_t flags;
  /* Optional. The bytes of a save to load instead of starting a new game. The world then uses the
   * save's seed. */
  KH_SLOT const void* save;
  uint64_t save_size;
  /* Where to keep autosaves, the player's settings, and the slots of the verbs `save_game` and
   * `load_game`. Set either `saves_folder` or `storage`. With neither, the world has no slots, and
   * an attempt to save gives the warning `no-storage`. */
  kh_str saves_folder;
  KH_SLOT const kithost_storage* storage;
  /* Receives a sentence to show to the player. `kind` is "saved", "not-saved", "not-loaded" or
   * "changed". Once you use the viewport's messages, you get `notice` messages instead. */
  KH_SLOT void (*on_notice)(void* user, kh_str kind, kh_str text);
  KH_SLOT void* user; /* Passed to `on_notice` and `next_seed`. */
  /* Returns the seed for each later new game. By default, they all use the first game's seed. */
  KH_SLOT uint64_t (*next_seed)(void* user);
} kithost_world_options;

/* Creates a world and starts it. `options` is optional. */
kh_status kithost_create_world(kithost_game* game, const kithost_world_options* options,
                               kithost_world** world);

/* Plays a recording to its end. Returns KH_FAILED if the recording is damaged or a hash does not
 * match. `world` receives the final world, which has no slots. `checked` receives the number of
 * hashes that matched. Both are optional. */
kh_status kithost_replay(kithost_game* game, const void* recording, uint64_t size,
                         kithost_world** world, uint64_t* checked);

/* Frees a world. A world that has slots autosaves first. If the autosave fails, the result is
 * KH_FAILED, but the world is still freed. `world` may be null. */
kh_status kithost_destroy_world(kithost_world* world);

typedef struct kithost_world_info {
  uint64_t size;
  uint64_t tick; /* The number of ticks that have ended. */
  uint64_t seed;
  uint32_t rate; /* Ticks per second. */
  /* Non-zero if a kit has failed. You can still read a stopped world's paths and columns, but you
   * cannot hash or save it. A load or a restore makes it run again. It also accepts the verbs
   * `get_saves`, `load_game` and `new_game`, if they have no sender. */
  uint32_t is_stopped;
  /* How far `kithost_advance` is into the next tick, from 0 up to 1. Use it to interpolate. */
  double alpha;
} kithost_world_info;

/* Fills `info` with the world's current tick, seed, rate and status. */
kh_status kithost_get_info(kithost_world* world, kithost_world_info* info);

/* ---- Time */

/* Runs a number of ticks immediately, regardless of real time. */
kh_status kithost_step(kithost_world* world, uint64_t ticks);

/* Runs the ticks that are due after this much real time, and carries the remainder over to the next
 * call. No ticks run while a scene stops time. Time beyond the game's catch-up limit is
 * discarded. */
kh_status kithost_advance(kithost_world* world, uint64_t nanoseconds);

/* ---- Verbs and paths */

typedef struct kithost_command {
  uint64_t size;
  kh_str verb;
  kh_str args; /* A JSON object, or the value of the verb's primary argument. May be empty. */
  /* The player who sends the command, such as "player-1". A command with a sender may call only the
   * verbs that are meant for players. */
  kh_str sender;
} kithost_command;

typedef struct kithost_result {
  uint64_t size;
  kh_str value;   /* The result, as JSON. */
  kh_str refusal; /* The refusal's code, after KH_REFUSED. */
  kh_str message; /* The refusal's message, after KH_REFUSED. */
} kithost_result;

/* Calls a verb. Returns KH_REFUSED if the game refuses it, which is not an error. Returns KH_MISUSE
 * for an unknown verb or invalid arguments. `result` is optional. */
kh_status kithost_call(kithost_world* world, const kithost_command* command,
                       kithost_result* result);

/* Gets the value at a path such as "score.points", as JSON. If there is no value, returns KH_ABSENT
 * and sets `json` to a sentence that says so and suggests any similar path. */
kh_status kithost_get(kithost_world* world, kh_str path, kh_str* json);

/* Like `kithost_get`, but gets a number, or a boolean as 0 or 1. Returns KH_MISUSE for a value of
 * any other type. */
kh_status kithost_get_number(kithost_world* world, kh_str path, double* number);

/* Sets the value at a path. Returns KH_REFUSED if the path does not exist or the value is not valid
 * for it. `result` is optional. */
kh_status kithost_set(kithost_world* world, kh_str path, kh_str json, kithost_result* result);

/* Gets "KIND/ID" or "config/KIT" as JSON, including any edits that were made in this world. Returns
 * KH_ABSENT if it does not exist. */
kh_status kithost_get_document(kithost_world* world, kh_str target, kh_str* json);

/* Gets the bytes of a file under content/assets/, or returns KH_ABSENT. `id` is the name that
 * documents use for the file. The bytes are valid until the next call with this world. */
kh_status kithost_read_asset(kithost_world* world, kh_str id, const void** bytes, uint64_t* size);

/* ---- Columns */

/* Names a field, such as "transform.x", and the type that you will read it as. */
typedef struct kithost_field {
  kh_str name;
  uint64_t type; /* The KH_TYPE of a boolean, a number, a name or an entity. */
} kithost_field;

/* A group of entities from one scene. `columns` has one array of `count` items for each field, in
 * the order in which you asked for the fields. */
typedef struct kithost_chunk {
  uint64_t count;
  KH_SLOT const kh_entity* entities;
  KH_SLOT const void* const* columns;
  kh_str scene; /* Empty for the world's own entities. */
  uint64_t is_visible;
} kithost_chunk;

/* Gets the columns of every entity that has all of the fields, without copying them. `chunks`
 * receives a list of kithost_chunk, whose items are `stride` bytes apart.
 *
 * The columns are read-only. They are valid until your next call with this world, except that these
 * calls leave them valid: `kithost_get_info`, `kithost_get`, `kithost_get_number`,
 * `kithost_get_document`, `kithost_read_asset`, `kithost_name_text` and `kithost_poll_event`. */
kh_status kithost_borrow_columns(kithost_world* world, const kithost_field* fields, uint64_t count,
                                 kh_list* chunks);

/* Gets the text of a name that you read from a column. */
kh_status kithost_name_text(kithost_world* world, kh_name name, kh_str* text);

/* ---- Events */

/* Starts queueing the events of this name for `kithost_poll_event`. An empty name means all events.
 * `full_name` is optional, and receives the name as "KIT.NAME". */
kh_status kithost_subscribe(kithost_world* world, kh_str event, kh_str* full_name);

typedef struct kithost_event {
  uint64_t size;
  kh_str kit;
  kh_str name;
  uint64_t tick;
  kh_str data; /* Its fields, as JSON. */
} kithost_event;

/* Takes the oldest event from the queue, or returns KH_ABSENT if the queue is empty. The queue
 * holds 65536 events. When it is full, each new event replaces the oldest, and you get a
 * warning. */
kh_status kithost_poll_event(kithost_world* world, kithost_event* event);

/* ---- The viewport's messages
 *
 * These two functions let your program take the place of the browser page. docs/protocol.md
 * describes the messages. Your first call to either function connects you as the sender "player-1".
 * After that, Kithost reconnects you immediately after every load, restore and new game, with
 * commands that release all keys. */

/* Sends one message. If the protocol rejects it, you get an error message in reply, not an error
 * status. Returns KH_MISUSE if 1024 replies are waiting to be received. */
kh_status kithost_send_message(kithost_world* world, kh_str message);

/* Takes the next message, or returns KH_ABSENT if there is none. The first message is a
 * snapshot. */
kh_status kithost_receive_message(kithost_world* world, kh_str* message);

/* ---- Snapshots and saves */

/* An in-memory copy of a world's state. It is fast to take and restore, but cannot be written to a
 * file. */
typedef struct kithost_snapshot kithost_snapshot;

/* Takes a snapshot. Free it with `kithost_free_snapshot`. */
kh_status kithost_take_snapshot(kithost_world* world, kithost_snapshot** snapshot);

/* Restores a snapshot, which may come from any world of the same game. After KH_FAILED, check
 * `is_stopped` to see whether the world can still run. */
kh_status kithost_restore(kithost_world* world, const kithost_snapshot* snapshot);

/* Frees a snapshot. `snapshot` may be null. */
void kithost_free_snapshot(kithost_snapshot* snapshot);

/* Gets the bytes of a save file. They are valid until the next call with this world. */
kh_status kithost_save(kithost_world* world, const void** bytes, uint64_t* size);

/* Loads a save. If it fails, the world is unchanged. If it succeeds, the state is exactly the saved
 * state, including any keys that were held down. The verb `load_game` differs: it releases those
 * keys. */
kh_status kithost_load(kithost_world* world, const void* bytes, uint64_t size);

/* Writes the next of the rotating autosaves, if anything has happened since the last save. Call it
 * about every 30 seconds. Returns KH_MISUSE if the world has no slots.
 *
 * If saves already existed when a new world was created, the world does not autosave until you send
 * it an action. This stops an idle title screen from becoming the newest save. */
kh_status kithost_autosave(kithost_world* world);

/* Makes the same storage calls as `kithost_autosave`, but the world still counts as unsaved.
 * Returns KH_ABSENT if no autosave is due.
 *
 * Use it in a program that can be closed with no time to save, such as a web page. Hold these
 * writes in memory, and perform the latest ones when the program closes. */
kh_status kithost_draft_autosave(kithost_world* world);

/* Receives the next complete lines of a recording. It is called during your calls with the
 * world. */
typedef void (*kithost_add_lines)(void* user, kh_str lines);

/* Starts a recording, and ends any earlier one. The recording begins with a save, and each command
 * is passed to `add` before it runs. It has no hashes, so it adds no cost to a tick. Kithost does
 * not write the final line: append the one that docs/replays.md describes. `user` is optional. */
kh_status kithost_record(kithost_world* world, kithost_add_lines add, void* user);

/* Gets a hash of the world's state. Equal states have equal hashes. The kithost command prints this
 * hash as 16 hexadecimal digits. */
kh_status kithost_hash(kithost_world* world, uint64_t* hash);

#ifdef __cplusplus
}
#endif

#endif
