#include "platform/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>

#include <array>
#include <cstdio>

namespace kithost {

LogSink make_stderr_log() {
  // Not in spdlog's global registry, so that an application's own loggers are left alone.
  const auto logger = std::make_shared<spdlog::logger>(
      "kithost", std::make_shared<spdlog::sinks::stderr_color_sink_mt>());
  logger->set_pattern("%^%l%$ %v");
  logger->set_level(spdlog::level::debug);
  return [logger](const LogRecord& record) {
    constexpr std::array levels = {spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                                   spdlog::level::err};
    const auto level = levels.at(static_cast<std::size_t>(record.level));
    if (record.tick) {
      logger->log(level, "[{} tick {}] {}", record.kit, *record.tick, record.message);
    } else {
      logger->log(level, "[{}] {}", record.kit, record.message);
    }
  };
}

void write_to_stderr(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

}  // namespace kithost
