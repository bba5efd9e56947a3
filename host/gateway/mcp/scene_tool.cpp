#include <fmt/format.h>

#include <algorithm>

#include "editing/scene_edits.hpp"
#include "editing/scene_reports.hpp"
#include "tool.hpp"

namespace kithost::mcp {
namespace {

constexpr std::string_view scene_reading_spec = R"(
description: >-
  Shows the game's scenes. `list` gives them in the order of play, `plan` adds every way between
  them, and `assets` checks the files of each, or of one.
args:
  action: {type: string, enum: [list, plan, assets]}
  id: {type: string}
required: [action]
result: {scenes: array, links: array, order: array, mermaid: string, unused: array})";

constexpr std::string_view scene_editing_spec = R"(
description: >-
  Shows and links the game's scenes. `list` gives them in the order of play, and `plan` adds every
  way between them. `create {id, title, kind, role, next}` writes an empty one, for update_content
  to fill; the first becomes the start. `link {id, next}`, `order {order}`, `menu {id}` and
  `flow {start, menu, loading, end}` set the flow, where "" clears. `assets {id, add, remove}` checks
  scenes' files, or changes one's own list.
args:
  action: {type: string, enum: [list, plan, assets, create, link, order, menu, flow]}
  id: {type: string}
  title: {type: string}
  kind: {type: string}
  role: {type: string}
  next: {type: string}
  order: {type: array, items: {type: string}}
  start: {type: string}
  menu: {type: string}
  loading: {type: string}
  end: {type: string}
  add: {type: array, items: {type: string}}
  remove: {type: array, items: {type: string}}
required: [action]
result: {scenes: array, links: array, order: array, mermaid: string, unused: array})";

/// The first `needed` of the keys are needed. Any other key is refused rather than passed over.
void require_keys(const Value& args, const std::vector<std::string>& keys, std::size_t needed = 0) {
  const std::string_view action = args["action"].as_text();
  for (const Member& member : args.members()) {
    if (member.key == "action" || std::ranges::find(keys, member.key) != keys.end()) continue;
    throw Error("unknown-key", member.key_location,
                fmt::format("the action {} takes no {}", action, quoted(member.key)),
                suggest(member.key, keys));
  }
  for (const std::string& key : std::span(keys).first(needed)) {
    if (args.find(key) != nullptr) continue;
    throw Error("missing-key", args.location,
                fmt::format("the action {} needs {}", action, quoted(key)));
  }
}

std::optional<std::string> unless_empty(const Value& id) {
  if (id.as_text().empty()) return std::nullopt;
  return std::string(id.as_text());
}

bool edit_scenes(GameEdit& edit, const Value& args, Diagnostics& faults) {
  const std::string_view action = args["action"].as_text();
  const std::string id(args["id"].as_text());
  if (action == "create") {
    require_keys(args, {"id", "title", "kind", "role", "next"}, 1);
    return create_scene(edit,
                        {id, text_in(args, "title"), text_in(args, "kind"), text_in(args, "role"),
                         unless_empty(args["next"])},
                        faults);
  }
  if (action == "link") {
    require_keys(args, {"id", "next"}, 2);
    const std::optional<std::string> next = unless_empty(args["next"]);
    return next ? link_scenes(edit, id, *next, faults) : unlink_scenes(edit, id, {}, faults);
  }
  if (action == "order") {
    require_keys(args, {"order"}, 1);
    return order_scenes(edit, texts_in(args, "order"), faults);
  }
  if (action == "menu") {
    require_keys(args, {"id"}, 1);
    return change_flow(edit, {{"menu", unless_empty(args["id"])}}, faults);
  }
  if (action == "flow") {
    require_keys(args, {flow_marks.begin(), flow_marks.end()});
    FlowChanges changes;
    for (const std::string_view mark : flow_marks) {
      if (args[mark].is_text()) changes.emplace(mark, unless_empty(args[mark]));
    }
    return change_flow(edit, changes, faults);
  }
  require_keys(args, {"id", "add", "remove"}, 1);
  return change_scene_assets(edit, id, texts_in(args, "add"), texts_in(args, "remove"), faults);
}

void act_on_scenes(Workbench& bench, const Value& args, Reply& reply) {
  const std::string_view action = args["action"].as_text();
  if (action == "list" || action == "plan") {
    require_keys(args, {});
    const Value report = scene_report(bench.game(), bench.faults());
    if (action == "list") return reply.put("scenes", report["scenes"]);
    reply.members = report;
    reply.put("mermaid", fmt::format("{}\n", fmt::join(to_mermaid(report), "\n")));
  } else if (action == "assets" && args["add"].is_null() && args["remove"].is_null()) {
    require_keys(args, {"id"});
    reply.members = asset_report(bench.game(), text_in(args, "id"), reply.diagnostics);
  } else {
    make_edit(bench, reply,
              [&](GameEdit& edit) { return edit_scenes(edit, args, reply.diagnostics); });
  }
}

}  // namespace

void add_scene_tool(std::vector<Tool>& tools, bool is_read_only) {
  tools.push_back(
      is_read_only
          ? make_tool("scenes", Effect::reads, scene_reading_spec, act_on_scenes)
          : make_edit_tool("scenes", Effect::alters_file, scene_editing_spec, act_on_scenes));
}

}  // namespace kithost::mcp
