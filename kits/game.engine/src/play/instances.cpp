// The verbs that make, use and change instances.

#include <algorithm>

#include "../engine.hpp"
#include "../rules/selection.hpp"
#include "population.hpp"

namespace kits::game_engine {
namespace {

kh::Refusal not_an_instance(const kh::World& world, Entity entity) {
  return kh::refuse(refusals::not_an_instance,
                    kh::format("{} is not an instance; say which is meant with `target`",
                               show(world, entity, &world)));
}

double side_of(const Blueprint& blueprint, std::string_view path) {
  const auto fact = blueprint.facts.find(path);
  return fact != blueprint.facts.end() ? fact->second.value.as_real() : 1;
}

}  // namespace

kh::Result<Entity> Engine::spawn(const Spawn& args, const kh::Call& call) {
  const auto yaw = call.given<Spawn::Field::yaw>() ? std::optional(args.yaw) : std::nullopt;
  // By default it goes where its maker is, which for a script of the world's is where play is.
  const auto spot =
      choose_spot({scene_around(call.self), {}}, args.place, args.at, yaw, args.scene, call);
  if (spot.refused()) return spot.refusal();
  const Entity scene = spot->scene ? spot->scene : kh::world_entity;

  const std::string_view id = world.view(args.id);
  if (would_be_misread(id)) {
    return kh::refuse(refusals::bad_value,
                      kh::format("{:?} cannot name an entity, since paths would misread it", id));
  }
  const bool is_worlds = scene == kh::world_entity;
  const Entity namesake =
      id.empty() ? Entity()
                 : world.entity(
                       (is_worlds ? "" : world.text(world.scene_info(scene)->id) + "/").append(id));
  if (namesake && (!is_worlds || !world.scene_of(namesake))) {
    return kh::refuse(refusals::name_taken,
                      kh::format("there is an entity named {:?} there already", id));
  }

  Blueprint blueprint = shared().archetypes.at(args.archetype);
  blueprint.id = args.id;
  if (!args.at.empty() || !args.place.view().empty() || args.yaw != 0)
    blueprint.transform = spot->pose;
  for (const auto& [field, value] : world.node(args.set).members()) {
    if (const auto objection =
            blueprint.set(world, shared().typed, std::string(field.as_text()), value)) {
      return kh::refuse(refusals::bad_value, with_hint(objection->message, objection->hint));
    }
  }
  BeforeSpawn hook{.archetype = args.archetype,
                   .kind = blueprint.kind,
                   .scene = world.scene_id(scene),
                   .placed = blueprint.transform.has_value(),
                   .x = spot->pose.x,
                   .y = spot->pose.y,
                   .width = side_of(blueprint, "game.engine.size.width"),
                   .height = side_of(blueprint, "game.engine.size.height")};
  if (const auto verdict = world.ask(hook); verdict.refused()) return verdict.refusal();
  const Entity made = Population::spawn(world, shared(), blueprint, scene);
  interpreter_->watchdog.note_spawn(made, args.archetype, call.self);
  return made;
}

kh::Result<> Engine::despawn(const Despawn& args) {
  if (args.target == kh::world_entity || world.scene_info(args.target)) {
    return kh::refuse(
        refusals::not_allowed,
        "the world and its scenes cannot be despawned; say what is meant with `target`");
  }
  world.emit(Despawned{args.target, world.name_of(args.target),
                       world.find<Instance>(args.target).value_or(Instance()).archetype});
  world.despawn(args.target);
  return {};
}

kh::Result<> Engine::interact(const Interact& args, const kh::Call& call) {
  const bool is_visible = world.find<Instance>(args.target).value_or(Instance()).visible;
  if (!is_visible || !is_running(world, args.target)) {
    return kh::refuse(refusals::out_of_reach,
                      game_engine::show(world, args.target, &world) +
                          (is_visible ? " is in a scene that is not running" : " is hidden"));
  }
  BeforeInteract hook{args.target, call.actor};
  if (auto verdict = world.ask(hook, {args.target, call.actor, call.origin, call.sender});
      verdict.refused())
    return verdict;
  world.emit(InteractEvent{args.target, call.actor});
  grant_gifts(args.target, call.actor);
  return {};
}

// All or none, so that what does not fit in the bag is still there to be had later.
void Engine::grant_gifts(Entity giver, Entity taker) const {
  const std::optional<Gives> gives = world.find<Gives>(giver);
  const auto exchange = gives ? Signature::find(world, KH_KIND_VERB, "exchange") : std::nullopt;
  const kh::FieldInfo* field = exchange ? exchange->field("give") : nullptr;
  if (field == nullptr) return;
  std::map<std::string_view, std::int64_t> counts;
  for (const auto& [item, count] : gives->items) counts[world.view(item)] += count;
  RecordBuffer args;
  exchange->fill_defaults(args.bytes);
  const kh::Api& api = world.api();
  kh_outcome outcome{sizeof(kh_outcome), nullptr, 0, 0, {}};
  const kh_call request{sizeof(kh_call),
                        args.bytes,
                        exchange->record().record_size,
                        ~(std::uint64_t{1} << exchange->index_of(*field)),
                        giver.handle(),
                        taker.handle(),
                        KH_ORIGIN_GAME,
                        0};
  if (!exchange->convert(world, *field, world.make_map({counts.begin(), counts.end()}),
                         args.bytes)) {
    world.emit(
        ActionRefused{world.name("exchange"), refusals::bad_value, api.last_error(), giver, taker});
  } else if (api.check(api.calls->call(api.context, exchange->id(), &request, &outcome))) {
    world.remove<Gives>(giver);
  } else {
    world.emit(ActionRefused{world.name("exchange"), Name::from_hash(outcome.code),
                             kh::Text(outcome.message), giver, taker});
  }
}

// By path, so that `state` triggers hear of it.
kh::Result<> Engine::change_instance(Entity target, Name field, const Value& value) {
  if (!world.has<Instance>(target)) return not_an_instance(world, target);
  const kh::Path path = world.path("self." + world.text(field));
  if (are_equal(world, world.value_at(path, target), value)) return {};
  world.set(path, value, target);
  world.emit(InstanceChange{target, field});
  return {};
}

kh::Result<> Engine::set_solid(const SetSolid& args) {
  return change_instance(args.target, names::solid, args.solid);
}
kh::Result<> Engine::show(const Show& args) {
  return change_instance(args.target, names::visible, true);
}
kh::Result<> Engine::hide(const Hide& args) {
  return change_instance(args.target, names::visible, false);
}

kh::Result<> Engine::set_talk(const SetTalk& args) {
  const Node dialogues = world.documents_of("dialogue");
  const std::string_view id = world.view(args.dialogue);
  if (args.dialogue && !dialogues[id].exists()) {
    return kh::refuse(refusals::no_such_dialogue,
                      with_hint(kh::format("there is no dialogue {:?}", id),
                                hint_for(world, id, keys_of(dialogues))));
  }
  return change_instance(args.target, names::talk, args.dialogue);
}

kh::Result<> Engine::play_clip(const PlayClip& args) {
  const std::optional<Instance> instance = world.find<Instance>(args.target);
  if (!instance) return not_an_instance(world, args.target);
  const Words none;
  const auto archetype = shared().archetypes.find(instance->archetype);
  const Words& shared_clips =
      archetype != shared().archetypes.end() ? archetype->second.clips : none;
  const Name sprite =
      shared().own_sprite ? world.value_at(*shared().own_sprite, args.target).as_name() : Name();
  const auto own = shared().sprite_clips.find(sprite);
  const Words& clips = own != shared().sprite_clips.end() ? own->second : shared_clips;
  const std::string_view clip = world.view(args.clip);
  if (std::ranges::count(clips, clip) == 0 && std::ranges::count(shared_clips, clip) == 0) {
    return kh::refuse(refusals::no_such_clip,
                      with_hint(kh::format("{} has no clip {:?}",
                                           game_engine::show(world, args.target, &world), clip),
                                hint_for(world, clip, clips)));
  }
  const Instance::Ref playing = world.edit<Instance>(args.target);
  playing.clip = args.clip;
  playing.clipSince = static_cast<std::int64_t>(world.tick().number);
  world.emit(ClipPlay{args.target, args.clip});
  return {};
}

kh::Result<> Engine::stop_clip(const StopClip& args) {
  if (!world.has<Instance>(args.target)) return not_an_instance(world, args.target);
  world.edit<Instance>(args.target).clip = Name();
  return {};
}

kh::Result<> Engine::set_component(const SetComponent& args) {
  const kh::Api& api = world.api();
  const auto component = Signature::find(world, KH_KIND_COMPONENT, args.component.view());
  if (!component) return kh::refuse(refusals::no_such_component, api.last_error());
  const kh_id id = component->id();
  if (id == ScriptSwitches::Meta::id) interpreter_->may_have_switches = true;
  if (component->manifest(world)["readOnly"].as_bool()) {
    return kh::refuse(refusals::bad_value, kh::format("{} is for {} alone to change",
                                                      component->name(), component->kit()));
  }
  const kh_entity target = args.target.handle();
  RecordBuffer record;
  component->fill_defaults(record.bytes);
  std::vector<Write> writes;
  for (const auto& [key, value] : world.node(args.fields).members()) {
    const kh::FieldInfo* field = component->field(key.as_text());
    if (field == nullptr) {
      const auto [message, hint] = lacks(world, *component, key.as_text());
      return kh::refuse(refusals::bad_value, with_hint(message, hint));
    }
    if (!component->convert(world, *field, value, record.bytes))
      return kh::refuse(refusals::bad_value, api.last_error());
    writes.push_back(
        {world.path("self." + component->qualified_name().append(".").append(key.as_text())),
         args.target, value, key.as_text()});
  }
  // One that it has already is set by path, so that `state` triggers hear of it.
  kh_row row;
  if (!args.remove && api.check(api.components->read(api.context, target, id, &row)))
    return try_writes(world, writes);
  const kh_status status = args.remove ? api.components->remove(api.context, target, id)
                                       : api.components->add(api.context, target, id, record.bytes,
                                                             component->record().record_size);
  if (status == KH_MISUSE) return kh::refuse(refusals::bad_value, reason_for_misuse(world));
  api.check(status);
  return {};
}

bool Engine::exists(const Exists& args) const { return static_cast<bool>(world.entity(args.name)); }

bool Engine::has_tag(const HasTag& args) const {
  return is_selected(world, {{Selector::Kind::tag, args.tag, {}, {}}}, args.target);
}

}  // namespace kits::game_engine
