/* Plays the starter game in a native window, with its own drawing. docs/embedding.md explains it.
 *
 *   window BUNDLE [KEYS [PICTURE.bmp]]
 *
 * The arrow keys walk, and Escape quits. KEYS, such as "RRRD", plays by itself instead: it taps one
 * arrow key every ten ticks, and can then save a picture of the window.
 */
#include <SDL.h>
#include <inttypes.h>
#include <kithost/embed.h>
#include <stdio.h>
#include <string.h>

enum { TILE = 48, WIDTH = 12, HEIGHT = 8, TICKS_PER_TAP = 10 };

/* Kithost has printed the reason for any negative status. */
static kh_status check(kh_status status) {
  if (status < 0) exit(1);
  return status;
}

/* The result is JSON, and lives until the next call. */
static const char* call(kithost_world* world, const char* verb, const char* args) {
  const kithost_command command = {sizeof command, kithost_str(verb), kithost_str(args),
                                   kithost_str("player-1")};
  kithost_result result = {sizeof result};
  check(kithost_call(world, &command, &result));
  return result.value.data;
}

/* The game binds its actions to keys for the browser. Here the program does. */
static void send_key(kithost_world* world, SDL_Keycode key, int is_down) {
  const char* action = key == SDLK_UP      ? "up"
                       : key == SDLK_DOWN  ? "down"
                       : key == SDLK_LEFT  ? "left"
                       : key == SDLK_RIGHT ? "right"
                                           : NULL;
  if (!action) return;
  char args[64];
  snprintf(args, sizeof args, "{\"%s\": [\"%s\"]}", is_down ? "pressed" : "released", action);
  call(world, "send_input", args);
}

static void fill(SDL_Renderer* renderer, double x, double y, double margin, uint32_t rgb) {
  const SDL_FRect box = {(float)((x + margin) * TILE), (float)((y + margin) * TILE),
                         (float)((1 - 2 * margin) * TILE), (float)((1 - 2 * margin) * TILE)};
  SDL_SetRenderDrawColor(renderer, (Uint8)(rgb >> 16), (Uint8)(rgb >> 8), (Uint8)rgb, 255);
  SDL_RenderFillRectF(renderer, &box);
}

/* This map never changes, so it is asked for once. */
static void read_map(kithost_world* world, uint32_t colours[HEIGHT][WIDTH]) {
  for (int y = 0; y < HEIGHT; ++y) {
    for (int x = 0; x < WIDTH; ++x) {
      char tile[32];
      snprintf(tile, sizeof tile, "[%d, %d]", x, y);
      const char* answer = call(world, "get_tile", tile);
      colours[y][x] = strstr(answer, "\"walkable\":true") ? 0x6aa84f
                      : strstr(answer, "\"water\":true")  ? 0x4a90c2
                                                          : 0x4a5568;
    }
  }
}

static void draw_entities(kithost_world* world, SDL_Renderer* renderer) {
  const kithost_field fields[] = {{kithost_str("transform.x"), KH_TYPE_F64},
                                  {kithost_str("transform.y"), KH_TYPE_F64},
                                  {kithost_str("instance.archetype"), KH_TYPE_NAME}};
  const kh_name hero = kh_hash_name(kithost_str("hero"));
  const kh_name gem = kh_hash_name(kithost_str("gem"));
  kh_list chunks;
  check(kithost_borrow_columns(world, fields, 3, &chunks));
  /* Backwards, so that the world's own entities, such as the hero, lie over the scene's. */
  for (uint64_t index = chunks.count; index-- > 0;) {
    const kithost_chunk* chunk = (const void*)((const char*)chunks.data + index * chunks.stride);
    const double* x = chunk->columns[0];
    const double* y = chunk->columns[1];
    const kh_name* archetype = chunk->columns[2];
    for (uint64_t row = 0; chunk->is_visible && row < chunk->count; ++row) {
      if (archetype[row] == hero) {
        fill(renderer, x[row], y[row], 0.15, 0xc0392b);
      } else if (archetype[row] == gem) {
        fill(renderer, x[row], y[row], 0.3, 0x8e44ad);
      } else if (archetype[row] != 0) {
        fill(renderer, x[row], y[row], 0.05, 0x7b4a22);
      }
    }
  }
}

static void draw(kithost_world* world, SDL_Renderer* renderer, uint32_t map[HEIGHT][WIDTH]) {
  for (int y = 0; y < HEIGHT; ++y) {
    for (int x = 0; x < WIDTH; ++x) fill(renderer, x, y, 0, map[y][x]);
  }
  draw_entities(world, renderer);
  double gems = 0;
  check(kithost_get_number(world, kithost_str("score.gems"), &gems));
  for (int gem = 0; gem < (int)gems; ++gem) fill(renderer, gem * 0.5, 0, 0.35, 0xe8daef);
}

/* Gives 0 when the player has quit. */
static int take_input(kithost_world* world) {
  for (SDL_Event event; SDL_PollEvent(&event);) {
    if (event.type == SDL_QUIT) return 0;
    if ((event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) || event.key.repeat) continue;
    if (event.key.keysym.sym == SDLK_ESCAPE) return 0;
    send_key(world, event.key.keysym.sym, event.type == SDL_KEYDOWN);
  }
  return 1;
}

static int is_won(kithost_world* world) {
  kh_str scene;
  check(kithost_get(world, kithost_str("world.scene"), &scene));
  return strcmp(scene.data, "\"won\"") == 0;
}

static void tap(char letter) {
  SDL_Event event = {SDL_KEYDOWN};
  event.key.keysym.sym = letter == 'U'   ? SDLK_UP
                         : letter == 'D' ? SDLK_DOWN
                         : letter == 'L' ? SDLK_LEFT
                                         : SDLK_RIGHT;
  SDL_PushEvent(&event);
  event.type = SDL_KEYUP;
  SDL_PushEvent(&event);
}

static int save_picture(SDL_Renderer* renderer, const char* file) {
  const Uint32 format = SDL_PIXELFORMAT_BGR24;
  SDL_Surface* picture = SDL_CreateRGBSurfaceWithFormat(0, WIDTH * TILE, HEIGHT * TILE, 24, format);
  const int is_saved =
      picture && !SDL_RenderReadPixels(renderer, NULL, format, picture->pixels, picture->pitch) &&
      !SDL_SaveBMP(picture, file);
  SDL_FreeSurface(picture);
  return is_saved;
}

int main(int argc, char** argv) {
  if (argc < 2) return fputs("usage: window BUNDLE [KEYS [PICTURE.bmp]]\n", stderr), 2;
  const char* keys = argc > 2 ? argv[2] : NULL;

  kithost_game* game;
  kithost_world* world;
  check(kithost_open_bundle(kithost_str(argv[1]), NULL, &game));
  check(kithost_create_world(game, NULL, &world));
  uint32_t map[HEIGHT][WIDTH];
  read_map(world, map);

  SDL_Window* window;
  SDL_Renderer* renderer;
  SDL_SetHint(SDL_HINT_RENDER_VSYNC, keys ? "0" : "1");
  if (SDL_Init(SDL_INIT_VIDEO) ||
      SDL_CreateWindowAndRenderer(WIDTH * TILE, HEIGHT * TILE, 0, &window, &renderer)) {
    return fprintf(stderr, "%s\n", SDL_GetError()), 1;
  }
  SDL_SetWindowTitle(window, "Gather the gems, and leave by the door");

  for (Uint64 before = SDL_GetTicks64(); !is_won(world) && !(keys && !*keys);) {
    if (keys) tap(*keys++);
    if (!take_input(world)) break;
    const Uint64 now = SDL_GetTicks64();
    check(keys ? kithost_step(world, TICKS_PER_TAP)
               : kithost_advance(world, (now - before) * 1000000));
    before = now;
    draw(world, renderer, map);
    SDL_RenderPresent(renderer);
    SDL_Delay(1);
  }

  draw(world, renderer, map);
  if (argc > 3 && !save_picture(renderer, argv[3]))
    return fprintf(stderr, "%s\n", SDL_GetError()), 1;
  uint64_t hash;
  check(kithost_hash(world, &hash));
  printf("%s, with the hash %016" PRIx64 "\n", is_won(world) ? "won" : "stopped", hash);

  SDL_Quit();
  kithost_destroy_world(world);
  kithost_close_game(game);
  return 0;
}
