#include "view/long_lists.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace kithost {
namespace {

void append_number(std::string& text, std::int64_t number) {
  const fmt::format_int digits(number);
  if (text.back() != '[') text += ',';
  text.append(digits.data(), digits.size());
}

void append_numbers(std::string& text, const LongList& list) {
  text += '[';
  for (const std::int32_t number : list.numbers) append_number(text, number);
  text += ']';
}

/// `lists` are those that lie inside the value, which is `depth` steps into the state.
void append_with_lists(std::string& text, const Value& value, const LongLists& lists,
                       std::size_t depth) {
  for (const auto& list : lists) {
    if (list->path.items().size() == depth) return append_numbers(text, *list);
  }
  if (lists.empty() || (value.items().empty() && value.members().empty())) {
    text += to_json(value);
    return;
  }
  const auto append_part = [&](const Value& step, const Value& part) {
    LongLists inside;
    std::ranges::copy_if(lists, std::back_inserter(inside),
                         [&](const auto& list) { return list->path.items()[depth] == step; });
    append_with_lists(text, part, inside, depth + 1);
    text += ',';
  };
  text += value.is_list() ? '[' : '{';
  for (std::size_t index = 0; index < value.items().size(); ++index)
    append_part(static_cast<std::int64_t>(index), value.items()[index]);
  for (const Member* member : value.members_as_written()) {
    text += to_json(member->key) + ":";
    append_part(member->key, member->value);
  }
  text.back() = value.is_list() ? ']' : '}';
}

}  // namespace

std::string to_json_with(const Value& state, const LongLists& lists) {
  std::string text;
  append_with_lists(text, state, lists, 0);
  return text;
}

std::string changes_for(const LongLists& lists) {
  std::string text;
  for (const auto& list : lists) {
    text += ",[" + to_json(list->path) + ",";
    append_numbers(text, *list);
    text += ']';
  }
  return text;
}

std::vector<std::shared_ptr<const std::string>> chunk_messages(const LongLists& lists) {
  constexpr std::size_t chunk_bytes = std::size_t{64} * 1024;
  std::vector<std::shared_ptr<const std::string>> messages;
  for (const auto& list : lists) {
    const std::vector<std::int32_t>& numbers = list->numbers;
    for (std::size_t at = 0; at < numbers.size();) {
      std::string text =
          fmt::format(R"({{"type":"chunk","path":{},"start":{},"runs":[)", to_json(list->path), at);
      for (const std::size_t full = text.size() + chunk_bytes;
           at < numbers.size() && text.size() < full;) {
        const std::size_t first = at++;
        while (at < numbers.size() && numbers[at] == numbers[first]) ++at;
        append_number(text, numbers[first]);
        if (at - first > 1) append_number(text, -static_cast<std::int64_t>(at - first - 1));
      }
      messages.push_back(std::make_shared<const std::string>(text + "]}"));
    }
  }
  return messages;
}

}  // namespace kithost
