#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace kithost {

/// Never used twice.
using ConnectionId = std::uint64_t;

/// One text message, in two parts so that many can share the first.
struct Outgoing {
  ConnectionId to = 0;
  std::shared_ptr<const std::string> shared;  ///< May be null.
  std::string own;

  /// The memory that it holds while it waits.
  [[nodiscard]] std::size_t weight() const {
    return sizeof(Outgoing) + (shared ? shared->size() : 0) + own.size();
  }
};

/// Carries messages to viewports, over sockets or in any other way. No call may wait for a client.
class Transport {
 public:
  virtual ~Transport() = default;

  virtual void send(std::vector<Outgoing> messages) = 0;
  /// The weight of what a client has yet to be given.
  virtual std::size_t backlog(ConnectionId id) = 0;
  /// The client has been sent its replies, so more of its requests may be read.
  virtual void allow_more(ConnectionId id) = 0;
  /// The client has fallen too far behind.
  virtual void drop(ConnectionId id) = 0;
};

}  // namespace kithost
