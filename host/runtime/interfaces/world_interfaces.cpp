// Paths, random streams, timers and the loop.

#include <algorithm>

#include "documents/limits.hpp"
#include "manifest/strings.hpp"
#include "runtime/interfaces/boundary.hpp"
#include "runtime/interfaces/interfaces.hpp"
#include "runtime/kit_build.hpp"
#include "runtime/world.hpp"
#include "store/values.hpp"

namespace kithost {
namespace {

kh_status bind(kh_context* raw, kh_str text, kh_id* id) noexcept {
  return guarded(raw, permit::any, "bind", [&](Context& context) {
    need(id);
    auto known = context.path_ids.find(checked_text(text));
    if (known == context.path_ids.end()) {
      context.paths.push_back(bind_path(context.runtime->game, view(text)));
      known =
          context.path_ids.emplace(view(text), static_cast<kh_id>(context.paths.size() - 1)).first;
    }
    *id = known->second;
  });
}

const BoundPath& path_at(const Context& context, kh_id id) {
  if (id >= context.paths.size()) misuse("the path {} was never bound by this kit", id);
  return context.paths[id];
}

kh_status get(kh_context* raw, kh_id id, kh_entity self, kh_value* value) noexcept {
  return guarded(raw, permit::read, "get", [&](Context& context) {
    const std::optional<kh_value> found = get_path(*context.world, path_at(context, id), self);
    if (found) need(value) = *found;
    return found_if(found.has_value());
  });
}

kh_status set(kh_context* raw, kh_id id, kh_entity self, const kh_value* value,
              std::uint32_t flags) noexcept {
  return guarded(raw, permit::write, "set", [&](Context& context) {
    check_value(need(value));
    if (flags > (KH_SET_QUIET | KH_SET_TRIAL)) misuse("{} is not a set of KH_SET flags", flags);
    return found_if(set_path(*context.world, path_at(context, id), self, *value, flags));
  });
}

kh_status watch(kh_context* raw, kh_str given) noexcept {
  return guarded(raw, permit::setup, "watch", [&](Context& context) {
    World& world = *context.world;
    const std::string field(checked_text(given));
    if (world.watched_paths.contains(field)) return;
    BoundPath variable = bind_path(world.game, field);
    BoundPath of_self = bind_path(world.game, "self." + field);
    world.watched_paths.emplace(
        field, WatchedPath{world.names.intern(field), std::move(variable), std::move(of_self)});
  });
}

kh_status is_path_watched(kh_context* raw, kh_id id) noexcept {
  return guarded(raw, permit::read, "is_watched", [&](Context& context) {
    return found_if(is_watched(*context.world, path_at(context, id)));
  });
}

kh_status locate_cells(kh_context* raw, kh_id id, const kh_entity* selves, std::uint64_t count,
                       kh_cell* cells, kh_range* writable) noexcept {
  return guarded(raw, permit::write, "locate", [&](Context& context) {
    locate_path(*context.world, path_at(context, id), {&need(selves), to_size(count)}, &need(cells),
                writable);
  });
}

Stream& stream_of(Context& context, kh_name name) {
  World& world = *context.world;
  return world.journal.for_drawing(world.state.kits[context.kit_index].streams, world.state.seed,
                                   context.kit->name, name);
}

kh_status bits(kh_context* raw, kh_name name, std::uint64_t* drawn, std::uint64_t count) noexcept {
  return guarded(raw, permit::emit, "bits", [&](Context& context) {
    if (count == 0) return;
    need(drawn);
    Stream& stream = stream_of(context, name);
    std::generate_n(drawn, count, [&] { return stream.next(); });
  });
}

kh_status below(kh_context* raw, kh_name name, std::uint64_t bound, std::uint64_t* drawn) noexcept {
  return guarded(raw, permit::emit, "below", [&](Context& context) {
    if (bound == 0) misuse("no number is below zero");
    need(drawn);
    *drawn = stream_of(context, name).below(bound);
  });
}

kh_status set_timer(kh_context* raw, const kh_timer* given, std::int64_t* handle) noexcept {
  return guarded(raw, permit::write, "set_timer", [&](Context& context) -> kh_status {
    const kh_timer request = read_sized(given);
    need(handle);
    const Binding* event = bound_to_emit(context, request.event);
    if (event == nullptr) return KH_ABSENT;
    if (request.delay == 0) misuse("a timer's delay is at least 1; for now, emit the event");
    if (std::max(request.delay, request.period) > limits::timer_ticks) {
      misuse("a timer may run for {} ticks", limits::timer_ticks);
    }
    World& world = *context.world;
    if (request.owner != 0 && world.state.store.find(request.owner) == nullptr) {
      misuse("entity {} is not alive", request.owner);
    }
    const RecordType& type = *event->declaration->record;
    check_record(type, request.record, request.record_size);
    *handle = ++world.state.timers.of(context.kit_index).issued;
    world.state.timers.add(context.kit_index,
                           {*handle, event->index, request.owner, request.period, request.delay,
                            false, Record(type, request.record, request.record_size, world.names)},
                           world.state.store, world.next_tick());
    return KH_OK;
  });
}

Timer* timer_of(Context& context, std::int64_t handle) {
  State& state = context.world->state;
  return state.timers.find(context.kit_index, handle, state.store);
}

kh_status cancel_timer(kh_context* raw, std::int64_t handle) noexcept {
  return guarded(raw, permit::write, "cancel", [&](Context& context) {
    Timer* timer = timer_of(context, handle);
    if (timer != nullptr) timer->payload.clear();
    return found_if(timer != nullptr);
  });
}

kh_status remaining(kh_context* raw, std::int64_t handle, std::uint64_t* ticks) noexcept {
  return guarded(raw, permit::read, "remaining", [&](Context& context) {
    const Timer* timer = timer_of(context, handle);
    if (timer != nullptr) need(ticks) = timer->remaining(context.world->next_tick());
    return found_if(timer != nullptr);
  });
}

kh_status next_timer(kh_context* raw, std::int64_t after, kh_id id, std::int64_t* handle,
                     const void** record) noexcept {
  return guarded(raw, permit::read, "next", [&](Context& context) -> kh_status {
    const Binding* event = bound(context, id, KH_KIND_EVENT);
    const State& state = context.world->state;
    const std::vector<Timer>& timers = state.timers.of(context.kit_index).timers;
    const auto found =
        std::find_if(std::ranges::upper_bound(timers, after, {}, &Timer::handle), timers.end(),
                     [&](const Timer& timer) { return timer.is_live(state.store); });
    if (found == timers.end()) return KH_ABSENT;
    need(handle);
    need(record) =
        event != nullptr && event->index == found->event ? found->payload.data() : nullptr;
    *handle = found->handle;
    return KH_OK;
  });
}

kh_status now(kh_context* raw, kh_tick* tick) noexcept {
  return guarded(raw, permit::read, "now", [&](Context& context) {
    const World& world = *context.world;
    const std::uint32_t hz = world.is_in_tick() ? world.schedule.hz() : world.rate();
    write_sized(tick, {0, world.state.tick, hz, 1.0 / hz, world.rate()});
  });
}

void check_rate(std::uint32_t hz) {
  if (hz >= KH_MIN_HZ && hz <= KH_MAX_HZ) return;
  misuse("the rate is from {} to {}, not {}", int{KH_MIN_HZ}, int{KH_MAX_HZ}, hz);
}

kh_status configure(kh_context* raw, std::uint32_t hz, std::uint32_t max_catch_up) noexcept {
  return guarded(raw, permit::compile, "configure", [&](Context& context) {
    check_rate(hz);
    if (max_catch_up == 0) misuse("a frame must be allowed at least one tick");
    apply_step(context, [=](Game& game) {
      game.rate = hz;
      game.max_catch_up = max_catch_up;
    });
  });
}

kh_status set_period(kh_context* raw, kh_str system, const kh_period* given) noexcept {
  return guarded(raw, permit::compile, "set_period", [&](Context& context) -> kh_status {
    const kh_period period = read_sized(given);
    if (period.every == 0 && !(period.hz > 0)) misuse("a period is at least one tick");
    const Catalog& catalog = context.runtime->game.catalog();
    const std::string_view name = checked_text(system);
    const Lookup lookup = catalog.resolve(KH_KIND_SYSTEM, name);
    bool is_found = false;
    for (const Declaration* each : catalog.all(KH_KIND_SYSTEM)) {
      if (lookup.found != nullptr ? each != lookup.found : each->kit != name) continue;
      apply_step(context, [index = catalog.index_of(*each), period](Game& game) {
        game.periods[index] = {period.every, period.offset, period.hz};
      });
      is_found = true;
    }
    if (!is_found) lookup.or_report(location_of(period.where), *context.runtime->reports);
    return found_if(is_found);
  });
}

kh_status set_rate(kh_context* raw, std::uint32_t hz) noexcept {
  return guarded(raw, permit::write, "set_rate", [&](Context& context) {
    if (hz != 0) check_rate(hz);
    context.world->state.rate = hz;
  });
}

}  // namespace

const kh_paths paths_table = {sizeof(kh_paths), bind,        get, set, watch,
                              is_path_watched,  locate_cells};
const kh_random random_table = {sizeof(kh_random), bits, below};
const kh_timers timers_table = {sizeof(kh_timers), set_timer, cancel_timer, remaining, next_timer};
const kh_loop loop_table = {sizeof(kh_loop), now, configure, set_period, set_rate};

}  // namespace kithost
