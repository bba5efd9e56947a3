// What takes the place of elf.cpp, log.cpp and shared_library.cpp on the web. There the worker
// loads the kits and hears the log, through the callbacks of embed.h.

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>

#include "platform/elf.hpp"
#include "platform/log.hpp"
#include "platform/shared_library.hpp"

namespace kithost {

namespace fs = std::filesystem;

namespace {

[[noreturn]] void refuse_to_load() {
  throw SharedLibrary::Failure("a browser cannot load a native library",
                               "pack the game again with `kithost pack --web`");
}

}  // namespace

struct SharedLibrary::Handle {};

SharedLibrary::SharedLibrary(const fs::path& /*file*/) { refuse_to_load(); }
SharedLibrary::SharedLibrary(const FileSystem& /*files*/, const fs::path& /*file*/,
                             std::string_view /*bytes*/) {
  refuse_to_load();
}
SharedLibrary::SharedLibrary(const fs::path& /*folder*/,
                             const std::map<std::string, std::string>& /*libraries*/,
                             const std::string& /*main*/) {
  refuse_to_load();
}
SharedLibrary::~SharedLibrary() = default;
const kh_kit* SharedLibrary::call_entry() const { refuse_to_load(); }

LibraryFacts inspect_library(std::string_view /*bytes*/) {
  return {"is a native library, which a browser cannot load", {}};
}

LogSink make_stderr_log() {
  return [](const LogRecord& record) {
    write_to_stderr(fmt::format("[{}] {}\n", record.kit, record.message));
  };
}

void write_to_stderr(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

}  // namespace kithost

// Emscripten lacks it. Only a recording with no sink would call it, and embed.h makes none.
extern "C" int memfd_create(const char* /*name*/, unsigned /*flags*/) {
  errno = ENOSYS;
  return -1;
}
