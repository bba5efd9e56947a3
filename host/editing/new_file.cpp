#include "editing/new_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "authoring/host.hpp"
#include "documents/unicode.hpp"
#include "platform/folders.hpp"

namespace kithost {
namespace {

namespace fs = std::filesystem;

void require_file_name(const Declaration& kind, const std::string& id) {
  if (!kind.file.empty() && id != kind.file) {
    throw Error(
        "bad-name", {},
        fmt::format("a game has one {} document, whose id is {}", kind.name, quoted(kind.file)));
  }
  constexpr std::size_t longest = 200;  // Leaves room for an extension, and for a temporary name.
  const auto is_barred = [](unsigned char c) { return c < ' ' || c == '/' || c == '\\'; };
  if (!id.empty() && id.size() <= longest && id.front() != '.' && is_utf8(id) &&
      std::ranges::none_of(id, is_barred) && !is_litter(id + ".yaml")) {
    return;
  }
  throw Error("bad-name", {},
              fmt::format("{} cannot be the {}'s id, since that also names its file", quoted(id),
                          kind.name),
              "use a short name of letters, digits, dashes and underscores");
}

}  // namespace

fs::path new_file_for(const Project& project, const Declaration& kind, const std::string& id) {
  require_file_name(kind, id);
  for (const Member& other : project.documents[project.catalog.index_of(kind)].members()) {
    if (documents::ascii_lower(other.key) != documents::ascii_lower(id)) continue;
    throw Error("duplicate-id", other.key_location,
                fmt::format("the game already has the {} {}", kind.name, quoted(other.key)),
                other.key == id
                    ? "choose another id, or edit that one"
                    : "some systems would take their files for one, so choose another id");
  }
  const fs::path file = fs::path("content") / kind.folder / (id + ".yaml");
  const fs::path own = project.folder / file;
  std::vector<fs::path> files = disk_files()->documents_named(own.parent_path(), id);
  if (std::error_code ignored; fs::exists(fs::symlink_status(own, ignored))) files.push_back(own);
  if (files.empty()) return file;
  throw Error("duplicate-id", Location::of_path(files.front().string()),
              fmt::format("this file is in the way of the {} {}", kind.name, quoted(id)),
              "choose another id, or rename the file");
}

}  // namespace kithost
