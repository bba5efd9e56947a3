#include <pybind11/embed.h>

#include "authoring/host.hpp"
#include "documents/documents.hpp"
#include "row.hpp"
#include "yaml/yaml.hpp"

namespace bench {
namespace {

namespace py = pybind11;

constexpr const char* meadow = KITHOST_SOURCE_DIR "/tests/fixtures/games/meadow";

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
    insert(0, KITHOST_SOURCE_DIR "/tests/bench");
  }
  return py::module_::import("python_rows");
}

// Nothing is subtracted: the calls and the threads' starts are the point of these rows.
Side python_side(int count, const char* how, int ticks) {
  const py::object games = python_rows_module().attr("Games")(meadow, count);
  const auto result = [games] {
    const auto json = games.attr("result")().cast<std::string>();
    kithost::Diagnostics faults;
    return kithost::parse_document(json, kithost::Syntax::json, "", faults).value();
  };
  return {.work = [step = py::object(games.attr(how)), ticks] { step(ticks); }, .result = result};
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

}  // namespace

std::vector<Row> python_rows() {
  return {
      {.name = "python-step", .ceiling = 1.05, .items = 10'000, .passes = 30, .make = python_step},
      {.name = "python-threads",
       .ceiling = 1 / 1.7,
       .items = 2'000'000,
       .passes = 1,
       .clock = Clock::wall,
       .make = python_threads}};
}

}  // namespace bench
