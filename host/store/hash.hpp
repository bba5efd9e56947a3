#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace kithost {

/// Rises when equal states would hash differently than before.
inline constexpr int hash_version = 1;

/// Sixteen hexadecimal digits.
std::string to_hex(std::uint64_t value);

struct StateHash {
  std::uint64_t whole = 0;
  /// By kit id, for the host and each kit that holds state.
  std::map<std::string, std::uint64_t> sections;

  [[nodiscard]] std::string to_string() const { return to_hex(whole); }
  bool operator==(const StateHash&) const = default;
};

}  // namespace kithost
