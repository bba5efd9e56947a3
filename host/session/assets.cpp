#include "session/assets.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "manifest/strings.hpp"
#include "runtime/world.hpp"

namespace kithost {
namespace {

bool read_asset(const World& world, const std::string& file, std::string& bytes,
                std::size_t budget) {
  const Project& project = world.game.project;
  return project.file_system->read_more(project.asset_path(file), bytes, budget);
}

std::int64_t size_of_asset(const World& world, const std::string& file) {
  const Project& project = world.game.project;
  return static_cast<std::int64_t>(project.file_system->size_of(project.asset_path(file)));
}

std::string report_failure(const World& world, const std::string& file, const ReadFailure& failure,
                           std::string hint, Diagnostics& notices) {
  std::string why = fmt::format("cannot read the asset {}: {}", file, failure.what());
  notices.warning("asset-failed", Location::of_path(world.game.project.asset_path(file).string()),
                  why, std::move(hint));
  return why;
}

}  // namespace

void Assets::follow(const World& world, Diagnostics& notices) {
  if (!reads_files_) return;
  const std::set<std::string> used = assets_in_use(world);
  const ScenePlan* coming = world.game.scenes.find(hash_name(world.state.loading.scene));
  std::erase_if(loaded_, [&](const auto& entry) {
    return !used.contains(entry.first) &&
           (coming == nullptr || !coming->assets.contains(entry.first));
  });
  for (const std::string& file : used) {
    const auto [entry, is_new] = loaded_.try_emplace(file);
    if (!is_new) continue;
    try {
      std::string bytes;
      read_asset(world, file, bytes, SIZE_MAX);
      entry->second = std::make_shared<const std::string>(std::move(bytes));
    } catch (const ReadFailure& failure) {
      report_failure(world, file, failure, "its scene is loaded already, and goes on without it",
                     notices);
    }
  }
}

void Assets::begin(const World& world) {
  load_ = Load();
  const ScenePlan* plan = world.game.scenes.find(hash_name(world.state.loading.scene));
  if (plan == nullptr) return;
  // Rules can hear the progress, so it follows from the state and not from what a restore left
  // here.
  const std::set<std::string> used = assets_in_use(world);
  for (auto file = plan->assets.rbegin(); file != plan->assets.rend(); ++file) {
    const auto known = loaded_.find(*file);
    const bool is_held = !reads_files_ || (known != loaded_.end() && known->second);
    if (used.contains(*file) && is_held) continue;
    load_->files.push_back(*file);
    load_->total += size_of_asset(world, *file);
  }
}

Command Assets::load_more(const World& world, std::size_t& budget, Diagnostics& notices) {
  if (!load_) begin(world);
  Load& load = *load_;
  std::string error;
  if (!load.files.empty() && !reads_files_) {
    load.loaded += size_of_asset(world, load.files.back());
    load.files.pop_back();
  } else if (!load.files.empty()) {
    const std::string file = load.files.back();
    const std::size_t before = load.bytes.size();
    try {
      const bool has_ended = read_asset(world, file, load.bytes, budget);
      budget -= load.bytes.size() - before;
      load.loaded += static_cast<std::int64_t>(load.bytes.size() - before);
      if (has_ended) {
        loaded_[file] = std::make_shared<const std::string>(std::exchange(load.bytes, {}));
        load.files.pop_back();
      }
    } catch (const ReadFailure& failure) {
      error = report_failure(world, file, failure,
                             fmt::format("the scene {} is not entered", world.state.loading.scene),
                             notices);
    }
  }
  Command report;
  report.verb = "host.report_assets";
  report.args = Value::map({{"loaded", load.loaded}, {"total", std::max(load.total, load.loaded)}});
  if (!error.empty()) report.args.set("error", error);
  if (load.files.empty()) report.args.set("done", true);
  if (!error.empty() || load.files.empty()) load_.reset();
  return report;
}

Value Assets::sizes() const {
  Value sizes = Value::map();
  for (const auto& [file, bytes] : loaded_) {
    if (bytes) sizes.set(file, static_cast<std::int64_t>(bytes->size()));
  }
  return sizes;
}

}  // namespace kithost
