#include "runtime/profiler.hpp"

#include <algorithm>

#include "runtime/runtime.hpp"

namespace kithost {

void Profiler::turn(bool is_on, std::size_t most_spans) {
  if (began_ == Clock::time_point()) began_ = Clock::now();
  is_on_ = is_on;
  most_spans_ = most_spans;
}

// By name, since a reload makes each callback anew.
std::uint32_t Profiler::index_of(Callback& callback) {
  if (callback.profile_entry != 0) return callback.profile_entry;
  std::vector<Profile::Entry>& entries = profile_.entries;
  const auto found = std::ranges::find_if(entries, [&](const Profile::Entry& each) {
    return each.kit == callback.kit && each.what == callback.what && each.name == callback.name;
  });
  callback.profile_entry = static_cast<std::uint32_t>(found - entries.begin());
  if (found == entries.end()) entries.push_back({callback.kit, callback.what, callback.name});
  return callback.profile_entry;
}

void Profiler::enter(Callback* callback) {
  const std::uint32_t entry = callback != nullptr ? index_of(*callback) : 0;
  const std::size_t span = profile_.spans.size();
  if (span < most_spans_) profile_.spans.push_back({entry, {}, {}});
  open_.push_back({entry, span, {}, {}});
  open_.back().start = Clock::now();
}

void Profiler::leave() {
  const Open call = open_.back();
  const std::chrono::nanoseconds time = Clock::now() - call.start;
  open_.pop_back();
  if (!open_.empty()) open_.back().inner += time;
  Profile::Entry& entry = profile_.entries[call.entry];
  ++entry.calls;
  entry.time += time;
  entry.own_time += time - call.inner;
  if (call.span < profile_.spans.size())
    profile_.spans[call.span] = {call.entry, call.start - began_, time};
}

}  // namespace kithost
