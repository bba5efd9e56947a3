#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "documents/diagnostics.hpp"

namespace kithost::cli {

inline constexpr std::uint64_t plugin_bytes_limit = std::uint64_t{1} << 30;
inline constexpr std::size_t plugin_entries_limit = 100'000;
inline constexpr std::size_t plugin_depth_limit = 64;

/// A folder or an archive, as a tree that is only read. Paths are from its top, and pass through no
/// link. Every function may throw Error.
class Source {
 public:
  enum class Kind : std::uint8_t { absent, file, folder, link, other };
  struct Entry {
    Kind kind = Kind::absent;
    std::uint64_t size = 0;  ///< As claimed, which need not be what `read` gives.
  };
  using Sink = std::function<void(std::string_view)>;

  explicit Source(std::filesystem::path origin) : origin_(std::move(origin)) {}
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  virtual ~Source() = default;

  [[nodiscard]] virtual Entry entry(const std::filesystem::path& path) const = 0;
  /// Sorted.
  [[nodiscard]] virtual std::vector<std::string> names_in(
      const std::filesystem::path& folder) const = 0;
  [[nodiscard]] virtual std::filesystem::path target_of(
      const std::filesystem::path& link) const = 0;
  virtual void read(const std::filesystem::path& file, const Sink& sink) const = 0;

  /// How the user knows a path. An archive is spoken of as if it were a folder.
  [[nodiscard]] std::filesystem::path shown(const std::filesystem::path& path = {}) const {
    return path.empty() ? origin_ : origin_ / path;
  }
  [[nodiscard]] Location location(const std::filesystem::path& path = {}) const {
    return Location::of_path(shown(path).string());
  }

  [[noreturn]] void refuse_as_too_many() const;
  [[noreturn]] void refuse_as_too_deep() const;

 private:
  std::filesystem::path origin_;
};

std::unique_ptr<Source> open_folder(const std::filesystem::path& folder);
std::unique_ptr<Source> open_archive(const std::filesystem::path& file);

}  // namespace kithost::cli
