// The interpreter's actions.

#include <algorithm>
#include <cmath>

#include "interpreter.hpp"
#include "selection.hpp"

namespace kits::game_engine {

void Interpreter::report_stop(const Action& action) {
  const bool is_write = action.kind == Action::Kind::set || action.kind == Action::Kind::add;
  const std::string_view verb = !is_write                          ? action.call.callee.name()
                                : action.kind == Action::Kind::set ? "set_state"
                                                                   : "add_state";
  if (world_.is_explaining()) {
    world_.explain(action.source,
                   world_.format("{} was refused ({}), so the rest did not run: {}",
                                 verb.empty() ? "an action" : verb, stop.code, stop.message));
  }
  // A rule that hears a refusal and causes one would never come to rest.
  if (is_hearing_refusal_ || attempts_ != 0) return;
  world_.emit(ActionRefused{world_.name(verb), stop.code, stop.message, frame_->self,
                            actor_of(frame_->actor)});
}

bool Interpreter::perform(const Action& action) {
  switch (action.kind) {
    case Action::Kind::verb: return call_verb(action.call);
    case Action::Kind::let: let(action); return true;
    case Action::Kind::attempt: return attempt(action);
    case Action::Kind::give_back: frame_->returned = hold(*action.operand); return true;
    case Action::Kind::nearest:
    case Action::Kind::within: search(action); return true;
    case Action::Kind::branch:
      return run(decide(action.condition) ? action.then : action.otherwise);
    case Action::Kind::for_each: return action.operand ? for_each_item(action) : for_each(action);
    case Action::Kind::set:
    case Action::Kind::add: assign(action); return true;
    case Action::Kind::delay: delay(action); return true;
    case Action::Kind::emit: {
      RecordBuffer buffer;
      const kh::Api& api = world_.api();
      const Signature& event = action.call.callee;
      api.check(api.events->emit(api.context, event.id(), lay_out(action.call, buffer),
                                 event.record().record_size));
      return true;
    }
    case Action::Kind::call: return call(action);
  }
  return true;
}

// Not through the host, so that a refusal inside stops the caller too.
bool Interpreter::call(const Action& action) {
  RecordBuffer buffer;
  const auto& args = *static_cast<const Call*>(lay_out(action.call, buffer));
  frame_->cells = nullptr;
  Value result;
  const bool finished =
      call_script(args.script, args.target, world_.node(args.with),
                  {frame_->self, frame_->actor, frame_->origin, frame_->sender}, &result);
  const std::optional<std::uint32_t> kept = action.call.result_slot;
  if (!program_.scripts.at(args.script).returns) {
    if (kept) (*frame_)[*kept] = finished;
    return finished || kept;
  }
  if (kept) (*frame_)[*kept] = result;
  if (const auto latest = frame_->scope.result_slot) (*frame_)[*latest] = result;
  return finished;
}

bool Interpreter::for_each(const Action& action) {
  Frame& frame = *frame_;
  const Entity self = frame.self;
  const std::size_t first = selected_.size();
  const std::size_t scanned = select_entities(world_, action.selectors, frame.scope.is_everywhere,
                                              world_.scene_of(self), selected_);
  const std::size_t last = selected_.size();
  watchdog.charge(scanned / budget::scanned_per_step + (last - first));
  if (!action.slot) frame.cells = nullptr;
  bool went_on = true;
  for (std::size_t index = first; went_on && !frame.returned && index < last; ++index) {
    const Entity each = selected_[index];
    if (!world_.alive(each)) continue;
    if (action.slot) {
      frame[*action.slot] = each;
    } else {
      frame.self = each;
    }
    went_on = !watchdog.is_halted() && (!holds(action.condition) || run(action.then));
  }
  frame.self = self;
  selected_.resize(first);
  return went_on;
}

void Interpreter::delay(const Action& action) {
  const auto rate = static_cast<std::int64_t>(action.is_in_seconds ? world_.next_tick_rate() : 1);
  const double ticks =
      calculate(world_, Expression::Op::multiply, evaluate(action.duration), rate).as_real();
  if (ticks > longest_delay) throw Fault{refusals::bad_value, "a delay may be 2^53 ticks"};
  // Its scene owns it rather than self, so that it still runs after `despawn`.
  const Entity scene = action.waits_with_scene ? *frame_->home : Entity();
  const Resume waiting = suspend(action.waiting);
  const kh::Timer timer =
      world_.emit_after(static_cast<std::uint64_t>(std::max(std::round(ticks), 1.0)), waiting,
                        {.owner = world_.alive(scene) ? scene : Entity()});
  watchdog.note_delay(timer, waiting);
}

Resume Interpreter::suspend(Name block) {
  std::vector<std::pair<kh::Text, Value>> locals;
  std::vector<std::pair<kh::Text, Value>> entities;
  for (std::size_t slot = 0; slot < frame_->scope.locals.size(); ++slot) {
    const Value& value = (*frame_)[slot];
    if (!value.is_null())
      (value.is_entity() ? entities : locals).emplace_back(frame_->scope.locals[slot], value);
  }
  const auto map_of = [&](const auto& members) {
    return members.empty() ? Value() : Value(world_.make_map(members));
  };
  return {block,          frame_->self,
          frame_->actor,  frame_->home.value_or(world_.scene_of(frame_->self)),
          map_of(locals), map_of(entities)};
}

void Interpreter::resume(const Resume& waiting) {
  constexpr std::uint64_t ticks_between_tries = 64;
  if (world_.is_parked(waiting.self)) {
    world_.emit_after(ticks_between_tries, waiting);
    return;
  }
  const auto found = program_.waiting.find(program_.waiting_names.successor(world_, waiting.block));
  if (found == program_.waiting.end()) {
    // Its script may be a mod's, and come back.
    const std::string_view name = world_.view(waiting.block);
    warn({}, {{},
              kh::format("the actions that wait in {:?} are gone, and will run if they return",
                         name.substr(0, name.find('|')))});
    world_.emit_after(ticks_between_tries, waiting);
    return;
  }
  if (watchdog.is_off(found->second.author)) return;
  Frame frame(*this, *found->second.scope, waiting.self, waiting.actor);
  frame.home = waiting.scene;
  for (std::size_t slot = 0; slot < frame.scope.locals.size(); ++slot) {
    const std::string& name = frame.scope.locals[slot];
    const Node entity = world_.node(waiting.entities)[name];
    frame[slot] =
        entity.is_null() ? Value(world_.node(waiting.locals)[name]) : Value(entity.as_entity());
  }
  if (!watchdog.is_needed()) {
    run(found->second.block);
    return;
  }
  watchdog.hear(&waiting, [&] { run(found->second.block); });
}

bool Interpreter::call_script(Name id, Entity target, const Node& with, const kh::Call& caller,
                              Value* returned) {
  constexpr std::size_t deepest = 32;
  const auto found = program_.scripts.find(id);
  if (found == program_.scripts.end() || found->second.callable.empty()) {
    throw Fault{refusals::not_callable,
                world_.format("{:?} is not a script with a rule that has no `when`", id)};
  }
  const Script& script = found->second;
  for (const std::string& key : keys_of(with)) {
    if (std::ranges::count(script.params, key) != 0) continue;
    throw Fault{refusals::bad_value, with_hint(world_.format("{} has no parameter {:?}", id, key),
                                               hint_for(world_, key, script.params))};
  }
  if (call_depth_ == deepest) {
    throw past_limit(
        world_.format("scripts call each other {} deep; does {} call itself?", deepest, id),
        refusals::not_callable);
  }
  constexpr std::size_t most_calls = 100'000;
  nested_calls_ = call_depth_ == 0 ? 0 : nested_calls_ + 1;
  if (nested_calls_ > most_calls) {
    throw past_limit(
        world_.format("one call has led to {} more; does {} call itself?", most_calls, id),
        refusals::not_callable);
  }
  std::vector<Entity> selves;
  if (target || script.on.empty() || is_selected(world_, script.on, caller.self)) {
    selves.push_back(target ? target : caller.self);
  } else {
    const bool is_everywhere = program_.rules[script.callable.front()].scope.is_everywhere;
    const std::size_t scanned =
        select_entities(world_, script.on, is_everywhere, world_.scene_of(caller.self), selves);
    watchdog.charge(scanned / budget::scanned_per_step + selves.size());
  }
  const std::string_view cause = world_.is_explaining() ? "call" : "";
  ++call_depth_;
  bool has_returned = false;
  const auto run_all = [&](Entity self) {
    return std::ranges::all_of(script.callable, [&](std::uint32_t index) {
      if (has_returned) return true;
      const Rule& rule = program_.rules[index];
      Frame frame(*this, rule.scope, self, caller.actor);
      frame.origin = caller.origin;
      frame.sender = caller.sender;
      for (std::size_t slot = 0; slot < script.params.size(); ++slot)
        frame[slot] = with[script.params[slot]];
      const bool has_finished = run_rule(rule, cause);
      has_returned = frame.returned.has_value();
      if (has_returned && returned != nullptr) *returned = *frame.returned;
      return has_finished;
    });
  };
  const bool finished = std::ranges::all_of(selves, run_all);
  --call_depth_;
  return finished;
}

}  // namespace kits::game_engine
