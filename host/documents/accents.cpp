#include "documents/accents.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "documents/unicode.hpp"

namespace kithost {
namespace {

struct Composition {
  char16_t mark;
  char16_t base;
  char16_t whole;
};

// The player can link no Unicode library, and needs this for bundles that were unpacked on a Mac.
#include "documents/accent_table.inc"

/// Zero when the two do not join. Korean syllables follow a formula, and are in no table.
char32_t compose_pair(char32_t base, char32_t mark) {
  constexpr char32_t first_lead = 0x1100;
  constexpr char32_t first_vowel = 0x1161;
  constexpr char32_t no_tail = 0x11A7;
  constexpr char32_t first_syllable = 0xAC00;
  constexpr char32_t leads = 19;
  constexpr char32_t vowels = 21;
  constexpr char32_t tails = 28;
  if (base - first_lead < leads && mark - first_vowel < vowels)
    return first_syllable + ((base - first_lead) * vowels + mark - first_vowel) * tails;
  const char32_t syllable = base - first_syllable;
  if (syllable < leads * vowels * tails && syllable % tails == 0 && mark - no_tail - 1 < tails - 1)
    return base + mark - no_tail;

  using Pair = std::pair<char32_t, char32_t>;
  const auto pair_of = [](const Composition& each) { return Pair(each.mark, each.base); };
  const auto found = std::ranges::lower_bound(compositions, Pair(mark, base), {}, pair_of);
  return found != compositions.end() && pair_of(*found) == Pair(mark, base) ? found->whole : 0;
}

}  // namespace

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

std::string compose_accents(std::string_view text) {
  if (is_ascii(text)) return std::string(text);
  std::string composed;
  char32_t last = 0;
  std::size_t last_start = 0;
  for (std::size_t offset = 0; offset < text.size();) {
    const documents::Character next = documents::character_at(text, offset);
    if (const char32_t whole = compose_pair(last, next.code)) {
      composed.resize(last_start);
      documents::append_utf8(composed, whole);
      last = whole;
    } else {
      last_start = composed.size();
      composed += text.substr(offset, next.size);
      last = next.code;
    }
    offset += next.size;
  }
  return composed;
}

}  // namespace kithost
