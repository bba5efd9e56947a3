#include "runtime/bus/bus.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "documents/limits.hpp"
#include "store/cells.hpp"

namespace kithost {

Bus::Bus(Runtime& runtime)
    : runtime_(runtime), hooks_(runtime.game.catalog().all(KH_KIND_HOOK).size()) {
  for (const Declaration* event : runtime.game.catalog().all(KH_KIND_EVENT)) {
    // An event with no fields still takes a byte, so that a batch of them can be walked.
    channels_.push_back({{}, event->record.get(), std::max(event->record->size(), 1U)});
  }
  causes_.resize(channels_.size());
}

void Bus::connect() {
  for (Callback& handler : runtime_.handlers()) {
    const Declaration& declaration = *handler.declaration;
    const std::uint32_t index = runtime_.game.catalog().index_of(declaration);
    if (declaration.kind == KH_KIND_HOOK) hooks_[index].push_back(&handler);
    if (declaration.kind == KH_KIND_EVENT)
      channels_[index].listeners.push_back(
          {&handler, handler.context, handler.code.listener, handler.self});
    has_lifecycle_listeners_ =
        has_lifecycle_listeners_ || (declaration.is_lifecycle && declaration.name != "path-change");
  }
  for (Channel& channel : channels_) {
    std::ranges::stable_sort(channel.listeners, {},
                             [](const Listener& listener) { return listener.callback->tier; });
  }
  for (auto& handlers : hooks_) {
    std::ranges::stable_sort(handlers, {}, [](const Callback* handler) {
      return std::tuple(-std::int64_t{handler->priority}, handler->tier);
    });
  }
}

void Bus::emit(std::uint32_t event, const void* record, std::uint64_t size) {
  const Channel& channel = channels_[event];
  if (!pending_.has_room(channel.stride)) pending_.make_room(channel.stride);
  std::byte* place = pending_.append(event, channel.stride);
  // One that nobody hears still takes its place, so that observing it changes no batch or limit.
  const bool is_heard = !channel.listeners.empty() || channel.is_observed;
  widen(*channel.type, place, is_heard ? record : nullptr, size);
  if (is_heard) keep_record(*channel.type, place, runtime_.arena);
}

void Bus::deliver_all() {
  ++drains_;
  // A cascade seldom goes deeper unless it is a loop, whose causes must then be known.
  constexpr std::size_t usual_depth = 4;
  const bool is_watched = (runtime_.profiler != nullptr && runtime_.profiler->is_on()) ||
                          runtime_.crash_context().observer != nullptr;
  for (std::size_t depth = 0; !pending_.empty(); ++depth) {
    // One that doubles as it goes would use up all time and memory long before that depth.
    const bool is_swelling =
        depth >= limits::cascade_depth / 4 && pending_.mark().used > limits::mebibyte;
    if (depth == limits::cascade_depth || is_swelling) stop_cascade();
    is_tracing_ =
        depth >= limits::cascade_depth * 3 / 4 ||
        (depth >= limits::cascade_depth / 8 && pending_.mark().used > limits::mebibyte / 32);
    delivering_.swap(pending_);
    pending_.clear();
    runtime_.causes.begin_round(depth, delivering_.bytes());
    const bool needs_care = is_watched || depth >= usual_depth || runtime_.causes.has_marks();
    needs_care ? deliver_round_with_care() : deliver_round();
  }
  is_tracing_ = false;
  culprits_.clear();
}

void Bus::trace(const Location& place) {
  constexpr std::size_t most_culprits = 12;
  const auto is_suspect = [this](const Location& each) {
    return each.file == suspect_.file && each.line == suspect_.line;
  };
  if (suspect_.line != 0 && pending_.mark().used > pending_before_suspect_ &&
      culprits_.size() < most_culprits && std::ranges::none_of(culprits_, is_suspect)) {
    culprits_.push_back(suspect_);
  }
  suspect_ = place;
  pending_before_suspect_ = pending_.mark().used;
}

inline kh_list Bus::batch_of(const Channel& channel, EventQueue::Run run,
                             const std::byte* records) {
  std::uint32_t count = 1;
  if (run.bytes > channel.stride) [[unlikely]]
    count = run.bytes / channel.stride;
  return {records, count, channel.stride};
}

[[gnu::noinline]] void Bus::show(const Channel& channel, EventQueue::Run run,
                                 const std::byte* records) {
  for (std::size_t at = 0; at < run.bytes; at += channel.stride) observer_(run.event, records + at);
}

// Events of different types take turns, so most batches are of one. This is therefore `invoke` cut
// down to what a listener needs: events are delivered only while no callback is running.
void Bus::deliver_round() {
  Runtime& runtime = runtime_;
  std::atomic<const Place*>& place = runtime.crash_context().place;
  const Place* outer_place = place.load(std::memory_order_relaxed);
  delivering_.each_run([&](EventQueue::Run run, const std::byte* records) {
    const Channel& channel = channels_[run.event];
    const kh_list batch = batch_of(channel, run, records);
    if (channel.is_observed) [[unlikely]] {
      place.store(outer_place, std::memory_order_relaxed);
      show(channel, run, records);
    }
    for (const Listener& listener : channel.listeners) {
      ++listener.callback->calls;
      listener.context->permits = permit::writing;
      place.store(listener.callback, std::memory_order_relaxed);
      kh_status status = KH_FAILED;
      try {
        status = listener.code(listener.self, listener.context, &batch);
      } catch (...) {
        runtime.fail_with_exception();
      }
      if (status != KH_OK || runtime.is_stopped()) [[unlikely]]
        runtime.check_status(*listener.callback, status, outer_place);
      listener.context->permits = 0;
    }
  });
  place.store(outer_place, std::memory_order_relaxed);
}

void Bus::deliver_round_with_care() {
  delivering_.each_run([this](EventQueue::Run run, const std::byte* records) {
    const Channel& channel = channels_[run.event];
    const kh_list batch = batch_of(channel, run, records);
    if (channel.is_observed) show(channel, run, records);
    for (const Listener& listener : channel.listeners) {
      const EventQueue::Mark before = pending_.mark();
      runtime_.causes.set(before.used, runtime_.causes.of(records, run.bytes));
      const Profiler::Timing timing(runtime_.profiler, listener.callback);
      runtime_.invoke(*listener.callback, permit::writing,
                      [&] { return listener.code(listener.self, listener.context, &batch); });
      if (is_tracing_) trace({});
      bool is_new = before.used == 0;  // The run that was open is another listener's.
      pending_.each_run(
          [&](EventQueue::Run emitted, const std::byte* /*records*/) {
            if (std::exchange(is_new, true)) causes_[emitted.event] = {listener.callback, drains_};
          },
          before.open_run);
    }
  });
}

void Bus::stop_cascade() {
  const Catalog& catalog = runtime_.game.catalog();
  // Walks back from what is still waiting to what caused it, until that comes round again.
  const auto cause_of = [&](std::uint32_t event) {
    return causes_[event].drain == drains_ ? causes_[event].listener : nullptr;
  };
  std::vector<const Callback*> chain;
  const Callback* cause = cause_of(pending_.last_event());
  while (cause != nullptr && std::ranges::find(chain, cause) == chain.end()) {
    chain.push_back(cause);
    cause = cause_of(catalog.index_of(*cause->declaration));
  }
  if (cause != nullptr) chain.erase(chain.begin(), std::ranges::find(chain, cause));

  std::string loop;
  for (auto link = chain.rbegin(); link != chain.rend(); ++link) {
    loop += fmt::format("{} -> [{}] -> ", (*link)->name, (*link)->kit);
  }
  const Declaration& last = cause != nullptr ? *chain.back()->declaration
                                             : *catalog.all(KH_KIND_EVENT)[pending_.last_event()];
  std::vector<std::string> places;
  places.reserve(culprits_.size());
  for (const Location& culprit : culprits_) places.push_back(culprit.to_string());
  runtime_.stop({Severity::error, "event-loop",
                 fmt::format("events kept causing events at tick {}: {}{}{}{}",
                             runtime_.crash_context().tick.load(), loop, last.name,
                             places.empty() ? "" : ", by way of ", fmt::join(places, ", ")),
                 places.empty() ? last.location : culprits_.front(),
                 places.empty()
                     ? "have one of these kits emit only when something has changed"
                     : "give one of these a condition that ends the loop, or let it wait a tick"});
  throw Stopped();
}

}  // namespace kithost
