#include "renames.hpp"

#include <algorithm>

namespace kits::game_engine {
namespace {

bool is_word_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
         c == '-' || static_cast<unsigned char>(c) > 0x7f;
}

void replace_word(std::string& text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at)) {
    const std::size_t end = at + from.size();
    const bool is_whole = (at == 0 || !is_word_character(text[at - 1])) &&
                          (end == text.size() || !is_word_character(text[end]));
    if (is_whole) text.replace(at, from.size(), to);
    at += is_whole ? to.size() : 1;
  }
}

void replace_start(std::string& path, std::string_view from, std::string_view to) {
  if (lies_under(path, from)) path.replace(0, from.size(), to);
}

}  // namespace

void Renames::add(const Node& list) {
  for (const Node& each : list.items())
    all_.push_back({each["kind"].as_text(), each["from"].as_text(), each["to"].as_text()});
}

Renames Renames::reversed() const {
  std::vector<kh::Rename> back(all_.rbegin(), all_.rend());
  for (kh::Rename& each : back) std::swap(each.from, each.to);
  return Renames(std::move(back));
}

std::string Renames::document(std::string_view kind, std::string_view id, std::size_t first) const {
  for (const kh::Rename& each : std::span(all_).subspan(first)) {
    const bool is_of_kind = each.kind == kind || each.kind.ends_with("." + std::string(kind));
    if (is_of_kind && each.from == id) id = each.to;
  }
  return std::string(id);
}

std::string Renames::path(std::string_view text) const {
  std::string path(text);
  for (const auto& [kind, from, to] : all_) {
    if (kind == variable_kind) {
      replace_start(path, from, to);
    } else if (kind == quest_kind) {
      replace_start(path, "quests." + std::string(from), "quests." + std::string(to));
    } else if (kind == scene_kind && path.starts_with(std::string(from) + "/")) {
      path.replace(0, from.size(), to);
    } else if (kind == instance_kind) {
      replace_start(path, lies_under(path, from) ? from : std::string_view(InstanceName(from).id),
                    to);
    }
  }
  return path;
}

std::string Renames::words(std::string text) const {
  for (const auto& [kind, from, to] : all_) {
    if (kind == instance_kind) {
      replace_word(text, InstanceName(from).id, InstanceName(to).id);
    } else {
      replace_word(text, from, to);
    }
  }
  return text;
}

}  // namespace kits::game_engine
