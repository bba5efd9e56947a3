#pragma once

#include <string>
#include <utility>

#include "values.hpp"

namespace kits::game_engine {

using kh::RecordBuffer;
using kh::Signature;

/// `NAME has no field "x"`, and a hint.
std::pair<std::string, std::string> lacks(const kh::Context& context, const Signature& owner,
                                          std::string_view word, const char* what = "field");

/// Whether it is an entity, or a list with entities in it.
bool holds_entities(const kh::FieldInfo& field);

/// Whether it is neither the host's nor internal to a kit.
bool may_be_emitted(const kh::Context& context, const Signature& event);

Words keys_of(const Node& map);

}  // namespace kits::game_engine
