#include "kit.h"

static const kh_calls* calls_of(kh_context* context) {
  return context->get_interface((kh_str){KH_CALLS, sizeof KH_CALLS - 1}, 1);
}

/* Each verb has the arguments and the result of its service function. */
static kh_status pass_on(kh_context* context, kh_id function, const kh_call* call, void* result,
                         uint64_t size) {
  kh_outcome outcome = {.size = sizeof outcome, .result = result, .result_size = size};
  const kh_status status = calls_of(context)->call(context, function, call, &outcome);
  return status == KH_OK ? calls_of(context)->reply(context, result, size) : status;
}

static kh_status on_surveyor_verb_survey_scene(void* self, kh_context* context,
                                               const kh_call* call) {
  (void)self;
  const kh_scenes* scenes = context->get_interface((kh_str){KH_SCENES, sizeof KH_SCENES - 1}, 1);
  kh_entity scene = 0;
  scenes->find(context, ((const surveyor_verb_survey_scene*)call->args)->scene, &scene);
  return calls_of(context)->reply(context, &scene, sizeof scene);
}

static kh_status on_surveyor_verb_survey_at(void* self, kh_context* context, const kh_call* call) {
  (void)self;
  grid_service_tiles_at_result result;
  return pass_on(context, GRID_SERVICE_TILES_AT, call, &result, sizeof result);
}

static kh_status on_surveyor_verb_survey_size(void* self, kh_context* context,
                                              const kh_call* call) {
  (void)self;
  grid_service_tiles_size_result result;
  return pass_on(context, GRID_SERVICE_TILES_SIZE, call, &result, sizeof result);
}

static kh_status on_surveyor_verb_survey_flags(void* self, kh_context* context,
                                               const kh_call* call) {
  (void)self;
  grid_service_tiles_flags_result result;
  return pass_on(context, GRID_SERVICE_TILES_FLAGS, call, &result, sizeof result);
}

static kh_status on_surveyor_verb_survey_occupants(void* self, kh_context* context,
                                                   const kh_call* call) {
  (void)self;
  kh_list result;
  return pass_on(context, GRID_SERVICE_TILES_OCCUPANTS, call, &result, sizeof result);
}

static kh_status on_surveyor_verb_survey_walls(void* self, kh_context* context,
                                               const kh_call* call) {
  (void)self;
  grid_service_tiles_walls_result result;
  return pass_on(context, GRID_SERVICE_TILES_WALLS, call, &result, sizeof result);
}

/* So that `kit verify` reaches the service that is only for compiling. */
static kh_status compile(kh_context* context, void** shared) {
  (void)shared;
  grid_service_maps_of_scene args = {0};
  grid_service_maps_of_scene_result result;
  const kh_call call = {.size = sizeof call, .args = &args, .args_size = sizeof args};
  kh_outcome outcome = {.size = sizeof outcome, .result = &result, .result_size = sizeof result};
  return calls_of(context)->call(context, GRID_SERVICE_MAPS_OF_SCENE, &call, &outcome);
}

KITHOST_KIT(.compile = compile)
