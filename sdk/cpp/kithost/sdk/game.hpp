#pragma once

#include <kithost/sdk/context.hpp>

namespace kh {

struct Period {
  std::uint64_t every = 1;
  std::uint64_t offset = 0;
  double hz = 0;  ///< When positive, it is used in place of `every`.
};

/// The game as a kit's `compile` sees it: config and content, and no world.
class Game : public Context {
 public:
  /// Reports a fault at a value or key. The game will not open, but go on and report the rest.
  void error(const Node& where, Text code, Text message, Text hint = {}) const {
    report(KH_SEVERITY_ERROR, where, code, message, hint);
  }

  void warning(const Node& where, Text code, Text message, Text hint = {}) const {
    report(KH_SEVERITY_WARNING, where, code, message, hint);
  }

  void configure_tick(std::int64_t hz, std::int64_t max_catch_up) const {
    api_.check(api_.loop->configure(api_.context, static_cast<std::uint32_t>(hz),
                                    static_cast<std::uint32_t>(max_catch_up)));
  }

  /// Sets the period of the system, or of all systems of the kit, that the text `system` names.
  void set_period(const Node& system, const Period& period) const {
    const kh_period raw{sizeof(kh_period), period.every, period.offset, period.hz,
                        system.raw().node};
    api_.check(api_.loop->set_period(api_.context, Text(system.as_text()).raw(), &raw));
  }
};

}  // namespace kh
