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
    channels_.emplace_back().stride = std::max(event->record->size(), 1U);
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
  const RecordType& type = *runtime_.game.catalog().all(KH_KIND_EVENT)[event]->record;
  const std::size_t stride = channels_[event].stride;
  pending_.make_room(stride);
  std::byte* place = try_append(event, stride);
  widen(type, place, record, size);
  keep_record(type, place, runtime_.arena);
}

void Bus::deliver_all() {
  ++drains_;
  const bool is_timed = runtime_.profiler != nullptr && runtime_.profiler->is_on();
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
    is_timed || is_tracing_ ? deliver_runs<true>() : deliver_runs<false>();
  }
  delivering_to_ = nullptr;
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

template <bool IsTimed>
void Bus::deliver_runs() {
  delivering_.each_run(
      [this](std::uint32_t event) {
        const Channel& channel = channels_[event];
        return Route{&channel, channel.listeners.data()};
      },
      [this](const EventQueue::Run& run, const std::byte* records, Route route) {
        deliver<IsTimed>(run, records, route);
      });
}

template <bool IsTimed>
inline void Bus::deliver(const EventQueue::Run& run, const std::byte* records, Route route) {
  const Channel& channel = *route.channel;
  std::uint32_t count = 1;
  if (run.bytes > channel.stride) count = run.bytes / channel.stride;
  const kh_list batch{records, count, channel.stride};
  if (channel.is_observed) [[unlikely]] {
    for (std::size_t i = 0; i < count; ++i) observer_(run.event, records + i * channel.stride);
  }
  const Listener* end = std::to_address(channel.listeners.end());
  for (const Listener* next = route.listeners; next != end; ++next) {
    const Listener listener = *next;
    delivering_to_ = listener.callback;
    const Profiler::Timing timing(IsTimed ? runtime_.profiler : nullptr, listener.callback);
    runtime_.invoke(*listener.callback, *listener.context, permit::writing,
                    [&] { return listener.code(listener.self, listener.context, &batch); });
    if (IsTimed && is_tracing_) trace({});
  }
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
