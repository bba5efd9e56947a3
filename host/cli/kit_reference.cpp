#include <fmt/format.h>

#include <utility>

#include "signatures.hpp"
#include "subcommands.hpp"

namespace kithost::cli {
namespace {

std::string table_cell(std::string_view text) {
  std::string cell;
  for (const char c : text) cell += c == '|' ? "\\|" : std::string(1, c == '\n' ? ' ' : c);
  return cell;
}

void print_table_head(Invocation& invocation, std::string_view heading) {
  invocation.print("");
  invocation.print(fmt::format("| {} | |", heading));
  invocation.print("| --- | --- |");
}

void print_table_row(Invocation& invocation, std::string_view code, std::string_view meaning) {
  invocation.print(fmt::format("| `{}` | {} |", table_cell(code), table_cell(meaning)));
}

std::string meaning_of(const Declaration& declaration) {
  std::string text = declaration.summary;
  for (const Member* refusal : declaration.source["refusals"].members_as_written())
    text += fmt::format("<br>`{}`: {}", refusal->key, refusal->value.as_text());
  return text;
}

}  // namespace

void print_reference(Invocation& invocation, const Manifest& kit) {
  invocation.print("## " + kit.id);
  invocation.print("");
  invocation.print(fmt::format("Version {}. {}", kit.version.to_string(), table_cell(kit.summary)));
  const std::vector<std::string> relations = relations_of(kit);
  if (!relations.empty()) invocation.print("");
  for (const std::string& line : relations) invocation.print("- " + line);

  const std::vector<ConfigKey> keys = config_keys(kit);
  if (!keys.empty()) print_table_head(invocation, "config");
  for (const ConfigKey& key : keys) print_table_row(invocation, key.signature, key.description);

  kh_kind shown = 0;
  for (const Declaration& each : kit.declarations) {
    if (each.is_lifecycle && kit.id != host_id) continue;
    if (std::exchange(shown, each.kind) != each.kind)
      print_table_head(invocation, heading_of(shown));
    print_table_row(invocation, signature(each) + marks_of(each), meaning_of(each));
  }

  const std::vector<const Member*> codes = kit.source["diagnostics"].members_as_written();
  if (!codes.empty()) print_table_head(invocation, "diagnostics");
  for (const Member* code : codes) print_table_row(invocation, code->key, code->value.as_text());
}

}  // namespace kithost::cli
