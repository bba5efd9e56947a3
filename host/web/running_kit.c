/* The worker's `on_kit_running`. It is called so often that it cannot be JavaScript. */
#include <kithost/embed.h>

/* src/worker/tracer.ts reads this. */
typedef struct Running {
  KH_SLOT const char* kit;
  KH_SLOT const char* what;
  KH_SLOT const char* name;
  uint64_t tick;
  KH_SLOT void (*on_change)(void);
} Running;

void note_running_kit(void* user, const char* kit, const char* what, const char* name,
                      uint64_t tick) {
  Running* running = user;
  running->kit = kit;
  running->what = what;
  running->name = name;
  running->tick = tick;
  if (running->on_change) running->on_change();
}
