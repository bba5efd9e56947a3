#pragma once

#include <kithost/sdk/reflection.hpp>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cuts.hpp"
#include "kit.hpp"

namespace kits::presentation {

using kh::Node;
using kh::Value;
using Members = std::vector<std::pair<kh::Text, Value>>;
using Ids = std::set<std::string, std::less<>>;

/// content/sprites, as views take them.
struct Art {
  Node sprites;
  /// Those that other kits' documents and manifests name, which may turn up in any level.
  Ids roaming;
  Cuts cuts;

  static Art compile(const kh::Game& game);

  /// Reports a sprite that the game lacks.
  void check_sprite(const kh::Game& game, const Node& id) const;
  /// Has the scene load these sprites' images.
  void add_to_scene(const kh::Game& game, kh::Name scene, const Ids& ids) const;
};

inline Value either(const Value& given, const Value& otherwise) {
  return given.is_null() ? otherwise : given;
}

/// Leaves out the members that are null.
inline Node make_record(const kh::Context& context, Members members) {
  std::erase_if(members, [](const auto& member) { return member.second.is_null(); });
  return context.make_map(members);
}

/// Every text under this key, however deep, other than in a game's free-form `data`.
void gather_texts(const Node& node, std::string_view key, std::vector<Node>& found);

void load_with_scene(const kh::Game& game, kh::Name scene, const std::vector<Node>& assets);

/// Reports that `id` is not a key of `documents`.
void report_dangling(const kh::Game& game, const Node& id, const std::string& kind,
                     const Node& documents);

}  // namespace kits::presentation
