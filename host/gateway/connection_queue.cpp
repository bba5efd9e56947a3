#include "connection_queue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <system_error>

namespace kithost::gateway {

Port::Port(std::string address, std::uint16_t number) : address_(std::move(address)) {
  try {
    server_ = std::make_shared<Server>(address_ == "localhost" ? "127.0.0.1" : address_, number);
  } catch (const std::system_error& error) {
    if (error.code() == std::errc::address_in_use) {
      throw Error("port-in-use", {}, fmt::format("another program listens on port {}", number),
                  "end it, or choose another port; 0 picks a free one");
    }
    throw Error(
        "cannot-listen", {},
        fmt::format("cannot listen on port {} of {}: {}", number, address_, error.code().message()),
        error.code() == std::errc::permission_denied
            ? "choose a port from 1024 up"
            : "the address must be one of this machine's own");
  }
}

ConnectionQueue::ConnectionQueue(Port port, const Options& options, const Project& project)
    : server_(std::move(port.server_)),
      access_(std::move(port.address_), server_->port(), options.token),
      may_inspect_(options.inspect),
      site_(std::make_shared<const Site>(project)) {
  server_->start(*this);
}

ConnectionQueue::~ConnectionQueue() { server_->stop(); }

void ConnectionQueue::serve_assets_of(const Project& project) {
  auto site = std::make_shared<const Site>(project);
  const std::lock_guard lock(mutex_);
  site_.swap(site);
}

void ConnectionQueue::wait_until(Clock::time_point time) {
  std::unique_lock lock(mutex_);
  has_arrivals_.wait_until(lock, time, [this] { return !arrivals_.empty(); });
}

std::optional<Arrival> ConnectionQueue::take() {
  const std::lock_guard lock(mutex_);
  if (arrivals_.empty()) return std::nullopt;
  Arrival arrival = std::move(arrivals_.front());
  arrivals_.pop_front();
  if (arrival.kind == Arrival::Kind::joined)
    arrival.takes_chunks = lines_.at(arrival.from).takes_chunks;
  if (arrival.kind == Arrival::Kind::request) --lines_.at(arrival.from).untaken;
  if (arrival.kind == Arrival::Kind::left) lines_.erase(arrival.from);
  return arrival;
}

void ConnectionQueue::allow_more(ConnectionId id) {
  const std::lock_guard lock(mutex_);
  Line& line = lines_.at(id);
  if (line.untaken != 0) return;
  const bool was_held = line.allowance <= 0;
  line.allowance = std::min<std::ptrdiff_t>(line.allowance, 0) + bounds::messages_in_a_turn;
  if (was_held && line.allowance > 0) server_->resume(id);
}

void ConnectionQueue::send(std::vector<Outgoing> messages) {
  if (messages.empty()) return;
  {
    const std::lock_guard lock(mutex_);
    for (const Outgoing& message : messages) lines_.at(message.to).backlog += message.weight();
  }
  server_->send(std::move(messages));
}

std::size_t ConnectionQueue::backlog(ConnectionId id) {
  const std::lock_guard lock(mutex_);
  return lines_.at(id).backlog;
}

HttpResponse ConnectionQueue::respond(ConnectionId id, const HttpRequest& request) {
  std::optional<HttpResponse> refused = access_.refusal_of(request);
  HttpResponse response = refused ? std::move(*refused) : route(id, request);
  access_.remember(request, response);
  response.add("Cache-Control", "private, no-cache");
  response.add("X-Content-Type-Options", "nosniff");
  response.add("Cross-Origin-Resource-Policy", "same-origin");
  response.add("Referrer-Policy", "same-origin");
  return response;
}

HttpResponse ConnectionQueue::route(ConnectionId id, const HttpRequest& request) {
  std::unique_lock lock(mutex_);
  if (request.target.substr(0, request.target.find('?')) != "/ws") {
    const std::shared_ptr<const Site> site = site_;
    lock.unlock();
    return site->respond(request);
  }
  if (!request.is_upgrade) return http_refusal(400, "this is a WebSocket");
  if (lines_.size() >= bounds::viewports)
    return http_refusal(503, fmt::format("this game has {} viewports already", bounds::viewports));
  const std::string target = std::string(request.target) + "&";
  lines_[id].takes_chunks = target.find("?chunks=1&") != std::string::npos ||
                            target.find("&chunks=1&") != std::string::npos;
  return {.status = HttpResponse::upgrade};
}

void ConnectionQueue::add(Arrival arrival) {
  {
    const std::lock_guard lock(mutex_);
    arrivals_.push_back(std::move(arrival));
  }
  has_arrivals_.notify_one();
}

void ConnectionQueue::opened(ConnectionId id) { add({Arrival::Kind::joined, id}); }

void ConnectionQueue::closed(ConnectionId id) { add({Arrival::Kind::left, id}); }

bool ConnectionQueue::received(ConnectionId id, std::string_view message, bool is_text) {
  Request request = read_request(message, is_text, may_inspect_);
  std::unique_lock lock(mutex_);
  Line& line = lines_.at(id);
  ++line.untaken;
  line.allowance -= 1 + static_cast<std::ptrdiff_t>(message.size() / bounds::kibibyte);
  const bool wants_more = line.allowance > 0;
  lock.unlock();
  add({Arrival::Kind::request, id, std::move(request)});
  return wants_more;
}

void ConnectionQueue::sent(ConnectionId id, std::size_t weight) {
  const std::lock_guard lock(mutex_);
  lines_.at(id).backlog -= weight;
}

}  // namespace kithost::gateway
