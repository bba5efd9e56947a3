#include "report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "session/session.hpp"

namespace kithost::cli::verify {
namespace {

constexpr std::array<const char*, 3> status_words = {"pass", "FAIL", "not exercised"};
constexpr std::array<const char*, 3> status_ids = {"passed", "failed", "not-exercised"};

std::string title_of(const Value& callback) {
  const std::string_view name = callback["name"].as_text();
  return fmt::format("{}{}{}", callback["kind"].as_text(), name.empty() ? "" : " ", name);
}

}  // namespace

void Report::add(std::string_view check, const Verdict& verdict) {
  const auto status = static_cast<std::size_t>(verdict.status);
  invocation_.print(
      fmt::format("{:<13}  {:<12}  {}", status_words.at(status), check, verdict.message));
  checks_.push_back(Value::map(
      {{"name", check}, {"status", status_ids.at(status)}, {"message", verdict.message}}));
  switch (verdict.status) {
    case Status::passed: ++passes_; break;
    case Status::not_exercised: not_exercised_.emplace_back(check); break;
    case Status::failed:
      failures_.error(
          "verify-failed", {}, fmt::format("{} fails {}: {}", kit_.id, check, verdict.message),
          verdict.usual_cause.empty() ? "" : fmt::format("usually {}", verdict.usual_cause));
  }
}

void Report::add_counts(const Value& counts) {
  for (const Value& count : counts.items()) {
    const auto known = std::ranges::find(callbacks_, title_of(count), title_of);
    if (known == callbacks_.end()) {
      callbacks_.push_back(count);
    } else if ((*known)["calls"].as_integer() == 0) {
      *known = count;
    }
  }
}

void Report::show_callbacks() {
  if (callbacks_.empty()) return;
  invocation_.print("");
  invocation_.print("  calls  succeeded  callback");
  for (const Value& callback : callbacks_) {
    const std::string_view kind = callback["kind"].as_text();
    const bool must_succeed = kind == "verb" || kind.starts_with("service");
    const bool is_exercised = callback[must_succeed ? "successes" : "calls"].as_integer() != 0;
    if (!is_exercised) not_exercised_.push_back(title_of(callback));
    invocation_.print(fmt::format("{:>7}  {:>9}  {}{}", callback["calls"].as_integer(),
                                  must_succeed ? to_json(callback["successes"]) : "",
                                  title_of(callback), is_exercised ? "" : "  (not exercised)"));
  }
}

void Report::finish() {
  show_callbacks();
  invocation_.print("");
  invocation_.print(fmt::format(
      "{}: {} passed, {} failed, {} not exercised{}{}", kit_.id, passes_, failures_.error_count(),
      not_exercised_.size(), not_exercised_.empty() ? "" : ": ", fmt::join(not_exercised_, ", ")));
  invocation_.put("checks", checks_);
  for (Value& callback : callbacks_)
    callback.set("kind", kind_of_callback(callback["kind"].as_text()));
  invocation_.put("callbacks", Value::list(callbacks_));
  invocation_.put("notExercised", Value::list({not_exercised_.begin(), not_exercised_.end()}));
  invocation_.diagnostics.append(failures_);
}

}  // namespace kithost::cli::verify
