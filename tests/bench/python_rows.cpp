#include <pybind11/embed.h>

#include "authoring/host.hpp"
#include "documents/documents.hpp"
#include "row.hpp"
#include "yaml/yaml.hpp"

namespace bench {
namespace {

namespace py = pybind11;

constexpr const char* meadow = KITHOST_SOURCE_DIR "/tests/fixtures/games/meadow";
constexpr const char* valley_folder = KITHOST_SOURCE_DIR "/games/valley";
constexpr int vector_worlds = 64;
constexpr int ticks_per_step = 4;

// Embedded, so that both sides are timed on one thread by one clock. It loads the built package.
py::module_ python_rows_module() {
  if (Py_IsInitialized() == 0) {
    PyConfig config;
    PyConfig_InitIsolatedConfig(&config);
    PyConfig_SetBytesString(&config, &config.program_name, KITHOST_INTERPRETER);
    config.write_bytecode = 0;
    const PyStatus status = Py_InitializeFromConfig(&config);
    PyConfig_Clear(&config);
    if (PyStatus_Exception(status) != 0) throw std::runtime_error("Python could not start");
    const py::object insert = py::module_::import("sys").attr("path").attr("insert");
    insert(0, KITHOST_BINARY_DIR "/python");
    insert(0, KITHOST_BINARY_DIR "/tests/python/borrowed");  // For Gymnasium.
    insert(0, KITHOST_SOURCE_DIR "/tests/bench");
  }
  return py::module_::import("python_rows");
}

// Nothing is subtracted: the calls and the threads' starts are the point of these rows.
Side side_of(const py::object& games, const char* how, int count) {
  const auto result = [games] {
    const auto json = games.attr("result")().cast<std::string>();
    kithost::Diagnostics faults;
    return kithost::parse_document(json, kithost::Syntax::json, "", faults).value();
  };
  return {.work = [step = py::object(games.attr(how)), count] { step(count); }, .result = result};
}

Side python_side(int count, const char* how, int ticks) {
  return side_of(python_rows_module().attr("Games")(meadow, count), how, ticks);
}

Side vector_side(const Row& row, int threads) {
  return side_of(python_rows_module().attr("Walkers")(valley_folder, 0, vector_worlds, threads),
                 "walk", row.items);
}

Value vector_ticks(const Row& row) {
  return Value::map({{"ticks", row.all_items() * vector_worlds * ticks_per_step}});
}

// The meadow's ticks are quick, so they show the overhead well.
Trial python_step(const Row& row) {
  kithost::Diagnostics faults;
  const kithost::Host host({.bundled_kits = KITHOST_BINARY_DIR "/lib/kithost/kits"});
  kithost::GamePtr game = host.open(meadow, {}, faults);
  if (!game) throw kithost::Error(faults);
  const auto world = std::make_shared<kithost::Session>(std::move(game));
  const auto result = [=] {
    return Value::map({{"ticks", static_cast<std::int64_t>(world->tick())},
                       {"hashes", Value::list({world->hash().to_string()})}});
  };
  return {python_side(1, "in_turn", row.items),
          {.work = [world, ticks = row.items] { world->step(ticks); }, .result = result},
          Value::map({{"ticks", row.all_items()}})};
}

Trial python_threads(const Row& row) {
  return {python_side(2, "in_threads", row.items / 2), python_side(2, "in_turn", row.items / 2),
          Value::map({{"ticks", row.all_items()}})};
}

// The peer gives the same commands and runs the same ticks, and observes nothing.
Trial vector_step(const Row& row) {
  const kithost::GamePtr game = open_game(valley_folder);
  const auto worlds = std::make_shared<std::vector<kithost::Session>>();
  for (std::uint64_t seed = 0; seed < vector_worlds; ++seed)
    worlds->emplace_back(game, kithost::SessionOptions{.seed = seed, .uses_slots = false});
  std::vector<kithost::Command> walks;
  for (const char* way : {"up", "down", "left", "right"})
    walks.push_back({"player_intent", Value::map({{"action", "move"}, {"direction", way}}), true});

  const auto work = [worlds, walks, steps = row.items] {
    for (int step = 0; step < steps; ++step) {
      for (kithost::Session& world : *worlds) {
        world.call(walks[(world.seed() + world.tick() / ticks_per_step / 4) % walks.size()]);
        world.step(ticks_per_step);
      }
    }
  };
  const auto result = [worlds] {
    Value hashes = Value::list();
    std::uint64_t ticks = 0;
    for (kithost::Session& world : *worlds) {
      hashes.push_back(world.hash().to_string());
      ticks += world.tick();
    }
    return Value::map({{"ticks", static_cast<std::int64_t>(ticks)}, {"hashes", hashes}});
  };
  return {vector_side(row, 1), {.work = work, .result = result}, vector_ticks(row)};
}

// Both sides' gains are over one thread that steps all the worlds, so that time cancels out: the
// threads gain 0.9 times as much as the processes when they take 1 / 0.9 times as long.
Trial vector_cores(const Row& row) {
  const py::object processes =
      python_rows_module().attr("TwoProcesses")(KITHOST_INTERPRETER, valley_folder, vector_worlds);
  return {vector_side(row, 2), side_of(processes, "walk", row.items), vector_ticks(row)};
}

}  // namespace

std::vector<Row> python_rows() {
  return {
      {.name = "python-step", .ceiling = 1.05, .items = 10'000, .passes = 30, .make = python_step},
      {.name = "python-threads",
       .ceiling = 1 / 1.7,
       .items = 2'000'000,
       .passes = 1,
       .clock = Clock::wall,
       .make = python_threads},
      {.name = "vector-step", .ceiling = 1.5, .items = 50, .passes = 2, .make = vector_step},
      {.name = "vector-cores",
       .ceiling = 1 / 0.9,
       .items = 100,
       .passes = 2,
       .clock = Clock::wall,
       .make = vector_cores}};
}

}  // namespace bench
