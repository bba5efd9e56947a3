#pragma once

#include <functional>
#include <optional>

#include "view/clients.hpp"
#include "view/inspector.hpp"
#include "view/name_budget.hpp"
#include "view/requests.hpp"

namespace kithost {

/// The host's side of docs/protocol.md. It answers viewports' requests and tells them what has
/// changed, through any transport. Its caller decides when to tick and when to publish.
///
/// A kit's failure is not thrown. It is shown to the viewports, and given to `on_diagnostics`.
class ViewServer {
 public:
  /// The session and the transport must outlive it, and stay where they are. `inspect` lets clients
  /// read the whole world, call any verb, and pause, step and rewind.
  ViewServer(Session& session, Transport& transport, bool inspect,
             std::function<void(const Diagnostics&)> on_diagnostics);
  ViewServer(const ViewServer&) = delete;
  ViewServer& operator=(const ViewServer&) = delete;
  ~ViewServer();

  void join(ConnectionId id);
  void leave(ConnectionId id);
  /// The reply waits for the next `publish`.
  void answer(ConnectionId id, Request& request);

  /// With `heeds_scenes`, it ends early when a scene stops time.
  void run_ticks(std::uint64_t ticks, bool heeds_scenes);
  /// Whether real time must not count now: the world has stopped, is paused, a page holds it,
  /// or it waits for a viewport.
  [[nodiscard]] bool is_held() const;

  /// A world that was loaded, restored, rewound or begun anew remembers other senders than those
  /// present. If that has happened since the last call, this tells it who is here.
  void forget_mended_failure();
  void renew_senders();

  /// Takes the session's notices and its news of saves, to pass them on.
  void collect_news();
  /// Sends each viewport what it has not yet seen.
  void publish();
  /// False once a `publish` has found nobody there. It then costs nothing until someone joins.
  [[nodiscard]] bool is_watched() const { return view_.has_value(); }

  /// Runs `work`. An Error becomes its refusal, and is shown if it has stopped the world.
  CommandResult attempt(const std::function<CommandResult()>& work);

  Clients clients;
  bool is_paused = false;
  bool waits_for_viewport = false;  ///< Time is held while no viewport is connected.
  bool is_patient = false;          ///< A scene waits for a viewport's assets with no time limit.
  bool has_news = false;            ///< Something has happened since the last `publish`.

 private:
  void follow_loading();
  void tell_of_sender(const char* verb, const std::string& sender);
  CommandResult carry_out(Viewer& viewer, Request& request);
  CommandResult call(const std::string& sender, const Value& request);
  void check_player_command(Command& command);
  CommandResult control(const Value& request);
  void prefer(const Value& settings);
  View::Update extract();
  [[nodiscard]] SaveStatus save_status() const;
  [[nodiscard]] Value heading() const;

  Session& session_;
  std::function<void(const Diagnostics&)> on_diagnostics_;
  std::optional<View> view_;
  std::optional<Inspector> inspector_;
  NameBudget names_;
  std::uint64_t senders_epoch_;  ///< The stepper's, at the last `renew_senders`.
  bool has_failed_ = false;
  std::string loading_;
  Clock::time_point hold_until_;
};

}  // namespace kithost
