#pragma once

#include <kithost/host/simulation.hpp>

#include "progress.hpp"
#include "session.hpp"

namespace kithost::cli {

struct EventOptions {
  bool events = false;
  bool narrate = false;
};

/// Shows what happens in a run: every event, or the lines that kits' manifests give for some.
class EventPrinter {
 public:
  EventPrinter(Session& session, Progress& progress, EventOptions options)
      : session_(session), progress_(progress), options_(options) {}

  /// For the simulation's options. It points at this printer.
  std::vector<Watch> watches();
  /// Shows what the watch has gathered. A narration reads its paths from the world as it now is.
  void show(Simulation& simulation);
  void print(std::uint64_t tick, const std::string& line);
  /// Adds `events` and `narration` to the JSON result.
  void finish();

 private:
  Session& session_;
  Progress& progress_;
  EventOptions options_;
  std::vector<Event> unshown_;
  Value events_ = Value::list();
  Value narration_ = Value::list();
};

/// Text as it is, and anything else as JSON.
std::string plain(const Value& value);

}  // namespace kithost::cli
