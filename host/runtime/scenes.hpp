#pragma once

#include <kithost/abi/scenes.h>

#include <cstdint>
#include <deque>
#include <set>
#include <string>
#include <string_view>

#include "store/cells.hpp"

namespace kithost {

class World;

/// Makes scenes, and changes their states when no kit is in the middle of anything.
class Scenes {
 public:
  explicit Scenes(World& world) : world_(world) {}

  /// Each throws Misuse.
  kh_entity create(kh_name id);
  void request(kh_entity scene, std::uint32_t state, bool visible);
  void request_raise(kh_entity scene);
  void request_event(std::uint32_t event, Record record);
  /// Tells each kit that a scene has been loaded, in turn with the other requests.
  void request_announcement(kh_entity scene);

  [[nodiscard]] bool has_requests() const { return !requests_.empty(); }
  [[nodiscard]] std::size_t request_count() const { return requests_.size(); }
  /// How many requests in a row have led to what is happening now.
  [[nodiscard]] std::size_t depth() const { return depth_; }
  /// Also applies what kits ask for meanwhile. It stops early when the world must first go over to
  /// another variant of its game. Throws Stopped.
  void apply_requests();
  void take_requests(Scenes& other) { requests_ = std::exchange(other.requests_, {}); }

 private:
  struct Request {
    enum class Kind : std::uint8_t { change, raise, emit, announce };
    Kind kind;
    kh_entity scene = 0;
    std::uint32_t state = 0;
    bool visible = false;
    std::uint32_t event = 0;
    Record record{};
    std::size_t depth = 0;  ///< How many requests led to it.
  };

  void add(Request request);
  void check_is_scene(kh_entity scene) const;
  void apply(const Request& request);
  void change(const Request& request);
  void discard(std::uint32_t scene);
  [[noreturn]] void stop_loop();

  World& world_;
  std::deque<Request> requests_;
  std::size_t depth_ = 0;
  kh_entity last_entered_ = 0;
};

/// The files that the world's loaded scenes use. It follows from state and content alone.
std::set<std::string> assets_in_use(const World& world);

/// Whether a visible scene stops time. Real time then gives no ticks, though a caller may still
/// step.
bool is_time_stopped(const World& world);

}  // namespace kithost
