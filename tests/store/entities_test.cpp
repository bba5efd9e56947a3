// Entities, components and queries.

#include <map>
#include <random>
#include <set>

#include "support/puppet.hpp"

namespace kithost::test {
namespace {

using kh::Entity;
using kh::With;

TEST(WorldEntities, HandlesAreNeverIssuedTwiceAndStaleOnesFindNothing) {
  PuppetGame().act([](WorldRef world) {
    std::set<Entity> issued;
    Entity stale;
    for (int round = 0; round < 100; ++round) {
      const Entity entity = world.spawn(Health{round});
      EXPECT_TRUE(issued.insert(entity).second);
      EXPECT_LT(entity.handle(), std::uint64_t{1} << 53);
      EXPECT_FALSE(world.alive(stale) || world.has<Health>(stale) || world.despawn(stale) ||
                   world.remove<Health>(stale));
      EXPECT_EQ(world.get<Health>(entity).points, round);
      EXPECT_TRUE(world.despawn(entity));
      stale = entity;
    }
  });
}

TEST(WorldEntities, EachSpawnGetsItsOwnValuesWhateverWasSpawnedBefore) {
  PuppetGame().act([](WorldRef world) {
    for (int i = 0; i < 90; ++i) {
      const Position at{static_cast<float>(i), -1};
      const int form = i / 3 % 5;
      const Entity entity = form == 0   ? world.spawn(at, Health{i})
                            : form == 1 ? world.spawn(Health{i}, at)
                            : form == 2 ? world.spawn(Frozen{}, at, Health{i})
                            : form == 3 ? world.spawn(at, Velocity{3}, Health{i})
                                        : world.spawn(at);
      EXPECT_EQ(world.get<Position>(entity).x, at.x);
      EXPECT_EQ(world.get<Position>(entity).y, at.y);
      EXPECT_EQ(world.find<Health>(entity).value_or(Health{-1}).points, form == 4 ? -1 : i);
      EXPECT_EQ(world.has<Frozen>(entity), form == 2);
      EXPECT_EQ(world.find<Velocity>(entity).value_or(Velocity{0}).dx, form == 3 ? 3 : 0);
    }
  });
}

TEST(WorldEntities, OfTwoRecordsForOneComponentTheLastCounts) {
  PuppetGame().act([](WorldRef world) {
    const Entity entity =
        world.spawn(Bag{.label = "first"}, Velocity{3}, Position{4, 5}, Bag{.label = "last"});
    EXPECT_EQ(world.get<Bag>(entity).label.view(), "last");
    EXPECT_EQ(world.get<Position>(entity).y, 5);
    EXPECT_EQ(world.get<Velocity>(entity).dx, 3);
  });
}

TEST(WorldEntities, CellsOfEverySizeOutlastGrowthMovesAndRestores) {
  PuppetGame game;
  Entities made;
  const auto grow = [&](WorldRef world) {
    for (int i = 0; i < 700; ++i) {
      const std::vector<int> counts(i % 3, i);
      made.push_back(world.spawn(Position{static_cast<float>(i)}, Velocity{i * 0.5},
                                 Bag{std::to_string(i), counts}));
    }
  };
  const auto expect_whole = [&](WorldRef world) {
    for (int i = 0; i < 700; ++i) {
      const Bag bag = world.get<Bag>(made[i]);
      ASSERT_EQ(world.get<Position>(made[i]).x, i);
      ASSERT_EQ(world.get<Velocity>(made[i]).dx, i * 0.5);
      ASSERT_EQ(bag.label.view(), std::to_string(i));
      ASSERT_EQ(bag.counts.to_vector(), std::vector<int>(i % 3, i));
    }
  };
  game.act(grow);
  const Snapshot taken = game->snapshot();
  const std::uint64_t hash = game->hash().whole;
  const Cue move_half = [&](WorldRef world) {
    for (int i = 0; i < 700; i += 2) world.add<Health>(made[i]);
  };
  // One leaves the table with fewer rows than the snapshot has, and the other with more.
  for (const Cue& change : {move_half, Cue(grow)}) {
    game.act(change);
    game.act(expect_whole);
    game->restore(taken);
    EXPECT_EQ(game->hash().whole, hash);
    game.act(expect_whole);
  }
}

TEST(WorldEntities, TheWorldIsAnEntityThatCannotDieOrMove) {
  PuppetGame().act([](WorldRef world) {
    const Entity self = kh::world_entity;
    EXPECT_EQ(world.entity("world"), self);
    EXPECT_TRUE(is_misuse([&] { return world.despawn(self); }));
    EXPECT_TRUE(is_misuse([&] { world.set_name(self, {}); }));
    EXPECT_TRUE(is_misuse([&] { world.set_parent(self, world.spawn()); }));
    EXPECT_TRUE(is_misuse([&] { world.set_scene(self, make_scene(world, "hall")); }));
    world.add<Health>(self);
    EXPECT_EQ(matching<With<Health>>(world), Entities{self});
  });
}

TEST(WorldEntities, NamesAreUniqueInASceneAndFreedWithTheirEntity) {
  PuppetGame().act([](WorldRef world) {
    const kh::Name door = world.name("door");
    const Entity first = world.spawn({.name = door});
    const Entity other = world.spawn();
    EXPECT_TRUE(is_misuse([&] { return world.spawn({.name = door}); }));
    EXPECT_TRUE(is_misuse([&] { world.set_name(other, door); }));
    for (const char* bad : {"a.b", "a/b", "self", "world"}) {
      EXPECT_TRUE(is_misuse([&] { world.set_name(other, world.name(bad)); })) << bad;
    }
    EXPECT_EQ(world.entity("door"), first);
    world.despawn(first);
    EXPECT_FALSE(world.entity("door"));
    world.set_name(other, door);
    EXPECT_EQ(world.name_of(other), door);
    world.set_name(other, {});
    EXPECT_FALSE(world.entity("door"));
  });
}

TEST(WorldEntities, ChildrenKeepTheirOrderAndDieWithTheirParent) {
  PuppetGame().act([](WorldRef world) {
    const Entity late = world.spawn();
    const Entity parent = world.spawn();
    const Entity child = world.spawn({.parent = parent});
    const Entity leaver = world.spawn({.parent = parent});
    const Entity grandchild = world.spawn({.parent = child});
    world.set_parent(late, parent);
    EXPECT_EQ(world.children_of(parent), (Entities{child, leaver, late}));
    EXPECT_TRUE(is_misuse([&] { world.set_parent(parent, grandchild); }));
    EXPECT_TRUE(is_misuse([&] { world.set_parent(late, late); }));
    world.set_parent(leaver, {});
    EXPECT_EQ(world.children_of(parent), (Entities{child, late}));
    world.despawn(parent);
    EXPECT_EQ(matching<>(world), (Entities{kh::world_entity, leaver}));
  });
}

TEST(WorldEntities, ManySpawnWithOneRecordOrOneEach) {
  PuppetGame().act([](WorldRef world) {
    Entities made(3);
    world.spawn_many({}, made, std::vector<Health>{{1}, {2}, {3}}, Bag{.label = "shared"});
    world.assign<Bag::Field::label>(made[0], "own");
    EXPECT_EQ(matching<With<Health>>(world), made);
    EXPECT_EQ(world.get<Health>(made[2]).points, 3);
    EXPECT_EQ(world.get<Bag>(made[2]).label.view(), "shared");
    EXPECT_TRUE(is_misuse([&] { world.spawn_many({.name = world.name("twin")}, made); }));
  });
}

TEST(WorldComponents, RequiredOnesComeWithDefaultsAndExcludedOnesAreRefused) {
  PuppetGame().act([](WorldRef world) {
    const Entity mover = world.spawn(Velocity{});
    EXPECT_EQ(world.get<Position>(mover).y, 2);
    EXPECT_TRUE(is_misuse([&] { return world.remove<Position>(mover); }));
    EXPECT_TRUE(is_misuse([&] { world.add<Frozen>(mover); }));

    const Entity statue = world.spawn(Frozen{});
    EXPECT_TRUE(is_misuse([&] { world.add<Velocity>(statue); }));
    EXPECT_FALSE(world.has<Position>(statue));
    EXPECT_TRUE(is_misuse([&] { return world.spawn(Velocity{}, Frozen{}); }));
    EXPECT_EQ(matching<>(world).size(), 3);

    const Entity placed = world.spawn(Position{5, 6});
    world.add<Velocity>(placed);
    EXPECT_EQ(world.get<Position>(placed).x, 5);
    world.add(placed, Position{7, 8});
    EXPECT_TRUE(world.remove<Velocity>(placed));
    EXPECT_FALSE(world.remove<Velocity>(placed));
    EXPECT_EQ(world.get<Position>(placed).x, 7);
  });
}

TEST(WorldComponents, TheHostOwnsTextListsAndValues) {
  PuppetGame game("", "{deep: [1, two]}");
  game.act([](WorldRef world) {
    std::string title = "rope";
    std::vector<int> counts = {1, 2};
    const std::vector<BagSlotsItem> slots = {{title, 3}, {"é", 4}};
    const Entity entity =
        world.spawn({.name = world.name("sack")}, Bag{title, counts, slots, table_of(world)});
    title[0] = 'n';
    counts[0] = 9;
    world.add<Health>(entity);
    world.add<Bag>(kh::world_entity);
    world.assign<kits::puppet::State::Field::motto>(title);
  });
  EXPECT_EQ(game->get("sack.bag"), yaml(R"({label: rope, counts: [1, 2], extra: {deep: [1, two]},
      slots: [{title: rope, count: 3}, {title: é, count: 4}]})"));
  EXPECT_EQ(game->get("world.bag"), yaml("{label: plain, counts: [], slots: [], extra: null}"));
  EXPECT_EQ(game->get("puppet.motto"), "nope");
}

TEST(WorldComponents, AFieldMayBeAssignedPartOfItself) {
  PuppetGame game("", "{deep: [1, two]}");
  game.act([](WorldRef world) {
    const std::vector<int> counts = {1, 2, 3};
    const std::vector<BagSlotsItem> slots = {{"first", 1}, {"second", 2}};
    const Entity sack =
        world.spawn({.name = world.name("sack")}, Bag{"abcdef", counts, slots, table_of(world)});
    const Bag bag = world.get<Bag>(sack);
    world.assign<Bag::Field::label>(sack, bag.label.view().substr(2));
    world.assign<Bag::Field::counts>(sack, std::span(&bag.counts[1], 2));
    world.assign<Bag::Field::slots>(sack, std::span(&bag.slots[1], 1));
    world.assign<Bag::Field::extra>(sack, world.node(bag.extra)["deep"]);
    world.add(sack, world.get<Bag>(sack));
  });
  EXPECT_EQ(game->get("sack.bag"), yaml(R"({label: cdef, counts: [2, 3], extra: [1, two],
      slots: [{title: second, count: 2}]})"));
}

TEST(WorldQueries, OrderIsBySceneThenComponentNamesWhateverCameFirst) {
  PuppetGame().act([](WorldRef world) {
    const Entity yard = world.create_scene(world.name("yard"));
    const Entity attic = world.create_scene(world.name("attic"));
    const Entity in_yard = world.spawn({.scene = yard}, Position{});
    const Entity in_attic = world.spawn({.scene = attic}, Position{});
    const Entity moving = world.spawn(Velocity{});
    const Entity plain = world.spawn(Position{});
    const Entity healthy = world.spawn(Position{}, Health{});
    const Entity laden = world.spawn(Position{}, Bag{});
    EXPECT_EQ(matching<With<Position>>(world, kh::everywhere),
              (Entities{laden, healthy, plain, moving, in_attic, in_yard}));
  });
}

TEST(WorldQueries, TheLastRowFillsAGapAndANewOneGoesLast) {
  PuppetGame().act([](WorldRef world) {
    Entities rows(4);
    world.spawn_many({}, rows, Health{});
    world.despawn(rows[0]);
    const Entity added = world.spawn(Health{});
    EXPECT_EQ(matching<With<Health>>(world), (Entities{rows[3], rows[1], rows[2], added}));
  });
}

TEST(WorldQueries, TermsReadWriteFilterOrMayBeMissing) {
  PuppetGame().act([](WorldRef world) {
    const Entity fast = world.spawn(Velocity{3});
    const Entity still = world.spawn(Position{1, 0}, Health{4});
    EXPECT_EQ((matching<With<Position>, kh::Without<Velocity>>(world)), Entities{still});
    world.each<Position, kh::Optional<const Velocity>, kh::Optional<Health>>(
        [](Position::Ref at, std::optional<Velocity> speed, std::optional<Health::Ref> health) {
          at.x += speed ? static_cast<float>(speed->dx) : 10;
          if (health) ++health->points;
        });
    world.runs<Position::Field::x>([](std::span<float> xs) {
      for (float& x : xs) x *= 2;
    });
    EXPECT_EQ(world.get<Position>(fast).x, 6);
    EXPECT_EQ(world.get<Position>(still).x, 22);
    EXPECT_EQ(world.get<Health>(still).points, 5);
  });
}

TEST(WorldQueries, ChangesWaitInOrderForTheOutermostQuery) {
  PuppetGame().act([](WorldRef world) {
    const Entity kept = world.spawn(Health{}, Position{});
    const Entity doomed = world.spawn(Health{}, Position{});
    world.each<Entity, With<Health>>([&](Entity outer) {
      world.each<Entity, With<Health>>([&](Entity inner) {
        if (outer != kept || inner != kept) return;
        std::string label = "brief";
        world.despawn(doomed);
        world.add<Bag>(doomed);
        world.remove<Position>(kept);
        world.add(kept, Position{9, 9});
        world.add(kept, Bag{.label = label});
        label[0] = 'g';
      });
      EXPECT_EQ((matching<With<Position>, kh::Without<Bag>>(world)), (Entities{kept, doomed}));
    });
    EXPECT_FALSE(world.alive(doomed));
    EXPECT_EQ(world.get<Position>(kept).x, 9);
    EXPECT_EQ(world.get<Bag>(kept).label.view(), "brief");
  });
}

TEST(WorldQueries, WhatSpawnsDuringOneIsUsableAtOnceButNotVisited) {
  PuppetGame().act([](WorldRef world) {
    Entities all = {world.spawn(Health{1})};
    world.each<Health>([&](Health::Ref health) {
      for (int i = 0; i < 100; ++i) {
        all.push_back(world.spawn(Position{}));
        world.add(all.back(), Health{i});
        world.remove<Position>(all.back());
        EXPECT_EQ(world.get<Health>(all.back()).points, i);
      }
      EXPECT_EQ(matching<With<Health>>(world).size(), 1);
      health.points = 50;
    });
    EXPECT_EQ(matching<With<Health>>(world), all);
    EXPECT_EQ(world.get<Health>(all[0]).points, 50);
  });
}

TEST(WorldQueries, AnExceptionEndsOneCleanly) {
  PuppetGame().act([](WorldRef world) {
    const Entity first = world.spawn(Health{});
    const Entity second = world.spawn(Health{});
    EXPECT_TRUE(is_misuse([&] {
      world.each<Entity, With<Health>>([&](Entity entity) {
        world.despawn(entity);
        throw kh::Error("enough");
      });
    }));
    EXPECT_FALSE(world.alive(first));
    EXPECT_TRUE(world.alive(second));
  });
}

TEST(WorldQueries, AWaitingChangeThatProvesImpossibleStopsTheWorld) {
  PuppetGame game;
  const std::string failure = failure_of([&] {
    game.act([](WorldRef world) {
      world.spawn(Health{});
      world.each<Entity, With<Health>>([&](Entity entity) {
        world.add<Frozen>(entity);
        world.add<Velocity>(entity);
      });
    });
  });
  EXPECT_THAT(failure, HasSubstr("kit-failed: kit puppet failed in verb act"));
  EXPECT_THAT(failure, HasSubstr("puppet.frozen excludes puppet.velocity"));
}

/// Makes random changes both to a world and to a plain map.
class Model {
 public:
  Model(WorldRef world, unsigned seed)
      : world_(world),
        random_(seed),
        scenes_{{}, world.create_scene(world.name("a")), world.create_scene(world.name("b"))} {}

  void change() {
    const int number = static_cast<int>(below(100));
    const Entity scene = scenes_[below(scenes_.size())];
    if (items_.empty() || below(4) == 0) {
      const Entity parent = items_.empty() || below(3) != 0 ? Entity() : any();
      const Entity home = parent ? items_.at(parent).scene : scene;
      const kh::SpawnOptions options{.scene = parent ? Entity() : scene, .parent = parent};
      items_[world_.spawn(options, Health{number})] = {home, parent, number, {}};
      return;
    }
    const Entity entity = any();
    Item& item = items_.at(entity);
    switch (below(7)) {
      case 0:
        world_.despawn(entity);
        for (const Entity member : family(entity)) items_.erase(member);
        break;
      case 1:
        world_.set_scene(entity, scene);
        for (const Entity member : family(entity)) items_.at(member).scene = scene;
        break;
      case 2: world_.add(entity, Health{item.points.emplace(number)}); break;
      case 3:
        world_.remove<Health>(entity);
        item.points.reset();
        break;
      case 4:
        world_.remove<Bag>(entity);
        item.label.reset();
        break;
      default: world_.add(entity, Bag{.label = item.label.emplace(number, 'x')});
    }
  }

  void compare() const {
    std::map<Entity, Item> found;
    world_.each<Entity, kh::Optional<const Health>, kh::Optional<const Bag>>(
        kh::everywhere, [&](Entity entity, std::optional<Health> health, std::optional<Bag> bag) {
          if (entity == kh::world_entity || world_.scene_info(entity)) return;
          Item item{world_.scene_of(entity), world_.parent_of(entity), {}, {}};
          if (health) item.points = world_.get<Health>(entity).points;
          if (bag) item.label = bag->label.string();
          EXPECT_TRUE(found.emplace(entity, item).second);
        });
    ASSERT_TRUE(found == items_);
  }

 private:
  struct Item {
    Entity scene;
    Entity parent;
    std::optional<int> points;
    std::optional<std::string> label;
    bool operator==(const Item&) const = default;
  };

  std::size_t below(std::size_t bound) { return random_() % bound; }
  Entity any() {
    return std::next(items_.begin(), static_cast<std::ptrdiff_t>(below(items_.size())))->first;
  }
  [[nodiscard]] Entities family(Entity root) const {
    Entities members = {root};
    for (std::size_t next = 0; next < members.size(); ++next) {
      for (const auto& [entity, item] : items_) {
        if (item.parent == members[next]) members.push_back(entity);
      }
    }
    return members;
  }

  WorldRef world_;
  std::mt19937 random_;
  Entities scenes_;
  std::map<Entity, Item> items_;
};

TEST(WorldModel, RandomChangesInAndOutOfQueriesMatchAPlainMap) {
  for (unsigned seed = 0; seed < 6; ++seed) {
    SCOPED_TRACE(seed);
    // With a listener for lifecycle events, the store takes other paths.
    PuppetGame(seed % 2 == 0 ? "" : "echo: {}").act([&](WorldRef world) {
      Model model(world, seed);
      world.add<Frozen>(kh::world_entity);
      const auto change_some = [&] {
        for (int i = 0; i < 20; ++i) model.change();
      };
      for (int round = 0; round < 100 && !testing::Test::HasFailure(); ++round) {
        round % 2 == 0 ? change_some() : world.each<With<Frozen>>(change_some);
        model.compare();
      }
    });
  }
}

}  // namespace
}  // namespace kithost::test
