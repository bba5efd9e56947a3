#include "locale.hpp"

#include <algorithm>
#include <kithost/sdk/format.hpp>

namespace kits::game_engine {
namespace {

// `tags` has a space on each side of each tag.
struct PluralRow {
  const char* tags;
  const char* conditions;
};
struct NumberRow {
  const char* tags;
  NumberStyle style;
};
struct TagRow {
  const char* tags;
  const char* value;
};

#include "cldr_tables.inc"

template <class Row, std::size_t Size>
const Row* find_row(const std::array<Row, Size>& rows, const std::string& tag) {
  if (tag.find(' ') != std::string::npos) return nullptr;
  const std::string word = kh::format(" {} ", tag);
  for (const Row& row : rows) {
    if (std::string_view(row.tags).find(word) != std::string_view::npos) return &row;
  }
  return nullptr;
}

/// Takes what comes before the first separator off the text, and that separator too.
std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

/// A longer number keeps its last digits and stays large, which is all that a rule asks of it.
std::uint64_t value_of_digits(std::string_view digits) {
  constexpr std::size_t most = 18;
  std::uint64_t value = digits.size() > most ? 1 : 0;
  for (const char digit : digits.substr(digits.size() - std::min(digits.size(), most)))
    value = value * 10 + static_cast<std::uint64_t>(digit - '0');
  return value;
}

std::string_view without_last_zeros(std::string_view digits) {
  return digits.substr(0, digits.find_last_not_of('0') + 1);
}

/// Such as `n%100!11-19,71`, for CLDR's `n % 100 != 11..19, 71`.
bool relation_holds(std::string_view relation, const Digits& number) {
  const char operand = relation[0];
  const std::string_view significant = without_last_zeros(number.fraction);
  std::uint64_t value = operand == 'v'   ? number.fraction.size()
                        : operand == 'f' ? value_of_digits(number.fraction)
                        : operand == 't' ? value_of_digits(significant)
                                         : value_of_digits(number.whole);
  const std::size_t sign = relation.find_first_of("=!");
  if (const std::uint64_t divisor = sign > 1 ? value_of_digits(relation.substr(2, sign - 2)) : 0)
    value %= divisor;
  bool is_listed = false;
  for (std::string_view ranges = relation.substr(sign + 1); !ranges.empty();) {
    std::string_view last = take_until(ranges, ',');
    const std::string_view first = take_until(last, '-');
    is_listed |=
        value >= value_of_digits(first) && value <= value_of_digits(last.empty() ? first : last);
  }
  // A range lists only integers, so n with a fraction is in none.
  if (operand == 'n' && !significant.empty()) is_listed = false;
  return is_listed == (relation[sign] == '=');
}

bool condition_holds(std::string_view condition, const Digits& number) {
  while (!condition.empty()) {
    std::string_view relations = take_until(condition, '|');
    bool all_hold = true;
    while (all_hold && !relations.empty())
      all_hold = relation_holds(take_until(relations, '&'), number);
    if (all_hold) return true;
  }
  return false;
}

void append_utf8(std::string& text, char32_t code) {
  const int trailing = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  const char32_t lead = trailing == 0 ? 0 : 0xFF80U >> trailing;
  text += static_cast<char>(lead | code >> (6 * trailing));
  for (int rest = trailing - 1; rest >= 0; --rest)
    text += static_cast<char>(0x80U | (code >> (6 * rest) & 0x3FU));
}

}  // namespace

std::string normalise_tag(std::string_view tag) {
  std::string normal(tag);
  for (char& each : normal) {
    if (each == '_') each = '-';
    if (each >= 'A' && each <= 'Z') each = static_cast<char>(each - 'A' + 'a');
  }
  return normal;
}

std::vector<std::string> tag_lineage(std::string_view tag) {
  const std::string normal = normalise_tag(tag);
  std::string_view rest = normal;
  const std::string language(take_until(rest, '-'));
  std::string script(base_language(rest).size() == 4 ? take_until(rest, '-') : "");
  const std::string region = rest.empty() ? "" : "-" + std::string(take_until(rest, '-'));
  const std::string regional = language + region;
  const TagRow* usual = find_row(script_rows, regional);
  if (usual == nullptr) usual = find_row(script_rows, language);
  const bool is_usual = script.empty() || (usual != nullptr && script == usual->value);
  if (script.empty() && usual != nullptr) script = usual->value;

  std::vector<std::string> lineage;
  const auto add = [&](const std::string& each) {
    const TagRow* parent = find_row(parent_rows, each);
    for (const std::string& next : {each, parent != nullptr ? parent->value : each}) {
      if (std::ranges::find(lineage, next) == lineage.end()) lineage.push_back(next);
    }
  };
  add(normal);
  if (!script.empty()) add(language + "-" + script + region);
  if (is_usual && !region.empty()) add(regional);
  if (!script.empty()) add(language + "-" + script);
  add(language);
  return lineage;
}

Digits Digits::round(std::string_view number, std::optional<std::size_t> decimals) {
  const bool has_minus = number.starts_with('-');
  number.remove_prefix(has_minus ? 1 : 0);
  const std::size_t kept = decimals.value_or(3);
  std::string all(take_until(number, '.'));
  all.append(number.substr(0, kept)).append(kept - std::min(kept, number.size()), '0');
  if (number.size() > kept && number[kept] >= '5') {
    std::size_t at = all.size();
    while (at > 0 && all[at - 1] == '9') all[--at] = '0';
    if (at == 0) {
      all.insert(0, "1");
    } else {
      ++all[at - 1];
    }
  }
  Digits digits{has_minus && !without_last_zeros(all).empty(), all.substr(0, all.size() - kept),
                all.substr(all.size() - kept)};
  if (!decimals) digits.fraction.resize(without_last_zeros(digits.fraction).size());
  return digits;
}

PluralRules::PluralRules(std::string_view tag) {
  // Unlike number styles, these pass only from a tag to those that begin with it.
  const std::string normal = normalise_tag(tag);
  const PluralRow* row = find_row(plural_rows, normal);
  if (row == nullptr) row = find_row(plural_rows, std::string(base_language(normal)));
  is_known_ = row != nullptr;
  if (is_known_) conditions_ = row->conditions;
}

bool PluralRules::has(std::string_view category) const {
  std::string_view rest = conditions_;
  for (const std::string_view each : plural_categories) {
    if (!take_until(rest, ';').empty() && each == category) return true;
  }
  return category == plural_categories.back();
}

std::string_view PluralRules::category_of(const Digits& number) const {
  std::string_view rest = conditions_;
  for (const std::string_view category : plural_categories) {
    if (condition_holds(take_until(rest, ';'), number)) return category;
  }
  return plural_categories.back();
}

NumberStyle NumberStyle::of(std::string_view tag) {
  for (const std::string& each : tag_lineage(tag)) {
    if (const NumberRow* row = find_row(number_rows, each)) return row->style;
  }
  return number_rows.front().style;
}

std::string NumberStyle::write(const Digits& number) const {
  std::string text = number.is_negative ? minus : "";
  const auto append_digit = [&](char digit) {
    append_utf8(text, zero + static_cast<char32_t>(digit - '0'));
  };
  std::size_t left = number.whole.size();
  const bool is_grouped = left >= std::size_t{last_group} + least_digits;
  for (const char digit : number.whole) {
    append_digit(digit);
    --left;
    if (is_grouped && left >= last_group && (left - last_group) % other_groups == 0) text += group;
  }
  if (!number.fraction.empty()) text += decimal;
  for (const char digit : number.fraction) append_digit(digit);
  return text;
}

}  // namespace kits::game_engine
