#pragma once

#include "ledger.hpp"

namespace kits::game_engine {

/// Brings scenes up to date with their documents. What is new is added, an edit reaches whatever
/// play has not changed, and what play has changed or ended stays so.
class Population {
 public:
  /// An instance, and the scene or world whose document has it or had it.
  struct Member {
    Entity entity;
    Entity home;
    const Blueprint* blueprint;  ///< Null when it has left the document.
    Ledger::Entry entry;
  };

  /// `renames` are those that this world's data has just followed.
  Population(const kh::World& world, const Content& content, const Renames& renames = {})
      : world_(world), content_(content), former_names_(renames.reversed()) {}

  /// Spawns the instances that the scene, or the world, has never had.
  void add(const ScenePlan& plan, Entity scene);
  /// Gives them their fields, which may name each other, and then hands them to their kits.
  void finish();

  /// Every instance that has been in the added scenes' documents and is alive.
  [[nodiscard]] std::vector<Member> members() const;

  /// Both steps for one instance that is in no ledger.
  static Entity spawn(const kh::World& world, const Content& content, const Blueprint& blueprint,
                      Entity scene);

 private:
  enum class Age : std::uint8_t { known, adopted, fresh };

  struct Site {
    const ScenePlan* plan;
    Ledger ledger;  ///< Its first entries are those of the plan's instances.
    std::vector<Age> ages;
  };

  Age make_or_adopt(const Site& site, const Blueprint& blueprint, Ledger::Entry& entry) const;
  void follow_id(const Ledger::Entry& entry, const Blueprint& blueprint) const;

  const kh::World& world_;
  const Content& content_;
  Renames former_names_;
  std::vector<Site> sites_;
};

/// The entity of this name in exactly this scene, or with the world's entity in the world itself.
Entity find_named(const kh::World& world, Entity scene, std::string_view name);

}  // namespace kits::game_engine
