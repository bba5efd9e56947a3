#include <fmt/core.h>

#include <algorithm>
#include <kithost/gateway/gateway.hpp>
#include <utility>

#include "view/clients.hpp"
#include "view/inspector.hpp"
#include "view/name_budget.hpp"

namespace kithost::gateway {
namespace {

using namespace std::chrono_literals;

constexpr int protocol_version = 1;
/// How long requests are applied before the clock is looked at again.
constexpr auto request_slice = 4ms;
/// The least time between two extractions: after a tick, and after anything else.
constexpr auto rest_after_tick = 6ms;
constexpr auto rest_after_request = 16ms;
constexpr auto longest_rest = 250ms;

}  // namespace

class Gateway::Loop {
 public:
  Loop(Session& session, Port port, Options options)
      : connections(std::move(port), options, session.project()),
        clients(connections),
        session_(session),
        options_(std::move(options)),
        game_(session.game()) {
    if (options_.inspect) inspector_.emplace(session_);
    // A save may have been made while someone held a key.
    if (session_.tick() != 0) tell_of_sender("host.disconnect_sender", "");
  }
  Loop(const Loop&) = delete;
  Loop& operator=(const Loop&) = delete;
  ~Loop() { session_.hold_loading(false); }

  void run_frame(std::chrono::nanoseconds longest) {
    Clock::time_point until = std::min(Clock::now() + longest, next_tick_);
    if (view_) until = std::min({until, next_turn_, next_publishing()});
    connections.wait_until(until);
    take_arrivals();

    const std::uint32_t ticks = ticks_due();
    run_ticks(ticks, true);
    const Clock::time_point now = Clock::now();
    const bool shows_tick = ticks != 0 && now >= published_tick_ + rest_after_tick;
    if (shows_tick) published_tick_ = now;
    finish_frame(shows_tick || now >= next_publishing());
  }

  void step(std::uint64_t ticks) {
    take_arrivals();
    run_ticks(ticks, false);
    finish_frame(true);
  }

  /// Gives what a failure was, and tells everyone if it has stopped the world.
  template <class Work>
  CommandResult attempt(const Work& work) {
    try {
      return work();
    } catch (const Error& error) {
      if (session_.is_stopped() && !std::exchange(has_failed_, true)) {
        clients.set_failure(error.diagnostics());
        if (options_.on_diagnostics) options_.on_diagnostics(error.diagnostics());
        has_news = true;
      }
      return refusal_of(error.diagnostics());
    }
  }

  ConnectionQueue connections;
  Clients clients;
  bool is_paused = false;
  bool has_news = false;

 private:
  [[nodiscard]] bool is_held() const {
    const auto holds_time = [](const auto& entry) { return entry.second.holds_time; };
    return is_paused || session_.is_stopped() ||
           (options_.waits_for_viewport && clients.viewers().empty()) ||
           std::ranges::any_of(clients.viewers(), holds_time);
  }

  [[nodiscard]] bool is_running() const { return !is_held() && !session_.is_time_stopped(); }

  [[nodiscard]] Clock::time_point next_publishing() const {
    return published_ + (has_news ? rest_after_request : longest_rest);
  }

  std::uint32_t ticks_due() {
    const Clock::time_point now = Clock::now();
    const Clock::duration elapsed = now - std::exchange(last_paced_, now);
    // The time up to the end of a hold does not count either.
    const bool was_held = std::exchange(was_held_, is_held());
    const Accumulator::Frame frame =
        was_held || was_held_ ? Accumulator::Frame() : session_.pace(elapsed);
    next_tick_ =
        now + std::chrono::ceil<Clock::duration>(1s * (1 - frame.alpha) / session_.rate());
    return frame.ticks;
  }

  void run_tick() {
    ++expected_tick_;
    has_news = true;
    session_.step();
  }

  void run_ticks(std::uint64_t ticks, bool heeds_scenes) {
    attempt([&] {
      for (; ticks > 0 && !(heeds_scenes && session_.is_time_stopped()); --ticks) {
        run_tick();
        follow_loading();
      }
      return CommandResult();
    });
  }

  // The hold is on before a scene begins to load, since a small one would else be over at once.
  void follow_loading() {
    if (session_.loading() != loading_) {
      loading_ = session_.loading();
      hold_until_ = Clock::now() + bounds::wait_for_ready;
    }
    session_.hold_loading(!clients.viewers().empty() &&
                             (loading_.empty() || Clock::now() < hold_until_));
  }

  void take_arrivals() {
    std::optional<Clock::time_point> end;
    while (std::optional<Arrival> arrival = connections.take()) {
      if (!end) end = Clock::now() + request_slice;
      Viewer* viewer = clients.find(arrival->from);
      if (arrival->kind == Arrival::Kind::joined) {
        join(arrival->from);
      } else if (viewer != nullptr && arrival->kind == Arrival::Kind::request) {
        answer(*viewer, arrival->request);
      } else if (viewer != nullptr) {
        leave(arrival->from, *viewer);
      }
      has_news = true;
      follow_loading();
      if (Clock::now() >= *end) break;
    }
  }

  void join(ConnectionId id) {
    if (!view_) {
      view_.emplace(session_);
      extract();
    }
    tell_of_sender("host.connect_sender", clients.add(id).sender);
    session_.save_status(true);
  }

  void leave(ConnectionId id, const Viewer& viewer) {
    tell_of_sender("host.disconnect_sender", viewer.sender);
    clients.remove(id);
    if (!clients.viewers().empty()) return;
    attempt([&] {
      session_.autosave();
      return CommandResult();
    });
  }

  void tell_of_sender(const char* verb, const std::string& sender) {
    attempt([&] { return session_.call(verb, Value::map({{"sender", sender}})); });
  }

  void answer(Viewer& viewer, Request& request) {
    bool is_understood = false;
    CommandResult result = attempt([&] {
      CommandResult outcome = carry_out(viewer, request);
      is_understood = request.type == Request::Type::command;
      return outcome;
    });
    // With no id, only a fault is worth a reply, and the game's own refusal is none.
    if (!request.id.is_null() || (result.refused() && !is_understood))
      viewer.replies.push_back(reply_to(request.id, std::move(result)));
  }

  CommandResult carry_out(Viewer& viewer, Request& request) {
    switch (request.type) {
      case Request::Type::refused: return std::move(request.refusal);
      case Request::Type::command: return call(viewer.sender, request.body);
      case Request::Type::control: return control(request.body);
      case Request::Type::inspect:
        return inspector_ ? inspector_->answer(request.body) : CommandResult();
      case Request::Type::sync: viewer.wants_snapshot = true; break;
      case Request::Type::hold:
        viewer.holds_time = request.body.as_bool();
        session_.save_status(viewer.holds_time);
        break;
      case Request::Type::load: session_.load_slot(request.body.as_text()); break;
      case Request::Type::new_game: session_.begin_new_game(); break;
      case Request::Type::ready:
        if (request.body.as_text() == loading_) hold_until_ = {};
        break;
    }
    return {};
  }

  CommandResult call(const std::string& sender, const Value& request) {
    const bool is_tool = request["tool"].as_bool();
    Command command{.verb = std::string(request["verb"].as_text()),
                    .args = request["args"],
                    .from_player = !is_tool,
                    .sender = sender,
                    .self = is_tool ? request["self"] : Value()};
    if (!command.self.is_null() && !command.self.is_text() && !command.self.is_integer())
      throw Error("bad-message", {}, "`self` must be an entity's name or its handle");
    if (!is_tool) check_player_command(command);
    return session_.call(std::move(command));
  }

  // What is turned away here reaches neither the world nor a recording.
  void check_player_command(Command& command) {
    const Project& project = session_.project();
    const Declaration* verb = project.catalog.search(KH_KIND_VERB, command.verb).found;
    if (verb != nullptr && !verb->for_players)
      throw Error("not-for-players", {}, fmt::format("a player may not call {}", verb->name));
    Diagnostics faults;
    verb = check_command(project, command, faults);
    if (verb == nullptr) throw Error(faults);
    if (!names_.admit(command.sender, *verb, command.args)) {
      throw Error("too-many-names", {},
                  fmt::format("{} has made up as many names as a sender may", command.sender));
    }
  }

  CommandResult control(const Value& request) {
    const std::string_view action = request["action"].as_text();
    if (action == "pause" || action == "resume") {
      is_paused = action == "pause";
      last_paced_ = Clock::now();
    } else if (action == "step") {
      run_tick();
    } else if (action == "rewind") {
      if (!request["tick"].is_integer() || request["tick"].as_integer() < 0)
        return refusal("bad-message", "a rewind needs a `tick`, a whole number from 0");
      session_.rewind(static_cast<std::uint64_t>(request["tick"].as_integer()));
    } else {
      return refusal("bad-message", "the actions are pause, resume, step and rewind");
    }
    return {};
  }

  void finish_frame(bool publishes) {
    if (session_.game() != game_) {
      game_ = session_.game();
      connections.serve_assets_of(session_.project());
    }
    if (has_failed_ && !session_.is_stopped()) {
      has_failed_ = false;
      clients.set_failure({});
    }
    const SaveNews saves = session_.take_save_news();
    clients.add_save_news(saves);
    if (!saves.for_player.empty()) has_news = true;
    if (!saves.for_author.empty() && options_.on_diagnostics)
      options_.on_diagnostics(saves.for_author);
    if (const Diagnostics notices = session_.take_notices(); !notices.empty()) {
      clients.add_notices(notices);
      if (options_.on_diagnostics) options_.on_diagnostics(notices);
    }
    if (!view_) return;

    follow_loading();
    if (publishes) publish();
    if (const Clock::time_point now = Clock::now(); now >= next_turn_) {
      next_turn_ = now + bounds::turn;
      if (clients.begin_turn()) has_news = true;
    }
  }

  View::Update extract() {
    View::Update update;
    viewed_project_ = &session_.project();
    expected_tick_ = session_.tick();
    attempt([&] {
      if (view_) update = view_->update();
      return CommandResult();
    });
    return update;
  }

  /// A world that was loaded, begun anew or rewound remembers other senders than those present.
  void renew_senders(View::Update& update) {
    tell_of_sender("host.disconnect_sender", "");
    for (const auto& [id, viewer] : clients.viewers())
      tell_of_sender("host.connect_sender", viewer.sender);
    View::Update later = extract();
    for (Value& event : later.events.items()) update.events.push_back(std::move(event));
  }

  void publish() {
    // A reload, or a change that play makes to content, is seen whole too, but its senders stay.
    const bool is_edited =
        &session_.project() != viewed_project_ && session_.tick() == expected_tick_;
    FrameUpdate frame{.update = extract()};
    if (frame.update.is_whole && !is_edited) renew_senders(frame.update);
    has_news = false;
    published_ = Clock::now();
    if (clients.viewers().empty() || !view_) return view_.reset();

    View& view = *view_;
    clients.set_saves(session_.save_status(), session_.is_stopped());
    frame.tick = session_.tick();
    frame.clock = Value::map({{"rate", std::int64_t{session_.rate()}},
                                 {"running", is_running()},
                                 {"paused", is_paused}});
    frame.heading = [this] { return heading(); };
    frame.whole = [&view] {
      Value state = view.whole();
      if (state.find("scenes") == nullptr) {  // It had stopped before anyone looked.
        merge_patch(state, Value::map({{"scenes", Value::list()}, {"assets", Value::list()}}));
        state.set("loading", {});
      }
      return state;
    };
    frame.personal = [&](const std::string& sender) {
      std::shared_ptr<const Value> personal;
      attempt([&] {
        personal = view.personal(sender);
        return CommandResult();
      });
      return personal ? personal : std::make_shared<const Value>(Value::map({{"you", {}}}));
    };
    clients.publish(std::move(frame));
  }

  [[nodiscard]] Value heading() const {
    const Project& project = session_.project();
    return Value::map(
        {{"type", "snapshot"},
         {"protocol", protocol_version},
         {"game", Value::map({{"id", project.id}, {"version", project.version.to_string()}})},
         {"inspect", options_.inspect},
         {"offer", session_.save_status().offers_continue},
         {"tick", static_cast<std::int64_t>(session_.tick())}});
  }

  Session& session_;
  Options options_;
  GamePtr game_;
  const Project* viewed_project_ = nullptr;  ///< At the last extraction. Only ever compared.
  std::uint64_t expected_tick_ = 0;          ///< The tick then, and those that have run since.
  std::optional<View> view_;                 ///< Only while someone looks.
  std::optional<Inspector> inspector_;
  NameBudget names_;
  bool has_failed_ = false;
  bool was_held_ = true;
  std::string loading_;
  Clock::time_point hold_until_;
  Clock::time_point last_paced_ = Clock::now();
  Clock::time_point next_tick_;
  Clock::time_point next_turn_;
  Clock::time_point published_;
  Clock::time_point published_tick_;
};

Gateway::Gateway(Session& session, Port port, Options options)
    : loop_(std::make_unique<Loop>(session, std::move(port), std::move(options))) {}

Gateway::~Gateway() = default;

std::uint16_t Gateway::port() const { return loop_->connections.port(); }
std::string Gateway::url() const { return loop_->connections.url(); }
std::size_t Gateway::viewports() const { return loop_->clients.viewers().size(); }

void Gateway::run_frame(std::chrono::nanoseconds longest) { loop_->run_frame(longest); }
void Gateway::step(std::uint64_t ticks) { loop_->step(ticks); }

void Gateway::set_paused(bool is_paused) {
  loop_->is_paused = is_paused;
  loop_->has_news = true;
}

bool Gateway::is_paused() const { return loop_->is_paused; }

void Gateway::attempt(const std::function<void()>& work) {
  loop_->attempt([&] {
    work();
    return CommandResult();
  });
}

void Gateway::show_file_faults(const Diagnostics& diagnostics) {
  loop_->clients.set_file_faults(diagnostics);
  loop_->has_news = true;
}

}  // namespace kithost::gateway
