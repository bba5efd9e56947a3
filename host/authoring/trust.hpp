#pragma once

#include "project/plugins.hpp"

namespace kithost {

enum class Trust : std::uint8_t { none, confined, unconfined };

/// Reads and hashes a plugin's libraries, and looks no further into them. Throws Error.
NativeCode read_native_code(const Manifest& plugin);
Trust trust_in(const NativeCode& code);
inline bool is_trusted(const NativeCode& code) { return trust_in(code) != Trust::none; }
/// What the user types to trust it.
std::string trust_command(const std::filesystem::path& game, std::string_view id);
/// Records, or withdraws, this user's trust. Gives the file that holds it. Throws Error.
std::filesystem::path set_trust(const Manifest& plugin, const NativeCode& code, Trust trust);

/// Null after reporting that the code cannot be read, or is not trusted.
std::shared_ptr<const NativeCode> trusted_code(const Manifest& plugin, Diagnostics& diagnostics);

/// The game under whose plugins/ a kit lies, by any link and at any depth. Its code then needs
/// trust however it was asked for. Empty when there is none.
std::filesystem::path installed_in(const Manifest& kit);

/// In hexadecimal.
std::string sha256_of(std::string_view bytes);

bool is_named_as_a_library(const std::filesystem::path& file);

}  // namespace kithost
