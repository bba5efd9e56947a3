#include "platform/text_files.hpp"
#include "tool.hpp"

namespace kithost::mcp {
namespace {

void read_manual(Workbench& bench, const Value& args, Reply& reply) {
  Manual book(bench);
  if (args["topic"].is_text()) book.pages = {manual::read(args["topic"].as_text(), book.pages)};
  Value list = Value::list();
  if (args["search"].is_text()) {
    for (const manual::Page& match : manual::search(args["search"].as_text(), book.pages))
      list.push_back(Value::map({{"topic", match.topic}, {"line", match.text}}));
    reply.put("matches", std::move(list));
  } else if (args["topic"].is_text()) {
    reply.put("topic", book.pages.front().topic);
    reply.put("text", book.pages.front().text);
  } else {
    for (const manual::Page& page : book.pages)
      list.push_back(Value::map({{"topic", page.topic}, {"title", page.title()}}));
    reply.put("topics", std::move(list));
  }
}

}  // namespace

Manual::Manual(const Workbench& bench) : pages(manual::pages().begin(), manual::pages().end()) {
  for (const ManifestPtr& kit : bench.project().catalog.manifests().subspan(1)) {
    // A link could lead anywhere, and a stranger's kit is not to choose what an assistant is shown.
    const std::filesystem::path file = kit->folder / "README.md";
    if (std::error_code ignored; !is_regular_file(symlink_status(file, ignored))) continue;
    Diagnostics unheard;
    const std::shared_ptr<const SourceFile> readme = read_text(file, unheard);
    if (!readme) continue;
    const std::string_view topic = texts_.emplace_back("kits/" + kit->id);
    std::erase_if(pages, [&](const manual::Page& page) { return page.topic == topic; });
    pages.push_back({topic, texts_.emplace_back(readme->text)});
  }
}

void add_manual_tool(std::vector<Tool>& tools) {
  tools.push_back(make_tool("read_manual", Effect::reads, R"(
description: >-
  Reads the manual, which has examples of all content. With no arguments it lists the topics. Begin
  with "scenes", "rules", and the id of each kit that you use.
args:
  topic: {type: string, description: 'Such as "rules", or one section, as "rules#triggers".'}
  search: {type: string, minLength: 1, description: Gives the lines that have all of these words.}
result: {topics: array, topic: string, text: string, matches: array})",
                            read_manual));
}

}  // namespace kithost::mcp
