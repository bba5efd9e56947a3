#pragma once

#include "folders/output_folder.hpp"
#include "project/project.hpp"

namespace kithost::cli {

/// From the game's folder, the schema of its game.yaml, or of one kind's documents.
std::string game_schema_file();
std::string migrations_schema_file();
std::string schema_file(const Declaration& kind);

/// Writes those, each kit's config's, and VS Code's settings that name them. Gives the files
/// already in the game that these replace.
std::vector<std::filesystem::path> add_schemas(OutputFolder& output, const Project& project,
                                               Diagnostics& diagnostics);

}  // namespace kithost::cli
