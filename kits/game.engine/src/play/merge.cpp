#include "merge.hpp"

#include <algorithm>

namespace kits::game_engine {
namespace {

/// Begins the path of a note that says that an instance has a component.
constexpr std::string_view has_prefix = "has ";

void warn_if_misused(const kh::World& world, kh_status status, const Node& where) {
  if (status != KH_MISUSE) {
    world.api().check(status);
    return;
  }
  world.warning(where, codes::unfit_content, reason_for_misuse(world));
}

bool has_component(const kh::World& world, Entity entity, kh_id component) {
  const kh::Api& api = world.api();
  kh_row row;
  return api.check(api.components->read(api.context, entity.handle(), component, &row));
}

}  // namespace

void add_component(const kh::World& world, Entity entity, kh_id component, const Node& where) {
  if (has_component(world, entity, component)) return;
  const kh::Api& api = world.api();
  warn_if_misused(world, api.components->add(api.context, entity.handle(), component, nullptr, 0),
                  where);
}

void set_fact(const kh::World& world, Entity entity, const Fact& fact) {
  const kh::Api& api = world.api();
  warn_if_misused(
      world,
      api.paths->set(api.context, fact.path.id, entity.handle(), &fact.value.raw(), KH_SET_QUIET),
      world.node(fact.value));
}

void Merge::merge_variables() {
  for (const auto& [path, fact] : content_.variables) merge_fact(path, fact, {});
}

void Merge::merge_instance(const Blueprint& blueprint, const Ledger::Entry& entry, bool is_fresh) {
  const Subject subject{entry.key, entry.entity, is_fresh};
  if (!is_fresh) merged_[entry.key] = {entry.entity, &blueprint};
  if (blueprint.transform) merge_position(blueprint, subject);
  for (const auto& [name, id] : blueprint.components) {
    if (id != Instance::Meta::id) merge_component(name, id, blueprint.source, subject);
  }
  for (const auto& [path, fact] : blueprint.facts) merge_fact(path, fact, subject);
}

void Merge::merge_position(const Blueprint& blueprint, const Subject& subject) {
  const Entity entity = subject.entity;
  const std::int64_t authored = digest_of(world_, blueprint.transform);
  Ledger::Note* note = ledger_.find(subject.key, position_path);
  if (note != nullptr && note->authored == authored && !subject.is_fresh) return;
  const std::int64_t baseline = note != nullptr ? note->seen : digest_of(world_, std::nullopt);
  const bool has_left =
      world_.scene_of(entity) != ledger_.scene && ledger_.scene != kh::world_entity;
  const bool applies = subject.is_fresh ||
                       (!has_left && baseline == digest_of(world_, world_.find<Transform>(entity)));
  ledger_.add(subject.key, position_path, authored, applies ? authored : baseline);
  if (!applies) return;
  const Transform pose = *blueprint.transform;
  world_.add(entity, pose);
  // Kits that keep their own record of where it stands must hear of the move.
  if (!subject.is_fresh)
    world_.emit(Teleported{entity, world_.scene_id(ledger_.scene), pose.x, pose.y});
}

// The note's `authored` is 1 when it was content that added the component.
void Merge::merge_component(const std::string& name, kh_id id, const Node& where,
                            const Subject& subject) {
  if (!subject.is_fresh && find_note(subject, name, has_prefix) != nullptr) return;
  const bool is_added = !has_component(world_, subject.entity, id);
  ledger_.add(subject.key, std::string(has_prefix) + name, is_added ? 1 : 0, 0);
  add_component(world_, subject.entity, id, where);
}

void Merge::merge_fact(const std::string& path, const Fact& fact, const Subject& subject) {
  const auto now = [&] { return world_.value_at(fact.path, subject.entity); };
  const std::int64_t authored = digest(world_, fact.value);
  if (subject.is_fresh) {
    if (!fact.is_default) set_fact(world_, subject.entity, fact);
    ledger_.add(subject.key, path, authored, digest(world_, now()));
    return;
  }

  Ledger::Note* note = find_note(subject, path, "");
  if (note != nullptr && !former_names_.empty() &&
      note->seen == digest_of_text(former_names_.words(text_to_digest(world_, now())))) {
    note = &ledger_.add(subject.key, path, note->authored, digest(world_, now()));
  }
  if (note != nullptr && note->authored == authored) return;

  const TypedPaths::Found typed = fact.is_typed ? content_.typed.find(path) : TypedPaths::Found();
  std::int64_t baseline = note != nullptr ? note->seen : default_digest(typed);
  if (was_migrated(subject.entity, typed)) baseline = Ledger::played;
  if (baseline == digest(world_, now())) {
    set_fact(world_, subject.entity, fact);
    baseline = digest(world_, now());
  }
  ledger_.add(subject.key, path, authored, baseline);
}

Ledger::Note* Merge::find_note(const Subject& subject, const std::string& path,
                               std::string_view prefix) {
  const std::string whole = std::string(prefix) + path;
  if (Ledger::Note* note = ledger_.find(subject.key, whole); note != nullptr || !subject.key)
    return note;
  for (const std::string& former : content_.typed.former_paths(world_, path)) {
    if (ledger_.find(subject.key, std::string(prefix) + former) == nullptr) continue;
    ledger_.move(subject.key, std::string(prefix) + former, whole);
    return ledger_.find(subject.key, whole);
  }
  return nullptr;
}

std::int64_t Merge::default_digest(const TypedPaths::Found& typed) const {
  if (typed.field == nullptr) return digest(world_, Value());
  return digest(world_, typed.field->load(world_, typed.component->record().defaults));
}

bool Merge::was_migrated(Entity entity, const TypedPaths::Found& typed) const {
  const kh::Api& api = world_.api();
  return typed.field != nullptr &&
         api.check(api.saves->was_migrated(api.context, entity.handle(), typed.component->id(),
                                           typed.component->index_of(*typed.field)));
}

// Variables and free-form fields stay, since a migration may yet want to read them.
void Merge::retract() {
  std::vector<std::pair<const Ledger::Note*, Entity>> components;
  for (auto& [key, note] : ledger_.notes) {
    const auto owner = merged_.find(note.owner);
    if (owner == merged_.end()) continue;
    const auto [entity, blueprint] = owner->second;
    const std::string_view path = world_.view(note.path);
    if (!path.starts_with(has_prefix)) {
      if (!blueprint->facts.contains(path)) retract_field(note, entity);
    } else if (note.authored != 0 &&
               !blueprint->components.contains(std::string(path.substr(has_prefix.size())))) {
      components.emplace_back(&note, entity);
    }
  }
  for (const auto& [note, entity] : components) {
    if (retract_component(*note, entity)) ledger_.erase(note->owner, world_.view(note->path));
  }
}

void Merge::retract_field(Ledger::Note& note, Entity entity) {
  const std::string_view path = world_.view(note.path);
  const TypedPaths::Found typed = content_.typed.find(path);
  if (typed.field == nullptr || !path.starts_with(typed.component->qualified_name())) return;
  const std::int64_t blank = default_digest(typed);
  if (std::exchange(note.authored, blank) == blank) return;
  ledger_.has_changed = true;
  if (note.seen !=
      digest(world_, world_.value_at(world_.path("self." + std::string(path)), entity)))
    return;
  const kh::Api& api = world_.api();
  const auto* defaults = static_cast<const std::byte*>(typed.component->record().defaults);
  api.check(api.components->assign(api.context, entity.handle(), typed.component->id(),
                                   typed.component->index_of(*typed.field),
                                   defaults + typed.field->offset));
  note.seen = blank;
}

// One that holds anything of play's stays, and so does one that another requires.
bool Merge::retract_component(const Ledger::Note& note, Entity entity) {
  const std::string name = world_.text(note.path).substr(has_prefix.size());
  const Signature* component = content_.typed.find(name).component;
  if (component == nullptr || !has_component(world_, entity, component->id())) return false;
  const auto is_blank = [&](const kh::FieldInfo& field) {
    const kh::Path path = world_.path("self." + name + "." + std::string(field.name()));
    return digest(world_, world_.value_at(path, entity)) == default_digest({component, &field, {}});
  };
  const kh::Api& api = world_.api();
  return std::ranges::all_of(component->fields(), is_blank) &&
         api.components->remove(api.context, entity.handle(), component->id()) == KH_OK;
}

}  // namespace kits::game_engine
