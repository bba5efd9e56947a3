#include "embed/reporter.hpp"

namespace kithost::embed {

void Reporter::report(const Diagnostics& diagnostics) const {
  for (const Diagnostic& each : diagnostics.all()) {
    const std::string text = render(each);
    if (options_.on_diagnostic == nullptr) {
      write_to_stderr(text);
      continue;
    }
    const Location& place = each.location;
    const kithost_diagnostic diagnostic{sizeof(kithost_diagnostic),
                                        to_str(each.code),
                                        to_str(each.message),
                                        to_str(each.hint),
                                        place.file ? to_str(place.file->path) : to_str(""),
                                        place.line,
                                        place.column,
                                        each.severity == Severity::error ? 1U : 0U,
                                        to_str(text)};
    options_.on_diagnostic(options_.user, &diagnostic);
  }
}

LogSink Reporter::make_log() const {
  if (options_.on_log == nullptr) {
    return [log = make_stderr_log()](const LogRecord& record) {
      if (record.level != LogLevel::debug) log(record);
    };
  }
  return [on_log = options_.on_log, user = options_.user](const LogRecord& record) {
    // Copies, so that each ends with a NUL.
    on_log(user, static_cast<std::uint32_t>(record.level), to_str(std::string(record.kit)),
           to_str(std::string(record.message)));
  };
}

kh_status Reporter::report_exception() const noexcept {
  try {
    try {
      throw;
    } catch (const BadArgument& error) {
      report(error.diagnostics());
      return KH_MISUSE;
    } catch (const Error& error) {
      report(error.diagnostics());
    } catch (const std::exception& error) {
      report(Error("internal-error", {}, error.what()).diagnostics());
    }
  } catch (...) {
    return KH_FAILED;  // There is no memory left even for the report, or the callback threw.
  }
  return KH_FAILED;
}

}  // namespace kithost::embed
