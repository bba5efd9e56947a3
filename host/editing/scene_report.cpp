#include <fmt/format.h>

#include <map>
#include <set>

#include "editing/scene_reports.hpp"
#include "manifest/contracts.hpp"
#include "store/state.hpp"

namespace kithost {
namespace {

/// By scene, where its links lead, with what follows it first.
using Ways = std::map<std::string_view, std::vector<const Value*>>;

bool is_what_follows(const Value& link) {
  return link["label"].as_text() == "next" || link["label"].as_text() == "order";
}

Ways ways_of(const Value& flow) {
  Ways ways;
  for (const Value& link : flow["links"].items()) {
    std::vector<const Value*>& own = ways[link["from"].as_text()];
    own.insert(is_what_follows(link) ? own.begin() : own.end(), &link);
  }
  return ways;
}

std::vector<std::string_view> in_order_of_play(const Value& flow, Ways& ways) {
  std::vector<std::string_view> roots = {flow["start"].as_text()};
  for (const Value& id : flow["order"].items()) roots.push_back(id.as_text());
  for (const std::string_view mark : flow_marks) roots.push_back(flow[mark].as_text());
  for (const Member& scene : flow["scenes"].members()) roots.emplace_back(scene.key);

  std::vector<std::string_view> ids;
  std::set<std::string_view> seen;
  for (std::vector waiting(roots.rbegin(), roots.rend()); !waiting.empty();) {
    const std::string_view id = waiting.back();
    waiting.pop_back();
    if (flow["scenes"].find(id) == nullptr || !seen.insert(id).second) continue;
    ids.push_back(id);
    const std::vector<const Value*>& links = ways[id];
    for (auto link = links.rbegin(); link != links.rend(); ++link) {
      waiting.push_back((**link)["to"].as_text());
    }
  }
  return ids;
}

// Only the kit can tell, since a rule may work its scene out in play.
std::set<std::string_view> unreached_files(const Diagnostics& warnings) {
  std::set<std::string_view> files;
  for (const Diagnostic& each : warnings.all()) {
    if (each.code == unreached_code && each.location.file) files.insert(each.location.file->path);
  }
  return files;
}

/// Mermaid reads a label as Markdown and HTML, so all that could be either becomes an entity.
std::string escaped(std::string_view text) {
  const auto is_in_word = [&](std::size_t at) {
    const auto c = static_cast<unsigned char>(at < text.size() ? text[at] : ' ');
    return c >= 0x80 || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  };
  std::string label;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const bool joins_words =
        (c == ' ' || c == '_' || c == '-') && is_in_word(at - 1) && is_in_word(at + 1);
    label += is_in_word(at) || joins_words ? std::string(1, c) : fmt::format("#{};", int{c});
  }
  return label;
}

}  // namespace

Value config_to_start_in(std::span<const ManifestPtr> kits, const Value& scene) {
  Value config = Value::map();
  for (const Manifest* kit : find_scene_starters(kits))
    config.set(kit->id, Value::map({{flow_key, Value::map({{"start", scene}})}}));
  return config;
}

Value scene_report(const Game& game, const Diagnostics& warnings) {
  Value flow = flow_of(game);
  const bool is_implicit = flow["scenes"].members().empty();
  if (is_implicit) {
    flow.set("start", implicit_scene);
    flow.set("scenes", Value::map({{implicit_scene, Value::map({{"assets", Value::list()}})}}));
  }
  const Project& project = project_of(game);
  const Declaration* kind = find_scene_kind(project.catalog.manifests());
  const Value none;
  const Value& documents =
      kind != nullptr ? project.documents[project.catalog.index_of(*kind)] : none;
  const std::set<std::string_view> unreached = unreached_files(warnings);
  Ways ways = ways_of(flow);

  Value scenes = Value::list();
  for (const std::string_view id : in_order_of_play(flow, ways)) {
    const Value& scene = flow["scenes"][id];
    Value marks = Value::list();
    for (const std::string_view mark : flow_marks) {
      if (flow[mark].as_text() == id) marks.push_back(mark);
    }
    if (is_implicit) marks.push_back("implicit");
    if (unreached.contains(scene["file"].as_text())) marks.push_back("unreached");
    const std::vector<const Value*>& links = ways[id];
    const bool has_next = !links.empty() && is_what_follows(*links.front());
    const Value& document = documents[id];
    scenes.push_back(Value::map({{"id", id},
                                 {"title", document["title"]},
                                 {"kind", scene["kind"]},
                                 {"role", scene["role"]},
                                 {"native", document["native"]},
                                 {"file", scene["file"]},
                                 {"next", has_next ? (*links.front())["to"] : Value()},
                                 {"marks", marks},
                                 {"assets", scene["assets"]}}));
  }

  Value report = Value::map();
  for (const std::string_view mark : flow_marks) report.set(mark, flow[mark]);
  for (const char* key : {"order", "links"}) {
    report.set(key, flow[key].is_list() ? flow[key] : Value::list());
  }
  report.set("scenes", std::move(scenes));
  return report;
}

const Value& scene_in(const Value& report, const std::string& id) {
  std::vector<std::string> ids;
  for (const Value& scene : report["scenes"].items()) {
    if (ids.emplace_back(scene["id"].as_text()) == id) return scene;
  }
  throw Error("unknown-scene", {}, fmt::format("there is no scene {}", quoted(id)),
              suggest(id, ids));
}

std::vector<std::string> to_mermaid(const Value& report) {
  std::vector<std::string> lines = {"flowchart TD"};
  // Nodes are numbered, since an id may be one of Mermaid's own words.
  std::map<std::string_view, std::string> nodes;
  for (const Value& scene : report["scenes"].items()) {
    const std::string node = fmt::format("s{}", nodes.size());
    nodes.emplace(scene["id"].as_text(), node);
    std::string label = escaped(scene["id"].as_text());
    if (!scene["title"].as_text().empty()) label += "<br>" + escaped(scene["title"].as_text());
    std::vector<std::string_view> marks;
    for (const Value& mark : scene["marks"].items()) marks.push_back(mark.as_text());
    if (!marks.empty()) label += fmt::format("<br>({})", fmt::join(marks, ", "));
    lines.push_back(fmt::format("  {}[\"{}\"]", node, label));
  }
  for (const Value& link : report["links"].items()) {
    const auto [from, is_new] = nodes.try_emplace(link["from"].as_text(), "anywhere");
    if (is_new) lines.emplace_back("  anywhere([\"any scene\"])");
    const auto to = nodes.find(link["to"].as_text());
    if (to == nodes.end()) continue;
    const std::string label = escaped(link["label"].as_text());
    lines.push_back(fmt::format("  {} {}{} {}", from->second,
                                is_what_follows(link) ? "-->" : "-.->",
                                label.empty() ? "" : "|\"" + label + "\"|", to->second));
  }
  return lines;
}

}  // namespace kithost
