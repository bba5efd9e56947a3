#pragma once

#include <vector>

#include "runtime/linking.hpp"

namespace kithost {

/// The code of the verbs in the host's own manifest.
std::vector<Handler> host_verbs();

}  // namespace kithost
