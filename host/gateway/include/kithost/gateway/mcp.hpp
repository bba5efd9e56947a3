#pragma once

#include <kithost/gateway/gateway.hpp>

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "authoring/host.hpp"

namespace kithost::mcp {

struct Options {
  std::filesystem::path game;
  HostOptions host;
  std::vector<std::filesystem::path> kit_paths;
  CrashContext* crash_context = nullptr;
  std::uint64_t seed = 0;
  std::size_t rewind_budget = 0;

  /// Nothing then writes a file.
  bool is_read_only = false;
  /// The kits whose verbs each get a tool, or "all".
  std::vector<std::string> verb_tools;

  /// Where viewports may watch the world.
  std::optional<gateway::Port> port;
  bool inspect = false;

  /// Takes one message for the client, with no line end.
  std::function<void(std::string_view)> send;
  /// Gives the bytes that the client has sent since they were last read, without waiting. By these
  /// a request that is being served hears that it is cancelled.
  std::function<std::string_view()> receive_more;
  /// Takes news for whoever reads the log.
  std::function<void(const Diagnostics&, std::string_view)> note;
  /// If set, the world keeps its commands in memory, and this is called once each time that a
  /// failure stops it. It gives news for the client, or throws Error.
  std::function<Diagnostics(Session&)> leave_replay;
};

/// Serves a game over the Model Context Protocol, as docs/mcp.md describes, on the caller's thread.
class Server {
 public:
  /// Throws Error when there is no such game or kit. A game with faults is served, to be mended.
  explicit Server(Options options);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  /// Takes the next bytes from the client, and answers each line that they complete.
  void receive(std::string_view bytes);
  /// Runs the ticks that are due, and attends to viewports and changed files. Gives how soon it is
  /// to be called again.
  std::chrono::milliseconds keep_time();
  /// Tells the client that its subscriptions have ended.
  void close();

 private:
  class Connection;
  std::unique_ptr<Connection> connection_;
};

}  // namespace kithost::mcp
