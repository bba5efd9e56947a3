#pragma once

#include "../signature.hpp"

namespace kits::game_engine {

/// How an event between two entities looks from its other side, as its manifest's `mirror` says.
class Mirror {
 public:
  /// None for an event that has only one side.
  static std::optional<Mirror> of(const kh::Context& context, const Signature& event);

  [[nodiscard]] bool swaps(const kh::FieldInfo* field) const {
    return field == first_ || field == second_;
  }
  void reflect(const void* event, RecordBuffer& mirrored) const;

 private:
  std::size_t size_ = 0;
  const kh::FieldInfo* first_ = nullptr;
  const kh::FieldInfo* second_ = nullptr;
  std::vector<const kh::FieldInfo*> negated_;
};

}  // namespace kits::game_engine
