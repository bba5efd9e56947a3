// The input is an expression of the rule language, without its leading "=".

#include "documents/documents.hpp"
#include "support.hpp"

namespace {

using namespace kithost;

/// Has a variable, a free-form field and a component's field of each type for expressions to read.
const GamePtr& game_with_values() {
  static const test::Sandbox sandbox("{game.engine: {config: {tick: {hz: 30}}}}");
  static const GamePtr game = [] {
    sandbox.write("content/archetypes/thing.yaml", "components: {state: {hp: 3, label: ''}}");
    sandbox.write("content/world.yaml", R"(
vars:
  v: {n: 7, big: 9223372036854775807, x: 0.1, yes: true, text: héllo, map: {a: 1, b: [2]}}
  route: {points: [{x: 1, y: 2}, {x: -3, y: 4.5}]}
  out: {}
instances: [{id: player, archetype: thing, at: [2, 3]}, {id: foe, archetype: thing}]
)");
    return sandbox.open();
  }();
  return game;
}

Value action(std::string_view verb, std::string_view key, const std::string& expression) {
  return Value::map({{std::string(verb), Value::map({{std::string(key), "=" + expression}})}});
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string expression(fuzz::text_of(data, size));
  // No document can hold bad UTF-8, and a second "=" makes the rest plain text.
  if (!is_utf8(expression) || expression.starts_with('=')) return 0;

  const Value actions =
      Value::list({action("set_state", "out.direct", expression), action("let", "kept", expression),
                   action("set_state", "out.named", "kept")});
  const Value script = Value::map({{"rules", Value::list({Value::map({{"then", actions}})})}});
  Session world(game_with_values(), {.uses_slots = false});
  const CommandResult added =
      world.call("add_data", Value::map({{"target", "script/probe"}, {"data", script}}));
  fuzz::require(is_utf8(added.message), "a refusal is UTF-8");
  if (added.refused()) return 0;

  const CommandResult ran = world.call("call", "probe");
  fuzz::require(!world.is_stopped(), "no expression stops the world");
  if (ran.value == Value(true) && expression.find("out") == std::string::npos &&
      expression.find("result") == std::string::npos) {
    fuzz::require(world.find("out.direct") == world.find("out.named"),
                  "an expression has one value, wherever it is used");
  }
  fuzz::require_sound(world);
  return 0;
}
