#pragma once

#include "session/session.hpp"

#include <map>
#include <vector>

namespace kithost {

class World;

/// Gathers events for tools during a tick, and hands them over once the world is at rest.
class Watchers {
 public:
  /// Throws Error for an unknown event.
  std::uint64_t add(Watch watch, const Catalog& catalog);
  void remove(std::uint64_t number) { watches_.erase(number); }

  /// After any change to the watches, and for each new world.
  void attach(World& world);
  static void detach(World& world);

  void deliver() {
    if (!gathered_.empty()) deliver_gathered();
  }
  [[nodiscard]] std::size_t gathered() const { return gathered_.size(); }
  /// Forgets the events of a world that came to nothing.
  void cut_back(std::size_t count) { gathered_.resize(count); }

 private:
  static bool wants(const Watch& watch, std::string_view kit, std::string_view name);
  void deliver_gathered();

  std::map<std::uint64_t, Watch> watches_;  ///< With their events' names qualified.
  std::uint64_t issued_ = 0;
  std::vector<Event> gathered_;
};

}  // namespace kithost
