#include "inbox.hpp"

#include <algorithm>

#include "bounds.hpp"
#include "yaml/yaml.hpp"

namespace kithost::mcp {

void Inbox::add(std::string_view bytes) {
  lines_.add(bytes, [this](const Line& line) { admit(line); });
}

void Inbox::admit(const Line& line) {
  Diagnostics unheard;  // Whatever is wrong with it is reported in its turn.
  const Value message = parse_document(line.text, Syntax::json, "", unheard).value_or(Value());
  const std::string_view method = message["method"].as_text();
  const Value& target = message["params"]["requestId"];
  if (method == "notifications/cancelled" && message.find("id") == nullptr && !target.is_null()) {
    is_cancelled_ = is_cancelled_ || target == served_id_;
    const auto request = std::ranges::find(waiting_, target, &Waiting::id);
    if (request != waiting_.end()) take(request);
  }
  // A cancellation waits too, since it may be for a subscription.
  const bool can_cancel = !method.empty() && method != "initialize";
  waiting_.push_back({line, can_cancel ? message["id"] : Value(), method == "ping"});
  waiting_bytes_ += line.text.size();
}

void Inbox::read_ahead() {
  // The count of reads is bounded too, since a line that is too long is not kept.
  for (int reads = 0; reads < 256 && options_.receive_more; ++reads) {
    if (waiting_.size() >= bounds::waiting_messages || waiting_bytes_ >= bounds::waiting_bytes)
      return;
    const std::string_view bytes = options_.receive_more();
    if (bytes.empty()) return;
    add(bytes);
  }
}

Line Inbox::take(const std::deque<Waiting>::iterator& which) {
  Line line = std::move(which->line);
  waiting_bytes_ -= line.text.size();
  waiting_.erase(which);
  return line;
}

std::optional<Line> Inbox::take_next() {
  served_id_ = {};
  is_cancelled_ = false;
  if (!waiting_.empty()) read_ahead();
  if (waiting_.empty()) return std::nullopt;
  served_id_ = waiting_.front().id;
  return take(waiting_.begin());
}

std::optional<Line> Inbox::take_ping() {
  const auto ping = std::ranges::find(waiting_, true, &Waiting::is_ping);
  return ping != waiting_.end() ? std::optional(take(ping)) : std::nullopt;
}

void Inbox::stop_if_cancelled() {
  read_ahead();
  if (is_cancelled_) throw Cancelled();
}

}  // namespace kithost::mcp
