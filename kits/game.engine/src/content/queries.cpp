// What other kits may ask about content while they compile. That is mostly before `finish` has read
// it, so most go by the documents, which may have any shape that their schemas have reported.

#include "content.hpp"

namespace kits::game_engine {

kh::Replied Content::instances_authored(const InstancesAuthored& /*args*/, const kh::Game& game) {
  std::vector<InstancesAuthoredResultItem> all;
  const auto add_instances = [&](Name scene, const Node& document) {
    for (const Node& instance : document["instances"].items()) {
      const Node at = instance["at"];
      if (!at.is_list()) continue;
      all.push_back({.scene = scene,
                     .archetype = instance["archetype"].as_name(),
                     .x = at.at(0).as_real(),
                     .y = at.at(1).as_real(),
                     .at = at});
    }
  };
  const Node documents = game.documents_of("game.engine.scene");
  for (const auto& [id, document] : documents.members()) add_instances(id.as_name(), document);
  add_instances(documents.size() == 0 ? game.name("main") : Name(),
                game.documents_of("game.engine.world").at(0));
  return game.reply<InstancesAuthored>(all);
}

kh::Replied Content::instances_with_component(const InstancesWithComponent& args,
                                              const kh::Game& game) const {
  const std::string name = args.component.string();
  std::vector<InstancesWithComponentResultItem> all;
  std::deque<std::vector<Name>> lists;
  const auto add = [&](const Blueprint& blueprint) {
    if (!blueprint.components.contains(name)) return;
    std::vector<std::pair<kh::Text, Value>> fields;
    for (const auto& [path, fact] : blueprint.facts) {
      if (lies_under(path, name))
        fields.emplace_back(std::string_view(path).substr(name.size() + 1), fact.value);
    }
    std::vector<Name>& components = lists.emplace_back();
    for (const auto& [each, id] : blueprint.components) components.push_back(game.name(each));
    const auto entry_in = [&](const Node& source) {
      const Node given = source["components"];
      return given[given[name].exists() ? name : name.substr(name.rfind('.') + 1)];
    };
    Node source = entry_in(blueprint.source);
    if (!source.exists() && blueprint.archetype)
      source = entry_in(archetypes.at(blueprint.archetype).source);
    all.push_back({game.make_map(fields), components, source.exists() ? source : blueprint.source});
  };
  std::set<Name> placed;
  const auto add_instances = [&](const ScenePlan& plan) {
    for (const Blueprint& instance : plan.instances) {
      placed.insert(instance.archetype);
      add(instance);
    }
  };
  add_instances(world);
  for (const ScenePlan& plan : scenes) add_instances(plan);
  for (const auto& [id, archetype] : archetypes) {
    if (!placed.contains(id)) add(archetype);
  }
  return game.reply<InstancesWithComponent>(all);
}

kh::Replied Content::archetypes_list(const ArchetypesList& args, const kh::Game& game) {
  std::vector<ArchetypesListResultItem> all;
  for (const auto& [id, document] : game.documents_of("game.engine.archetype").members()) {
    std::vector<std::pair<kh::Text, Value>> values;
    for (const kh::Text key : args.keys) {
      if (const Node value = document[key.view()]; value.exists()) values.emplace_back(key, value);
    }
    all.push_back(
        {.id = id.as_name(), .kind = document["kind"].as_name(), .values = game.make_map(values)});
  }
  return game.reply<ArchetypesList>(all);
}

std::vector<Name> Content::archetypes_with_component(const ArchetypesWithComponent& args,
                                                     const kh::Game& game) {
  const std::string qualified = args.kit.string() + "." + args.component.string();
  std::vector<Name> found;
  for (const auto& [id, document] : game.documents_of("game.engine.archetype").members()) {
    const Node components = document["components"];
    if (components[args.component.view()].exists() || components[qualified].exists())
      found.push_back(id.as_name());
  }
  return found;
}

}  // namespace kits::game_engine
