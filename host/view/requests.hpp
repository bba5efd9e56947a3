#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "documents/diagnostics.hpp"
#include "runtime/command.hpp"

namespace kithost {

/// A client's message, read and found to be allowed, or else refused.
struct Request {
  enum class Type : std::uint8_t {
    refused,
    command,
    sync,
    ready,
    hold,
    prefer,
    load,
    new_game,
    mod,
    inspect,
    control
  };

  Type type = Type::refused;
  Value id;
  Value body;
  CommandResult refusal;
};

/// It needs no world, so the tick's thread is spared the work.
Request read_request(std::string_view message, bool is_text, bool may_inspect);

CommandResult refusal(std::string code, std::string message);
/// With the code of the first fault.
CommandResult refusal_of(const Diagnostics& faults);

/// A `result`; or for a request with no id, an `error`.
std::string reply_to(const Value& id, CommandResult result);

}  // namespace kithost
