#include "web/zip.hpp"

#include <zip.h>

#include <memory>
#include <set>

#include "documents/diagnostics.hpp"

namespace kithost::cli {

namespace fs = std::filesystem;

void write_zip(const fs::path& folder, const fs::path& archive, const std::string& shown) {
  std::unique_ptr<zip_t, decltype(&zip_discard)> zip(
      zip_open(archive.c_str(), ZIP_CREATE | ZIP_EXCL, nullptr), zip_discard);
  const auto require = [&](bool has_worked) {
    if (has_worked) return;
    throw Error("unwritable-file", Location::of_path(shown),
                std::string("this cannot be written: ") +
                    (zip ? zip_strerror(zip.get()) : "it cannot be made"));
  };
  require(zip != nullptr);
  std::set<fs::path> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files.insert(entry.path());
  }
  for (const fs::path& file : files) {
    std::unique_ptr<zip_source_t, decltype(&zip_source_free)> source(
        zip_source_file(zip.get(), file.c_str(), 0, 0), zip_source_free);
    const std::string name = file.lexically_relative(folder).generic_string();
    require(source && zip_file_add(zip.get(), name.c_str(), source.get(), ZIP_FL_ENC_UTF_8) >= 0);
    std::ignore = source.release();  // The archive owns it now.
  }
  require(zip_close(zip.get()) == 0);
  std::ignore = zip.release();
}

}  // namespace kithost::cli
