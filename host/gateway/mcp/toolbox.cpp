#include "toolbox.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bounds.hpp"
#include "saves/base64.hpp"
#include "yaml/yaml.hpp"

namespace kithost::mcp {
namespace {

Value parse_spec(std::string_view text) {
  Diagnostics faults;
  std::optional<Value> spec = parse_document(text, Syntax::yaml, "<built in>", faults);
  if (!spec) throw Error(faults);
  return std::move(*spec);
}

Value of_type(const char* type) { return Value::map({{"type", type}}); }

/// The argument that asks for a later page. A verb may have a `cursor` of its own.
std::string_view cursor_key_of(const Tool& tool) {
  return tool.own_schema["properties"].find("cursor") == nullptr ? "cursor" : "_cursor";
}

Value input_schema_of(const Tool& tool) {
  Value schema = tool.own_schema;
  if (schema.is_null()) {
    schema = Value::map({{"type", "object"}, {"properties", tool.spec["args"]}});
    if (tool.spec["required"].is_list()) schema.set("required", tool.spec["required"]);
    schema.set("additionalProperties", false);
  }
  Value properties = schema["properties"];
  Value& cursor = properties.set(cursor_key_of(tool), of_type("string"));
  if (tool.own_schema.is_map())
    cursor.set("description", "A result's nextCursor, for its next page.");
  schema.set("properties", std::move(properties));
  return schema;
}

// A failure and a later page have only some of the members, so the rest are not required.
Value output_schema_of(const Tool& tool) {
  Value properties = Value::map({{"ok", of_type("boolean")}, {"diagnostics", of_type("array")}});
  for (const Member* member : tool.spec["result"].members_as_written()) {
    properties.set(member->key,
                   member->value.is_text() ? Value::map({{"type", member->value}}) : member->value);
  }
  properties.set("nextCursor", of_type("string"));
  return Value::map({{"type", "object"},
                     {"properties", properties},
                     {"required", Value::list({"ok", "diagnostics"})}});
}

/// Gives the arguments lines of their own, for diagnostics to show.
Value located(const Value& args) {
  Diagnostics unheard;
  if (to_json(args).size() > bounds::page_bytes) return args;
  return parse_document(to_json(args, 2), Syntax::json, "<arguments>", unheard).value_or(args);
}

/// With its line, since a refused edit's is in no file, and a client may show no other text.
Value with_sources(const Diagnostics& diagnostics) {
  constexpr std::size_t longest = 200;
  Value list = to_value(diagnostics);
  for (std::size_t index = 0; index < diagnostics.all().size(); ++index) {
    const Location& place = diagnostics.all()[index].location;
    if (!place.file || place.line == 0) continue;
    const std::vector<std::string_view> lines = manual::lines_of(place.file->text);
    if (place.line <= lines.size())
      list.items()[index].set("source", lines[place.line - 1].substr(0, longest));
  }
  return list;
}

/// Repeated after every edit, they would bury what it has brought.
Diagnostics without_old_warnings(const Diagnostics& all, const Diagnostics& old) {
  const auto file_at = [](const Location& place) { return place.file ? place.file->path : ""; };
  Diagnostics news;
  for (const Diagnostic& each : all.all()) {
    const auto is_it = [&](const Diagnostic& known) {
      return known.severity == Severity::warning && known.message == each.message &&
             file_at(known.location) == file_at(each.location);
    };
    if (each.severity == Severity::error || std::ranges::none_of(old.all(), is_it)) news.add(each);
  }
  return news;
}

Value text_block(std::string text) {
  return Value::map({{"type", "text"}, {"text", std::move(text)}});
}

}  // namespace

Tool make_tool(std::string name, Effect effect, std::string_view spec, Tool::Run run) {
  return {std::move(name), effect, parse_spec(spec), std::move(run), {}};
}

Tool make_edit_tool(std::string name, Effect effect, std::string_view spec, Tool::Run run) {
  Tool tool = make_tool(std::move(name), effect, spec, std::move(run));
  merge_patch(tool.spec, parse_spec(R"(
result: {files: array, world: {type: string, enum: [reloaded, restarted, stale, none]}})"));
  return tool;
}

bool make_edit(Workbench& bench, Reply& reply, const std::function<bool(GameEdit&)>& change) {
  GameEdit edit = bench.begin_edit();
  Value files = Value::list();
  reply.put("files", files);
  const bool is_committed = change(edit);
  reply.diagnostics = without_old_warnings(reply.diagnostics, bench.faults());
  if (!is_committed) return false;
  for (const std::filesystem::path& file : edit.changed_files()) files.push_back(file.string());
  if (files.items().empty()) return true;
  reply.put("files", std::move(files));
  reply.put("world", bench.take_up_files());
  return true;
}

std::optional<std::string> text_in(const Value& args, std::string_view key) {
  if (!args[key].is_text()) return std::nullopt;
  return std::string(args[key].as_text());
}

std::vector<std::string> texts_in(const Value& args, std::string_view key) {
  std::vector<std::string> texts;
  for (const Value& item : args[key].items()) texts.emplace_back(item.as_text());
  return texts;
}

std::string_view one_of(const Value& args, std::initializer_list<std::string_view> keys) {
  const auto is_given = [&](std::string_view key) { return args.find(key) != nullptr; };
  if (std::ranges::count_if(keys, is_given) == 1) return *std::ranges::find_if(keys, is_given);
  throw Error("bad-value", args.location,
              fmt::format("give exactly one of {}", fmt::join(keys, ", ")));
}

const Declaration& declaration_named(const Catalog& catalog, kh_kind kind, const Value& name) {
  Diagnostics faults;
  const Declaration* found = catalog.resolve(kind, name.as_text()).or_report(name.location, faults);
  if (found == nullptr) throw Error(faults);
  return *found;
}

std::string shortest_name(const Catalog& catalog, const Declaration& declaration) {
  return catalog.search(declaration.kind, declaration.name).found == &declaration
             ? declaration.name
             : declaration.qualified_name();
}

Toolbox::Toolbox(Workbench& bench) : bench_(bench) {
  const Options& options = bench.options();
  for (const std::string& kit : options.verb_tools) {
    Value id = kit;
    id.location = Location::of_path("--tools");
    if (kit != "all") kit_named(bench, id);
  }
  add_content_tools(tools_);
  add_kit_tools(tools_);
  add_scene_tool(tools_, options.is_read_only);
  add_manual_tool(tools_);
  add_verb_tools(tools_);
  add_state_tools(tools_);
  add_time_tools(tools_);
  add_map_tool(tools_);
  add_picture_tools(tools_);
  if (options.is_read_only)
    std::erase_if(tools_, [](const Tool& tool) { return tool.effect >= Effect::adds_file; });
  standing_tools_ = tools_.size();
}

void Toolbox::follow_kits() {
  constexpr std::size_t longest_name = 64;  // The most that all clients take.
  if (std::exchange(reading_, bench_.readings()) == bench_.readings()) return;
  const bool had_too_many = tools_.size() > bounds::usual_tools;
  tools_.resize(standing_tools_);
  const Options& options = bench_.options();
  for (const Declaration* verb : bench_.project().catalog.all(KH_KIND_VERB)) {
    const auto wants = [&](const std::string& kit) { return kit == "all" || kit == verb->kit; };
    if (std::ranges::none_of(options.verb_tools, wants)) continue;
    Tool tool = tool_for(*verb);
    if (options.is_read_only && tool.effect >= Effect::adds_file) continue;
    const std::string whole = tool.name;
    tool.name = whole.substr(0, longest_name);
    for (int count = 2; std::ranges::find(tools_, tool.name, &Tool::name) != tools_.end();
         ++count) {
      const std::string suffix = fmt::format("_{}", count);
      tool.name = whole.substr(0, longest_name - suffix.size()) + suffix;
    }
    tools_.push_back(std::move(tool));
  }
  if (had_too_many || tools_.size() <= bounds::usual_tools) return;
  Diagnostics news;
  news.warning("too-many-tools", Location::of_path("--tools"),
               fmt::format("this gives {} tools, and some clients take only {}", tools_.size(),
                           bounds::usual_tools),
               "name only the kits that you need, as in --tools KIT,KIT; call_verb calls any verb");
  options.note(news, "serving all of them");
}

std::vector<std::string> Toolbox::names() const {
  std::vector<std::string> names;
  names.reserve(tools_.size());
  for (const Tool& tool : tools_) names.push_back(tool.name);
  return names;
}

Value Toolbox::list() {
  follow_kits();
  Value list = Value::list();
  for (const Tool& tool : tools_) {
    const bool destroys = tool.effect == Effect::alters_world || tool.effect == Effect::alters_file;
    list.push_back(
        Value::map({{"name", tool.name},
                    {"description", tool.spec["description"]},
                    {"inputSchema", input_schema_of(tool)},
                    {"outputSchema", output_schema_of(tool)},
                    {"annotations", Value::map({{"readOnlyHint", tool.effect == Effect::reads},
                                                {"destructiveHint", destroys},
                                                {"openWorldHint", false}})}}));
  }
  return list;
}

void Toolbox::run(const Tool& tool, const Value& given, Reply& reply) {
  Value args = located(given.is_null() ? Value::map() : given);
  if (tool.own_schema.is_null()) {
    // Some clients write null for what they leave out.
    const std::span<const Value> required = tool.spec["required"].items();
    for (const Member& member : given.members()) {
      const bool is_required = std::ranges::find(required, Value(member.key)) != required.end();
      if (member.value.is_null() && !is_required) args.erase(member.key);
    }
    const std::optional<Schema> schema = Schema::compile(input_schema_of(tool), reply.diagnostics);
    if (!schema || !schema->validate(args, "the tool " + tool.name, reply.diagnostics)) return;
  }
  // For a verb that gathers its other keys, a cursor that is no text is one of those.
  const Value& cursor = args[cursor_key_of(tool)];
  if (cursor.is_null() || cursor.is_text()) args.erase(cursor_key_of(tool));
  tool.run(bench_, args, reply);
}

std::optional<Value> Toolbox::call(std::string_view name, const Value& args) {
  follow_kits();
  const auto tool = std::ranges::find(tools_, name, &Tool::name);
  if (tool == tools_.end()) return std::nullopt;

  Reply reply;
  Value page;
  try {
    const std::string_view cursor = args[cursor_key_of(*tool)].as_text();
    if (!cursor.empty()) {
      page = pager_.page(cursor);
    } else {
      run(*tool, args, reply);
    }
  } catch (const Error& error) {
    reply.diagnostics.append(error.diagnostics());
  }
  if (page.is_null()) {
    bench_.show(reply.diagnostics);
    bench_.stop_if_cancelled();  // Before the notices are taken, so that the next result has them.
    Value result = Value::map({{"ok", !reply.diagnostics.has_errors()}});
    const Diagnostics notices = bench_.take_notices();
    reply.diagnostics.append(notices);
    result.set("diagnostics", with_sources(reply.diagnostics));
    for (const Member* member : reply.members.members_as_written())
      result.set(member->key, std::move(*reply.members.find(member->key)));
    page = pager_.first_page(std::move(result));
  }

  Value content = Value::list();
  content.push_back(text_block(to_json(page)));
  if (page["picture"].is_text())
    content.push_back(text_block(std::string(page["picture"].as_text())));
  if (!reply.png.empty()) {
    content.push_back(
        Value::map({{"type", "image"}, {"data", to_base64(reply.png)}, {"mimeType", "image/png"}}));
  }
  const bool is_error = !page["ok"].as_bool();
  return Value::map({{"content", std::move(content)},
                     {"structuredContent", std::move(page)},
                     {"isError", is_error}});
}

}  // namespace kithost::mcp
