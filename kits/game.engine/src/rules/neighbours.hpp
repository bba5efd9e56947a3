#pragma once

#include "program.hpp"

namespace kits::game_engine {

/// Finds what stands near an entity, for `nearest` and `within`.
///
/// Other kits move things without telling the engine. So an index holds only while one event's
/// rules run, and only until one of them does anything that could move a thing. It is built once
/// enough searches have gone by to pay for it. With or without one, a search gives the same result.
class Neighbours {
 public:
  /// Indexes may be kept while one of these lives.
  class Lease {
   public:
    explicit Lease(Neighbours& owner) : owner_(owner) { owner_.may_index_ = true; }
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease() {
      owner_.may_index_ = false;
      owner_.forget();
    }

   private:
    Neighbours& owner_;
  };

  struct Found {
    double squared_distance;
    Entity entity;

    auto operator<=>(const Found&) const = default;
  };

  /// In no order. They are in running scenes, and `centre` is not among them.
  std::vector<Found>& find(const kh::World& world, const Selectors& who, Entity centre,
                           const Transform& at, double radius);
  /// How many entities the last search passed over without an index.
  [[nodiscard]] std::size_t scanned() const { return scanned_; }
  void forget() { ++epoch_; }

 private:
  struct Point {
    double row;
    double x;
    double y;
    Entity entity;
  };
  /// Points in rows that are `height` high, each row from left to right.
  struct Index {
    std::uint64_t epoch = 0;
    std::uint32_t searches = 0;
    double height = 0;
    std::vector<Point> points;
  };

  static void build(const kh::World& world, const Selectors& who, double height, Index& index);

  std::map<const Selectors*, Index> indexes_;
  std::vector<Found> found_;
  std::size_t scanned_ = 0;
  std::uint64_t epoch_ = 0;
  bool may_index_ = false;
};

}  // namespace kits::game_engine
