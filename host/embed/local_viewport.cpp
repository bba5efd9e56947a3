#include "embed/local_viewport.hpp"

#include <fmt/core.h>

#include "embed/arguments.hpp"

namespace kithost::embed {

namespace {

constexpr ConnectionId caller = 1;

}  // namespace

LocalViewport::LocalViewport(Session& session, bool is_patient,
                             std::function<void(const Diagnostics&)> on_diagnostics)
    : server(session, *this, false, std::move(on_diagnostics)) {
  server.is_patient = is_patient;
  server.join(caller);
}

void LocalViewport::send_to_host(std::string_view message) {
  constexpr std::size_t most_replies = 1024;
  if (message.size() > view_bounds::message_bytes)
    reject(fmt::format("a message may have {} bytes", view_bounds::message_bytes));
  if (server.clients.find(caller)->replies.size() >= most_replies)
    reject(fmt::format("{} replies are waiting", most_replies), "call kithost_receive_message");
  Request request = read_request(message, true, false);
  server.answer(caller, request);
  server.renew_senders();
}

std::optional<std::string> LocalViewport::receive() {
  if (waiting_.empty() && (server.has_news || server.clients.begin_turn())) server.publish();
  if (waiting_.empty()) return std::nullopt;
  std::string message = std::move(waiting_.front());
  waiting_.pop_front();
  return message;
}

void LocalViewport::send(std::vector<Outgoing> messages) {
  for (const Outgoing& each : messages)
    waiting_.push_back((each.shared ? *each.shared : "") + each.own);
}

}  // namespace kithost::embed
