#pragma once

#include <cstdint>
#include <string_view>

namespace kithost {

/// Letters, digits, "_" and "-": a word that is safe as a file's name anywhere.
bool is_slot_name(std::string_view word);
/// A slot's name, or that of one of its earlier saves, such as "quick@3".
bool is_save_name(std::string_view word);

/// The "quick" of "quick@3".
std::string_view slot_part(std::string_view name);
/// The 3 of "quick@3". Zero when there is no such number.
std::uint64_t number_part(std::string_view name);

}  // namespace kithost
