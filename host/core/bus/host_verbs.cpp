#include "bus/host_verbs.hpp"

#include <algorithm>

#include "bus/calls.hpp"
#include "interfaces/boundary.hpp"
#include "kits/strings.hpp"
#include "world/world.hpp"

namespace kithost {
namespace {

kh_status refuse(Context& context, std::string_view code, std::string_view message) {
  return frame_of(context).refuse(hash_name(code), message);
}

kh_status set_path_verb(void* /*self*/, kh_context* raw, const kh_call* call) {
  struct Args {
    kh_str path;
    kh_value value;
  };
  const auto& args = *static_cast<const Args*>(call->args);
  return guarded(raw, permit::write, "set_path", [&](Context& context) {
    World& world = *context.world;
    try {
      const BoundPath path = bind_path(world.game, view(args.path));
      if (set_path(world, path, call->self, args.value)) return kh_status{KH_OK};
      const std::string hint = suggest_path(world, path);
      return refuse(
          context, "no-such-path",
          fmt::format("there is no {}{}{}", quoted(path.text), hint.empty() ? "" : "; ", hint));
    } catch (const Misuse& fault) {
      return refuse(context, "bad-value", fault.what());
    }
  });
}

Handler verb(std::string_view name, kh_callee code) {
  const auto& declarations = host_manifest()->declarations;
  return {{&*std::ranges::find(declarations, name, &Declaration::name), 0},
          {0, nullptr, nullptr, code}};
}

}  // namespace

std::vector<Handler> host_verbs() { return {verb("set_path", set_path_verb)}; }

}  // namespace kithost
