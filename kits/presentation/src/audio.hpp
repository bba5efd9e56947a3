#pragma once

#include "art.hpp"

namespace kits::presentation {

/// content/sounds, as views take them.
Node read_sounds(const kh::Game& game);

/// Which music plays: that of the scenes, unless `play_music` or `stop_music` has replaced it.
class Soundtrack {
 public:
  static Soundtrack compile(const kh::Game& game);

  /// With no sound, the music is silence.
  void replace(const kh::World& world, kh::Name sound, double fade) const;
  void follow(const kh::World& world, const game_engine::SceneLeft& left) const;
  [[nodiscard]] Music playing(const kh::World& world) const;

 private:
  /// That of the topmost scene which has any.
  [[nodiscard]] Music find_scene_music(const kh::World& world) const;

  std::map<kh::Name, Music> by_scene_;
};

}  // namespace kits::presentation
