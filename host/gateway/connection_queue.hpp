#pragma once

#include <kithost/gateway/gateway.hpp>

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <optional>

#include "access.hpp"
#include "bounds.hpp"
#include "server.hpp"
#include "site.hpp"
#include "view/requests.hpp"

namespace kithost::gateway {

struct Arrival {
  enum class Kind : std::uint8_t { joined, request, left };

  Kind kind = Kind::request;
  ConnectionId from = 0;
  Request request;
  bool takes_chunks = false;  ///< For one that has joined.
};

/// All that the server's thread and the tick's share. The public calls are the tick's, and none but
/// `wait_until` waits for more than a short lock.
///
/// A client is read only while it has allowance, and gets more only when its requests have been
/// taken. So one that floods is held back by TCP, and little of it is ever in memory.
class ConnectionQueue final : public Transport, private Server::Handler {
 public:
  ConnectionQueue(Port port, const Options& options, const Project& project);
  ~ConnectionQueue() override;

  [[nodiscard]] std::uint16_t port() const { return server_->port(); }
  [[nodiscard]] std::string url() const { return access_.url(); }
  void serve_assets_of(const Project& project);

  /// Returns early when something has arrived.
  void wait_until(Clock::time_point time);
  /// In order of arrival.
  std::optional<Arrival> take();
  /// Begins a client's next turn.
  void allow_more(ConnectionId id) override;

  void send(std::vector<Outgoing> messages) override;
  /// The weight of what has yet to be written.
  std::size_t backlog(ConnectionId id) override;
  void drop(ConnectionId id) override { server_->drop(id); }

 private:
  struct Line {
    std::ptrdiff_t allowance = bounds::messages_in_a_turn;
    std::size_t untaken = 0;
    std::size_t backlog = 0;
    bool takes_chunks = false;
  };

  HttpResponse respond(ConnectionId id, const HttpRequest& request) override;
  void opened(ConnectionId id) override;
  bool received(ConnectionId id, std::string_view message, bool is_text) override;
  void sent(ConnectionId id, std::size_t weight) override;
  void closed(ConnectionId id) override;

  HttpResponse route(ConnectionId id, const HttpRequest& request);
  void add(Arrival arrival);

  std::shared_ptr<Server> server_;
  const Access access_;
  const bool may_inspect_;

  std::mutex mutex_;
  std::condition_variable has_arrivals_;
  std::shared_ptr<const Site> site_;
  std::deque<Arrival> arrivals_;
  /// A line stays until its leaving has been taken, so those who come and go cannot pile up.
  std::map<ConnectionId, Line> lines_;
};

}  // namespace kithost::gateway
