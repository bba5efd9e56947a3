#include "embed/handles.hpp"

#include <fmt/core.h>

void kithost_world::keep_event(const kithost::Event& event) {
  constexpr std::size_t most_events = 65536;
  events.push_back(event);
  if (events.size() <= most_events) return;
  events.pop_front();
  if (std::exchange(has_lost_events, true)) return;
  kithost::Diagnostics warning;
  warning.warning("limit-exceeded", {},
                  fmt::format("{} events are waiting, so the oldest are lost", most_events),
                  "call kithost_poll_event more often, or subscribe to fewer");
  reporter.report(warning);
}

void kithost_world::pass_on_news() {
  if (viewport) return viewport->server.collect_news();
  const kithost::SaveNews news = session->take_news();
  reporter.report(news.for_author);
  for (const auto& [kind, text] : news.for_player) {
    if (on_notice != nullptr) on_notice(notice_user, kithost::to_str(kind), kithost::to_str(text));
  }
  reporter.report(session->take_notices());
}

namespace kithost::embed {

void release_keys(Session& session) {
  session.call("host.disconnect_sender", Value::map({{"sender", ""}}));
}

kh_status with_world(kithost_world* world,
                     const std::function<kh_status(Session&)>& work) noexcept {
  if (world == nullptr) return Reporter().guard([]() -> kh_status { reject("world is null"); });
  if (world->is_busy.exchange(true)) return KH_MISUSE;  // A report could call back in, for ever.
  const kh_status status = world->reporter.guard([&] { return work(*world->session); });
  const kh_status telling = world->reporter.guard([&] {
    world->pass_on_news();
    return KH_OK;
  });
  world->is_busy = false;
  return telling < 0 ? telling : status;
}

kh_status change_world(kithost_world* world,
                       const std::function<kh_status(Session&)>& work) noexcept {
  return with_world(world, [&](Session& session) {
    if (!world->viewport) {
      world->senders_epoch = session.stepper().epoch();
      const kh_status status = work(session);
      if (session.stepper().replaced_since(world->senders_epoch) == Replacement::load)
        release_keys(session);
      return status;
    }
    world->viewport->server.has_news = true;
    const bool was_stopped = session.is_stopped();
    try {
      const kh_status status = work(session);
      world->viewport->server.renew_senders();
      return status;
    } catch (const Error&) {
      if (was_stopped || !session.is_stopped()) throw;
      // The server shows the failure to the viewport, and also reports it.
      world->viewport->server.attempt([]() -> CommandResult { throw; });
      return kh_status{KH_FAILED};
    }
  });
}

}  // namespace kithost::embed
