#include "platform/folders.hpp"

#include <fmt/core.h>
#include "documents/documents.hpp"

#include <algorithm>
#include <cstdlib>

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

std::string why_lacks(const fs::path& path, std::string_view wanted) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (status.type() == fs::file_type::not_found) return "there is no such folder";
  if (!error && !fs::is_directory(status)) return "this is a file, not a folder";
  if (!error) static_cast<void>(fs::directory_iterator(path, error));
  if (error) return "this folder cannot be listed: " + error.message();
  return "there is no " + std::string(wanted) + " in this folder";
}

fs::path folder_meant(const fs::path& path, std::string_view stem) {
  if (is_folder(path) || path.stem() != stem || !syntax_of(path)) return path;
  return path.has_parent_path() ? path.parent_path() : ".";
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

std::vector<fs::path> documents_named(const fs::path& folder, std::string_view stem) {
  std::vector<fs::path> found = list_folder(folder);
  std::erase_if(found, [&](const fs::path& path) {
    return path.stem() != stem || !syntax_of(path) || is_folder(path);
  });
  return found;
}

bool is_described_once(const std::vector<fs::path>& files, const std::string& thing,
                       Diagnostics& diagnostics) {
  if (files.size() < 2) return true;
  diagnostics.error("duplicate-id", Location::of_path(files[1].string()),
                    thing + " is also described by " + files[0].string(), "remove one of the two");
  return false;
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

}  // namespace kithost
