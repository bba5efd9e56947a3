#pragma once

#include "authoring/bundler.hpp"
#include "folders/output_folder.hpp"
#include "invocation.hpp"

/// What `bundle` and `pack` share. Each throws Error.
namespace kithost::cli {

/// Opens a game that is to be written to `folder`, with every one of its plugins. Null after a
/// fault.
GamePtr open_to_ship(Invocation& invocation, const std::string& game, const std::string& folder);

/// `bundle` is a path in the output, and may be empty.
void write_bundle(Invocation& invocation, OutputFolder& output, const std::filesystem::path& bundle,
                  const Game& game, NativeLibraries libraries = NativeLibraries::kept);

}  // namespace kithost::cli
