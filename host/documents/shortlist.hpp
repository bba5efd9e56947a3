#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace kithost {

inline constexpr std::size_t short_list = 256;

/// The few of many names that `word` may be a misspelling of: those that one slip makes of it, and
/// those that begin as it does. It takes no longer with more names, so a game with many misspelt
/// names is checked in linear time. A short list is given whole.
///
/// `first_from(text)` gives the least name that is not below `text`, or else an empty one.
template <class FirstFrom>
std::vector<std::string> shortlist(std::string_view word, std::size_t count, FirstFrom first_from) {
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

/// For a range that is sorted by the text that `name_of` gives for each item.
template <class Range, class NameOf>
std::vector<std::string> shortlist_in(std::string_view word, const Range& sorted, NameOf name_of) {
  return shortlist(word, std::size(sorted), [&](const std::string& text) {
    const auto found = std::ranges::lower_bound(sorted, text, {}, name_of);
    return found != std::end(sorted) ? std::string_view(std::invoke(name_of, *found))
                                     : std::string_view();
  });
}

}  // namespace kithost
