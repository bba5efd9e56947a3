#pragma once

#include <cstdint>
#include <kithost/sdk/reflection.hpp>
#include <optional>
#include <string>
#include <vector>

#include "kit.hpp"

namespace kits::intent {

/// All that a handler can be told.
struct Offer {
  kh::Name handler;
  kh::Entity actor;
  kh::Entity scene;
  kh::List<std::int32_t> tile;
  std::int32_t x = 0;
  std::int32_t y = 0;
  kh::Name item;
  bool act = false;
};

/// Another kit's callback or verb. It gets those parts of an offer that it has arguments for.
class Callee {
 public:
  /// Throws when the registering kit has got it wrong, which no content can mend.
  static Callee callback(const kh::Game& game, kh::Text name);
  /// None when there is no such verb. One that does not suit is reported.
  static std::optional<Callee> verb(const kh::Game& game, const kh::Node& name);

  [[nodiscard]] bool is_verb() const { return is_verb_; }

  /// Gives a callback's answer, or true for a verb that has succeeded.
  [[nodiscard]] kh::Result<bool> call(const kh::World& world, const Offer& offer) const;

 private:
  struct Copy {
    std::size_t from;  ///< In an offer.
    std::size_t to;    ///< In the record.
    std::size_t size;
  };

  Callee(const kh::Signature& signature, bool is_verb);

  kh::Signature signature_;
  bool is_verb_;
  std::uint64_t omitted_ = 0;
  std::vector<Copy> copies_;
  std::string unfilled_;  ///< An argument that it needs and that no offer has.
};

}  // namespace kits::intent
