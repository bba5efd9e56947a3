#include <algorithm>
#include <cmath>

#include "../play/geometry.hpp"
#include "blueprint_reader.hpp"

namespace kits::game_engine {
namespace {

/// The items of a list of maps with ids, or of a map by id, each as its id and itself.
std::vector<std::pair<Node, Node>> by_id(const Node& collection) {
  if (!collection.is_list()) return collection.members();
  std::vector<std::pair<Node, Node>> all;
  for (const Node& item : collection.items()) all.emplace_back(item["id"], item);
  return all;
}

bool check_name(const kh::Game& game, const Node& id, const Node& owner, const char* what) {
  if (!id.is_text()) {
    game.error(id.exists() ? id : owner, id.exists() ? codes::wrong_type : codes::missing_key,
               kh::format("{} needs an id, which is some text", what));
    return false;
  }
  const std::string_view text = id.as_text();
  if (!text.empty() && !would_be_misread(text)) return true;
  game.error(id, codes::bad_name,
             kh::format("{:?} cannot name {}, since paths would misread it", text, what),
             "leave out dots and slashes, and the words self, world, actor and event");
  return false;
}

class SceneReader {
 public:
  SceneReader(const kh::Game& game, Content& content, ScenePlan& plan)
      : game_(game), content_(content), plan_(plan) {}

  /// The scene's own document, or what a kit has added.
  void read(const Node& part, bool is_checked) {
    for (const auto& [id, entry] : by_id(part["entries"])) read_entry(id, entry);
    for (const auto& [id, zone] : by_id(part["zones"])) read_zone(id, zone);
    for (const Node& instance : part["instances"].items()) {
      if (instance.is_map()) read_instance(instance, is_checked);
    }
    for (const Node& asset : part["assets"].items()) plan_.uses.emplace("asset", asset.as_text());
  }

  void choose_default_entry() {
    for (const char* usual : {"default", "start"}) {
      if (!plan_.default_entry && std::ranges::count(arrivals_, usual) != 0) {
        plan_.default_entry = game_.name(usual);
      }
    }
    if (!plan_.default_entry && arrivals_.size() == 1)
      plan_.default_entry = game_.name(arrivals_[0]);
  }

 private:
  Transform pose_of(const Node& source, bool is_checked) {
    const Node at = source.is_list() ? source : source["at"];
    std::array<double, 3> position{at.at(0).as_real(), at.at(1).as_real(), at.at(2).as_real()};
    if (at.exists() && !is_checked) read_numbers(game_, at, 3);
    if (!is_checked && source["yaw"].exists() && !source["yaw"].is_number()) {
      game_.error(source["yaw"], codes::wrong_type, "a yaw is a number of degrees");
    }
    return {position[0], position[1], position[2], source["yaw"].as_real()};
  }

  void read_entry(const Node& id, const Node& entry) {
    if (!check_name(game_, id, entry, "an entry")) return;
    if (!entry.is_list() && check_keys(game_, entry, "an entry", {"at", "yaw", "id"}) &&
        !entry["at"].exists()) {
      game_.error(entry, codes::missing_key, "an entry needs \"at\"", "write it as {at: [3, 2]}");
    }
    const Transform pose = pose_of(entry, false);
    if (!plan_.entries.emplace(id.as_text(), pose).second) {
      game_.error(id, codes::duplicate_id,
                  kh::format("this scene has the entry {:?} twice", id.as_text()));
    }
    plan_.places[std::string(id.as_text())] = pose;
    arrivals_.emplace_back(id.as_text());
  }

  void read_zone(const Node& id, const Node& zone) {
    check_keys(game_, zone, "a zone",
               {"at", "size", "radius", "for", "id", "tags", "set", "visible"});
    if (!zone.is_map() || !check_name(game_, id, zone, "a zone")) return;
    if (!zone["at"].exists()) {
      game_.error(zone, codes::missing_key, "a zone needs \"at\"",
                  "write it as {at: [3, 2], size: [2, 2]}");
    }
    Blueprint blueprint;
    blueprint.transform = pose_of(zone, false);
    BlueprintReader reader(game_, content_, blueprint);
    reader.begin(game_.name("zone"));
    reader.add("game.engine.zone");
    const Node size = zone["size"];
    if (size.exists() && read_numbers(game_, size, 2)) {
      reader.set("game.engine.zone.width", size.at(0));
      reader.set("game.engine.zone.height", size.at(1));
    }
    if (zone["radius"].exists()) reader.set("game.engine.zone.radius", zone["radius"]);
    if (size.exists() && zone["radius"].exists()) {
      game_.error(zone["radius"], codes::bad_value, "a zone has a size or a radius, not both");
    }
    const Node who = zone["for"];
    if (who.is_text()) {
      reader.set("game.engine.zone.name", who);
    } else if (who.exists() && check_keys(game_, who, "\"for\"", {"tag", "archetype"})) {
      for (const auto& [key, value] : who.members()) {
        reader.set("game.engine.zone." + std::string(key.as_text()), value);
      }
    }
    reader.read_common(zone);
    const Zone shape{.width = size.exists() ? size.at(0).as_real() : 1,
                     .height = size.exists() ? size.at(1).as_real() : 1,
                     .radius = zone["radius"].as_real()};
    plan_.places.try_emplace(std::string(id.as_text()), middle_of(*blueprint.transform, shape));
    add(std::move(blueprint), id, zone);
  }

  void read_instance(const Node& instance, bool is_checked) {
    const Node id = instance["id"];
    const Node archetype = instance["archetype"];
    Blueprint blueprint;
    if (archetype.is_text() &&
        use_document(game_, "game.engine.archetype", archetype, plan_.uses)) {
      blueprint = content_.archetypes.at(archetype.as_name());
    } else {
      BlueprintReader(game_, content_, blueprint).begin(game_.name("prop"));
    }
    if (instance["at"].exists() || instance["yaw"].exists()) {
      blueprint.transform = pose_of(instance, is_checked);
    }
    if (instance["at"].exists() && instance["place"].exists()) {
      game_.error(instance["place"], codes::bad_value,
                  R"(an instance has "at" or "place", not both)");
    }
    BlueprintReader reader(game_, content_, blueprint);
    reader.read_common(instance);
    if (reader.use_sprite(instance["spriteRef"])) reader.set("spriteRef", instance["spriteRef"]);
    check_layer(instance["layer"]);
    if (id.exists() &&
        ((is_checked && !id.is_text()) || !check_name(game_, id, instance, "an instance")))
      return;

    const Transform pose = blueprint.transform.value_or(Transform{});
    if (id.exists() && blueprint.transform)
      plan_.places.try_emplace(std::string(id.as_text()), pose);
    if (blueprint.components.contains("game.engine.entry")) {
      const auto own = blueprint.facts.find("game.engine.entry.name");
      arrivals_.emplace_back(own != blueprint.facts.end() ? own->second.value.as_text()
                                                          : id.as_text());
      plan_.places.try_emplace(arrivals_.back(), pose);
    }
    add(std::move(blueprint), id, instance);
  }

  void check_layer(const Node& layer) {
    Words layers;
    for (const Node& each : plan_.source["layers"].items()) layers.emplace_back(each.as_text());
    if (!layer.is_text() || layers.empty() || std::ranges::count(layers, layer.as_text()) != 0)
      return;
    game_.error(layer, codes::unknown_name,
                kh::format("this scene has no layer {:?}", layer.as_text()),
                hint_for(game_, layer.as_text(), layers));
  }

  void add(Blueprint blueprint, const Node& id, const Node& source) {
    blueprint.id = id.as_name();
    blueprint.source = source;
    const std::string place = show(game_, source[source["place"].exists() ? "place" : "at"]);
    blueprint.place = game_.name(place.empty() ? "nothing" : place);
    blueprint.number = source["number"].as_integer();
    blueprint.author = game_.author(source["archetype"]);
    const std::string key = id.exists() ? std::string(id.as_text())
                                        : game_.format("{} at {}", blueprint.archetype, place);
    const std::size_t earlier = counts_[key]++;
    if (earlier != 0 && id.exists()) {
      game_.error(id, codes::duplicate_id,
                  kh::format("there is an instance or zone {:?} here already", key),
                  "give this one another id");
      return;
    }
    blueprint.key = game_.name(earlier == 0 ? key : kh::format("{} #{}", key, earlier + 1));
    plan_.uses.insert(blueprint.uses.begin(), blueprint.uses.end());
    plan_.instances.push_back(std::move(blueprint));
  }

  const kh::Game& game_;
  Content& content_;
  ScenePlan& plan_;
  Words arrivals_;
  std::map<std::string, std::size_t> counts_;
};

void read_parts(const kh::Game& game, Content& content, ScenePlan& plan, bool takes_additions) {
  SceneReader reader(game, content, plan);
  reader.read(plan.source, true);
  const auto [first, last] = content.additions.equal_range(plan.id);
  for (auto each = first; takes_additions && each != last; ++each) reader.read(each->second, false);
  reader.choose_default_entry();
}

Name kind_of(const kh::Game& game, const Node& document) {
  if (document["kind"].is_text()) return document["kind"].as_name();
  const std::string_view role = document["role"].as_text();
  for (const std::string_view screen : {"menu", "loading", "credits"}) {
    if (role == screen) return game.name("interface");
    if (!is_one_slip(role, screen)) continue;
    game.warning(document["role"], codes::unknown_name,
                 kh::format("the role {:?} is not built in, so this scene is a level", role),
                 kh::format("did you mean {:?}? If not, add `kind: world`", screen));
  }
  return game.name("world");
}

/// The world's own instances may stand at a place of any scene.
const Transform* find_place(const Content& content, const ScenePlan& own, std::string_view place) {
  std::vector<const ScenePlan*> plans = {&own};
  if (const std::size_t slash = place.find('/'); slash != std::string_view::npos) {
    plans = {content.scene(name_for(place.substr(0, slash)))};
    place.remove_prefix(slash + 1);
  } else if (&own == &content.world) {
    plans.push_back(content.scene(content.flow.start));
    for (const ScenePlan& plan : content.scenes) plans.push_back(&plan);
  }
  for (const ScenePlan* plan : plans) {
    if (plan == nullptr) continue;
    if (const auto found = plan->places.find(place); found != plan->places.end())
      return &found->second;
  }
  return nullptr;
}

void resolve_places(const kh::Game& game, const Content& content, ScenePlan& plan) {
  std::set<std::string> known;
  for (Blueprint& blueprint : plan.instances) {
    const Node place = blueprint.source["place"];
    if (!place.is_text()) continue;
    if (const Transform* found = find_place(content, plan, place.as_text())) {
      blueprint.transform = *found;
      if (blueprint.source["yaw"].exists())
        blueprint.transform->yaw = blueprint.source["yaw"].as_real();
      if (blueprint.id) plan.places.try_emplace(game.text(blueprint.id), *blueprint.transform);
      continue;
    }
    if (known.empty()) {
      for (const ScenePlan& each : content.scenes) {
        for (const auto& [name, pose] : each.places) {
          if (&each == &plan) known.insert(name);
          if (&plan == &content.world) known.insert(game.text(each.id) + "/" + name);
        }
      }
    }
    game.error(place, codes::unknown_place,
               kh::format("there is no entry or zone {:?}", place.as_text()),
               hint_for(game, place.as_text(), shortlist(place.as_text(), known)));
  }
}

void read_variables(const kh::Game& game, Content& content) {
  for (const auto& [key, value] : content.world.source["vars"].members()) {
    const std::string path(key.as_text());
    const std::string root = split_path(path).front();
    const auto has_namesake = [&](const ScenePlan& plan) {
      return std::ranges::count(plan.instances, name_for(root), &Blueprint::id) != 0;
    };
    if (is_reserved_root(root) || content.typed.begins_state(root) || has_namesake(content.world) ||
        std::ranges::any_of(content.scenes, has_namesake)) {
      game.error(
          key, codes::duplicate_name,
          kh::format("{:?} names an entity or a kit, so no path could reach this variable", root),
          "give it another name, or make it a field under that instance's `set`");
    } else if (const auto bad = add_free_facts(game, content.variables, "", path, value)) {
      game.error(key, codes::bad_path, kh::format("{:?} cannot name a variable", *bad),
                 "leave out slashes, and dots that part nothing");
    }
  }
}

void read_flow(const kh::Game& game, Content& content) {
  const ConfigSceneFlow flow = game.config<Config>().sceneFlow;
  content.flow = {flow.start, flow.menu, flow.loading, flow.end};
  for (std::size_t index = 0; index + 1 < flow.order.size(); ++index) {
    const auto found = content.scene_indexes.find(flow.order[index]);
    if (found == content.scene_indexes.end()) continue;
    Name& next = content.scenes[found->second].next;
    if (!next) next = flow.order[index + 1];
  }
  Name& start = content.flow.start;
  if (!start && !flow.order.empty()) start = flow.order.front();
  if (!start) start = flow.menu;
  if (!start && content.scene(name_for("main")) != nullptr) start = name_for("main");
  if (start || content.scenes.empty()) return;
  start = content.scenes.front().id;
  if (content.scenes.size() == 1) return;
  game.warning({}, codes::missing_start,
               game.format("nothing says where play begins, so it begins in {}", start),
               game.format("add `sceneFlow: {{start: {}}}` to game.engine's config", start));
}

}  // namespace

void read_scenes(const kh::Game& game, Content& content) {
  for (const auto& [id, document] : game.documents_of("game.engine.scene").members()) {
    if (!check_name(game, id, document, "a scene")) continue;
    content.scene_indexes.emplace(id.as_name(), content.scenes.size());
    ScenePlan& plan = content.scenes.emplace_back();
    plan.id = id.as_name();
    plan.kind = kind_of(game, document);
    plan.next = document["next"].as_name();
    plan.is_kept = document["onLeave"].as_text() != "discard";
    plan.source = document;
  }
  read_flow(game, content);
  content.world.id = game.name("main");
  content.world.kind = game.name("world");
  content.world.source = game.documents_of("game.engine.world").at(0);
  read_parts(game, content, content.world, content.scenes.empty());
  for (ScenePlan& plan : content.scenes) read_parts(game, content, plan, true);
  for (ScenePlan& plan : content.scenes) resolve_places(game, content, plan);
  resolve_places(game, content, content.world);
  read_variables(game, content);
}

}  // namespace kits::game_engine
