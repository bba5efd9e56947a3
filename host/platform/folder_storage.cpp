#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <utility>

#include "documents/diagnostics.hpp"
#include "platform/atomic_file.hpp"
#include "platform/files.hpp"
#include "platform/folders.hpp"
#include "platform/storage.hpp"

namespace kithost {
namespace {

class FolderStorage final : public Storage {
 public:
  explicit FolderStorage(std::filesystem::path folder) : folder_(std::move(folder)) {}

  [[nodiscard]] std::vector<Entry> list() const override {
    std::vector<Entry> entries;
    if (!is_folder(folder_)) return entries;
    // Not `list_folder`, which takes *.save for an editor's litter.
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder_, error), end; !error && entry != end;
         entry.increment(error)) {
      const std::filesystem::path& file = entry->path();
      struct stat status{};
      if (::stat(file.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) continue;
      entries.push_back({file.filename(), static_cast<std::uint64_t>(status.st_size),
                         Time(std::chrono::seconds(status.st_mtim.tv_sec) +
                              std::chrono::nanoseconds(status.st_mtim.tv_nsec))});
    }
    if (error) {
      throw Error("unreadable-file", Location::of_path(folder_.string()),
                  "this folder cannot be listed: " + error.message());
    }
    std::ranges::sort(entries, {}, &Entry::name);
    return entries;
  }

  [[nodiscard]] std::string read(const std::string& name) const override {
    return read_bytes(folder_ / name);
  }

  void write(const std::string& name, std::string_view bytes, Time modified) override {
    write_atomically(folder_ / name, std::array{bytes}, modified);
  }

  void remove(const std::string& name) override {
    std::error_code ignored;
    std::filesystem::remove(folder_ / name, ignored);
  }

  [[nodiscard]] Time now() const override { return std::chrono::system_clock::now(); }

  [[nodiscard]] std::string locate(const std::string& name) const override {
    return folder_ / name;
  }

 private:
  std::filesystem::path folder_;
};

}  // namespace

std::shared_ptr<Storage> make_folder_storage(std::filesystem::path folder) {
  return std::make_shared<FolderStorage>(std::move(folder));
}

std::filesystem::path user_saves_folder(std::string_view game_id) {
  const std::filesystem::path folder = user_data_folder();
  return folder.empty() ? folder : folder / "saves" / escape_file_name(game_id);
}

}  // namespace kithost
