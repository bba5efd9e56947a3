#pragma once

#include <kithost/abi/scenes.h>

#include <cstdint>
#include <vector>

namespace kithost {

class World;

/// Makes scenes, and changes their states when no kit is in the middle of anything.
class Scenes {
 public:
  explicit Scenes(World& world) : world_(world) {}

  /// Each throws Misuse.
  kh_entity create(kh_name id);
  void request(kh_entity scene, std::uint32_t state, bool visible);

  [[nodiscard]] bool has_requests() const { return !requests_.empty(); }
  /// Also applies what kits ask for meanwhile. Throws Stopped.
  void apply_requests();

 private:
  struct Request {
    kh_entity scene;
    std::uint32_t state;
    bool visible;
  };

  void apply(const Request& request);
  void discard(std::uint32_t scene);

  World& world_;
  std::vector<Request> requests_;
};

}  // namespace kithost
