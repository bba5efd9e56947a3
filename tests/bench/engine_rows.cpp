#include <fmt/core.h>

#include <array>

#include "row.hpp"

namespace bench {
namespace {

constexpr int waiting_rules = 10'000;
constexpr int things = waiting_rules / 5;

/// In each tick the calendar runs, and one rule adds to a variable. The others never fire.
kithost::GamePtr waiting_game(bool has_others) {
  std::string instances = "instances:\n";
  std::string others = "rules:\n";
  for (int each = 0; each < things; ++each) {
    instances += fmt::format("  - {{id: thing{}, set: {{used: false}}}}\n", each);
    for (const std::string& when :
         {fmt::format("{{interact: thing{}}}", each), fmt::format("{{talked: thing{}}}", each),
          fmt::format("{{state: thing{}.used}}", each),
          fmt::format("{{state: story.flag{}}}", each),
          fmt::format("{{event: day-start, match: {{year: {}}}}}", each + 1000)}) {
      others += fmt::format("  - {{when: {}, then: {{add_state: {{count.others: 1}}}}}}\n", when);
    }
  }
  Files files = {{"game.yaml", "id: waiting\nkits: {game.engine: {}, calendar: {}}\n"},
                 {"content/world.yaml", "vars: {story: {}, count: {ticks: 0, others: 0}}\n"},
                 {"content/scenes/hall.yaml", instances},
                 {"content/scripts/tick.yaml",
                  "rules: [{when: time-tick, then: {add_state: {count.ticks: 1}}}]\n"}};
  if (has_others) files["content/scripts/others.yaml"] = others;
  return open_game(write_game(has_others ? "waiting" : "unburdened", files));
}

// The tick's own cost is the point of this row, so nothing is subtracted.
Side ticking_side(const kithost::GamePtr& game, int ticks, int woken) {
  const auto world = std::make_shared<kithost::Session>(game);
  return {.work = [=] { world->step(ticks); },
          .result =
              [=] {
                Value counts = world->get("count");
                // They were really there, and waiting.
                world->call("interact", "thing7");
                world->set("story.flag7", true);
                counts.set("woke", world->get("count.others") == Value(woken));
                return counts;
              }};
}

constexpr int changes_in_a_round = 4;

kithost::GamePtr touring_game() {
  std::string level =
      "onLeave: discard\nentries: {start: [0, 0]}\nzones: {mat: {at: [0, 0]}}\ninstances:\n";
  for (int each = 0; each < 100; ++each) {
    level += fmt::format("  - {{id: crate{0}, archetype: crate, at: [{0}, 1]}}\n", each);
  }
  return open_game(write_game(
      "touring",
      {{"game.yaml",
        "id: touring\nkits: {game.engine: {config: {sceneFlow: {order: [a, b, menu]}}}}\n"},
       {"content/world.yaml", "vars: {count: {entries: 0}}\ninstances: [{id: player}]\n"},
       {"content/archetypes/crate.yaml",
        "{tags: [wooden], components: {state: {label: fragile}}}\n"},
       {"content/assets/a.png", std::string(100'000, 'a')},
       {"content/assets/b.png", std::string(100'000, 'b')},
       {"content/scenes/a.yaml", "background: a\n" + level},
       {"content/scenes/b.yaml", "background: b\n" + level},
       {"content/scenes/menu.yaml", "kind: interface\n"},
       {"content/scripts/count.yaml",
        "rules: [{when: {scene: entered}, then: {add_state: {count.entries: 1}}}]\n"},
       {"content/scripts/crates.yaml",
        "on: {tag: wooden}\nrules: [{when: {scene: entered}, once: true, then: [{delay: 9}, "
        "hide]}]\n"}}));
}

void change_scenes(kithost::Session& world, int changes) {
  for (int round = 0; round < changes / changes_in_a_round; ++round) {
    world.call("load_scene", "b");
    world.call("push_scene", "menu");
    world.call("pop_scene");
    world.call("load_scene", "a");
    world.step();
  }
}

/// A world that has been through `earlier` changes. Its memory is taken at that point.
Side touring_side(const kithost::GamePtr& game, int earlier, int changes) {
  const double before = heap_bytes();
  const auto world = std::make_shared<kithost::Session>(game);
  change_scenes(*world, earlier);
  const double bytes = heap_bytes() - before;
  const std::int64_t entered = world->get("count.entries").as_integer();
  return {.work = [=] { change_scenes(*world, changes); },
          .result =
              [=] {
                return Value::map({{"entries", world->get("count.entries").as_integer() - entered},
                                   {"scenes", describe_scenes(world->world())}});
              },
          .extra = [=] { return bytes; }};
}

}  // namespace

std::vector<Row> engine_rows() {
  // Opened on first use and kept, since compiling is not what is measured.
  const auto games = std::make_shared<std::array<kithost::GamePtr, 3>>();
  const auto rules_waiting = [games](const Row& row) -> Trial {
    if (!(*games)[0]) *games = {waiting_game(true), waiting_game(false), (*games)[2]};
    return {ticking_side((*games)[0], row.items, 2), ticking_side((*games)[1], row.items, 0),
            Value::map({{"ticks", row.all_items()}, {"others", 0}, {"woke", true}})};
  };
  const auto scene_changes = [games](const Row& row) -> Trial {
    constexpr int settling = 60;
    if (!(*games)[2]) (*games)[2] = touring_game();
    return {touring_side((*games)[2], settling + 1000, row.items),
            touring_side((*games)[2], settling, row.items),
            Value::map({{"entries", row.all_items() / changes_in_a_round * 3}})};
  };
  return {{.name = "rules-waiting", .ceiling = 1.05, .items = 10'000, .make = rules_waiting},
          {.name = "scene-changes",
           .items = 20,
           .passes = 3,
           .extra = "heap bytes",
           .extra_ceiling = 1.02,
           .make = scene_changes}};
}

}  // namespace bench
