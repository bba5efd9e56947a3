#include "folders/output_folder.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "documents/documents.hpp"
#include "manifest/discovery.hpp"
#include "platform/folders.hpp"
#include "real_paths.hpp"

namespace kithost::cli {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

void require_written(const fs::path& path, const std::error_code& error) {
  if (!error) return;
  throw Error("unwritable-file", Location::of_path(path.string()),
              "this cannot be written: " + error.message());
}

void require_read(const fs::path& path, const std::error_code& error) {
  if (!error) return;
  throw Error("unreadable-file", Location::of_path(path.string()),
              "this cannot be read: " + error.message());
}

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::error_code error;
  std::vector<fs::path> entries(fs::directory_iterator(folder, error), {});
  require_read(folder, error);
  std::erase_if(entries, is_litter);
  std::ranges::sort(entries);
  return entries;
}

// Its words are the folder, and then for each file what it is, its path and its bytes.
constexpr const char* commit_output = "commit-output";

/// Refuses hidden names too, since the folder may be under version control.
void require_allowed(const fs::path& file, const std::vector<fs::path>& parts) {
  const auto is_plain = [](const fs::path& name) {
    return !name.empty() && !name.native().starts_with('.') &&
           name.native().find('\0') == std::string::npos;
  };
  if (file.has_filename() && file.is_relative() && std::ranges::all_of(file, is_plain) &&
      (parts.empty() || std::ranges::count(parts, *file.begin()) != 0)) {
    return;
  }
  throw Error("unsafe-path", Location::of_path(file.string()), "this is no part of the output");
}

}  // namespace

void allow_output(Confinement& confinement, const fs::path& target,
                  const std::vector<fs::path>& parts) {
  confinement.offer(commit_output, [target, parts](const Confinement::Words& words) {
    const bool is_one_file = parts.empty() && words.at(0) != target.native();
    OutputFolder output(is_one_file ? fs::absolute(target).parent_path() : target);
    std::vector<fs::path> replaced;
    for (std::size_t at = 1; at + 2 < words.size(); at += 3) {
      const fs::path file = words[at + 1];
      require_allowed(file, is_one_file ? std::vector{target.filename()} : parts);
      if (words[at] != "replaced") {
        output.write(file, words[at + 2], words[at] == "program");
      } else if (!parts.empty()) {
        replaced.push_back(file);
      }
    }
    output.commit(replaced);
  });
}

OutputFolder::OutputFolder(const fs::path& folder, ProcessConfinement* confinement)
    : confinement_(confinement != nullptr && confinement->is_confined() ? confinement : nullptr),
      folder_(folder),
      stage_(confinement_ != nullptr ? make_temporary_folder("output")
                                     : folder / fmt::format(".kithost-{}", ::getpid())) {
  if (confinement_ != nullptr) return;
  for (fs::path at = folder; at.has_relative_path() && !is_there(at); at = at.parent_path())
    made_.push_back(at);
  std::error_code error;
  fs::create_directories(stage_, error);
  if (error) discard();
  require_written(folder_, error);
}

OutputFolder::~OutputFolder() { discard(); }

void OutputFolder::discard() {
  std::error_code ignored;
  fs::remove_all(stage_, ignored);
  for (const fs::path& folder : made_) ::rmdir(folder.c_str());  // Which spares a full one.
}

void OutputFolder::write(const fs::path& file, std::string_view bytes, bool is_program) {
  std::error_code error;
  fs::create_directories((stage_ / file).parent_path(), error);
  if (!error && !(std::ofstream(stage_ / file, std::ios::binary) << bytes).flush())
    error = last_error();
  if (is_program) programs_.insert(file.lexically_normal());
  if (!error && is_program && confinement_ == nullptr) {
    fs::permissions(stage_ / file,
                    fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                    fs::perm_options::add, error);
  }
  require_written(folder_ / file, error);
}

void OutputFolder::copy(const fs::path& from, const fs::path& to, const fs::path& home) {
  std::error_code ignored;
  std::vector<fs::path> open = {fs::canonical(stage_, ignored)};
  copy_within(from, to, home, open);
}

void OutputFolder::copy_within(const fs::path& from, const fs::path& to, const fs::path& home,
                               std::vector<fs::path>& open) {
  std::error_code error;
  const fs::file_status status = fs::status(from, error);
  if (fs::exists(status) && !home.empty() && way_into(home, from).empty()) {
    throw Error("unsafe-path", Location::of_path(from.string()),
                fmt::format("a link leads this out of {}", home.string()),
                "if it is meant to be passed on, put a copy in the link's place");
  }
  if (fs::is_regular_file(status)) {
    write(to, read_bytes(from), (status.permissions() & fs::perms::owner_exec) != fs::perms::none);
  } else if (fs::is_directory(status)) {
    const fs::path real = fs::canonical(from, error);
    if (std::ranges::find(open, real) != open.end()) return;  // A link that leads back up.
    open.push_back(real);
    for (const fs::path& entry : entries_of(from))
      copy_within(entry, to / entry.filename(), home, open);
    open.pop_back();
  } else if (status.type() != fs::file_type::not_found) {
    require_read(from, error);
  }
}

void OutputFolder::commit(const std::vector<fs::path>& replaced) {
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(stage_)) {
    if (entry.is_regular_file()) files.push_back(entry.path().lexically_relative(stage_));
  }
  if (confinement_ != nullptr) return commit_through_broker(files, replaced);
  std::error_code error;
  const auto refuse = [](const fs::path& path) {
    throw Error("would-lose-files", Location::of_path(path.string()), "this is in the way",
                "move it, or name another folder");
  };
  for (const fs::path& file : files) {
    const fs::path target = folder_ / file;
    const bool is_replaced = std::ranges::find(replaced, file) != replaced.end();
    if (is_there(target) && (!is_replaced || fs::is_directory(target, error))) refuse(target);
    for (fs::path up = file.parent_path(); !up.empty(); up = up.parent_path()) {
      if (is_there(folder_ / up) && !fs::is_directory(folder_ / up, error)) refuse(folder_ / up);
    }
  }
  for (const fs::path& file : files) {
    if (const fs::file_status old = fs::status(folder_ / file, error); fs::exists(old))
      fs::permissions(stage_ / file, old.permissions(), error);
    fs::create_directories((folder_ / file).parent_path(), error);
    if (!error) fs::rename(stage_ / file, folder_ / file, error);
    require_written(folder_ / file, error);
  }
  for (const fs::path& file : replaced) {
    if (std::ranges::find(files, file) == files.end()) fs::remove(folder_ / file, error);
  }
}

void OutputFolder::commit_through_broker(const std::vector<fs::path>& files,
                                         const std::vector<fs::path>& replaced) {
  Confinement::Words words = {folder_.native()};
  for (const fs::path& file : files) {
    words.insert(words.end(), {programs_.contains(file) ? "program" : "file", file.native()});
    words.push_back(read_bytes(stage_ / file));
  }
  for (const fs::path& file : replaced) words.insert(words.end(), {"replaced", file.native(), ""});
  if (!confinement_->ask(commit_output, words))
    require_written(folder_, std::make_error_code(std::errc::permission_denied));
}

void require_unused(const fs::path& folder) {
  std::error_code ignored;
  const bool is_folder = fs::is_directory(folder, ignored);
  if (!is_there(folder) || (is_folder && entries_of(folder).empty())) return;
  throw Error("would-lose-files", Location::of_path(folder.string()),
              is_folder ? "this folder is not empty" : "this is there already, and is no folder",
              "name a new folder, or an empty one");
}

void require_outside_content(const fs::path& game, const fs::path& folder) {
  if (way_into(game / "content", folder).empty()) return;
  throw Error("unsafe-path", Location::of_path(folder.string()),
              "this is inside the game's own content", "name a folder outside it");
}

std::string name_of_folder(const fs::path& folder) {
  std::error_code ignored;
  const fs::path whole = fs::absolute(folder, ignored).lexically_normal();
  return (whole.has_filename() ? whole : whole.parent_path()).filename();
}

bool is_licence(const fs::path& file) {
  const std::string name = file.filename();
  return !is_litter(file) &&
         (name.starts_with("LICEN") || name.starts_with("COPYING") || name.starts_with("NOTICE"));
}

fs::path shared_part(const fs::path& part) {
  fs::path path = own_prefix() / "share/kithost" / part;
  if (is_there(path)) return path;
  throw Error("unreadable-file", Location::of_path(path.string()),
              "this part of Kithost is missing", "use a whole installation, not a packed game's");
}

}  // namespace kithost::cli
