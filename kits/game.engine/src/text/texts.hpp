#pragma once

#include <map>
#include <set>

#include "../values.hpp"
#include "locale.hpp"

namespace kits::game_engine {

/// The keys that begin so translate what Kithost and its kits say themselves.
constexpr std::string_view built_in_prefix = "kithost.";

/// content/text/, by language and key, and what their placeholders need from compiling.
class Texts {
 public:
  using Table = std::map<std::string, Node, std::less<>>;

  /// One file.
  struct Language {
    Node name;
    std::string tag;  ///< Normalised.
    PluralRules plurals;
    Table table;
  };

  /// What follows from one value of the setting `language`.
  struct Reader {
    std::string tag;  ///< Normalised. Empty in a game with no text.
    NumberStyle numbers;
    PluralRules plurals;
    std::vector<std::size_t> order;  ///< Of `languages`: its own, the game's, and all the rest.
    std::size_t own = 0;             ///< How many of them are its own.
    std::size_t for_built_in = 0;    ///< How many of them come before the built-in English.
  };

  struct Found {
    const Node* text = nullptr;
    const Language* language = nullptr;
  };

  /// Also declares the setting `language`.
  void read(const kh::Game& game);

  [[nodiscard]] const std::vector<Language>& languages() const { return languages_; }
  /// The game's own language. Null when it has no text.
  [[nodiscard]] const Language* original() const {
    return languages_.empty() ? nullptr : &languages_[original_];
  }
  /// A language that is no file's is worked out into `spare`.
  [[nodiscard]] const Reader& reader(std::string_view language, Reader& spare) const;
  [[nodiscard]] Found find(const Reader& reader, std::string_view key) const;
  [[nodiscard]] bool is_key(std::string_view key) const;
  [[nodiscard]] bool has_key_that_begins(std::string_view start) const;

  /// The keys whose placeholders have been checked where they are used.
  std::set<std::string, std::less<>> checked;

 private:
  /// The files that a tag stands for, closest first.
  [[nodiscard]] std::vector<std::size_t> match(std::string_view tag) const;
  [[nodiscard]] Reader make_reader(std::string_view language) const;
  void declare_setting(const kh::Game& game) const;

  std::vector<Language> languages_;
  std::vector<Reader> readers_;  ///< One for each language.
  std::size_t original_ = 0;
};

/// The value at a path such as `config.KIT.KEY`. Null when there is nothing.
Node read_config_path(const kh::Context& context, std::string_view path);

}  // namespace kits::game_engine
