#include "migration.hpp"

#include <algorithm>
#include <array>

#include "population.hpp"

namespace kits::game_engine {
namespace {

void warn_of_clash(const kh::World& world, std::string_view from, std::string_view to) {
  world.warning(codes::rename_blocked,
                kh::format("{:?} keeps its name, since this save has {:?} already", from, to));
}

/// Moves and deletes variables, along with their baselines.
class Variables {
 public:
  explicit Variables(const kh::World& world) : world_(world), ledger_(world, kh::world_entity) {}

  void store() const { ledger_.store(); }

  // A value of play's at the new path is never overwritten.
  void move(const std::string& from, const std::string& to) {
    const Node old = world_.keep(get(from));
    const Node present = get(to);
    const Ledger::Note* note = ledger_.find({}, to);
    if (old.is_null() && !present.is_null()) return;
    if (present.is_null() || (note != nullptr && note->seen == digest(world_, present))) {
      set(from, {});
      set(to, old);
      each_part(old, "",
                [&](const std::string& part) { ledger_.move({}, from + part, to + part); });
    } else if (old.is_map() && present.is_map()) {
      for (const std::string& key : keys_of(old)) {
        const std::string part = "." + key;
        move(from + part, to + part);
      }
    } else {
      warn_of_clash(world_, from, to);
    }
  }

  void remove(const std::string& path) {
    each_part(get(path), "", [&](const std::string& part) { ledger_.erase({}, path + part); });
    set(path, {});
  }

 private:
  template <class Visit>
  static void each_part(const Node& value, const std::string& part, const Visit& visit) {
    visit(part);
    for (const auto& [key, member] : value.members())
      each_part(member, part + "." + std::string(key.as_text()), visit);
  }

  [[nodiscard]] Node get(const std::string& text) const {
    const std::optional<kh::Path> path = try_path(world_, text);
    const Node value = path ? world_.value_at(*path) : Node();
    return value.is_entity() ? Node() : value;
  }

  void set(const std::string& text, const Value& value) const {
    const std::optional<kh::Path> path = try_path(world_, text);
    const kh::Api& api = world_.api();
    if (path && api.paths->set(api.context, path->id, 0, &value.raw(), KH_SET_QUIET) == KH_MISUSE)
      world_.warning(codes::unfit_content, reason_for_misuse(world_));
  }

  const kh::World& world_;
  Ledger ledger_;
};

/// The variable that a rename or removal means. Empty when it is of another kind.
std::string variable_of(std::string_view kind, std::string_view id) {
  if (kind == quest_kind) return "quests." + std::string(id);
  return kind == variable_kind ? std::string(id) : "";
}

Entity home_of(const kh::World& world, const InstanceName& name) {
  return name.scene.empty() ? kh::world_entity : world.scene(name_for(name.scene));
}

/// Hands an entry to another scene's ledger. Its position there is whatever is authored.
void move_entry(const kh::World& world, Ledger::Entry entry, const Ledger& from, Ledger& to) {
  const Name old_key = std::exchange(entry.key, to.new_key(entry.id));
  for (const auto& [key, note] : from.notes) {
    if (note.owner == old_key) to.add(entry.key, world.view(note.path), note.authored, note.seen);
  }
  to.add(entry.key, position_path, Ledger::played,
         digest_of(world, world.find<Transform>(entry.entity)));
  to.entries.push_back(entry);
}

void rename_instance(const kh::World& world, const Content& content, const InstanceName& from,
                     const InstanceName& to) {
  const Entity old_home = home_of(world, from);
  if (!old_home) return;
  Ledger ledger(world, old_home);
  const auto entry = std::ranges::find(ledger.entries, name_for(from.id), &Ledger::Entry::id);
  if (entry == ledger.entries.end()) return;
  Entity home = home_of(world, to);
  const ScenePlan* plan = content.scene(name_for(to.scene));
  if (!home && plan != nullptr && plan->is_kept) home = world.create_scene(plan->id);
  if (!home) return;

  Ledger other(world, home);
  const Entity entity = world.alive(entry->entity) ? entry->entity : Entity();
  const Entity stands_in = world.scene_of(entity) ? world.scene_of(entity) : kh::world_entity;
  const Entity will_stand_in = home != old_home ? home : stands_in;
  if (std::ranges::count(other.entries, name_for(to.id), &Ledger::Entry::id) != 0 ||
      (entity && find_named(world, will_stand_in, to.id))) {
    return warn_of_clash(world, from.id, to.id);
  }
  entry->id = world.name(to.id);
  if (entity) {
    world.set_name(entity, {});
    if (home != old_home) world.set_scene(entity, home);
    world.set_name(entity, entry->id);
  }
  if (home != old_home) {
    move_entry(world, *entry, ledger, other);
    other.store();
    ledger.entries.erase(entry);
  }
  ledger.has_changed = true;
  ledger.store();
}

/// For the fields that name other kits' documents or instances, and so have no `refersTo`.
void rename_in_components(const kh::World& world, const Renames& renames) {
  const auto today = [&](std::string_view kind, Name id) {
    return world.name(renames.document(kind, world.view(id)));
  };
  world.each<Instance::Field::talk>(kh::everywhere,
                                    [&](Name& talk) { talk = today("dialogue", talk); });
  world.each<Zone::Field::name>(kh::everywhere, [&](Name& name) {
    if (name) name = world.name(InstanceName(renames.path(world.view(name))).id);
  });
  std::vector<Entity> givers;
  world.each<Entity, kh::With<Gives>>(kh::everywhere, [&](Entity each) { givers.push_back(each); });
  for (const Entity giver : givers) {
    std::vector<GivesItemsItem> gifts = world.get<Gives>(giver).items.to_vector();
    for (GivesItemsItem& gift : gifts) gift.item = today("item", gift.item);
    world.assign<Gives::Field::items>(giver, gifts);
  }
  for (const Entity scene : scenes_with_ledgers(world)) {
    Ledger ledger(world, scene);
    for (Ledger::Entry& entry : ledger.entries)
      entry.archetype = today(archetype_kind, entry.archetype);
    ledger.has_changed = true;
    ledger.store();
  }
}

void remove_instance(const kh::World& world, const InstanceName& name) {
  const Entity home = home_of(world, name);
  if (!home) return;
  Ledger ledger(world, home);
  const auto entry = std::ranges::find(ledger.entries, name_for(name.id), &Ledger::Entry::id);
  const Entity entity =
      entry != ledger.entries.end() ? entry->entity : find_named(world, home, name.id);
  if (entity && world.alive(entity) && world.name_of(entity).is("player")) return;
  if (entity && entity != kh::world_entity) world.despawn(entity);
  if (entry == ledger.entries.end()) return;
  std::erase_if(ledger.notes, [&](const auto& note) { return note.second.owner == entry->key; });
  ledger.entries.erase(entry);
  ledger.has_changed = true;
  ledger.store();
}

void remove_archetype(const kh::World& world, Name removed) {
  world.each<Entity, const Instance::Field::archetype>(
      kh::everywhere, [&](Entity entity, Name archetype) {
        if (archetype == removed && !world.name_of(entity).is("player")) world.despawn(entity);
      });
}

}  // namespace

void apply_renames(const kh::World& world, const Content& content, const Renames& renames) {
  if (renames.empty()) return;
  for (std::size_t index = 0; index < renames.all().size(); ++index) {
    const auto& [kind, from, to] = renames.all()[index];
    if (const std::string variable = variable_of(kind, from); !variable.empty()) {
      Variables variables(world);
      variables.move(variable, variable_of(kind, to));
      variables.store();
    } else if (kind == instance_kind) {
      // Scenes have their last ids already.
      std::array names{InstanceName(from), InstanceName(to)};
      for (InstanceName& name : names) name.scene = renames.document(scene_kind, name.scene, index);
      rename_instance(world, content, names[0], names[1]);
    }
  }
  rename_in_components(world, renames);
}

void apply_removals(const kh::World& world, const Node& removals) {
  for (const Node& removal : removals.items()) {
    const std::string_view kind = removal["kind"].as_text();
    const std::string_view id = removal["id"].as_text();
    if (const std::string variable = variable_of(kind, id); !variable.empty()) {
      Variables variables(world);
      variables.remove(variable);
      variables.store();
    } else if (kind == instance_kind) {
      remove_instance(world, InstanceName(id));
    } else if (kind == archetype_kind) {
      remove_archetype(world, name_for(id));
    }
  }
}

}  // namespace kits::game_engine
