#include "kit.h"

static kh_status on_meddler_verb_meddle(void* self, kh_context* context, const kh_call* call) {
  (void)self;
  const kh_calls* calls = context->get_interface((kh_str){KH_CALLS, sizeof KH_CALLS - 1}, 1);
  game_engine_verb_set_tick_rate args = {((const meddler_verb_meddle*)call->args)->hz};
  const kh_call request = {
      .size = sizeof request, .args = &args, .args_size = sizeof args, .origin = KH_ORIGIN_PLUGIN};
  kh_outcome outcome = {.size = sizeof outcome};
  const kh_status status = calls->call(context, GAME_ENGINE_VERB_SET_TICK_RATE, &request, &outcome);
  return status == KH_REFUSED ? calls->refuse(context, outcome.code, outcome.message) : status;
}

KITHOST_KIT()
