#include "signature.hpp"

#include <algorithm>
#include <utility>

namespace kits::game_engine {

std::pair<std::string, std::string> lacks(const kh::Context& context, const Signature& owner,
                                          std::string_view word, const char* what) {
  const std::string message = kh::format("{} has no {} {:?}", owner.name(), what, word);
  for (const auto& [name, field] : owner.manifest(context)["fields"].members()) {
    if (field["renamedFrom"].is_text() && field["renamedFrom"].as_text() == word)
      return {message, kh::format("it was renamed to {:?}", name.as_text())};
  }
  return {message, hint_for(context, word, owner.field_names())};
}

bool holds_entities(const kh::FieldInfo& field) {
  if (field.type != KH_TYPE_LIST) return field.type == KH_TYPE_ENTITY;
  return std::ranges::any_of(field.item().fields(), holds_entities);
}

bool may_be_emitted(const kh::Context& context, const Signature& event) {
  return event.kit() != "host" && !event.manifest(context)["internal"].as_bool();
}

Words keys_of(const Node& map) {
  Words keys;
  for (const auto& [key, value] : map.members()) keys.emplace_back(key.as_text());
  return keys;
}

}  // namespace kits::game_engine
