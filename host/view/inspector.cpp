#include "view/inspector.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "runtime/world.hpp"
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
    : session_(session),
      watch_(session.watch({{}, [this](const Event& event) { log(event); }})),
      epoch_(session.stepper().epoch()) {
  session_.stepper().user().profiler.turn(true);
  session_.stepper().user().is_explaining = true;
}

Inspector::~Inspector() {
  session_.stepper().user().profiler.turn(false);
  session_.stepper().user().is_explaining = false;
  session_.stepper().unwatch(watch_);
}

void Inspector::collect_explanations() {
  Stepper& stepper = session_.stepper();
  const auto replaced = stepper.replaced_since(std::exchange(epoch_, stepper.epoch()));
  if (replaced >= Replacement::reload) decisions_.clear();
  if (replaced > Replacement::reload) ++worlds_;
  for (Explanation& each : std::exchange(stepper.user().explanations, {})) {
    const Location& place = each.location;
    Decisions& kept = decisions_[{place.file ? place.file->path : "", place.line}];
    ++kept.count;
    std::erase_if(kept.latest, [&](const Explanation& old) { return old.message == each.message; });
    if (kept.latest.size() == view_bounds::explanations_of_a_line) kept.latest.pop_front();
    kept.latest.push_back(std::move(each));
  }
}

Value Inspector::explanations() const {
  const std::filesystem::path& folder = session_.project().folder;
  Value lines = Value::list();
  for (const auto& [place, kept] : decisions_) {
    Value latest = Value::list();
    for (const Explanation& each : kept.latest | std::views::reverse)
      latest.push_back(Value::map({{"tick", count(each.tick)}, {"message", each.message}}));
    const std::filesystem::path file = place.first;
    lines.push_back(Value::map({{"file", file.lexically_proximate(folder).generic_string()},
                                {"line", place.second},
                                {"count", kept.count},
                                {"latest", std::move(latest)}}));
  }
  return lines;
}

Value Inspector::describe(const Value& request) const {
  const World& world = session_.world();
  const bool is_stale = request["world"].is_integer() && request["world"].as_integer() != worlds_;
  const kh_entity handle = !is_stale ? static_cast<kh_entity>(request["handle"].as_integer())
                                     : world.state.find_entity(request["name"].as_text());
  Value entity = describe_entity(world, handle);
  if (entity.is_null()) return entity;
  entity.set("world", worlds_);
  entity.set("label", caption_of(world, handle));
  return entity;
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
  collect_explanations();
  const std::string_view what = request["what"].as_text();
  if (what == "explanations") return {explanations()};
  if (what == "scenes") return {describe_all_scenes(session_.world())};
  if (what == "entities") {
    const auto offset = std::clamp<std::int64_t>(request["offset"].as_integer(), 0, INT32_MAX);
    return {describe_roster(session_.world(), request["scene"].as_text(),
                            static_cast<std::size_t>(offset), view_bounds::entities_in_a_page)};
  }
  if (what == "entity") {
    if (!request["handle"].is_integer()) return refusal("bad-message", "a `handle` is a number");
    return {describe(request)};
  }
  if (what == "globals") return {describe_globals(session_.world())};
  if (what == "verbs") return {verbs_of(session_.project())};
  if (what == "systems") return {system_times_of(session_)};
  if (what == "events") return {events_after(request["after"].as_integer())};
  if (what == "history") return {history_of(session_)};
  return refusal("bad-message", "there is no " + quoted(what) + " to inspect");
}

}  // namespace kithost
