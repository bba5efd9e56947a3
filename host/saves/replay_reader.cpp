#include "saves/replay_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "documents/documents.hpp"
#include "documents/limits.hpp"
#include "saves/base64.hpp"
#include "saves/envelope.hpp"
#include "saves/recorder.hpp"

namespace kithost {
namespace {

constexpr std::string_view blanks = " \t\r\n";
constexpr std::size_t piece_size = std::size_t{64} << 10;

Value parse_line(std::string_view text) {
  Diagnostics faults;
  return parse_json(text, "", faults).value_or(Value());
}

}  // namespace

ReplayReader::ReplayReader(const Recording& recording)
    : recording_(recording), file_(Location::of_path(recording.name()).file) {
  const std::string_view first = peek_line();
  header_ = parse_line(first);
  if (header_["kithost"].as_text() != "replay" || !header_["format"].is_integer()) {
    throw Error("bad-replay", location(), "this is not a Kithost replay, or its start is damaged",
                first.starts_with("KITHOST-SAVE") ? "it is a save; use it with `kithost run --load`"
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

std::string_view ReplayReader::peek_line() {
  std::size_t end = buffer_.find('\n', start_);
  while (end == std::string::npos) {
    buffer_.erase(0, std::exchange(start_, 0));
    const std::size_t searched = buffer_.size();
    if (searched <= limits::document_bytes) recording_.read(offset_, piece_size, buffer_);
    if (buffer_.size() == searched) return buffer_;
    offset_ += buffer_.size() - searched;
    end = buffer_.find('\n', searched);
  }
  return std::string_view(buffer_).substr(start_, end + 1 - start_);
}

std::optional<Value> ReplayReader::next() {
  for (std::string_view text = peek_line(); !text.empty(); text = peek_line()) {
    start_ += text.size();
    ++line_;
    const bool is_whole = text.ends_with('\n');
    if (is_whole) text.remove_suffix(1);
    if (text.size() > limits::document_bytes) {
      throw Error("limit-exceeded", location(),
                  fmt::format("this line of the replay is past the limit of {} MiB",
                              limits::document_bytes / limits::mebibyte));
    }
    if (text.find_first_not_of(blanks) == std::string_view::npos) continue;
    Value line = parse_line(text);
    if (line.is_map()) return line;
    if (is_whole) reject("this line is not a JSON object");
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
    check_save_size(std::uint64_t{save.bytes.size()} + bytes->size(), location());
    try {
      save.bytes += *bytes;
    } catch (const std::bad_alloc&) {
      report_no_memory(save.name);
    }
  }
  return save;
}

std::uint64_t ReplayReader::last_tick() const {
  std::string text;
  const std::uint64_t size = recording_.size();
  recording_.read(size - std::min<std::uint64_t>(size, piece_size), piece_size, text);
  text.erase(text.find_last_not_of(blanks) + 1);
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
