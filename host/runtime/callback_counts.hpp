#pragma once

#include "session/session.hpp"
#include <map>
#include <string>
#include <tuple>

namespace kithost {

class Runtime;

/// By kit, role and name.
using Counts = std::map<std::tuple<std::string, std::string, std::string>, CallbackCount>;

/// Adds every callback that the runtime's kits have, whether or not it has run.
void add_counts(const Runtime& runtime, Counts& counts);

}  // namespace kithost
