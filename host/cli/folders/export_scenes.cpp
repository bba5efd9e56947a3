#include "folders/export_scenes.hpp"

#include <algorithm>
#include <optional>

#include "editing/scene_reports.hpp"
#include "manifest/contracts.hpp"
#include "runtime/world.hpp"

namespace kithost::cli {
namespace {

Session start_for_export(Invocation& invocation, const GamePtr& game) {
  return Session(game, {.crash_context = &invocation.crash_context, .uses_slots = false});
}

bool holds_scene(const Session& world, std::string_view id) {
  return world.world().state.store.scene_named(id) != 0;
}

/// Whether the kit that provides scenes fills those that it finds empty, as it does after an
/// update.
bool fills_empty_scenes(const Game& game) {
  const Declaration* kind = find_scene_kind(game.catalog().manifests());
  return kind != nullptr && std::ranges::any_of(game.kits, [&](const LoadedKit& kit) {
           return kit.id() == kind->kit && kit.code.reconcile != nullptr;
         });
}

/// One more new world, in which these scenes are made as well, but are not entered.
Session make_scenes(Invocation& invocation, const GamePtr& game,
                    const std::vector<std::string_view>& ids) {
  Session session = start_for_export(invocation, game);
  World& world = session.stepper().running();
  run_guarded(world, [&] {
    for (const std::string_view id : ids) world.scenes.create(world.names.intern(id));
    Update nothing;
    world.reconcile(nothing);
    world.settle();
  });
  return session;
}

/// For any other kit, a scene exists only in a game that starts there.
Value entities_on_starting_in(Invocation& invocation, const Project& project,
                              const std::string& scene) {
  const GameOptions options{invocation.kit_paths(),
                            config_to_start_in(project.catalog.manifests(), scene), true};
  Diagnostics faults;
  const GamePtr game =
      invocation.host().open(project.folder, options, faults, &invocation.crash_context);
  if (!game) throw Error(faults);
  const Session entered = start_for_export(invocation, game);
  return holds_scene(entered, scene) ? select_entities(entered.world(), {.scene = scene})
                                     : Value::list();
}

}  // namespace

Value describe_exported_scenes(Invocation& invocation, const Session& world, const Value& report) {
  // A scene that is made afresh on each entry is in no new world.
  std::vector<std::string_view> missing;
  for (const Value& scene : report["scenes"].items()) {
    if (!scene["file"].is_null() && !holds_scene(world, scene["id"].as_text()))
      missing.push_back(scene["id"].as_text());
  }
  std::optional<Session> filled;
  if (!missing.empty() && fills_empty_scenes(world.world().game))
    filled.emplace(make_scenes(invocation, world.world().authored_game(), missing));

  const auto entities_in = [&](const std::string& id) {
    if (holds_scene(world, id)) return select_entities(world.world(), {.scene = id});
    if (filled && holds_scene(*filled, id)) return select_entities(filled->world(), {.scene = id});
    return entities_on_starting_in(invocation, world.project(), id);
  };
  Value scenes = Value::list();
  for (Value scene : report["scenes"].items()) {
    const bool is_implicit = scene["file"].is_null();
    scene.erase("file");
    scene.set("entities",
              is_implicit ? Value::list() : entities_in(std::string(scene["id"].as_text())));
    scenes.push_back(std::move(scene));
  }
  return scenes;
}

}  // namespace kithost::cli
