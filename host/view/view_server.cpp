#include "view/view_server.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "runtime/world.hpp"
#include "session/assets.hpp"
#include "session/mod_switcher.hpp"
#include "session/save_keeper.hpp"
#include "store/values.hpp"
#include "view/mod_list.hpp"
#include "view/notices.hpp"

namespace kithost {

namespace {

constexpr int protocol_version = 1;

}  // namespace

ViewServer::ViewServer(Session& session, Transport& transport, bool inspect,
                       std::function<void(const Diagnostics&)> on_diagnostics)
    : clients(transport,
              [&session](const SaveMessage& message) {
                return describe_notice(session.project().catalog, message);
              }),
      session_(session),
      on_diagnostics_(std::move(on_diagnostics)),
      senders_epoch_(session.stepper().epoch()) {
  if (inspect) inspector_.emplace(session_);
  // A save may have been made while someone held a key.
  if (session_.tick() != 0) tell_of_sender("host.disconnect_sender", "");
}

ViewServer::~ViewServer() { session_.assets().hold(false); }

CommandResult ViewServer::attempt(const std::function<CommandResult()>& work) {
  forget_mended_failure();
  try {
    return work();
  } catch (const Error& error) {
    if (session_.is_stopped() && !std::exchange(has_failed_, true)) {
      clients.set_failure(error.diagnostics());
      if (on_diagnostics_) on_diagnostics_(error.diagnostics());
      has_news = true;
    }
    return refusal_of(error.diagnostics());
  }
}

bool ViewServer::is_held() const {
  const auto holds_time = [](const auto& entry) { return entry.second.holds_time; };
  return is_paused || session_.is_stopped() || (waits_for_viewport && clients.viewers().empty()) ||
         std::ranges::any_of(clients.viewers(), holds_time);
}

void ViewServer::run_ticks(std::uint64_t ticks, bool heeds_scenes) {
  if (ticks == 0) return;
  attempt([&] {
    for (; ticks > 0 && !(heeds_scenes && is_time_stopped(session_.world())); --ticks) {
      has_news = true;
      session_.step();
      follow_loading();
    }
    return CommandResult();
  });
}

// The hold is on before a scene begins to load, since a small one would else be over at once.
void ViewServer::follow_loading() {
  if (const std::string& scene = session_.world().state.loading.scene; scene != loading_) {
    loading_ = scene;
    hold_until_ =
        is_patient ? Clock::time_point::max() : Clock::now() + view_bounds::wait_for_ready;
  }
  session_.assets().hold(!clients.viewers().empty() &&
                         (loading_.empty() || Clock::now() < hold_until_));
}

void ViewServer::join(ConnectionId id) {
  if (!view_) {
    view_.emplace(session_, true);
    extract();
  }
  renew_senders();
  tell_of_sender("host.connect_sender", clients.add(id).sender);
  if (SaveKeeper* saves = session_.saves()) saves->refresh();
  has_news = true;
  follow_loading();
}

void ViewServer::leave(ConnectionId id) {
  const Viewer* viewer = clients.find(id);
  if (viewer == nullptr) return;
  tell_of_sender("host.disconnect_sender", viewer->sender);
  clients.remove(id);
  if (clients.viewers().empty()) {
    attempt([&] {
      session_.autosave();
      return CommandResult();
    });
  }
  has_news = true;
  follow_loading();
}

void ViewServer::tell_of_sender(const char* verb, const std::string& sender) {
  attempt([&] { return session_.call(verb, Value::map({{"sender", sender}})); });
}

void ViewServer::answer(ConnectionId id, Request& request) {
  Viewer* viewer = clients.find(id);
  if (viewer == nullptr) return;
  renew_senders();
  bool is_understood = false;
  CommandResult result = attempt([&] {
    CommandResult outcome = carry_out(*viewer, request);
    is_understood = request.type == Request::Type::command;
    return outcome;
  });
  // With no id, only a fault is worth a reply, and the game's own refusal is none.
  if (!request.id.is_null() || (result.refused() && !is_understood))
    viewer->replies.push_back(reply_to(request.id, std::move(result)));
  has_news = true;
  follow_loading();
}

CommandResult ViewServer::carry_out(Viewer& viewer, Request& request) {
  switch (request.type) {
    case Request::Type::refused: return std::move(request.refusal);
    case Request::Type::command: return call(viewer.sender, request.body);
    case Request::Type::control: return control(request.body);
    case Request::Type::inspect:
      return inspector_ ? inspector_->answer(request.body) : CommandResult();
    case Request::Type::sync:
      viewer.wants_snapshot = true;
      viewer.takes_chunks = viewer.takes_chunks || request.body.as_bool();
      break;
    case Request::Type::hold:
      viewer.holds_time = request.body.as_bool();
      if (SaveKeeper* saves = session_.saves(); saves != nullptr && viewer.holds_time)
        saves->refresh();
      break;
    case Request::Type::prefer: prefer(request.body["settings"]); break;
    case Request::Type::load: session_.load_slot(request.body.as_text()); break;
    case Request::Type::new_game: session_.begin_new_game(); break;
    case Request::Type::mod:
      return {Value::map({{"stored", ModSwitcher(session_).change(request.body)}})};
    case Request::Type::ready:
      if (request.body.as_text() == loading_) hold_until_ = {};
      break;
  }
  return {};
}

CommandResult ViewServer::call(const std::string& sender, const Value& request) {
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
void ViewServer::check_player_command(Command& command) {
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

CommandResult ViewServer::control(const Value& request) {
  const std::string_view action = request["action"].as_text();
  if (action == "pause" || action == "resume") {
    is_paused = action == "pause";
  } else if (action == "step") {
    session_.step();
  } else if (action == "rewind") {
    if (!request["tick"].is_integer() || request["tick"].as_integer() < 0)
      return refusal("bad-message", "a rewind needs a `tick`, a whole number from 0");
    session_.rewind(static_cast<std::uint64_t>(request["tick"].as_integer()));
  } else if (action == "retry") {
    if (session_.is_stopped()) session_.undo_failure();
    reload_files(session_);
  } else {
    return refusal("bad-message", "the actions are pause, resume, step, rewind and retry");
  }
  return {};
}

// It is no command, so no rule hears of it, and no recording or settings file has it.
void ViewServer::prefer(const Value& settings) {
  const Game& game = session_.world().game;
  Value& chosen = session_.stepper().user().settings;
  for (const Member& wish : settings.members()) {
    const auto setting = game.settings.find(wish.key);
    Diagnostics faults;
    if (setting == game.settings.end() || chosen.find(wish.key) != nullptr ||
        !setting->second.schema.validate(wish.value, "", faults)) {
      continue;
    }
    chosen.set(wish.key, canonical(wish.value));
    if (view_) view_->invalidate();
  }
}

void ViewServer::forget_mended_failure() {
  if (!has_failed_ || session_.is_stopped()) return;
  has_failed_ = false;
  clients.set_failure({});
}

void ViewServer::collect_news() {
  if (inspector_) inspector_->collect_explanations();
  forget_mended_failure();
  const SaveNews news = session_.take_news();
  clients.add_save_news(news);
  if (!news.for_player.empty()) has_news = true;
  if (!news.for_author.empty() && on_diagnostics_) on_diagnostics_(news.for_author);
  if (const Diagnostics notices = session_.take_notices(); !notices.empty()) {
    clients.add_notices(notices);
    if (on_diagnostics_) on_diagnostics_(notices);
  }
  if (view_) follow_loading();
}

View::Update ViewServer::extract() {
  View::Update update;
  attempt([&] {
    if (view_) update = view_->update();
    return CommandResult();
  });
  return update;
}

void ViewServer::renew_senders() {
  const Stepper& stepper = session_.stepper();
  if (stepper.replaced_since(std::exchange(senders_epoch_, stepper.epoch())) <= Replacement::reload)
    return;
  tell_of_sender("host.disconnect_sender", "");
  for (const auto& [id, viewer] : clients.viewers())
    tell_of_sender("host.connect_sender", viewer.sender);
  senders_epoch_ = stepper.epoch();  // A game that begins anew as someone joins must not loop.
}

SaveStatus ViewServer::save_status() const {
  return session_.saves() != nullptr ? session_.saves()->status() : SaveStatus();
}

void ViewServer::publish() {
  renew_senders();
  FrameUpdate frame{.update = extract()};
  has_news = false;
  if (clients.viewers().empty() || !view_) return view_.reset();

  View& view = *view_;
  clients.set_saves(save_status(), session_.is_stopped());
  frame.tick = session_.tick();
  frame.clock = Value::map({{"rate", std::int64_t{session_.rate()}},
                            {"running", !is_held() && !is_time_stopped(session_.world())},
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
  frame.long_lists = [&view] { return view.long_lists(); };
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

Value ViewServer::heading() const {
  const Project& project = session_.project();
  return Value::map(
      {{"type", "snapshot"},
       {"protocol", protocol_version},
       {"game", Value::map({{"id", project.id},
                            {"version", project.version.to_string()},
                            {"title", project.title},
                            {"icon", project.icon}})},
       {"inspect", inspector_.has_value()},
       {"mods", ModSwitcher(session_).is_offered() ? describe_mods(*session_.game()) : Value()},
       {"offer", save_status().offers_continue},
       {"tick", static_cast<std::int64_t>(session_.tick())}});
}

}  // namespace kithost
