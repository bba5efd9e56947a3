#include <fmt/core.h>

#include <algorithm>

#include "authoring/slot_files.hpp"
#include "runtime/slot_names.hpp"
#include "subcommands.hpp"

namespace kithost::cli {
namespace {

/// People get the start of a long list. --json has it all.
constexpr std::size_t most_lines = 40;

SaveData read_save(const std::string& file) {
  std::error_code ignored;
  if (!is_slot_name(file) || std::filesystem::exists(file, ignored)) return SaveData::read(file);
  throw Error("unreadable-file", Location::of_path(file), "there is no such file",
              fmt::format("for a slot, give its file: {}", slot_file("GAME", file).string()));
}

void print_more(Invocation& invocation, const std::string& indent, std::size_t count) {
  if (count > most_lines)
    invocation.print(fmt::format("{}and {} more; --json shows all", indent, count - most_lines));
}

void print_tree(Invocation& invocation, const Value& map, const std::string& indent) {
  for (const Member* member : map.members_as_written()) {
    const Value& value = member->value;
    const bool is_empty = value.members().empty() && value.items().empty();
    if (value.is_null() || ((value.is_map() || value.is_list()) && is_empty)) continue;
    if (is_empty) {
      invocation.print(fmt::format("{}{}: {}", indent, member->key, plain(value)));
      continue;
    }
    invocation.print(indent + member->key + ":");
    print_tree(invocation, value, indent + "  ");
    const auto items = value.items();
    for (const Value& item : items.first(std::min(items.size(), most_lines)))
      invocation.print(indent + "  " + to_json(item));
    print_more(invocation, indent + "  ", items.size());
  }
}

}  // namespace

void print_differences(Invocation& invocation, const std::vector<Difference>& differences) {
  for (std::size_t i = 0; i < std::min(differences.size(), most_lines); ++i)
    invocation.print(differences[i].to_string());
  print_more(invocation, "", differences.size());
}

void save_show(Invocation& invocation, const std::string& file) {
  Value save = describe_save(read_save(file));
  if (invocation.is_json()) {
    for (const Member* member : save.members_as_written())
      invocation.put(member->key, std::move(*save.find(member->key)));
    return;
  }
  invocation.print(fmt::format("{} {}, at tick {} (save format {})", plain(save["game"]["id"]),
                               plain(save["game"]["version"]), plain(save["tick"]),
                               plain(save["format"])));
  invocation.print("host");
  print_tree(invocation, save["host"], "  ");
  for (const Member& kit : save["kits"].members()) {
    invocation.print(fmt::format("{} {}", kit.key, plain(kit.value["version"])));
    print_tree(invocation, kit.value["data"], "  ");
  }
}

void save_diff(Invocation& invocation, const std::string& before, const std::string& after) {
  const SaveData first = read_save(before);
  const std::vector<Difference> differences = diff_saves(first, read_save(after));
  Value listed = Value::list();
  for (const Difference& each : differences) listed.push_back(to_value(each));
  invocation.put("equal", differences.empty());
  invocation.put("differences", std::move(listed));
  if (differences.empty()) invocation.print("no differences");
  print_differences(invocation, differences);
}

}  // namespace kithost::cli
