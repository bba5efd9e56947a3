#pragma once

#include <map>
#include <string>
#include <vector>

#include "view/bounds.hpp"
#include "view/transport.hpp"
#include "view/view.hpp"

namespace kithost {

using SharedText = std::shared_ptr<const std::string>;

struct Viewer {
  std::string sender;
  /// What it has been told of its own part of the state. Null while changes are of no use to it.
  std::shared_ptr<const Value> personal;
  bool wants_snapshot = true;
  bool takes_chunks = false;
  std::size_t snapshot_bytes = 0;
  /// Set while it is sent nothing, so that its backlog can empty.
  std::optional<Clock::time_point> behind_since;
  Clock::time_point last_frame;
  /// These wait for the frame that shows their effect.
  std::vector<std::string> replies;
  SharedText file_faults;  ///< The last that it was sent.
  SharedText failure;
  SharedText saves;
  bool holds_time = false;
};

/// What all viewers are to learn at one moment.
struct FrameUpdate {
  View::Update update;
  std::uint64_t tick = 0;
  Value clock;
  /// The members of a snapshot that are the same for all, but for `state`.
  std::function<Value()> heading;
  std::function<Value()> whole;
  std::function<LongLists()> long_lists;
  std::function<std::shared_ptr<const Value>(const std::string& sender)> personal;
};

/// The connected viewports, and what each is owed.
class Clients {
 public:
  using DescribeNotice = std::function<Value(const SaveMessage&)>;

  Clients(Transport& transport, DescribeNotice describe_notice)
      : transport_(transport), describe_notice_(std::move(describe_notice)) {}

  [[nodiscard]] const std::map<ConnectionId, Viewer>& viewers() const { return viewers_; }
  Viewer* find(ConnectionId id);
  /// It gets the lowest sender that is free.
  Viewer& add(ConnectionId id);
  void remove(ConnectionId id) { viewers_.erase(id); }

  /// These two stand until they are replaced, so later viewers learn them too.
  void set_file_faults(const Diagnostics& faults);
  void set_failure(const Diagnostics& failure);
  void add_notices(const Diagnostics& notices);
  /// Stands until it is replaced.
  void set_saves(const SaveStatus& status, bool is_stopped);
  /// What matters to the player waits for a viewer, if there is none.
  void add_save_news(const SaveNews& news);

  /// Reads on from those who have been sent their replies. Gives whether any is still owed
  /// something.
  bool begin_turn();
  void publish(FrameUpdate frame);

 private:
  class Batch;

  /// Whether a viewer may be sent anything now.
  bool keeps_up(ConnectionId id, Viewer& viewer, Clock::time_point now);
  /// The messages that each viewer is sent once.
  std::vector<SharedText> take_news();

  Transport& transport_;
  DescribeNotice describe_notice_;
  std::map<ConnectionId, Viewer> viewers_;
  Value clock_;
  Clock::time_point next_snapshot_;
  SharedText file_faults_;
  SharedText failure_;
  Diagnostics notices_;
  SharedText saves_;
  std::pair<SaveStatus, bool> saves_source_;
  SaveNews save_news_;
};

}  // namespace kithost
