#include "view/name_budget.hpp"

#include "view/bounds.hpp"

namespace kithost {
namespace {

using Words = std::set<std::string_view>;

// A kit may make a name of any key or text in a free-form value.
void add_all_words(const Value& value, Words& words) {
  if (value.is_text()) words.insert(value.as_text());
  for (const Value& item : value.items()) add_all_words(item, words);
  for (const Member& member : value.members()) {
    words.insert(member.key);
    add_all_words(member.value, words);
  }
}

void add_names(const RecordType& record, const Value& value, Words& words) {
  for (const Field& field : record.fields()) {
    const Value& cell = record.is_scalar() ? value : value[field.name];
    const bool is_free = field.refers_to.empty() && field.choices.empty();
    if (field.type == KH_TYPE_VALUE || (field.type == KH_TYPE_NAME && is_free))
      add_all_words(cell, words);
    if (!field.item) continue;
    for (const Value& item : cell.items()) add_names(*field.item, item, words);
  }
}

}  // namespace

bool NameBudget::admit(const std::string& sender, const Declaration& verb, const Value& args) {
  Words words;
  add_names(*verb.record, args, words);
  std::erase_if(words, [this](std::string_view word) { return known_.contains(word); });
  std::size_t total = spent_[sender];
  for (const std::string_view word : words) total += word.size() + view_bounds::name_overhead;
  if (total > view_bounds::name_bytes) return false;
  spent_[sender] = total;
  for (const std::string_view word : words) known_.emplace(word);
  return true;
}

}  // namespace kithost
