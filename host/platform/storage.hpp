#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace kithost {

/// Where a user's files are kept, by plain names with no folders. One thread uses it at a time, and
/// every failure is an `Error`.
class Storage {
 public:
  using Time = std::chrono::sys_time<std::chrono::nanoseconds>;

  struct Entry {
    std::string name;
    std::uint64_t size = 0;
    Time modified;

    bool operator==(const Entry&) const = default;
  };

  virtual ~Storage() = default;

  [[nodiscard]] virtual std::vector<Entry> list() const = 0;
  [[nodiscard]] virtual std::string read(const std::string& name) const = 0;
  /// Replaces the entry whole or not at all, and returns once it would survive a power cut.
  virtual void write(const std::string& name, std::string_view bytes, Time modified) = 0;
  /// Does nothing if the entry cannot be removed.
  virtual void remove(const std::string& name) = 0;

  [[nodiscard]] virtual Time now() const = 0;
  /// Where an entry is, for messages.
  [[nodiscard]] virtual std::string locate(const std::string& name) const = 0;
};

/// The files of one folder, which is made by the first write.
std::shared_ptr<Storage> make_folder_storage(std::filesystem::path folder);

/// The folder for a game's saves in the user's data folder. Empty when the user has no home.
std::filesystem::path user_saves_folder(std::string_view game_id);

}  // namespace kithost
