#include "docs.hpp"

#include <fmt/core.h>
#include <kithost/manual/manual.hpp>

namespace kithost::cli {
namespace {

/// The headings of the page `index`, each with the pages that its list links to.
void print_contents(Invocation& invocation) {
  invocation.print(
      "Read a page with `kithost docs TOPIC`, or search with `kithost docs --search WORD`.");
  for (const std::string_view line : manual::lines_of(manual::read("index").text)) {
    if (line.starts_with("## ")) {
      invocation.print("");
      invocation.print(line.substr(3));
    }
    if (!line.starts_with("- [")) continue;
    const std::string_view link = line.substr(line.find("](") + 2);
    const std::size_t end = link.find("): ");
    invocation.print(
        fmt::format("  {:<22} {}", manual::read(link.substr(0, end)).topic, link.substr(end + 3)));
  }
}

}  // namespace

void docs(Invocation& invocation, const DocsOptions& options) {
  if (options.search) {
    Value matches = Value::list();
    const std::vector<manual::Page> found =
        options.topic ? manual::search(*options.search, {{manual::read(*options.topic)}})
                      : manual::search(*options.search);
    for (const manual::Page& match : found) {
      matches.push_back(Value::map({{"topic", match.topic}, {"line", match.text}}));
      invocation.print(fmt::format("{}: {}", match.topic, match.text));
    }
    if (found.empty() && !invocation.is_json())
      invocation.note(
          {}, fmt::format("no line matches {}; try fewer or other words", quoted(*options.search)));
    return invocation.put("matches", std::move(matches));
  }
  if (options.topic) {
    const manual::Page page = manual::read(*options.topic);
    invocation.put("topic", page.topic);
    invocation.put("text", page.text);
    for (const std::string_view line : manual::lines_of(page.text)) invocation.print(line);
    return;
  }
  print_contents(invocation);
  Value topics = Value::list();
  for (const manual::Page& page : manual::pages())
    topics.push_back(Value::map({{"topic", page.topic}, {"title", page.title()}}));
  invocation.put("topics", std::move(topics));
}

}  // namespace kithost::cli
