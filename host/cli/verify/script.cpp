#include "script.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "documents/documents.hpp"
#include "documents/limits.hpp"
#include "platform/text_files.hpp"
#include "yaml/yaml.hpp"

namespace kithost::cli::verify {
namespace {

/// Past this, a failure names the tick and the kit but no field.
constexpr std::int64_t save_budget = 256 * limits::mebibyte;

Value to_line(const Step& step) {
  Value line = Value::map({{"tick", static_cast<std::int64_t>(step.tick)},
                           {"service", step.is_service},
                           {"hashes", step.expected.hashes},
                           {"answer", step.expected.answer},
                           {"events", step.expected.events},
                           {"settings", step.expected.settings},
                           {"saveOffset", step.save_offset},
                           {"saveSize", step.save_size}});
  if (step.command) line.set("command", to_value(TimedCommand{step.tick, *step.command}));
  return line;
}

Step from_line(const Value& line) {
  Step step{static_cast<std::uint64_t>(line["tick"].as_integer()),
            {},
            line["service"].as_bool(),
            {line["hashes"], std::string(line["answer"].as_text()),
             std::string(line["events"].as_text()), std::string(line["settings"].as_text())},
            line["saveOffset"].as_integer(),
            line["saveSize"].as_integer()};
  if (const Value* command = line.find("command")) {
    Diagnostics faults;
    std::optional<TimedCommand> timed = parse_command(*command, faults);
    if (!timed) throw Error(faults);
    step.command = std::move(timed->command);
  }
  return step;
}

}  // namespace

std::string abridged(const std::string& text) {
  std::size_t size = 240;
  if (text.size() <= size) return text;
  while ((static_cast<unsigned char>(text[size]) & 0xc0U) == 0x80U) --size;
  return fmt::format("{}... #{}", text.substr(0, size), to_hex(std::hash<std::string>()(text)));
}

std::string Step::describe() const {
  std::string text = command->verb + " " + abridged(to_json(command->args));
  if (!command->self.is_null()) text += ", self " + to_json(command->self);
  if (!command->actor.is_null()) text += ", actor " + to_json(command->actor);
  return command->from_player ? text + ", from a player" : text;
}

Script Script::read(const std::filesystem::path& folder) {
  Script script{{}, folder / "saves"};
  Diagnostics faults;
  for (const Value& line : read_json_lines(folder / "steps", "<script>", faults))
    script.steps.push_back(from_line(line));
  if (faults.has_errors()) throw Error(faults);
  return script;
}

std::optional<SaveData> Script::save_after(const Step& step) const {
  SaveData save{std::string(static_cast<std::size_t>(step.save_size), '\0')};
  std::ifstream file(saves, std::ios::binary);
  file.seekg(step.save_offset).read(save.bytes.data(), step.save_size);
  return file && step.save_size != 0 ? std::optional(std::move(save)) : std::nullopt;
}

ScriptWriter::ScriptWriter(const std::filesystem::path& folder)
    : steps_(folder / "steps"), saves_(folder / "saves", std::ios::binary) {}

Step ScriptWriter::as_read(const Step& step) {
  Diagnostics faults;
  const auto line = parse_document(to_json(to_line(step)), Syntax::json, "<script>", faults);
  if (!line) throw Error(faults);
  return from_line(*line);
}

void ScriptWriter::add(Step step, const SaveData& save) {
  if (saved_bytes_ + std::ssize(save.bytes) <= save_budget) {
    step.save_size = std::ssize(save.bytes);
    step.save_offset = std::exchange(saved_bytes_, saved_bytes_ + step.save_size);
    saves_ << save.bytes;
  }
  steps_ << to_json(to_line(step)) << '\n';
}

void ScriptWriter::finish() {
  saves_.flush();
  if (!steps_.flush())
    throw std::runtime_error("the script could not be written to the temporary folder");
}

}  // namespace kithost::cli::verify
