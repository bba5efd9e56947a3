#pragma once

#include <string>
#include <string_view>

namespace kithost {

bool is_ascii(std::string_view text);

/// Joins each letter with the accents that follow it, as keyboards type them. macOS may store a
/// file's name with the two apart, so names are compared in this form. It is Unicode's NFC, except
/// that it does not reorder marks, and leaves all beyond the Basic Multilingual Plane as it is.
std::string compose_accents(std::string_view text);

}  // namespace kithost
