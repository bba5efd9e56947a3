#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

namespace kithost {

enum class LogLevel : std::uint8_t { debug, info, warning, error };

struct LogRecord {
  LogLevel level = LogLevel::info;
  std::string_view kit;
  std::optional<std::uint64_t> tick;  ///< None while the game compiles.
  std::string_view message;
};

using LogSink = std::function<void(const LogRecord&)>;

/// Writes to stderr, in colour on a terminal. Any thread may call it.
LogSink make_stderr_log();

void write_to_stderr(std::string_view text);

}  // namespace kithost
