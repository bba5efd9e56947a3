#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kithost {

/// True for a link too, wherever that leads.
bool is_present(const std::filesystem::path& path);

/// Changes files one by one, and puts them all back unless it is told to keep the changes.
class Rollback {
 public:
  Rollback() = default;
  Rollback(const Rollback&) = delete;
  Rollback& operator=(const Rollback&) = delete;
  ~Rollback();

  void write(const std::filesystem::path& path, const std::optional<std::string>& before,
             std::string_view bytes);
  void remove(const std::filesystem::path& path);
  void exchange(const std::filesystem::path& path, const std::filesystem::path& spare);
  void keep();

 private:
  struct Step {
    std::filesystem::path path;
    std::optional<std::string> before;
    std::filesystem::path set_aside;
    bool is_spare = false;  ///< What was set aside is then the caller's.
  };

  void make_folder(const std::filesystem::path& folder);

  std::vector<Step> steps_;
};

}  // namespace kithost
