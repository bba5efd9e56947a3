#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "session/session.hpp"

namespace kithost::gateway {

class Server;

/// A port that is listened on. It is taken first, so that one in use is found before a world
/// begins.
class Port {
 public:
  /// `address` is IPv4, IPv6 or "localhost". The number 0 picks a free port. Throws Error.
  Port(std::string address, std::uint16_t number);

 private:
  friend class ConnectionQueue;

  std::string address_;
  std::shared_ptr<Server> server_;
};

struct Options {
  /// What a client must present. When empty, one is made up for any address but loopback.
  std::string token;
  /// Lets clients read the whole world, call any verb, and pause, step and rewind.
  bool inspect = false;
  /// Hears of a kit's failure, and of the session's notices, which the gateway takes.
  std::function<void(const Diagnostics&)> on_diagnostics;
  /// `run_frame` runs no ticks while no viewport is connected.
  bool waits_for_viewport = false;
};

bool is_address(const std::string& text);
/// Whether it can stand in a URL and a cookie as it is.
bool is_token(std::string_view text);

/// Serves a world to viewports, as docs/protocol.md describes. Sockets and files are handled on a
/// thread of its own; the session is touched only within these calls, on the caller's thread.
/// A kit's failure is not thrown: it is shown to viewports, and given to `on_diagnostics`.
class Gateway {
 public:
  /// The session must outlive it, and stay where it is. Throws Error for a bad token.
  Gateway(Session& session, Port port, const Options& options);
  Gateway(const Gateway&) = delete;
  Gateway& operator=(const Gateway&) = delete;
  ~Gateway();

  [[nodiscard]] std::uint16_t port() const;
  /// For a browser, with any token.
  [[nodiscard]] std::string url() const;
  [[nodiscard]] std::size_t viewports() const;

  /// Plays in real time, when called in a loop. Waits until there is something to do, or for
  /// `longest`; then applies requests, runs the ticks that are due, and tells the viewports.
  void run_frame(std::chrono::nanoseconds longest);
  /// As `run_frame`, but with no wait, and these ticks whatever the clock says. With none, it shows
  /// what the caller has done to the session.
  void step(std::uint64_t ticks);
  /// As the inspector's pause: `run_frame` runs no ticks.
  void set_paused(bool is_paused);
  [[nodiscard]] bool is_paused() const;

  /// Runs the caller's own work. An Error ends it, and is shown if it has stopped the world.
  void attempt(const std::function<void()>& work);
  /// All that is wrong with the game's files now, for present and later viewports.
  void show_file_faults(const Diagnostics& diagnostics);

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace kithost::gateway
