#include "view/inspector.hpp"

#include <algorithm>
#include <array>

#include "view/bounds.hpp"
#include "view/requests.hpp"

namespace kithost {
namespace {

Value count(std::uint64_t number) { return static_cast<std::int64_t>(number); }

Value verbs_of(const Project& project) {
  Value verbs = Value::list();
  for (const Declaration* verb : project.catalog.all(KH_KIND_VERB)) {
    verbs.push_back(Value::map({{"name", verb->name},
                                {"kit", verb->kit},
                                {"kind", kind_name(verb->verb_kind)},
                                {"summary", verb->summary},
                                {"schema", verb->record->schema_source()}}));
  }
  return verbs;
}

Value system_times_of(Session& session) {
  Value systems = Value::list();
  for (const SystemTime& system : session.stepper().take_system_times()) {
    systems.push_back(Value::map({{"kit", system.kit},
                                  {"name", system.name},
                                  {"phase", system.phase},
                                  {"calls", count(system.calls)},
                                  {"nanoseconds", std::int64_t{system.time.count()}}}));
  }
  return systems;
}

Value history_of(const Session& session) {
  const std::optional<std::uint64_t> earliest = session.earliest_tick();
  return Value::map(
      {{"earliest", earliest ? count(*earliest) : Value()}, {"tick", count(session.tick())}});
}

}  // namespace

Inspector::Inspector(Session& session)
    : session_(session), watch_(session.watch({{}, [this](const Event& event) { log(event); }})) {
  session_.stepper().user().profiler.turn(true);
}

Inspector::~Inspector() {
  session_.stepper().user().profiler.turn(false);
  session_.stepper().unwatch(watch_);
}

void Inspector::log(const Event& event) {
  const bool is_small = to_json(event.data).size() <= view_bounds::logged_event_bytes;
  if (log_.size() == view_bounds::logged_events) log_.pop_front();
  log_.push_back(Value::map({{"number", ++logged_},
                             {"kit", event.kit},
                             {"name", event.name},
                             {"tick", count(event.tick)},
                             {"data", is_small ? event.data : Value()}}));
}

Value Inspector::events_after(std::int64_t number) const {
  const std::int64_t newer = logged_ - std::clamp<std::int64_t>(number, 0, logged_);
  return Value::list(
      {log_.end() - static_cast<std::ptrdiff_t>(std::min<std::int64_t>(newer, std::ssize(log_))),
       log_.end()});
}

CommandResult Inspector::answer(const Value& request) {
  const std::string_view what = request["what"].as_text();
  if (what == "scenes") return {describe_all_scenes(session_.world())};
  if (what == "entities") {
    const auto offset = std::clamp<std::int64_t>(request["offset"].as_integer(), 0, INT32_MAX);
    return {describe_roster(session_.world(), request["scene"].as_text(),
                            static_cast<std::size_t>(offset), view_bounds::entities_in_a_page)};
  }
  if (what == "entity") {
    if (!request["handle"].is_integer()) return refusal("bad-message", "a `handle` is a number");
    return {
        describe_entity(session_.world(), static_cast<kh_entity>(request["handle"].as_integer()))};
  }
  if (what == "globals") return {describe_globals(session_.world())};
  if (what == "verbs") return {verbs_of(session_.project())};
  if (what == "systems") return {system_times_of(session_)};
  if (what == "events") return {events_after(request["after"].as_integer())};
  if (what == "history") return {history_of(session_)};
  return refusal("bad-message", "there is no " + quoted(what) + " to inspect");
}

}  // namespace kithost
