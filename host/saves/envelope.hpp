#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "documents/bytes.hpp"
#include "documents/diagnostics.hpp"
#include "saves/saves.hpp"

/// A save's outer layer: its signature, its format version and its checksummed blocks.
namespace kithost {

inline constexpr std::uint64_t largest_save = std::uint64_t{2} << 30;

/// Throws Error for a save past that limit.
void check_save_size(std::uint64_t size, const Location& where);

/// The whole file as pieces, which borrow from `blocks` and from `framing`. Throws Error
/// if it would be too large to load.
std::vector<std::string_view> seal(std::uint32_t format, const std::vector<ByteWriter>& blocks,
                                   std::string& framing);

/// The blocks, once every byte has been checked. Throws Damaged, or an Error for a file that is no
/// save or is of a newer format.
std::vector<std::string_view> unseal(const SaveData& save);

/// The diagnostic for a `Damaged`.
[[noreturn]] void report_damage(const SaveData& save, std::string_view what);
/// The diagnostic for running out of memory while reading a save.
[[noreturn]] void report_no_memory(const std::string& name);

}  // namespace kithost
