#pragma once

#include "content.hpp"
#include "places.hpp"
#include "tile_masks.hpp"

namespace kits::effects {

class Effects final : public Kit<Content> {
 public:
  // tweens.cpp
  kh::Result<> set_appearance(const SetAppearance& args, const kh::Call& call);
  kh::Result<> tween(const Tween& args, const kh::Call& call);
  void stop_tweens(const StopTweens& args, const kh::Call& call);
  kh::Result<> flash(const Flash& args, const kh::Call& call);

  // effects.cpp
  kh::Result<> float_text(const FloatText& args, const kh::Call& call);
  kh::Result<> burst(const Burst& args, const kh::Call& call);
  kh::Result<> set_emitter(const SetEmitter& args, const kh::Call& call);
  [[nodiscard]] kh::Replied get_particles() const;

  // screen.cpp
  kh::Result<> set_camera(const SetCamera& args, const kh::Call& call);
  kh::Result<> reset_camera(const ResetCamera& args, const kh::Call& call);
  kh::Result<> shake(const Shake& args);
  void fade_out(const FadeOut& args);
  void fade_in(const FadeIn& args);
  void on(const game_engine::SceneLeft& left);
  [[nodiscard]] kh::Replied get_framing(const GetFraming& args) const;
  [[nodiscard]] GetScreenResult get_screen() const;

  // shapes.cpp
  kh::Result<> show_shape(const ShowShape& args, const kh::Call& call);
  kh::Result<> hide_shape(const HideShape& args, const kh::Call& call);

  // fog.cpp
  kh::Result<> set_fog(const SetFog& args, const kh::Call& call);
  kh::Result<> reveal(const Reveal& args, const kh::Call& call);
  kh::Result<> conceal(const Conceal& args, const kh::Call& call);
  [[nodiscard]] kh::Result<bool> is_explored(const IsExplored& args, const kh::Call& call) const;
  [[nodiscard]] kh::Result<bool> in_sight(const InSight& args, const kh::Call& call) const;
  void explore();
  [[nodiscard]] kh::Replied get_overlay(const GetOverlay& args, const kh::Call& call) const;

 private:
  /// The loaded scene of this id, or with none the one that `self` is in.
  [[nodiscard]] kh::Result<kh::Entity> find_scene(kh::Name id, kh::Entity self) const;
  /// As `find_place`, but the page still knows where an entity was when it was despawned.
  [[nodiscard]] kh::Result<Place> find_last_place(kh::Entity target, const kh::Value& at) const;
  [[nodiscard]] kh::Node shapes_seen(kh::Entity scene, kh::Name viewer) const;

  [[nodiscard]] bool has_fog(kh::Entity scene) const;
  [[nodiscard]] TileMask tiles_in_sight(kh::Entity scene, kh::Name viewer) const;
  [[nodiscard]] bool sees(const Place& place, kh::Name viewer) const;
  [[nodiscard]] kh::Node fog_seen(kh::Entity scene, kh::Name viewer) const;
};

}  // namespace kits::effects
