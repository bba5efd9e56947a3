#include "platform/folders.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "documents/documents.hpp"

namespace kithost {

namespace fs = std::filesystem;

namespace {

fs::path xdg_folder(const char* variable, const char* under_home) {
  const auto read = [](const char* name) {
    const char* value = std::getenv(name);
    return fs::path(value != nullptr ? value : "");
  };
  fs::path folder = read(variable);
  if (!folder.is_absolute()) folder = read("HOME") / under_home;
  return folder.is_absolute() ? folder / "kithost" : fs::path();
}

}  // namespace

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

std::vector<fs::path> list_folder(const fs::path& folder, Diagnostics* diagnostics) {
  std::vector<fs::path> entries;
  if (!is_folder(folder)) return entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    if (!is_litter(entry->path().filename())) entries.push_back(entry->path());
  }
  if (error && diagnostics != nullptr) {
    diagnostics->error("unreadable-file", Location::of_path(folder.string()),
                       "this folder cannot be listed: " + error.message());
  }
  std::ranges::sort(entries);
  return entries;
}

fs::path user_folder() { return xdg_folder("XDG_CONFIG_HOME", ".config"); }

fs::path user_data_folder() { return xdg_folder("XDG_DATA_HOME", ".local/share"); }

std::string escape_file_name(std::string_view text) {
  std::string name;
  for (const char c : text) {
    const bool is_plain = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
                          (c >= '0' && c <= '9') || c == '_' || c == '-';
    name += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return name;
}

fs::path own_prefix() {
  std::error_code ignored;
  return fs::read_symlink("/proc/self/exe", ignored).parent_path().parent_path();
}

fs::path make_absolute(const fs::path& path) { return path.empty() ? path : fs::absolute(path); }

}  // namespace kithost
