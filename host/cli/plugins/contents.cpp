#include "plugins/contents.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "documents/documents.hpp"
#include "web/kit_module.hpp"

namespace kithost::cli {
namespace {

namespace fs = std::filesystem;
using Kind = Source::Kind;

bool has_document(const Source& source, const fs::path& folder, std::string_view stem) {
  return std::ranges::any_of(source.names_in(folder), [&](const fs::path& name) {
    return name.stem() == stem && syntax_of(name) &&
           source.entry(folder / name).kind != Kind::folder;
  });
}

bool is_library(std::string_view name) {
  return name.ends_with(".so") || name.find(".so.") != std::string_view::npos;
}

/// Of what a build leaves, only the libraries are wanted.
bool is_by_product(const fs::path& folder, std::string_view name) {
  if (folder == web_build_folder) return !name.ends_with(".wasm");
  if (folder == "target") return name != "release";
  return (folder == "build" || folder == "target/release") && !is_library(name);
}

class Lister {
 public:
  Lister(const Source& source, const fs::path& root, const fs::path& spared,
         Diagnostics& diagnostics)
      : source_(source), root_(root), spared_(spared), diagnostics_(diagnostics) {}

  std::vector<PluginFile> list() && {
    add_folder(root_, {});
    return std::move(files_);
  }

 private:
  void add_folder(const fs::path& from, const fs::path& to) {
    if (open_.size() >= plugin_depth_limit) source_.refuse_as_too_deep();
    open_.push_back(from);
    for (const std::string& name : source_.names_in(from)) {
      if (++entries_ > plugin_entries_limit) source_.refuse_as_too_many();
      if (!is_by_product(to, name) && !is_litter(name) && from / name != spared_)
        add(from / name, to / name);
    }
    open_.pop_back();
  }

  void add(const fs::path& path, const fs::path& to) {
    std::size_t links = 0;
    const fs::path from = follow(path, path, links);
    const Source::Entry entry = source_.entry(from);
    if (entry.kind == Kind::folder) {
      if (std::ranges::find(open_, from) != open_.end()) refuse_link(path, "leads round in a loop");
      add_folder(from, to);
    } else if (entry.kind == Kind::file) {
      if (entry.size > plugin_bytes_limit - bytes_) {
        throw Error("limit-exceeded", source_.location(),
                    "this is past a plugin's limit of 1 GiB unpacked");
      }
      bytes_ += entry.size;
      files_.push_back({from, to, entry.size});
    } else if (entry.kind == Kind::absent) {
      diagnostics_.warning("unreadable-file", source_.location(path),
                           "this link leads to nothing, and is left out");
    } else {
      throw Error("unsafe-path", source_.location(path), "this is a device, a pipe or a socket",
                  "a plugin may hold only files and folders");
    }
  }

  /// `path` with its last part followed, while that is a link. `first` is the link to blame.
  fs::path follow(const fs::path& path, const fs::path& first, std::size_t& links) {
    if (source_.entry(path).kind != Kind::link) return path;
    constexpr std::size_t most_links = 40;  // As the system has it.
    if (++links > most_links) refuse_link(first, "leads round in a loop");
    const fs::path target = source_.target_of(path);
    fs::path place = path.parent_path();
    for (const fs::path& part : target) {
      if (++entries_ > plugin_entries_limit) source_.refuse_as_too_many();
      if (part == "/" || (part == ".." && place == root_)) {
        refuse_link(first, fmt::format("leads to {}, outside the plugin's folder",
                                       quoted(target.string())));
      }
      if (part.empty() || part == ".") continue;
      place = part == ".." ? place.parent_path() : follow(place / part, first, links);
    }
    return place;
  }

  [[noreturn]] void refuse_link(const fs::path& link, const std::string& why) const {
    throw Error("unsafe-path", source_.location(link), "this link " + why,
                "put a copy of what it stands for in its place");
  }

  const Source& source_;
  const fs::path& root_;
  const fs::path& spared_;
  Diagnostics& diagnostics_;
  std::vector<fs::path> open_;  ///< The folders that are being listed, outermost first.
  std::vector<PluginFile> files_;
  std::size_t entries_ = 0;
  std::uint64_t bytes_ = 0;
};

}  // namespace

fs::path find_plugin_root(const Source& source) {
  fs::path folder;
  while (!has_document(source, folder, "kit")) {
    if (has_document(source, folder, "game")) {
      throw Error("missing-plugin", source.location(folder), "this is a game, not a plugin");
    }
    std::vector<std::string> folders = source.names_in(folder);
    std::erase_if(folders, [&](const std::string& name) {
      return is_litter(name) || source.entry(folder / name).kind != Kind::folder;
    });
    std::vector<std::string> plugins = folders;
    std::erase_if(plugins, [&](const std::string& name) {
      return name == "build" || !has_document(source, folder / name, "kit");
    });
    if (plugins.size() > 1) {
      throw Error("several-plugins", source.location(folder),
                  fmt::format("this holds more than one plugin: {}", fmt::join(plugins, ", ")),
                  "add each one's folder by itself, after unpacking if this is a zip");
    }
    if (plugins.empty() && folders.size() != 1) {
      throw Error("missing-plugin", source.location(), "there is no kit.yaml in this",
                  "a plugin is a folder with a kit.yaml in it, or a zip of one");
    }
    folder /= plugins.empty() ? folders.front() : plugins.front();
  }
  return folder;
}

std::vector<PluginFile> list_plugin_files(const Source& source, const fs::path& root,
                                          const fs::path& spared, Diagnostics& diagnostics) {
  return Lister(source, root, spared, diagnostics).list();
}

}  // namespace kithost::cli
