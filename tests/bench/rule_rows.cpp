#include <fmt/core.h>
#include <lua.hpp>

#include <cmath>
#include <stdexcept>

#include "row.hpp"

namespace bench {
namespace {

// A third of the things have no health, so the first condition stops them.
int health_of(int index) { return index % 3 * 50; }

// The loop is inside Lua, which is its fastest way: no call is made for a thing.
constexpr const char* lua_source = R"(
  local things = {}
  function add(health) things[#things + 1] = {health = health, mana = 0} end
  function pulse()
    local all = things
    for i = 1, #all do
      local thing = all[i]
      if thing.health > 0 and thing.mana < 1000 then thing.mana = thing.mana + 1 end
    end
  end
  function total()
    local sum = 0
    for _, thing in ipairs(things) do sum = sum + thing.mana end
    return sum
  end
)";

Side lua_side(int things) {
  const std::shared_ptr<lua_State> owner(luaL_newstate(), lua_close);
  const auto call = [owner](const char* function, int argument = 0) {
    lua_State* lua = owner.get();
    lua_getglobal(lua, function);
    lua_pushinteger(lua, argument);
    if (lua_pcall(lua, 1, 1, 0) != LUA_OK) throw std::runtime_error(lua_tostring(lua, -1));
    const std::int64_t result = lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    return result;
  };
  luaL_openlibs(owner.get());
  if (luaL_dostring(owner.get(), lua_source)) throw std::runtime_error("Lua refuses its rule");
  for (int index = 0; index < things; ++index) call("add", health_of(index));
  return {.work = [=] { call("pulse"); },
          .result = [=] { return Value::map({{"mana", call("total")}}); }};
}

/// `health` and `mana` are the paths from a thing.
Side rule_side(const char* components, const std::string& health, const std::string& mana,
               int things) {
  const kithost::GamePtr game = open_game(write_game(
      "rule", {{"game.yaml", "id: rule\nkits: {game.engine: {}, bench.store: {}}\n"},
               {"content/events.yaml", "pulse: {}\n"},
               {"content/world.yaml", "vars: {sum: {mana: 0}}\n"},
               {"content/archetypes/thing.yaml", fmt::format("components: {}\n", components)},
               {"content/scripts/total.yaml",
                fmt::format("rules: [{{then: {{for_each: {{archetype: thing}}, "
                            "then: {{add_state: {{sum.mana: =self.{}}}}}}}}}]\n",
                            mana)},
               {"content/scripts/regain.yaml",
                fmt::format("on: {{archetype: thing}}\nrules:\n  - when: pulse\n"
                            "    if: [{{var: self.{0}, gt: 0}}, {{var: self.{1}, lt: 1000}}]\n"
                            "    then: {{set_state: {{self.{1}: =self.{1} + 1}}}}\n",
                            health, mana)}}));
  const auto world = std::make_shared<kithost::Session>(game);
  const auto unpeopled = std::make_shared<kithost::Session>(game);
  for (int index = 0; index < things; ++index) {
    world->call("spawn", Value::map({{"archetype", "thing"},
                                     {"set", Value::map({{health, health_of(index)}})}}));
  }
  return {.work = [=] { world->call("emit", "pulse"); },
          .empty = [=] { unpeopled->call("emit", "pulse"); },
          .result =
              [=] {
                world->call("call", "total");
                return Value::map({{"mana", world->get("sum.mana")}});
              }};
}

Value mana_due(const Row& row) {
  return Value::map({{"mana", row.all_passes() * (row.items - (row.items + 2) / 3)}});
}

Trial rule(const Row& row) {
  return {rule_side("{health: {}, mana: {}}", "health.points", "mana.points", row.items),
          lua_side(row.items), mana_due(row)};
}

Trial rule_free_form(const Row& row) {
  return {rule_side("{state: {life: 0, magic: 0}}", "life", "magic", row.items),
          lua_side(row.items), mana_due(row)};
}

constexpr int towers = 50;

/// Fifty towers each turn to the closest of 500 creeps within six tiles, while the creeps walk.
Side towers_side(const char* name, const std::string& find_prey) {
  constexpr int creeps = 500;
  const kithost::GamePtr game = open_game(write_game(
      name,
      {{"game.yaml", "id: towers\nkits: {game.engine: {}}\n"},
       {"content/world.yaml", "vars: {sum: {yaw: 0, towers: 0}}\n"},
       {"content/archetypes/tower.yaml", "tags: [tower]\n"},
       {"content/archetypes/creep.yaml", "tags: [creep]\n"},
       {"content/scripts/walk.yaml",
        "on: {tag: creep}\nrules: [{when: tick, then: {add_state: {self.transform.x: 0.05}}}]\n"},
       {"content/scripts/total.yaml",
        "rules: [{then: {for_each: {tag: tower}, then: {add_state: {sum.towers: 1, sum.yaw: "
        "=self.transform.yaw}}}}]\n"},
       {"content/scripts/aim.yaml", R"yaml(
on: {tag: tower}
rules:
  - when: tick
    then:
)yaml" + find_prey + R"yaml(
      - if: =prey
        then:
          - let: {dx: =prey.transform.x - self.transform.x, dy: =prey.transform.y - self.transform.y}
          - set_state: {self.transform.yaw: "=atan2(dy, dx)"}
)yaml"}}));
  const auto world = std::make_shared<kithost::Session>(game);
  for (int index = 0; index < towers + creeps; ++index) {
    // Scattered over 60 by 40 tiles, with no two at the same distance from a third.
    const double x = std::fmod(index * 0.7548776662, 1) * 60;
    const double y = std::fmod(index * index * 0.5698402910, 1) * 40;
    world->call("spawn", Value::map({{"archetype", index < towers ? "tower" : "creep"},
                                     {"at", Value::list({x, y})}}));
  }
  return {.work = [=] { world->step(); },
          .result =
              [=] {
                world->call("call", "total");
                return Value::map(
                    {{"yaw", world->get("sum.yaw")}, {"towers", world->get("sum.towers")}});
              }};
}

Trial rule_nearest(const Row& /*row*/) {
  return {towers_side("nearest", "      - {nearest: {who: {tag: creep}, within: 6}, as: prey}"),
          towers_side("for-each", R"yaml(
      - let: {prey: null, least: 6}
      - for_each: {tag: creep}
        as: it
        then:
          - let: {far: "=hypot(it.transform.x - self.transform.x, it.transform.y - self.transform.y)"}
          - {if: =far <= least, then: {let: {prey: =it, least: =far}}})yaml"),
          Value::map({{"towers", towers}})};
}

}  // namespace

std::vector<Row> rule_rows() {
  return {{.name = "rule", .ceiling = 0.33, .can_grow = true, .make = rule},
          {.name = "rule-free-form", .items = 10'000, .make = rule_free_form},
          {.name = "rule-nearest", .ceiling = 0.1, .items = 1, .make = rule_nearest}};
}

}  // namespace bench
