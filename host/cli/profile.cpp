#include "profile.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <fstream>

#include "saves/outputs.hpp"
#include "session/session.hpp"

namespace kithost::cli {
namespace {

using std::chrono::nanoseconds;

constexpr std::string_view trace_start = R"({"displayTimeUnit":"ns","traceEvents":[)";

struct KitTime {
  std::string kit;
  nanoseconds time{0};
  std::vector<const Profile::Entry*> entries;
};

/// The slowest first.
std::vector<KitTime> by_kit(const Profile& profile) {
  std::vector<KitTime> kits;
  for (const Profile::Entry& entry : profile.entries) {
    if (entry.calls == 0) continue;
    auto kit = std::ranges::find(kits, entry.kit, &KitTime::kit);
    if (kit == kits.end()) kit = kits.insert(kit, {entry.kit});
    kit->time += entry.own_time;
    kit->entries.push_back(&entry);
  }
  std::ranges::sort(kits, std::greater(), &KitTime::time);
  for (KitTime& kit : kits)
    std::ranges::sort(kit.entries, std::greater(), &Profile::Entry::own_time);
  return kits;
}

double milliseconds(nanoseconds time) { return static_cast<double>(time.count()) / 1e6; }
double microseconds(nanoseconds time) { return static_cast<double>(time.count()) / 1e3; }

}  // namespace

void report_profile(Invocation& invocation, const Profile& profile) {
  const std::vector<KitTime> kits = by_kit(profile);
  nanoseconds whole{1};
  for (const KitTime& kit : kits) whole += kit.time;
  const auto columns = [&](const std::string& label, nanoseconds time) {
    return fmt::format("{:<48}{:>11.3f}{:>7.1f}%", label, milliseconds(time),
                       100 * milliseconds(time) / milliseconds(whole));
  };
  invocation.print(
      fmt::format("{:<48}{:>11}{:>8}{:>11}{:>11}", "", "own ms", "share", "calls", "us a call"));
  Value listed = Value::list();
  for (const KitTime& kit : kits) {
    invocation.print(columns(kit.kit, kit.time));
    Value callbacks = Value::list();
    for (const Profile::Entry* entry : kit.entries) {
      const std::string label =
          entry->what == entry->name ? "the tick itself" : entry->what + " " + entry->name;
      invocation.print(
          fmt::format("{}{:>11}{:>11.3f}", columns("  " + label, entry->own_time), entry->calls,
                      microseconds(entry->own_time) / static_cast<double>(entry->calls)));
      callbacks.push_back(Value::map({{"kind", kind_of_callback(entry->what)},
                                      {"name", entry->name},
                                      {"calls", static_cast<std::int64_t>(entry->calls)},
                                      {"ownMs", milliseconds(entry->own_time)},
                                      {"totalMs", milliseconds(entry->time)}}));
    }
    listed.push_back(Value::map({{"kit", kit.kit},
                                 {"ownMs", milliseconds(kit.time)},
                                 {"callbacks", std::move(callbacks)}}));
  }
  invocation.put("profile", std::move(listed));
}

void check_trace_output(const std::string& file) { check_output(file, "trace", trace_start); }

void write_trace(Invocation& invocation, const Profile& profile, const std::string& file) {
  check_trace_output(file);
  std::vector<std::string> labels;
  labels.reserve(profile.entries.size());
  for (const Profile::Entry& entry : profile.entries) {
    labels.push_back(fmt::format(R"("name":{},"cat":{})", to_json(entry.kit + "." + entry.name),
                                 to_json(entry.what.substr(0, entry.what.find(' ')))));
  }
  std::ofstream out(file, std::ios::binary);
  out << trace_start << '\n'
      << R"({"name":"thread_name","ph":"M","pid":1,"tid":1,"args":{"name":"world"}})";
  for (const Profile::Span& span : profile.spans) {
    out << fmt::format(",\n{{{},\"ph\":\"X\",\"pid\":1,\"tid\":1,\"ts\":{:.3f},\"dur\":{:.3f}}}",
                       labels[span.entry], microseconds(span.start), microseconds(span.time));
  }
  if (!(out << "\n]}\n").flush()) {
    throw Error("unwritable-file", Location::of_path(file),
                fmt::format("the trace cannot be written: {}", std::strerror(errno)));
  }
  if (profile.spans.size() < most_traced_calls) return;
  invocation.diagnostics.warning(
      "limit-exceeded", Location::of_path(file),
      fmt::format("a trace has only the first {} calls", most_traced_calls),
      "run fewer ticks, from a save made just before those that matter");
}

}  // namespace kithost::cli
