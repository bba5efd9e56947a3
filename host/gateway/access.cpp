#include "access.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <unistd.h>
#include <kithost/gateway/gateway.hpp>

#include <algorithm>
#include <array>

#include "authoring/host.hpp"
#include "bounds.hpp"

namespace kithost::gateway {
namespace {

bool is_made_of(std::string_view text, std::string_view marks) {
  return std::ranges::all_of(text, [&](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
           marks.find(c) != std::string_view::npos;
  });
}

std::string lowered(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

/// The address as 4 or 16 bytes. Empty for a name.
std::string bytes_of(const std::string& address) {
  std::array<char, sizeof(in6_addr)> bytes{};
  if (::inet_pton(AF_INET, address.c_str(), bytes.data()) == 1) return {bytes.data(), 4};
  if (::inet_pton(AF_INET6, address.c_str(), bytes.data()) == 1) return {bytes.data(), 16};
  return {};
}

bool is_loopback(const std::string& name) {
  const std::string bytes = bytes_of(name);
  return name == "localhost" || (bytes.size() == 4 && bytes[0] == 127) || bytes == bytes_of("::1");
}

// The port is not compared, since a tunnel may change it.
std::string name_in(std::string_view host) {
  if (host.starts_with('[')) return lowered(host.substr(1, host.find(']') - 1));
  return lowered(host.substr(0, host.find(':')));
}

std::string make_token() {
  std::array<unsigned char, 16> bytes{};
  if (::getentropy(bytes.data(), bytes.size()) != 0) {
    throw Error("cannot-listen", {}, "the system has no random numbers to make a token from",
                "give one with --token");
  }
  std::string token;
  for (const unsigned char byte : bytes) token += fmt::format("{:02x}", byte);
  return token;
}

// The time that this takes depends on the guess alone.
bool is_same_secret(std::string_view guess, std::string_view secret) {
  volatile std::size_t difference = guess.size() ^ secret.size();
  for (std::size_t i = 0; i < guess.size(); ++i)
    difference = difference | static_cast<unsigned char>(guess[i] ^ secret[i % secret.size()]);
  return difference == 0;
}

/// From a list of NAME=VALUE.
std::string_view value_in(std::string_view list, char separator, std::string_view name) {
  while (!list.empty()) {
    std::string_view pair = list.substr(0, list.find(separator));
    list.remove_prefix(std::min(list.size(), pair.size() + 1));
    while (pair.starts_with(' ')) pair.remove_prefix(1);
    if (pair.starts_with(name) && pair.substr(name.size()).starts_with('='))
      return pair.substr(name.size() + 1);
  }
  return {};
}

}  // namespace

bool is_address(const std::string& text) { return text == "localhost" || !bytes_of(text).empty(); }

bool is_token(std::string_view text) {
  return !text.empty() && text.size() <= bounds::token_bytes && is_made_of(text, "-._~");
}

// Cookies know nothing of ports, so two games on one machine need a name each.
Access::Access(std::string address, std::uint16_t port, std::string token)
    : address_(std::move(address)),
      port_(port),
      token_(token.empty() && !is_loopback(address_) ? make_token() : std::move(token)),
      cookie_name_(fmt::format("kithost-{}", port)) {
  if (token_.empty() || is_token(token_)) return;
  throw Error("cannot-listen", {}, "this token cannot stand in a URL",
              "use up to 128 letters, digits and -._~");
}

std::string Access::url() const {
  const std::string bytes = bytes_of(address_);
  std::string host = bytes.size() == sizeof(in6_addr) ? "[" + address_ + "]" : address_;
  if (!bytes.empty() && bytes.find_first_not_of('\0') == std::string::npos) {
    std::array<char, 256> name{};
    host = ::gethostname(name.data(), name.size() - 1) == 0 ? name.data() : "localhost";
  }
  return fmt::format("http://{}:{}/{}{}", host, port_, token_.empty() ? "" : "?token=", token_);
}

bool Access::has_token_in_url(const HttpRequest& request) const {
  const std::size_t query = request.target.find('?');
  return !token_.empty() && query != std::string_view::npos &&
         is_same_secret(value_in(request.target.substr(query + 1), '&', "token"), token_);
}

std::optional<HttpResponse> Access::refusal_of(const HttpRequest& request) const {
  if (request.host.empty() || !is_made_of(request.host, "-._:[]"))
    return http_refusal(400, "the request has no proper Host header");
  // Any site can point its own name at this machine. It cannot know a token, though.
  if (token_.empty() && !is_loopback(name_in(request.host)))
    return http_refusal(403, "with no --token, this game answers only to localhost or its address");
  const std::string origin = lowered(request.origin);
  const std::string host = lowered(request.host);
  if (!origin.empty() && origin != "http://" + host && origin != "https://" + host)
    return http_refusal(403, "this game takes no request from another site's page");
  if (!token_.empty() && !has_token_in_url(request) &&
      !is_same_secret(value_in(request.cookie, ';', cookie_name_), token_)) {
    return http_refusal(403, "this game needs a token; open the whole URL that its host printed");
  }
  return std::nullopt;
}

void Access::remember(const HttpRequest& request, HttpResponse& response) const {
  if (!has_token_in_url(request)) return;
  response.add("Set-Cookie",
               fmt::format("{}={}; Path=/; HttpOnly; SameSite=Strict", cookie_name_, token_));
}

}  // namespace kithost::gateway
