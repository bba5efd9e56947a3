/* A world for a kit's tests, in the test's own process. Link Kithost::testing.
 *
 * Values go in as YAML and come out as JSON. Text that a function gives lives until the world is
 * closed. A fault, such as an unknown verb, is printed and counted, and its result is "". So a test
 * needs no checks but its expectations and the result of `kh_test_close`.
 */
#ifndef KITHOST_TESTING_H
#define KITHOST_TESTING_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct kh_test_world kh_test_world;

/* Opens the game in the folder `game`, and seeks kits in the folder `kit` too. `config` lies over
 * game.yaml's, by kit id, and may be null. No save slot is touched. The result is never null. */
kh_test_world* kh_test_open(const char* game, const char* kit, const char* config, uint64_t seed);

/* Gives 0 if nothing has failed in this world, else 1. */
int kh_test_close(kh_test_world* world);

void kh_test_step(kh_test_world* world, uint64_t ticks);

/* The verb's result, or {"refusal": CODE}. `args` may be null. */
const char* kh_test_call(kh_test_world* world, const char* verb, const char* args);

const char* kh_test_get(kh_test_world* world, const char* path);

/* A list of the fields of each event of this name, since this was last asked for that name. */
const char* kh_test_events(kh_test_world* world, const char* event);

/* Goes on in a new world, loaded from a save of this one. It is a fault if its hash differs. */
void kh_test_save_and_load(kh_test_world* world);

/* Writes a save of the world, to keep with your tests. It replaces only another save. */
void kh_test_save(kh_test_world* world, const char* file);

/* Goes on in a new world, loaded from a save file. Use it to test that your kit still reads the
 * saves of its earlier versions. */
void kh_test_load(kh_test_world* world, const char* file);

/* Compares two texts as values. When they differ, prints both and counts a fault. Gives 1 if they
 * are equal. */
int kh_test_expect(kh_test_world* world, const char* actual, const char* expected, const char* file,
                   int line);
#define KH_EXPECT(world, actual, expected) \
  kh_test_expect(world, actual, expected, __FILE__, __LINE__)

#ifdef __cplusplus
}
#endif

#endif
