#include "runtime/bus/commands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "documents/documents.hpp"
#include "documents/limits.hpp"
#include "manifest/builtin_documents.hpp"
#include "manifest/strings.hpp"
#include "platform/text_files.hpp"
#include "runtime/bus/calls.hpp"
#include "runtime/world.hpp"
#include "store/conversion.hpp"
#include "store/misuse.hpp"

namespace kithost {

namespace {

// Only what a line of a replay can hold may go in, or the replay would not be the run.
std::string unrecordable(const Value& value, std::size_t depth, std::size_t& bytes) {
  constexpr std::size_t longest_number = 26;
  const auto is_bad_text = [&](std::string_view text) {
    // JSON spells a control character in six bytes, and a quote or backslash in two.
    for (const char c : text)
      bytes += static_cast<unsigned char>(c) < ' ' ? 6 : c == '"' || c == '\\' ? 2 : 1;
    return !is_utf8(text);
  };
  bytes += longest_number;
  if (!std::isfinite(value.as_real())) return "a number that is not finite";
  if (is_bad_text(value.as_text())) return "a text that is not UTF-8";
  if (depth >= limits::document_depth - 1)
    return fmt::format("more than {} levels", limits::document_depth - 2);
  if (bytes > limits::document_bytes) {
    return fmt::format("more than {} MiB", limits::document_bytes / limits::mebibyte);
  }
  for (const Value& item : value.items()) {
    if (std::string fault = unrecordable(item, depth + 1, bytes); !fault.empty()) return fault;
  }
  for (const Member& member : value.members()) {
    if (is_bad_text(member.key)) return "a key that is not UTF-8";
    if (std::string fault = unrecordable(member.value, depth + 1, bytes); !fault.empty())
      return fault;
  }
  return {};
}

void gather_rest(const Declaration& verb, Value& args) {
  Value rest = args[verb.rest].is_map() ? args[verb.rest] : Value::map();
  rest.location = args.location;
  std::vector<std::string> gathered;
  for (const Member& member : args.members()) {
    const bool is_its_own =
        member.key == verb.rest ? member.value.is_map() : verb.record->find(member.key) != nullptr;
    if (is_its_own) continue;
    rest.set(member.key, member.value, member.key_location);
    gathered.push_back(member.key);
  }
  for (const std::string& key : gathered) args.erase(key);
  if (!gathered.empty()) args.set(verb.rest, std::move(rest), args.location);
}

}  // namespace

const Declaration* check_command(const Project& project, Command& command,
                                 Diagnostics& diagnostics) {
  return check_call(project, KH_KIND_VERB, command, diagnostics);
}

const Declaration* check_call(const Project& project, kh_kind kind, Command& command,
                              Diagnostics& diagnostics) {
  const Declaration* verb =
      project.catalog.resolve(kind, command.verb).or_report(command.location, diagnostics);
  if (verb == nullptr) return nullptr;

  Value& args = command.args;
  if (args.is_null() || (!args.is_map() && !verb->primary.empty())) {
    Value whole = Value::map();
    whole.location = args.location.file ? args.location : command.location;
    if (!args.is_null()) whole.set(verb->primary, std::move(args), whole.location);
    args = std::move(whole);
  }
  if (!verb->rest.empty()) gather_rest(*verb, args);
  std::size_t bytes = 0;
  if (const std::string fault = unrecordable(args, 0, bytes); !fault.empty()) {
    diagnostics.error("bad-value", command.location,
                      fmt::format("the arguments of {} have {}", verb->name, fault));
    return nullptr;
  }
  const std::size_t errors = diagnostics.error_count();
  std::vector<Reference> references;
  verb->schema.validate(args, fmt::format("the {} {}", kind_name(kind), verb->name), diagnostics,
                        &references);
  for (const Reference& reference : references) {
    project.check_reference(reference, *project.catalog.manifest(verb->kit), &diagnostics);
  }
  return diagnostics.error_count() == errors ? verb : nullptr;
}

std::optional<TimedCommand> parse_command(Value line, Diagnostics& diagnostics) {
  if (!command_schema().validate(line, "a command", diagnostics)) return std::nullopt;
  if (!line["tick"].is_integer()) {
    diagnostics.error("out-of-range", line["tick"].location, "this tick is too large");
    return std::nullopt;
  }
  Value* args = line.find("args");
  return TimedCommand{
      static_cast<std::uint64_t>(line["tick"].as_integer()),
      {std::string(line["verb"].as_text()), args != nullptr ? std::move(*args) : Value(),
       line["origin"].as_text() == "player", std::string(line["sender"].as_text()), line["self"],
       line["actor"], line["verb"].location}};
}

Value to_value(const TimedCommand& timed) {
  const Command& command = timed.command;
  Value line = Value::map({{"tick", static_cast<std::int64_t>(timed.tick)},
                           {"verb", command.verb},
                           {"args", command.args}});
  if (command.from_player) line.set("origin", "player");
  if (!command.sender.empty()) line.set("sender", command.sender);
  if (!command.self.is_null()) line.set("self", command.self);
  if (!command.actor.is_null()) line.set("actor", command.actor);
  return line;
}

std::vector<TimedCommand> read_commands(const std::filesystem::path& file, const Project& project,
                                        Diagnostics& diagnostics) {
  std::vector<TimedCommand> commands;
  for (Value& line : read_json_lines(file, file.string(), diagnostics)) {
    auto timed = parse_command(std::move(line), diagnostics);
    if (!timed) continue;
    Diagnostics faults;
    check_command(project, timed->command, faults);
    const std::size_t errors = diagnostics.error_count();
    for (const Diagnostic& fault : faults.all()) {
      // Play, or a loaded save, may have added the document by the time that the command is due.
      if (fault.code != "dangling-reference") diagnostics.add(fault);
    }
    if (diagnostics.error_count() == errors) commands.push_back(std::move(*timed));
  }
  std::ranges::stable_sort(commands, {}, &TimedCommand::tick);
  return commands;
}

CommandResult run_command(World& world, const Declaration& verb, const Command& command) {
  if (command.from_player && !verb.for_players) {
    return {{}, "not-for-players", fmt::format("a player may not call {}", verb.name)};
  }
  RecordBuffer args;
  RecordBuffer result;
  kh_outcome outcome{sizeof(kh_outcome), result.bytes, verb.result->size(), 0, {}};
  try {
    const CellWriter writer(world.names, world.runtime.arena, &world.state);
    const kh_entity actor = !command.actor.is_null() ? writer.entity(command.actor)
                            : command.sender.empty()
                                ? 0
                                : world.state.find_entity(hash_name(command.sender), {});
    const kh_call request{sizeof(kh_call),
                          args.bytes,
                          verb.record->size(),
                          writer.record(*verb.record, command.args, args.bytes),
                          writer.entity(command.self),
                          actor,
                          command.from_player ? KH_ORIGIN_PLAYER : KH_ORIGIN_TOOL,
                          world.names.intern(command.sender)};
    const Binding binding = Binding::to(verb, world.game.catalog());
    if (call(world.runtime, permit::writing, binding, request, outcome) == KH_REFUSED) {
      return {{}, world.names.text(outcome.code), std::string(view(outcome.message))};
    }
  } catch (const Misuse& fault) {
    return {{}, std::string(invalid_argument), fault.what()};
  }
  if (verb.result->fields().empty()) return {};
  return {CellReader(world.names, &world.state).record(*verb.result, result.bytes), {}, {}};
}

}  // namespace kithost
