#include "store/streams.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace kithost {
namespace {

std::uint64_t split_mix(std::uint64_t& state) {
  std::uint64_t mixed = state += 0x9e3779b97f4a7c15;
  mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
  mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
  return mixed ^ (mixed >> 31);
}

Streams::iterator place_of(Streams& streams, kh_name name) {
  return std::ranges::lower_bound(streams, name, {}, &Stream::name);
}

}  // namespace

Stream Stream::seeded(std::uint64_t seed, kh_name kit, kh_name name) {
  std::uint64_t state = seed;
  state = split_mix(state) ^ kit;
  state = split_mix(state) ^ name;
  Stream stream{name, {}};
  for (std::uint64_t& word : stream.words) word = split_mix(state);
  return stream;
}

std::uint64_t Stream::below(std::uint64_t bound) {
  // Draws under 2^64 mod bound are dropped, which leaves a whole number of each remainder.
  const std::uint64_t dropped = (0 - bound) % bound;
  std::uint64_t bits = next();
  while (bits < dropped) bits = next();
  return bits % bound;
}

Stream& StreamJournal::for_drawing(Streams& streams, std::uint64_t seed, kh_name kit,
                                   kh_name name) {
  auto place = place_of(streams, name);
  const bool existed = place != streams.end() && place->name == name;
  if (!existed) place = streams.insert(place, Stream::seeded(seed, kit, name));
  const auto is_this = [&](const Entry& entry) {
    return entry.streams == &streams && entry.before.name == name;
  };
  if (is_open_ && std::ranges::none_of(std::span(entries_).subspan(start_), is_this)) {
    entries_.push_back({&streams, *place, existed});
  }
  return *place;
}

void StreamJournal::undo_draws() {
  for (; entries_.size() > start_; entries_.pop_back()) {
    const Entry& entry = entries_.back();
    const auto place = place_of(*entry.streams, entry.before.name);
    if (entry.existed) {
      *place = entry.before;
    } else {
      entry.streams->erase(place);
    }
  }
}

}  // namespace kithost
