#include "runtime/library_cache.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <boost/dll/shared_library.hpp>
#include <cstring>
#include "authoring/host.hpp"

#include "platform/elf.hpp"
#include "platform/files.hpp"
#include "manifest/strings.hpp"
#include "store/digest.hpp"

namespace kithost {

namespace fs = std::filesystem;

struct Library::Handle {
  Descriptor copy;
  boost::dll::shared_library library;
};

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

std::string read_library(const Manifest& kit, const fs::path& file) {
  try {
    return read_bytes(file);
  } catch (const Error& error) {
    refuse(kit, "bad-library",
           fmt::format("{}: {}", file.string(), error.diagnostics().all().front().message),
           fmt::format("see that you may read it, or {}", rebuild));
  }
}

// A loaded file that is overwritten crashes the process, and one that is replaced under the same
// name is not loaded again. A sealed copy in memory has neither fault, and leaves no litter.
Descriptor private_copy(const Manifest& kit, std::string_view bytes) {
  Descriptor copy(::memfd_create(kit.library.c_str(), MFD_CLOEXEC | MFD_ALLOW_SEALING));
  if (!copy.is_open() || !write_all(copy.number(), bytes) ||
      ::fcntl(copy.number(), F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_SHRINK | F_SEAL_GROW) != 0) {
    refuse(kit, "bad-library", "its library could not be copied: " + system_error_text(),
           "raise the limit on open files or memory");
  }
  return copy;
}

// It has our process id, not "self", so that a debugger can read it too.
std::string path_of(const Descriptor& copy) {
  return fmt::format("/proc/{}/fd/{}", ::getpid(), copy.number());
}

/// Links to private copies of a plugin's libraries, laid out as in its folder, so that one finds
/// another through $ORIGIN and gets the bytes that were hashed. They are needed only while loading.
class LinkedCopies {
 public:
  LinkedCopies() = default;
  LinkedCopies(const LinkedCopies&) = delete;
  LinkedCopies& operator=(const LinkedCopies&) = delete;
  ~LinkedCopies() {
    std::error_code ignored;
    if (!folder_.empty()) fs::remove_all(folder_, ignored);
  }

  /// Gives the path of the main library.
  std::string make(const Manifest& kit, const NativeCode& code) {
    try {
      folder_ = make_temporary_folder("plugin");
      for (const auto& [name, bytes] : code.libraries) {
        fs::create_directories((folder_ / name).parent_path());
        fs::create_symlink(path_of(copies_.emplace_back(private_copy(kit, bytes))), folder_ / name);
      }
    } catch (const fs::filesystem_error& error) {
      refuse(kit, "bad-library", "its libraries could not be copied: " + error.code().message(),
             "see that TMPDIR, or else /tmp, is a folder that you may write to");
    }
    return folder_ / code.main;
  }

 private:
  fs::path folder_;
  std::vector<Descriptor> copies_;
};

void open_library(const Manifest& kit, Library& library) {
  namespace mode = boost::dll::load_mode;
  try {
    library.handle->library.load(library.loaded_path, mode::rtld_now | mode::rtld_local);
  } catch (const std::exception& error) {
    std::string why = error.what();
    constexpr std::string_view lead = "dlerror system message: ";
    if (const auto start = why.find(lead); start != std::string::npos) {
      why = why.substr(start + lead.size(), why.rfind("):") - start - lead.size());
    }
    if (why.starts_with(library.loaded_path + ": ")) why.erase(0, library.loaded_path.size() + 2);
    refuse(kit, "bad-library", fmt::format("{} does not load: {}", library.file.string(), why),
           "install what it needs, or rebuild it on this machine");
  }
}

void read_entry(const Manifest& kit, Library& library) {
  const std::string file = library.file.string();
  const kh_kit* code = library.handle->library.get<const kh_kit*()>(KH_ENTRY_NAME)();
  if (code == nullptr || code->size < offsetof(kh_kit, id)) {
    refuse(kit, "bad-library", fmt::format("{} does not describe a kit", file), rebuild);
  }
  check_abi(kit, file + " was built for", code->abi_major, code->abi_minor);
  std::memcpy(&library.code, code, std::min<std::size_t>(code->size, sizeof(kh_kit)));
  if (view(library.code.id) != kit.id) {
    refuse(kit, "stale-library",
           fmt::format("{} was built as the kit {}", file, quoted(view(library.code.id))), rebuild);
  }
}

}  // namespace

Library::Library() : handle(std::make_unique<Handle>()) {}

Library::~Library() {
  handle->library.unload();
  // The loader knows libraries by path. If this one would not unload, its descriptor's number must
  // never be used again, or the next library to get it would be taken for this one.
  if (handle->copy.is_open() && is_loaded(loaded_path)) handle->copy.release();
}

bool is_loaded(const std::string& loaded_path) {
  void* found = ::dlopen(loaded_path.c_str(), RTLD_LAZY | RTLD_NOLOAD);
  if (found != nullptr) ::dlclose(found);
  return found != nullptr;
}

std::vector<fs::path> library_candidates(const Manifest& kit) {
  std::vector<fs::path> candidates;
  for (const std::string_view folder : library_folders) {
    for (const char* prefix : {"", "lib"})
      candidates.push_back(kit.folder / folder / (prefix + kit.library + ".so"));
  }
  return candidates;
}

fs::path find_library(const Manifest& kit) {
  for (const fs::path& candidate : library_candidates(kit)) {
    std::error_code ignored;
    if (fs::exists(candidate, ignored)) return candidate;
  }
  std::error_code ignored;
  const bool is_crate = fs::exists(kit.folder / "Cargo.toml", ignored);
  refuse(kit, "missing-library",
         fmt::format("there is no {0}.so or lib{0}.so in {1} or its {2}/", kit.library,
                     kit.folder.string(), is_crate ? "target/release" : "build"),
         fmt::format("build the kit: `{}` in its folder",
                     is_crate ? "cargo build --release" : "cmake -B build && cmake --build build"));
}

std::shared_ptr<const Library> LibraryCache::load(const Manifest& kit, const NativeCode* code,
                                                  bool in_place, Diagnostics& diagnostics) {
  try {
    check_abi(kit, "its manifest asks for", kit.abi_major, kit.abi_minor);
    in_place = in_place && code == nullptr;
    const fs::path file = code != nullptr ? kit.folder / code->main : find_library(kit);
    const std::string bytes =
        code != nullptr ? code->libraries.at(code->main) : read_library(kit, file);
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
    LinkedCopies linked;
    if (in_place) {
      library->loaded_path = fs::absolute(file).string();
    } else if (code != nullptr && code->libraries.size() > 1) {
      library->loaded_path = linked.make(kit, *code);
    } else {
      library->handle->copy = private_copy(kit, bytes);
      library->loaded_path = path_of(library->handle->copy);
    }
    open_library(kit, *library);
    read_entry(kit, *library);
    loaded_[key] = library;
    return library;
  } catch (const Error& error) {
    diagnostics.append(error.diagnostics());
    return nullptr;
  }
}

}  // namespace kithost
