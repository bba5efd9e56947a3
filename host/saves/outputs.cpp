#include "saves/outputs.hpp"

#include <fmt/core.h>

#include "documents/bytes.hpp"
#include "documents/documents.hpp"
#include "documents/limits.hpp"
#include "platform/files.hpp"
#include "platform/folders.hpp"

namespace kithost {
namespace {

namespace fs = std::filesystem;

// As docs/save-format.md has them: the signature, the format and the count of blocks.
constexpr std::size_t header_size_offset = 16 + 2 * sizeof(std::uint32_t);
constexpr std::size_t header_offset = header_size_offset + sizeof(std::uint64_t);

}  // namespace

std::string read_game_id(std::string_view save) {
  if (save.size() < header_offset) return {};
  const auto size = ByteReader(save.substr(header_size_offset)).get<std::uint64_t>();
  if (size > limits::mebibyte) return {};
  Diagnostics unheard;
  const auto header = parse_json(save.substr(header_offset, to_size(size)), "", unheard);
  return header ? std::string((*header)["game"]["id"].as_text()) : "";
}

void check_output(const fs::path& file, std::string_view kind, std::string_view signature) {
  if (is_folder(file)) {
    throw Error("unwritable-file", Location::of_path(file.string()), "this is a folder",
                "end the path with a file's name");
  }
  // A shorter file that matches is empty, or was cut short by a full disk.
  if (signature.starts_with(read_file_start(file, signature.size()))) return;
  throw Error("would-lose-files", Location::of_path(file.string()),
              fmt::format("this file is not a {0}, so a {0} may not replace it", kind),
              "choose another name, or delete the file first");
}

void check_save_output(const fs::path& file, std::string_view game_id) {
  check_output(file, "save", "KITHOST-SAVE");
  const std::string owner = read_game_id(read_file_start(file, header_offset + limits::mebibyte));
  if (owner.empty() || owner == game_id) return;
  throw Error("wrong-game", Location::of_path(file.string()),
              fmt::format("this is a save of the game {}, so a save of {} may not replace it",
                          quoted(owner), quoted(game_id)),
              "choose another name, or delete the file first");
}

void check_replay_output(const fs::path& file) {
  check_output(file, "replay", R"({"kithost":"replay")");
}

}  // namespace kithost
