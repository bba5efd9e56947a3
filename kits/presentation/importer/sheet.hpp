#pragma once

#include <kithost/sdk/game.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kits::presentation {

using kh::Node;
using kh::Value;
using Members = std::vector<std::pair<kh::Text, Value>>;

/// Ends the import of one sheet, after its fault has been reported.
struct Unreadable {};

/// The JSON file that Aseprite's "Export Sprite Sheet" writes.
struct Sheet {
  const kh::Game& game;
  kh::File file;
  Node root;

  [[noreturn]] void fail(const Node& where, kh::Text code, kh::Text message, kh::Text hint) const;
  /// A member that must be an integer within the bounds.
  [[nodiscard]] Node integer(const Node& map, const std::string& key, std::int64_t least,
                             std::int64_t most) const;
  /// A member that must be a map.
  [[nodiscard]] Node map(const Node& parent, const std::string& key) const;
};

struct SheetFrame {
  std::string_view name;
  Node source;
};

/// In the order that tags count them, from either layout.
std::vector<SheetFrame> list_frames(const Sheet& sheet);

/// A clip for each tag, in the file's order.
Members read_tags(const Sheet& sheet, std::size_t frame_count);

inline std::string quote(std::string_view text) { return "\"" + std::string(text) + "\""; }

}  // namespace kits::presentation
