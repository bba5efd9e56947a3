#pragma once

#include <filesystem>
#include <string_view>

/// What an output may replace: a file of its own kind, an empty file, a device or a pipe. Each
/// function throws Error for anything else, and changes nothing.
namespace kithost {

/// `kind` is a word for messages, and `signature` is how every file of that kind begins.
void check_output(const std::filesystem::path& file, std::string_view kind,
                  std::string_view signature);

/// Also refuses the save of any game but `game_id`.
void check_save_output(const std::filesystem::path& file, std::string_view game_id);

void check_replay_output(const std::filesystem::path& file);

/// From the start of a save. Empty when its header is damaged.
std::string read_game_id(std::string_view save);

}  // namespace kithost
