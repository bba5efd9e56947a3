// What a view is told of the bindings.

#include "scheme.hpp"

namespace kits::input {
namespace {

void add_flags(Members& members, const Node& source) {
  for (const char* key : {"touch", "always"}) {
    if (source[key].is_bool()) members.emplace_back(key, source[key]);
  }
}

void find_pushed_scenes(const Node& actions, std::vector<Value>& scenes) {
  for (std::size_t index = 0; index < actions.size(); ++index) {
    const Node each = actions.at(index);
    const std::string_view verb = actions.key_at(index).as_text();
    if (verb == "push_scene" || verb == "game.engine.push_scene") {
      scenes.push_back(each.is_map() ? each["scene"] : each);
    } else {
      find_pushed_scenes(each, scenes);
    }
  }
}

class ControlsWriter {
 public:
  ControlsWriter(const kh::World& world, const Scheme& scheme) : world_(world), scheme_(scheme) {}

  Value write(const Node& chosen) {
    Members actions;
    for (const Action& action : scheme_.actions) {
      const Node own = chosen[world_.view(action.name)];
      Members members{{"label", label(action.source, action.name)},
                      {"keys", codes(own["keys"], action.keys, scheme_.devices.keys)},
                      {"buttons", codes(own["buttons"], action.buttons, scheme_.devices.buttons)}};
      add_motion(members, "pointer", own, action.source);
      add_flags(members, action.source);
      std::vector<Value> scenes;
      find_pushed_scenes(action.source["then"], scenes);
      if (!scenes.empty()) members.emplace_back("opens", world_.make_list(scenes));
      actions.emplace_back(world_.view(action.name), world_.make_map(members));
    }
    Members axes;
    for (const Axis& axis : scheme_.axes) {
      const Node own = chosen[world_.view(axis.name)];
      Members members{{"label", label(axis.source, axis.name)},
                      {"kind", axis.is_delta ? "delta" : "continuous"},
                      {"negative", side(own["negative"], axis.source["negative"])},
                      {"positive", side(own["positive"], axis.source["positive"])}};
      add_motion(members, "stick", own, axis.source);
      add_motion(members, "pointer", own, axis.source);
      add_flags(members, axis.source);
      axes.emplace_back(world_.view(axis.name), world_.make_map(members));
    }
    const Node dead_zone = scheme_.source["deadZone"];
    return world_.make_map({{"verb", "input.send_input"},
                            {"deadZone", dead_zone.is_number() ? dead_zone.as_real() : 0.25},
                            {"actions", world_.make_map(actions)},
                            {"axes", world_.make_map(axes)},
                            {"hints", world_.make_map(hints_)}});
  }

 private:
  [[nodiscard]] Value translated(std::string_view text) const {
    return *world_.call(game_engine::TextResolve{.text = text});
  }

  [[nodiscard]] Value label(const Node& source, Name name) const {
    return source["label"].is_text() ? translated(source["label"].as_text()) : Value(name);
  }

  Value codes(const Node& users, const Node& games, const Codes& known) {
    std::vector<Value> all;
    for (const Node& code : (users.is_null() ? games : users).items()) {
      add_hint(code.as_text(), known);
      all.push_back(code);
    }
    return world_.make_list(all);
  }

  Value side(const Node& users, const Node& games) {
    return world_.make_map(
        {{"keys", codes(users["keys"], games["keys"], scheme_.devices.keys)},
         {"buttons", codes(users["buttons"], games["buttons"], scheme_.devices.buttons)}});
  }

  void add_motion(Members& members, const char* key, const Node& users, const Node& games) {
    const Node motion = users[key].is_null() ? games[key] : users[key];
    if (!motion.is_text() || motion.as_text() == "none") return;
    add_hint(motion.as_text(), scheme_.devices.motions);
    members.emplace_back(key, motion);
  }

  void add_hint(std::string_view code, const Codes& known) {
    if (const Node given = scheme_.source["hints"][code]; given.is_text()) {
      hints_.emplace_back(code, translated(given.as_text()));
    } else if (const auto usual = known.find(code); usual != known.end()) {
      const std::string key = "kithost.input." + std::string(code);
      const Value own = translated(key);
      hints_.emplace_back(code, own.as_text() != key ? own : Value(usual->second));
    }
  }

  const kh::World& world_;
  const Scheme& scheme_;
  Members hints_;
};

}  // namespace

Value describe_controls(const kh::World& world, const Scheme& scheme) {
  return ControlsWriter(world, scheme).write(world.setting("bindings"));
}

}  // namespace kits::input
