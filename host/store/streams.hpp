#pragma once

#include <kithost/abi/base.h>

#include <array>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace kithost {

/// One random stream: xoshiro256**. docs/determinism.md specifies it, and it never changes.
struct Stream {
  kh_name name = 0;
  std::array<std::uint64_t, 4> words{};

  static Stream seeded(std::uint64_t seed, kh_name kit, kh_name name);

  std::uint64_t next() {
    const std::uint64_t result = std::rotl(words[1] * 5, 7) * 9;
    const std::uint64_t shifted = words[1] << 17;
    words[2] ^= words[0];
    words[3] ^= words[1];
    words[1] ^= words[2];
    words[0] ^= words[3];
    words[2] ^= shifted;
    words[3] = std::rotl(words[3], 45);
    return result;
  }

  /// Uniform below `bound`, which is not zero.
  std::uint64_t below(std::uint64_t bound);
};

/// One kit's streams, sorted by name. A stream exists from its first draw.
using Streams = std::vector<Stream>;

/// Remembers streams as they were when each open call began, so that a refusal can undo its draws.
class StreamJournal {
 public:
  struct Mark {
    std::size_t outer_start;
    bool was_open;
  };

  /// The stream, made if need be, and remembered if a call is open.
  Stream& for_drawing(Streams& streams, std::uint64_t seed, kh_name kit, kh_name name);

  [[nodiscard]] Mark open() {
    return {std::exchange(start_, entries_.size()), std::exchange(is_open_, true)};
  }
  void close(const Mark& mark, bool undo) {
    if (undo) undo_draws();
    start_ = mark.outer_start;
    is_open_ = mark.was_open;
    if (!is_open_) entries_.clear();
  }

 private:
  void undo_draws();

  struct Entry {
    Streams* streams;
    Stream before;
    bool existed;
  };

  std::vector<Entry> entries_;
  std::size_t start_ = 0;  ///< Of the innermost open call's entries.
  bool is_open_ = false;
};

}  // namespace kithost
