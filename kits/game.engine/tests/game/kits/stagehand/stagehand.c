#include <stdlib.h>
#include <string.h>

#include "kit.h"

static kh_str text(const char* bytes) { return (kh_str){bytes, strlen(bytes)}; }

#define HOST(table) ((const kh_##table*)context->get_interface(text(#table), 1))
#define CALL(callee, args, result) \
  call(context, callee, &(args), sizeof(args), result, sizeof *(result))
#define TELL(callee, args) call(context, callee, &(args), sizeof(args), NULL, 0)

/* Passes on a refusal as this kit's own. */
static kh_status call(kh_context* context, kh_id callee, void* args, uint64_t args_size,
                      void* result, uint64_t result_size) {
  const kh_call request = {.size = sizeof request, .args = args, .args_size = args_size};
  kh_outcome outcome = {.size = sizeof outcome, .result = result, .result_size = result_size};
  const kh_status status = HOST(calls)->call(context, callee, &request, &outcome);
  return status == KH_REFUSED ? HOST(calls)->refuse(context, outcome.code, outcome.message)
                              : status;
}

static kh_value setting(kh_context* context, const char* key) {
  kh_value config = {0};
  kh_value value = {0};
  HOST(content)->config(context, text(""), &config);
  HOST(values)->find(config.node, text(key), &value);
  return value;
}

static kh_status dress(kh_context* context) {
  game_engine_service_instances_add_kind kind = {.factory = text("stagehand.dummies.finish")};
  game_engine_service_instances_add_to_scene addition = {.content = setting(context, "dressing")};
  kh_status status = HOST(names)->intern(context, text("dummy"), &kind.kind);
  if (status == KH_OK)
    status = HOST(names)->intern(context, setting(context, "scene").as.text, &addition.scene);
  if (status == KH_OK) status = TELL(GAME_ENGINE_SERVICE_INSTANCES_ADD_KIND, kind);
  return status == KH_OK ? TELL(GAME_ENGINE_SERVICE_INSTANCES_ADD_TO_SCENE, addition) : status;
}

/* What worlds share: the engine's numbers. */
typedef struct codes {
  uint32_t formula;
  uint32_t query;
  uint32_t line;
} codes;

/* Asks what a kit may ask about the content. */
static kh_status look_around(kh_context* context) {
  game_engine_service_archetypes_list all = {0};
  game_engine_service_archetypes_with_component zones = {text("game.engine"), text("zone")};
  kh_list archetypes = {0};
  kh_list with_zones = {0};
  kh_list instances = {0};
  kh_status status = CALL(GAME_ENGINE_SERVICE_ARCHETYPES_LIST, all, &archetypes);
  if (status == KH_OK)
    status = CALL(GAME_ENGINE_SERVICE_ARCHETYPES_WITH_COMPONENT, zones, &with_zones);
  if (status == KH_OK)
    status = call(context, GAME_ENGINE_SERVICE_INSTANCES_AUTHORED, NULL, 0, &instances,
                  sizeof instances);
  if (status != KH_OK || with_zones.count <= archetypes.count) return status;
  return HOST(errors)->fail(context, text("more archetypes have a zone than there are"));
}

static kh_status compile(kh_context* context, void** shared) {
  codes* code = calloc(1, sizeof *code);
  if (code == NULL) return HOST(errors)->fail(context, text("out of memory"));
  *shared = code;
  game_engine_service_rules_scope scope = GAME_ENGINE_SERVICE_RULES_SCOPE_DEFAULTS;
  game_engine_service_rules_expression formula = {.source = setting(context, "formula")};
  kh_status status = CALL(GAME_ENGINE_SERVICE_RULES_SCOPE, scope, &formula.scope);
  game_engine_service_rules_query query = {formula.scope, setting(context, "query")};
  game_engine_service_text_check line = {formula.scope, setting(context, "line")};
  if (status == KH_OK) status = CALL(GAME_ENGINE_SERVICE_RULES_EXPRESSION, formula, &code->formula);
  if (status == KH_OK) status = CALL(GAME_ENGINE_SERVICE_RULES_QUERY, query, &code->query);
  if (status == KH_OK) status = CALL(GAME_ENGINE_SERVICE_TEXT_CHECK, line, &code->line);
  if (status == KH_OK) status = look_around(context);
  return status == KH_OK ? dress(context) : status;
}

static kh_status finish(kh_context* context, void* shared) {
  (void)shared;
  game_engine_service_instances_with_component args = {text("game.engine.zone")};
  kh_list zones = {0};
  const kh_status status = CALL(GAME_ENGINE_SERVICE_INSTANCES_WITH_COMPONENT, args, &zones);
  if (status != KH_OK || zones.count > 0) return status;
  return HOST(errors)->fail(context, text("the zone that it added is not listed"));
}

static kh_status setup(kh_context* context, const void* shared, void** self) {
  (void)context;
  *self = (void*)shared;
  return KH_OK;
}

static kh_status on_stagehand_verb_reckon(void* self, kh_context* context, const kh_call* request) {
  (void)request;
  game_engine_service_rules_evaluate args = GAME_ENGINE_SERVICE_RULES_EVALUATE_DEFAULTS;
  args.code = ((const codes*)self)->formula;
  kh_value value = {0};
  const kh_status status = CALL(GAME_ENGINE_SERVICE_RULES_EVALUATE, args, &value);
  return status == KH_OK ? HOST(calls)->reply(context, &value, sizeof value) : status;
}

static kh_status on_stagehand_verb_prompt(void* self, kh_context* context, const kh_call* request) {
  (void)request;
  game_engine_service_text_fill args = GAME_ENGINE_SERVICE_TEXT_FILL_DEFAULTS;
  args.code = ((const codes*)self)->line;
  kh_str line = {0};
  const kh_status status = CALL(GAME_ENGINE_SERVICE_TEXT_FILL, args, &line);
  return status == KH_OK ? HOST(calls)->reply(context, &line, sizeof line) : status;
}

static kh_status on_stagehand_verb_find_mark(void* self, kh_context* context,
                                             const kh_call* request) {
  (void)self;
  (void)request;
  game_engine_service_space_locate args = {.place = text("player")};
  game_engine_service_space_locate_result mark = {0};
  const kh_status status = CALL(GAME_ENGINE_SERVICE_SPACE_LOCATE, args, &mark);
  return status == KH_OK ? HOST(calls)->reply(context, &mark.x, sizeof mark.x) : status;
}

static kh_status on_stagehand_service_dummies_finish(void* self, kh_context* context,
                                                     const kh_call* request) {
  (void)self;
  const stagehand_service_dummies_finish* made = request->args;
  game_engine_service_space_move mark = {.entity = made->entity, .x = 1, .y = 1};
  return TELL(GAME_ENGINE_SERVICE_SPACE_MOVE, mark);
}

KITHOST_KIT(.compile = compile, .finish = finish, .release = free, .setup = setup)
