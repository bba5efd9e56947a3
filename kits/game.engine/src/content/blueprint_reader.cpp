#include "blueprint_reader.hpp"

#include <algorithm>

#include "../shortlist.hpp"

namespace kits::game_engine {
namespace {

/// The host explains a failure as "MESSAGE (HINT)".
std::string hint_within(const std::string& explanation) {
  const std::size_t start = explanation.rfind(" (");
  if (start == std::string::npos || !explanation.ends_with(')')) return {};
  return explanation.substr(start + 2, explanation.size() - start - 3);
}

constexpr const char* instance_prefix = "game.engine.instance.";

/// Each item's id and count, from any of the shapes of `gives`.
void gather_gifts(const kh::Game& game, const Node& gives,
                  std::vector<std::pair<Node, Value>>& gifts) {
  if (gives.is_list()) {
    for (const Node& each : gives.items()) gather_gifts(game, each, gifts);
  } else if (gives["item"].is_text()) {
    check_keys(game, gives, "a gift", {"item", "count"});
    gifts.emplace_back(gives["item"], gives["count"].exists() ? Value(gives["count"]) : Value(1));
  } else if (gives.is_map()) {
    for (const auto& [item, count] : gives.members()) gifts.emplace_back(item, count);
  } else if (gives.exists()) {
    gifts.emplace_back(gives, 1);
  }
}

/// A clip for each direction, such as "swing-left", can also be played as "swing".
Words clips_of(const Node& document) {
  const Node given = document["clips"];
  Words clips = keys_of(given);
  for (std::size_t index = 0; given.is_list() && index < given.size(); ++index)
    clips.emplace_back(given.at(index).as_text());
  for (const std::string& clip : Words(clips)) {
    const std::string stem = clip.substr(0, clip.rfind('-'));
    const std::string_view side = std::string_view(clip).substr(stem.size());
    const bool is_directed =
        side == "-left" || side == "-right" || side == "-up" || side == "-down";
    if (is_directed && std::ranges::count(clips, stem) == 0) clips.push_back(stem);
  }
  return clips;
}

}  // namespace

std::optional<std::array<double, 3>> read_numbers(const kh::Game& game, const Node& list,
                                                  std::size_t most) {
  const std::vector<Node> items = list.items();
  if (!list.is_list() || items.size() < 2 || items.size() > most ||
      !std::ranges::all_of(items, &Value::is_number)) {
    game.error(list, codes::wrong_type,
               most == 2 ? "this must be two numbers" : "this must be a position",
               "write it as [3, 2]");
    return std::nullopt;
  }
  return std::array{list.at(0).as_real(), list.at(1).as_real(), list.at(2).as_real()};
}

bool check_keys(const kh::Game& game, const Node& map, const char* what, const Words& keys) {
  if (!map.is_map()) {
    game.error(map, codes::wrong_type, kh::format("{} must be a map", what),
               kh::format("write it as {{{}: ...}}", keys[0]));
    return false;
  }
  bool are_known = true;
  for (const auto& [key, value] : map.members()) {
    if (std::ranges::find(keys, key.as_text()) != keys.end()) continue;
    game.error(key, codes::unknown_key, kh::format("{} has no key {:?}", what, key.as_text()),
               hint_for(game, key.as_text(), keys));
    are_known = false;
  }
  return are_known;
}

bool use_document(const kh::Game& game, std::string_view kind, const Node& id, Uses& uses) {
  const std::string what(kind.substr(kind.rfind('.') + 1));
  const std::string message = kh::format("there is no {} {:?}", what, show(game, id));
  const auto found = Signature::find(game, KH_KIND_CONTENT, kind);
  if (!found) {
    game.error(id, codes::dangling_reference, message,
               kh::format("add the kit that reads {}s to game.yaml", what));
    return false;
  }
  if (!game.excerpt_of(kind, id.as_text()).exists()) {
    const std::string hint =
        hint_for(game, id.as_text(), shortlist(id.as_text(), game.excerpts_of(kind)));
    const std::string folder(found->manifest(game)["folder"].as_text());
    game.error(id, codes::dangling_reference, message,
               hint.empty() ? kh::format("add it under content/{}", folder) : hint);
    return false;
  }
  uses.emplace(found->qualified_name(), id.as_text());
  return true;
}

void BlueprintReader::begin(Name kind) {
  blueprint_.kind = kind;
  add("game.engine.instance");
  const std::initializer_list<std::pair<const char*, Value>> defaults = {
      {"archetype", blueprint_.archetype ? Value(blueprint_.archetype) : Value()},
      {"kind", kind},
      {"layer", ""},
      {"talk", ""},
      {"solid", false},
      {"visible", true},
      {"tags", game_.make_list({})}};
  for (const auto& [field, value] : defaults) {
    if (value.is_null()) continue;
    const std::string path = std::string(instance_prefix) + field;
    blueprint_.facts[path] = {game_.path("self." + path), value, true, true};
  }
}

void BlueprintReader::set(const std::string& field, const Value& value, const Node& where) {
  const auto objection = blueprint_.set(game_, content_.typed, field, game_.node(value));
  if (!objection || objection->is_reported) return;
  game_.error(where.exists() ? where : game_.node(value), codes::unknown_field, objection->message,
              objection->hint);
}

void BlueprintReader::add(std::string_view component) {
  blueprint_.add(Signature::find(game_, KH_KIND_COMPONENT, component).value());
}

void BlueprintReader::read_common(const Node& document) {
  read_tags(document["tags"]);
  for (const auto& [name, fields] : document["components"].members()) read_component(name, fields);
  if (document["gives"].exists()) read_gives(document["gives"]);
  if (document["layer"].is_text()) set("game.engine.instance.layer", document["layer"]);
  if (document["visible"].is_bool()) set("visible", document["visible"]);
  if (document["talk"].is_text()) read_talk(document["talk"]);
  for (const auto& [field, value] : document["set"].members()) {
    if (field.as_text() == "state" && value.is_map() && !blueprint_.facts.contains("state")) {
      read_component(field, value);
      continue;
    }
    set(std::string(field.as_text()), value, field);
  }
  if (document["components"].exists()) check_exclusions(document["components"]);
}

void BlueprintReader::read_tags(const Node& tags) {
  if (tags.size() == 0) return;
  for (const Node& tag : tags.items()) {
    if (tag.is_text() && std::ranges::count(blueprint_.tags, tag.as_name()) == 0) {
      blueprint_.tags.push_back(tag.as_name());
    }
  }
  set("tags", game_.make_list(std::vector<Value>(blueprint_.tags.begin(), blueprint_.tags.end())));
}

void BlueprintReader::read_component(const Node& name, const Node& fields) {
  const std::string_view word = name.as_text();
  if (word == "state") {
    if (!fields.is_map() && !fields.is_null()) {
      game_.error(fields, codes::wrong_type, "state must be a map of fields",
                  "write it as {open: false}");
    }
    for (const auto& [field, value] : fields.members())
      set(std::string(field.as_text()), value, field);
  } else if (word == "solid") {
    set("solid", fields.is_null() || fields.is_map() ? Value(true) : Value(fields));
  } else if (word == "model" && !fields.is_bool()) {
    read_model(fields);
  } else if (word == "size" && !fields.is_map() && !fields.is_bool() && !fields.is_null()) {
    if (!read_numbers(game_, fields, 2)) return;
    set("game.engine.size.width", fields.at(0));
    set("game.engine.size.height", fields.at(1));
  } else if (word == "entry" && fields.is_text()) {
    set("game.engine.entry.name", fields);
  } else if (const auto component = Signature::find(game_, KH_KIND_COMPONENT, word)) {
    read_fields(*component, fields);
  } else if (const auto hint = near_miss_hint(game_, word, {"state", "solid"})) {
    game_.error(name, codes::unknown_component, kh::format("there is no component {:?}", word),
                *hint);
  } else {
    Signature::find(game_, KH_KIND_COMPONENT, word, name);
  }
}

void BlueprintReader::read_fields(const Signature& component, const Node& fields) {
  const std::string name = component.qualified_name();
  if (fields.is_bool() && !fields.as_bool()) {
    blueprint_.components.erase(name);
    std::erase_if(blueprint_.facts, [&](const auto& fact) { return lies_under(fact.first, name); });
    return;
  }
  if (!fields.is_map() && !fields.is_null() && !fields.is_bool()) {
    const Words known = component.field_names();
    game_.error(fields, codes::wrong_type,
                kh::format("{} takes a map of its fields", component.name()),
                known.empty() ? "write {}" : kh::format("write it as {{{}: ...}}", known[0]));
  }
  blueprint_.add(component);
  for (const auto& [field, value] : fields.members()) {
    set(std::string(name).append(".").append(field.as_text()), value, field);
  }
}

void BlueprintReader::read_model(const Node& model) {
  add("game.engine.model");
  if (model.is_text()) return read_asset(model, {});
  if (model.is_null()) return;
  if (!check_keys(game_, model, "a model", {"asset", "offset", "yaw", "scale"})) return;
  if (model["asset"].exists()) read_asset(model["asset"], {});
  if (model["offset"].exists()) {
    const auto offset = read_numbers(game_, model["offset"], 3).value_or(std::array<double, 3>());
    set("game.engine.model.x", offset[0]);
    set("game.engine.model.y", offset[1]);
    set("game.engine.model.z", offset[2]);
  }
  if (model["yaw"].exists()) set("game.engine.model.yaw", model["yaw"]);
  if (model["scale"].exists()) set("game.engine.model.scale", model["scale"]);
}

void BlueprintReader::read_asset(const Node& asset, const Node& gives) {
  const Node slots = game_.config<Config>().source["assets"];
  Node item = asset["item"];
  Node file = asset;
  if (asset.is_text() && slots[asset.as_text()].is_text()) {
    file = slots[asset.as_text()];
  } else if (asset.as_text() == "item" && gives.exists()) {
    std::vector<std::pair<Node, Value>> gifts;
    gather_gifts(game_, gives, gifts);
    if (!gifts.empty()) item = gifts[0].first;
  } else if (asset.is_text() && !game_.has_asset(asset.as_text())) {
    const std::string absence = game_.api().last_error();
    const auto hint = near_miss_hint(game_, asset.as_text(), keys_of(slots));
    game_.warning(
        asset, codes::unfilled_slot,
        kh::format("nothing fills the asset slot {:?}", asset.as_text()),
        hint.value_or(with_hint("give it a file under `assets` in game.engine's config, or add "
                                "one of that name to content/assets/",
                                hint_within(absence))));
    return;
  }
  if (item.exists()) {
    if (!use_document(game_, "item", item, blueprint_.uses)) return;
    file = game_.excerpt_of("item", item.as_text(), "asset")["asset"];
  }
  if (!file.is_text()) return;
  set("game.engine.model.asset", file);
  blueprint_.uses.emplace("asset", file.as_text());
}

void BlueprintReader::read_gives(const Node& gives) {
  std::vector<std::pair<Node, Value>> gifts;
  gather_gifts(game_, gives, gifts);
  std::vector<Value> items;
  for (const auto& [item, count] : gifts) {
    if (!use_document(game_, "item", item, blueprint_.uses)) continue;
    items.push_back(game_.make_map({{"item", item}, {"count", count}}));
  }
  if (!items.empty()) return set("game.engine.gives.items", game_.make_list(items));
  read_fields(Signature::of(game_, Gives::Meta::id), game_.node(false));
}

bool BlueprintReader::use_sprite(const Node& id) {
  if (!id.is_text() || !Signature::find(game_, KH_KIND_CONTENT, "sprite") ||
      !use_document(game_, "sprite", id, blueprint_.uses)) {
    return false;
  }
  const Words& clips = content_.sprite_clips.at(id.as_name());
  blueprint_.clips.insert(blueprint_.clips.end(), clips.begin(), clips.end());
  return true;
}

void BlueprintReader::read_talk(const Node& talk) {
  if (talk.as_text().empty() || use_document(game_, "dialogue", talk, blueprint_.uses)) {
    set("talk", talk);
  }
}

void BlueprintReader::check_exclusions(const Node& where) {
  for (const auto& [name, id] : blueprint_.components) {
    const Signature component = Signature::of(game_, id);
    for (const Node& rival : component.manifest(game_)["excludes"].items()) {
      const auto other =
          Signature::find(game_, KH_KIND_COMPONENT, rival.as_text(), {}, component.kit());
      if (!other || !blueprint_.components.contains(other->qualified_name())) continue;
      game_.error(where, codes::not_allowed,
                  kh::format("{} cannot be on one entity with {}", name, other->qualified_name()),
                  "remove one of the two");
    }
  }
}

void read_archetypes(const kh::Game& game, Content& content) {
  Words kinds;
  for (const auto& [kind, factory] : content.kinds) kinds.push_back(game.text(kind));
  std::ranges::sort(kinds);
  if (Signature::find(game, KH_KIND_CONTENT, "sprite")) {
    for (const auto& [id, sprite] : game.documents_of("sprite").members())
      content.sprite_clips[id.as_name()] = clips_of(sprite);
    content.own_sprite = game.path("self.spriteRef");
  }
  for (const auto& [id, document] : game.documents_of("game.engine.archetype").members()) {
    Blueprint& blueprint = content.archetypes[id.as_name()];
    blueprint.archetype = id.as_name();
    blueprint.source = document;
    blueprint.uses.emplace("game.engine.archetype", id.as_text());
    const Node kind = document["kind"];
    if (kind.is_text() && !content.kinds.contains(kind.as_name())) {
      const auto hint = near_miss_hint(game, kind.as_text(), kinds);
      game.error(kind, codes::unknown_kind,
                 kh::format("no kit of this game makes the kind {:?}", kind.as_text()),
                 hint.value_or(with_hint("add the kit that does to game.yaml",
                                         hint_for(game, kind.as_text(), kinds))));
    }
    BlueprintReader reader(game, content, blueprint);
    reader.begin(kind.as_name());
    if (document["asset"].exists()) reader.read_asset(document["asset"], document["gives"]);
    reader.read_common(document);
    blueprint.clips = clips_of(document);
    reader.use_sprite(document["spriteRef"]);
  }
}

}  // namespace kits::game_engine
