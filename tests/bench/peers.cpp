#include <entt/config/version.h>
#include <fmt/core.h>
#include <gnu/libc-version.h>
#include <xxhash.h>
#include <lua.hpp>

#include "row.hpp"

namespace bench {

Value peer_versions() {
  const auto dotted = [](int major, int minor, int patch) {
    return fmt::format("{}.{}.{}", major, minor, patch);
  };
  return Value::map({{"EnTT", dotted(ENTT_VERSION_MAJOR, ENTT_VERSION_MINOR, ENTT_VERSION_PATCH)},
                     {"Lua", LUA_VERSION_MAJOR "." LUA_VERSION_MINOR "." LUA_VERSION_RELEASE},
                     {"Box2D", KITHOST_BOX2D_VERSION},
                     {"xxHash", dotted(XXH_VERSION_MAJOR, XXH_VERSION_MINOR, XXH_VERSION_RELEASE)},
                     {"glibc", ::gnu_get_libc_version()},
                     {"compiler", __VERSION__}});
}

}  // namespace bench
