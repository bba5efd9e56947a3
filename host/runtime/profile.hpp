#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

namespace kithost {

/// Where a world's time has gone.
struct Profile {
  /// A kit's system, listener, hook handler, verb or service function; or the host's "tick".
  struct Entry {
    std::string kit;
    std::string what;
    std::string name;
    std::uint64_t calls = 0;
    std::chrono::nanoseconds time{0};
    std::chrono::nanoseconds own_time{0};  ///< Without the entries that it called.
  };
  /// One call of an entry, timed from when profiling began.
  struct Span {
    std::uint32_t entry = 0;
    std::chrono::nanoseconds start{0};
    std::chrono::nanoseconds time{0};
  };

  std::vector<Entry> entries;
  std::vector<Span> spans;  ///< In the order in which they began.
};

struct SystemTime {
  std::string kit;
  std::string name;
  std::string phase;
  std::uint64_t calls = 0;
  std::chrono::nanoseconds time{0};
};

}  // namespace kithost
