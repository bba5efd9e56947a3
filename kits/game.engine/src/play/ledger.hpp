#pragma once

#include "../content/content.hpp"

namespace kits::game_engine {

/// What content has put in one scene, or in the world: a copy of its component `placed`.
///
/// For each value it has a digest of what was authored, and of what the world then held, which is
/// the baseline. A value that no longer has its baseline's digest has been changed by play.
class Ledger {
 public:
  using Entry = PlacedInstancesItem;
  using Note = PlacedFactsItem;

  /// A baseline that no value has, so that the value counts as play's whatever it is.
  static constexpr std::int64_t played = -1;

  Ledger(const kh::World& world, Entity scene);

  /// Writes it back, if it has changed.
  void store() const;

  /// `owner` is an entry's key, or none for a variable. Null when there is no such note.
  [[nodiscard]] Note* find(Name owner, std::string_view path);
  Note& add(Name owner, std::string_view path, std::int64_t authored, std::int64_t baseline);
  void erase(Name owner, std::string_view path);
  /// Gives a note another path, in place of any that is there.
  void move(Name owner, std::string_view from, std::string_view to);
  /// A key that no entry has, like this one.
  [[nodiscard]] Name new_key(Name wanted);

  Entity scene;
  std::vector<Entry> entries;  ///< In the order of the document, and then those that have left it.
  std::map<std::int64_t, Note> notes;
  bool has_changed = false;
  bool lacks_authors = false;  ///< It is from a save that did not record them.

 private:
  [[nodiscard]] static std::int64_t key_of(Name owner, std::string_view path);
  void complete_old_entry(Entry& entry) const;

  const kh::World* world_;
  std::set<Name> keys_;
};

/// Each scene that has a ledger, and the world if it has one.
std::vector<Entity> scenes_with_ledgers(const kh::World& world);

/// What stands for an instance's position in its notes, and the digest of one.
inline constexpr std::string_view position_path = "stands";
std::int64_t digest_of(const kh::World& world, const std::optional<Transform>& pose);

}  // namespace kits::game_engine
