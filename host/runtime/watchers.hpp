#pragma once

#include <functional>
#include <map>
#include <vector>

#include "manifest/catalog.hpp"

namespace kithost {

class World;

struct Event {
  std::string kit;
  std::string name;
  std::uint64_t tick = 0;
  Value data;
  /// The handle in an entity field named `thing`, which `data` may give as a name.
  kh_entity thing = 0;
};

/// Gets events after the tick or command that caused them. Watching changes nothing in a world.
struct Watch {
  /// None: all that kits emit. Internal events are for kits alone.
  std::vector<std::string> events;
  std::function<void(const Event&)> on_event;
};

/// As "KIT.NAME". An event that is unknown or internal is a fault.
std::string qualify_public_event(const Catalog& catalog, std::string_view name,
                                 Diagnostics& faults);

/// Gathers events for tools during a tick, and hands them over once the world is at rest.
class Watchers {
 public:
  /// Throws Error for an unknown event.
  std::uint64_t add(Watch watch, const Catalog& catalog);
  void remove(std::uint64_t number) { watches_.erase(number); }

  /// After any change to the watches, and for each new world.
  void attach(World& world);
  /// While muted, `attach` has a world report no event.
  void set_muted(bool is_muted) { is_muted_ = is_muted; }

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
  bool is_muted_ = false;
};

}  // namespace kithost
