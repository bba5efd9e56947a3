// A zip as a Source. Nothing here writes a file.

#include <fmt/core.h>
#include <sys/stat.h>
#include <zip.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <climits>
#include <fstream>
#include <map>

#include "plugins/source.hpp"

namespace kithost::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* fetch_again = "download or copy it again";
/// ZIP_ER_TRUNCATED_ZIP, which libzip has had since 1.11. Earlier versions give ZIP_ER_NOZIP.
constexpr int truncated_zip = 35;

bool begins_as_zip(const fs::path& file) {
  std::string start(2, '\0');
  std::ifstream(file, std::ios::binary).read(start.data(), 2);
  return start == "PK";
}

bool has_drive(std::string_view name) {
  return name.size() >= 2 && name[1] == ':' &&
         std::isalpha(static_cast<unsigned char>(name[0])) != 0;
}

class Archive final : public Source {
 public:
  explicit Archive(const fs::path& file) : Source(file) {
    zip_error_t error;
    zip_error_init(&error);
    const std::unique_ptr<zip_error_t, decltype(&zip_error_fini)> ender(&error, zip_error_fini);
    zip_source_t* bytes = zip_source_file_create(file.c_str(), 0, 0, &error);
    if (bytes != nullptr) zip_.reset(zip_open_from_source(bytes, ZIP_RDONLY, &error));
    if (!zip_) {
      zip_source_free(bytes);
      refuse(error, {});
    }
    const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(zip_.get(), 0));
    if (count > plugin_entries_limit) refuse_as_too_many();
    for (zip_uint64_t index = 0; index < count; ++index) add(index);
  }

  [[nodiscard]] Entry entry(const fs::path& path) const override {
    const Node* node = find(path);
    return node != nullptr ? node->entry : Entry{};
  }

  [[nodiscard]] std::vector<std::string> names_in(const fs::path& folder) const override {
    std::vector<std::string> names;
    for (const auto& child : find(folder)->children) names.push_back(child.first);
    return names;
  }

  [[nodiscard]] fs::path target_of(const fs::path& link) const override {
    std::string target;
    read(link, [&](std::string_view piece) {
      target += piece;
      if (target.size() <= PATH_MAX) return;
      throw Error("bad-archive", location(link), "this link is longer than any path");
    });
    return target;
  }

  void read(const fs::path& file, const Sink& sink) const override {
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> stream(
        zip_fopen_index(zip_.get(), find(file)->index, 0), zip_fclose);
    if (!stream) refuse(*zip_get_error(zip_.get()), file);
    std::array<char, 65'536> buffer;
    while (const zip_int64_t count = zip_fread(stream.get(), buffer.data(), buffer.size())) {
      if (count < 0) refuse(*zip_file_get_error(stream.get()), file);
      sink({buffer.data(), static_cast<std::size_t>(count)});
    }
  }

 private:
  struct Node {
    Entry entry{Kind::folder};
    zip_uint64_t index = 0;
    std::map<std::string, std::size_t> children;  ///< Places in `nodes_`.
  };

  [[nodiscard]] const Node* find(const fs::path& path) const {
    const Node* node = &nodes_.front();
    for (const fs::path& part : path) {
      const auto child = node->children.find(part.string());
      if (child == node->children.end()) return nullptr;
      node = &nodes_[child->second];
    }
    return node;
  }

  [[nodiscard]] Kind kind_of(zip_uint64_t index, std::string_view name) const {
    zip_uint8_t system = 0;
    zip_uint32_t attributes = 0;
    zip_file_get_external_attributes(zip_.get(), index, 0, &system, &attributes);
    const mode_t mode = system == ZIP_OPSYS_UNIX || system == ZIP_OPSYS_OS_X ? attributes >> 16 : 0;
    constexpr zip_uint32_t dos_folder = 0x10;
    if (S_ISLNK(mode)) return Kind::link;
    const bool is_folder = name.ends_with('/') || S_ISDIR(mode) || (attributes & dos_folder) != 0;
    return is_folder ? Kind::folder : Kind::file;
  }

  [[nodiscard]] std::vector<std::string> parts_of(const std::string& name) const {
    std::vector<std::string> parts;
    for (const fs::path& part : fs::path(name)) {
      if (part == ".." || part == "/" || has_drive(name)) {
        throw Error("unsafe-path", location(),
                    fmt::format("the entry {} reaches outside the plugin's folder", quoted(name)),
                    "a plugin's zip may hold no absolute path, and no `..`");
      }
      if (!part.empty() && part != ".") parts.push_back(part.string());
    }
    if (parts.size() > plugin_depth_limit) refuse_as_too_deep();
    return parts;
  }

  void add(zip_uint64_t index) {
    zip_stat_t facts;
    // A name that is not UTF-8 comes converted from code page 437, as the format has it.
    if (zip_stat_index(zip_.get(), index, ZIP_FL_ENC_GUESS, &facts) != 0) {
      refuse(*zip_get_error(zip_.get()), {});
    }
    std::string name = facts.name;
    std::ranges::replace(name, '\\', '/');
    const Kind kind = kind_of(index, name);

    std::size_t place = 0;
    bool is_new = false;
    for (const std::string& part : parts_of(name)) {
      if (nodes_[place].entry.kind != Kind::folder) {
        throw Error("unsafe-path", location(),
                    fmt::format("the entry {} goes through a link or a file", quoted(name)));
      }
      const auto [child, was_absent] = nodes_[place].children.try_emplace(part, nodes_.size());
      place = child->second;
      is_new = was_absent;
      if (is_new) nodes_.emplace_back();
    }
    if (nodes_.size() - 1 > plugin_entries_limit) refuse_as_too_many();
    if (is_new) {
      nodes_[place] = {{kind, facts.size}, index};
    } else if (kind != Kind::folder || nodes_[place].entry.kind != Kind::folder) {
      throw Error("unsafe-path", location(),
                  fmt::format("more than one entry is named {}", quoted(name)),
                  "make a new zip, instead of adding to an old one");
    }
  }

  [[noreturn]] void refuse(zip_error_t& error, const fs::path& path) const {
    const std::string why = zip_error_strerror(&error);
    switch (zip_error_code_zip(&error)) {
      case ZIP_ER_NOPASSWD:
      case ZIP_ER_ENCRNOTSUPP:
        throw Error("bad-archive", location(), "this zip is encrypted",
                    "unpack it with its password, and add the folder");
      case ZIP_ER_COMPNOTSUPP:
        throw Error("bad-archive", location(path),
                    "this is compressed by a method that Kithost cannot read",
                    "unpack the zip, and add the folder");
      case ZIP_ER_MULTIDISK:
        throw Error("bad-archive", location(), "this is one part of a split zip",
                    "unpack it, and add the folder");
      case truncated_zip:
      case ZIP_ER_NOZIP:
        if (begins_as_zip(shown())) {
          throw Error("bad-archive", location(), "this zip is cut short", fetch_again);
        }
        throw Error("bad-archive", location(), "this is neither a zip nor a folder",
                    "if it is another kind of archive, unpack it and add the folder");
      case ZIP_ER_OPEN:
      case ZIP_ER_NOENT:
        throw Error("unreadable-file", location(), "this file cannot be read: " + why);
      default:
        throw Error("bad-archive", location(path), "the zip is damaged: " + why, fetch_again);
    }
  }

  std::unique_ptr<zip_t, decltype(&zip_discard)> zip_{nullptr, zip_discard};
  std::vector<Node> nodes_{1};
};

}  // namespace

std::unique_ptr<Source> open_archive(const fs::path& file) {
  return std::make_unique<Archive>(file);
}

}  // namespace kithost::cli
