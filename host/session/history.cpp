#include "session/history.hpp"

#include "store/values.hpp"

namespace kithost {
namespace {

std::size_t bytes_of(const TimedCommand& timed) {
  return sizeof timed + bytes_of(timed.command.args);
}

}  // namespace

std::optional<std::uint64_t> History::earliest() const {
  return stretches_.empty() ? std::nullopt : std::optional(stretches_.front().state.tick);
}

void History::clear() {
  stretches_.clear();
  used_ = 0;
}

void History::add(const State& state) {
  const std::size_t bytes = state.bytes();
  make_room(bytes);
  if (bytes > budget_) return;
  stretches_.push_back({state, {}, bytes});
  used_ += bytes;
}

void History::add(const TimedCommand& command) {
  const std::size_t bytes = bytes_of(command);
  make_room(bytes);
  if (stretches_.empty()) return;
  stretches_.back().commands.push_back(command);
  stretches_.back().bytes += bytes;
  used_ += bytes;
}

void History::make_room(std::size_t bytes) {
  for (; !stretches_.empty() && used_ + bytes > budget_; stretches_.pop_front())
    used_ -= stretches_.front().bytes;
}

void History::cut_back(std::uint64_t tick) {
  for (; stretches_.back().state.tick > tick; stretches_.pop_back())
    used_ -= stretches_.back().bytes;
  Stretch& last = stretches_.back();
  for (; !last.commands.empty() && last.commands.back().tick >= tick; last.commands.pop_back()) {
    last.bytes -= bytes_of(last.commands.back());
    used_ -= bytes_of(last.commands.back());
  }
}

}  // namespace kithost
