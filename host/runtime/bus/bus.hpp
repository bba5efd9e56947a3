#pragma once

#include <functional>
#include <span>
#include <vector>

#include "runtime/bus/event_queue.hpp"
#include "runtime/runtime.hpp"

namespace kithost {

/// Queues events and delivers them, and knows who handles each hook.
class Bus {
 public:
  /// Gets an event's place in the catalog, and one record.
  using Observer = std::function<void(std::uint32_t, const std::byte*)>;

  explicit Bus(Runtime& runtime);

  /// Once every instance has been set up.
  void connect();

  [[nodiscard]] bool has_listeners(std::uint32_t event) const {
    return !channels_[event].listeners.empty();
  }
  [[nodiscard]] bool has_lifecycle_listeners() const { return has_lifecycle_listeners_; }
  [[nodiscard]] std::span<Callback* const> hook_handlers(std::uint32_t hook) const {
    return hooks_[hook];
  }

  /// Copies a record that has been checked, and may be short or null.
  void emit(std::uint32_t event, const void* record, std::uint64_t size);

  /// `record` has the layout that the host's manifest gives the event.
  template <class T>
  void emit_for_host(std::string_view name, const T& record) {
    const Catalog& catalog = runtime_.game.catalog();
    emit(catalog.index_of(*catalog.find(KH_KIND_EVENT, host_id, name)), &record, sizeof record);
  }

  /// Delivers until nothing waits, and then frees the arena. Throws Stopped.
  void drain() {
    if (!pending_.empty()) deliver_all();
    runtime_.arena.reset();
    runtime_.causes.end_cascade();
  }

  [[nodiscard]] EventQueue& pending() { return pending_; }

  /// While a cascade looks like a loop, kits are asked to explain, so that its places can be named.
  [[nodiscard]] bool is_tracing() const { return is_tracing_; }
  /// Events from now on are laid at this place's door, until the next call.
  void trace(const Location& place);

  /// Observers see events as they are delivered, and cannot change how they are batched.
  void set_observer(Observer observer) { observer_ = std::move(observer); }
  void observe(std::uint32_t event, bool is_observed) {
    channels_[event].is_observed = is_observed;
  }

 private:
  /// Repeats what delivery needs of the callback, which saves a dependent load for each run.
  struct Listener {
    Callback* callback;
    Context* context;
    kh_listener code;
    void* self;
  };

  struct Channel {
    std::vector<Listener> listeners;
    const RecordType* type = nullptr;
    std::uint32_t stride = 0;
    bool is_observed = false;
  };

  /// The listener that last emitted an event, to show a loop.
  struct Cause {
    const Callback* listener = nullptr;
    std::uint64_t drain = 0;
  };

  void deliver_all();
  void deliver_round();
  /// Also times each listener, reports it to the crash context's observer, and notes what it emits.
  void deliver_round_with_care();
  static kh_list batch_of(const Channel& channel, EventQueue::Run run, const std::byte* records);
  void show(const Channel& channel, EventQueue::Run run, const std::byte* records);
  [[noreturn]] void stop_cascade();

  EventQueue pending_;
  std::vector<Channel> channels_;
  Runtime& runtime_;
  EventQueue delivering_;
  std::vector<Cause> causes_;
  std::uint64_t drains_ = 0;
  std::vector<std::vector<Callback*>> hooks_;
  bool has_lifecycle_listeners_ = false;
  Observer observer_;
  bool is_tracing_ = false;
  Location suspect_;
  std::size_t pending_before_suspect_ = 0;
  std::vector<Location> culprits_;
};

}  // namespace kithost
