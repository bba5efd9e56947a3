#include <entt/signal/dispatcher.hpp>

#include "row.hpp"

namespace bench {
namespace {

template <int Type>
struct Hit {
  std::int32_t target;
  std::int32_t amount;
};

struct Listener {
  template <int Type>
  void on(const Hit<Type>& hit) {
    total += hit.amount;
  }

  std::int64_t total = 0;
};

std::string listener_id(int index) { return "bench.listener" + std::to_string(index + 1); }

/// A map from each listener to the sum of the amounts that it heard.
Value totals(int listeners, const std::function<Value(int)>& total_of) {
  Value all = Value::map();
  for (int i = 0; i < listeners; ++i) all.set(listener_id(i), total_of(i));
  return all;
}

template <int... Types>
Side dispatcher_side(int listeners, int count) {
  struct Peer {
    std::vector<Listener> listeners;
    entt::dispatcher dispatcher;
  };
  const auto peer = std::make_shared<Peer>();
  peer->listeners.resize(listeners);
  for (Listener& listener : peer->listeners) {
    (peer->dispatcher.template sink<Hit<Types>>().template connect<&Listener::on<Types>>(listener),
     ...);
  }
  const auto work = [peer, count] {
    entt::dispatcher& dispatcher = peer->dispatcher;
    for (int i = 0; i < count;) ((dispatcher.enqueue<Hit<Types>>(count, i), ++i), ...);
    dispatcher.update();
  };
  const auto total_of = [peer](int index) { return peer->listeners[index].total; };
  return {.work = work, .result = [=] { return totals(listeners, total_of); }};
}

/// Queues events of these types in turn, and delivers them to one listener or eight.
template <int... Types>
Trial events(const char* verb, int listeners, const Row& row) {
  const World world = start(listeners == 1 ? "one-listener" : "eight-listeners");
  Side ours = verb_side(world, verb, row.items);
  ours.result = [=] {
    return totals(listeners, [&](int i) { return world->call(listener_id(i) + ".total").value; });
  };
  const std::int64_t sum = row.all_items() * (row.items - 1) / 2;
  return {ours, dispatcher_side<Types...>(listeners, row.items),
          totals(listeners, [&](int /*index*/) { return sum; })};
}

Trial event_1(const Row& row) { return events<0>("emit_hits", 1, row); }
Trial event_8(const Row& row) { return events<0>("emit_hits", 8, row); }
Trial event_8_state(const Row& row) { return events<0>("emit_scores", 8, row); }
Trial event_mixed(const Row& row) { return events<0, 1, 2, 3, 4, 5, 6, 7>("emit_mixed", 1, row); }

}  // namespace

std::vector<Row> event_rows() {
  return {
      {.name = "event-1", .ceiling = 1.25, .can_grow = true, .make = event_1},
      {.name = "event-8", .ceiling = 0.6, .can_grow = true, .make = event_8},
      {.name = "event-8-state", .can_grow = true, .make = event_8_state},
      {.name = "event-mixed", .ceiling = 1.5, .can_grow = true, .make = event_mixed},
  };
}

}  // namespace bench
