#include "progress.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <utility>

#include "invocation.hpp"

namespace kithost::cli {

using namespace std::chrono_literals;

Progress::Progress(std::uint64_t total)
    : total_(total), is_wanted_(has_terminal()), next_draw_(start_ + 500ms) {}

void Progress::update(std::uint64_t done) {
  constexpr std::uint64_t longest_stride = 1 << 16;
  const Clock::time_point now = Clock::now();
  const bool was_quick = now - std::exchange(updated_, now) < 10ms;
  stride_ = std::clamp<std::uint64_t>(was_quick ? stride_ * 2 : stride_ / 2, 1, longest_stride);
  if (!is_wanted_ || now < next_draw_ || done == 0) return;
  next_draw_ = now + 100ms;

  constexpr std::size_t width = 24;
  const double share = std::min(static_cast<double>(done) / static_cast<double>(total_), 1.0);
  const double seconds = std::chrono::duration<double>(now - start_).count();
  // With wrapping off, a narrow terminal cuts the line rather than leaving a trail of them.
  fmt::print(stderr, "\r\033[?7l[{:{}}] {:3.0f}%  {} of {} ticks  {:.0f} s left\033[K\033[?7h",
             std::string(static_cast<std::size_t>(share * width), '#'), width, share * 100, done,
             total_, seconds / share - seconds);
  is_drawn_ = true;
}

void Progress::erase() {
  if (std::exchange(is_drawn_, false)) std::fputs("\r\033[K", stderr);
}

}  // namespace kithost::cli
