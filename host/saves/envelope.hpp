#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "documents/bytes.hpp"
#include "saves/saves.hpp"

/// A save's outer layer: its signature, its format version and its checksummed blocks.
namespace kithost {

/// The whole file as pieces, which borrow from `blocks` and from `framing`.
std::vector<std::string_view> seal(std::uint32_t format, const std::vector<ByteWriter>& blocks,
                                   std::string& framing);

/// The blocks, once every byte has been checked. Throws Damaged, or an Error for a file that is no
/// save or is of a newer format.
std::vector<std::string_view> unseal(const SaveData& save);

/// The diagnostic for a `Damaged`.
[[noreturn]] void report_damage(const SaveData& save, std::string_view what);

}  // namespace kithost
