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

// The event's fields are the handler's arguments, which is Lua's fastest way: no table is made.
constexpr const char* lua_handler = R"(
  local pay = pay
  farm = {open = 1, last = 0}
  local farm = farm
  return function(crop, count)
    if crop == "parsnip" and farm.open > 0 then
      pay(count)
      farm.last = count
    end
  end
)";

Side lua_event_side(int events) {
  const std::shared_ptr<lua_State> owner(luaL_newstate(), lua_close);
  const auto paid = std::make_shared<std::int64_t>();
  const lua_CFunction pay = [](lua_State* lua) {
    *static_cast<std::int64_t*>(lua_touserdata(lua, lua_upvalueindex(1))) +=
        luaL_checkinteger(lua, 1);
    return 0;
  };
  lua_pushlightuserdata(owner.get(), paid.get());
  lua_pushcclosure(owner.get(), pay, 1);
  lua_setglobal(owner.get(), "pay");
  if (luaL_dostring(owner.get(), lua_handler)) throw std::runtime_error("Lua refuses its handler");
  // The handler and the two names stay at the bottom of the stack.
  lua_pushstring(owner.get(), "weed");
  lua_pushstring(owner.get(), "parsnip");
  return {.work =
              [=] {
                lua_State* lua = owner.get();
                for (int i = 0; i < events; ++i) {
                  lua_pushvalue(lua, 1);
                  lua_pushvalue(lua, i % 4 == 0 ? 2 : 3);
                  lua_pushinteger(lua, i % 7);
                  if (lua_pcall(lua, 2, 0, 0) != LUA_OK)
                    throw std::runtime_error(lua_tostring(lua, -1));
                }
              },
          .result =
              [=] {
                lua_getglobal(owner.get(), "farm");
                lua_getfield(owner.get(), -1, "last");
                const std::int64_t last = lua_tointeger(owner.get(), -1);
                lua_pop(owner.get(), 2);
                return Value::map({{"paid", *paid}, {"last", last}});
              }};
}

Trial rule_event(const Row& row) {
  const auto world = std::make_shared<kithost::Session>(open_game(write_game(
      "rule-event", {{"game.yaml", "id: rule-event\nkits: {game.engine: {}, bench.market: {}}\n"},
                     {"content/world.yaml", "vars: {farm: {open: 1, last: 0}}\n"},
                     {"content/scripts/sell.yaml", R"yaml(
rules:
  - when: {event: gathered, match: {crop: parsnip}}
    if: [{var: farm.open, gt: 0}]
    then: [{pay: =event.count}, {set_state: {farm.last: =event.count}}]
)yaml"}})));
  std::int64_t due = 0;
  for (int i = 0; i < row.items; ++i) due += i % 4 == 0 ? 0 : i % 7;
  return {{.work = [world, events = row.items] { world->call("gather", events); },
           .empty = [=] { world->call("gather", 0); },
           .result =
               [=] {
                 return Value::map({{"paid", world->get("bench.market.paid")},
                                    {"last", world->get("farm.last")}});
               }},
          lua_event_side(row.items),
          Value::map({{"paid", row.all_passes() * due}})};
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
  return {{.name = "rule", .ceiling = 0.5, .can_grow = true, .make = rule},
          {.name = "rule-free-form", .ceiling = 1, .items = 10'000, .make = rule_free_form},
          {.name = "rule-event", .ceiling = 1, .items = 10'000, .make = rule_event},
          {.name = "rule-nearest", .ceiling = 0.1, .items = 1, .make = rule_nearest}};
}

}  // namespace bench
