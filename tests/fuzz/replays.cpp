#include "session/replay.hpp"
#include "support.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace kithost;
  int ticks_left = 20;  // A line may ask for any number.
  Diagnostics diagnostics;
  const Replay played = replay(fuzz::game(), {std::string(fuzz::text_of(data, size))}, diagnostics,
                               {.on_progress = [&](Stepper& /*world*/, std::uint64_t /*last*/) {
                                 return ticks_left-- > 0;
                               }});
  fuzz::require(played.session || diagnostics.has_errors(), "a replay runs or says why not");
  fuzz::require(!played.divergence || diagnostics.has_errors(), "a divergence is an error");
  return 0;
}
