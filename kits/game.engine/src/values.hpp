#pragma once

#include <kithost/sdk/reflection.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kit.hpp"

/// Values as the rule language sees them. Nothing counts as 0 or false, and a name as its text.
namespace kits::game_engine {

using kh::Entity;
using kh::Name;
using kh::Node;
using kh::Value;
using Words = std::vector<std::string>;

inline Name name_for(std::string_view text) {
  return Name::from_hash(kh_hash_name({text.data(), text.size()}));
}

/// Whether every path that begins with this word means something already.
inline bool is_reserved_root(std::string_view word) {
  return word == "self" || word == "world" || word == "actor" || word == "event";
}
inline bool would_be_misread(std::string_view name) {
  return name.find_first_of("./") != std::string_view::npos || is_reserved_root(name);
}

inline bool is_wordy(const Value& value) { return value.is_text() || value.is_name(); }
/// An entity that has been kept in a document is a number.
inline bool is_handle(const Value& value) { return value.is_entity() || value.is_integer(); }
/// Empty for what is neither text nor a name.
std::string_view text_of(const kh::Context& context, const Value& value);
/// A copy that no later write to the state can change or free.
inline Value lasting(const kh::Context& context, const Value& value) {
  return value.is_text() || value.is_list() || value.is_map() ? context.keep(value) : value;
}
bool is_truthy(const Value& value);
/// An entity also equals its handle and its name.
bool are_equal(const kh::World& world, const Value& left, const Value& right);
/// Equal for equal values, in every process.
std::int64_t digest(const kh::Context& context, const Value& value);
/// The two steps of `digest`.
std::string text_to_digest(const kh::Context& context, const Value& value);
std::int64_t digest_of_text(std::string_view text);

/// As YAML would have it. Given a world, an entity is shown by its name.
std::string show(const kh::Context& context, const Value& value, const kh::World* world = nullptr);
/// `did you mean "x"?`, or else the candidates if they are few, or nothing.
std::string hint_for(const kh::Context& context, std::string_view word, const Words& candidates);
/// `did you mean "x"?`, only if a candidate is a near miss.
std::optional<std::string> near_miss_hint(const kh::Context& context, std::string_view word,
                                          const Words& candidates);
/// Whether they differ by at most one letter or one swap, apart from case, `-` and `_`. This is
/// stricter than a near miss, for a name that the author is free to invent.
bool is_one_slip(std::string_view word, std::string_view meant);
std::string with_hint(const std::string& message, const std::string& hint);

/// Why the latest call was misuse, without the name of the host's function.
std::string reason_for_misuse(const kh::Context& context);

Words split_path(std::string_view path);
/// Whether `path` is `prefix`, or lies inside it.
bool lies_under(std::string_view path, std::string_view prefix);
/// The config of the kit or plugin that a path's parts begin with, and how many parts its id takes.
/// That is zero if there is none.
std::pair<Node, std::size_t> find_config(const kh::Context& game,
                                         std::span<const std::string> parts);
/// None for a text that is no path.
std::optional<kh::Path> try_path(const kh::Context& context, std::string_view text);

}  // namespace kits::game_engine
