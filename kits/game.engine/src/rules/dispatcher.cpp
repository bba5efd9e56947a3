#include "dispatcher.hpp"

#include <algorithm>
#include <cmath>

#include "selection.hpp"

namespace kits::game_engine {

namespace {

bool is_due(const Trigger& trigger, const RuleTick& now) {
  const double ticks = trigger.is_in_seconds ? std::round(trigger.period / now.dt) : trigger.period;
  return (now.tick + 1) % static_cast<std::int64_t>(std::clamp(ticks, 1.0, longest_delay)) == 0;
}

bool has_constants(const Trigger& trigger, const void* event) {
  for (const auto& [field, value] : trigger.constants) {
    const void* cell = static_cast<const std::byte*>(event) + field->offset;
    if (load_integer(field->type, cell) != value) return false;
  }
  return true;
}

Entity entity_in(const kh::World& world, const kh::FieldInfo* field, const void* event) {
  if (field == nullptr) return {};
  if (field->type != KH_TYPE_ENTITY) return field->load(world, event).as_entity();
  return Entity(load_as<kh_entity>(static_cast<const std::byte*>(event) + field->offset));
}

}  // namespace

Dispatcher::Dispatcher(const kh::World& world, const Program& program, Interpreter& interpreter)
    : world_(world), program_(program), interpreter_(interpreter) {
  const kh::Api& api = world.api();
  for (const auto& [event, channel] : program.channels) {
    if (event == RuleTick::Meta::id) {
      tick_channel_ = &channel;
      continue;
    }
    if (event == ActionRefused::Meta::id) refusals_ = &channel;
    channels_.push_back({this, &channel});
    api.check(api.events->listen(api.context, event, on_events, &channels_.back()));
  }
  for (const HookRule& rule : program.hooks) {
    hooks_.push_back({this, &rule});
    api.check(api.hooks->handle(api.context, rule.trigger.event.id(), rule.priority,
                                rule.is_a_plugins ? KH_ORIGIN_PLUGIN : KH_ORIGIN_GAME, on_hook,
                                &hooks_.back()));
  }
  for (const std::string& field : program.watched) {
    world.watch(field);
  }
}

kh_status Dispatcher::on_events(void* user, kh_context* /*context*/,
                                const kh_list* batch) noexcept {
  const auto& subscription = *static_cast<Subscription<Channel>*>(user);
  Dispatcher& self = *subscription.dispatcher;
  return self.world_.api().guard([&] { self.hear(*subscription.subject, *batch); });
}

void Dispatcher::hear(const Channel& channel, const kh_list& batch) {
  is_explaining_ = world_.is_explaining();
  interpreter_.is_hearing_refusal_ = &channel == refusals_;
  interpreter_.may_have_switches = batch.count == 1 || world_.has<ScriptSwitches>(kh::world_entity);
  Watchdog& watchdog = interpreter_.watchdog;
  const bool is_watched = watchdog.is_needed();
  for (std::uint64_t index = 0; index < batch.count; ++index) {
    const void* event = static_cast<const std::byte*>(batch.data) + index * batch.stride;
    is_watched ? watchdog.hear(event, [&] { dispatch(channel, event); }) : dispatch(channel, event);
  }
  interpreter_.may_have_switches = true;
  interpreter_.is_hearing_refusal_ = false;
}

kh_status Dispatcher::on_hook(void* user, kh_context* /*context*/, const kh_call* call) noexcept {
  const auto& subscription = *static_cast<Subscription<HookRule>*>(user);
  Dispatcher& self = *subscription.dispatcher;
  return self.world_.api().guard([&] { return self.decide(*subscription.subject, *call); });
}

void Dispatcher::dispatch(const Channel& channel, const void* event) {
  if (!channel.probes.empty() || channel.mirror) return dispatch_by_index(channel, event);
  try_candidates(channel.unkeyed, event, nullptr);
}

[[gnu::noinline]] void Dispatcher::dispatch_by_index(const Channel& channel, const void* event) {
  candidates_.clear();
  find_candidates(channel, event, false);
  RecordBuffer mirrored;
  if (channel.mirror) {
    channel.mirror->reflect(event, mirrored);
    find_candidates(channel, mirrored.bytes, true);
  }
  if (candidates_.empty()) return;
  if (!std::ranges::is_sorted(candidates_)) std::ranges::sort(candidates_);
  try_candidates(candidates_, event, mirrored.bytes);
}

void Dispatcher::try_candidates(std::span<const Candidate> candidates, const void* event,
                                const void* mirrored) {
  ++serial_;
  const Neighbours::Lease lease(interpreter_.neighbours_);
  // A rule runs once, however many of its triggers fit, unless the other side is another self.
  const Candidate* fired = nullptr;
  Entity fired_for;
  for (const Candidate& candidate : candidates) {
    const Trigger& trigger = program_.triggers[candidate.trigger];
    if (trigger.period != 0 && !is_due(trigger, *static_cast<const RuleTick*>(event))) continue;
    const void* seen = candidate.is_mirrored ? mirrored : event;
    if (!has_constants(trigger, seen)) continue;
    const Entity self = trigger.is_two_sided && trigger.self != nullptr
                            ? trigger.self->load(world_, seen).as_entity()
                            : Entity();
    const bool has_run = fired != nullptr && fired->rule == candidate.rule;
    if (has_run && (fired->is_mirrored || !candidate.is_mirrored || !self || self == fired_for))
      continue;
    const bool has_fired =
        trigger.is_direct
            ? interpreter_.run_for_one(trigger, seen, entity_in(world_, trigger.subject, seen),
                                       entity_in(world_, trigger.actor, seen), cause_of(trigger))
            : fire(trigger, seen);
    if (!has_fired) continue;
    fired = &candidate;
    fired_for = self;
  }
}

void Dispatcher::find_candidates(const Channel& channel, const void* event, bool is_mirrored) {
  for (const Channel::Probe& probe : channel.probes) look_up(probe, event, is_mirrored);
  for (const Candidate& each : channel.unkeyed) add_candidate(each.trigger, is_mirrored);
}

void Dispatcher::add_candidate(std::uint32_t index, bool is_mirrored) {
  const Trigger& trigger = program_.triggers[index];
  if (!is_mirrored || trigger.is_two_sided)
    candidates_.push_back({trigger.rule, is_mirrored, index});
}

void Dispatcher::look_up(const Channel::Probe& probe, const void* event, bool is_mirrored) {
  const auto add = [&](std::uint64_t key) {
    const auto found = probe.triggers.find(key);
    if (found == probe.triggers.end()) return;
    for (const std::uint32_t index : found->second) add_candidate(index, is_mirrored);
  };
  const Value value = probe.field->load(world_, event);
  if (probe.by == Channel::Probe::By::value) {
    return add(value.is_name() ? value.raw().as.name
                               : static_cast<std::uint64_t>(value.as_integer()));
  }
  if (probe.by == Channel::Probe::By::name) return add(world_.name_of(value.as_entity()).hash());
  const std::optional<Instance> instance = world_.find<Instance>(value.as_entity());
  if (!instance) return;
  if (probe.by == Channel::Probe::By::archetype) return add(instance->archetype.hash());
  for (const Name tag : instance->tags) add(tag.hash());
}

bool Dispatcher::fire(const Trigger& trigger, const void* event) {
  if (trigger.author == 0) return fire_for_selves(trigger, event);
  bool has_fired = false;
  const bool is_off = interpreter_.watchdog.run_as(
      trigger.author, trigger.source, [&] { has_fired = fire_for_selves(trigger, event); });
  if (is_off && is_explaining_) {
    world_.explain(
        trigger.source,
        kh::format("{} tried this rule: it is switched off for a mistake", trigger.event.name()));
  }
  return has_fired;
}

bool Dispatcher::fire_for_selves(const Trigger& trigger, const void* event) {
  const Rule& rule = *trigger.its_rule;
  const Scope& scope = rule.scope;
  const auto entity_at = [&](const kh::FieldInfo* field) {
    return entity_in(world_, field, event);
  };
  if (trigger.self != nullptr) {
    const Entity self = entity_at(trigger.self);
    return self && (scope.on.empty() || is_selected(world_, scope.on, self)) &&
           fire_for(trigger, event, self);
  }
  if (scope.on.empty()) return fire_for(trigger, event, entity_at(trigger.subject));

  const Entity scene = trigger.scene != nullptr
                           ? world_.scene(world_.node(trigger.scene->load(world_, event)).as_name())
                           : Entity();
  selves_.clear();
  const std::size_t scanned =
      select_entities(world_, scope.on, scope.is_everywhere, scene, selves_);
  interpreter_.watchdog.charge(scanned / budget::scanned_per_step + selves_.size());
  if (!rule.callback && trigger.subject == nullptr && !trigger.is_for_that_scene) {
    return interpreter_.run_for_crowd(trigger, event, selves_, entity_at(trigger.actor),
                                      cause_of(trigger));
  }
  bool has_fired = false;
  for (const Entity each : selves_) {
    const Entity home = world_.scene_of(each);
    if (!world_.alive(each) || (trigger.is_for_that_scene && home && home != scene)) continue;
    // A scene's script is about what happens in it.
    const bool is_scene = trigger.subject != nullptr && world_.scene_info(each).has_value();
    const Entity self = is_scene ? entity_at(trigger.subject) : each;
    if (is_scene && world_.scene_of(self) && world_.scene_of(self) != each) continue;
    has_fired = fire_for(trigger, event, self) || has_fired;
  }
  return has_fired;
}

bool Dispatcher::fire_for(const Trigger& trigger, const void* event, Entity self) {
  const Rule& rule = *trigger.its_rule;
  const Entity actor = entity_in(world_, trigger.actor, event);
  if (!rule.callback)
    return interpreter_.run_for_one(trigger, event, self, actor, cause_of(trigger));
  Interpreter::Frame frame(interpreter_, rule.scope, self, actor);
  if (!interpreter_.matches(trigger, event, rule.source)) return false;
  struct {
    std::uint32_t token;
    Entity self;
    Entity actor;
    std::int64_t serial;
  } args{rule.token, frame.self, interpreter_.actor_of(actor), serial_};
  const kh_call request{
      sizeof(kh_call), &args, sizeof args, 0, args.self.handle(), args.actor.handle(),
      KH_ORIGIN_GAME,  0};
  kh_outcome outcome{sizeof(kh_outcome), nullptr, 0, 0, {}};
  const kh::Api& api = world_.api();
  interpreter_.neighbours_.forget();
  api.check(api.calls->call(api.context, *rule.callback, &request, &outcome));
  return true;
}

kh_status Dispatcher::decide(const HookRule& rule, const kh_call& call) {
  Watchdog& watchdog = interpreter_.watchdog;
  if (watchdog.is_off(rule.author)) return KH_OK;
  const Trigger& trigger = rule.trigger;
  const auto entity_at = [&](const kh::FieldInfo* field, kh_entity otherwise) {
    return field != nullptr ? field->load(world_, call.args).as_entity() : Entity(otherwise);
  };
  const Interpreter::Frame frame(interpreter_, rule.scope, entity_at(trigger.self, call.self),
                                 entity_at(trigger.actor, call.actor));
  if (!interpreter_.matches(trigger, call.args, rule.source)) return KH_OK;
  const std::string subject =
      world_.is_explaining() ? kh::format("{} tried this hook", trigger.event.name()) : "";
  if (!interpreter_.decide(rule.condition, subject)) return KH_OK;
  if (rule.author != 0 && trigger.event.id() == EngineSceneChange::Meta::id &&
      watchdog.is_in_scene_loop()) {
    // A hook may not write, so an event switches it off.
    const auto found = std::ranges::find(hooks_, &rule, &Subscription<HookRule>::subject);
    world_.emit(HookLoop{static_cast<std::uint32_t>(found - hooks_.begin())});
    return KH_OK;
  }
  if (!subject.empty())
    world_.explain(rule.source, subject + (rule.cancels ? ": it cancels" : ": it applies"));

  const kh::Api& api = world_.api();
  RecordBuffer changed;
  try {
    for (const Argument& change : rule.changes) {
      interpreter_.store(trigger.event, change, changed.bytes);
      // The host checks a verb's arguments, but not what a handler stores.
      if (trigger.event.fits(world_, *change.field, change.field->load(world_, changed.bytes)))
        continue;
      throw Fault{refusals::bad_value, api.last_error()};
    }
  } catch (const Fault& fault) {
    interpreter_.warn(rule.source["set"], fault);
    return KH_OK;
  }
  for (const Argument& change : rule.changes) {
    api.check(api.hooks->change(api.context, trigger.event.index_of(*change.field),
                                changed.bytes + change.field->offset));
  }
  if (rule.waiting) world_.emit(interpreter_.suspend(rule.waiting));
  if (!rule.cancels) return KH_OK;
  const std::string reason = interpreter_.resolve_text(rule.reason, {frame.self, frame.actor});
  return api.calls->refuse(api.context, refusals::cancelled.hash(), kh::Text(reason).raw());
}

}  // namespace kits::game_engine
