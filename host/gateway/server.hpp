#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "http.hpp"
#include "view/transport.hpp"

namespace kithost::gateway {

/// HTTP and WebSocket on one port and one thread. It knows nothing of what is said.
class Server {
 public:
  /// Called on the server's thread.
  class Handler {
   public:
    virtual ~Handler() = default;
    /// The status `upgrade` makes the connection a WebSocket, and `closed` then follows in the end.
    virtual HttpResponse respond(ConnectionId id, const HttpRequest& request) = 0;
    virtual void opened(ConnectionId id) = 0;
    /// False stops the reading, until `resume`.
    virtual bool received(ConnectionId id, std::string_view message, bool is_text) = 0;
    virtual void sent(ConnectionId id, std::size_t weight) = 0;
    virtual void closed(ConnectionId id) = 0;
  };

  /// Listens, but answers nothing yet. Throws std::system_error.
  Server(const std::string& address, std::uint16_t port);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  [[nodiscard]] std::uint16_t port() const;
  /// The handler must last until `stop`.
  void start(Handler& handler);
  void stop();

  /// These return at once, and pass over a connection that has gone.
  void send(std::vector<Outgoing> messages);
  void resume(ConnectionId id);
  void drop(ConnectionId id);

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace kithost::gateway
