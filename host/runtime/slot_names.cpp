#include "runtime/slot_names.hpp"

#include <algorithm>
#include <charconv>

namespace kithost {

bool is_slot_name(std::string_view word) {
  constexpr std::size_t longest = 64;
  return !word.empty() && word.size() <= longest && word.front() != '-' &&
         std::ranges::all_of(word, [](char c) {
           return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
                  c == '_' || c == '-';
         });
}

std::string_view slot_part(std::string_view name) { return name.substr(0, name.find('@')); }

std::uint64_t number_part(std::string_view name) {
  constexpr std::size_t most_digits = 18;
  const std::string_view digits = name.substr(std::min(slot_part(name).size() + 1, name.size()));
  if (digits.size() > most_digits) return 0;
  std::uint64_t number = 0;
  const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), number).ptr;
  return end == digits.data() + digits.size() ? number : 0;
}

bool is_save_name(std::string_view word) {
  const std::string_view slot = slot_part(word);
  return is_slot_name(slot) && (slot.size() == word.size() || number_part(word) != 0);
}

}  // namespace kithost
