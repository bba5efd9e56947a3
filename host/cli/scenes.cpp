#include "scenes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "edit_report.hpp"
#include "editing/scene_reports.hpp"

namespace kithost::cli {
namespace {

using Row = std::vector<std::string>;
using Change = std::function<bool(GameEdit&, Diagnostics&)>;

std::string or_dash(const Value& word) {
  return word.is_text() ? std::string(word.as_text()) : "-";
}

std::string joined(const Value& words) {
  std::vector<std::string_view> texts;
  for (const Value& word : words.items()) {
    if (word.is_text()) texts.push_back(word.as_text());
  }
  return fmt::format("{}", fmt::join(texts, ", "));
}

std::size_t width_of(std::string_view text) {
  const auto begins_character = [](unsigned char c) { return (c & 0xC0U) != 0x80; };
  return static_cast<std::size_t>(std::ranges::count_if(text, begins_character));
}

void print_table(Invocation& invocation, const std::vector<Row>& rows) {
  std::vector<std::size_t> widths;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t at = 0; at < row.size(); ++at) {
      widths[at] = std::max(widths[at], width_of(row[at]));
    }
  }
  for (const Row& row : rows) {
    std::string line;
    for (std::size_t at = 0; at < row.size(); ++at) {
      line += row[at] + std::string(widths[at] - width_of(row[at]) + 2, ' ');
    }
    invocation.print(line.erase(line.find_last_not_of(' ') + 1));
  }
}

std::string size_text(const Value& bytes) {
  constexpr double step = 1024;
  double size = bytes.as_real() / step;
  if (size < 1) return fmt::format("{} B", bytes.as_integer());
  for (const char* unit : {"KiB", "MiB"}) {
    if (size < step) return fmt::format("{:.1f} {}", size, unit);
    size /= step;
  }
  return fmt::format("{:.1f} GiB", size);
}

/// Makes a change, and says which files it wrote. False when it was refused.
bool make(Invocation& invocation, const std::string& game, const Change& change) {
  GameEdit edit = begin_edit(invocation, game);
  bool is_committed = false;
  Diagnostics faults;
  try {
    is_committed = change(edit, faults);
  } catch (const Error& error) {
    faults.append(error.diagnostics());
  }
  // Scenes are made first and linked later, so one warning for each would bury all else.
  for (const Diagnostic& fault : faults.all()) {
    if (fault.code != unreached_code) invocation.diagnostics.add(fault);
  }
  invocation.show_diagnostics();
  Value files = Value::list();
  for (const std::filesystem::path& file : edit.changed_files()) {
    if (is_committed) invocation.print("wrote " + or_dash(files.push_back(file.string())));
  }
  if (files.items().empty()) invocation.print("nothing was changed");
  invocation.put("changed", !files.items().empty());
  invocation.put("files", std::move(files));
  return is_committed;
}

void warn_once_of_unreached(Invocation& invocation, const Value& report) {
  std::vector<std::string> ids;
  for (const Value& scene : report["scenes"].items()) {
    const std::span<const Value> marks = scene["marks"].items();
    if (std::ranges::find(marks, Value("unreached")) != marks.end()) {
      ids.push_back(quoted(scene["id"].as_text()));
    }
  }
  if (ids.empty()) return;
  invocation.diagnostics.warning(unreached_code, {},
                                 fmt::format("nothing leads to {}", fmt::join(ids, ", ")),
                                 "use `kithost scenes GAME link` or `order`, or write a rule");
}

struct Opened {
  GamePtr game;  ///< Null when there is nothing more to show.
  Value report;
};

/// The game after the change, if one is asked for.
Opened open_after(Invocation& invocation, const std::string& game, bool changes,
                  const Change& change) {
  if (changes && !make(invocation, game, change)) return {};
  Diagnostics shown_by_the_edit;
  Opened opened;
  opened.game = changes ? invocation.host().open(game, {invocation.kit_paths(), {}, true},
                                                 shown_by_the_edit, &invocation.crash_context)
                        : invocation.open(game);
  if (!opened.game) return opened;
  opened.report = scene_report(*opened.game, changes ? shown_by_the_edit : invocation.diagnostics);
  if (changes) warn_once_of_unreached(invocation, opened.report);
  return opened;
}

/// A `scene_report`, or null.
Value report_after(Invocation& invocation, const std::string& game, bool changes = false,
                   const Change& change = {}) {
  return open_after(invocation, game, changes, change).report;
}

void print_plan(Invocation& invocation, const Value& report) {
  std::map<std::string_view, std::vector<Row>> links;
  for (const Value& link : report["links"].items()) {
    links[link["from"].as_text()].push_back(
        {"  -> " + or_dash(link["to"]), "by " + or_dash(link["label"])});
  }
  for (const Value& scene : report["scenes"].items()) {
    std::string line = or_dash(scene["id"]);
    if (scene["title"].is_text()) line += " " + quoted(scene["title"].as_text());
    if (!scene["marks"].items().empty()) line += fmt::format(" [{}]", joined(scene["marks"]));
    invocation.print(line);
    print_table(invocation, links[scene["id"].as_text()]);
  }
  if (!links.contains({})) return;
  invocation.print("from any scene");
  print_table(invocation, links[{}]);
}

void print_assets(Invocation& invocation, const std::string& heading, const Value& assets) {
  invocation.print(heading);
  std::vector<Row> rows;
  for (const Value& asset : assets.items()) {
    rows.push_back({"  " + or_dash(asset["file"]), fmt::format("{:>10}", size_text(asset["bytes"])),
                    std::string(asset["fault"].as_text())});
  }
  print_table(invocation, rows);
}

void put_members(Invocation& invocation, const Value& report) {
  for (const Member* member : report.members_as_written())
    invocation.put(member->key, member->value);
}

}  // namespace

void scenes_list(Invocation& invocation, const SceneOptions& options) {
  const Value report = report_after(invocation, options.game);
  if (report.is_null()) return;
  invocation.put("scenes", report["scenes"]);
  std::vector<Row> rows = {{"SCENE", "KIND", "ROLE", "NEXT", "MARKS"}};
  for (const Value& scene : report["scenes"].items()) {
    rows.push_back({or_dash(scene["id"]), or_dash(scene["kind"]), or_dash(scene["role"]),
                    or_dash(scene["next"]), joined(scene["marks"])});
  }
  print_table(invocation, rows);
}

void scenes_plan(Invocation& invocation, const SceneOptions& options) {
  const Value report = report_after(invocation, options.game);
  if (report.is_null()) return;
  put_members(invocation, report);
  if (!options.as_mermaid) return print_plan(invocation, report);
  const std::vector<std::string> lines = to_mermaid(report);
  for (const std::string& line : lines) invocation.print(line);
  invocation.put("mermaid", fmt::format("{}\n", fmt::join(lines, "\n")));
}

void scenes_create(Invocation& invocation, const SceneOptions& options) {
  const Value report =
      report_after(invocation, options.game, true, [&](GameEdit& edit, Diagnostics& faults) {
        return create_scene(edit, options.created, faults);
      });
  if (report.is_null()) return;
  const std::string& id = options.created.id;
  invocation.put("scene", scene_in(report, id));
  invocation.print(fmt::format("created {}{}", id,
                               report["start"].as_text() == id ? ", where play begins" : ""));
}

void scenes_order(Invocation& invocation, const SceneOptions& options) {
  const bool changes = options.clears || !options.order.empty();
  const Value report =
      report_after(invocation, options.game, changes, [&](GameEdit& edit, Diagnostics& faults) {
        return order_scenes(edit, options.order, faults);
      });
  if (report.is_null()) return;
  invocation.put("order", report["order"]);
  invocation.print(report["order"].items().empty() ? "no order is set"
                                                   : "the order is " + joined(report["order"]));
}

void scenes_link(Invocation& invocation, const SceneOptions& options) {
  const std::string from = options.id.value_or("");
  const bool changes = options.clears || options.to.has_value();
  const Value report =
      report_after(invocation, options.game, changes, [&](GameEdit& edit, Diagnostics& faults) {
        return options.to && !options.clears ? link_scenes(edit, from, *options.to, faults)
                                             : unlink_scenes(edit, from, options.to, faults);
      });
  if (report.is_null()) return;
  const Value& next = scene_in(report, from)["next"];
  invocation.put("next", next);
  if (next.is_null()) return invocation.print("nothing follows " + from);
  invocation.print(
      fmt::format("{} follows {}{}", next.as_text(), from, options.clears ? ", by the order" : ""));
}

void scenes_flow(Invocation& invocation, const SceneOptions& options) {
  const Value report = report_after(
      invocation, options.game, !options.flow.empty(),
      [&](GameEdit& edit, Diagnostics& faults) { return change_flow(edit, options.flow, faults); });
  if (report.is_null()) return;
  for (const std::string_view mark : flow_marks) {
    invocation.put(mark, report[mark]);
    invocation.print(fmt::format("{:<9}{}", mark, or_dash(report[mark])));
  }
}

void scenes_menu(Invocation& invocation, const SceneOptions& options) {
  const bool changes = options.clears || options.id.has_value();
  const Value report =
      report_after(invocation, options.game, changes, [&](GameEdit& edit, Diagnostics& faults) {
        return change_flow(edit, {{"menu", options.id}}, faults);
      });
  if (report.is_null()) return;
  invocation.put("menu", report["menu"]);
  invocation.print(report["menu"].is_null() ? "no menu is set"
                                            : "the menu is " + or_dash(report["menu"]));
}

void scenes_assets(Invocation& invocation, const SceneOptions& options) {
  const bool changes = !options.added.empty() || !options.removed.empty();
  const GamePtr game =
      open_after(invocation, options.game, changes, [&](GameEdit& edit, Diagnostics& faults) {
        return change_scene_assets(edit, options.id.value_or(""), options.added, options.removed,
                                   faults);
      }).game;
  if (!game) return;
  Diagnostics findings;
  const Value report = asset_report(*game, options.id, findings);
  for (Diagnostic fault : findings.all()) {
    // The status of an edit says whether it was made.
    if (changes) fault.severity = Severity::warning;
    invocation.diagnostics.add(std::move(fault));
  }
  put_members(invocation, report);
  for (const Value& scene : report["scenes"].items()) {
    const std::size_t count = scene["assets"].items().size();
    const std::string sum =
        fmt::format("{} asset{}, {}", count, count == 1 ? "" : "s", size_text(scene["bytes"]));
    print_assets(invocation, or_dash(scene["id"]) + ": " + (count == 0 ? "no assets" : sum),
                 scene["assets"]);
  }
  if (!report["unused"].items().empty()) print_assets(invocation, "in no scene:", report["unused"]);
}

}  // namespace kithost::cli
