#include "platform/processor.hpp"

#include <kithost/abi/queries.h>

#include <cstdlib>
#include <string_view>

namespace kithost {

std::uint64_t detect_processor_features() {
#if defined(__x86_64__)
  const char* wish = std::getenv("KITHOST_AVX2");
  if (__builtin_cpu_supports("avx2") && (wish == nullptr || std::string_view(wish) != "0"))
    return KH_PROCESSOR_AVX2;
#endif
  return 0;
}

}  // namespace kithost
