#include <benchmark/benchmark.h>
#include <fmt/core.h>
#include <malloc.h>

#include <algorithm>
#include <fstream>
#include <stdexcept>

#include "authoring/host.hpp"
#include "row.hpp"

namespace bench {
namespace {

/// Keeps the time of a pass, and prints nothing.
class Stopwatch final : public benchmark::BenchmarkReporter {
 public:
  explicit Stopwatch(Clock clock) : clock_(clock) {}

  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override {
    const Run& run = runs.at(0);
    nanoseconds = clock_ == Clock::wall ? run.GetAdjustedRealTime() : run.GetAdjustedCPUTime();
  }

  double nanoseconds = 0;

 private:
  Clock clock_;
};

// The count of passes is fixed, so that both sides end in the same state.
double time_pass(const Row& row, const std::function<void()>& prepare,
                 const std::function<void()>& work) {
  const auto passes = [&](benchmark::State& state) {
    if (prepare) prepare();
    work();
    while (state.KeepRunning()) {
      if (prepare) {
        state.PauseTiming();
        prepare();
        state.ResumeTiming();
      }
      work();
    }
  };
  benchmark::RegisterBenchmark(row.name.c_str(), passes)->Iterations(row.passes);
  Stopwatch stopwatch(row.clock);
  benchmark::RunSpecifiedBenchmarks(&stopwatch, "all");
  benchmark::ClearRegisteredBenchmarks();
  return stopwatch.nanoseconds;
}

double time_item(const Row& row, const Side& side) {
  // The empty case pauses the clock whenever the full one does, since pausing takes time.
  const std::function<void()> nothing = [] {};
  const double empty =
      time_pass(row, side.prepare ? nothing : nullptr, side.empty ? side.empty : nothing);
  return (time_pass(row, side.prepare, side.work) - empty) / row.items;
}

void check(const Row& row, const Trial& trial) {
  const Value ours = trial.ours.result();
  const Value peer = trial.peer.result();
  const auto is_met = [&](const kithost::Member& each) { return ours[each.key] == each.value; };
  const auto expected = trial.expected.members();
  if (ours == peer && !expected.empty() && std::ranges::all_of(expected, is_met)) return;
  throw std::runtime_error(fmt::format("{} did the wrong work\n  ours: {}\n  peer: {}\n  due:  {}",
                                       row.name, to_json(ours), to_json(peer),
                                       to_json(trial.expected)));
}

Figures run_trial(const Row& row, bool ours_first) {
  const Trial trial = row.make(row);
  Figures figures;
  if (ours_first) figures.nanoseconds.ours = time_item(row, trial.ours);
  figures.nanoseconds.peer = time_item(row, trial.peer);
  if (!ours_first) figures.nanoseconds.ours = time_item(row, trial.ours);
  figures.nanoseconds.peer = std::max(figures.nanoseconds.peer, row.least_peer);
  check(row, trial);
  if (!row.extra.empty()) figures.extra = {trial.ours.extra(), trial.peer.extra()};
  return figures;
}

Pair medians(std::vector<Figures> samples, Pair Figures::* pair) {
  const auto median = [&](double Pair::* side) {
    std::ranges::sort(samples, {}, [&](const Figures& each) { return each.*pair.*side; });
    return samples[samples.size() / 2].*pair.*side;
  };
  return {median(&Pair::ours), median(&Pair::peer)};
}

}  // namespace

std::vector<Figures> measure(const std::vector<Row>& rows, int repeats) {
  // Rows take turns too, so that a busy moment spoils one repeat of each and not all of one.
  std::vector<std::vector<Figures>> samples(rows.size());
  for (int repeat = 0; repeat < repeats; ++repeat) {
    for (std::size_t i = 0; i < rows.size(); ++i) {
      samples[i].push_back(run_trial(rows[i], repeat % 2 == 0));
    }
  }
  std::vector<Figures> figures;
  figures.reserve(rows.size());
  for (const std::vector<Figures>& each : samples) {
    figures.push_back({medians(each, &Figures::nanoseconds), medians(each, &Figures::extra)});
  }
  return figures;
}

World start(const std::string& game) {
  const std::filesystem::path folder = KITHOST_BENCH_DIR;
  kithost::Diagnostics diagnostics;
  kithost::GamePtr opened = kithost::Host().open(
      folder / "games" / game, {.kit_paths = {folder / "kits"}, .libraries_in_place = true},
      diagnostics);
  if (!opened) throw kithost::Error(diagnostics);
  return std::make_shared<kithost::Session>(std::move(opened));
}

std::filesystem::path write_game(const std::string& name, const Files& files) {
  namespace fs = std::filesystem;
  fs::path folder = fs::path(KITHOST_BENCH_DIR) / "games" / name;
  fs::remove_all(folder);
  for (const auto& [path, text] : files) {
    fs::create_directories((folder / path).parent_path());
    std::ofstream(folder / path) << text;
  }
  return folder;
}

kithost::GamePtr open_game(const std::filesystem::path& folder) {
  kithost::Diagnostics faults;
  kithost::GamePtr game = kithost::Host({.bundled_kits = KITHOST_BUNDLED_KITS_DIR})
                              .open(folder, {{KITHOST_BENCH_DIR "/kits"}}, faults);
  if (!game) throw kithost::Error(faults);
  return game;
}

double heap_bytes() {
  const struct mallinfo2 heap = ::mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

Side verb_side(const World& world, const std::string& verb, int items) {
  return {.work = [=] { world->call(verb, items); }, .empty = [=] { world->call(verb, 0); }};
}

}  // namespace bench
