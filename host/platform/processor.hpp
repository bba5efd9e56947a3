#pragma once

#include <cstdint>

namespace kithost {

/// The KH_PROCESSOR flags of this machine, less AVX2 if KITHOST_AVX2 is 0.
std::uint64_t detect_processor_features();

}  // namespace kithost
