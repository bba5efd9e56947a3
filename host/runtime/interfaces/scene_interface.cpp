#include <algorithm>

#include "manifest/strings.hpp"
#include "project/moddable.hpp"
#include "runtime/interfaces/boundary.hpp"
#include "runtime/interfaces/interfaces.hpp"
#include "runtime/kit_build.hpp"
#include "runtime/world.hpp"
#include "store/values.hpp"

namespace kithost {
namespace {

kh_status create_scene(kh_context* raw, kh_name id, kh_entity* scene) noexcept {
  return guarded(raw, permit::write, "create_scene", [&](Context& context) {
    need(scene);
    *scene = context.world->scenes.create(id);
  });
}

kh_status change_scene(kh_context* raw, kh_entity scene, std::uint32_t state,
                       std::uint32_t visible) noexcept {
  return guarded(raw, permit::write, "change_scene", [&](Context& context) {
    context.world->scenes.request(scene, state, visible != 0);
  });
}

kh_status find_scene(kh_context* raw, kh_name id, kh_entity* scene) noexcept {
  return guarded(raw, permit::read, "find_scene", [&](Context& context) {
    const State& state = context.world->state;
    const std::string* text = context.world->names.find(id);
    const std::uint32_t index = text != nullptr ? state.store.scene_named(*text) : 0;
    kh_entity found = state.store.scenes()[index].entity;
    if (id == hash_name(implicit_scene) && state.has_no_scene()) found = KH_WORLD_ENTITY;
    if (found != 0) need(scene) = found;
    return found_if(found != 0);
  });
}

kh_status describe_scene(kh_context* raw, kh_entity entity, kh_scene_info* info) noexcept {
  return guarded(raw, permit::read, "describe_scene", [&](Context& context) -> kh_status {
    const State& state = context.world->state;
    const std::uint32_t index = state.store.scene_with_entity(entity);
    if (index == 0 && (entity != KH_WORLD_ENTITY || !state.has_no_scene())) return KH_ABSENT;
    const Scene& scene = state.store.scenes()[index];
    write_sized(info, {0, index != 0 ? scene.name : hash_name(implicit_scene), scene.state,
                       scene.visible ? 1U : 0U});
    return KH_OK;
  });
}

constexpr kh_entity the_world = KH_WORLD_ENTITY;

kh_status scene_stack(kh_context* raw, kh_list* scenes) noexcept {
  return guarded(raw, permit::read, "scene_stack", [&](Context& context) {
    const State& state = context.world->state;
    const bool is_implicit = state.scene_stack.empty() && state.has_no_scene();
    need(scenes) = is_implicit ? kh_list{&the_world, 1, sizeof(kh_entity)}
                               : kh_list{state.scene_stack.data(), state.scene_stack.size(),
                                         sizeof(kh_entity)};
  });
}

kh_status raise_scene(kh_context* raw, kh_entity scene) noexcept {
  return guarded(raw, permit::write, "raise",
                 [&](Context& context) { context.world->scenes.request_raise(scene); });
}

kh_status emit_after_changes(kh_context* raw, kh_id id, const void* record,
                             std::uint64_t size) noexcept {
  return guarded(raw, permit::write, "emit_after_changes", [&](Context& context) -> kh_status {
    const Binding* event = bound_to_emit(context, id);
    if (event == nullptr) return KH_ABSENT;
    const RecordType& type = *event->declaration->record;
    check_record(type, record, size);
    World& world = *context.world;
    world.scenes.request_event(event->index, Record(type, record, size, world.names));
    return KH_OK;
  });
}

kh_status preload(kh_context* raw, kh_name id, std::uint64_t delay) noexcept {
  return guarded(raw, permit::write, "preload", [&](Context& context) -> kh_status {
    World& world = *context.world;
    if (!world.state.loading.scene.empty()) {
      misuse("the assets of {} are still loading", quoted(world.state.loading.scene));
    }
    if (delay > limits::timer_ticks) misuse("a load may wait {} ticks", limits::timer_ticks);
    const ScenePlan* plan = world.game.scenes.find(id);
    if (plan == nullptr || plan->assets.empty() ||
        std::ranges::includes(assets_in_use(world), plan->assets)) {
      return KH_ABSENT;
    }
    world.state.loading = {world.names.text(id), world.state.tick + delay};
    world.request({Effect::Kind::update_assets});
    return KH_OK;
  });
}

/// False after a fault.
bool check_config(const Project& project, const ScenePlan& plan, Diagnostics& diagnostics) {
  const auto own = project.configs.find(plan.kit);
  if (own == project.configs.end()) misuse("there is no kit {}", quoted(plan.kit));
  for (const Member& key : plan.config.members()) {
    const Plugins& plugins = *project.plugins;
    const Location* where =
        plugins.at(key.key_location) ? &key.key_location : plugins.trace_in(key.value);
    if (where == nullptr) continue;
    auto fault =
        forbidden_config(plugins.at(*where)->id, *project.catalog.manifest(plan.kit), key.key);
    if (!fault) continue;
    fault->location = *where;
    diagnostics.add(std::move(*fault));
    return false;
  }
  Value config = own->second;
  merge_patch(config, plan.config);
  return project.catalog.manifest(plan.kit)->config.apply(
      config, fmt::format("the config of {}", plan.kit), diagnostics);
}

kh_status declare(kh_context* raw, const kh_scene_plan* given) noexcept {
  return guarded(raw, permit::compile, "declare", [&](Context& context) {
    const kh_scene_plan request = read_sized(given);
    Runtime& runtime = *context.runtime;
    Game& game = *runtime.compiling;
    checked_name(game.names, request.id, "a scene");
    std::vector<Reference> uses;
    for (std::uint64_t index = 0; index < request.uses.count; ++index) {
      const auto use = item_of<kh_use>(request.uses, index);
      uses.push_back({std::string(checked_text(use.kind)), std::string(checked_text(use.id)), {}});
    }
    ScenePlan plan{request.kind,
                   request.role,
                   {},
                   {},
                   std::string(checked_text(request.kit)),
                   located_copy(request.config, game.names),
                   request.stops_time != 0};
    if (plan.kit.empty() || plan.config.members().empty() ||
        !check_config(game.project, plan, *runtime.reports)) {
      plan.kit.clear();
    }
    game.scenes.add(request.id, plan, uses, game.project);
    note_step(context, [id = request.id, plan = std::move(plan), uses = std::move(uses)](
                           Game& variant, const Rebuild& rebuild) {
      Diagnostics unheard;
      if (!plan.kit.empty() && !check_config(variant.project, plan, unheard)) return false;
      if (rebuild.keeps_references) {
        variant.scenes.put(id, *rebuild.base->scenes.find(id));
      } else {
        variant.scenes.add(id, plan, uses, variant.project);
      }
      return true;
    });
  });
}

kh_status declare_flow(kh_context* raw, const kh_flow* given) noexcept {
  return guarded(raw, permit::compile, "declare_flow", [&](Context& context) {
    const kh_flow flow = read_sized(given);
    const Game& game = context.runtime->game;
    const auto word = [&](kh_name name) {
      return name != 0 ? Value(game.names.text(name)) : Value();
    };
    Value order = Value::list();
    for (std::uint64_t index = 0; index < flow.order.count; ++index) {
      order.push_back(word(item_of<kh_name>(flow.order, index)));
    }
    Value links = Value::list();
    for (std::uint64_t index = 0; index < flow.links.count; ++index) {
      const auto link = item_of<kh_link>(flow.links, index);
      links.push_back(Value::map(
          {{"from", word(link.from)}, {"to", word(link.to)}, {"label", checked_text(link.label)}}));
    }
    const Value declared = Value::map({{"start", word(flow.start)},
                                       {"menu", word(flow.menu)},
                                       {"loading", word(flow.loading)},
                                       {"end", word(flow.end)},
                                       {"order", order},
                                       {"links", links}});
    apply_step(context, [declared](Game& compiling) { compiling.scenes.flow = declared; });
  });
}

}  // namespace

const kh_scenes scenes_table = {sizeof(kh_scenes), create_scene, change_scene, find_scene,
                                describe_scene,    scene_stack,  raise_scene,  emit_after_changes,
                                preload,           declare,      declare_flow};

}  // namespace kithost
