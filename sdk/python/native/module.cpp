// The host's public API, thinly. The host never calls Python: its logs and events wait in queues
// until the call that caused them returns, so no kit's stack ever waits for the GIL.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <cstring>

#include "authoring/host.hpp"
#include "batch.hpp"
#include "editing/scene_reports.hpp"
#include "logs.hpp"
#include "runtime/settings.hpp"
#include "session/assets.hpp"
#include "session/replay.hpp"
#include "world.hpp"
#include "yaml/yaml.hpp"

namespace kithost::python {
namespace {

namespace fs = std::filesystem;

struct OpenGame {
  GamePtr game;
};

/// Gives the patches lines of their own, in the game's folder, for diagnostics to show.
Value locate_patches(const Value& patches, const fs::path& game) {
  if (patches.items().empty()) return {};
  Diagnostics faults;
  const fs::path file = disk_files()->folder_meant(game, "game") / "<patches>";
  std::optional<Value> located =
      parse_document(to_json(patches, 2), Syntax::json, file.string(), faults);
  if (!located) throw Error(faults);
  return std::move(*located);
}

struct QueuedHost {
  explicit QueuedHost(const fs::path& bundled_kits)
      : host({bundled_kits, LogLevel::debug,
              [queue = logs](const LogRecord& record) { queue->add(record); }}) {}

  [[nodiscard]] py::tuple open(const fs::path& folder, std::vector<fs::path> kit_paths,
                               py::handle config, std::optional<std::vector<std::string>> plugins,
                               py::handle patches) const {
    const GameOptions options{.kit_paths = std::move(kit_paths),
                              .config = from_python(config),
                              .plugins = std::move(plugins),
                              .patches = locate_patches(from_python(patches), folder)};
    listen_for_ctrl_c();
    Diagnostics diagnostics;
    GamePtr game;
    {
      const WithoutGil released;
      WatchedContext crash_context;
      const CrashScope scope(crash_context);
      game = host.open(folder, options, diagnostics, &crash_context);
    }
    if (!game) throw Error(diagnostics);
    return py::make_tuple(OpenGame{std::move(game)}, diagnostics_to_python(diagnostics));
  }

  std::shared_ptr<LogQueue> logs = std::make_shared<LogQueue>();
  Host host;
};

struct HeldSnapshot {
  Snapshot snapshot;
  std::uint64_t tick = 0;
};

/// Bytes that Python reads through the buffer protocol.
struct Cells {
  std::vector<std::byte> bytes;
};

std::unique_ptr<World> start(const OpenGame& game, std::uint64_t seed,
                             const std::optional<SaveData>& save,
                             const std::optional<RecordOptions>& record, std::size_t rewind_budget,
                             bool uses_slots) {
  listen_for_ctrl_c();
  const WithoutGil released;
  return std::make_unique<World>([&](CrashContext* crash_context) {
    return Session(game.game, {.seed = seed,
                               .crash_context = crash_context,
                               .save = save,
                               .record = record,
                               .rewind_budget = rewind_budget,
                               .uses_slots = uses_slots});
  });
}

py::tuple play_back(const OpenGame& game, const fs::path& file) {
  listen_for_ctrl_c();
  Diagnostics diagnostics;
  Replay result;
  auto world = std::make_unique<World>([&](CrashContext* crash_context) {
    {
      WithoutGil released;
      auto due = coarse_now() + time_slice;
      const auto on_progress = [&](Stepper& /*world*/, std::uint64_t /*last_tick*/) {
        if (coarse_now() < due) return true;
        due = coarse_now() + time_slice;
        return released.handle_signals();
      };
      result = replay(game.game, Recording::open(file), diagnostics,
                      {.crash_context = crash_context, .on_progress = on_progress});
    }
    // It must not outlive its crash context, as it would in `result` after a failure.
    std::optional<Session> session = std::exchange(result.session, std::nullopt);
    if (PyErr_Occurred() != nullptr) throw py::error_already_set();
    if (diagnostics.has_errors() || !session) throw Error(diagnostics);
    return std::move(*session);
  });
  return py::make_tuple(std::move(world), result.checked_ticks, diagnostics_to_python(diagnostics));
}

std::unique_ptr<World> fork_world(World& world) {
  return std::make_unique<World>(
      [&](CrashContext* crash_context) { return world.session().fork(crash_context); });
}

/// Gives the pixels' red, green and blue, and the renderer's warnings.
py::tuple draw(World& world, std::int64_t width, std::int64_t height, bool shows_whole_map) {
  Cells cells;
  Diagnostics notices;
  {
    const WithoutGil released;
    const Image image = world.draw({width, height, shows_whole_map}, notices);
    cells.bytes.resize(3 * image.pixels.size());
    for (std::size_t index = 0; index < image.pixels.size(); ++index)
      std::memcpy(&cells.bytes[3 * index], &image.pixels[index], 3);
  }
  return py::make_tuple(std::move(cells), diagnostics_to_python(notices));
}

// Done here, since the host would take a map for all the arguments.
void fill_primary(const Catalog& catalog, Command& command, const py::tuple& positional) {
  const Declaration* verb = catalog.search(KH_KIND_VERB, command.verb).found;
  if (positional.empty() || verb == nullptr) return;
  const std::string& unnamed = verb->primary.empty() ? verb->rest : verb->primary;
  if (unnamed.empty() || positional.size() > 1) {
    const std::string allowed = unnamed.empty() ? "no value" : "only " + unnamed;
    throw Error("bad-value", {}, "the verb " + verb->name + " takes " + allowed + " by position",
                "pass arguments by name");
  }
  if (command.args.find(unnamed) != nullptr) {
    throw Error("duplicate-key", {}, quoted(unnamed) + " was given by position and by name");
  }
  command.args.set(unnamed, from_python(positional[0]));
}

py::tuple call(World& world, const std::string& verb, const py::tuple& positional, py::handle args,
               bool from_player, const std::string& sender, py::handle self, py::handle actor) {
  Command command{verb,   from_python(args), from_player,
                  sender, from_python(self), from_python(actor)};
  for (const Value* entity : {&command.self, &command.actor}) {
    if (entity->is_null() || entity->is_text() || entity->is_integer()) continue;
    throw Error("wrong-type", {}, "an entity is a name or a handle, not " + describe(*entity));
  }
  fill_primary(world.session().project().catalog, command, positional);
  const CommandResult result = world.session().call(std::move(command));
  return py::make_tuple(to_python(result.value), to_str(result.refusal), to_str(result.message));
}

py::tuple columns(World& world, const std::string& component, const EntityFilter& filter) {
  Columns selected = select_columns(world.session().world(), component, filter);
  py::list fields;
  for (Columns::Column& column : selected.columns) {
    fields.append(py::make_tuple(column.name, type_name(column.type),
                                 column.values.is_list()
                                     ? to_python(column.values)
                                     : py::cast(Cells{std::move(column.cells)})));
  }
  const auto handles = std::as_bytes(std::span(selected.entities));
  return py::make_tuple(Cells{{handles.begin(), handles.end()}}, fields);
}

/// A method of `World` that is one of `Session`'s, run without the GIL.
template <class Result, class... Args>
auto released(Result (Session::*method)(Args...)) {
  return [method](World& world, Args... args) {
    const WithoutGil without_gil;
    return (world.session().*method)(std::move(args)...);
  };
}

template <class... Args>
auto released(void (*function)(Session&, Args...)) {
  return [function](World& world, Args... args) {
    const WithoutGil without_gil;
    function(world.session(), std::move(args)...);
  };
}

void bind_values(py::module_& module) {
  py::class_<SaveData>(module, "SaveData")
      .def(py::init([](const py::bytes& bytes) { return SaveData{std::string(bytes)}; }))
      .def_static("read", &SaveData::read)
      .def("__bytes__", [](const SaveData& save) { return py::bytes(save.bytes); });
  py::class_<RecordOptions>(module, "RecordOptions")
      .def(py::init([](const std::optional<fs::path>& file, bool hashes) {
        return RecordOptions{file.value_or(fs::path()), hashes};
      }));
  py::class_<EntityFilter>(module, "EntityFilter")
      .def(py::init<std::vector<std::string>, std::string, bool>());
  py::class_<HeldSnapshot>(module, "Snapshot", "A world's state, in memory. It never changes.")
      .def_readonly("tick", &HeldSnapshot::tick);
  py::class_<Cells>(module, "Cells", py::buffer_protocol()).def_buffer([](Cells& cells) {
    return py::buffer_info(reinterpret_cast<std::uint8_t*>(cells.bytes.data()),
                           static_cast<py::ssize_t>(cells.bytes.size()));
  });
}

void bind_host(py::module_& module) {
  py::class_<OpenGame>(module, "OpenGame")
      .def("id", [](const OpenGame& open) { return to_str(project_of(*open.game).id); })
      .def("flow", [](const OpenGame& open) { return to_python(scene_report(*open.game, {})); })
      .def("start", &start)
      .def("replay", &play_back);
  py::class_<LogQueue, std::shared_ptr<LogQueue>>(module, "LogQueue")
      .def("take", [](LogQueue& logs) { return to_python(logs.take()); });
  py::class_<QueuedHost>(module, "Host")
      .def(py::init<fs::path>())
      .def("open", &QueuedHost::open)
      .def_readonly("logs", &QueuedHost::logs);
  module.def("report_crashes_to", &report_crashes_to);
}

void bind_world(py::module_& module) {
  const auto declarations = [](kh_kind kind) {
    return [kind](World& w) { return declarations_to_python(w.session().project().catalog, kind); };
  };
  py::class_<World>(module, "World")
      .def("__enter__", &World::enter)
      .def("__exit__", [](World& w, py::handle, py::handle, py::handle) { w.leave(); })
      .def("is_closed", &World::is_closed)
      .def("close", &World::close)
      .def("step", &World::step)
      .def("call", &call)
      .def("columns", &columns)
      .def("watch",
           [](World& w, std::vector<std::string> events, py::list target, py::type event_type,
              std::optional<Py_ssize_t> most_kept) {
             return w.watch(std::move(events),
                            {{std::move(target), std::move(event_type), most_kept}});
           })
      .def("explain",
           [](World& w, py::list target, py::type item_type, std::optional<Py_ssize_t> most_kept) {
             w.explain({std::move(target), std::move(item_type), most_kept});
           })
      .def("unwatch", &World::unwatch)
      .def("verbs", declarations(KH_KIND_VERB))
      .def("events", declarations(KH_KIND_EVENT))
      .def("components", declarations(KH_KIND_COMPONENT))
      .def("assets", [](World& w) { return to_python(w.session().assets().sizes()); })
      .def("settings", [](World& w) { return to_python(describe_settings(w.session().world())); })
      .def("game", [](World& w) { return OpenGame{w.session().game()}; })
      .def("tick", [](World& w) { return w.session().tick(); })
      .def("seed", [](World& w) { return w.session().seed(); })
      .def("rate", [](World& w) { return w.session().rate(); })
      .def("pace",
           [](World& w, std::int64_t nanoseconds) {
             const auto frame = w.session().pace(std::chrono::nanoseconds(nanoseconds));
             return py::make_tuple(frame.ticks, frame.alpha);
           })
      .def("is_stopped", [](World& w) { return w.session().is_stopped(); })
      .def("hash", [](World& w) { return w.session().hash().to_string(); })
      .def("state", [](World& w) { return to_python(describe_world(w.session().world())); })
      .def("scenes", [](World& w) { return to_python(describe_scenes(w.session().world())); })
      .def("get",
           [](World& w, const std::string& path) { return to_python(w.session().get(path)); })
      .def("find",
           [](World& w, const std::string& path, const py::object& otherwise) {
             const std::optional<Value> found = w.session().find(path);
             return found ? to_python(*found) : otherwise;
           })
      .def("entities",
           [](World& w, const EntityFilter& filter) {
             return to_python(select_entities(w.session().world(), filter));
           })
      .def("save", released(&Session::save))
      .def("save_to", released(save_to_file))
      .def("load", released(&Session::load))
      .def("snapshot",
           [](World& w) { return HeldSnapshot{w.session().snapshot(), w.session().tick()}; })
      .def("restore",
           [](World& w, const HeldSnapshot& held) { w.session().restore(held.snapshot); })
      .def("fork", &fork_world)
      .def("render", &draw)
      .def("rewind", released(&Session::rewind))
      .def("reload", released(reload_files))
      .def("record", released(&Session::record))
      .def("save_recording", released(&Session::save_recording))
      .def("stop_recording", released(&Session::stop_recording))
      .def("take_notices", [](World& w) {
        return diagnostics_to_python(w.is_closed() ? Diagnostics() : w.session().take_notices());
      });
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 fixes the signature.
void translate(std::exception_ptr thrown) {
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const Error& error) {
    const py::object raised = py::module_::import("kithost.errors")
                                  .attr("from_host")(diagnostics_to_python(error.diagnostics()));
    PyErr_SetObject(py::type::handle_of(raised).ptr(), raised.ptr());
  }
}

}  // namespace
}  // namespace kithost::python

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): the macro's own.
PYBIND11_MODULE(_native, module) {
  pybind11::register_local_exception_translator(kithost::python::translate);
  module.attr("version") = kithost::host_version();
  kithost::python::bind_values(module);
  kithost::python::bind_host(module);
  kithost::python::bind_world(module);
  kithost::python::bind_batch(module);
  kithost::python::install_crash_handlers();
}
