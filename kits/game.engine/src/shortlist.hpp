#pragma once

#include <algorithm>
#include <iterator>

#include "values.hpp"

namespace kits::game_engine {

/// The few of many names that `word` may be a misspelling of: those that one slip makes of it, and
/// those that begin as it does. It takes no longer with more names, so a game with many misspelt
/// names is checked in linear time. A short list is given whole.
///
/// `first_from(text)` gives the least name that is not below `text`, or else an empty one.
template <class FirstFrom>
std::vector<std::string> shortlist(std::string_view word, std::size_t count, FirstFrom first_from) {
  constexpr std::size_t short_list = 256;
  constexpr std::size_t neighbours = 16;
  constexpr std::size_t longest_word = 128;
  std::vector<std::string> found;
  const auto probe = [&](std::string text) {
    if (!text.empty() && first_from(text) == text) found.push_back(std::move(text));
  };
  std::string start;
  for (std::size_t at = 0; count > short_list && at <= std::min(word.size(), longest_word); ++at) {
    const std::string head(word.substr(0, at));
    const std::string rest(word.substr(at));
    const std::string tail(word.substr(std::min(at + 1, word.size())));
    if (at != 0 && !first_from(head).starts_with(head)) break;
    start = head;
    probe(head + tail);
    if (!tail.empty()) probe(head + tail[0] + rest[0] + tail.substr(1));
    // Only the letters that some name has here are tried.
    for (std::string_view next = first_from(head + '\1'); !next.empty() && next.starts_with(head);
         next = first_from(head + static_cast<char>(next[at] + 1))) {
      const std::string longer = head + next[at];
      probe(longer + rest);
      probe(longer + tail);
      if (next[at] == '\xff') break;
    }
  }
  for (std::size_t left = count > short_list ? neighbours : count; left != 0; --left) {
    std::string_view next = first_from(start.empty() ? "\1" : start);
    if (next.empty() && count > short_list) next = first_from("\1");
    if (next.empty()) break;
    start = found.emplace_back(next) + '\1';
  }
  return found;
}

/// Of a std::set of text, or the keys of a std::map.
template <class Sorted>
Words shortlist(std::string_view word, const Sorted& names) {
  return shortlist(word, names.size(), [&](const std::string& text) -> std::string_view {
    const auto found = names.lower_bound(text);
    if (found == names.end()) return {};
    if constexpr (requires { found->first; }) {
      return found->first;
    } else {
      return *found;
    }
  });
}

/// Of a map's keys.
inline Words shortlist(std::string_view word, const Node& map) {
  return shortlist(word, map.size(), [&](const std::string& text) {
    std::size_t low = 0;
    for (std::size_t high = map.size(); low < high;) {
      const std::size_t middle = (low + high) / 2;
      map.key_at(middle).as_text() < text ? low = middle + 1 : high = middle;
    }
    return map.key_at(low).as_text();
  });
}

inline void append(Words& words, Words more) { std::ranges::move(more, std::back_inserter(words)); }

}  // namespace kits::game_engine
