#include "runtime/library_cache.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "manifest/strings.hpp"
#include "platform/elf.hpp"
#include "store/digest.hpp"

namespace kithost {

namespace fs = std::filesystem;

namespace {

constexpr const char* rebuild = "rebuild the kit, or install it again";

[[noreturn]] void refuse(const Manifest& kit, std::string_view code, const std::string& what,
                         std::string hint) {
  throw Error(code, kit.source["library"].location, fmt::format("kit {}: {}", kit.id, what),
              std::move(hint));
}

void check_abi(const Manifest& kit, const std::string& subject, std::uint32_t major,
               std::uint32_t minor) {
  if (major == KH_ABI_MAJOR && minor <= KH_ABI_MINOR) return;
  throw Error("abi-mismatch", kit.source["abi"].location,
              fmt::format("kit {}: {} ABI {}.{}, but this host has ABI {}.{}", kit.id, subject,
                          major, minor, KH_ABI_MAJOR, KH_ABI_MINOR),
              major >= KH_ABI_MAJOR ? "update Kithost, or rebuild the kit against this host's SDK"
                                    : "rebuild the kit against this host's SDK");
}

std::string read_library(const FileSystem& files, const Manifest& kit, const fs::path& file) {
  try {
    return files.read_all(file);
  } catch (const ReadFailure& failure) {
    refuse(kit, "bad-library",
           fmt::format("{}: this file cannot be read: {}", file.string(), failure.what()),
           fmt::format("see that you may read it, or {}", rebuild));
  }
}

std::unique_ptr<SharedLibrary> open_library(const FileSystem& files, const Manifest& kit,
                                            const fs::path& file, std::string_view bytes,
                                            const NativeCode* code, bool in_place) {
  try {
    if (in_place) return std::make_unique<SharedLibrary>(file);
    if (code != nullptr)
      return std::make_unique<SharedLibrary>(kit.folder, code->libraries, code->main);
    return std::make_unique<SharedLibrary>(files, file, bytes);
  } catch (const SharedLibrary::Failure& failure) {
    refuse(kit, "bad-library", failure.what(), failure.hint);
  }
}

void read_entry(const Manifest& kit, const kh_kit* code, Library& library) {
  const std::string file = library.file.string();
  if (code == nullptr || code->size < offsetof(kh_kit, id)) {
    refuse(kit, "bad-library", fmt::format("{} does not describe a kit", file), rebuild);
  }
  check_abi(kit, file + " was built for", code->abi_major, code->abi_minor);
  std::memcpy(&library.code, code, to_size(std::min<std::uint64_t>(code->size, sizeof(kh_kit))));
  if (view(library.code.id) != kit.id) {
    refuse(kit, "stale-library",
           fmt::format("{} was built as the kit {}", file, quoted(view(library.code.id))), rebuild);
  }
}

}  // namespace

std::shared_ptr<const Library> adopt_kit_code(const Manifest& kit, const kh_kit& code) {
  check_abi(kit, "its manifest asks for", kit.abi_major, kit.abi_minor);
  auto library = std::make_shared<Library>();
  library->file = kit.library;
  read_entry(kit, &code, *library);
  return library;
}

std::vector<fs::path> library_candidates(const Manifest& kit) {
  std::vector<fs::path> candidates;
  for (const std::string_view folder : library_folders) {
    for (const char* prefix : {"", "lib"})
      candidates.push_back(kit.folder / folder / (prefix + kit.library + ".so"));
  }
  return candidates;
}

fs::path find_library(const FileSystem& files, const Manifest& kit) {
  for (const fs::path& candidate : library_candidates(kit)) {
    if (files.exists(candidate)) return candidate;
  }
  const bool is_crate = files.exists(kit.folder / "Cargo.toml");
  refuse(kit, "missing-library",
         fmt::format("there is no {0}.so or lib{0}.so in {1} or its {2}/", kit.library,
                     kit.folder.string(), is_crate ? "target/release" : "build"),
         fmt::format("build the kit: `{}` in its folder",
                     is_crate ? "cargo build --release" : "cmake -B build && cmake --build build"));
}

std::shared_ptr<const Library> LibraryCache::load(const FileSystem& files, const Manifest& kit,
                                                  const NativeCode* code, bool in_place,
                                                  Diagnostics& diagnostics) {
  try {
    check_abi(kit, "its manifest asks for", kit.abi_major, kit.abi_minor);
    in_place = in_place && code == nullptr;
    const fs::path file = code != nullptr ? kit.folder / code->main : find_library(files, kit);
    const std::string bytes =
        code != nullptr ? code->libraries.at(code->main) : read_library(files, kit, file);
    const std::string& identity = code != nullptr ? code->sha256 : bytes;
    const std::pair key(kit.id, hash_bytes(identity.data(), identity.size(), in_place ? 1 : 0));

    const std::scoped_lock lock(mutex_);
    std::erase_if(loaded_, [](const auto& entry) { return entry.second.expired(); });
    if (const auto known = loaded_.find(key); known != loaded_.end()) {
      if (auto library = known->second.lock()) return library;
    }

    LibraryFacts facts = inspect_library(bytes);
    if (!facts.fault.empty()) {
      refuse(kit, "bad-library", fmt::format("{} {}", file.string(), facts.fault), rebuild);
    }
    if (std::ranges::find(facts.exports, KH_ENTRY_NAME) == facts.exports.end()) {
      refuse(kit, "missing-entry",
             fmt::format("{} does not export {}", file.string(), KH_ENTRY_NAME),
             "put KITHOST_KIT(...) in one of its source files, and rebuild it");
    }
    auto library = std::make_shared<Library>();
    library->file = file;
    library->exports = std::move(facts.exports);
    library->handle = open_library(files, kit, file, bytes, code, in_place);
    read_entry(kit, library->handle->call_entry(), *library);
    loaded_[key] = library;
    return library;
  } catch (const Error& error) {
    diagnostics.append(error.diagnostics());
    return nullptr;
  }
}

}  // namespace kithost
