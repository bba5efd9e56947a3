#include <fmt/core.h>

#include <algorithm>

#include "authoring/slot_files.hpp"
#include "bounds.hpp"
#include "runtime/slot_names.hpp"
#include "saves/outputs.hpp"
#include "session/save_keeper.hpp"
#include "tool.hpp"

namespace kithost::mcp {
namespace {

void put_moment(Workbench& bench, Reply& reply) {
  Session& world = bench.world();
  reply.put("tick", number(world.tick()));
  reply.put("hash", world.hash().to_string());
  reply.put("scenes", describe_scenes(world.world()));
  reply.put("running", bench.is_running());
  if (const std::string url = bench.url(); !url.empty()) reply.put("url", url);
}

/// Gives what ended it.
std::string_view run_ticks(Workbench& bench, std::int64_t ticks, const std::string& until) {
  Session& world = bench.world();
  const std::uint64_t before = bench.journal().latest();
  const auto start = std::chrono::steady_clock::now();
  auto last_in_touch = start;
  for (std::int64_t done = 0; done < ticks; ++done) {
    const auto now = std::chrono::steady_clock::now();
    if (now - start > bounds::step_time) return "time";
    if (now - last_in_touch > bounds::listening_period) {
      bench.keep_in_touch(done, until.empty() ? std::optional(ticks) : std::nullopt);
      last_in_touch = std::chrono::steady_clock::now();
    }
    world.step();
    if (bench.journal().latest(until) > before) return "event";
  }
  return "ticks";
}

void step_world(Workbench& bench, const Value& args, Reply& reply) {
  constexpr std::int64_t longest_wait = 100'000;
  const Catalog& catalog = bench.world().project().catalog;
  const std::string until =
      args["until"].is_text()
          ? declaration_named(catalog, KH_KIND_EVENT, args["until"]).qualified_name()
          : "";
  const std::int64_t ticks = args["ticks"].is_integer() ? args["ticks"].as_integer()
                             : !until.empty()           ? longest_wait
                             : args["run"].is_bool()    ? 0
                                                        : 1;
  const std::uint64_t before = bench.journal().latest();
  bench.set_running(false);
  reply.put("endedBy", run_ticks(bench, ticks, until));
  bench.set_running(args["run"].as_bool());
  put_moment(bench, reply);
  reply.put("events", bench.journal().events({.after = before, .most_of_a_name = 2, .most = 40}));
}

std::string slot_in(const Value& slot) {
  if (slot.is_null()) return fmt::format("{}quick", own_slot_prefix);
  if (is_slot_name(slot.as_text())) return std::string(slot.as_text());
  throw Error("bad-name", slot.location,
              fmt::format("{} cannot name a slot", quoted(slot.as_text())),
              "use letters, digits, _ and -");
}

/// An empty slot stands for what `save_game` has saved under that name here.
SaveData read_named_slot(const Workbench& bench, const std::string& slot) {
  const auto is_full = [&](const std::string& name) {
    std::error_code ignored;
    return std::filesystem::exists(slot_file(bench.folder(), name), ignored);
  };
  const std::string own = std::string(own_slot_prefix) + slot;
  return read_slot(bench.folder(), !is_full(slot) && is_full(own) ? own : slot);
}

void save_world(Workbench& bench, const Value& args, Reply& reply) {
  const std::string slot = slot_in(args["slot"]);
  const std::filesystem::path file = slot_file(bench.folder(), slot);
  check_save_output(file, bench.world().project().id);
  Session& world = bench.world();
  world.saves()->write(slot, save_with_label(world.stepper()), world.tick());
  reply.put("file", file.string());
  put_moment(bench, reply);
}

void restore_world(Workbench& bench, Value args, Reply& reply) {
  if (!args["restart"].as_bool()) args.erase("restart");
  const std::string_view how = one_of(args, {"slot", "tick", "restart"});
  if (how == "restart") {
    std::optional<std::uint64_t> seed;
    if (args["seed"].is_integer()) seed = static_cast<std::uint64_t>(args["seed"].as_integer());
    bench.restart(seed);
    return put_moment(bench, reply);
  }
  if (const Value* seed = args.find("seed"))
    throw Error("bad-value", seed->location, R"("seed" goes only with "restart")");
  if (how == "slot") {
    bench.world().load(read_named_slot(bench, slot_in(args["slot"])));
  } else {
    bench.world().rewind(static_cast<std::uint64_t>(args["tick"].as_integer()));
  }
  bench.note_replacement();
  put_moment(bench, reply);
}

}  // namespace

void add_time_tools(std::vector<Tool>& tools) {
  tools.push_back(make_tool("step", Effect::advances, R"(
description: >-
  Runs ticks, by default one, and gives the last events of each name. The world stands still between
  calls, unless `run` is true.
args:
  ticks: {type: integer, minimum: 0, description: "How many, or with `until` at most."}
  until: {type: string, description: Stop after the tick in which this event comes.}
  run: {type: boolean, description: "Afterwards run in real time, until the next step."}
result:
  endedBy: {type: string, enum: [ticks, event, time]}
  tick: integer
  hash: string
  scenes: array
  running: boolean
  events: array)",
                            step_world));
  tools.push_back(make_tool("save_world", Effect::alters_file, R"(
description: Saves the world to saved/SLOT.save. What was there is kept as an earlier save.
args: {slot: {type: string, description: 'By default "mcp-quick". Others may be the player''s.'}}
result: {file: string, tick: integer, hash: string})",
                            save_world));
  tools.push_back(make_tool("restore_world", Effect::alters_world, R"(
description: >-
  Loads a save, rewinds or restarts, even when the world has stopped on a failure. A rewind reaches
  back to the last edit, load or reseed.
args:
  slot: {type: string, description: Load this save.}
  tick: {type: integer, minimum: 0, description: "Rewind to when this many ticks had ended, before any call that followed."}
  restart: {type: boolean, description: Begin a new game.}
  seed: {type: integer, minimum: 0, description: For a restart.}
result: {tick: integer, hash: string, scenes: array, running: boolean})",
                            restore_world));
}

}  // namespace kithost::mcp
