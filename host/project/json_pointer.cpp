#include "project/json_pointer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "documents/diagnostics.hpp"

namespace kithost {
namespace {

const Value* selected_part(const Value& item, std::string_view key) {
  if (key.empty()) return &item;
  if (const Value* whole = item.find(key)) return whole;
  const std::size_t dot = key.find('.');
  const Value* inner = dot != std::string_view::npos ? item.find(key.substr(0, dot)) : nullptr;
  return inner != nullptr ? selected_part(*inner, key.substr(dot + 1)) : nullptr;
}

bool is_spelled(const Value& value, std::string_view text) {
  if (value.is_text()) return value.as_text() == text;
  if (value.is_integer()) return std::to_string(value.as_integer()) == text;
  return (value.is_bool() || value.is_number()) && to_json(value) == text;
}

}  // namespace

std::vector<std::string> pointer_keys(const Value& pointer) {
  const std::string_view text = pointer.as_text();
  const auto malformed = [&](std::string hint) {
    return Error("bad-patch", pointer.location, quoted(text) + " is not a JSON Pointer",
                 std::move(hint));
  };
  if (!text.empty() && text[0] != '/') throw malformed("put a slash before each key: /stock/0");
  std::vector<std::string> keys;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '/') {
      keys.emplace_back();
    } else if (text[at] != '~') {
      keys.back() += text[at];
    } else if (text.substr(at, 2) == "~0" || text.substr(at, 2) == "~1") {
      keys.back() += text[++at] == '0' ? '~' : '/';
    } else {
      throw malformed("in a key, write ~0 for ~ and ~1 for /");
    }
  }
  return keys;
}

std::string to_pointer(std::span<const std::string> keys) {
  std::string text;
  for (const std::string& key : keys) {
    text += '/';
    for (const char c : key) text += c == '~' ? "~0" : c == '/' ? "~1" : std::string(1, c);
  }
  return text;
}

std::optional<std::size_t> index_in(std::string_view key) {
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(key.data(), key.data() + key.size(), index);
  const bool is_whole = error == std::errc() && end == key.data() + key.size();
  return is_whole && (key.size() == 1 || key[0] != '0') ? std::optional(index) : std::nullopt;
}

std::optional<Selector> Selector::parse(std::string_view step) {
  if (!step.starts_with('[') || !step.ends_with(']')) return std::nullopt;
  Selector selector;
  while (!step.empty()) {
    const std::size_t end = std::min(step.find("]["), step.size() - 1);
    const std::string_view test = step.substr(1, end - 1);
    const std::size_t equals = test.find('=');
    if (equals == std::string_view::npos) return std::nullopt;
    selector.tests_.emplace_back(test.substr(0, equals), test.substr(equals + 1));
    step.remove_prefix(end + 1);
  }
  return selector;
}

bool Selector::matches(const Value& item) const {
  return std::ranges::all_of(tests_, [&](const auto& test) {
    const Value* part = selected_part(item, test.first);
    return part != nullptr && is_spelled(*part, test.second);
  });
}

std::string Selector::hint_in(const Value& list) const {
  const auto [key, wanted] = tests_.front();
  std::vector<std::string> values;
  for (const Value& item : list.items()) {
    if (const Value* part = selected_part(item, key))
      values.push_back(part->is_text() ? std::string(part->as_text()) : to_json(*part));
  }
  if (values.empty()) return fmt::format("no item of that list has the key {}", quoted(key));
  return tests_.size() == 1 ? suggest(wanted, values) : "no item of that list has all of these";
}

}  // namespace kithost
