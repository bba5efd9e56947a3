#pragma once

#include <optional>
#include <vector>

#include "documents/value.hpp"
#include "runtime/world.hpp"
#include "view/table_watch.hpp"

namespace kithost {

/// The entities that components show. Only one whose shown cells have changed is described again.
/// It follows one state of one game, and is made anew after a load, restore or edit.
class Renderables {
 public:
  explicit Renderables(const Game& game);

  /// Appends what has changed since last time, if `changes` is given.
  void update(const World& world, Value* changes);
  [[nodiscard]] Value whole() const;

 private:
  struct Shown {
    std::uint32_t component;
    const Declaration* declaration;
    std::map<std::string, ShownCell, std::less<>> cells;  ///< By the name that its looks use.
  };
  struct Thing {
    kh_entity handle = 0;
    std::uint64_t round = 0;  ///< The last update that described it.
    Value roles;
  };

  [[nodiscard]] std::vector<ShownCell> cells_shown_in(const Table& table) const;
  void update_thing(const World& world, const Table& table, kh_entity entity, Value* changes);
  void remove_departed(Value* changes);
  [[nodiscard]] Value describe(const World& world, const Table& table, kh_entity entity) const;
  [[nodiscard]] static Value evaluate(const World& world, const Shown& shown, const Value& look,
                                      kh_entity entity);

  std::vector<Shown> shown_;                        ///< In kit order.
  std::vector<Thing> renderables_;                  ///< By entity index.
  std::vector<std::optional<TableWatch>> watches_;  ///< By table, for those that are shown.
  std::vector<std::uint32_t> changed_rows_;         ///< Of the table in hand.
  std::vector<kh_entity> departed_;                 ///< Those that have left a row in this update.
  std::uint64_t round_ = 0;
  std::size_t count_ = 0;
};

}  // namespace kithost
