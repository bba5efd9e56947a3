#include "authoring/trust.hpp"

#include <elf.h>
#include <fmt/format.h>
#include <nettle/sha2.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "platform/atomic_file.hpp"
#include "platform/disk_file_system.hpp"
#include "platform/files.hpp"
#include "platform/folders.hpp"
#include "runtime/library_cache.hpp"

namespace kithost {
namespace fs = std::filesystem;

std::string sha256_of(std::string_view bytes) {
  sha256_ctx context{};
  sha256_init(&context);
  sha256_update(&context, bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data()));
  std::array<std::uint8_t, SHA256_DIGEST_SIZE> digest{};
  sha256_digest(&context, digest.size(), digest.data());
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

bool is_named_as_a_library(const fs::path& file) {
  return file.extension() == ".so" || file.filename().string().find(".so.") != std::string::npos;
}

namespace {

bool begins_as_code(const fs::path& file) {
  std::array<char, SELFMAG> start{};
  std::ifstream(file, std::ios::binary).read(start.data(), start.size());
  return std::string_view(start.data(), start.size()) == ELFMAG;
}

/// Empty when the user has no home.
fs::path trust_file(const NativeCode& code) {
  const fs::path folder = user_folder();
  return folder.empty() ? folder : folder / "trust" / code.sha256;
}

// A file of its own, because a confined process may see that a file exists but not read it.
fs::path unconfined_mark(fs::path trust_file) { return trust_file += ".unconfined"; }

void write_or_remove(const fs::path& file, std::string_view note, bool is_wanted) {
  if (is_wanted) {
    write_atomically(file, {&note, 1});
  } else if (std::remove(file.c_str()) != 0 && errno != ENOENT) {
    report_unwritable(file);
  }
}

/// The game whose plugins/ holds the folder. Empty when there is none.
fs::path game_around(const fs::path& folder) {
  for (fs::path at = folder.lexically_normal(); at.has_relative_path(); at = at.parent_path()) {
    if (at.filename() != "plugins") continue;
    fs::path game = at.has_parent_path() ? at.parent_path() : ".";
    if (!DiskFileSystem().documents_named(game, "game").empty()) return game;
  }
  return {};
}

}  // namespace

NativeCode read_native_code(const Manifest& plugin) {
  NativeCode code;
  const fs::path main = find_library(DiskFileSystem(), plugin);
  code.main = main.lexically_relative(plugin.folder).generic_string();
  std::map<std::string, std::string> hashes;
  const auto add = [&](const fs::path& file) {
    const std::string name = file.lexically_relative(plugin.folder).generic_string();
    if (hashes.contains(name)) return;
    std::string bytes = read_bytes(file);
    hashes.emplace(name, sha256_of(bytes));
    if (is_named_as_a_library(file)) code.libraries.emplace(name, std::move(bytes));
  };
  add(main);
  try {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(plugin.folder)) {
      std::error_code ignored;
      if (entry.is_regular_file(ignored) &&
          (is_named_as_a_library(entry.path()) || begins_as_code(entry.path()))) {
        add(entry.path());
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw Error("unreadable-file", Location::of_path(plugin.folder.string()),
                "not all of this folder can be listed: " + error.code().message());
  }
  // One file goes by its own hash, which its author can publish and anyone can check.
  std::string listing;
  for (const auto& [name, hash] : hashes) listing.append(hash).append("  ").append(name) += '\0';
  code.sha256 = hashes.size() == 1 ? hashes.begin()->second : sha256_of(listing);
  return code;
}

Trust trust_in(const NativeCode& code) {
  std::error_code ignored;
  const fs::path file = trust_file(code);
  if (!fs::is_regular_file(file, ignored)) return Trust::none;
  return fs::is_regular_file(unconfined_mark(file), ignored) ? Trust::unconfined : Trust::confined;
}

std::string trust_command(const fs::path& game, std::string_view id) {
  return fmt::format("kithost plugin trust {} {}", shell_word(game.string()), id);
}

fs::path set_trust(const Manifest& plugin, const NativeCode& code, Trust trust) {
  fs::path file = trust_file(code);
  if (file.empty()) {
    throw Error("unwritable-file", {}, "trust is kept in the user's own folder, and there is none",
                "set HOME or XDG_CONFIG_HOME to an absolute path");
  }
  const std::string note = fmt::format("{} {}\n", plugin.id, plugin.version.to_string());
  write_or_remove(unconfined_mark(file), note, trust == Trust::unconfined);
  write_or_remove(file, note, trust != Trust::none);
  return file;
}

std::shared_ptr<const NativeCode> trusted_code(const Manifest& plugin, Diagnostics& diagnostics) {
  try {
    auto code = std::make_shared<const NativeCode>(read_native_code(plugin));
    if (is_trusted(*code)) return code;
    const fs::path game = installed_in(plugin);
    diagnostics.error(
        "untrusted-plugin", plugin.source["library"].location,
        fmt::format("{} has native code that you have not trusted, with the SHA-256 {}", plugin.id,
                    code->sha256),
        fmt::format("if you trust its author, run `{}`",
                    trust_command(game.empty() ? "GAME" : game, plugin.id)));
  } catch (const Error& error) {
    diagnostics.append(error.diagnostics());
  }
  return nullptr;
}

fs::path installed_in(const Manifest& kit) {
  std::error_code ignored;
  const fs::path as_named = game_around(kit.folder);
  const fs::path real = game_around(fs::canonical(kit.folder, ignored));
  return real.empty() || fs::equivalent(as_named, real, ignored) ? as_named : real;
}

}  // namespace kithost
