#include "plans.hpp"

#include <algorithm>
#include <array>
#include <string>

namespace kits::logistics {
namespace {

constexpr std::array<std::string_view, 5> trigger_names{"tick", "receive", "arrive", "finish",
                                                        "open"};

std::int32_t whole(const kh::Node& number) {
  return static_cast<std::int32_t>(number.as_integer());
}

bool flag(const kh::Node& given, bool otherwise) {
  return given.is_bool() ? given.as_bool() : otherwise;
}

std::string_view title_in(const kh::Node& document, const kh::Node& id) {
  return (document["title"].is_text() ? document["title"] : id).as_text();
}

/// In the order in which `Rulebook` passes them.
std::vector<kh::Text> locals_of(Trigger trigger) {
  switch (trigger) {
    case Trigger::receive: return {"data", "agent", "from", "resource", "amount"};
    case Trigger::arrive: return {"data", "agent", "from"};
    default: return {"data"};
  }
}

class Reader {
 public:
  Reader(const kh::Game& game, Plans& plans) : game_(game), plans_(plans) {}

  void read_resource(const kh::Node& id, const kh::Node& document) {
    plans_.resources.push_back({id.as_name(), title_in(document, id)});
    resources_.push_back(id.as_name());
  }

  void read_type(const kh::Node& id, const kh::Node& document) {
    AgentType& type = plans_.types[id.as_name()];
    type = {.id = id.as_name(),
            .capacity = whole(document["capacity"]),
            .speed = document["speed"].as_real(),
            .travel_ticks = whole(document["travelTicks"]),
            .keeps_to_roads = document["roadsOnly"].as_bool(),
            .is_on_demand = document["onDemand"].as_bool(),
            .tags = kh::read_as<std::vector<kh::Name>>(document["tags"])};
    if (type.walks() == (type.travel_ticks > 0)) {
      game_.error(type.walks() ? document["travelTicks"] : document, codes::bad_agent,
                  "an agent needs either `speed` or `travelTicks`",
                  "one with a speed walks the map, and one with a travel time is abstract");
    } else if (type.keeps_to_roads && !type.walks()) {
      game_.error(document["roadsOnly"], codes::bad_agent, "an abstract agent uses no roads",
                  "remove this, or give it a `speed` in place of `travelTicks`");
    }
  }

  void read_building(const kh::Node& id, const kh::Node& document) {
    BuildingPlan& plan = plans_.buildings[id.as_name()];
    plan.id = id.as_name();
    plan.title = title_in(document, id);
    plan.data = document["data"];
    plan.starts_enabled = flag(document["enabled"], true);
    plan.blocks = flag(document["blocksMovement"], true);
    for (const kh::Node& tag : document["tags"].items()) tags_.push_back(tag.as_name());
    if (document["road"].exists()) read_road(plan, document);

    const std::string key = "building/" + std::string(id.as_text());
    for (const kh::Node& recipe : document["recipes"].items()) {
      plan.recipes.push_back(read_recipe(plan, recipe, document["buffers"]));
      recipes_.push_back(plan.recipes.back().id);
    }
    for (const auto& [resource, buffer] : document["buffers"].members()) {
      plan.buffers.push_back(read_buffer(plan, resource, buffer));
    }
    std::vector<kh::Name> own;
    own.reserve(plan.recipes.size());
    for (const Recipe& recipe : plan.recipes) own.push_back(recipe.id);
    plan.rules = read_rules(document["rules"], key, own);
  }

  void read_policy(const kh::Node& id, const kh::Node& document) {
    plans_.policies.push_back(
        {.is_after = document["phase"].as_text() == "after",
         .order = document["order"].as_integer(),
         .conditions = conditions(scope({}), document["if"]),
         .rules = read_rules(document["rules"], "policy/" + std::string(id.as_text()), recipes_)});
  }

  void read_hook(const kh::Node& script) {
    if (script.is_null()) return;
    const std::array<kh::Value, 1> call{game_.make_map({{"call", script}})};
    plans_.hook = actions(scope({}), game_.make_list(call), "logistics/hook");
  }

 private:
  void read_road(BuildingPlan& plan, const kh::Node& document) {
    plan.road_speed = document["road"]["speed"].as_real();
    plans_.top_road_speed = std::max(plans_.top_road_speed, plan.road_speed);
    if (!plans_.first_road) plans_.first_road = plan.id;
    if (plan.blocks) {
      game_.error(document["road"], codes::bad_road, "nobody could walk on this road",
                  "add `blocksMovement: false`");
    }
    const kh::Node footprint = document["footprint"];
    for (std::size_t side = 0; side < footprint.size(); ++side) {
      if (footprint.at(side).as_integer() == 1) continue;
      game_.error(footprint, codes::bad_road, "a road is one tile", "remove its `footprint`");
      break;
    }
    for (const char* key : {"buffers", "recipes", "rules", "enabled"}) {
      if (!document[key].exists()) continue;
      game_.error(document[key], codes::bad_road, "a road does no work",
                  kh::format("remove `{}` or `road`", key));
    }
  }

  Buffer read_buffer(const BuildingPlan& plan, const kh::Node& resource, const kh::Node& source) {
    check_name(resource, "resource", resources_);
    const bool is_made = std::ranges::any_of(plan.recipes, [&](const Recipe& recipe) {
      return std::ranges::count(recipe.outputs, resource.as_name(), &Lot::resource) != 0;
    });
    const Buffer buffer{.resource = resource.as_name(),
                        .capacity = capacity_of(source),
                        .start = whole(source["start"]),
                        .takes = flag(source["takes"], !is_made),
                        .gives = flag(source["gives"], is_made)};
    if (buffer.start > buffer.capacity) report_excess(source["start"], buffer.capacity);
    return buffer;
  }

  Recipe read_recipe(const BuildingPlan& plan, const kh::Node& source, const kh::Node& buffers) {
    const kh::Name id = source["id"].as_name();
    if (std::ranges::count(plan.recipes, id, &Recipe::id) != 0) {
      game_.error(source["id"], codes::duplicate_id,
                  "this building has another recipe with this id");
    }
    Recipe recipe;
    recipe.id = id;
    recipe.inputs = read_lots(source["inputs"], buffers);
    recipe.outputs = read_lots(source["outputs"], buffers);
    recipe.ticks = whole(source["ticks"]);
    recipe.conditions = conditions(scope(locals_of(Trigger::tick)), source["if"]);
    return recipe;
  }

  std::vector<Lot> read_lots(const kh::Node& source, const kh::Node& buffers) {
    std::vector<Lot> lots;
    for (const auto& [resource, amount] : source.members()) {
      lots.push_back({resource.as_name(), whole(amount)});
      if (!check_name(resource, "resource", resources_)) continue;
      const kh::Node buffer = buffers[resource.as_text()];
      if (!buffer.exists()) {
        const std::string name(resource.as_text());
        game_.error(resource, codes::missing_buffer,
                    kh::format("this building has nowhere to keep {}", name),
                    kh::format("add `{}: {}` to its `buffers`", name, whole(amount)));
      } else if (whole(amount) > capacity_of(buffer)) {
        report_excess(amount, capacity_of(buffer));
      }
    }
    return lots;
  }

  std::vector<Rule> read_rules(const kh::Node& list, const std::string& key,
                               const std::vector<kh::Name>& recipes) {
    std::vector<Rule> rules;
    for (const kh::Node& source : list.items()) {
      const std::string own = key + "/rules/" + std::to_string(rules.size());
      Rule& rule = rules.emplace_back();
      rule.trigger = static_cast<Trigger>(
          std::ranges::find(trigger_names, source["when"].as_text()) - trigger_names.begin());
      rule.every = std::max<std::int64_t>(source["every"].as_integer(), 1);
      rule.resource = source["resource"].as_name();
      rule.by = source["by"].as_name();
      rule.recipe = source["recipe"].as_name();
      rule.building = source["on"]["building"].as_name();
      rule.tag = source["on"]["tag"].as_name();
      rule.is_for_each = source["on"].exists();
      check_filters(source, rule.trigger);
      if (rule.recipe) check_name(source["recipe"], "recipe", recipes);
      if (rule.tag && std::ranges::count(tags_, rule.tag) == 0) {
        game_.warning(source["on"]["tag"], codes::unknown_tag,
                      game_.format("no building has the tag {:?}", rule.tag),
                      game_.suggest(rule.tag, tags_));
      }
      const std::uint32_t within = scope(locals_of(rule.trigger));
      rule.conditions = conditions(within, source["if"]);
      rule.actions = actions(within, source["then"], own);
      rule.otherwise = actions(within, source["else"], own + "/else");
    }
    return rules;
  }

  void check_filters(const kh::Node& rule, Trigger trigger) const {
    const auto allow = [&](const char* key, bool is_allowed, const char* triggers) {
      if (is_allowed || !rule[key].exists()) return;
      game_.error(rule[key], codes::idle_key, kh::format("`{}` goes only with {}", key, triggers),
                  "remove it, or change the rule's `when`");
    };
    allow("every", trigger == Trigger::tick, "`when: tick`");
    allow("resource", trigger == Trigger::receive, "`when: receive`");
    allow("by", trigger == Trigger::receive || trigger == Trigger::arrive,
          "`when: receive` and `when: arrive`");
    allow("recipe", trigger == Trigger::finish, "`when: finish`");
  }

  bool check_name(const kh::Node& name, const std::string& what,
                  const std::vector<kh::Name>& known) const {
    if (std::ranges::count(known, name.as_name()) != 0) return true;
    game_.error(name, codes::dangling_reference,
                kh::format("there is no {} {:?}", what, name.as_text()),
                game_.suggest(name.as_name(), known));
    return false;
  }

  void report_excess(const kh::Node& amount, std::int32_t capacity) const {
    game_.error(amount, codes::over_capacity, kh::format("its buffer holds only {}", capacity),
                "lower this, or raise the buffer's capacity");
  }

  static std::int32_t capacity_of(const kh::Node& buffer) {
    return whole(buffer.is_map() ? buffer["capacity"] : buffer);
  }

  [[nodiscard]] std::uint32_t scope(const std::vector<kh::Text>& locals) const {
    return *game_.call(game_engine::RulesScope{.locals = locals});
  }

  [[nodiscard]] Code conditions(std::uint32_t within, const kh::Node& source) const {
    if (source.is_null()) return std::nullopt;
    return *game_.call(game_engine::RulesConditions{.scope = within, .source = source});
  }

  [[nodiscard]] Code actions(std::uint32_t within, const kh::Node& source,
                             const std::string& key) const {
    if (source.is_null()) return std::nullopt;
    return *game_.call(game_engine::RulesActions{.scope = within, .source = source, .key = key});
  }

  const kh::Game& game_;
  Plans& plans_;
  std::vector<kh::Name> resources_;
  std::vector<kh::Name> recipes_;
  std::vector<kh::Name> tags_;
};

}  // namespace

Buffer BuildingPlan::buffer(kh::Name resource) const {
  const auto found = std::ranges::find(buffers, resource, &Buffer::resource);
  return found == buffers.end() ? Buffer{.resource = resource} : *found;
}

Plans Plans::compile(const kh::Game& game) {
  Plans plans;
  Reader reader(game, plans);
  for (const auto& each : game.documents<ResourceContent>()) {
    reader.read_resource(each.key_source, each.source);
  }
  for (const auto& each : game.documents<AgentContent>()) {
    reader.read_type(each.key_source, each.source);
  }
  for (const auto& each : game.documents<placement::BuildingContent>()) {
    reader.read_building(each.key_source, each.source);
  }
  for (const auto& each : game.documents<PolicyContent>()) {
    reader.read_policy(each.key_source, each.source);
  }
  std::ranges::stable_sort(plans.policies, {}, &Policy::order);
  reader.read_hook(game.config<Config>().source["hook"]);
  return plans;
}

const BuildingPlan* Plans::building(kh::Name id) const {
  const auto found = buildings.find(id);
  return found == buildings.end() ? nullptr : &found->second;
}

const AgentType* Plans::type(kh::Name id) const {
  const auto found = types.find(id);
  return found == types.end() ? nullptr : &found->second;
}

std::string_view Plans::title_of(kh::Name resource) const {
  const auto found = std::ranges::find(resources, resource, &Resource::id);
  return found == resources.end() ? std::string_view() : found->title;
}

}  // namespace kits::logistics
