#pragma once

#include <kithost/sdk/reflection.hpp>
#include <optional>
#include <vector>

#include "callee.hpp"

namespace kits::intent {

struct Handler {
  kh::Name name;
  std::int32_t rank = 0;
  std::optional<Callee> callee;  ///< None for `interact`, which is this kit's own.
};

/// What `interact` tries.
struct Handlers {
  std::vector<Handler> registered;
  std::vector<Handler> order;
  /// The engine's scopes for all that some rule waits to see interacted with.
  std::vector<std::uint32_t> awaited;
  kh::Name step;
  kh::Name walk;
  kh::Name turn;

  static Handlers compile(const kh::Game& game);
  void intents_add_handler(const IntentsAddHandler& args, const kh::Game& game);
  void finish(const kh::Game& game);
};

}  // namespace kits::intent
