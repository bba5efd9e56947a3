#pragma once

#include <map>
#include <string>
#include <vector>

#include "project/project.hpp"

namespace kithost::cli {

/// The keys of a game's text that begin so translate the built-in messages.
constexpr std::string_view built_in_prefix = "kithost.";

/// Something that the page, the host or a kit says to a player.
struct BuiltInMessage {
  std::string key;
  /// For a refusal, what its code means. Its real message is made up as it happens.
  std::string english;
  std::vector<std::string> placeholders;
  bool is_refusal = false;
  /// False for a wider or narrower key of a refusal that is listed under another.
  bool is_listed = true;
};

/// The page's first, and then each kit's.
std::vector<BuiltInMessage> list_built_in_messages(const Project& project);

/// A game's text, by language and then by whole key. It points into the project.
struct GameTexts {
  using Table = std::map<std::string, const Member*, std::less<>>;

  explicit GameTexts(const Project& project);

  std::map<std::string, Table, std::less<>> languages;
  std::string original;  ///< The game's own language.
};

/// In lower case with dashes.
std::string fold_language(std::string_view name);

/// Warns of a translation of a built-in message that there is not, or with a wrong placeholder.
void check_built_in_keys(const Project& project, Diagnostics& diagnostics);

/// What a site's page needs before the game has started, as JSON that can stand in a <script>.
std::string describe_site_messages(const Project& project);

}  // namespace kithost::cli
