// Warnings about misspelt names of clips, in sprites and archetypes.

#include <algorithm>

#include "compiler.hpp"

namespace kits::game_engine {
namespace {

/// The clip that would play by itself if `name` were spelt so. Empty if there is none.
std::string automatic_clip_like(std::string_view name, const Node& clips) {
  std::string meant;
  if (name.find_first_of("0123456789") != std::string_view::npos) return meant;
  for (const std::string_view stem : {"walk", "face"}) {
    Words lacking;
    for (const char* side : {"left", "right", "up", "down"}) {
      const std::string automatic = kh::format("{}-{}", stem, side);
      if (automatic == name) return {};
      if (!clips[automatic].exists()) lacking.push_back(automatic);
    }
    // "talk-up" is a clip of its own, unless it fills the only gap in the set.
    const bool has_stem =
        name.starts_with(stem) || name.starts_with(stem == "walk" ? "Walk" : "Face");
    for (const std::string& each : lacking) {
      if ((has_stem || lacking.size() == 1) && is_one_slip(name, each)) meant = each;
    }
  }
  return meant;
}

}  // namespace

void Compilation::check_clip_names() const {
  if (content.sprite_clips.empty()) return;
  std::set<std::string_view> drawn;
  for (const auto& [id, sprite] : game.documents_of("sprite").members()) {
    for (const std::string& name : content.sprite_clips.at(id.as_name())) drawn.insert(name);
    const auto clips = sprite["clips"].members();
    for (const auto& [key, clip] : clips) {
      const std::string_view name = key.as_text();
      const std::string meant = automatic_clip_like(name, sprite["clips"]);
      const auto is_copy = [&](const auto& each) {
        return each.second["sameAs"].as_text() == name;
      };
      if (meant.empty() || played_clips.contains("") || played_clips.contains(name) ||
          played_clips.contains(name.substr(0, name.rfind('-'))) ||
          sprite["defaultClip"].as_text() == name || std::ranges::any_of(clips, is_copy)) {
        continue;
      }
      game.warning(key, codes::unknown_name,
                   kh::format("the clip {:?} does not play by itself, and no rule plays it", name),
                   kh::format("did you mean {:?}?", meant));
    }
  }
  for (const auto& [id, archetype] : content.archetypes) {
    const Node& source = archetype.source;
    const auto own = content.sprite_clips.find(source["spriteRef"].as_name());
    // With an asset, the clips may be a model's.
    if (own == content.sprite_clips.end() || source["asset"].exists()) continue;
    const Node listed = source["clips"];
    for (std::size_t index = 0; index < listed.size(); ++index) {
      const Node name = listed.is_map() ? listed.key_at(index) : listed.at(index);
      if (drawn.contains(name.as_text())) continue;
      const auto meant = std::ranges::find_if(
          own->second, [&](const std::string& each) { return is_one_slip(name.as_text(), each); });
      if (meant == own->second.end()) continue;
      game.warning(name, codes::unknown_name,
                   kh::format("no sprite has the clip {:?}", name.as_text()),
                   kh::format("did you mean {:?}?", *meant));
    }
  }
}

}  // namespace kits::game_engine
