#pragma once

#include <span>

#include "../values.hpp"

namespace kits::game_engine {

/// The kinds that migrations may name, beyond those of documents.
inline constexpr std::string_view instance_kind = "instance";
inline constexpr std::string_view variable_kind = "var";
inline constexpr std::string_view scene_kind = "game.engine.scene";
inline constexpr std::string_view archetype_kind = "game.engine.archetype";
inline constexpr std::string_view quest_kind = "game.engine.quest";

/// An instance as a migration names it: "SCENE/ID", or "ID" for the world's own.
struct InstanceName {
  explicit InstanceName(std::string_view text)
      : scene(text.substr(0, text.find('/') + 1)), id(text.substr(scene.size())) {
    if (!scene.empty()) scene.pop_back();
  }

  std::string scene;
  std::string id;
};

/// Some migrations' renames, oldest first. Each method takes a name through all of them.
class Renames {
 public:
  Renames() = default;
  explicit Renames(std::vector<kh::Rename> all) : all_(std::move(all)) {}

  /// Adds the `rename` list of a migration.
  void add(const Node& list);
  [[nodiscard]] bool empty() const { return all_.empty(); }
  [[nodiscard]] const std::vector<kh::Rename>& all() const { return all_; }
  /// The renames that lead back from today's names.
  [[nodiscard]] Renames reversed() const;

  /// `kind` is "KIT.NAME" or just "NAME". It passes over the `first` renames.
  [[nodiscard]] std::string document(std::string_view kind, std::string_view id,
                                     std::size_t first = 0) const;
  /// A variable, an instance, or a path from either.
  [[nodiscard]] std::string path(std::string_view text) const;
  /// Any text, in which each whole word that was an id is replaced, whatever its kind.
  [[nodiscard]] std::string words(std::string text) const;

 private:
  std::vector<kh::Rename> all_;
};

}  // namespace kits::game_engine
