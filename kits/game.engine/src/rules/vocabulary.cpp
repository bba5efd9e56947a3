#include "vocabulary.hpp"

#include <algorithm>

namespace kits::game_engine {
namespace {

/// Whether `known` has the path, something inside it, or something that holds it and `is_open`.
template <class Known, class IsOpen>
bool overlaps(const Known& known, std::string_view path, IsOpen is_open) {
  const std::string whole(path);
  if (known.contains(whole) || known.lower_bound(whole + ".") != known.lower_bound(whole + "/")) {
    return true;
  }
  for (std::size_t end = path.find('.'); end != std::string_view::npos;
       end = path.find('.', end + 1)) {
    const auto holder = known.find(path.substr(0, end));
    if (holder != known.end() && is_open(*holder)) return true;
  }
  return false;
}

}  // namespace

bool Vocabulary::has_path(const Facts& facts, std::string_view path) {
  return overlaps(facts, path, [](const auto& entry) {
    const Value& value = entry.second.value;
    return value.is_map() || value.is_list() || value.is_null();
  });
}

bool Vocabulary::has_path(const Paths& paths, std::string_view path) {
  return overlaps(paths, path, [](const std::string& /*holder*/) { return true; });
}

Vocabulary::Vocabulary(const kh::Game& game, const Content& content)
    : game_(game), content_(content) {
  const auto learn = [&](const Blueprint& blueprint) {
    for (const Name tag : blueprint.tags) tags_.emplace(game.view(tag));
    any_entitys_.insert(blueprint.facts.begin(), blueprint.facts.end());
  };
  const auto learn_scene = [&](const ScenePlan& scene) {
    const std::string prefix = game.text(scene.id) + "/";
    for (const auto& [name, pose] : scene.places) {
      places_.insert(name);
      qualified_places_.insert(prefix + name);
    }
    for (const Blueprint& blueprint : scene.instances) {
      const Placed placed{&scene, &blueprint};
      if (blueprint.id) {
        named_.emplace(blueprint.id, placed);
        entity_names_.emplace(game.view(blueprint.id));
        qualified_names_.insert(prefix + game.text(blueprint.id));
      }
      by_archetype_.emplace(blueprint.archetype, placed);
      for (const Name tag : blueprint.tags) by_tag_.emplace(tag, placed);
      learn(blueprint);
      note_set(blueprint.source["set"], blueprint.archetype);
    }
  };
  for (const auto& [id, archetype] : content.archetypes) {
    learn(archetype);
    for (const Name tag : archetype.tags) archetypes_by_tag_.emplace(tag, &archetype);
  }
  learn_scene(content.world);
  for (const ScenePlan& scene : content.scenes) learn_scene(scene);
  for (const Node& name : content.world.source["expects"].items()) expect(name.as_text(), {});
}

void Vocabulary::expect(std::string_view name, Name archetype) {
  expected_.emplace(game_.name(name), archetype);
  entity_names_.emplace(name);
}

void Vocabulary::define_names() const {
  for (const Paths* names : {&places_, &qualified_places_}) {
    for (const std::string& name : *names) game_.define_name("place", kh::Text(name));
  }
  for (const std::string& name : entity_names_) {
    game_.define_name("place", kh::Text(name));
    game_.define_name("entity", kh::Text(name));
  }
  for (const std::string& tag : tags_) game_.define_name("tag", kh::Text(tag));
  const auto define_clips = [&](const Words& clips) {
    for (const std::string& clip : clips) game_.define_name("clip", kh::Text(clip));
  };
  for (const auto& [id, archetype] : content_.archetypes) define_clips(archetype.clips);
  for (const auto& [id, clips] : content_.sprite_clips) define_clips(clips);
}

std::vector<Vocabulary::Placed> Vocabulary::instances_named(std::string_view name) const {
  const std::size_t slash = name.find('/');
  const Name scene = slash != std::string_view::npos ? name_for(name.substr(0, slash)) : Name();
  return instances_of({Selector::Kind::name, name_for(name.substr(slash + 1)), scene, {}});
}

std::vector<Vocabulary::Placed> Vocabulary::instances_of(const Selector& selector) const {
  std::vector<Placed> found;
  if (selector.kind == Selector::Kind::scene) return found;
  const auto& index = selector.kind == Selector::Kind::name        ? named_
                      : selector.kind == Selector::Kind::archetype ? by_archetype_
                                                                   : by_tag_;
  const auto [first, last] = index.equal_range(selector.value);
  for (auto each = first; each != last; ++each) {
    if (!selector.scene || each->second.scene->id == selector.scene) found.push_back(each->second);
  }
  return found;
}

bool Vocabulary::is_entity(std::string_view name) const {
  const std::size_t slash = name.find('/');
  if (slash != std::string_view::npos && !content_.scenes.empty() &&
      content_.scene(name_for(name.substr(0, slash))) == nullptr) {
    return false;
  }
  return name == "world" || name == "player" ||
         expected_.contains(name_for(name.substr(slash + 1))) || !instances_named(name).empty();
}

bool Vocabulary::is_variable(std::string_view root) const {
  return has_path(content_.variables, root);
}

std::set<Name> Vocabulary::homes_of(const Selectors& selectors) const {
  std::set<Name> homes;
  for (const Selector& selector : selectors) {
    if (selector.kind == Selector::Kind::scene) {
      homes.insert(selector.value);
      continue;
    }
    const std::vector<Placed> instances = instances_of(selector);
    if (instances.empty()) return {};
    for (const Placed& each : instances) {
      if (each.scene == &content_.world) return {};
      homes.insert(each.scene->id);
    }
  }
  return homes;
}

std::vector<const Blueprint*> Vocabulary::blueprints_of(const Selectors& owners) const {
  std::vector<const Blueprint*> all;
  for (const Selector& owner : owners) {
    for (const Placed& each : instances_of(owner)) all.push_back(each.blueprint);
    const auto spawned = expected_.find(owner.value);
    const Name id = owner.kind == Selector::Kind::archetype ? owner.value
                    : owner.kind == Selector::Kind::name && spawned != expected_.end()
                        ? spawned->second
                        : Name();
    if (const auto found = content_.archetypes.find(id); found != content_.archetypes.end())
      all.push_back(&found->second);
    if (owner.kind != Selector::Kind::tag) continue;
    const auto [first, last] = archetypes_by_tag_.equal_range(owner.value);
    for (auto each = first; each != last; ++each) all.push_back(each->second);
  }
  return all;
}

bool Vocabulary::declares(const Selectors& owners, std::string_view field) const {
  return std::ranges::any_of(blueprints_of(owners),
                             [&](const Blueprint* each) { return has_path(each->facts, field); });
}

Value Vocabulary::first_value(const Selectors& owners, std::string_view field) const {
  Value first;
  for (const Blueprint* each : blueprints_of(owners)) {
    const auto fact = each->facts.find(field);
    if (fact == each->facts.end()) continue;
    const Value& value = fact->second.value;
    if (!first.is_null() &&
        (first.is_bool() != value.is_bool() || first.is_number() != value.is_number()))
      return {};
    first = value;
  }
  return first;
}

void Vocabulary::report_entity(const Node& where, std::string_view name,
                               const Words& locals) const {
  Words known = shortlist(name, entity_names_);
  append(known, locals);
  if (name.find('/') != std::string_view::npos) append(known, shortlist(name, qualified_names_));
  auto hint = hint_for_stray(name);
  if (!hint) hint = near_miss_hint(game_, name, known);
  game_.error(where, codes::unknown_entity, kh::format("there is no instance {:?}", name),
              hint.value_or("add it to a scene; if a kit makes it, list it under `expects` in "
                            "content/world.yaml"));
}

void Vocabulary::check_tag(const Node& tag) const {
  if (tags_.contains(tag.as_text())) return;
  game_.warning(tag, codes::unknown_tag,
                kh::format("no archetype or instance has the tag {:?}", tag.as_text()),
                hint_for(game_, tag.as_text(), shortlist(tag.as_text(), tags_)));
}

void Vocabulary::check_loose(const Node& where, std::string_view path, const Words& locals) const {
  if (content_.typed.is_state(path) || has_path(content_.variables, path)) return;
  // A variable that begins as 0 may come to hold an entity, whose fields the path then names.
  for (std::size_t dot = path.find('.'); dot != std::string_view::npos;
       dot = path.find('.', dot + 1)) {
    const auto holder = content_.variables.find(path.substr(0, dot));
    if (holder == content_.variables.end()) continue;
    const Value& first = holder->second.value;
    const std::string_view rest = path.substr(dot + 1);
    if (first.is_integer() && first.as_integer() == 0 &&
        (content_.typed.find(rest).field != nullptr || has_path(any_entitys_, rest))) {
      return;
    }
  }
  const std::string root = split_path(path).front();
  Words known = content_.typed.state_paths();
  append(known, shortlist(path, content_.variables));
  if (!is_variable(root) && !content_.typed.begins_state(root)) {
    Words roots = shortlist(root, entity_names_);
    roots.insert(roots.end(), locals.begin(), locals.end());
    for (std::string& each : roots) known.push_back(each.append(path.substr(root.size())));
  }
  std::optional<std::string> hint = is_variable(root) ? std::nullopt : hint_for_stray(path);
  if (!hint) hint = near_miss_hint(game_, path, known);
  if (has_path(content_.variables, path.substr(0, path.find_first_of("-/")))) hint.reset();
  if (!hint) {
    hint = path.find_first_of("-/") != std::string_view::npos
               ? "for arithmetic put spaces round - and /; a variable goes under `vars` in "
                 "content/world.yaml"
           : content_.typed.begins_state(root)
               ? kh::format("`kithost kit show {}` lists that kit's state", root)
               : "declare a variable under `vars` in content/world.yaml, or begin with an "
                 "instance's id";
  }
  game_.error(where, codes::unknown_path, kh::format("there is nothing at {:?}", path), *hint);
}

bool Vocabulary::may_be_read(std::string_view path) const {
  return content_.typed.is_state(path) || has_path(content_.variables, path) ||
         content_.typed.find(path).component != nullptr || has_path(any_entitys_, path) ||
         has_path(written_, path);
}

void Vocabulary::note_field(const Node& where, std::string path, const Selectors& owners,
                            std::string field, bool is_write) {
  (is_write ? written_ : read_).insert(field);
  uses_.push_back({where, std::move(path), owners, std::move(field), is_write});
}

void Vocabulary::check_zone(const Node& choice) const {
  const bool is_tag = choice["tag"].exists();
  const Node id = choice[is_tag ? "tag" : "archetype"];
  const auto may_make_one = [&](std::string_view path) {
    return path.find("zone") != std::string_view::npos || (is_tag && path.ends_with("tags"));
  };
  if (!id.is_text() || are_zones_made_ || std::ranges::any_of(written_, may_make_one)) return;
  const std::vector<const Blueprint*> all = blueprints_of(
      {Selector{is_tag ? Selector::Kind::tag : Selector::Kind::archetype, id.as_name(), {}, {}}});
  const auto is_zone = [](const Blueprint* each) {
    return each->components.contains("game.engine.zone");
  };
  if (all.empty() || std::ranges::any_of(all, is_zone)) return;
  game_.warning(
      id, codes::bad_value,
      kh::format("nothing with the {} {:?} is a zone", is_tag ? "tag" : "archetype", id.as_text()),
      "only a zone can be entered or left; give it the component `zone`");
}

void Vocabulary::check_fields() const {
  for (const Node& choice : zones_) check_zone(choice);
  for (const FieldUse& use : uses_) check_field(use);
  for (const auto& [set, archetype] : sets_) check_set(set, archetype);
}

void Vocabulary::check_field(const FieldUse& use) const {
  // An archetype's fields are written under `state`, which is no part of their paths.
  if (use.field.starts_with("state.") && has_path(any_entitys_, use.field.substr(6)) &&
      !has_path(any_entitys_, use.field)) {
    const std::string owner = use.path.substr(0, use.path.size() - use.field.size());
    return game_.error(use.where, codes::unknown_path,
                       kh::format("there is nothing at {:?}", use.path),
                       kh::format("did you mean {:?}?", owner + use.field.substr(6)));
  }
  const TypedPaths::Found typed = content_.typed.find(use.field);
  if (typed.field != nullptr || (typed.component != nullptr && typed.rest.empty()) ||
      content_.typed.is_state(use.path) || has_path(use.is_write ? read_ : written_, use.field)) {
    return;
  }
  const std::vector<const Blueprint*> owners = blueprints_of(use.owners);
  const auto is_of_a_kit = [&](const Selector& owner) {
    const auto found = expected_.find(owner.value);
    return owner.kind == Selector::Kind::name && owners.empty() &&
           (found != expected_.end() || owner.value.is("player"));
  };
  if (std::ranges::any_of(use.owners, is_of_a_kit)) return;
  std::vector<const Facts*> tables;
  if (use.owners.empty()) tables.push_back(&any_entitys_);
  for (const Blueprint* each : owners) tables.push_back(&each->facts);
  if (std::ranges::any_of(tables, [&](const Facts* facts) { return has_path(*facts, use.field); }))
    return;

  // It may also be a field with arithmetic after it, as in `hp-1`.
  const std::set<std::string_view> words{
      use.field, std::string_view(use.field).substr(0, use.field.find_first_of("-/"))};
  std::set<std::string> known;
  for (const Facts* facts : tables) {
    for (const std::string_view word : words) {
      for (std::string& path : shortlist(word, *facts)) {
        if (!facts->at(path).is_typed) known.insert(std::move(path));
      }
    }
  }
  if (!use.is_write || typed.component != nullptr) {
    for (const std::string_view word : words) {
      for (std::string& path : shortlist(word, written_)) known.insert(std::move(path));
    }
    known.erase(use.field);
    for (std::string& path : content_.typed.field_paths()) known.insert(std::move(path));
  }
  auto hint = use.is_write || use.path != use.field ? std::nullopt : hint_for_stray(use.field);
  if (!hint) hint = near_miss_hint(game_, use.field, {known.begin(), known.end()});
  if (const std::size_t sign = use.field.find_first_of("-/");
      !use.is_write && sign != std::string::npos && known.contains(use.field.substr(0, sign))) {
    return game_.error(use.where, codes::unknown_path,
                       kh::format("nothing declares or sets {:?}", use.path),
                       "for arithmetic put spaces round - and /");
  }
  if (!use.is_write) {
    game_.error(use.where, codes::unknown_path,
                kh::format("nothing declares or sets {:?}", use.path),
                hint.value_or("give it a first value under the archetype's `state` or the "
                              "instance's `set`"));
  } else if (hint) {
    game_.warning(use.where, codes::unknown_path,
                  kh::format("this makes a new field {:?}, which no rule reads", use.field), *hint);
  }
}

}  // namespace kits::game_engine
