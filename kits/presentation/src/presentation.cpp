#include <algorithm>
#include <cmath>

#include "audio.hpp"
#include "options.hpp"
#include "panel_walk.hpp"
#include "theme.hpp"

namespace kits::presentation {
namespace {

/// Holds a flag up for as long as it lives.
class Busy {
 public:
  explicit Busy(bool& flag) : flag_(flag), before_(std::exchange(flag, true)) {}
  Busy(const Busy&) = delete;
  Busy& operator=(const Busy&) = delete;
  ~Busy() { flag_ = before_; }

 private:
  bool& flag_;
  bool before_;
};

void declare_volume(const kh::Game& game, const char* name, double usual) {
  const Node schema =
      game.make_map({{"type", "number"}, {"minimum", 0}, {"maximum", 1}, {"default", usual}});
  game.declare_setting(name, schema);
}

}  // namespace

struct Content {
  Art art;
  Panels panels;
  Node sounds;
  Soundtrack soundtrack;
  Node theme;
  Node settings;  ///< The game's own, as it declares them.
};

class Presentation final : public Kit<Content> {
 public:
  static Content compile(const kh::Game& game) {
    declare_volume(game, "volume", 0.8);
    declare_volume(game, "musicVolume", 1);
    Art art = Art::compile(game);
    const Node theme = read_theme(game, art.cuts);
    Panels panels = Panels::compile(game, art);
    return {std::move(art),
            std::move(panels),
            read_sounds(game),
            Soundtrack::compile(game),
            theme,
            game.documents_of("game.engine.settings").at(0)};
  }

  void play_sound(const PlaySound& args, const kh::Call& call) {
    world.emit(SoundPlay{
        .sound = args.sound, .actor = call.actor, .pitch = args.pitch, .gain = args.gain});
  }

  void play_music(const PlayMusic& args) {
    if (args.sound) {
      shared().soundtrack.replace(world, args.sound, args.fade);
    } else {
      world.remove<Music>(kh::world_entity);
    }
  }

  void stop_music(const StopMusic& args) { shared().soundtrack.replace(world, {}, args.fade); }

  void on(const game_engine::SceneLeft& left) { shared().soundtrack.follow(world, left); }

  void set_sprite(const SetSprite& args) {
    if (!world.alive(args.target)) return;
    if (world.find<Look>(args.target).value_or(Look{}).sprite == args.sprite) return;
    if (args.sprite) {
      world.add(args.target, Look{.sprite = args.sprite});
    } else {
      world.remove<Look>(args.target);
    }
    world.emit(SpriteChange{.entity = args.target, .sprite = args.sprite});
  }

  kh::Result<kh::Replied> press_button(const PressButton& args, const kh::Call& call) {
    return press<PressButton>(args.panel, args.key.view(), world.node(args.value), call);
  }

  kh::Result<kh::Replied> leave_panel(const LeavePanel& args, const kh::Call& call) {
    return press<LeavePanel>(args.panel, std::nullopt, {}, call);
  }

  void show_options(const ShowOptions& /*args*/, const kh::Call& call) {
    world.emit(OptionsRequest{.to = call.actor, .controls = false});
  }

  void show_controls(const ShowControls& /*args*/, const kh::Call& call) {
    world.emit(OptionsRequest{.to = call.actor, .controls = true});
  }

  [[nodiscard]] kh::Replied get_options() const {
    return world.reply<GetOptions>(describe_options(world, shared().settings));
  }

  bool in_modal_panel(const InModalPanel& /*args*/, const kh::Call& call) {
    if (is_walking_) return false;
    const Busy walking(is_walking_);
    return std::ranges::any_of(offered(), [&](const Offer& each) { return covers(each, call); });
  }

  kh::Replied get_panels(const GetPanels& /*args*/, const kh::Call& call) {
    std::vector<Value> shown;
    const std::vector<Offer> offers = is_walking_ ? std::vector<Offer>() : offered();
    const Busy walking(is_walking_);
    for (const Offer& each : offers) {
      PanelWalk walk(world, *each.panel, call.actor, PanelWalk::Aim::show);
      if (walk.open()) shown.push_back(walk.show(each.is_live));
    }
    return world.reply<GetPanels>(world.make_list(shown));
  }

  [[nodiscard]] kh::Replied get_sprites() const {
    return world.reply<GetSprites>(shared().art.sprites);
  }

  [[nodiscard]] kh::Replied get_sounds() const { return world.reply<GetSounds>(shared().sounds); }

  [[nodiscard]] kh::Replied get_theme() const { return world.reply<GetTheme>(shared().theme); }

  [[nodiscard]] bool check_images(const CheckImages& args) const {
    return shared().art.cuts.check_against(world, world.node(args.sizes));
  }

  [[nodiscard]] GetMusicResult get_music() const {
    const Music music = shared().soundtrack.playing(world);
    return {music.sound, music.fade, volume("musicVolume")};
  }

  [[nodiscard]] GetCameraResult get_camera() const {
    return {config().tilesAcross, static_cast<std::int32_t>(config().tileSize), config().lookAhead};
  }

  [[nodiscard]] double get_volume() const { return volume("volume"); }

 private:
  // A game may have declared the setting itself, with other bounds.
  [[nodiscard]] double volume(const char* setting) const {
    return std::clamp(world.setting(setting).as_real(), 0.0, 1.0);
  }

  /// A panel of a visible scene, which is shown if its `if` holds.
  struct Offer {
    const Panel* panel;
    bool is_live;  ///< False while its scene is paused beneath another.
  };

  /// Lowest first. A panel that two scenes list goes with the higher.
  [[nodiscard]] std::vector<Offer> offered() const {
    const Panels& panels = shared().panels;
    std::vector<Offer> offers;
    if (panels.all.empty()) return offers;
    const auto add = [&](const Panels::Stack& stack, bool is_live) {
      for (const std::size_t each : stack) {
        const Panel* panel = &panels.all[each];
        std::erase_if(offers, [&](const Offer& other) { return other.panel == panel; });
        offers.push_back({panel, is_live});
      }
    };
    if (panels.scenes.empty()) add(panels.hud, true);

    const kh::Name level = world.find<game_engine::SceneFlow>(kh::world_entity)
                               .value_or(game_engine::SceneFlow{})
                               .level;
    std::vector<kh::SceneInfo> visible;
    for (const kh::Entity scene : world.scene_stack()) {
      const auto info = world.scene_info(scene);
      if (info && info->visible && panels.scenes.contains(info->id)) visible.push_back(*info);
    }
    for (const kh::SceneInfo& scene : visible) {
      const Panels::Screen& screen = panels.scenes.at(scene.id);
      add(scene.id == level ? screen.with_hud : screen.own,
          scene.state == kh::SceneState::running || &scene == &visible.back());
    }
    return offers;
  }

  [[nodiscard]] bool covers(const Offer& offer, const kh::Call& call) const {
    return offer.is_live && offer.panel->is_modal &&
           PanelWalk(world, *offer.panel, call.actor, PanelWalk::Aim::press).open();
  }

  /// With no key, the panel's `back`.
  kh::Result<PanelWalk::Button> reach(kh::Name panel, std::optional<std::string_view> key,
                                      const kh::Call& call) {
    const Busy walking(is_walking_);
    const std::string name = world.format("the panel {:?}", panel);
    const std::vector<Offer> offers = offered();
    const auto offer =
        std::ranges::find(offers, panel, [](const Offer& each) { return each.panel->id; });
    if (offer == offers.end())
      return kh::refuse(refusals::not_shown, kh::format("{} is not shown", name));
    PanelWalk walk(world, *offer->panel, call.actor, PanelWalk::Aim::press);
    if (!walk.open()) return kh::refuse(refusals::not_shown, kh::format("{} is not shown", name));
    if (!offer->is_live || std::any_of(offer + 1, offers.end(),
                                       [&](const Offer& each) { return covers(each, call); })) {
      return kh::refuse(refusals::covered, kh::format("{} is covered by something else", name));
    }
    const std::optional<PanelWalk::Button> button = key ? walk.find(*key) : walk.back();
    if (!button) {
      return kh::refuse(
          refusals::no_such_button,
          name + (key ? kh::format(" has no button {:?} now", *key) : " has no `back`"));
    }
    if (!button->is_enabled) return kh::refuse(refusals::disabled, "that button is not enabled");
    return *button;
  }

  template <class Verb>
  kh::Result<kh::Replied> press(kh::Name panel, std::optional<std::string_view> key,
                                const Node& value, const kh::Call& call) {
    if (is_pressing_) return kh::refuse(refusals::too_deep, "a button cannot press a button");
    const Busy pressing(is_pressing_);
    const auto button = reach(panel, key, call);
    if (button.refused()) return button.refusal();
    std::vector<Value> locals = button->locals;
    if (button->item->kind == Item::Kind::slider) {
      if (!value.is_number() || !std::isfinite(value.as_real())) {
        return kh::refuse(refusals::bad_value, "a slider needs a number as its `value`");
      }
      locals.push_back(button->range.nearest(value.as_real()));
    } else if (button->item->kind == Item::Kind::toggle) {
      if (!value.is_bool()) {
        return kh::refuse(refusals::bad_value, "a toggle needs true or false as its `value`");
      }
      locals.emplace_back(value.as_bool());
    }
    const kh::Name id = world.name(key ? button->item->id : "back");
    BeforeButtonPress hook{panel, id, key.value_or(""), call.actor};
    if (const auto verdict = world.ask(hook); verdict.refused()) return verdict.refusal();
    world.emit(ButtonPress{panel, id, key.value_or(""), call.actor});

    const Code actions = button->item->actions;
    if (!actions) return world.reply<Verb>({.finished = true});
    const auto ran = *world.call(game_engine::RulesRun{.code = *actions,
                                                       .self = call.actor,
                                                       .actor = call.actor,
                                                       .with = locals,
                                                       .asPlayer = true},
                                 {.origin = kh::Origin::player, .sender = call.sender});
    return world.reply<Verb>({ran.finished, ran.code, ran.message});
  }

  // Content may call this kit's verbs from a panel. Both are false between callbacks.
  bool is_walking_ = false;
  bool is_pressing_ = false;
};

}  // namespace kits::presentation

KITHOST_KIT(kits::presentation::Presentation)
