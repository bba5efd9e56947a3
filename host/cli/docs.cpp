#include "docs.hpp"

#include <fmt/core.h>
#include <kithost/manual/manual.hpp>

namespace kithost::cli {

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
    return invocation.put("matches", std::move(matches));
  }
  if (options.topic) {
    const manual::Page page = manual::read(*options.topic);
    invocation.put("topic", page.topic);
    invocation.put("text", page.text);
    for (const std::string_view line : manual::lines_of(page.text)) invocation.print(line);
    return;
  }
  Value topics = Value::list();
  for (const manual::Page& page : manual::pages()) {
    topics.push_back(Value::map({{"topic", page.topic}, {"title", page.title()}}));
    invocation.print(fmt::format("{:<22} {}", page.topic, page.title()));
  }
  invocation.put("topics", std::move(topics));
}

}  // namespace kithost::cli
