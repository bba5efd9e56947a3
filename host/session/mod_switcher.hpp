#pragma once

#include "session/session.hpp"

namespace kithost {

/// Makes a session follow the player's choice of mods.
class ModSwitcher {
 public:
  explicit ModSwitcher(Session& session) : session_(session) {}

  [[nodiscard]] bool is_offered() const;

  /// For a session with no world yet: the game with the stored choices. When those cannot be used,
  /// it tells the player so and gives `game`.
  GamePtr follow_stored_choices(GamePtr game);

  /// Does what a `mod` message of docs/protocol.md asks: opens the game again, and carries the
  /// world over. Gives whether the choice could be stored. After an Error nothing has changed.
  bool change(const Value& request);

 private:
  void carry_world_over(const GamePtr& game);
  void replace_stopped_world(const GamePtr& game);

  Session& session_;
};

}  // namespace kithost
