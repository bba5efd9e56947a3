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

}  // namespace

Dispatcher::Dispatcher(const kh::World& world, const Program& program, Interpreter& interpreter)
    : world_(world), program_(program), interpreter_(interpreter) {
  const kh::Api& api = world.api();
  for (const auto& [event, channel] : program.channels) {
    if (event == RuleTick::Meta::id) {
      tick_channel_ = &channel;
      continue;
    }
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
  return self.world_.api().guard([&] {
    for (std::uint64_t index = 0; index < batch->count; ++index) {
      self.dispatch(*subscription.subject,
                    static_cast<const std::byte*>(batch->data) + index * batch->stride);
    }
  });
}

kh_status Dispatcher::on_hook(void* user, kh_context* /*context*/, const kh_call* call) noexcept {
  const auto& subscription = *static_cast<Subscription<HookRule>*>(user);
  Dispatcher& self = *subscription.dispatcher;
  return self.world_.api().guard([&] { return self.decide(*subscription.subject, *call); });
}

void Dispatcher::dispatch(const Channel& channel, const void* event) {
  candidates_.clear();
  find_candidates(channel, event, false);
  RecordBuffer mirrored;
  if (channel.mirror) {
    channel.mirror->reflect(event, mirrored);
    find_candidates(channel, mirrored.bytes, true);
  }
  if (candidates_.empty()) return;
  if (!std::ranges::is_sorted(candidates_)) std::ranges::sort(candidates_);

  ++serial_;
  const Neighbours::Lease lease(interpreter_.neighbours_);
  interpreter_.is_hearing_refusal_ =
      program_.triggers[candidates_.front().trigger].event.id() == ActionRefused::Meta::id;
  // A rule runs once, however many of its triggers fit, unless the other side is another self.
  const Candidate* fired = nullptr;
  Entity fired_for;
  for (const Candidate& candidate : candidates_) {
    const Trigger& trigger = program_.triggers[candidate.trigger];
    if (trigger.period != 0 && !is_due(trigger, *static_cast<const RuleTick*>(event))) continue;
    const void* seen = candidate.is_mirrored ? mirrored.bytes : event;
    const Entity self = trigger.is_two_sided && trigger.self != nullptr
                            ? load_field(world_, *trigger.self, seen).as_entity()
                            : Entity();
    const bool has_run = fired != nullptr && fired->rule == candidate.rule;
    if (has_run && (fired->is_mirrored || !candidate.is_mirrored || !self || self == fired_for))
      continue;
    if (!fire(trigger, seen)) continue;
    fired = &candidate;
    fired_for = self;
  }
  interpreter_.is_hearing_refusal_ = false;
}

void Dispatcher::find_candidates(const Channel& channel, const void* event, bool is_mirrored) {
  for (const Channel::Probe& probe : channel.probes) look_up(probe, event, is_mirrored);
  add_candidates(channel.unkeyed, is_mirrored);
}

void Dispatcher::add_candidates(const std::vector<std::uint32_t>& triggers, bool is_mirrored) {
  for (const std::uint32_t index : triggers) {
    const Trigger& trigger = program_.triggers[index];
    if (!is_mirrored || trigger.is_two_sided)
      candidates_.push_back({trigger.rule, is_mirrored, index});
  }
}

void Dispatcher::look_up(const Channel::Probe& probe, const void* event, bool is_mirrored) {
  const auto add = [&](std::uint64_t key) {
    const auto found = probe.triggers.find(key);
    if (found != probe.triggers.end()) add_candidates(found->second, is_mirrored);
  };
  const Value value = load_field(world_, *probe.field, event);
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
  const Scope& scope = program_.rules[trigger.rule].scope;
  const auto entity_at = [&](const kh_field* field) {
    return field != nullptr ? load_field(world_, *field, event).as_entity() : Entity();
  };
  if (trigger.self != nullptr) {
    const Entity self = entity_at(trigger.self);
    return self && (scope.on.empty() || is_selected(world_, scope.on, self)) &&
           fire_for(trigger, event, self);
  }
  if (scope.on.empty()) return fire_for(trigger, event, entity_at(trigger.subject));

  const Entity scene =
      trigger.scene != nullptr
          ? world_.scene(world_.node(load_field(world_, *trigger.scene, event)).as_name())
          : Entity();
  selves_.clear();
  bool has_fired = sweep(trigger, event);
  if (!has_fired) select_entities(world_, scope.on, scope.is_everywhere, scene, selves_);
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

bool Dispatcher::sweep(const Trigger& trigger, const void* event) {
  const Rule& rule = program_.rules[trigger.rule];
  if (!rule.sweep || trigger.scene != nullptr || world_.is_explaining() ||
      !interpreter_.is_enabled(rule.script)) {
    return false;
  }
  const auto is_constant = [](const Test& test) {
    return test.operand.op == Expression::Op::constant;
  };
  for (const Match& match : trigger.matches) {
    if (!std::ranges::all_of(match.tests, is_constant)) return false;
  }
  const Interpreter::Frame frame(interpreter_, rule.scope, {}, {});
  interpreter_.neighbours_.forget();
  return matches(trigger, event, rule.source) && sweeper_.run(world_, interpreter_, rule, selves_);
}

bool Dispatcher::fire_for(const Trigger& trigger, const void* event, Entity self) {
  const Rule& rule = program_.rules[trigger.rule];
  const Entity actor =
      trigger.actor != nullptr ? load_field(world_, *trigger.actor, event).as_entity() : Entity();
  Interpreter::Frame frame(interpreter_, rule.scope, self, actor);
  if (!matches(trigger, event, rule.source)) return false;
  if (!rule.callback) {
    interpreter_.run_rule(rule, trigger.event.name());
    return true;
  }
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

bool Dispatcher::matches(const Trigger& trigger, const void* record, const Node& where) {
  Interpreter::Frame& frame = *interpreter_.frame();
  frame.has_event = true;
  for (const auto& [slot, field] : trigger.loads) frame[slot] = load_field(world_, *field, record);
  try {
    return std::ranges::all_of(trigger.matches, [&](const Match& match) {
      const Value value = load_field(world_, *match.field, record);
      return match.selectors.empty() ? interpreter_.passes(match.tests, value)
                                     : is_selected(world_, match.selectors, value.as_entity());
    });
  } catch (const Fault& fault) {
    interpreter_.warn(where, fault);
    return false;
  }
}

kh_status Dispatcher::decide(const HookRule& rule, const kh_call& call) {
  const Trigger& trigger = rule.trigger;
  const auto entity_at = [&](const kh_field* field, kh_entity otherwise) {
    return field != nullptr ? load_field(world_, *field, call.args).as_entity() : Entity(otherwise);
  };
  const Interpreter::Frame frame(interpreter_, rule.scope, entity_at(trigger.self, call.self),
                                 entity_at(trigger.actor, call.actor));
  if (!matches(trigger, call.args, rule.source)) return KH_OK;
  const std::string subject =
      world_.is_explaining() ? std::string(trigger.event.name()) + " tried this hook" : "";
  if (!interpreter_.decide(rule.condition, subject)) return KH_OK;
  if (!subject.empty())
    world_.explain(rule.source, subject + (rule.cancels ? ": it cancels" : ": it applies"));

  const kh::Api& api = world_.api();
  RecordBuffer changed;
  try {
    for (const Argument& change : rule.changes) {
      interpreter_.store(trigger.event, change, changed.bytes);
      // The host checks a verb's arguments, but not what a handler stores.
      if (trigger.event.fits(world_, *change.field,
                             load_field(world_, *change.field, changed.bytes)))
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
