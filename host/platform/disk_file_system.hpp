#pragma once

#include "platform/file_system.hpp"

namespace kithost {

class DiskFileSystem : public FileSystem {
 public:
  using FileSystem::list;

  [[nodiscard]] bool exists(const Path& path) const override;
  [[nodiscard]] bool is_folder(const Path& path) const override;
  std::vector<Path> list(const Path& folder, Diagnostics* diagnostics) const override;
  [[nodiscard]] std::uint64_t size_of(const Path& path) const override;
  bool read_more(const Path& path, std::string& bytes, std::size_t budget) const override;
  std::shared_ptr<const SourceFile> read_text(const Path& path,
                                              Diagnostics& diagnostics) const override;
  [[nodiscard]] std::string why_lacks(const Path& path, std::string_view wanted) const override;
  [[nodiscard]] Path find_escaping_link(const Path& folder, const Path& home) const override;
};

}  // namespace kithost
