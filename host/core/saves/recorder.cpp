#include "saves/recorder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>

#include <array>
#include <kithost/host/limits.hpp>
#include <kithost/host/replay.hpp>

#include "saves/atomic_file.hpp"
#include "saves/base64.hpp"
#include "saves/fingerprint.hpp"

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

Descriptor open_recording(const fs::path& file) {
  if (file.empty()) return Descriptor(::memfd_create("recording", MFD_CLOEXEC));
  std::error_code ignored;
  fs::create_directories(file.parent_path(), ignored);
  return Descriptor(::open(file.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
}

}  // namespace

Recorder::Recorder(RecordOptions options, const Project& project, std::uint64_t seed,
                   bool from_save, Activity* activity)
    : options_(std::move(options)), activity_(activity), file_(open_recording(options_.file)) {
  if (!file_.is_open()) report_unwritable(options_.file);
  Value header = Value::map(
      {{"kithost", "replay"}, {"format", std::int64_t{replay_format}}, {"game", project.id}});
  if (!from_save) {
    header.set("seed", std::to_string(seed));
    header.set("madeWith", fingerprint_of(project));
  }
  add(line_of(header));
  flush();
  if (activity_ != nullptr) activity_->recording = file_.number();
}

Recorder::~Recorder() {
  if (activity_ != nullptr && activity_->recording == file_.number()) activity_->recording = -1;
}

void Recorder::add_command(const TimedCommand& command) {
  add(line_of(to_value(command)));
  flush();
}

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
  add(hash_line(tick, hash));
  previous_ = hash;
}

void Recorder::add_keyframe(std::uint64_t tick, const SaveData& save) {
  add(keyframe_lines(tick, save));
}

void Recorder::add_resume(std::uint64_t tick, std::string_view why, const Project& project,
                          const SaveData& save) {
  Value opening = line_at(tick);
  opening.set("resume", why);
  opening.set("madeWith", fingerprint_of(project));
  add(save_lines(std::move(opening), save));
  flush();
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
  add(last_lines(ending));
  flush();
}

void Recorder::copy_to(const fs::path& file, const Ending& ending) {
  flush();
  std::error_code ignored;
  if (fs::equivalent(file, options_.file, ignored)) {
    throw Error("unwritable-file", Location::of_path(file.string()),
                "the recording is still being written to this file",
                "stop the recording, or save it under another name");
  }
  const std::string so_far = read_bytes(fmt::format("/proc/self/fd/{}", file_.number()));
  const std::string last = last_lines(ending);
  write_atomically(file, std::array<std::string_view, 2>{so_far, last});
}

void Recorder::add(const std::string& lines) {
  constexpr std::size_t worth_a_write = 32768;
  unwritten_ += lines;
  if (unwritten_.size() >= worth_a_write) flush();
}

void Recorder::flush() {
  if (!write_all(file_.number(), unwritten_)) report_unwritable(options_.file);
  unwritten_.clear();
}

}  // namespace kithost
