#pragma once

#include <array>
#include <map>
#include <utility>
#include <vector>

#include "documents/value.hpp"
#include "store/store.hpp"

namespace kithost {

/// What only some entities have. It lies outside the tables, so it changes no query's order.
struct Detail {
  kh_entity entity = 0;
  kh_name name = 0;
  kh_entity parent = 0;
  kh_entity first_child = 0;
  kh_entity last_child = 0;
  kh_entity previous_sibling = 0;
  kh_entity next_sibling = 0;
  Value fields = Value::map();  ///< Free-form.

  [[nodiscard]] bool is_blank() const {
    return name == 0 && parent == 0 && first_child == 0 && fields.members().empty();
  }
};

/// Names, parents and free-form fields. Entities passed in are alive.
class Details {
 public:
  /// A name, and the entity of the scene in which it is unique.
  using NameKey = std::pair<kh_name, kh_entity>;

  [[nodiscard]] const Detail* find(kh_entity entity) const {
    const std::uint32_t index = index_of(entity);
    return index < places_.size() && places_[index] != 0 ? &pool_[places_[index] - 1] : nullptr;
  }
  [[nodiscard]] Detail* find(kh_entity entity) {
    return const_cast<Detail*>(std::as_const(*this).find(entity));
  }
  /// Makes it if need be, which may move the others.
  Detail& at(kh_entity entity);

  [[nodiscard]] const std::map<NameKey, kh_entity>& named() const { return named_; }
  /// No more entities than this have the name. It is far quicker than a look in `named`.
  [[nodiscard]] std::uint32_t most_named(kh_name name) const {
    return name_counts_[name % name_counts_.size()];
  }
  /// The name must be free in that scene. Zero removes it.
  void set_name(kh_entity entity, kh_entity scene, kh_name name);
  /// Zero detaches it.
  void set_parent(kh_entity entity, kh_entity parent);
  /// For an entity that dies. Its children must have gone.
  void erase(kh_entity entity, kh_entity scene);

  /// The entity and its descendants, parents first.
  void list_family(kh_entity entity, std::vector<kh_entity>& family) const;

  /// Visits those that are not blank, in an order that follows from the handles alone.
  template <class Visit>
  void each(Visit visit) const {
    for (const std::uint32_t place : places_) {
      if (place != 0 && !pool_[place - 1].is_blank()) visit(pool_[place - 1]);
    }
  }

  [[nodiscard]] std::size_t bytes() const;

 private:
  std::vector<std::uint32_t> places_;  ///< By entity index: one more than its place in the pool.
  std::vector<Detail> pool_;
  std::map<NameKey, kh_entity> named_;
  std::array<std::uint32_t, 256> name_counts_{};  ///< By the name's last byte.
};

}  // namespace kithost
