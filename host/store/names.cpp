#include "store/names.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "documents/documents.hpp"
#include "manifest/strings.hpp"
#include "store/misuse.hpp"

namespace kithost {

Names::Names(const Names* base) : base_(base), slots_(16) { add(0, ""); }

std::size_t Names::slot_of(kh_name name) const {
  const std::size_t mask = slots_.size() - 1;
  // FNV-1a mixes its high bits better than its low ones.
  std::size_t index = static_cast<std::size_t>(name ^ (name >> 32)) & mask;
  while (slots_[index].number != 0 && slots_[index].name != name) index = (index + 1) & mask;
  return index;
}

void Names::make_room(std::size_t count) {
  if (2 * count <= slots_.size()) return;
  for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(std::bit_ceil(2 * count)))) {
    if (slot.number != 0) slots_[slot_of(slot.name)] = slot;
  }
}

void Names::add(kh_name name, std::string_view text) {
  make_room(texts_.size() + 1);
  texts_.emplace_back(text);
  slots_[slot_of(name)] = {name, texts_.size()};
}

kh_name Names::intern(std::string_view text) {
  const kh_name name = hash_name(text);
  if (const std::string* known = find(name)) {
    if (*known != text) {
      misuse("the names {} and {} have the same hash; rename one", quoted(*known), quoted(text));
    }
    return name;
  }
  if (!is_utf8(text)) misuse("a name must be UTF-8");
  add(name, text);
  return name;
}

const std::string* Names::find(kh_name name) const {
  if (const std::string* known = base_ != nullptr ? base_->find(name) : nullptr) return known;
  const std::size_t number = slots_[slot_of(name)].number;
  return number != 0 ? &texts_[number - 1] : nullptr;
}

std::string Names::text(kh_name name) const {
  const std::string* known = find(name);
  return known != nullptr ? *known : fmt::format("#{:016x}", name);
}

void Names::merge(const Names& other) {
  // Room first. Names that arrive in slot order would otherwise crowd a smaller table.
  make_room(std::max(texts_.size(), other.texts_.size()));
  for (const Slot& slot : other.slots_) {
    if (slot.number != 0 && slots_[slot_of(slot.name)].number == 0)
      add(slot.name, other.texts_[slot.number - 1]);
  }
}

}  // namespace kithost
