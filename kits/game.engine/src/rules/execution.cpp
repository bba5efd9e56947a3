// The interpreter's actions and rules.

#include <algorithm>
#include <cmath>

#include "interpreter.hpp"
#include "selection.hpp"

namespace kits::game_engine {
namespace {

void write_one(const kh::World& world, const Write& write, std::uint32_t flags) {
  const kh::Api& api = world.api();
  const kh_status status =
      api.paths->set(api.context, write.path.id, write.self.handle(), &write.value.raw(), flags);
  if (status == KH_MISUSE) {
    throw Fault{refusals::bad_value,
                "cannot set " + std::string(write.text) + ": " + reason_for_misuse(world)};
  }
  if (!api.check(status))
    throw Fault{refusals::no_such_path, "there is no " + in_quotes(write.text)};
}

}  // namespace

void write_all(const kh::World& world, std::vector<Write>& writes) {
  for (std::size_t index = 0; index < writes.size() && writes.size() > 1; ++index) {
    Write& write = writes[index];
    write_one(world, write, KH_SET_TRIAL);
    for (const Write& other : writes) {
      if (&other == &write || write.text.empty() || !lies_under(other.text, write.text)) continue;
      throw Fault{refusals::bad_value, std::string(other.text) + " lies inside " +
                                           std::string(write.text) + ", which is set too"};
    }
    // It may lie in what an earlier write is about to replace.
    write.value = lasting(world, write.value);
  }
  for (const Write& write : writes) write_one(world, write, 0);
}

kh::Result<> try_writes(const kh::World& world, std::vector<Write>& writes) {
  try {
    write_all(world, writes);
    return {};
  } catch (const Fault& fault) {
    return kh::refuse(fault.code, fault.message);
  }
}

bool Interpreter::run(const Block& block, std::size_t* done) {
  if (!frame_->home && frame_->scope.waits) frame_->home = world_.scene_of(frame_->self);
  for (const Action& action : block) {
    if (frame_->returned) break;
    is_stop_reported_ = false;
    bool went_on = false;
    try {
      went_on = perform(action);
    } catch (const Fault& fault) {
      // That an entity is not there is just what a `try` is for.
      if (attempts_ == 0 || fault.code != refusals::no_such_path) warn(action.source, fault);
      stop = {fault.code, fault.message};
      is_stop_reported_ = false;
    }
    if (!went_on) {
      if (!std::exchange(is_stop_reported_, true)) report_stop(action);
      // What holds other actions may have done some of them.
      if (done != nullptr && !action.then.empty()) ++*done;
      return false;
    }
    const bool only_names = action.kind == Action::Kind::let ||
                            action.kind == Action::Kind::nearest ||
                            action.kind == Action::Kind::within;
    if (done != nullptr && !only_names) ++*done;
  }
  return true;
}

void Interpreter::report_stop(const Action& action) {
  const bool is_write = action.kind == Action::Kind::set || action.kind == Action::Kind::add;
  const std::string_view verb = !is_write                          ? action.call.callee.name()
                                : action.kind == Action::Kind::set ? "set_state"
                                                                   : "add_state";
  if (world_.is_explaining()) {
    world_.explain(action.source, std::string(verb.empty() ? "an action" : verb) +
                                      " was refused (" + world_.text(stop.code) +
                                      "), so the rest did not run: " + stop.message);
  }
  // A rule that hears a refusal and causes one would never come to rest.
  if (is_hearing_refusal_ || attempts_ != 0) return;
  world_.emit(ActionRefused{world_.name(verb), stop.code, stop.message, frame_->self,
                            actor_of(frame_->actor)});
}

bool Interpreter::perform(const Action& action) {
  RecordBuffer buffer;
  switch (action.kind) {
    case Action::Kind::verb: {
      if (!action.call.is_query) neighbours_.forget();
      const bool is_refused = invoke(action.call, false).is_refused;
      if (!action.call.is_query) neighbours_.forget();  // It may have run rules that searched.
      return !is_refused;
    }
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

// Every value is worked out before any is set, since the keys of a map have no order.
void Interpreter::assign(const Action& action) {
  writes_.clear();
  const Value owner = action.target ? evaluate(*action.target) : Value(frame_->self);
  for (const auto& [target, source] : action.assignments) {
    Write write = target_of(target, owner.as_entity());
    write.value = evaluate(source);
    if (action.kind == Action::Kind::add) {
      write.value = calculate(world_, Expression::Op::add, world_.value_at(write.path, write.self),
                              write.value);
    }
    writes_.push_back(write);
  }
  if (action.may_move) neighbours_.forget();
  write_all(world_, writes_);
}

bool Interpreter::for_each(const Action& action) {
  Frame& frame = *frame_;
  const Entity self = frame.self;
  const std::size_t first = selected_.size();
  select_entities(world_, action.selectors, frame.scope.is_everywhere, world_.scene_of(self),
                  selected_);
  const std::size_t last = selected_.size();
  bool went_on = true;
  for (std::size_t index = first; went_on && !frame.returned && index < last; ++index) {
    const Entity each = selected_[index];
    if (!world_.alive(each)) continue;
    if (action.slot) {
      frame[*action.slot] = each;
    } else {
      frame.self = each;
    }
    went_on = !holds(action.condition) || run(action.then);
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
  world_.emit_after(static_cast<std::uint64_t>(std::max(std::round(ticks), 1.0)),
                    suspend(action.waiting), {.owner = world_.alive(scene) ? scene : Entity()});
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
              "the actions that wait in " + in_quotes(name.substr(0, name.find('|'))) +
                  " are gone, and will run if they return"});
    world_.emit_after(ticks_between_tries, waiting);
    return;
  }
  Frame frame(*this, *found->second.scope, waiting.self, waiting.actor);
  frame.home = waiting.scene;
  for (std::size_t slot = 0; slot < frame.scope.locals.size(); ++slot) {
    const std::string& name = frame.scope.locals[slot];
    const Node entity = world_.node(waiting.entities)[name];
    frame[slot] =
        entity.is_null() ? Value(world_.node(waiting.locals)[name]) : Value(entity.as_entity());
  }
  run(found->second.block);
}

bool Interpreter::is_enabled(Name script) const {
  if (const auto switches = world_.find<ScriptSwitches>(kh::world_entity)) {
    for (const auto& each : switches->scripts) {
      if (each.script == script) return each.enabled;
    }
  }
  return program_.scripts.at(script).is_enabled;
}

bool Interpreter::is_spent(const Rule& rule) const {
  const auto spent = world_.find<SpentRules>(frame_->self);
  return spent && std::ranges::any_of(spent->rules, [&](Name saved) {
           return program_.once_names.successor(world_, saved) == rule.key;
         });
}

void Interpreter::spend(const Rule& rule, Entity self) const {
  if (!world_.alive(self)) return;
  std::vector<Name> spent = world_.find<SpentRules>(self).value_or(SpentRules()).rules.to_vector();
  if (std::ranges::count(spent, rule.key) != 0) return;
  spent.push_back(rule.key);
  world_.add(self, SpentRules{spent});
}

bool Interpreter::run_rule(const Rule& rule, std::string_view cause) {
  std::string subject;
  if (world_.is_explaining()) {
    subject = std::string(cause) + " tried this rule of " + world_.text(rule.script);
    if (frame_->self != kh::world_entity) subject += " on " + show(world_, frame_->self, &world_);
  }
  const auto explain = [&](const char* outcome) {
    if (!subject.empty()) world_.explain(rule.source, subject + ": " + outcome);
    return true;
  };
  if (!is_enabled(rule.script)) return explain("its script is switched off");
  if (rule.is_once && is_spent(rule)) return explain("it is spent");
  if (!decide(rule.condition, subject)) {
    if (!rule.otherwise.empty()) explain("`else` runs");
    return run(rule.otherwise);
  }
  explain("`then` runs");
  // One whose first action is refused has done nothing, and so may be tried again.
  std::size_t done = 0;
  const bool finished = run(rule.then, &done);
  if (rule.is_once && (finished || done != 0)) spend(rule, frame_->self);
  return finished;
}

bool Interpreter::call_script(Name id, Entity target, const Node& with, const kh::Call& caller,
                              Value* returned) {
  constexpr std::size_t deepest = 32;
  const auto found = program_.scripts.find(id);
  if (found == program_.scripts.end() || found->second.callable.empty()) {
    throw Fault{refusals::not_callable,
                in_quotes(world_.view(id)) + " is not a script with a rule that has no `when`"};
  }
  const Script& script = found->second;
  for (const std::string& key : keys_of(with)) {
    if (std::ranges::count(script.params, key) != 0) continue;
    throw Fault{refusals::bad_value,
                with_hint(world_.text(id) + " has no parameter " + in_quotes(key),
                          hint_for(world_, key, script.params))};
  }
  if (call_depth_ == deepest) {
    throw Fault{refusals::not_callable, "scripts call each other " + std::to_string(deepest) +
                                            " deep; does " + world_.text(id) + " call itself?"};
  }
  constexpr std::size_t most_calls = 100'000;
  nested_calls_ = call_depth_ == 0 ? 0 : nested_calls_ + 1;
  if (nested_calls_ > most_calls) {
    throw Fault{refusals::not_callable, "one call has led to " + std::to_string(most_calls) +
                                            " more; does " + world_.text(id) + " call itself?"};
  }
  std::vector<Entity> selves;
  if (target || script.on.empty() || is_selected(world_, script.on, caller.self)) {
    selves.push_back(target ? target : caller.self);
  } else {
    const bool is_everywhere = program_.rules[script.callable.front()].scope.is_everywhere;
    select_entities(world_, script.on, is_everywhere, world_.scene_of(caller.self), selves);
  }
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
      const bool has_finished = run_rule(rule, "call");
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
