#include "event_printer.hpp"

#include <fmt/core.h>

#include "runtime/world.hpp"

namespace kithost::cli {
namespace {

std::string fill(std::string_view name, const Event& event, Stepper& stepper) {
  if (const Value* field = event.data.find(name)) return plain(*field);
  try {
    return plain(get_value(stepper.world(), name));
  } catch (const Error&) {
    return "?";
  }
}

std::string narrate(const Event& event, Stepper& stepper) {
  const Declaration* declaration =
      stepper.world().game.catalog().find(KH_KIND_EVENT, event.kit, event.name);
  std::string_view rest = declaration != nullptr ? declaration->narration : std::string_view();
  std::string line;
  // The manifest's checks leave no brace open.
  for (auto open = rest.find('{'); open != std::string_view::npos; open = rest.find('{')) {
    const auto close = rest.find('}', open);
    line += rest.substr(0, open);
    line += fill(rest.substr(open + 1, close - open - 1), event, stepper);
    rest.remove_prefix(close + 1);
  }
  return line.append(rest);
}

}  // namespace

std::string plain(const Value& value) {
  return value.is_text() ? std::string(value.as_text()) : to_json(value);
}

std::vector<Watch> EventPrinter::watches() {
  if (!options_.events && !options_.narrate) return {};
  return {{{}, [this](const Event& event) { unshown_.push_back(event); }}};
}

void EventPrinter::show(Stepper& stepper) {
  auto event = unshown_.begin();
  if (options_.explain) {
    for (const Explanation& explanation : std::exchange(stepper.user().explanations, {})) {
      // A tick's events come first, since they are what set its rules off.
      for (; event != unshown_.end() && event->tick <= explanation.tick; ++event) {
        show_event(*event, stepper);
      }
      show_explanation(explanation);
    }
  }
  for (; event != unshown_.end(); ++event) show_event(*event, stepper);
  unshown_.clear();
}

void EventPrinter::show_event(const Event& event, Stepper& stepper) {
  const auto tick = static_cast<std::int64_t>(event.tick);
  if (const std::string line = options_.narrate ? narrate(event, stepper) : ""; !line.empty()) {
    print(event.tick, line);
    if (invocation_.is_json()) narration_.push_back(Value::map({{"tick", tick}, {"text", line}}));
  }
  if (options_.events && invocation_.is_json()) {
    events_.push_back(Value::map(
        {{"tick", tick}, {"kit", event.kit}, {"name", event.name}, {"data", event.data}}));
  } else if (options_.events) {
    print(event.tick, fmt::format("{} {}", event.name, to_json(event.data)));
  }
}

void EventPrinter::show_explanation(const Explanation& explanation) {
  const Location& location = explanation.location;
  if (!invocation_.is_json()) {
    const std::string place =
        location.file ? Location{location.file, location.line, 0}.to_string() : explanation.kit;
    return print(explanation.tick, fmt::format("{}: {}", place, explanation.message));
  }
  explanations_.push_back(to_value(explanation));
}

void EventPrinter::print(std::uint64_t tick, const std::string& line) {
  if (invocation_.is_json()) return;
  progress_.erase();
  invocation_.print(fmt::format("{:>7}  {}", tick, line));
}

void EventPrinter::finish() {
  if (options_.events) invocation_.put("events", std::move(events_));
  if (options_.narrate) invocation_.put("narration", std::move(narration_));
  if (options_.explain) invocation_.put("explanations", std::move(explanations_));
}

}  // namespace kithost::cli
