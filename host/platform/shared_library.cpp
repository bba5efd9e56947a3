#include "platform/shared_library.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>
#include <boost/dll/shared_library.hpp>

#include <vector>

#include "platform/files.hpp"
#include "platform/library_set.hpp"

namespace kithost {

namespace fs = std::filesystem;

struct SharedLibrary::Handle {
  Descriptor copy;
  boost::dll::shared_library library;
};

namespace {

// A loaded file that is overwritten crashes the process, and one that is replaced under the same
// name is not loaded again. A sealed copy in memory has neither fault, and leaves no litter.
Descriptor make_private_copy(const fs::path& file, std::string_view bytes) {
  Descriptor copy(::memfd_create(file.stem().c_str(), MFD_CLOEXEC | MFD_ALLOW_SEALING));
  if (!copy.is_open() || !write_all(copy.number(), bytes) ||
      ::fcntl(copy.number(), F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_SHRINK | F_SEAL_GROW) != 0) {
    throw SharedLibrary::Failure("its library could not be copied: " + system_error_text(),
                                 "raise the limit on open files or memory");
  }
  return copy;
}

// It has our process id, not "self", so that a debugger can read it too. The id comes from /proc,
// which in a PID namespace may know us by another number than getpid does.
std::string path_of(const Descriptor& copy) {
  std::error_code ignored;
  return fmt::format("/proc/{}/fd/{}", fs::read_symlink("/proc/self", ignored).string(),
                     copy.number());
}

/// A folder of links to private copies, in which one library finds another through $ORIGIN. They
/// are needed only while loading.
class LinkedCopies {
 public:
  LinkedCopies() = default;
  LinkedCopies(const LinkedCopies&) = delete;
  LinkedCopies& operator=(const LinkedCopies&) = delete;
  ~LinkedCopies() {
    std::error_code ignored;
    if (!folder_.empty()) fs::remove_all(folder_, ignored);
  }

  /// Gives the link to the first library.
  fs::path make(const LibrarySet& set) {
    try {
      folder_ = make_temporary_folder("libraries");
      for (const LibrarySet::Member& each : set.members()) {
        fs::create_symlink(path_of(copies_.emplace_back(make_private_copy(each.file, each.bytes))),
                           folder_ / each.alias);
      }
    } catch (const fs::filesystem_error& error) {
      throw SharedLibrary::Failure(
          "its libraries could not be copied: " + error.code().message(),
          "see that TMPDIR, or else /tmp, is a folder that you may write to");
    }
    return folder_ / set.members().front().alias;
  }

 private:
  fs::path folder_;
  std::vector<Descriptor> copies_;
};

}  // namespace

SharedLibrary::SharedLibrary(const fs::path& file)
    : handle_(std::make_unique<Handle>()), loaded_path_(fs::absolute(file)) {
  open(file);
}

SharedLibrary::SharedLibrary(const FileSystem& files, const fs::path& file, std::string_view bytes)
    : handle_(std::make_unique<Handle>()) {
  open_copies(LibrarySet(files, file, bytes));
}

SharedLibrary::SharedLibrary(const fs::path& folder,
                             const std::map<std::string, std::string>& libraries,
                             const std::string& main)
    : handle_(std::make_unique<Handle>()) {
  open_copies(LibrarySet(folder, libraries, main));
}

void SharedLibrary::open_copies(const LibrarySet& set) {
  const LibrarySet::Member& main = set.members().front();
  LinkedCopies links;
  if (set.members().size() > 1) {
    loaded_path_ = links.make(set);
  } else {
    handle_->copy = make_private_copy(main.file, main.bytes);
    loaded_path_ = path_of(handle_->copy);
  }
  try {
    open(main.file);
  } catch (const Failure& failure) {
    throw Failure(set.with_real_names(failure.what(), fs::path(loaded_path_).parent_path()),
                  failure.hint);
  }
}

SharedLibrary::~SharedLibrary() {
  handle_->library.unload();
  // The loader knows libraries by path. If this one would not unload, its descriptor's number must
  // never be used again, or the next library to get it would be taken for this one.
  if (handle_->copy.is_open() && is_loaded(loaded_path_)) handle_->copy.release();
}

void SharedLibrary::open(const fs::path& file) {
  namespace mode = boost::dll::load_mode;
  try {
    handle_->library.load(loaded_path_, mode::rtld_now | mode::rtld_local);
  } catch (const std::exception& error) {
    std::string why = error.what();
    constexpr std::string_view lead = "dlerror system message: ";
    if (const auto start = why.find(lead); start != std::string::npos) {
      why = why.substr(start + lead.size(), why.rfind("):") - start - lead.size());
    }
    if (why.starts_with(loaded_path_ + ": ")) why.erase(0, loaded_path_.size() + 2);
    throw Failure(fmt::format("{} does not load: {}", file.string(), why),
                  "install what it needs, or rebuild it on this machine");
  }
}

const kh_kit* SharedLibrary::call_entry() const {
  return handle_->library.get<const kh_kit*()>(KH_ENTRY_NAME)();
}

bool is_loaded(const std::string& loaded_path) {
  void* found = ::dlopen(loaded_path.c_str(), RTLD_LAZY | RTLD_NOLOAD);
  if (found != nullptr) ::dlclose(found);
  return found != nullptr;
}

fs::path own_library_folder() {
  Dl_info library{};
  if (::dladdr(reinterpret_cast<void*>(&own_library_folder), &library) == 0) return {};
  std::error_code ignored;
  return fs::canonical(library.dli_fname, ignored).parent_path();
}

}  // namespace kithost
