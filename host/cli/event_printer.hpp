#pragma once

#include "invocation.hpp"
#include "progress.hpp"
#include "session/session.hpp"

namespace kithost::cli {

struct EventOptions {
  bool events = false;
  bool narrate = false;
  bool explain = false;
};

/// Shows what happens in a run: every event, the lines that kits' manifests give for some, and
/// kits' explanations.
class EventPrinter {
 public:
  EventPrinter(Invocation& invocation, Progress& progress, EventOptions options)
      : invocation_(invocation), progress_(progress), options_(options) {}

  /// For the session's options. It points at this printer.
  std::vector<Watch> watches();
  /// Shows what the watch has gathered. A narration reads its paths from the world as it now is.
  void show(Stepper& stepper);
  void print(std::uint64_t tick, const std::string& line);
  /// Adds `events`, `narration` and `explanations` to the JSON result.
  void finish();

 private:
  void show_event(const Event& event, Stepper& stepper);
  void show_explanation(const Explanation& explanation);

  Invocation& invocation_;
  Progress& progress_;
  EventOptions options_;
  std::vector<Event> unshown_;
  Value events_ = Value::list();
  Value narration_ = Value::list();
  Value explanations_ = Value::list();
};

/// Text as it is, and anything else as JSON.
std::string plain(const Value& value);

}  // namespace kithost::cli
