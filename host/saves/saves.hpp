#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "documents/value.hpp"

/// Save files, which describe themselves and so can be read with no game. docs/save-format.md
/// specifies them. Every failure is an `Error`.
namespace kithost {

inline constexpr std::uint32_t save_format = 2;

struct SaveData {
  std::string bytes;
  std::string name = "<memory>";  ///< For diagnostics.

  static SaveData read(const std::filesystem::path& file);
};

/// {format, game, tick, host, kits}, where `kits` has {version, data} for each kit's section.
Value describe_save(const SaveData& save);

struct Difference {
  std::string kit;     ///< "host" for what belongs to no kit.
  std::string entity;  ///< Its name, or "#" and its handle. Empty for what belongs to no entity.
  std::string field;   ///< Such as "position.x", or "state.count".
  Value before;        ///< Null where it is missing.
  Value after;

  [[nodiscard]] std::string to_string() const;
};

Value to_value(const Difference& difference);

/// Everything in which two saves differ: by kit, with the host last.
std::vector<Difference> diff_saves(const SaveData& before, const SaveData& after);

}  // namespace kithost
