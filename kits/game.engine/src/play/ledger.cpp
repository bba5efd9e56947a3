#include "ledger.hpp"

namespace kits::game_engine {

Ledger::Ledger(const kh::World& world, Entity its_scene) : scene(its_scene), world_(&world) {
  const std::optional<Placed> stored = world.find<Placed>(scene);
  // Even an empty scene gets one, which marks it as made from a document.
  has_changed = !stored && scene != kh::world_entity;
  if (!stored) return;
  entries = stored->instances.to_vector();
  for (const Note& note : stored->facts) notes.emplace_hint(notes.end(), note.key, note);
  for (Entry& entry : entries) {
    keys_.insert(entry.key);
    if (entry.place) continue;
    complete_old_entry(entry);
    has_changed = lacks_authors = true;
  }
}

// Version 1.0 saved only the key: the id, or else "ARCHETYPE at PLACE" and perhaps " #2".
void Ledger::complete_old_entry(Entry& entry) const {
  const std::string_view key = world_->view(entry.key);
  constexpr std::string_view joint = " at ";
  const std::size_t at = key.rfind(joint);
  const bool is_named = world_->alive(entry.entity) && world_->name_of(entry.entity) == entry.key;
  entry.place = world_->name("nothing");
  if (is_named || at == std::string_view::npos) {
    entry.id = entry.key;
    return;
  }
  const std::string_view place = key.substr(at + joint.size());
  entry.archetype = world_->name(key.substr(0, at));
  entry.place = world_->name(place.substr(0, place.rfind(" #")));
}

void Ledger::store() const {
  if (!has_changed || !world_->alive(scene)) return;
  std::vector<Note> facts;
  facts.reserve(notes.size());
  for (const auto& [key, note] : notes) facts.push_back(note);
  world_->add(scene, Placed{entries, facts});
}

// The hash of "OWNER PATH". A name is the FNV-1a hash of its text, so hashing can go on from there.
std::int64_t Ledger::key_of(Name owner, std::string_view path) {
  if (!owner) return static_cast<std::int64_t>(name_for(path).hash());
  constexpr std::uint64_t fnv_prime = 0x100000001b3;
  std::uint64_t hash = (owner.hash() ^ ' ') * fnv_prime;
  for (const char byte : path) hash = (hash ^ static_cast<unsigned char>(byte)) * fnv_prime;
  return static_cast<std::int64_t>(hash);
}

Ledger::Note* Ledger::find(Name owner, std::string_view path) {
  const auto found = notes.find(key_of(owner, path));
  if (found == notes.end()) return nullptr;
  if (!found->second.path) {  // Version 1.0 saved only the key.
    found->second.owner = owner;
    found->second.path = world_->name(path);
    has_changed = true;
  }
  return &found->second;
}

Ledger::Note& Ledger::add(Name owner, std::string_view path, std::int64_t authored,
                          std::int64_t baseline) {
  has_changed = true;
  const std::int64_t key = key_of(owner, path);
  return notes[key] = {key, authored, baseline, owner, world_->name(path)};
}

void Ledger::erase(Name owner, std::string_view path) {
  has_changed = notes.erase(key_of(owner, path)) != 0 || has_changed;
}

void Ledger::move(Name owner, std::string_view from, std::string_view to) {
  const auto old = notes.extract(key_of(owner, from));
  erase(owner, to);
  if (old) add(owner, to, old.mapped().authored, old.mapped().seen);
}

Name Ledger::new_key(Name wanted) {
  while (!keys_.insert(wanted).second) wanted = world_->name(world_->text(wanted) + "+");
  return wanted;
}

std::vector<Entity> scenes_with_ledgers(const kh::World& world) {
  std::vector<Entity> scenes;
  world.each<Entity, kh::With<Placed>>(kh::everywhere,
                                       [&](Entity scene) { scenes.push_back(scene); });
  return scenes;
}

std::int64_t digest_of(const kh::World& world, const std::optional<Transform>& pose) {
  if (!pose) return 0;
  std::string text;
  for (const double part : {pose->x, pose->y, pose->z, pose->yaw})
    text.append(show(world, part)).append(" ");
  return digest(world, text);
}

}  // namespace kits::game_engine
