#include "saves/replay_reader.hpp"

#include <fmt/core.h>

#include "documents/documents.hpp"
#include "saves/base64.hpp"
#include "saves/recorder.hpp"

namespace kithost {
namespace {

constexpr std::string_view blanks = " \t\r\n";

Value parse_line(std::string_view text) {
  Diagnostics faults;
  return parse_json(text, "", faults).value_or(Value());
}

}  // namespace

ReplayReader::ReplayReader(const SaveData& recording)
    : file_(Location::of_path(recording.name).file), rest_(recording.bytes) {
  header_ = parse_line(rest_.substr(0, rest_.find('\n')));
  if (header_["kithost"].as_text() != "replay" || !header_["format"].is_integer()) {
    throw Error("bad-replay", location(), "this is not a Kithost replay, or its start is damaged",
                rest_.starts_with("KITHOST-SAVE") ? "it is a save; use it with `kithost run --load`"
                                                  : "make one with `kithost run --record FILE`");
  }
  next();
  if (header_["format"].as_integer() > replay_format) {
    throw Error("newer-replay", location(),
                fmt::format("this replay is of format {}, and this host reads up to format {}",
                            header_["format"].as_integer(), replay_format),
                "update Kithost");
  }
}

std::optional<Value> ReplayReader::next() {
  while (!rest_.empty()) {
    const std::size_t end = rest_.find('\n');
    const std::string_view text = rest_.substr(0, end);
    rest_.remove_prefix(end == std::string_view::npos ? rest_.size() : end + 1);
    ++line_;
    if (text.find_first_not_of(blanks) == std::string_view::npos) continue;
    Value line = parse_line(text);
    if (line.is_map()) return line;
    if (end != std::string_view::npos) reject("this line is not a JSON object");
  }
  return std::nullopt;
}

SaveData ReplayReader::embedded_save(const Value& opening) {
  SaveData save{{}, location().to_string()};
  for (std::int64_t part = 0; part < opening["parts"].as_integer(); ++part) {
    const std::optional<Value> line = next();
    if (!line) report_cut();
    const Value& text = (*line)["part"];
    const auto bytes = text.is_text() ? from_base64(text.as_text()) : std::nullopt;
    if (!bytes) reject("a part of an embedded save is missing or malformed");
    save.bytes += *bytes;
  }
  return save;
}

std::uint64_t ReplayReader::last_tick() const {
  const std::string_view text = rest_.substr(0, rest_.find_last_not_of(blanks) + 1);
  return static_cast<std::uint64_t>(
      parse_line(text.substr(text.rfind('\n') + 1))["tick"].as_integer());
}

void ReplayReader::report_cut() const {
  throw Error("incomplete-replay", location(),
              "this recording was cut short, and was played as far as it goes");
}

void ReplayReader::reject(std::string_view what) const {
  throw Error("bad-replay", location(), fmt::format("this replay is damaged: {}", what));
}

}  // namespace kithost
