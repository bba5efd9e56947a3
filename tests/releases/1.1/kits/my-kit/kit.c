#include "kit.h" /* Generated from kit.yaml. */

/* Keep all state in the world, so that the host can save, replay and reload the game. */
static kh_status find_state(kh_context* context, my_kit_state** state) {
  void* record = NULL;
  const kh_status status = KH_HOST(context, components)->state(context, MY_KIT_STATE, &record);
  *state = record;
  return status;
}

static kh_status find_step(kh_context* context, int64_t* step) {
  kh_value config;
  kh_value value;
  kh_status status = KH_HOST(context, content)->config(context, kh_text(""), &config);
  if (status != KH_OK) return status;
  status = KH_HOST(context, values)->find(config.node, kh_text("step"), &value);
  if (status != KH_OK) return status;
  /* A schema accepts 2.0 as an integer, so the value may be stored as a real number. */
  *step = value.type == KH_VALUE_REAL ? (int64_t)value.as.real : value.as.integer;
  return KH_OK;
}

static kh_status on_my_kit_system_count(void* self, kh_context* context, const kh_tick* tick) {
  (void)self, (void)tick;
  my_kit_state* state = NULL;
  int64_t step = 0;
  kh_status status = find_state(context, &state);
  if (status != KH_OK) return status;
  status = find_step(context, &step);
  if (status != KH_OK) return status;

  state->total += step;
  const my_kit_event_counted event = {.total = state->total};
  return KH_HOST(context, events)->emit(context, MY_KIT_EVENT_COUNTED, &event, sizeof event);
}

/* A verb that refuses must change nothing, so make every check before the first write. */
static kh_status on_my_kit_verb_take(void* self, kh_context* context, const kh_call* call) {
  (void)self;
  const my_kit_verb_take* args = call->args;
  const kh_calls* calls = KH_HOST(context, calls);
  my_kit_state* state = NULL;
  const kh_status status = find_state(context, &state);
  if (status != KH_OK) return status;
  if (args->amount > state->total)
    return calls->refuse(context, MY_KIT_REFUSAL_TOO_FEW, kh_text("there are too few"));

  state->total -= args->amount;
  return calls->reply(context, &state->total, sizeof state->total);
}

/* Defines the kit's entry point. List any optional callbacks here, as in `.start = start`. */
KITHOST_KIT()
