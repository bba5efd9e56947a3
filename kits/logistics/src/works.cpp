#include "works.hpp"

namespace kits::logistics {

void Works::furnish(const Site& site) const {
  if (!world_.alive(site.entity) || !site.plan->id) return;
  if (site.plan->is_road()) {
    if (!world_.has<Road>(site.entity)) world_.add(site.entity, Road{});
    town_.link_roads(site.scene, {site.box.x, site.box.y});
  } else if (!world_.has<Workplace>(site.entity)) {
    world_.add(site.entity, Workplace{.enabled = site.plan->starts_enabled});
    for (const Buffer& each : site.plan->buffers) {
      ledger_.make(site.entity, {each.resource, each.start});
    }
  }
}

void Works::tick(std::int64_t now) const {
  for (const kh::Entity entity : rules_.workplaces()) {
    const Site* site = town_.workplace(entity);
    if (site == nullptr) continue;
    auto workplace = world_.edit<Workplace>(entity);
    if (!workplace.enabled) {
      show(entity, {names::disabled}, now);
      continue;
    }
    const std::int64_t age = workplace.age++;
    if (age == 0) rules_.raise(*site, {.trigger = Trigger::open});
    if (world_.has<Workplace>(entity)) work(*site, now);
    rules_.raise(*site, {.tick = age});
  }
}

void Works::work(const Site& site, std::int64_t now) const {
  Verdict verdict;
  const Recipe* recipe = choose(site, verdict, now);
  show(site.entity, verdict, now);
  if (recipe == nullptr) return;
  auto workplace = world_.edit<Workplace>(site.entity);
  workplace.progress += workplace.pace;
  if (workplace.progress >= workplace.ticks) finish(site, *recipe);
}

Works::Verdict Works::judge(const Site& site, const Recipe& recipe) const {
  const std::array locals{site.plan->data};
  if (!rules_.holds(recipe.conditions, site.entity, locals)) return {};
  for (const Lot& output : recipe.outputs) {
    const auto input = std::ranges::find(recipe.inputs, output.resource, &Lot::resource);
    const std::int32_t growth = output.amount - (input != recipe.inputs.end() ? input->amount : 0);
    if (ledger_.room(site.entity, site.plan->buffer(output.resource)) < growth)
      return {names::full};
  }
  for (const Lot& input : recipe.inputs) {
    if (ledger_.spare(site.entity, input.resource) < input.amount) {
      return {names::waiting, input.resource};
    }
  }
  return {names::working};
}

// A batch that has begun goes on while it can. Otherwise it waits, unless another can begin.
const Recipe* Works::choose(const Site& site, Verdict& verdict, std::int64_t now) const {
  const std::vector<Recipe>& recipes = site.plan->recipes;
  const kh::Name begun = world_.get<Workplace>(site.entity).recipe;
  if (const auto own = std::ranges::find(recipes, begun, &Recipe::id); own != recipes.end()) {
    verdict = judge(site, *own);
    if (verdict.status == names::working) return &*own;
  }
  for (const Recipe& recipe : recipes) {
    if (recipe.id == begun) continue;
    const Verdict own = judge(site, recipe);
    if (own.status != names::working) {
      if (verdict.status == names::idle) verdict = own;
      continue;
    }
    BeforeRecipe hook{site.entity, site.plan->id, recipe.id, recipe.ticks};
    if (world_.ask(hook, {.self = site.entity}).refused()) continue;
    auto workplace = world_.edit<Workplace>(site.entity);
    workplace.recipe = recipe.id;
    workplace.progress = 0;
    workplace.ticks = std::max(hook.ticks, 1);
    workplace.since = now;
    verdict = own;
    return &recipe;
  }
  return nullptr;
}

void Works::finish(const Site& site, const Recipe& recipe) const {
  auto workplace = world_.edit<Workplace>(site.entity);
  workplace.recipe = {};
  workplace.progress = 0;
  for (const Lot& input : recipe.inputs) ledger_.use(site.entity, input);
  for (const Lot& output : recipe.outputs) ledger_.make(site.entity, output);
  world_.emit(RecipeFinish{site.entity, site.plan->id, recipe.id});
  rules_.raise(site, {.trigger = Trigger::finish, .recipe = recipe.id});
}

void Works::show(kh::Entity building, const Verdict& verdict, std::int64_t now) const {
  auto workplace = world_.edit<Workplace>(building);
  workplace.lacks = verdict.lacks;
  if (workplace.status == verdict.status) return;
  workplace.status = verdict.status;
  // So that a clip as long as the recipe takes up where the batch left off.
  const double done =
      verdict.status == names::working && workplace.progress > 0 ? workplace.progress : 0;
  workplace.since = now - static_cast<std::int64_t>(std::min<double>(done, workplace.ticks));
}

}  // namespace kits::logistics
