#include "store/details.hpp"

#include "store/values.hpp"

namespace kithost {

Detail& Details::at(kh_entity entity) {
  const std::uint32_t index = index_of(entity);
  if (index >= places_.size()) places_.resize(index + 1);
  if (places_[index] == 0) {
    pool_.emplace_back().entity = entity;
    places_[index] = static_cast<std::uint32_t>(pool_.size());
  }
  return pool_[places_[index] - 1];
}

void Details::set_name(kh_entity entity, kh_entity scene, kh_name name) {
  Detail& detail = at(entity);
  if (detail.name != 0 && named_.erase({detail.name, scene}) != 0)
    --name_counts_[detail.name % name_counts_.size()];
  detail.name = name;
  if (name != 0 && named_.emplace(NameKey{name, scene}, entity).second)
    ++name_counts_[name % name_counts_.size()];
}

void Details::set_parent(kh_entity entity, kh_entity parent) {
  if (parent != 0) at(parent);  // Made first, so that nothing moves below.
  Detail& child = at(entity);
  if (child.parent != 0) {
    Detail& old = at(child.parent);
    const kh_entity before = std::exchange(child.previous_sibling, 0);
    const kh_entity after = std::exchange(child.next_sibling, 0);
    (before != 0 ? at(before).next_sibling : old.first_child) = after;
    (after != 0 ? at(after).previous_sibling : old.last_child) = before;
  }
  child.parent = parent;
  if (parent == 0) return;
  Detail& adopter = at(parent);
  child.previous_sibling = std::exchange(adopter.last_child, entity);
  (child.previous_sibling != 0 ? at(child.previous_sibling).next_sibling : adopter.first_child) =
      entity;
}

void Details::erase(kh_entity entity, kh_entity scene) {
  set_name(entity, scene, 0);
  set_parent(entity, 0);
  const std::uint32_t place = std::exchange(places_[index_of(entity)], 0);
  if (place != pool_.size()) {
    pool_[place - 1] = std::move(pool_.back());
    places_[index_of(pool_[place - 1].entity)] = place;
  }
  pool_.pop_back();
}

void Details::list_family(kh_entity entity, std::vector<kh_entity>& family) const {
  family.assign(1, entity);
  for (std::size_t next = 0; next < family.size(); ++next) {
    const Detail* detail = find(family[next]);
    for (kh_entity child = detail != nullptr ? detail->first_child : 0; child != 0;
         child = find(child)->next_sibling) {
      family.push_back(child);
    }
  }
}

std::size_t Details::bytes() const {
  constexpr std::size_t name_entry_bytes = 64;
  std::size_t total = places_.size() * sizeof(std::uint32_t) + named_.size() * name_entry_bytes;
  for (const Detail& detail : pool_) total += sizeof(Detail) + bytes_of(detail.fields);
  return total;
}

}  // namespace kithost
