#pragma once

#include <kithost/gateway/mcp.hpp>

#include <deque>

#include "lines.hpp"

namespace kithost::mcp {

/// Ends the request that is being served, with no reply. It is no `Error`, so no tool reports it.
struct Cancelled {};

/// The client's messages, waiting their turn. It reads ahead, so that a cancellation reaches a
/// request that has not ended, and a ping need not wait behind a long one.
class Inbox {
 public:
  /// `options` must outlive it.
  explicit Inbox(const Options& options) : options_(options) {}

  void add(std::string_view bytes);
  /// The oldest message that has not been cancelled. It is then the one being served.
  std::optional<Line> take_next();
  /// A ping that is waiting, out of its turn.
  std::optional<Line> take_ping();
  /// Throws Cancelled if the request that is being served has been.
  void stop_if_cancelled();

 private:
  struct Waiting {
    Line line;
    Value id;  ///< Null unless it is a request that can be cancelled.
    bool is_ping = false;
  };

  void admit(const Line& line);
  void read_ahead();
  Line take(const std::deque<Waiting>::iterator& which);

  const Options& options_;
  LineReader lines_;
  std::deque<Waiting> waiting_;
  std::size_t waiting_bytes_ = 0;
  Value served_id_;
  bool is_cancelled_ = false;
};

}  // namespace kithost::mcp
