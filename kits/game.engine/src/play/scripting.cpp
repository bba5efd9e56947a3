// The rule language's own verbs, as a command or another kit calls them, and its service.

#include <algorithm>

#include "../engine.hpp"
#include "../rules/selection.hpp"

namespace kits::game_engine {

kh::Result<> Engine::write_state(const Value& values, const kh::Call& call, bool adds) {
  if (const Node map = world.node(values); map["path"].is_text() && map["value"].exists()) {
    return kh::refuse(refusals::bad_value,
                      "this takes a map from paths to values; `set_path` takes {path, value}");
  }
  std::vector<Write> writes;
  try {
    for (const auto& [key, value] : world.node(values).members()) {
      const std::string_view text = key.as_text();
      const bool is_bare = text.find_first_of("./") == std::string_view::npos;
      const bool is_actors = text.starts_with("actor.");
      const std::string whole = is_actors
                                    ? "self" + std::string(text.substr(5))
                                    : (is_bare && call.self ? "self." : "") + std::string(text);
      const std::optional<kh::Path> path = try_path(world, whole);
      if (!path) return kh::refuse(refusals::no_such_path, reason_for_misuse(world));
      Write write{*path, is_actors ? call.actor : call.self, value, text};
      if (adds)
        write.value =
            calculate(world, Expression::Op::add, world.value_at(write.path, write.self), value);
      writes.push_back(write);
    }
    write_all(world, writes);
  } catch (const Fault& fault) {
    return kh::refuse(fault.code, fault.message);
  }
  return {};
}

kh::Result<> Engine::set_state(const SetState& args, const kh::Call& call) {
  return write_state(args.values, {args.target ? args.target : call.self, call.actor}, false);
}

kh::Result<> Engine::add_state(const AddState& args, const kh::Call& call) {
  return write_state(args.values, {args.target ? args.target : call.self, call.actor}, true);
}

void Engine::switch_script(Name script, bool is_enabled) {
  const bool at_first = shared().program.scripts.at(script).is_enabled;
  if (interpreter_->is_enabled(script, at_first) == is_enabled) return;
  interpreter_->may_have_switches = true;
  const std::optional<ScriptSwitches> before = world.find<ScriptSwitches>(kh::world_entity);
  std::vector<ScriptSwitchesScriptsItem> switches =
      before.value_or(ScriptSwitches()).scripts.to_vector();
  std::erase_if(switches,
                [&](const ScriptSwitchesScriptsItem& each) { return each.script == script; });
  switches.push_back({script, is_enabled});
  if (before) return world.assign<ScriptSwitches::Field::scripts>(kh::world_entity, switches);
  world.add(kh::world_entity, ScriptSwitches{switches});
}

void Engine::enable_script(const EnableScript& args) { switch_script(args.script, true); }
void Engine::disable_script(const DisableScript& args) { switch_script(args.script, false); }

kh::Result<bool> Engine::call(const Call& args, const kh::Call& caller) {
  try {
    return interpreter_->call_script(args.script, args.target, world.node(args.with),
                                     {caller.self, caller.actor});
  } catch (const Fault& fault) {
    return kh::refuse(fault.code, fault.message);
  }
}

kh::Result<> Engine::emit(const Emit& args) {
  const kh::Api& api = world.api();
  const auto event = Signature::find(world, KH_KIND_EVENT, args.event.view());
  if (!event) return kh::refuse(refusals::no_such_event, api.last_error());
  if (!may_be_emitted(world, *event)) {
    return kh::refuse(refusals::no_such_event,
                      kh::format("only its own kit may emit {}", event->name()));
  }
  RecordBuffer record;
  event->fill_defaults(record.bytes);
  for (const auto& [key, value] : world.node(args.data).members()) {
    const kh::FieldInfo* field = event->field(key.as_text());
    if (field == nullptr) {
      const auto [message, hint] = lacks(world, *event, key.as_text());
      return kh::refuse(refusals::bad_value, with_hint(message, hint));
    }
    if (!event->convert(world, *field, value, record.bytes))
      return kh::refuse(refusals::bad_value, api.last_error());
  }
  api.check(api.events->emit(api.context, event->id(), record.bytes, event->record().record_size));
  return {};
}

void Engine::notify(const Notify& args, const kh::Call& call) {
  world.emit(Notice{args.text, interpreter_->resolve_text(args.text.view(), call),
                    args.to ? args.to : call.actor});
}

std::string Engine::get_text(const GetText& args, const kh::Call& call) {
  return interpreter_->resolve_text(args.text.view(), call);
}

std::string Engine::text_resolve(const TextResolve& args, const kh::Call& call) {
  return interpreter_->resolve_text(
      args.text.view(), {args.self ? args.self : call.self, args.actor ? args.actor : call.actor});
}

void Engine::on(const Resume& waiting) { interpreter_->resume(waiting); }

void Engine::on(const HookLoop& loop) {
  interpreter_->watchdog.stop_hook(shared().program.hooks.at(loop.hook));
}

template <class Args, class Body>
auto Engine::with_code(const Args& args, Code::Kind kind, const kh::Call& call, Body body)
    -> decltype(body(std::declval<const Code&>())) {
  const Program& program = shared().program;
  if (args.code >= program.code.size() || program.code[args.code].kind != kind) {
    return kh::refuse(refusals::no_such_code,
                      kh::format("{} is not the number of such code", args.code));
  }
  const Code& code = program.code[args.code];
  Interpreter::Frame frame(*interpreter_, program.rules[code.rule].scope, args.self,
                           args.actor ? args.actor : call.actor);
  const Interpreter::Frame* triggered = frame.outer;
  while (triggered != nullptr && (&triggered->scope != &frame.scope || !triggered->has_event))
    triggered = triggered->outer;
  for (std::size_t slot = 0; slot < frame.scope.locals.size(); ++slot) {
    if (slot < std::min(frame.scope.given, args.with.size())) {
      frame[slot] = args.with[slot];
    } else if (triggered != nullptr) {
      frame[slot] = (*triggered)[slot];
    }
  }
  return body(code);
}

kh::Result<std::string> Engine::text_fill(const TextFill& args, const kh::Call& call) {
  return with_code(args, Code::Kind::text, call, [&](const Code& code) -> kh::Result<std::string> {
    const Interpreter::Frame& frame = *interpreter_->frame();
    return interpreter_->resolve_text(code.source.as_text(), {frame.self, frame.actor});
  });
}

kh::Result<bool> Engine::rules_test(const RulesTest& args, const kh::Call& call) {
  return with_code(args, Code::Kind::conditions, call, [&](const Code& code) -> kh::Result<bool> {
    // Code with no trigger may be tested on every tick, and would drown all other explanations.
    const bool has_trigger = shared().program.rules[code.rule].callback.has_value();
    return has_trigger ? interpreter_->decide(code.condition) : interpreter_->holds(code.condition);
  });
}

kh::Result<kh::Replied> Engine::rules_run(const RulesRun& args, const kh::Call& call) {
  return with_code(
      args, Code::Kind::actions, call, [&](const Code& code) -> kh::Result<kh::Replied> {
        if (args.asPlayer) {
          interpreter_->frame()->origin = call.origin;
          interpreter_->frame()->sender = call.sender;
        }
        if (interpreter_->run(code.block)) return world.reply<RulesRun>({.finished = true});
        return world.reply<RulesRun>({false, interpreter_->stop.code, interpreter_->stop.message});
      });
}

kh::Result<kh::Replied> Engine::rules_evaluate(const RulesEvaluate& args, const kh::Call& call) {
  return with_code(
      args, Code::Kind::expression, call, [&](const Code& code) -> kh::Result<kh::Replied> {
        try {
          return world.reply<RulesEvaluate>(code.query ? interpreter_->ask(*code.query)
                                                       : interpreter_->evaluate(code.value));
        } catch (const Fault& fault) {
          interpreter_->warn(code.source, fault);
          return kh::refuse(refusals::bad_value, fault.message);
        }
      });
}

kh::Result<std::vector<Entity>> Engine::rules_select(const RulesSelect& args) const {
  const Program& program = shared().program;
  if (args.scope >= program.foreign_rules)
    return kh::refuse(refusals::no_such_code, "there is no such scope");
  const Scope& scope = program.rules[args.scope].scope;
  std::vector<Entity> selected;
  if (scope.on.empty()) selected.push_back(kh::world_entity);
  select_entities(world, scope.on, scope.is_everywhere, {}, selected);
  return selected;
}

kh::Result<bool> Engine::rules_applies(const RulesApplies& args) const {
  const Program& program = shared().program;
  if (args.scope >= program.foreign_rules)
    return kh::refuse(refusals::no_such_code, "there is no such scope");
  const Selectors& on = program.rules[args.scope].scope.on;
  return on.empty() ? args.entity == kh::world_entity : is_selected(world, on, args.entity);
}

}  // namespace kits::game_engine
