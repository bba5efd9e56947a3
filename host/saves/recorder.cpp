#include "saves/recorder.hpp"

#include <fmt/core.h>

#include "documents/limits.hpp"
#include "saves/base64.hpp"
#include "saves/fingerprint.hpp"
#include "saves/outputs.hpp"

namespace kithost {
namespace {

namespace fs = std::filesystem;

Value line_at(std::uint64_t tick) {
  return Value::map({{"tick", static_cast<std::int64_t>(tick)}});
}

std::string line_of(const Value& value) { return to_json(value) + "\n"; }

// In parts, since each line must stay within the limit of a document.
std::string save_lines(Value opening, const SaveData& save) {
  constexpr std::size_t part_size = 3 * limits::mebibyte;
  const std::string_view bytes = save.bytes;
  opening.set("parts", static_cast<std::int64_t>((bytes.size() + part_size - 1) / part_size));
  std::string lines = line_of(opening);
  for (std::size_t start = 0; start < bytes.size(); start += part_size) {
    lines += fmt::format("{{\"part\":\"{}\"}}\n", to_base64(bytes.substr(start, part_size)));
  }
  return lines;
}

std::string keyframe_lines(std::uint64_t tick, const SaveData& save) {
  Value opening = line_at(tick);
  opening.set("keyframe", true);
  return save_lines(std::move(opening), save);
}

std::string header_line(const Project& project, std::uint64_t seed, bool from_save) {
  Value header = Value::map(
      {{"kithost", "replay"}, {"format", std::int64_t{replay_format}}, {"game", project.id}});
  if (!from_save) {
    header.set("seed", std::to_string(seed));
    header.set("madeWith", fingerprint_of(project));
  }
  return line_of(header);
}

fs::path checked_output(const fs::path& file) {
  check_replay_output(file);
  return file;
}

}  // namespace

Recorder::Recorder(RecordOptions options, const Project& project, std::uint64_t seed,
                   bool from_save, CrashContext* crash_context, Diagnostics& notices)
    : options_(std::move(options)) {
  std::string header = header_line(project, seed, from_save);
  if (options_.sink) {
    options_.sink(header);
  } else {
    file_.emplace(checked_output(options_.file), std::move(header), crash_context, notices);
  }
}

void Recorder::add(std::string_view lines, bool is_urgent) {
  if (!file_) return options_.sink(lines);
  file_->add(lines);
  if (is_urgent) file_->flush();
}

void Recorder::add_command(const TimedCommand& command) { add(line_of(to_value(command)), true); }

std::string Recorder::hash_line(std::uint64_t tick, const StateHash& hash) const {
  Value line = line_at(tick);
  Value& changed = line.set("hashes", Value::map());
  for (const auto& [kit, section] : hash.sections) {
    const auto before = previous_.sections.find(kit);
    if (before == previous_.sections.end() || before->second != section)
      changed.set(kit, to_hex(section));
  }
  for (const auto& [kit, section] : previous_.sections) {
    if (!hash.sections.contains(kit)) changed.set(kit, {});
  }
  return line_of(line);
}

void Recorder::add_hash(std::uint64_t tick, const StateHash& hash) {
  add(hash_line(tick, hash), false);
  previous_ = hash;
}

void Recorder::add_keyframe(std::uint64_t tick, const SaveData& save) {
  add(keyframe_lines(tick, save), false);
}

void Recorder::add_resume(std::uint64_t tick, std::string_view why, const Project& project,
                          const SaveData& save) {
  Value opening = line_at(tick);
  opening.set("resume", why);
  opening.set("madeWith", fingerprint_of(project));
  add(save_lines(std::move(opening), save), true);
}

std::string Recorder::last_lines(const Ending& ending) const {
  std::string lines;
  if (ending.hash) lines += hash_line(ending.tick, *ending.hash);
  if (ending.keyframe) lines += keyframe_lines(ending.tick, *ending.keyframe);
  Value end = line_at(ending.tick);
  end.set("end", ending.has_failed ? "failed" : "finished");
  return lines + line_of(end);
}

void Recorder::finish(const Ending& ending) {
  if (!file_) return;
  file_->add(last_lines(ending));
  file_->finish();
}

void Recorder::copy_to(const fs::path& file, const Ending& ending) const {
  if (!file_) throw Error("not-recording", {}, "this recording is not kept");
  file_->copy_to(checked_output(file), last_lines(ending));
}

}  // namespace kithost
