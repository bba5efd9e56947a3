#include "audio.hpp"

namespace kits::presentation {
namespace {

/// Null unless the sound comes in several formats. A view that no scene has told of the files needs
/// this to choose among them.
Value list_formats(const kh::Game& game, std::string_view asset) {
  std::vector<Value> files;
  for (const char* extension : {".ogg", ".oga", ".opus", ".m4a", ".mp3", ".flac", ".wav"}) {
    const std::string file = std::string(asset) + extension;
    if (game.has_asset(file)) files.push_back(game.keep(file));
  }
  return files.size() > 1 ? Value(game.make_list(files)) : Value();
}

Node read_sound(const kh::Game& game, const Node& sound) {
  const Node file = sound["src"];
  Members made{{"gain", either(sound["gain"], file.is_text() ? 1.0 : 0.3)},
               {"pitch", sound["pitch"]},
               {"pitchVariation", sound["pitchVariation"]}};
  if (file.is_text()) {
    made.emplace_back("src", file);
    made.emplace_back("files", list_formats(game, file.as_text()));
  } else {
    for (const char* key : {"wave", "frequency", "duration", "slide"})
      made.emplace_back(key, sound[key]);
  }
  return make_record(game, made);
}

}  // namespace

Node read_sounds(const kh::Game& game) {
  Members sounds;
  for (const auto& [id, source] : game.documents_of("presentation.sound").members())
    sounds.emplace_back(id.as_text(), read_sound(game, source));
  return game.make_map(sounds);
}

Soundtrack Soundtrack::compile(const kh::Game& game) {
  Soundtrack soundtrack;
  for (const auto& [id, scene] : game.documents_of("game.engine.scene").members()) {
    const Node given = scene["music"];
    if (given.is_null()) continue;
    Music& music = soundtrack.by_scene_[id.as_name()];
    music.scene = id.as_name();
    music.sound = (given.is_map() ? given["sound"] : given).as_name();
    music.fade = either(given["fade"], music.fade).as_real();
  }
  return soundtrack;
}

void Soundtrack::replace(const kh::World& world, kh::Name sound, double fade) const {
  world.add(kh::world_entity,
            Music{.sound = sound, .fade = fade, .scene = find_scene_music(world).scene});
}

void Soundtrack::follow(const kh::World& world, const game_engine::SceneLeft& left) const {
  const std::optional<Music> chosen = world.find<Music>(kh::world_entity);
  if (!chosen || !by_scene_.contains(left.to)) return;
  // Closing a pushed menu also leaves a scene, but play goes on where it was.
  const auto flow = world.find<game_engine::SceneFlow>(kh::world_entity);
  if (left.scene == chosen->scene || (flow && left.scene == flow->scene))
    world.remove<Music>(kh::world_entity);
}

Music Soundtrack::playing(const kh::World& world) const {
  const Music usual = find_scene_music(world);
  const std::optional<Music> chosen = world.find<Music>(kh::world_entity);
  return chosen && (!usual.scene || usual.scene == chosen->scene) ? *chosen : usual;
}

Music Soundtrack::find_scene_music(const kh::World& world) const {
  Music found;
  for (const kh::Entity scene : world.scene_stack()) {
    const auto music = by_scene_.find(world.scene_info(scene).value_or(kh::SceneInfo()).id);
    const auto state = world.find<game_engine::SceneState>(scene);
    if (music != by_scene_.end() && !(state && state->held)) found = music->second;
  }
  return found;
}

}  // namespace kits::presentation
