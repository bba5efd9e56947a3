#pragma once

#include <deque>

#include "view/view_server.hpp"

namespace kithost::embed {

/// The caller as the one viewport of a world. Messages are made only when it asks for one, so none
/// pile up.
class LocalViewport final : private Transport {
 public:
  LocalViewport(Session& session, bool is_patient,
                std::function<void(const Diagnostics&)> on_diagnostics);

  /// Throws BadArgument when too many replies are waiting.
  void send_to_host(std::string_view message);
  std::optional<std::string> receive();

  ViewServer server;

 private:
  void send(std::vector<Outgoing> messages) override;
  std::size_t backlog(ConnectionId /*id*/) override { return 0; }
  void allow_more(ConnectionId /*id*/) override {}
  void drop(ConnectionId /*id*/) override {}

  std::deque<std::string> waiting_;
};

}  // namespace kithost::embed
