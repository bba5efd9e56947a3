#pragma once

#include "row.hpp"

namespace bench {

/// The same entities in a world of `game` and in `Peer`, which is EnTT's counterpart of its kit.
template <class Peer>
struct Populations {
  Populations(const std::string& game, const Row& row)
      : items(row.items), world(start(game)), entt(std::make_shared<Peer>(row.items)) {
    world->call("create", items);
    entt->create();
  }

  [[nodiscard]] Side ours(const char* verb, const char* prepare = nullptr) const {
    Side side = verb_side(world, verb, items);
    if (prepare != nullptr) side.prepare = verb_side(world, prepare, items).work;
    side.result = [kept = world] { return kept->call("census").value; };
    return side;
  }

  [[nodiscard]] Side peer(void (Peer::*work)(), void (Peer::*prepare)() = nullptr) const {
    Side side{.work = std::bind_front(work, entt), .result = std::bind_front(&Peer::result, entt)};
    if (prepare != nullptr) side.prepare = std::bind_front(prepare, entt);
    return side;
  }

  int items;
  World world;
  std::shared_ptr<Peer> entt;
};

}  // namespace bench
