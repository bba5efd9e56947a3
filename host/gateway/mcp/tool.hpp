#pragma once

#include <kithost/manual/manual.hpp>

#include <functional>
#include <string>
#include <vector>

#include "project/document_schemas.hpp"
#include "workbench.hpp"

namespace kithost::mcp {

/// A call fails when its diagnostics have an error. A tool may also throw Error.
struct Reply {
  Value members = Value::map();
  Diagnostics diagnostics;
  std::string png;  ///< A picture that goes with it, if any.

  void put(std::string_view key, Value value) { members.set(key, std::move(value)); }
};

enum class Effect : std::uint8_t { reads, advances, alters_world, adds_file, alters_file };

struct Tool {
  using Run = std::function<void(Workbench&, const Value& args, Reply&)>;

  std::string name;
  Effect effect = Effect::reads;
  /// {description, args, required, result}, where `args` and `result` map keys to schemas.
  Value spec;
  Run run;
  /// When set, it stands for `args` and `required`, and `run` does its own checking.
  Value own_schema;
};

/// `spec` is YAML.
Tool make_tool(std::string name, Effect effect, std::string_view spec, Tool::Run run);
/// For a tool that edits the game. Its result also tells what was written and reloaded.
Tool make_edit_tool(std::string name, Effect effect, std::string_view spec, Tool::Run run);
/// Makes an edit, and takes the world over to it. Gives whether `change` committed it.
bool make_edit(Workbench& bench, Reply& reply, const std::function<bool(GameEdit&)>& change);

void add_content_tools(std::vector<Tool>& tools);
void add_kit_tools(std::vector<Tool>& tools);
void add_scene_tool(std::vector<Tool>& tools, bool is_read_only);
void add_manual_tool(std::vector<Tool>& tools);
void add_verb_tools(std::vector<Tool>& tools);
void add_time_tools(std::vector<Tool>& tools);
void add_state_tools(std::vector<Tool>& tools);
void add_map_tool(std::vector<Tool>& tools);
void add_picture_tools(std::vector<Tool>& tools);
/// Its name may yet be too long, or taken.
Tool tool_for(const Declaration& verb);

// What tools share with each other, and with resources and prompts. These throw Error.

std::optional<std::string> text_in(const Value& args, std::string_view key);
std::vector<std::string> texts_in(const Value& args, std::string_view key);
/// Exactly one of the keys must be given. Gives which.
std::string_view one_of(const Value& args, std::initializer_list<std::string_view> keys);

const Declaration& declaration_named(const Catalog& catalog, kh_kind kind, const Value& name);
/// Bare where that is enough to find it.
std::string shortest_name(const Catalog& catalog, const Declaration& declaration);
/// Also one that is not in the game.
ManifestPtr kit_named(const Workbench& bench, const Value& id);

const Declaration& kind_named(const Workbench& bench, const Value& name);
/// That of `args`' kind and id.
const Member& document_in(const Workbench& bench, const Value& args);
std::string file_of(const Member& document);
std::shared_ptr<const SourceFile> source_of(const Member& document);

/// The manual, with the README of each of the game's kits that brings its own.
class Manual {
 public:
  explicit Manual(const Workbench& bench);
  Manual(const Manual&) = delete;
  Manual& operator=(const Manual&) = delete;
  ~Manual() = default;

  std::vector<manual::Page> pages;

 private:
  std::deque<std::string> texts_;
};

/// {total, entities}, for the arguments of `query_entities`.
Value find_entities(const Session& world, const Value& filter);
/// {seed, streams}.
Value describe_streams(Session& world);
/// Throws a refusal as an Error.
Value value_of(CommandResult result);

}  // namespace kithost::mcp
