#pragma once

#include <vector>

#include "documents/value.hpp"
#include "runtime/world.hpp"

namespace kithost {

/// The entities that components show. Only one whose shown cells have changed is described again.
/// It holds pointers into one game, and is made anew for another.
class Renderables {
 public:
  explicit Renderables(const Game& game);

  /// Appends what has changed since last time, if `changes` is given.
  void update(const World& world, Value* changes);
  [[nodiscard]] Value whole() const;

 private:
  /// One field of one component.
  struct Cell {
    std::uint32_t component;
    std::uint32_t index;
    const Field* field;
  };
  struct Shown {
    std::uint32_t component;
    const Declaration* declaration;
    std::map<std::string, Cell, std::less<>> cells;  ///< By the name that its looks use.
  };
  struct Thing {
    kh_entity handle = 0;
    std::uint64_t signature = 0;
    std::uint64_t round = 0;  ///< The last update that saw it.
    Value roles;
  };

  void update_table(const World& world, const Table& table, Value* changes);
  void sign_rows(const World& world, const Table& table);
  [[nodiscard]] Value describe(const World& world, const Table& table, kh_entity entity) const;
  [[nodiscard]] static Value evaluate(const World& world, const Shown& shown, const Value& look,
                                      kh_entity entity);

  std::vector<Shown> shown_;               ///< In kit order.
  std::vector<Thing> renderables_;         ///< By entity index.
  std::vector<std::uint64_t> signatures_;  ///< Of the table in hand.
  std::uint64_t round_ = 0;
  std::size_t count_ = 0;
  std::size_t seen_ = 0;
};

}  // namespace kithost
