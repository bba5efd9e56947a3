#include "plugins/stage.hpp"

#include <dirent.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdio>

namespace kithost::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view stage_prefix = ".kithost-plugin-";

/// Its owner may have made a part read-only. Links are removed, and never followed.
void delete_tree(const fs::path& folder) {
  std::error_code error;
  for (fs::recursive_directory_iterator each(folder, error);
       !error && each != fs::recursive_directory_iterator(); each.increment(error)) {
    std::error_code ignored;
    if (!fs::is_directory(each->symlink_status(ignored))) continue;
    fs::permissions(*each, fs::perms::owner_all, fs::perm_options::add, ignored);
  }
  fs::remove_all(folder, error);
}

/// A command that was killed leaves its stage, which is named for its process.
void delete_abandoned_stages(const fs::path& parent) {
  std::error_code error;
  for (fs::directory_iterator each(parent, error); !error && each != fs::directory_iterator();
       each.increment(error)) {
    const std::string name = each->path().filename().string();
    std::error_code ignored;
    if (!name.starts_with(stage_prefix) || each->is_symlink(ignored)) continue;
    pid_t owner = 0;
    std::from_chars(name.data() + stage_prefix.size(), name.data() + name.size(), owner);
    if (owner == ::getpid() || (owner > 0 && ::kill(owner, 0) != 0 && errno == ESRCH)) {
      delete_tree(*each);
    }
  }
}

void copy(const Source& source, const PluginFile& file, const fs::path& target, bool syncs) {
  const auto require = [&](bool has_worked) {
    if (has_worked) return;
    const std::string why = std::generic_category().message(errno);
    throw Error("unwritable-file", source.location(file.from),
                "this cannot be copied into the game: " + why);
  };
  std::error_code ignored;  // The open that follows reports it.
  fs::create_directories(target.parent_path(), ignored);
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> out(std::fopen(target.c_str(), "wxe"),
                                                            std::fclose);
  require(out != nullptr);

  // The claimed sizes are within the limit, so holding each file to its own bounds the real bytes.
  const auto require_size = [&](bool is_right) {
    if (is_right) return;
    throw Error("bad-archive", source.location(file.from),
                fmt::format("this does not have the {} bytes that it is listed with", file.size),
                "it is damaged, or is being changed");
  };
  std::uint64_t left = file.size;
  source.read(file.from, [&](std::string_view piece) {
    require_size(piece.size() <= left);
    left -= piece.size();
    require(std::fwrite(piece.data(), 1, piece.size(), out.get()) == piece.size());
  });
  require_size(left == 0);
  require(std::fflush(out.get()) == 0 && (!syncs || ::fdatasync(::fileno(out.get())) == 0));
}

[[noreturn]] void refuse_folder(const fs::path& folder) {
  const std::string why = std::generic_category().message(errno);
  throw Error("unwritable-file", Location::of_path(folder.string()),
              "this folder cannot be written to: " + why);
}

}  // namespace

Stage::Stage(const fs::path& game) {
  std::error_code ignored;
  const fs::path plugins = game / "plugins";
  delete_abandoned_stages(game);
  delete_abandoned_stages(plugins);
  // A rename cannot leave its file system, and plugins/ may be one of its own.
  const fs::path parent = fs::is_directory(plugins, ignored) ? plugins : game;
  folder_ = parent / fmt::format("{}{}", stage_prefix, ::getpid());
  if (::mkdir(folder_.c_str(), S_IRWXU) != 0) refuse_folder(parent);
}

Stage::~Stage() { delete_tree(folder_); }

void Stage::fill(const Source& source, std::span<const PluginFile> files) const {
  // With no sync, a power cut could leave empty files where the old version was. Each takes some
  // milliseconds, so for many files one of the whole file system is quicker.
  const bool are_few = files.size() <= 100;
  for (const PluginFile& file : files) copy(source, file, plugin() / file.to, are_few);
  if (are_few) return;
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(::opendir(folder_.c_str()), ::closedir);
  if (!folder || ::syncfs(::dirfd(folder.get())) != 0) refuse_folder(folder_.parent_path());
}

}  // namespace kithost::cli
