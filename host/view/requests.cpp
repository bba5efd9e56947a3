#include "view/requests.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "documents/documents.hpp"
#include "runtime/slot_names.hpp"
#include "view/bounds.hpp"

namespace kithost {
namespace {

CommandResult check_command_request(const Value& body, std::size_t bytes, bool may_inspect) {
  if (!body["verb"].is_text()) return refusal("bad-message", "a command needs a `verb`, as text");
  if (body["tool"].as_bool()) {
    if (may_inspect) return {};
    return refusal("not-inspecting", "a tool's command needs `kithost play --inspect`");
  }
  if (bytes <= view_bounds::player_command_bytes) return {};
  return refusal("too-large",
                 fmt::format("a player's command may have {} KiB",
                             view_bounds::player_command_bytes / view_bounds::kibibyte));
}

Request refused(Value id, CommandResult why) {
  return {.id = std::move(id), .refusal = std::move(why)};
}

}  // namespace

CommandResult refusal(std::string code, std::string message) {
  return {{}, std::move(code), std::move(message)};
}

CommandResult refusal_of(const Diagnostics& faults) {
  constexpr std::size_t most_told = 4;
  CommandResult result = refusal("bad-message", "");
  for (const Diagnostic& fault : faults.all().first(std::min(faults.all().size(), most_told))) {
    if (result.message.empty()) result.refusal = fault.code;
    result.message += (result.message.empty() ? "" : "\n") + with_hint(fault.message, fault.hint);
  }
  return result;
}

Request read_request(std::string_view message, bool is_text, bool may_inspect) {
  if (!is_text) return refused({}, refusal("bad-message", "a message must be text, not binary"));
  Diagnostics faults;
  std::optional<Value> body = parse_json(message, "<message>", faults);
  if (!body) return refused({}, refusal("bad-message", refusal_of(faults).message));

  // Made anew, since a value's location would keep the whole message alive.
  Value id = (*body)["id"];
  id.location = {};
  if (id.is_list() || id.is_map() || id.as_text().size() > view_bounds::id_bytes)
    return refused({}, refusal("bad-message", "an `id` must be a number or a short text"));
  if (!(*body)["type"].is_text())
    return refused(id, refusal("bad-message", "a message must be an object with a `type`"));

  const std::string type((*body)["type"].as_text());
  const auto accepted = [&](Request::Type as) { return Request{as, id, std::move(*body)}; };
  if (type == "command") {
    CommandResult fault = check_command_request(*body, message.size(), may_inspect);
    return fault.refused() ? refused(id, std::move(fault)) : accepted(Request::Type::command);
  }
  if (type == "sync") return {Request::Type::sync, id, Value((*body)["chunks"].as_bool())};
  if (type == "ready") return {Request::Type::ready, id, Value((*body)["scene"].as_text())};
  if (type == "hold") return {Request::Type::hold, id, Value((*body)["held"].as_bool())};
  if (type == "prefer") {
    if ((*body)["settings"].is_map() && message.size() <= view_bounds::player_command_bytes)
      return accepted(Request::Type::prefer);
    return refused(id, refusal("bad-message", "`prefer` needs a small map of `settings`"));
  }
  if (type == "mod") {
    if ((*body)["mod"].is_text() && message.size() <= view_bounds::player_command_bytes)
      return accepted(Request::Type::mod);
    return refused(id, refusal("bad-message", "a `mod` message is small, and names a `mod`"));
  }
  if (type == "new-game") return {Request::Type::new_game, id};
  if (type == "load") {
    const std::string_view slot = (*body)["slot"].as_text();
    if (is_save_name(slot)) return {Request::Type::load, id, Value(slot)};
    return refused(id, refusal("bad-message", "a load needs a `slot` from the list of saves"));
  }
  if (type != "inspect" && type != "control")
    return refused(id, refusal("bad-message", "there is no type of message " + quoted(type)));
  if (!may_inspect)
    return refused(id, refusal("not-inspecting", type + " needs `kithost play --inspect`"));
  return accepted(type == "inspect" ? Request::Type::inspect : Request::Type::control);
}

std::string reply_to(const Value& id, CommandResult result) {
  Value reply = id.is_null()
                    ? Value::map({{"type", "error"}})
                    : Value::map({{"type", "result"}, {"id", id}, {"ok", !result.refused()}});
  if (result.refused()) {
    reply.set("code", std::move(result.refusal));
    reply.set("message", std::move(result.message));
  } else {
    reply.set("value", std::move(result.value));
  }
  return to_json(reply);
}

}  // namespace kithost
