#include "pager.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bounds.hpp"
#include "documents/diagnostics.hpp"

namespace kithost::mcp {
namespace {

std::size_t size_of(const Value& value) { return to_json(value).size() + 1; }

/// Ends after a line where it can, and never inside a character.
std::size_t length_to_take(std::string_view text, std::size_t room) {
  if (text.size() <= room) return text.size();
  if (const std::size_t end = text.rfind('\n', room - 1);
      end != std::string_view::npos && end >= room / 2) {
    return end + 1;
  }
  std::size_t length = room;
  while (length > room - 3 && (static_cast<unsigned char>(text[length]) & 0xC0U) == 0x80) --length;
  return length;
}

class Binder {
 public:
  explicit Binder(bool is_ok) : is_ok_(is_ok) { turn(); }

  void add(const std::string& key, Value value, std::size_t size) {
    const auto fits = [](const Value& item) { return size_of(item) <= bounds::page_bytes; };
    if (size <= room_ || (size <= bounds::page_bytes && value.is_map())) {
      spend(size);
      pages.back().set(key, std::move(value));
    } else if (value.is_list() && std::ranges::all_of(value.items(), fits)) {
      for (Value& item : value.items()) {
        spend(size_of(item));
        member(key).push_back(std::move(item));
      }
    } else if (value.is_text()) {
      add_text(value.as_text(), [&]() -> Value& { return member(key); });
    } else {
      add_text(to_json(value), [&]() -> Value& { return member("json").set(key, {}); });
    }
  }

  std::vector<Value> pages;

 private:
  void turn() {
    pages.push_back(Value::map({{"ok", is_ok_}, {"diagnostics", Value::list()}}));
    room_ = bounds::page_bytes;
  }

  void spend(std::size_t size) {
    if (size > room_) turn();
    room_ -= size;
  }

  Value& member(std::string_view key) {
    Value* found = pages.back().find(key);
    return found != nullptr ? *found : pages.back().set(key, {});
  }

  template <class Place>
  void add_text(std::string_view text, const Place& place) {
    if (room_ < bounds::kibibyte) turn();
    while (true) {
      const std::size_t length = length_to_take(text, room_);
      place() = text.substr(0, length);
      room_ -= length;
      text.remove_prefix(length);
      if (text.empty()) return;
      turn();
    }
  }

  bool is_ok_;
  std::size_t room_ = 0;
};

}  // namespace

Value Pager::first_page(Value result) {
  if (size_of(result) <= bounds::page_bytes) return result;
  const bool is_ok = result["ok"].as_bool();
  std::vector<std::pair<std::size_t, Member*>> members;
  for (Member& member : result.members()) members.emplace_back(size_of(member.value), &member);
  std::ranges::stable_sort(members, {}, [](const auto& each) { return each.first; });
  Binder binder(is_ok);
  for (const auto& [size, member] : members)
    binder.add(member->key, std::move(member->value), size);

  if (results_.size() == bounds::paged_results) results_.erase(results_.begin());
  std::vector<Value>& pages = results_[++issued_] = std::move(binder.pages);
  for (std::size_t next = 1; next < pages.size(); ++next)
    pages[next - 1].set("nextCursor", fmt::format("{}:{}/{}", issued_, next + 1, pages.size()));
  return pages.front();
}

Value Pager::page(std::string_view cursor) const {
  for (const auto& [issued, pages] : results_) {
    for (std::size_t next = 1; next < pages.size(); ++next) {
      if (pages[next - 1]["nextCursor"].as_text() == cursor) return pages[next];
    }
  }
  throw Error("bad-cursor", {}, fmt::format("no page has the cursor {}", quoted(cursor)),
              fmt::format("only the last {} long results are kept, so ask again with no cursor",
                          bounds::paged_results));
}

}  // namespace kithost::mcp
