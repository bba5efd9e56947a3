/* Opens a bundle through file callbacks, on the player alone, and prints the hash at the end.
 *
 *   play-bundle BUNDLE replay FILE
 *   play-bundle BUNDLE load FILE
 *   play-bundle BUNDLE run TICKS [PLUGINS]
 *   play-bundle FOLDER folder
 *
 * The player is told that the bundle is at "archive", where there is nothing. So a read that went
 * past the callbacks would fail.
 */
#include <dirent.h>
#include <inttypes.h>
#include <kithost/embed.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { PATH_SIZE = 4096 };

static void check(kh_status status) {
  if (status < 0) exit(1);
}

static const char* real_path(const void* bundle, kh_str path, char* buffer) {
  const size_t skipped = strlen("archive");
  if (strncmp(path.data, "archive", skipped) != 0) abort();
  snprintf(buffer, PATH_SIZE, "%s%s", (const char*)bundle, path.data + skipped);
  return buffer;
}

static int64_t size_of(void* bundle, kh_str path) {
  char buffer[PATH_SIZE];
  struct stat status;
  const int is_file =
      stat(real_path(bundle, path, buffer), &status) == 0 && S_ISREG(status.st_mode);
  return is_file ? status.st_size : -1;
}

static int32_t read_file(const char* path, uint64_t offset, void* bytes, uint64_t count) {
  FILE* file = fopen(path, "rb");
  if (!file) return -1;
  const int is_read =
      fseek(file, (long)offset, SEEK_SET) == 0 && fread(bytes, 1, count, file) == count;
  fclose(file);
  return is_read ? 0 : -1;
}

static int32_t read_part(void* bundle, kh_str path, uint64_t offset, void* bytes, uint64_t count) {
  char buffer[PATH_SIZE];
  return read_file(real_path(bundle, path, buffer), offset, bytes, count);
}

static void list(void* bundle, kh_str path, kithost_add_name add, void* names) {
  char buffer[PATH_SIZE];
  DIR* folder = opendir(real_path(bundle, path, buffer));
  if (!folder) return;
  for (const struct dirent* entry = readdir(folder); entry; entry = readdir(folder))
    add(names, kithost_str(entry->d_name));
  closedir(folder);
}

static void* read_whole(const char* path, uint64_t* size) {
  struct stat status;
  if (stat(path, &status) != 0) abort();
  *size = status.st_size;
  void* bytes = malloc(*size);
  if (!bytes || read_file(path, 0, bytes, *size) != 0) abort();
  return bytes;
}

int main(int argc, char** argv) {
  kithost_game* game = NULL;
  if (argc == 3) check(kithost_open_folder(kithost_str(argv[1]), NULL, &game));
  if (argc < 4) return 2;

  const kithost_files files = {sizeof files, argv[1], size_of, read_part,
                               getenv("WITH_LIST") ? list : NULL};
  const kithost_game_options options = {
      .size = sizeof options, .files = &files, .plugins = kithost_str(argc > 4 ? argv[4] : NULL)};
  check(kithost_open_bundle(kithost_str("archive"), &options, &game));

  kithost_world* world = NULL;
  uint64_t checked = 0;
  uint64_t size = 0;
  void* bytes = strcmp(argv[2], "run") != 0 ? read_whole(argv[3], &size) : NULL;
  if (strcmp(argv[2], "replay") == 0) {
    check(kithost_replay(game, bytes, size, &world, &checked));
  } else {
    const kithost_world_options start = {.size = sizeof start, .save = bytes, .save_size = size};
    check(kithost_create_world(game, &start, &world));
    if (!bytes) check(kithost_step(world, strtoull(argv[3], NULL, 10)));
  }
  uint64_t hash = 0;
  check(kithost_hash(world, &hash));
  printf("%016" PRIx64 " %" PRIu64 "\n", hash, checked);
  free(bytes);
  kithost_close_game(game);
  return kithost_destroy_world(world);
}
