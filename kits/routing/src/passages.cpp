#include "passages.hpp"

#include <algorithm>
#include <string>

namespace kits::routing {
namespace {

/// None when the place is faulty, which is reported.
kh::Name scene_of_place(const kh::Game& game, const kh::Node& place,
                        const std::vector<kh::Name>& scenes) {
  const std::string_view text = place.as_text();
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos || slash == 0 || slash + 1 == text.size()) {
    game.error(place, codes::bad_passage,
               kh::format("{:?} does not name a scene and a place", text),
               "write SCENE/NAME, where NAME is one of that scene's entries or zones");
    return {};
  }
  const kh::Name scene = game.name(text.substr(0, slash));
  if (std::ranges::find(scenes, scene) != scenes.end()) return scene;
  game.error(place, codes::unknown_scene, game.format("there is no scene {:?}", scene),
             game.suggest(scene, scenes));
  return {};
}

}  // namespace

Passages Passages::compile(const kh::Game& game) {
  Passages passages;
  const auto documents = game.documents<PassagesContent>();
  if (documents.empty()) return passages;
  std::vector<kh::Name> scenes;
  for (const auto& scene : game.documents<game_engine::SceneContent>()) scenes.push_back(scene.key);

  for (const auto& [key, ends] : documents.front().source.members()) {
    if (!ends.is_list()) continue;  // The document's own id.
    const kh::Node one = ends.at(0);
    const kh::Node other = ends.at(1);
    const kh::Name from = scene_of_place(game, one, scenes);
    const kh::Name to = scene_of_place(game, other, scenes);
    if (!from || !to) continue;
    if (from == to) {
      game.error(other, codes::bad_passage, game.format("both ends of this passage are in {}", to),
                 "a passage joins two scenes");
      continue;
    }
    passages.all.push_back({key.as_name(), from, to, one.as_text(), other.as_text(), one});
    passages.all.push_back({key.as_name(), to, from, other.as_text(), one.as_text(), other});
  }
  return passages;
}

const Passage* Passages::find(kh::Name id, kh::Name from) const {
  const auto found = std::ranges::find_if(
      all, [&](const Passage& each) { return each.id == id && each.from == from; });
  return found == all.end() ? nullptr : &*found;
}

const Passage* Passages::towards(kh::Name from, kh::Name to) const {
  struct Reached {
    kh::Name scene;
    const Passage* first;
  };
  std::vector<Reached> reached{{from, nullptr}};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const Reached here = reached[next];
    if (here.scene == to) return here.first;
    for (const Passage& passage : all) {
      if (passage.from != here.scene) continue;
      if (std::ranges::find(reached, passage.to, &Reached::scene) != reached.end()) continue;
      reached.push_back({passage.to, here.first != nullptr ? here.first : &passage});
    }
  }
  return nullptr;
}

}  // namespace kits::routing
