/* Runs a world inside a kit's test program. Link with Kithost::testing.
 *
 * You pass values as YAML and get them back as JSON. Returned text is valid until the world is
 * closed. When an error occurs, such as an unknown verb, the function prints it, records a failure
 * and returns "". So a test only needs to state its expectations and return the result of
 * `kh_test_close`. */
#ifndef KITHOST_TESTING_H
#define KITHOST_TESTING_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct kh_test_world kh_test_world;

/* Opens the game in the folder `game`, and also searches the folder `kit` for kits. `config` is a
 * map by kit id that is merged over the config in game.yaml, and may be null. The world never
 * touches a save slot. Never returns null. */
kh_test_world* kh_test_open(const char* game, const char* kit, const char* config, uint64_t seed);

/* Frees the world. Returns 0 if nothing failed in it, and 1 otherwise. */
int kh_test_close(kh_test_world* world);

/* Runs a number of ticks. */
void kh_test_step(kh_test_world* world, uint64_t ticks);

/* Calls a verb. Returns its result, or {"refusal": CODE} if it refused. `args` may be null. */
const char* kh_test_call(kh_test_world* world, const char* verb, const char* args);

/* Returns the value at a path. */
const char* kh_test_get(kh_test_world* world, const char* path);

/* Returns a list with the fields of each event of this name that has been emitted since you last
 * asked for that name. */
const char* kh_test_events(kh_test_world* world, const char* event);

/* Saves the world, and continues in a new world that is loaded from that save. Records a failure if
 * the new world's hash differs. */
void kh_test_save_and_load(kh_test_world* world);

/* Writes a save file, to keep with your tests. It overwrites an existing file only if that file is
 * a save. */
void kh_test_save(kh_test_world* world, const char* file);

/* Continues in a new world that is loaded from a save file. Use it to test that your kit can still
 * load the saves of its earlier versions. */
void kh_test_load(kh_test_world* world, const char* file);

/* Compares two texts as values. Returns 1 if they are equal. Otherwise prints both, records a
 * failure and returns 0. KH_EXPECT fills in `file` and `line`. */
int kh_test_expect(kh_test_world* world, const char* actual, const char* expected, const char* file,
                   int line);
#define KH_EXPECT(world, actual, expected) \
  kh_test_expect(world, actual, expected, __FILE__, __LINE__)

#ifdef __cplusplus
}
#endif

#endif
