#include "session/assets.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "platform/files.hpp"
#include "manifest/strings.hpp"
#include "runtime/world.hpp"

namespace kithost {
namespace {

/// Appends up to `budget` more bytes. Gives whether the file has ended, or nothing with errno set.
std::optional<bool> read_on(const std::filesystem::path& path, std::string& bytes,
                            std::size_t budget) {
  // Without O_NONBLOCK, a pipe in an asset's place would wait for ever.
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status{};
  if (!file.is_open() || ::fstat(file.number(), &status) != 0) return std::nullopt;
  if (!S_ISREG(status.st_mode)) {
    errno = S_ISDIR(status.st_mode) ? EISDIR : EINVAL;
    return std::nullopt;
  }
  const std::size_t size = std::max(static_cast<std::size_t>(status.st_size), bytes.size());
  const std::size_t end = bytes.size() + std::min(budget, size - bytes.size());
  bytes.reserve(size);
  for (std::size_t at = bytes.size(); at < end;) {
    bytes.resize(end);
    const ssize_t count = ::pread(file.number(), &bytes[at], end - at, static_cast<off_t>(at));
    if (count < 0) return std::nullopt;
    at += static_cast<std::size_t>(count);
    bytes.resize(at);
    if (count == 0) return true;
  }
  return end == size;
}

std::string report_failure(const World& world, const std::string& file, std::string hint,
                           Diagnostics& notices) {
  std::string why = fmt::format("cannot read the asset {}: {}", file, system_error_text());
  notices.warning("asset-failed", Location::of_path(world.game.project.asset_path(file).string()),
                  why, std::move(hint));
  return why;
}

}  // namespace

std::set<std::string> assets_in_use(const World& world) {
  std::set<std::string> files;
  const Store& store = world.state.store;
  for (const kh_entity scene : world.state.scene_stack) {
    const std::string& id = store.scenes()[store.scene_of(scene)].id;
    if (const ScenePlan* plan = world.game.scenes.find(hash_name(id))) {
      files.insert(plan->assets.begin(), plan->assets.end());
    }
  }
  return files;
}

void Assets::follow(const World& world, Diagnostics& notices) {
  const std::set<std::string> used = assets_in_use(world);
  const ScenePlan* coming = world.game.scenes.find(hash_name(world.state.loading.scene));
  std::erase_if(held_, [&](const auto& entry) {
    return !used.contains(entry.first) &&
           (coming == nullptr || !coming->assets.contains(entry.first));
  });
  for (const std::string& file : used) {
    const auto [entry, is_new] = held_.try_emplace(file);
    if (!is_new) continue;
    std::string bytes;
    if (read_on(world.game.project.asset_path(file), bytes, SIZE_MAX)) {
      entry->second = std::make_shared<const std::string>(std::move(bytes));
    } else {
      report_failure(world, file, "its scene is loaded already, and goes on without it", notices);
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
    const auto known = held_.find(*file);
    if (used.contains(*file) && known != held_.end() && known->second) continue;
    load_->files.push_back(*file);
    std::error_code error;
    const std::uintmax_t size =
        std::filesystem::file_size(world.game.project.asset_path(*file), error);
    load_->total += error ? 0 : static_cast<std::int64_t>(size);
  }
}

Command Assets::load_more(const World& world, std::size_t& budget, Diagnostics& notices) {
  if (!load_) begin(world);
  Load& load = *load_;
  std::string error;
  if (!load.files.empty()) {
    const std::string file = load.files.back();
    const std::size_t before = load.bytes.size();
    const std::optional<bool> has_ended =
        read_on(world.game.project.asset_path(file), load.bytes, budget);
    if (!has_ended) {
      error = report_failure(world, file,
                             fmt::format("the scene {} is not entered", world.state.loading.scene),
                             notices);
    } else {
      budget -= load.bytes.size() - before;
      load.loaded += static_cast<std::int64_t>(load.bytes.size() - before);
    }
    if (has_ended.value_or(false)) {
      held_[file] = std::make_shared<const std::string>(std::exchange(load.bytes, {}));
      load.files.pop_back();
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

Value Assets::held() const {
  Value sizes = Value::map();
  for (const auto& [file, bytes] : held_) {
    if (bytes) sizes.set(file, static_cast<std::int64_t>(bytes->size()));
  }
  return sizes;
}

}  // namespace kithost
