#include <fmt/core.h>
#include <kithost/manual/manual.hpp>

#include <algorithm>
#include <string>

#include "documents/diagnostics.hpp"

namespace kithost::manual {
namespace {

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return result;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    parts.push_back(text.substr(0, text.find(separator)));
    text.remove_prefix(std::min(parts.back().size() + 1, text.size()));
  }
  return parts;
}

/// As in a link to it.
std::string anchor_of(std::string_view heading) {
  std::string anchor = lower(heading);
  std::ranges::replace(anchor, ' ', '-');
  std::erase_if(anchor, [](char c) {
    return (c < 'a' || c > 'z') && (c < '0' || c > '9') && c != '-' && c != '_';
  });
  return anchor;
}

Page section_of(const Page& page, std::string_view name) {
  std::vector<std::string> anchors;
  std::string_view section;
  std::size_t section_level = 0;
  bool is_code = false;
  for (const std::string_view line : lines_of(page.text)) {
    if (line.starts_with("```")) is_code = !is_code;
    const std::size_t level = line.find_first_not_of('#');
    if (is_code || level == 0 || level == std::string_view::npos) continue;
    if (level <= section_level)
      return {page.topic, section.substr(0, line.data() - section.data())};
    if (anchors.emplace_back(anchor_of(line.substr(level + 1))) == anchor_of(name) &&
        section.empty()) {
      section = page.text.substr(line.data() - page.text.data());
      section_level = level;
    }
  }
  if (!section.empty()) return {page.topic, section};
  throw Error("unknown-topic", {}, fmt::format("{} has no section {}", page.topic, quoted(name)),
              suggest(name, anchors));
}

std::string_view last_part(std::string_view topic) { return topic.substr(topic.rfind('/') + 1); }

}  // namespace

std::vector<std::string_view> lines_of(std::string_view text) { return split(text, '\n'); }

std::string_view Page::title() const {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  return line.substr(std::min(line.find_first_not_of("# "), line.size()));
}

Page read(std::string_view name, std::span<const Page> among) {
  const std::size_t mark = name.find('#');
  const std::string link = lower(name.substr(0, mark));
  std::string_view topic = link;
  for (const std::string_view suffix : {".md", "/readme", "/"}) {
    if (topic.ends_with(suffix)) topic.remove_suffix(suffix.size());
  }
  while (topic.starts_with("../")) topic.remove_prefix(3);

  auto page = std::ranges::find(among, topic, [](const Page& each) { return lower(each.topic); });
  if (page == among.end()) {
    page = std::ranges::find(among, last_part(topic),
                             [](const Page& each) { return lower(last_part(each.topic)); });
  }
  if (page != among.end())
    return mark == std::string_view::npos ? *page : section_of(*page, name.substr(mark + 1));

  std::vector<std::string> topics;
  for (const Page& each : among) topics.emplace_back(last_part(each.topic));
  const std::string hint = suggest(last_part(topic), topics);
  throw Error(
      "unknown-topic", {}, fmt::format("the manual has no topic {}", quoted(name)),
      hint.empty()
          ? "give no topic to list them, or search for a word with `kithost docs --search WORD`"
          : hint);
}

std::vector<Page> search(std::string_view words, std::span<const Page> among) {
  const std::string lowered = lower(words);
  const std::vector<std::string_view> wanted = split(lowered, ' ');
  std::vector<Page> found;
  for (const Page& page : among) {
    for (const std::string_view line : lines_of(page.text)) {
      const std::string text = lower(line);
      const auto is_there = [&](std::string_view word) {
        return text.find(word) != std::string::npos;
      };
      if (std::ranges::all_of(wanted, is_there)) found.push_back({page.topic, line});
    }
  }
  return found;
}

}  // namespace kithost::manual
