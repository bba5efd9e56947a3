#include "session/replay_stop.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "saves/envelope.hpp"
#include "saves/replay_reader.hpp"
#include "saves/saved.hpp"

namespace kithost {
namespace {

struct Stretch {
  std::uint64_t first_tick = 0;
  std::uint64_t last_tick = 0;
  bool has_failed = false;
};

std::uint64_t read_saved_tick(const SaveData& save) {
  try {
    return SavedHost::parse(Saved::parse(save).host).tick;
  } catch (const Damaged& damage) {
    report_damage(save, damage.what());
  } catch (const std::bad_alloc&) {
    report_no_memory(save.name);
  }
}

/// Adds to `stretches` as it reads, so that those before a fault are known.
void read_stretches(ReplayReader& reader, std::vector<Stretch>& stretches) {
  if (reader.header().find("seed") != nullptr) stretches.emplace_back();
  while (const std::optional<Value> line = reader.next()) {
    if (const std::int64_t tick = (*line)["tick"].as_integer(); !stretches.empty() && tick >= 0) {
      Stretch& current = stretches.back();
      current.last_tick = std::max(current.last_tick, static_cast<std::uint64_t>(tick));
      current.has_failed = (*line)["end"].as_text() == "failed";
    }
    if (line->find("resume") == nullptr) continue;
    const std::uint64_t tick = read_saved_tick(reader.embedded_save(*line));
    stretches.push_back({tick, tick});
  }
}

std::string describe_stretches(const std::vector<Stretch>& stretches) {
  constexpr std::size_t most_shown = 5;
  std::vector<std::string> ranges;
  for (const Stretch& each : std::span(stretches).last(std::min(stretches.size(), most_shown)))
    ranges.push_back(fmt::format("{} to {}", each.first_tick, each.last_tick));
  return fmt::format("it {} ticks {}", stretches.size() > most_shown ? "ends with" : "has",
                     fmt::join(ranges, ", then "));
}

}  // namespace

std::optional<ReplayStop> find_replay_stop(const Recording& recording,
                                           const ReplayOptions& options) {
  if (!options.until && !options.ends_in_good_state) return std::nullopt;
  ReplayReader reader(recording);
  std::vector<Stretch> stretches;
  std::optional<Diagnostics> damage;
  try {
    read_stretches(reader, stretches);
  } catch (const Error& error) {
    damage = error.diagnostics();  // The ticks before it can still be reached.
  }
  if (stretches.empty()) return std::nullopt;  // Playing it reports what is wrong.
  if (!options.until) {
    if (!stretches.back().has_failed) return std::nullopt;
    return ReplayStop{stretches.size(), stretches.back().last_tick};
  }

  const std::uint64_t tick = *options.until;
  for (std::size_t count = stretches.size(); count > 0; --count) {
    const Stretch& stretch = stretches[count - 1];
    if (tick >= stretch.first_tick && tick <= stretch.last_tick) return ReplayStop{count, tick};
  }
  Diagnostics faults = damage.value_or(Diagnostics());
  faults.error("unrecorded-tick", Location::of_path(recording.name()),
               fmt::format("this recording does not pass tick {}", tick),
               describe_stretches(stretches));
  throw Error(std::move(faults));
}

}  // namespace kithost
