#pragma once

#include "authoring/host.hpp"

namespace kithost {

enum class NativeLibraries : std::uint8_t { kept, dropped };

/// Turns a copy of a game into a bundle, in place. The copy must hold all that the game uses: its
/// kits in kits/, and its plugins in bundled-plugins/. Throws Error.
///
/// It opens the copy as any game is opened, and notes each document that is parsed or imported.
/// Those go into the indexes, and the documents' files are deleted.
void convert_to_bundle(const Host& host, const std::filesystem::path& copy,
                       NativeLibraries libraries, CrashContext* crash_context);

/// Throws Error if the folder is a bundle, or a kit or plugin from one.
void require_unbundled(const std::filesystem::path& folder);

}  // namespace kithost
