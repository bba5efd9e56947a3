#pragma once

#include <map>

#include "../content/renames.hpp"

namespace kits::game_engine {

/// Names pieces of code in saves, though they have no ids and may be edited, moved or joined by
/// others. A name is "FAMILY|GUARD|BODY|PEERS": where the piece is, digests of what leads to it and
/// of what it does, and how many of its family there were, or 0 if that is not known.
class Identities {
 public:
  Name add(const kh::Game& game, const std::string& family, const std::string& guard,
           const Value& body, std::size_t peers);
  /// Which of today's a saved name means. None when it has gone, or that cannot be told.
  [[nodiscard]] Name successor(const kh::Context& context, Name saved) const;

  /// All of the game's renames, since a family's text has the ids of its script and trigger.
  Renames renames;

 private:
  struct Piece {
    Name name;
    std::string guard;
    std::string body;
  };

  std::map<std::string, std::vector<Piece>, std::less<>> families_;
  std::map<Name, std::size_t> twins_;  ///< How often each name has been asked for.
};

}  // namespace kits::game_engine
