// What a view is told of the settings, so that it can offer them.

#include "options.hpp"

namespace kits::presentation {
namespace {

/// Null when no language has this key.
Value text_of(const kh::World& world, const std::string& key) {
  const Value text = *world.call(game_engine::TextResolve{.text = key});
  return text.as_text() == key ? Value() : text;
}

/// Null for a setting that no slider, toggle or choice can change.
Value describe_option(const kh::World& world, const Node& name, const Node& schema) {
  const std::string keys = "settings." + std::string(name.as_text()) + ".";
  const std::string_view type = schema["type"].as_text();
  Members members{{"setting", name}};
  if (schema["title"].is_text()) {
    members.emplace_back("label",
                         *world.call(game_engine::TextResolve{.text = schema["title"].as_text()}));
  }
  if (schema["enum"].is_list()) {
    std::vector<Value> choices;
    for (const Node& each : schema["enum"].items()) {
      const Value label = text_of(world, keys + std::string(each.as_text()));
      choices.push_back(make_record(world, {{"value", each}, {"label", label}}));
    }
    members.emplace_back("type", "choice");
    members.emplace_back("choices", world.make_list(choices));
  } else if (type == "boolean") {
    members.emplace_back("type", "toggle");
  } else if (schema["minimum"].is_number() && schema["maximum"].is_number()) {
    const double usual =
        type == "integer" ? 1 : (schema["maximum"].as_real() - schema["minimum"].as_real()) / 20;
    members.emplace_back("type", "slider");
    members.emplace_back("min", schema["minimum"]);
    members.emplace_back("max", schema["maximum"]);
    members.emplace_back("step",
                         schema["multipleOf"].is_number() ? schema["multipleOf"].as_real() : usual);
  } else {
    return {};
  }
  return world.make_map(members);
}

}  // namespace

Value describe_options(const kh::World& world, const Node& declared) {
  std::vector<Value> items;
  for (const auto& [name, schema] : declared.members()) {
    if (schema["readOnly"].as_bool()) continue;
    if (const Value item = describe_option(world, name, schema); !item.is_null()) {
      items.push_back(item);
    }
  }
  return world.make_map({{"values", world.setting()}, {"items", world.make_list(items)}});
}

}  // namespace kits::presentation
