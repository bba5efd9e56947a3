#pragma once

#include <kithost/sdk/game.hpp>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace kits::grid {

struct XmlElement {
  std::string tag;
  std::vector<std::pair<std::string, std::string>> attributes;
  std::vector<XmlElement> children;
  std::string text;
  std::size_t offset = 0;  ///< Of its start tag in the file.
  std::size_t length = 0;
};

/// The root element. A fault is reported.
std::optional<XmlElement> parse_xml(const kh::Game& game, const kh::File& file);

}  // namespace kits::grid
