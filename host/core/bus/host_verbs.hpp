#pragma once

#include <vector>

#include "kits/linking.hpp"

namespace kithost {

/// The code of the verbs in the host's own manifest.
std::vector<Handler> host_verbs();

}  // namespace kithost
