#include "mirror.hpp"

#include <algorithm>
#include <cstring>

namespace kits::game_engine {

std::optional<Mirror> Mirror::of(const kh::Context& context, const Signature& event) {
  const Node entry = event.manifest(context)["mirror"];
  if (!entry.is_map()) return std::nullopt;
  Mirror mirror;
  mirror.size_ = kh::to_size(event.record().record_size);
  mirror.first_ = event.field(entry["swap"].at(0).as_text());
  mirror.second_ = event.field(entry["swap"].at(1).as_text());
  for (const Node& name : entry["negate"].items())
    mirror.negated_.push_back(event.field(name.as_text()));
  return mirror;
}

void Mirror::reflect(const void* event, RecordBuffer& mirrored) const {
  std::memcpy(mirrored.bytes, event, size_);
  std::swap_ranges(mirrored.bytes + first_->offset,
                   mirrored.bytes + first_->offset + sizeof(kh_entity),
                   mirrored.bytes + second_->offset);
  for (const kh::FieldInfo* field : negated_) {
    double number = 0;
    std::memcpy(&number, mirrored.bytes + field->offset, sizeof number);
    number = 0 - number;  // Never a negative zero.
    std::memcpy(mirrored.bytes + field->offset, &number, sizeof number);
  }
}

}  // namespace kits::game_engine
