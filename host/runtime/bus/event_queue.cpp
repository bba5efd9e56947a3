#include "runtime/bus/event_queue.hpp"

#include <utility>

#include "documents/limits.hpp"
#include "store/misuse.hpp"

namespace kithost {

EventQueue::EventQueue() : words_(512) { clear(); }

void EventQueue::make_room(std::size_t stride) {
  while (!has_room(stride)) {
    if (words_.size() * sizeof(std::uint64_t) >= limits::queued_event_bytes) {
      misuse("more than {} MiB of events are waiting; do listeners emit more than they get?",
             limits::queued_event_bytes / limits::mebibyte);
    }
    const Mark place = mark();
    words_.resize(words_.size() * 2);
    cut_back(place);
  }
}

EventQueue::Mark EventQueue::mark() {
  return {static_cast<std::size_t>(next_ - first()),
          static_cast<std::size_t>(reinterpret_cast<std::byte*>(open_run_) - first()),
          empty() ? Run{no_event, 0} : *open_run_};
}

void EventQueue::cut_back(const Mark& mark) {
  next_ = first() + mark.used;
  end_ = first() + words_.size() * sizeof(std::uint64_t);
  open_run_ = reinterpret_cast<Run*>(first() + mark.open_run);
  *open_run_ = mark.run;
  open_event_ = mark.run.event;
}

void EventQueue::clear() { cut_back({0, 0, {no_event, 0}}); }

void EventQueue::swap(EventQueue& other) noexcept {
  std::swap(open_event_, other.open_event_);
  std::swap(open_run_, other.open_run_);
  std::swap(next_, other.next_);
  std::swap(end_, other.end_);
  std::swap(words_, other.words_);
}

}  // namespace kithost
