#include <kithost/gateway/gateway.hpp>

#include <algorithm>
#include <utility>

#include "connection_queue.hpp"
#include "view/view_server.hpp"

namespace kithost::gateway {
namespace {

using namespace std::chrono_literals;

/// How long requests are applied before the clock is looked at again.
constexpr auto request_slice = 4ms;
/// The least time between two extractions: after a tick, and after anything else.
constexpr auto rest_after_tick = 6ms;
constexpr auto rest_after_request = 16ms;
constexpr auto longest_rest = 250ms;

}  // namespace

/// Decides when to take requests, to tick and to publish.
class Gateway::Loop {
 public:
  Loop(Session& session, Port port, const Options& options)
      : connections(std::move(port), options, session.project()),
        server(session, connections, options.inspect, options.on_diagnostics),
        session_(session),
        game_(session.game()) {
    server.waits_for_viewport = options.waits_for_viewport;
  }

  void run_frame(std::chrono::nanoseconds longest) {
    Clock::time_point until = std::min(Clock::now() + longest, next_tick_);
    if (server.is_watched()) until = std::min({until, next_turn_, next_publishing()});
    connections.wait_until(until);
    take_arrivals();

    const std::uint32_t ticks = ticks_due();
    server.run_ticks(ticks, true);
    const Clock::time_point now = Clock::now();
    const bool shows_tick = ticks != 0 && now >= published_tick_ + rest_after_tick;
    if (shows_tick) published_tick_ = now;
    finish_frame(shows_tick || now >= next_publishing());
  }

  void step(std::uint64_t ticks) {
    take_arrivals();
    server.run_ticks(ticks, false);
    finish_frame(true);
  }

  ConnectionQueue connections;
  ViewServer server;

 private:
  [[nodiscard]] Clock::time_point next_publishing() const {
    return published_ + (server.has_news ? rest_after_request : longest_rest);
  }

  std::uint32_t ticks_due() {
    const Clock::time_point now = Clock::now();
    const Clock::duration elapsed = now - std::exchange(last_paced_, now);
    // The time up to the end of a hold does not count either.
    const bool was_held = std::exchange(was_held_, server.is_held());
    const Accumulator::Frame frame =
        was_held || was_held_ ? Accumulator::Frame() : session_.pace(elapsed);
    next_tick_ = now + std::chrono::ceil<Clock::duration>(1s * (1 - frame.alpha) / session_.rate());
    return frame.ticks;
  }

  void take_arrivals() {
    std::optional<Clock::time_point> end;
    while (std::optional<Arrival> arrival = connections.take()) {
      if (!end) end = Clock::now() + request_slice;
      switch (arrival->kind) {
        case Arrival::Kind::joined:
          server.join(arrival->from);
          server.clients.find(arrival->from)->takes_chunks = arrival->takes_chunks;
          break;
        case Arrival::Kind::request: server.answer(arrival->from, arrival->request); break;
        case Arrival::Kind::left: server.leave(arrival->from); break;
      }
      if (Clock::now() >= *end) break;
    }
  }

  void finish_frame(bool publishes) {
    if (session_.game() != game_) {
      game_ = session_.game();
      connections.serve_assets_of(session_.project());
    }
    server.collect_news();
    if (!server.is_watched()) return;
    if (publishes) {
      published_ = Clock::now();
      server.publish();
    }
    if (const Clock::time_point now = Clock::now(); now >= next_turn_) {
      next_turn_ = now + bounds::turn;
      if (server.clients.begin_turn()) server.has_news = true;
    }
  }

  Session& session_;
  GamePtr game_;  ///< The one whose assets are being served.
  bool was_held_ = true;
  Clock::time_point last_paced_ = Clock::now();
  Clock::time_point next_tick_;
  Clock::time_point next_turn_;
  Clock::time_point published_;
  Clock::time_point published_tick_;
};

Gateway::Gateway(Session& session, Port port, const Options& options)
    : loop_(std::make_unique<Loop>(session, std::move(port), options)) {}

Gateway::~Gateway() = default;

std::uint16_t Gateway::port() const { return loop_->connections.port(); }
std::string Gateway::url() const { return loop_->connections.url(); }
std::size_t Gateway::viewports() const { return loop_->server.clients.viewers().size(); }

void Gateway::run_frame(std::chrono::nanoseconds longest) { loop_->run_frame(longest); }
void Gateway::step(std::uint64_t ticks) { loop_->step(ticks); }

void Gateway::set_paused(bool is_paused) {
  loop_->server.is_paused = is_paused;
  loop_->server.has_news = true;
}

bool Gateway::is_paused() const { return loop_->server.is_paused; }

void Gateway::attempt(const std::function<void()>& work) {
  loop_->server.attempt([&] {
    work();
    return CommandResult();
  });
}

void Gateway::show_file_faults(const Diagnostics& diagnostics) {
  loop_->server.clients.set_file_faults(diagnostics);
  loop_->server.has_news = true;
}

}  // namespace kithost::gateway
