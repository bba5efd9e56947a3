#pragma once

#include "ledger.hpp"

namespace kits::game_engine {

void add_component(const kh::World& world, Entity entity, kh_id component, const Node& where);
void set_fact(const kh::World& world, Entity entity, const Fact& fact);

/// The three-way merge of what is authored, what was, and what the world holds. An edit reaches a
/// value only while that still has its baseline. A value that content sets for the first time has
/// its field's default as the baseline.
class Merge {
 public:
  /// `former_names` leads back from today's ids to those that the baselines were taken with.
  Merge(const kh::World& world, const Content& content, Ledger& ledger, const Renames& former_names)
      : world_(world), content_(content), ledger_(ledger), former_names_(former_names) {}

  void merge_variables();
  /// A fresh instance gets all that is authored.
  void merge_instance(const Blueprint& blueprint, const Ledger::Entry& entry, bool is_fresh);
  /// Takes back the fields and components that content no longer gives the merged instances.
  void retract();

 private:
  struct Subject {
    Name key;  ///< None for the variables.
    Entity entity;
    bool is_fresh = false;
  };

  void merge_position(const Blueprint& blueprint, const Subject& subject);
  void merge_component(const std::string& name, kh_id id, const Node& where,
                       const Subject& subject);
  void merge_fact(const std::string& path, const Fact& fact, const Subject& subject);
  /// The note under this path, or under the one that its component or field had before.
  Ledger::Note* find_note(const Subject& subject, const std::string& path, std::string_view prefix);
  [[nodiscard]] std::int64_t default_digest(const TypedPaths::Found& typed) const;
  [[nodiscard]] bool was_migrated(Entity entity, const TypedPaths::Found& typed) const;
  void retract_field(Ledger::Note& note, Entity entity);
  bool retract_component(const Ledger::Note& note, Entity entity);

  const kh::World& world_;
  const Content& content_;
  Ledger& ledger_;
  const Renames& former_names_;
  std::map<Name, std::pair<Entity, const Blueprint*>> merged_;  ///< Those that were not fresh.
};

}  // namespace kits::game_engine
