#include "scheme.hpp"

#include <algorithm>
#include <array>

namespace kits::input {
namespace {

bool are_alike(std::string_view one, std::string_view other) {
  const auto lower = [](char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter + 32 : letter;
  };
  return std::ranges::equal(one, other, {}, lower, lower);
}

bool are_equal(const Node& one, const Node& other) {
  if (one.size() != other.size() || one.as_text() != other.as_text() ||
      one.as_real() != other.as_real() || one.as_bool() != other.as_bool()) {
    return false;
  }
  for (std::size_t index = 0; index < one.size(); ++index) {
    if (one.key_at(index).as_text() != other.key_at(index).as_text() ||
        !are_equal(one.at(index), other.at(index))) {
      return false;
    }
  }
  return true;
}

/// Compiles the document, whatever its shape: the host has reported what breaks the schema.
class SchemeReader {
 public:
  SchemeReader(const kh::Game& game, Scheme& scheme) : game_(game), scheme_(scheme) {
    const std::array<kh::Text, 2> locals{"tile", "at"};
    scope_ = *game.call(game_engine::RulesScope{.locals = locals});
  }

  void read() {
    for (const auto& [name, source] : scheme_.source["actions"].members())
      read_action(name, source);
    for (const auto& [name, source] : scheme_.source["axes"].members()) read_axis(name, source);
    add_intent("back", {"Escape", "Backspace"}, "east");
    add_intent("pause", {"KeyP"}, "start");
    check_hints();
    declare_setting();
  }

 private:
  static bool is_intent(Name name) { return name.is("back") || name.is("pause"); }

  void read_action(const Node& name, const Node& source) {
    const std::string key = "input/" + std::string(name.as_text());
    const Node repeat = source["repeat"];
    const Node every = repeat.is_map() ? repeat["every"] : repeat;
    const Node delay = repeat["delay"].is_number() ? repeat["delay"] : every;
    const Node always = source["always"];
    Action action{.name = name.as_name(),
                  .is_always = always.is_bool() ? always.as_bool() : is_intent(name.as_name()),
                  .conditions = conditions(source["if"]),
                  .on_press = actions(source["then"], key),
                  .on_release = actions(source["release"], kh::format("{} release", key)),
                  .repeat_delay = static_cast<std::int32_t>(delay.as_integer()),
                  .repeat_every = static_cast<std::int32_t>(every.as_integer()),
                  .group = source["group"].as_name(),
                  .source = source,
                  .keys = source["keys"],
                  .buttons = source["buttons"]};
    check_text(source["label"]);
    check_switches(source);
    for (const char* device : {"keys", "buttons", "pointer"}) {
      for (const Node& code : source[device].items()) check_rivals(action, device, code);
    }
    game_.define_name("input-control", action.name);
    scheme_.actions.push_back(action);
  }

  void read_axis(const Node& name, const Node& source) {
    if (scheme_.action(name.as_name()) != nullptr || is_intent(name.as_name())) {
      game_.error(name, codes::duplicate_name, kh::format("{:?} is also an action", name.as_text()),
                  "rename one of the two, since the user's bindings go by name");
    }
    check_text(source["label"]);
    check_switches(source["negative"]);
    check_switches(source["positive"]);
    game_.define_name("input-control", name);
    scheme_.axes.push_back(
        {name.as_name(), source["always"].as_bool(), source["kind"].as_text() == "delta", source});
  }

  /// It exists in every game. A default gives way where the game has another use for the key.
  void add_intent(const char* word, std::initializer_list<const char*> keys, const char* button) {
    const Name name = game_.name(word);
    auto intent = std::ranges::find(scheme_.actions, name, &Action::name);
    if (intent == scheme_.actions.end()) {
      intent = scheme_.actions.emplace(intent);
      intent->name = name;
      intent->is_always = true;
      game_.define_name("input-control", name);
    }
    const auto unused = [&](std::initializer_list<const char*> codes) {
      std::vector<Value> left;
      for (const char* code : codes) {
        if (!bound_.contains(code)) left.emplace_back(code);
      }
      return game_.make_list(left);
    };
    if (!intent->keys.exists()) intent->keys = unused(keys);
    if (!intent->buttons.exists()) intent->buttons = unused({button});
  }

  void check_switches(const Node& source) {
    for (const Node& key : source["keys"].items()) {
      check_code(key, scheme_.devices.keys, codes::unknown_key_code, "key",
                 "write a KeyboardEvent code, such as KeyW, Digit1, ArrowUp or Space");
    }
    for (const Node& button : source["buttons"].items()) {
      check_code(button, scheme_.devices.buttons, codes::unknown_button, "button",
                 "write a standard gamepad's, such as south, l1, start, up or left-stick-up");
    }
    for (const char* device : {"keys", "buttons"}) {
      for (const Node& code : source[device].items()) bound_.emplace(code.as_text());
    }
  }

  void check_hints() const {
    Codes all = scheme_.devices.keys;
    all.insert(scheme_.devices.buttons.begin(), scheme_.devices.buttons.end());
    all.insert(scheme_.devices.motions.begin(), scheme_.devices.motions.end());
    for (const auto& [code, text] : scheme_.source["hints"].members()) {
      check_code(code, all, codes::unknown_key_code, "key, button or pointer",
                 "a hint is for what an action is bound to, such as KeyE, south or primary");
      check_text(text);
    }
  }

  void check_code(const Node& code, const Codes& known, const char* fault, const std::string& what,
                  const char* advice) const {
    const std::string_view word = code.as_text();
    if (!code.is_text() || known.contains(word)) return;
    std::vector<Name> names;
    std::optional<std::string> guess;
    for (const auto& [each, hint] : known) {
      names.push_back(game_.name(each));
      // People write what is printed on the key.
      if (are_alike(word, hint) || are_alike("Arrow" + std::string(word), each)) {
        guess = kh::format("did you mean {:?}?", each);
      }
    }
    if (!guess) guess = game_.near_miss_hint(code.as_name(), names);
    game_.error(code, fault, kh::format("there is no {} {:?}", what, word), guess.value_or(advice));
  }

  // Two different conditions are taken to exclude each other.
  void check_rivals(const Action& action, const char* device, const Node& code) const {
    for (const Action& rival : scheme_.actions) {
      if (std::ranges::count(rival.source[device].items(), code.as_text(), &Node::as_text) == 0 ||
          (action.conditions && rival.conditions &&
           !are_equal(action.source["if"], rival.source["if"]))) {
        continue;
      }
      game_.warning(
          code, codes::binding_conflict,
          game_.format("{} would fire both {:?} and {:?}", code.as_text(), rival.name, action.name),
          "bind one of them elsewhere, or give each an `if` that excludes the other");
    }
  }

  void declare_setting() const {
    const auto one_of = [&](const std::vector<Value>& words) {
      return game_.make_map({{"enum", game_.make_list(words)}});
    };
    const auto some_of = [&](const Codes& codes) {
      std::vector<Value> words;
      for (const auto& [code, hint] : codes) words.emplace_back(code);
      return game_.make_map({{"type", "array"}, {"uniqueItems", true}, {"items", one_of(words)}});
    };
    const auto record = [&](const Members& properties) {
      return game_.make_map({{"type", game_.make_list(std::vector<Value>{"object", "null"})},
                             {"additionalProperties", false},
                             {"properties", game_.make_map(properties)}});
    };
    const auto defined = [&](const char* place) { return game_.make_map({{"$ref", place}}); };

    Members switches{{"keys", defined("#/definitions/keys")},
                     {"buttons", defined("#/definitions/buttons")}};
    const Node axis = record({{"negative", record(switches)},
                              {"positive", record(switches)},
                              {"stick", one_of({"left-x", "left-y", "right-x", "right-y", "none"})},
                              {"pointer", one_of({"x", "y", "wheel", "none"})}});
    switches.emplace_back("pointer", one_of({"primary", "secondary", "none"}));
    Members all;
    for (const Action& each : scheme_.actions)
      all.emplace_back(game_.view(each.name), record(switches));
    for (const Axis& each : scheme_.axes) all.emplace_back(game_.view(each.name), axis);
    const Node schema = game_.make_map(
        {{"type", "object"},
         {"additionalProperties", false},
         {"properties", game_.make_map(all)},
         {"default", game_.make_map({})},
         {"definitions", game_.make_map({{"keys", some_of(scheme_.devices.keys)},
                                         {"buttons", some_of(scheme_.devices.buttons)}})}});
    game_.declare_setting("bindings", schema);
  }

  void check_text(const Node& source) const {
    if (source.is_text())
      game_.call(game_engine::TextCheck{.scope = scope_, .source = source}).value();
  }

  [[nodiscard]] Code conditions(const Node& source) const {
    if (source.is_null()) return std::nullopt;
    return *game_.call(game_engine::RulesConditions{.scope = scope_, .source = source});
  }

  [[nodiscard]] Code actions(const Node& source, const std::string& key) const {
    if (source.is_null()) return std::nullopt;
    return *game_.call(game_engine::RulesActions{.scope = scope_, .source = source, .key = key});
  }

  const kh::Game& game_;
  Scheme& scheme_;
  std::uint32_t scope_ = 0;
  std::set<std::string, std::less<>> bound_;
};

}  // namespace

Scheme Scheme::compile(const kh::Game& game) {
  Scheme scheme;
  scheme.devices = Devices::standard();
  for (const auto& document : game.documents<InputContent>()) scheme.source = document.source;
  SchemeReader(game, scheme).read();
  for (const auto& scene : game.documents<game_engine::SceneContent>()) {
    scheme.has_scenes = true;
    if (scene.source["stopsTime"].as_bool()) scheme.time_stoppers.insert(scene.key);
  }
  return scheme;
}

const Action* Scheme::action(Name name) const {
  const auto found = std::ranges::find(actions, name, &Action::name);
  return found != actions.end() ? &*found : nullptr;
}

const Axis* Scheme::axis(Name name) const {
  const auto found = std::ranges::find(axes, name, &Axis::name);
  return found != axes.end() ? &*found : nullptr;
}

}  // namespace kits::input
