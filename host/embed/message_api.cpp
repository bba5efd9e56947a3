// The functions of embed.h for events and for the viewport's messages.

#include "embed/handles.hpp"

using namespace kithost;
using namespace kithost::embed;

namespace {

LocalViewport& viewport_of(kithost_world& world) {
  if (world.viewport) return *world.viewport;
  return world.viewport.emplace(*world.session, world.viewport_loads_assets,
                                std::bind_front(&Reporter::report, &world.reporter));
}

}  // namespace

kh_status kithost_subscribe(kithost_world* world, kh_str event, kh_str* full_name) {
  return with_world(world, [&](Session& session) {
    const std::string_view given = text_in(event, "event");
    Diagnostics faults;
    std::string name =
        given.empty() ? "" : qualify_public_event(session.project().catalog, given, faults);
    if (faults.has_errors()) throw BadArgument(faults);
    if (!world->subscribed.contains("") && world->subscribed.insert(name).second) {
      Watch watch{{}, std::bind_front(&kithost_world::keep_event, world)};
      if (!name.empty()) watch.events.assign(world->subscribed.begin(), world->subscribed.end());
      const std::uint64_t former = std::exchange(world->watch, session.watch(std::move(watch)));
      if (former != 0) session.stepper().unwatch(former);
    }
    if (full_name != nullptr) *full_name = world->lend(std::move(name));
    return KH_OK;
  });
}

kh_status kithost_poll_event(kithost_world* world, kithost_event* event) {
  return with_world(world, [&](Session& /*session*/) {
    check_size(require(event, "event").size, "event");
    if (world->events.empty()) {
      world->has_lost_events = false;
      return KH_ABSENT;
    }
    const Event& next = world->lent_event = std::move(world->events.front());
    world->events.pop_front();
    struct_out(*event, {0, to_str(next.kit), to_str(next.name), next.tick,
                        world->lend(to_json(next.data))});
    return KH_OK;
  });
}

kh_status kithost_send_message(kithost_world* world, kh_str message) {
  return with_world(world, [&](Session& /*session*/) {
    const std::string_view text = bytes_in(message.data, message.size, "message");
    viewport_of(*world).send_to_host(text);
    return KH_OK;
  });
}

kh_status kithost_receive_message(kithost_world* world, kh_str* message) {
  return with_world(world, [&](Session& /*session*/) {
    require(message, "message");
    std::optional<std::string> next = viewport_of(*world).receive();
    if (next) *message = world->lend(std::move(*next));
    return next ? KH_OK : KH_ABSENT;
  });
}
