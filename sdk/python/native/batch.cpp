#include "batch.hpp"

#include <pybind11/stl.h>

#include "logs.hpp"
#include "runtime/paths.hpp"
#include "thread_pool.hpp"
#include "world.hpp"

namespace kithost::python {
namespace {

/// One NumPy array, which stays where it is for as long as this lives.
template <class Number>
class SharedArray {
 public:
  SharedArray(const py::buffer& array, std::size_t size) : view_(array.request(true)) {
    if (view_.itemsize != sizeof(Number) || std::cmp_not_equal(view_.size, size))
      throw py::value_error("an array has the wrong type or size");
  }
  Number& operator[](std::size_t index) const { return static_cast<Number*>(view_.ptr)[index]; }

 private:
  py::buffer_info view_;
};

/// Worlds that are stepped together. What goes in and out is in arrays that Python shares, so a
/// step makes no Python object for a world that has nothing unusual to say.
class Batch {
 public:
  /// What `orders` may hold besides the index of a command.
  static constexpr std::int64_t only_tick = -1;
  static constexpr std::int64_t only_read = -2;
  static constexpr std::int64_t begin_again = -3;

  /// Each world's present state becomes the one that it begins again from.
  Batch(std::shared_ptr<LogQueue> logs, const py::tuple& worlds, std::size_t threads,
        std::uint64_t ticks, const py::list& commands, bool as_player,
        std::vector<std::string> paths, const py::buffer& orders, const py::buffer& seeds,
        const py::buffer& tick_counts, const py::buffer& numbers)
      : logs_(std::move(logs)),
        worlds_(worlds),
        ticks_(ticks),
        paths_(std::move(paths)),
        orders_(orders, worlds.size()),
        seeds_(seeds, worlds.size()),
        tick_counts_(tick_counts, worlds.size()),
        numbers_(numbers, worlds.size() * paths_.size()),
        pool_(threads, worlds.size(), [this](std::size_t index) { run(index); }) {
    for (const py::handle entry : commands) {
      const auto [verb, args] = entry.cast<std::pair<std::string, py::object>>();
      commands_.push_back({verb, from_python(args), as_player});
    }
    for (const py::handle handle : worlds) {
      auto& world = handle.cast<World&>();
      const CrashScope scope(world.crash_context());
      lanes_.push_back({.world = &world, .start = world.session().snapshot()});
    }
  }

  /// Carries out `orders`. Gives (index, code) for each refused command.
  py::list step() {
    listen_for_ctrl_c();
    std::size_t claimed = 0;
    const auto release = [&] {
      for (std::size_t index = 0; index < claimed; ++index) lanes_[index].world->release();
    };
    try {
      for (; claimed < lanes_.size(); ++claimed) lanes_[claimed].world->claim();
      const WithoutGil released;
      pool_.run();
    } catch (...) {
      release();
      throw;
    }
    release();
    for (const std::thread& helper : pool_.helpers()) logs_->adopt(helper.get_id());

    py::list refusals;
    std::exception_ptr failure;
    for (std::size_t index = 0; index < lanes_.size(); ++index) {
      Lane& lane = lanes_[index];
      lane.world->deliver();
      notices_.append(std::exchange(lane.notices, {}));
      if (!lane.refusal.empty()) refusals.append(py::make_tuple(index, to_str(lane.refusal)));
      if (!failure) failure = lane.failure;
    }
    if (failure) std::rethrow_exception(failure);
    return refusals;
  }

  py::object take_notices() { return diagnostics_to_python(std::exchange(notices_, {})); }

 private:
  struct alignas(64) Lane {
    World* world = nullptr;
    Snapshot start;
    GamePtr bound_game;
    std::vector<BoundPath> paths;
    std::string refusal;
    Diagnostics notices;
    std::exception_ptr failure;
  };

  void run(std::size_t index) {
    Lane& lane = lanes_[index];
    const CrashScope scope(lane.world->crash_context());
    lane.refusal.clear();
    lane.failure = nullptr;
    try {
      Session& session = lane.world->session();
      const std::int64_t order = orders_[index];
      if (order == begin_again) session.restore(with_seed(*lane.start, seeds_[index]));
      if (order >= 0) lane.refusal = session.call(commands_.at(order)).refusal;
      if (order >= only_tick) session.step(ticks_);
      lane.notices = session.take_notices();
      tick_counts_[index] = static_cast<std::int64_t>(session.tick());
      read_paths(lane, index * paths_.size());
    } catch (...) {
      lane.failure = std::current_exception();
    }
  }

  void read_paths(Lane& lane, std::size_t first) const {
    Session& session = lane.world->session();
    if (lane.bound_game != session.game()) {
      lane.paths.clear();
      for (const std::string& path : paths_) {
        session.get(path);  // It explains a bad one.
        lane.paths.push_back(bind_path(*session.game(), path));
      }
      lane.bound_game = session.game();
    }
    kithost::World& world = session.stepper().world();
    for (std::size_t index = 0; index < paths_.size(); ++index) {
      const std::optional<Value> value = read_path(world, lane.paths[index]);
      if (!value) throw explain_absence(world, paths_[index]);
      if (!value->is_number() && !value->is_bool()) {
        throw Error(
            "wrong-type", {},
            quoted(paths_[index]) + " must hold a number or a bool, not " + describe(*value),
            "use a function of the game in place of the path");
      }
      numbers_[first + index] = value->as_bool() ? 1 : value->as_real();
    }
  }

  std::shared_ptr<LogQueue> logs_;
  py::tuple worlds_;  ///< Keeps them alive.
  std::uint64_t ticks_;
  std::vector<std::string> paths_;
  std::vector<Command> commands_;
  SharedArray<std::int64_t> orders_;
  SharedArray<std::uint64_t> seeds_;
  SharedArray<std::int64_t> tick_counts_;
  SharedArray<double> numbers_;
  std::vector<Lane> lanes_;
  Diagnostics notices_;
  ThreadPool pool_;  ///< Last, so that its threads end first.
};

}  // namespace

void bind_batch(py::module_& module) {
  py::class_<Batch> batch(module, "Batch");
  batch
      .def(py::init<std::shared_ptr<LogQueue>, const py::tuple&, std::size_t, std::uint64_t,
                    const py::list&, bool, std::vector<std::string>, const py::buffer&,
                    const py::buffer&, const py::buffer&, const py::buffer&>())
      .def("step", &Batch::step)
      .def("take_notices", &Batch::take_notices);
  batch.attr("ONLY_TICK") = Batch::only_tick;
  batch.attr("ONLY_READ") = Batch::only_read;
  batch.attr("BEGIN_AGAIN") = Batch::begin_again;
}

}  // namespace kithost::python
