// Changing content and config in play.

#include <fmt/core.h>

#include <cstdlib>
#include <fstream>

#include "row.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;

/// Each pattern has its document's number as {0}.
using Patterns = std::vector<std::pair<std::string, std::string>>;

Patterns::value_type item_pattern() {
  return {"items/extra{0}.yaml", "{{title: Extra {0}, price: {0}, tags: [produce]}}"};
}

Patterns mixed_patterns() {
  return {item_pattern(),
          {"sprites/extra{0}.yaml", "{{image: sprites, at: [32, 168]}}"},
          {"archetypes/extra{0}.yaml", "{{spriteRef: extra{0}, tags: [extra]}}"},
          {"dialogues/extra{0}.yaml",
           "{{start: a, nodes: {{a: {{text: Hello {0}, next: b}}, b: {{text: Goodbye}}}}}}"},
          {"scripts/extra{0}.yaml",
           "rules: [{{when: {{event: day-start, match: {{year: 1{0}9}}}}, then: {{give_item: "
           "{{item: extra{0}, to: player}}}}}}]"}};
}

fs::path copy_game(const std::string& game, const std::string& name, const Files& files) {
  fs::path folder = write_game(name, files);
  fs::create_directories(folder);
  fs::copy(fs::path(KITHOST_GAMES) / game, folder,
           fs::copy_options::recursive | fs::copy_options::skip_existing);
  return folder;
}

kithost::GamePtr larger_valley(const std::string& name, const Patterns& patterns, int documents) {
  Files files;
  for (const auto& [path, text] : patterns) {
    for (int number = 0; number < documents / std::ssize(patterns); ++number)
      files["content/" + fmt::format(fmt::runtime(path), number)] =
          fmt::format(fmt::runtime(text), number);
  }
  return open_game(copy_game("valley", name, files));
}

/// Each pass gives the parsnip a new price. The shops must then pay it.
Side pricing_side(const kithost::GamePtr& game) {
  const auto world = std::make_shared<kithost::Session>(game);
  const auto edits = std::make_shared<int>();
  return {.work =
              [=] {
                world->call("patch_data",
                            Value::map({{"target", "item/parsnip"},
                                        {"merge", Value::map({{"price", 1000 + ++*edits}})}}));
              },
          .result =
              [=] {
                const Value item = world->call("get_item", "parsnip").value;
                return Value::map({{"done", item["price"].as_integer() - 1000}});
              }};
}

Side opening_side(const fs::path& bundle) {
  const auto opened = std::make_shared<int>();
  return {.work = [=] { *opened += kithost::Session(open_game(bundle)).tick() == 0 ? 1 : 0; },
          .result = [=] { return Value::map({{"done", *opened}}); }};
}

fs::path bundle_valley() {
  fs::path bundle = fs::path(KITHOST_BENCH_DIR) / "edited-valley-bundle";
  fs::remove_all(bundle);
  if (!succeeds({KITHOST_COMMAND, "bundle", fs::path(KITHOST_GAMES) / "valley", bundle}))
    throw std::runtime_error("the valley cannot be bundled");
  return bundle;
}

/// A pass adds `items` documents, shared out over new worlds that each get `per_world` of them.
Side adding_side(const kithost::GamePtr& game, int items, int per_world) {
  const auto worlds = std::make_shared<std::vector<World>>();
  const auto added = std::make_shared<int>();
  return {.prepare =
              [=] {
                worlds->clear();
                for (int made = 0; made < items; made += per_world)
                  worlds->push_back(std::make_shared<kithost::Session>(game));
              },
          .work =
              [=] {
                for (int number = 0; number < items; ++number) {
                  const Value args = Value::map({{"target", fmt::format("item/new{}", number)},
                                                 {"data", Value::map({{"price", number}})}});
                  *added += (*worlds)[number / per_world]->call("add_data", args).refused() ? 0 : 1;
                }
              },
          .result = [=] { return Value::map({{"added", *added}}); }};
}

/// A pass goes up to the peak and back down to the wood.
Side climbing_side(const kithost::GamePtr& game) {
  const auto world = std::make_shared<kithost::Session>(game);
  const auto entered = std::make_shared<int>();
  return {.work =
              [=] {
                for (const char* scene : {"peak", "wood"}) {
                  world->call("load_scene", scene);
                  world->step();
                  *entered += world->get("world.scene") == Value(scene) ? 1 : 0;
                }
              },
          .result = [=] { return Value::map({{"entered", *entered}}); }};
}

/// Ember, whose peak has a gravity of its own, but with that line taken out.
kithost::GamePtr ember_without_config() {
  std::ifstream peak(fs::path(KITHOST_GAMES) / "ember/content/scenes/peak.yaml");
  std::string kept;
  for (std::string line; std::getline(peak, line);) {
    if (!line.starts_with("world:")) kept += line + "\n";
  }
  return open_game(copy_game("ember", "level-ember", {{"content/scenes/peak.yaml", kept}}));
}

/// Makes its value on first use and keeps it, since that is not what is measured.
template <class Make>
auto once(const Make& make) {
  return [make, kept = std::make_shared<std::optional<decltype(make())>>()] {
    if (!*kept) *kept = make();
    return **kept;
  };
}

}  // namespace

std::vector<Row> edit_rows() {
  const auto valley = once([] { return open_game(fs::path(KITHOST_GAMES) / "valley"); });
  const auto bundle = once(&bundle_valley);
  const auto done = [](const Row& row) { return Value::map({{"done", row.all_passes()}}); };
  const auto growth = [=](const std::string& name, const Patterns& patterns) {
    const auto larger = once([=] { return larger_valley(name, patterns, 2000); });
    return [=](const Row& row) -> Trial {
      return {pricing_side(larger()), pricing_side(valley()), done(row)};
    };
  };
  const auto edit_content = [=](const Row& row) -> Trial {
    return {pricing_side(valley()), opening_side(bundle()), done(row)};
  };
  const auto add_data = [=](const Row& row) -> Trial {
    return {adding_side(valley(), row.items, row.items),
            adding_side(valley(), row.items, row.items / 10),
            Value::map({{"added", row.all_items()}})};
  };
  const auto ember = once([] { return open_game(fs::path(KITHOST_GAMES) / "ember"); });
  const auto scene_config = [ember, level = once(&ember_without_config)](const Row& row) -> Trial {
    return {climbing_side(ember()), climbing_side(level()),
            Value::map({{"entered", row.all_items()}})};
  };
  return {
      {.name = "edit-content",
       .ceiling = 0.1,
       .items = 1,
       .passes = 3,
       .clock = Clock::wall,
       .make = edit_content},
      {.name = "edit-growth", .ceiling = 2, .items = 1, .make = growth("mixed", mixed_patterns())},
      {.name = "edit-growth-items", .items = 1, .make = growth("stocked", {item_pattern()})},
      {.name = "add-data", .ceiling = 2, .items = 200, .passes = 1, .make = add_data},
      {.name = "scene-config", .ceiling = 2, .items = 2, .make = scene_config}};
}

}  // namespace bench
