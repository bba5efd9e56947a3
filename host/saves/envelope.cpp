#include "saves/envelope.hpp"

#include <fmt/core.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <array>
#include <memory>
#include "documents/diagnostics.hpp"
#include "platform/files.hpp"

namespace kithost {
namespace {

// The line ends and the Ctrl-Z show up a copy that was made as text.
constexpr std::string_view signature = "KITHOST-SAVE\r\n\x1a\n";

// Ties each checksum to the format and to its block's place, so that neither can change unseen.
std::uint64_t seed_of(std::uint32_t format, std::uint32_t count, std::uint32_t index) {
  const std::array<std::uint32_t, 3> words = {format, count, index};
  return XXH3_64bits(words.data(), sizeof words);
}

std::uint64_t checksum(const std::vector<std::string_view>& pieces, std::uint64_t seed) {
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(),
                                                                       XXH3_freeState);
  if (!state) throw std::bad_alloc();
  XXH3_64bits_reset_withSeed(state.get(), seed);
  for (const std::string_view piece : pieces)
    XXH3_64bits_update(state.get(), piece.data(), piece.size());
  return XXH3_64bits_digest(state.get());
}

void check_lettering(const SaveData& save) {
  const std::string_view bytes = save.bytes;
  constexpr std::size_t lettering = 12;
  if (!signature.starts_with(bytes.substr(0, lettering))) {
    const bool is_replay = bytes.starts_with(R"({"kithost":"replay")");
    throw Error("bad-save", Location::of_path(save.name),
                "this is not a Kithost save, or its start is damaged",
                is_replay ? "it is a replay; play it with `kithost replay`" : "");
  }
}

}  // namespace

void check_save_size(std::uint64_t size, const Location& where) {
  if (size <= largest_save) return;
  throw Error("limit-exceeded", where,
              fmt::format("this save is past the limit of {} GiB", largest_save >> 30U));
}

std::vector<std::string_view> seal(std::uint32_t format, const std::vector<ByteWriter>& blocks,
                                   std::string& framing) {
  const auto count = static_cast<std::uint32_t>(blocks.size());
  framing.clear();
  framing.reserve(2 * sizeof count + 2 * sizeof(std::uint64_t) * count);  // So that it never moves.
  std::vector<std::string_view> file = {signature};
  const auto add_number = [&](auto number) {
    framing.append(reinterpret_cast<const char*>(&number), sizeof number);
    file.push_back(std::string_view(framing).substr(framing.size() - sizeof number));
  };

  add_number(format);
  add_number(count);
  std::uint64_t total = signature.size() + 2 * sizeof count;
  for (std::uint32_t index = 0; index < count; ++index) {
    const std::vector<std::string_view> pieces = blocks[index].pieces();
    std::uint64_t size = 0;
    for (const std::string_view piece : pieces) size += piece.size();
    total += size + 2 * sizeof size;
    check_save_size(total, {});
    add_number(size);
    file.insert(file.end(), pieces.begin(), pieces.end());
    add_number(checksum(pieces, seed_of(format, count, index)));
  }
  return file;
}

std::vector<std::string_view> unseal(const SaveData& save) {
  const std::string_view bytes = save.bytes;
  check_lettering(save);
  check_save_size(bytes.size(), Location::of_path(save.name));
  ByteReader reader(bytes);
  if (reader.take(signature.size()) != signature) throw Damaged("it may have been copied as text");
  const auto format = reader.get<std::uint32_t>();
  if (format > save_format) {
    throw Error("newer-save", Location::of_path(save.name),
                fmt::format("this save is of format {}, and this host reads up to format {}",
                            format, save_format),
                "update Kithost; if it is up to date, the file is damaged");
  }
  const auto count = reader.get<std::uint32_t>();
  std::vector<std::string_view> blocks;
  for (std::uint32_t index = 0; index < count; ++index) {
    blocks.push_back(reader.take(reader.get<std::uint64_t>()));
    if (reader.get<std::uint64_t>() != checksum({blocks.back()}, seed_of(format, count, index))) {
      throw Damaged(fmt::format("the checksum of block {} of {} is wrong", index + 1, count));
    }
  }
  reader.expect_end();
  if (format == 0 || count < 2) throw Damaged("it has no header or no host section");
  return blocks;
}

void report_damage(const SaveData& save, std::string_view what) {
  throw Error("bad-save", Location::of_path(save.name),
              fmt::format("this save is damaged: {}", what),
              "nothing was loaded; use another save or a backup");
}

void report_no_memory(const std::string& name) {
  throw Error("limit-exceeded", Location::of_path(name), "there is not enough memory for this save",
              "nothing was loaded");
}

SaveData SaveData::read(const std::filesystem::path& file) {
  constexpr std::size_t large = std::size_t{16} << 20;
  const InputFile input(file);
  SaveData save{{}, file.string()};
  // A large file is read only once it looks like a save.
  if (input.size() > large) {
    input.read(0, 2 * signature.size(), save.bytes);
    check_lettering(save);
    check_save_size(input.size(), Location::of_path(save.name));
  }
  input.read(save.bytes.size(), SIZE_MAX, save.bytes);
  return save;
}

}  // namespace kithost
