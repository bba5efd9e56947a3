#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <tuple>

namespace kithost {

class Runtime;

struct CallbackCount {
  std::string kit;
  std::string what;  ///< As in `Place`.
  std::string name;
  std::uint64_t calls = 0;
  std::uint64_t refusals = 0;
};

/// The one word that programs get for a `what` such as "listener for".
inline std::string kind_of_callback(std::string_view what) {
  return std::string(what.substr(0, what.find(' ')));
}

/// By kit, role and name.
using Counts = std::map<std::tuple<std::string, std::string, std::string>, CallbackCount>;

/// Adds every callback that the runtime's kits have, whether or not it has run.
void add_counts(const Runtime& runtime, Counts& counts);
/// Adds only those that have run, which is much quicker.
void add_calls(const Runtime& runtime, Counts& counts);

}  // namespace kithost
