// JSON-RPC, and what differs between the protocol's revisions. Those of 2025 begin with
// `initialize`. From 2026 each request names its own, and changes go only to subscriptions.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "bounds.hpp"
#include "inbox.hpp"
#include "resources.hpp"
#include "toolbox.hpp"
#include "yaml/yaml.hpp"

namespace kithost::mcp {
namespace {

constexpr std::string_view stateless_revision = "2026-07-28";
constexpr std::string_view last_handshake_revision = "2025-11-25";
constexpr std::string_view oldest_revision = "2025-06-18";
constexpr std::array<std::string_view, 3> revisions = {stateless_revision, last_handshake_revision,
                                                       oldest_revision};

constexpr std::string_view revision_key = "io.modelcontextprotocol/protocolVersion";
constexpr std::string_view capabilities_key = "io.modelcontextprotocol/clientCapabilities";
constexpr std::string_view server_key = "io.modelcontextprotocol/serverInfo";
constexpr std::string_view subscription_key = "io.modelcontextprotocol/subscriptionId";

/// What a client can list, and be told has changed.
constexpr std::array<std::string_view, 3> lists = {"tools", "prompts", "resources"};

constexpr std::string_view instructions =
    "A Kithost game is a list of kits, and YAML documents that they read. Each kit brings kinds of "
    "content and verbs. To build: list_kits, add_kit, read_manual for each kit that you use, then "
    "create_content. Every edit is checked first and reloaded into the running world. One that "
    "fails writes nothing, and its diagnostics say where and why. To play: call_verb, step and "
    "show_map. The world stands still until it is stepped. When a result has nextCursor, repeat "
    "the call with that as cursor, for the next page and no second effect.";

enum class Code : std::int16_t {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  internal_error = -32603,
  resource_not_found = -32002,
  unsupported_revision = -32022,
};

class ProtocolError : public std::runtime_error {
 public:
  ProtocolError(Code code, const std::string& message, Value data = {})
      : std::runtime_error(message),
        error(Value::map({{"code", static_cast<int>(code)}, {"message", message}})) {
    if (!data.is_null()) error.set("data", std::move(data));
  }
  ProtocolError(Code code, const Diagnostics& faults)
      : ProtocolError(code, with_hint(faults.all().front().message, faults.all().front().hint),
                      Value::map({{"diagnostics", to_value(faults)}})) {}

  Value error;
};

bool is_id(const Value& id) { return id.is_text() || id.is_integer(); }

Value id_seen_in(const Line& line) {
  Diagnostics unheard;
  const Value id = parse_document(line.id, Syntax::json, "", unheard).value_or(Value());
  return is_id(id) ? id : Value();
}

std::string_view text_param(const Value& params, std::string_view key) {
  if (params[key].is_text()) return params[key].as_text();
  throw ProtocolError(Code::invalid_params, fmt::format("`{}` must be a string", key));
}

const Value& object_param(const Value& params, std::string_view key) {
  if (params[key].is_map() || params[key].is_null()) return params[key];
  throw ProtocolError(Code::invalid_params, fmt::format("`{}` must be an object", key));
}

Value page_of(std::string_view key, const Value& list, const Value& params) {
  const std::span<const Value> all = list.items();
  std::size_t first = 0;
  if (!params["cursor"].is_null()) {
    const std::string_view cursor = text_param(params, "cursor");
    const auto [stop, failure] = std::from_chars(cursor.begin(), cursor.end(), first);
    if (failure != std::errc() || stop != cursor.end() || first > all.size())
      throw ProtocolError(Code::invalid_params, "no page has the cursor " + quoted(cursor));
  }
  const std::span<const Value> items =
      all.subspan(first, std::min(bounds::listed_items, all.size() - first));
  Value page = Value::map({{key, Value::list({items.begin(), items.end()})}});
  if (first + items.size() < all.size())
    page.set("nextCursor", std::to_string(first + items.size()));
  return page;
}

Value server_info() { return Value::map({{"name", "kithost"}, {"version", host_version()}}); }

Value supported_revisions() {
  return Value::list(std::vector<Value>(revisions.begin(), revisions.end()));
}

}  // namespace

class Server::Connection {
 public:
  explicit Connection(Options given)
      : options_(std::move(given)), bench_(options_), toolbox_(bench_), inbox_(options_) {
    bench_.stop_if_cancelled = [this] { inbox_.stop_if_cancelled(); };
    bench_.keep_in_touch = std::bind_front(&Connection::keep_in_touch, this);
  }

  void receive(std::string_view bytes) {
    inbox_.add(bytes);
    while (const std::optional<Line> line = inbox_.take_next()) answer(*line);
  }

  std::chrono::milliseconds keep_time() {
    const std::chrono::milliseconds rest = bench_.keep_time();
    tell_of_changes();
    return rest;
  }

  void close() {
    for (const Subscription& each : std::exchange(subscriptions_, {})) {
      send({{"id", each.id},
            {"result", Value::map({{"resultType", "complete"}, {"_meta", each.tag()}})}});
    }
  }

 private:
  struct Subscription {
    Value id;
    Value wanted;

    [[nodiscard]] Value tag() const { return Value::map({{subscription_key, id}}); }
  };

  void send(std::initializer_list<std::pair<std::string_view, Value>> members) const {
    Value message = Value::map({{"jsonrpc", "2.0"}});
    for (const auto& [key, value] : members) message.set(key, value);
    options_.send(to_json(message));
  }

  void answer(const Line& line) {
    Value id;
    try {
      const Value message = read(line, id);
      const Value& params = message["params"];
      if (message.find("method") == nullptr) return;  // A response, though nothing was asked.
      if (id.is_null()) return hear(message["method"].as_text(), params);
      Value result = serve(id, message["method"].as_text(), params);
      // First, so that a client which has the result has also heard what it changed.
      tell_of_changes();
      if (!result.is_null()) send({{"id", id}, {"result", std::move(result)}});
    } catch (const Cancelled&) {
      tell_of_changes();
    } catch (const ProtocolError& error) {
      refuse(id, error);
    } catch (const Error& error) {
      bench_.show(error.diagnostics());
      refuse(id, {Code::internal_error, error.diagnostics()});
    } catch (const std::exception& error) {
      refuse(id, {Code::internal_error, error.what()});
    }
  }

  void keep_in_touch(std::int64_t done, std::optional<std::int64_t> total) {
    inbox_.stop_if_cancelled();
    while (const std::optional<Line> ping = inbox_.take_ping()) answer(*ping);
    const auto now = std::chrono::steady_clock::now();
    if (!is_id(progress_token_) || now < progress_due_) return;
    progress_due_ = now + bounds::progress_period;
    Value params = Value::map({{"progressToken", progress_token_}, {"progress", done}});
    if (total) params.set("total", *total);
    send({{"method", "notifications/progress"}, {"params", std::move(params)}});
  }

  // JSON-RPC gives an unknown id as null. From 2025-11-25 the protocol leaves it out.
  void refuse(const Value& id, const ProtocolError& error) const {
    if (id.is_null() && latest_revision_ > oldest_revision) return send({{"error", error.error}});
    send({{"id", id}, {"error", error.error}});
  }

  /// Sets `id` as soon as it is known.
  static Value read(const Line& line, Value& id) {
    Diagnostics faults;
    std::optional<Value> message = parse_document(line.text, Syntax::json, "<message>", faults);
    if (line.is_too_long) {
      id = id_seen_in(line);
      throw ProtocolError(Code::invalid_request,
                          fmt::format("a message may have at most {} KiB",
                                      bounds::message_bytes / bounds::kibibyte));
    }
    if (!message) {
      // Some of what is refused is JSON all the same, such as half a surrogate pair, and its sender
      // waits for its id.
      const std::string& fault = faults.all().front().code;
      const bool is_broken = fault == "syntax" || fault == "bad-encoding";
      if (!is_broken || line.text.find("\\ud") != std::string::npos) id = id_seen_in(line);
      throw ProtocolError(fault == "limit-exceeded" ? Code::invalid_request : Code::parse_error,
                          faults);
    }
    if (is_id((*message)["id"])) id = (*message)["id"];
    require_envelope(*message);
    return std::move(*message);
  }

  static void require_envelope(const Value& message) {
    const auto require = [](bool holds, const char* rule) {
      if (!holds) throw ProtocolError(Code::invalid_request, rule);
    };
    require(message.is_map(), "a message is one JSON object, and there are no batches");
    require(message["jsonrpc"].as_text() == "2.0", R"(`jsonrpc` must be "2.0")");
    const bool is_response =
        message.find("method") == nullptr &&
        (message.find("result") != nullptr || message.find("error") != nullptr);
    if (is_response) return;
    require(message["method"].is_text(), "`method` must be a string");
    require(message.find("id") == nullptr || is_id(message["id"]),
            "`id` must be a string or a whole number");
  }

  void hear(std::string_view method, const Value& params) {
    if (method != "notifications/cancelled") return;
    std::erase_if(subscriptions_,
                  [&](const Subscription& each) { return each.id == params["requestId"]; });
  }

  /// Null when the answer is to come later.
  Value serve(const Value& id, std::string_view method, const Value& params) {
    if (!params.is_map() && !params.is_null())
      throw ProtocolError(Code::invalid_params, "`params` must be an object");
    if (method == "initialize") return initialize(params);
    if (method == "ping" && params["_meta"][revision_key].as_text() != stateless_revision)
      return Value::map();

    using Handler = Value (Connection::*)(const Value& id, const Value& params);
    struct Method {
      std::string_view name;
      Handler handler;
      bool is_cacheable;
    };
    constexpr std::array<Method, 9> methods = {
        {{"server/discover", &Connection::discover, true},
         {"subscriptions/listen", &Connection::listen, false},
         {"tools/list", &Connection::list<0>, true},
         {"tools/call", &Connection::call_tool, false},
         {"prompts/list", &Connection::list<1>, true},
         {"prompts/get", &Connection::prompt, false},
         {"resources/list", &Connection::list<2>, true},
         {"resources/templates/list", &Connection::list_templates, true},
         {"resources/read", &Connection::resource, true}}};
    const auto* found = std::ranges::find(methods, method, &Method::name);
    if (found == methods.end())
      throw ProtocolError(Code::method_not_found, "there is no method " + quoted(method));

    latest_revision_ = revision_of(params);
    bench_.follow_files();
    inbox_.stop_if_cancelled();
    Value result = (this->*found->handler)(id, params);
    if (result.is_null() || latest_revision_ != stateless_revision) return result;
    result.set("resultType", "complete");
    result.set("_meta", Value::map({{server_key, server_info()}}));
    if (found->is_cacheable) {
      result.set("ttlMs", 0);  // Any edit or tick may change it.
      result.set("cacheScope", "private");
    }
    return result;
  }

  [[nodiscard]] std::string_view revision_of(const Value& params) const {
    const Value& meta = object_param(params, "_meta");
    if (meta.find(revision_key) == nullptr) {
      if (!agreed_revision_.empty()) return agreed_revision_;
      throw ProtocolError(
          Code::invalid_params,
          fmt::format("give `{}` in `_meta`, or begin with `initialize`", revision_key));
    }
    const std::string_view asked = text_param(meta, revision_key);
    const auto* known = std::ranges::find(revisions, asked);
    if (known == revisions.end()) {
      throw ProtocolError(Code::unsupported_revision, "Unsupported protocol version",
                          Value::map({{"supported", supported_revisions()}, {"requested", asked}}));
    }
    if (*known == stateless_revision && !meta[capabilities_key].is_map())
      throw ProtocolError(Code::invalid_params,
                          fmt::format("`_meta` needs `{}`", capabilities_key));
    return *known;
  }

  void require_stateless() const {
    if (latest_revision_ == stateless_revision) return;
    throw ProtocolError(Code::method_not_found,
                        fmt::format("this method came with revision {}", stateless_revision));
  }

  [[nodiscard]] Value introduction() const {
    Value capabilities = Value::map();
    for (const std::string_view name : lists)
      capabilities.set(name, Value::map({{"listChanged", true}}));
    const std::string url = bench_.url();
    return Value::map(
        {{"capabilities", std::move(capabilities)},
         {"instructions",
          fmt::format("{}{}{}", instructions,
                      options_.is_read_only ? " This server is read-only: it writes no file." : "",
                      url.empty() ? "" : fmt::format(" A person can watch at {}", url))}});
  }

  Value initialize(const Value& params) {
    const bool is_oldest = text_param(params, "protocolVersion") == oldest_revision;
    latest_revision_ = agreed_revision_ = is_oldest ? oldest_revision : last_handshake_revision;
    Value result = introduction();
    result.set("protocolVersion", agreed_revision_);
    result.set("serverInfo", server_info());
    return result;
  }

  Value discover(const Value& /*id*/, const Value& /*params*/) {
    require_stateless();
    Value result = introduction();
    result.set("supportedVersions", supported_revisions());
    return result;
  }

  Value listen(const Value& id, const Value& params) {
    require_stateless();
    if (!params["notifications"].is_map())
      throw ProtocolError(Code::invalid_params, "`notifications` must be an object");
    if (subscriptions_.size() == bounds::subscriptions) {
      throw ProtocolError(Code::invalid_request, fmt::format("at most {} subscriptions may be open",
                                                             bounds::subscriptions));
    }
    tell_of_changes();
    Subscription& added = subscriptions_.emplace_back(Subscription{id, Value::map()});
    for (const std::string_view name : lists) {
      const std::string key = fmt::format("{}ListChanged", name);
      if (params["notifications"][key].as_bool()) added.wanted.set(key, true);
    }
    send({{"method", "notifications/subscriptions/acknowledged"},
          {"params", Value::map({{"_meta", added.tag()}, {"notifications", added.wanted}})}});
    return {};
  }

  template <std::size_t Which>
  Value list(const Value& /*id*/, const Value& params) {
    tell_of_changes();
    return page_of(lists[Which], listed_[Which], params);
  }

  // NOLINTNEXTLINE(readability-convert-member-functions-to-static): it is a Handler.
  Value list_templates(const Value& /*id*/, const Value& params) {
    return page_of("resourceTemplates", list_resource_templates(), params);
  }

  Value call_tool(const Value& /*id*/, const Value& params) {
    const std::string_view name = text_param(params, "name");
    progress_token_ = params["_meta"]["progressToken"];
    progress_due_ = {};
    if (std::optional<Value> result = toolbox_.call(name, object_param(params, "arguments")))
      return std::move(*result);
    throw ProtocolError(Code::invalid_params, with_hint("there is no tool " + quoted(name),
                                                        suggest(name, toolbox_.names())));
  }

  Value prompt(const Value& /*id*/, const Value& params) {
    try {
      return get_prompt(bench_, text_param(params, "name"), object_param(params, "arguments"));
    } catch (const Error& error) {
      throw ProtocolError(Code::invalid_params, error.diagnostics());
    }
  }

  Value resource(const Value& /*id*/, const Value& params) {
    const std::string_view uri = text_param(params, "uri");
    if (std::optional<Value> contents = read_resource(bench_, uri))
      return Value::map({{"contents", Value::list(std::vector{std::move(*contents)})}});
    throw ProtocolError(
        latest_revision_ == stateless_revision ? Code::invalid_params : Code::resource_not_found,
        "there is no resource " + quoted(uri), Value::map({{"uri", uri}}));
  }

  void tell_of_changes() {
    if (std::exchange(listed_reading_, bench_.readings()) == bench_.readings()) return;
    const std::array<Value, 3> before =
        std::exchange(listed_, {toolbox_.list(), list_prompts(bench_), list_resources(bench_)});
    for (std::size_t which = 0; which < lists.size(); ++which) {
      if (before.at(which).is_null() || before.at(which) == listed_.at(which)) continue;
      const std::string method = fmt::format("notifications/{}/list_changed", lists.at(which));
      if (!agreed_revision_.empty()) send({{"method", method}});
      for (const Subscription& each : subscriptions_) {
        if (each.wanted[fmt::format("{}ListChanged", lists.at(which))].as_bool())
          send({{"method", method}, {"params", Value::map({{"_meta", each.tag()}})}});
      }
    }
  }

  Options options_;
  Workbench bench_;
  Toolbox toolbox_;
  Inbox inbox_;
  Value progress_token_;  ///< Of the tool call that is being served.
  std::chrono::steady_clock::time_point progress_due_;
  std::string_view agreed_revision_;  ///< By `initialize`.
  std::string_view latest_revision_;  ///< That of the request being served, or of the last.
  std::vector<Subscription> subscriptions_;
  std::array<Value, 3> listed_;  ///< As `lists`.
  std::uint64_t listed_reading_ = 0;
};

Server::Server(Options options) : connection_(std::make_unique<Connection>(std::move(options))) {}
Server::~Server() = default;

void Server::receive(std::string_view bytes) { connection_->receive(bytes); }
std::chrono::milliseconds Server::keep_time() { return connection_->keep_time(); }
void Server::close() { connection_->close(); }

}  // namespace kithost::mcp
