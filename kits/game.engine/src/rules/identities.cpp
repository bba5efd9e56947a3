#include "identities.hpp"

#include <algorithm>
#include <array>

namespace kits::game_engine {
namespace {

std::string short_digest(std::int64_t number) {
  return std::to_string(static_cast<std::uint64_t>(number) % 1'000'000'000);
}

}  // namespace

Name Identities::add(const kh::Game& game, const std::string& family, const std::string& guard,
                     const Value& body, std::size_t peers) {
  Piece piece{{}, short_digest(digest(game, guard)), short_digest(digest(game, body))};
  const auto name = [&] {
    return game.name(family + "|" + piece.guard + "|" + piece.body + "|" + std::to_string(peers));
  };
  if (const std::size_t earlier = twins_[name()]++; earlier != 0) {
    piece.body += "#" + std::to_string(earlier + 1);
    twins_[name()] = 1;
  }
  piece.name = name();
  return families_[family].emplace_back(std::move(piece)).name;
}

Name Identities::successor(const kh::Context& context, Name saved) const {
  if (twins_.contains(saved)) return saved;
  std::string_view rest = context.view(saved);
  std::array<std::string_view, 3> parts;
  for (auto part = parts.rbegin(); part != parts.rend(); ++part) {
    const std::size_t bar = rest.rfind('|');
    if (bar == std::string_view::npos) return {};
    *part = rest.substr(bar + 1);
    rest = rest.substr(0, bar);
  }
  auto family = families_.find(rest);
  if (family == families_.end() && !renames.empty())
    family = families_.find(renames.words(std::string(rest)));
  if (family == families_.end()) return {};
  const std::vector<Piece>& pieces = family->second;
  const auto only = [&](bool by_guard, bool by_body) {
    const auto fits = [&](const Piece& each) {
      return (!by_guard || each.guard == parts[0]) && (!by_body || each.body == parts[1]);
    };
    return std::ranges::count_if(pieces, fits) == 1 ? std::ranges::find_if(pieces, fits)->name
                                                    : Name();
  };
  if (const Name same = only(true, true)) return same;
  if (const Name same_body = only(false, true)) return same_body;
  // If the family has shrunk, what is left is more likely another than this one edited.
  const bool may_have_shrunk =
      parts[2] != "0" && parts[2] != "1" && parts[2] != std::to_string(pieces.size());
  if (may_have_shrunk) return {};
  const Name same_guard = only(true, false);
  return same_guard ? same_guard : only(false, false);
}

}  // namespace kits::game_engine
