// Tells the host of the scenes, their assets and the ways between them.

#include <algorithm>

#include "blueprint_reader.hpp"

namespace kits::game_engine {
namespace {

bool is_colour(std::string_view text) {
  constexpr std::array<std::string_view, 12> words = {"black",  "white",  "gray",  "grey",
                                                      "red",    "green",  "blue",  "yellow",
                                                      "orange", "purple", "brown", "navy"};
  if (!text.starts_with('#')) return std::ranges::find(words, text) != words.end();
  const bool has_length =
      text.size() == 4 || text.size() == 5 || text.size() == 7 || text.size() == 9;
  return has_length &&
         text.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string_view::npos;
}

// A bare word may be an asset, so only the plainest colours can be written so.
void read_background(const kh::Game& game, ScenePlan& plan) {
  const Node word = plan.source["background"];
  if (!word.is_text()) return;
  if (game.has_asset(word.as_text())) {
    plan.uses.emplace("asset", word.as_text());
  } else if (!is_colour(word.as_text())) {
    const bool is_file = !word.as_text().starts_with('#');
    game.error(word, is_file ? codes::dangling_reference : codes::bad_value,
               kh::format("{:?} is {}", word.as_text(),
                          is_file ? "neither an asset nor a plain colour" : "not a colour"),
               is_file ? "add it under content/assets/, or for any CSS colour write {color: NAME}"
                       : R"(write it as "#1a2b3c")");
  }
}

void read_audio(const kh::Game& game, ScenePlan& plan) {
  for (const Node& track : plan.source["audio"].items()) {
    if (!track.is_text()) continue;
    if (game.excerpt_of("sound", track.as_text()).exists()) {
      use_document(game, "sound", track, plan.uses);
    } else if (game.has_asset(track.as_text())) {
      plan.uses.emplace("asset", track.as_text());
    } else {
      game.error(track, codes::dangling_reference,
                 kh::format("there is no asset or sound {:?}", track.as_text()),
                 "add it under content/assets/");
    }
  }
}

void use_world_document(const kh::Game& game, ScenePlan& plan, const Node& kit, const Node& id) {
  Words known;
  for (const kh::Declaration& kind : kh::Declaration::all(game, KH_KIND_CONTENT)) {
    if (kind.kit() != kit.as_text()) continue;
    const std::string name = kind.qualified_name();
    const Node documents = game.excerpts_of(name);
    if (documents[id.as_text()].exists()) {
      plan.uses.emplace(name, id.as_text());
      return;
    }
    append(known, shortlist(id.as_text(), documents));
  }
  game.error(id, codes::dangling_reference,
             kh::format("{} has no document {:?}", kit.as_text(), id.as_text()),
             hint_for(game, id.as_text(), known));
}

void declare_scene(const kh::Game& game, const Content& content, ScenePlan& plan) {
  read_background(game, plan);
  read_audio(game, plan);
  const Node world = plan.source["world"];
  const bool has_kit = world["kit"].is_text() && game.has_kit(world["kit"].as_text());
  if (world["kit"].is_text() && !has_kit) {
    game.error(world["kit"], codes::missing_kit,
               kh::format("this game has no kit {:?}", world["kit"].as_text()),
               "add it to game.yaml");
  }
  if (has_kit && world["doc"].is_text()) use_world_document(game, plan, world["kit"], world["doc"]);
  if (plan.is_world()) plan.uses.insert(content.world.uses.begin(), content.world.uses.end());

  std::vector<kh_use> uses = {
      {kh::Text("game.engine.scene").raw(), kh::Text(game.view(plan.id)).raw()}};
  for (const auto& [kind, id] : plan.uses)
    uses.push_back({kh::Text(kind).raw(), kh::Text(id).raw()});
  const kh_scene_plan declared{sizeof(kh_scene_plan),
                               plan.id.hash(),
                               plan.kind.hash(),
                               plan.source["role"].as_name().hash(),
                               kh::List<kh_use>(uses).raw(),
                               kh::Text(has_kit ? world["kit"].as_text() : "").raw(),
                               world["config"].raw(),
                               plan.source["stopsTime"].as_bool() ? 1U : 0U};
  game.api().check(game.api().scenes->declare(game.api().context, &declared));
}

std::string hint_for_unreached(const kh::Game& game, const Content& content, Name scene) {
  const std::vector<Name> order = game.config<Config>().sceneFlow.order;
  const Name start = content.flow.start;
  if (std::ranges::count(order, scene) == 0 || content.scene(start) == nullptr)
    return "make it another's `next`, put it in sceneFlow's order, or load it from a rule";
  if (order.front() == start || content.scene(start)->source["next"].exists())
    return "a scene's own `next` overrides sceneFlow's order; check those of the scenes before it";
  return game.format(
      "play starts in {:?}, which does not lead here; put {:?} first in sceneFlow's order", start,
      start);
}

void warn_of_unreached(const kh::Game& game, const Content& content,
                       const std::vector<Link>& links) {
  if (std::ranges::any_of(links, [](const Link& link) { return !link.to; })) return;
  std::multimap<Name, Name> ways;
  for (const Link& link : links) ways.emplace(link.from, link.to);
  const Flow& flow = content.flow;
  std::set<Name> reached = {Name(), flow.start, flow.menu, flow.loading, flow.end};
  for (std::vector<Name> waiting(reached.begin(), reached.end()); !waiting.empty();) {
    const auto [first, last] = ways.equal_range(waiting.back());
    waiting.pop_back();
    for (auto way = first; way != last; ++way) {
      if (reached.insert(way->second).second) waiting.push_back(way->second);
    }
  }
  for (const auto& [id, document] : game.documents_of("game.engine.scene").members()) {
    if (reached.contains(id.as_name())) continue;
    game.warning(id, codes::unreached_scene,
                 kh::format("nothing leads to the scene {:?}", id.as_text()),
                 hint_for_unreached(game, content, id.as_name()));
  }
}

}  // namespace

void declare_scenes(const kh::Game& game, Content& content, const std::set<Link>& by_rules) {
  if (content.scenes.empty()) return;
  std::vector<Link> links(by_rules.begin(), by_rules.end());
  for (ScenePlan& plan : content.scenes) {
    declare_scene(game, content, plan);
    if (plan.next)
      links.push_back({plan.id, plan.next, plan.source["next"].exists() ? "next" : "order"});
  }
  // A start that is missing has been reported, and would leave every scene unreached.
  if (content.scene(content.flow.start) != nullptr) warn_of_unreached(game, content, links);

  std::erase_if(links, [](const Link& link) { return !link.to; });
  std::ranges::sort(links, {}, [&](const Link& link) {
    return std::tuple(game.view(link.from), game.view(link.to), std::string_view(link.label));
  });
  std::vector<kh_link> raw;
  raw.reserve(links.size());
  for (const Link& link : links)
    raw.push_back({link.from.hash(), link.to.hash(), kh::Text(link.label).raw()});
  const std::vector<Name> order = game.config<Config>().sceneFlow.order;
  const Flow& flow = content.flow;
  const kh_flow declared{sizeof(kh_flow),
                         flow.start.hash(),
                         flow.menu.hash(),
                         flow.loading.hash(),
                         flow.end.hash(),
                         kh::List<Name>(order).raw(),
                         kh::List<kh_link>(raw).raw()};
  game.api().check(game.api().scenes->declare_flow(game.api().context, &declared));
}

}  // namespace kits::game_engine
