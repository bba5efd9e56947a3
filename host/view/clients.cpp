#include "view/clients.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace kithost {
namespace {

using namespace std::chrono_literals;

constexpr auto heartbeat = 500ms;
/// However often snapshots are asked for, making them takes one part in so many of the time.
constexpr int snapshot_rest = 10;
constexpr auto least_snapshot_rest = 30ms;

SharedText share(std::string text) { return std::make_shared<const std::string>(std::move(text)); }

/// A list's items or a map's members as JSON, with no brackets.
std::string inside_of(const Value& value) {
  if (value.items().empty() && value.members().empty()) return {};
  const std::string text = to_json(value);
  return text.substr(1, text.size() - 2);
}

SharedText diagnostics_message(const char* source, const Diagnostics& diagnostics,
                               bool is_for_author = false) {
  Value message = Value::map(
      {{"type", "diagnostics"}, {"source", source}, {"diagnostics", to_value(diagnostics)}});
  if (is_for_author) message.set("forAuthor", true);
  return share(to_json(message));
}

}  // namespace

/// The messages of one update. Each is a beginning that all share, made once, and a personal end.
class Clients::Batch {
 public:
  Batch(const FrameUpdate& frame, Clock::time_point now)
      : update_(frame),
        now_(now),
        has_changes_(!frame.update.changes.items().empty()),
        frame_(share(fmt::format(R"({{"type":"frame","tick":{},"events":[{}],"changes":[{})",
                                 frame.tick, inside_of(frame.update.events),
                                 inside_of(frame.update.changes)))) {}

  void add_frame(ConnectionId id, Viewer& viewer) {
    Personal personal = update_.personal(viewer.sender);
    const std::string& own = changes_between(viewer.personal, personal);
    viewer.personal = std::move(personal);
    const bool has_news = has_changes_ || !own.empty() || !update_.update.events.items().empty();
    if (!has_news && now_ < viewer.last_frame + heartbeat) return;
    viewer.last_frame = now_;
    const LongLists& added = update_.update.long_lists;
    SharedText start = frame_;
    if (!added.empty() && viewer.takes_chunks) {
      if (!added_chunks_) added_chunks_ = chunk_messages(added);
      add_chunks(id, *added_chunks_);
    } else if (!added.empty()) {
      if (!frame_with_lists_) frame_with_lists_ = share(*frame_ + changes_for(added));
      start = frame_with_lists_;
    }
    messages.push_back({id, start, (has_changes_ && !own.empty() ? "," : "") + own + "]}"});
  }

  void add_snapshot(ConnectionId id, Viewer& viewer) {
    SharedText& snapshot = viewer.takes_chunks ? snapshot_ : snapshot_with_lists_;
    if (!snapshot) {
      const Clock::time_point start = Clock::now();
      Value state = update_.whole();
      state.set("clock", update_.clock);
      LongLists lists = update_.long_lists();
      if (viewer.takes_chunks) all_chunks_ = chunk_messages(std::exchange(lists, {}));
      std::string text = to_json_with(state, lists);
      text.pop_back();  // The viewer's own part follows.
      snapshot = share(fmt::format(R"({{{},"state":{})", inside_of(update_.heading()), text));
      snapshot_time = snapshot_time.value_or(Clock::duration()) + (Clock::now() - start);
    }
    const std::size_t chunk_bytes = viewer.takes_chunks ? add_chunks(id, all_chunks_) : 0;
    viewer.personal = update_.personal(viewer.sender);
    const std::string own = inside_of(*viewer.personal);
    messages.push_back({id, snapshot,
                        fmt::format(R"({}{}}},"sender":{}}})", own.empty() ? "" : ",", own,
                                    to_json(viewer.sender))});
    viewer.wants_snapshot = false;
    viewer.snapshot_bytes = chunk_bytes + messages.back().weight();
    viewer.last_frame = now_;
    viewer.file_faults = viewer.failure = viewer.saves = nullptr;
  }

  std::vector<Outgoing> messages;
  std::optional<Clock::duration> snapshot_time;

 private:
  using Personal = std::shared_ptr<const Value>;

  /// Gives their weight.
  std::size_t add_chunks(ConnectionId id, const std::vector<SharedText>& chunks) {
    std::size_t weight = 0;
    for (const SharedText& chunk : chunks)
      weight += messages.emplace_back(Outgoing{id, chunk}).weight();
    return weight;
  }

  const std::string& changes_between(const Personal& before, const Personal& after) {
    const auto [entry, is_new] = personal_changes_.try_emplace({before, after});
    if (is_new && before != after) {
      Value changes = Value::list();
      add_changes(*before, *after, changes);
      entry->second = inside_of(changes);
    }
    return entry->second;
  }

  const FrameUpdate& update_;
  Clock::time_point now_;
  bool has_changes_;
  SharedText frame_;
  SharedText frame_with_lists_;
  std::optional<std::vector<SharedText>> added_chunks_;
  SharedText snapshot_;  ///< For a viewer that takes chunks, as is `all_chunks_`.
  std::vector<SharedText> all_chunks_;
  SharedText snapshot_with_lists_;
  std::map<std::pair<Personal, Personal>, std::string> personal_changes_;
};

Viewer* Clients::find(ConnectionId id) {
  const auto found = viewers_.find(id);
  return found == viewers_.end() ? nullptr : &found->second;
}

Viewer& Clients::add(ConnectionId id) {
  for (int number = 1;; ++number) {
    const std::string sender = fmt::format("player-{}", number);
    const auto has_it = [&](const auto& entry) { return entry.second.sender == sender; };
    if (std::ranges::none_of(viewers_, has_it)) return viewers_[id] = {.sender = sender};
  }
}

void Clients::set_file_faults(const Diagnostics& faults) {
  file_faults_ = diagnostics_message("watch", faults);
}

void Clients::set_failure(const Diagnostics& failure) {
  failure_ = failure.empty() ? nullptr : diagnostics_message("play", failure);
}

void Clients::add_notices(const Diagnostics& notices) {
  if (!viewers_.empty()) notices_.append(notices);
}

void Clients::set_saves(const SaveStatus& status, bool is_stopped) {
  if (!status.saves || saves_source_ == std::pair(status, is_stopped)) return;
  saves_source_ = {status, is_stopped};
  saves_ = share(to_json(Value::map({{"type", "saves"},
                                     {"offer", status.offers_continue},
                                     {"stopped", is_stopped},
                                     {"saves", *status.saves}})));
}

void Clients::add_save_news(const SaveNews& news) {
  constexpr std::size_t most_waiting = 64;
  if (!viewers_.empty()) save_news_.for_author.append(news.for_author);
  for (const SaveMessage& message : news.for_player) {
    const bool can_wait =
        message.kind == "changed" || message.kind == "not-saved" || message.kind == "plugin-fault";
    if ((can_wait || !viewers_.empty()) && save_news_.for_player.size() < most_waiting)
      save_news_.for_player.push_back(message);
  }
}

std::vector<SharedText> Clients::take_news() {
  std::vector<SharedText> news;
  if (!notices_.empty()) news.push_back(diagnostics_message("play", std::exchange(notices_, {})));
  // A page that has just come may have to wait a moment for its snapshot.
  const auto can_hear = [](const auto& entry) { return entry.second.personal != nullptr; };
  if (std::ranges::none_of(viewers_, can_hear)) return news;
  const SaveNews saves = std::exchange(save_news_, {});
  if (!saves.for_author.empty())
    news.push_back(diagnostics_message("play", saves.for_author, true));
  for (const SaveMessage& message : saves.for_player)
    news.push_back(share(to_json(describe_notice_(message))));
  return news;
}

bool Clients::begin_turn() {
  bool is_owing = false;
  for (const auto& [id, viewer] : viewers_) {
    if (viewer.replies.empty()) transport_.allow_more(id);
    if (viewer.wants_snapshot && transport_.backlog(id) == 0) is_owing = true;
  }
  return is_owing;
}

bool Clients::keeps_up(ConnectionId id, Viewer& viewer, Clock::time_point now) {
  const std::size_t backlog = transport_.backlog(id);
  if (backlog == 0) viewer.behind_since.reset();
  if (!viewer.behind_since && backlog > view_bounds::backlog_bytes + viewer.snapshot_bytes) {
    viewer.behind_since = now;
    viewer.personal.reset();
    viewer.wants_snapshot = true;
  }
  if (viewer.behind_since && now > *viewer.behind_since + view_bounds::silence) transport_.drop(id);
  return !viewer.behind_since;
}

void Clients::publish(FrameUpdate frame) {
  const Clock::time_point now = Clock::now();
  const bool is_whole = frame.update.is_whole;
  if (is_whole) {
    frame.update.changes = Value::list();
    frame.update.long_lists.clear();
  } else {
    add_changes(clock_, frame.clock, frame.update.changes, Value::list({"clock"}));
  }
  clock_ = frame.clock;
  const std::vector<SharedText> news = take_news();

  Batch batch(frame, now);
  for (auto& [id, viewer] : viewers_) {
    if (!keeps_up(id, viewer, now)) continue;
    if (is_whole) {
      batch.add_snapshot(id, viewer);
      batch.add_frame(id, viewer);  // For the events.
    } else {
      if (viewer.personal) batch.add_frame(id, viewer);
      if (viewer.wants_snapshot && now >= next_snapshot_) batch.add_snapshot(id, viewer);
    }
    if (!viewer.personal) continue;

    if (file_faults_ && std::exchange(viewer.file_faults, file_faults_) != file_faults_)
      batch.messages.push_back({id, file_faults_});
    if (failure_ && std::exchange(viewer.failure, failure_) != failure_)
      batch.messages.push_back({id, failure_});
    if (saves_ && std::exchange(viewer.saves, saves_) != saves_)
      batch.messages.push_back({id, saves_});
    for (const SharedText& message : news) batch.messages.push_back({id, message});
    if (viewer.wants_snapshot) continue;
    for (std::string& reply : std::exchange(viewer.replies, {}))
      batch.messages.push_back({id, nullptr, std::move(reply)});
  }
  if (batch.snapshot_time) {
    next_snapshot_ =
        now + std::max<Clock::duration>(least_snapshot_rest, *batch.snapshot_time * snapshot_rest);
  }
  transport_.send(std::move(batch.messages));
}

}  // namespace kithost
