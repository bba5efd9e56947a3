#include "platform/library_set.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <random>

#include "platform/shared_library.hpp"

namespace kithost {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view origin = "$ORIGIN";

/// A second copy of one of these would have its own heap, threads or exceptions.
bool is_of_the_toolchain(std::string_view name) {
  constexpr std::array<std::string_view, 8> starts = {"ld-linux",    "libc.so",     "libm.so",
                                                      "libdl.so",    "librt.so",    "libpthread.so",
                                                      "libgcc_s.so", "libstdc++.so"};
  return std::ranges::any_of(starts, [&](std::string_view each) { return name.starts_with(each); });
}

/// No longer than the file's name, so that it fits wherever that is written.
std::string make_alias(const fs::path& file) {
  constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  constexpr std::size_t enough = 10;
  std::random_device random;
  std::string alias(std::min(file.filename().native().size(), enough), ' ');
  for (char& letter : alias) letter = letters[random() % letters.size()];
  return alias;
}

/// None for a path that does not begin with $ORIGIN.
std::optional<fs::path> expand_origin(std::string_view path, const fs::path& library) {
  for (const std::string_view token : {origin, std::string_view("${ORIGIN}")}) {
    if (!path.starts_with(token)) continue;
    const fs::path folder = library.has_parent_path() ? library.parent_path() : ".";
    return fs::path(folder.native() + std::string(path.substr(token.size()))).lexically_normal();
  }
  return std::nullopt;
}

std::vector<std::string> split_search_path(std::string_view rest) {
  std::vector<std::string> folders;
  while (!rest.empty()) {
    const std::size_t end = std::min(rest.find(':'), rest.size());
    folders.emplace_back(rest.substr(0, end));
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  return folders;
}

/// The new text is cut to the old one's length, since nothing in the file may move.
void overwrite(std::string& bytes, const LoaderText& old, std::string_view text) {
  const std::size_t size = text.copy(bytes.data() + old.offset, old.text.size());
  bytes[old.offset + size] = '\0';
}

std::string rewrite_search_path(const LoaderText& old, bool has_helpers, bool keeps_others) {
  std::vector<std::string> folders;
  if (has_helpers && old.text.size() >= origin.size()) folders.emplace_back(origin);
  for (std::string& folder : split_search_path(old.text)) {
    if (keeps_others && !expand_origin(folder, {})) folders.push_back(std::move(folder));
  }
  const std::string text = fmt::format("{}", fmt::join(folders, ":"));
  return text.size() <= old.text.size() ? text : old.text;
}

}  // namespace

LibrarySet::LibrarySet(const FileSystem& files, const fs::path& file, std::string_view bytes) {
  add(file, [&] { return std::string(bytes); });
  const auto find = [&](const std::string& /*name*/,
                        const Paths& likely) -> std::optional<std::size_t> {
    for (const fs::path& helper : likely) {
      try {
        if (files.exists(helper)) return add(helper, [&] { return files.read_all(helper); });
      } catch (const ReadFailure& failure) {
        throw SharedLibrary::Failure(
            fmt::format("{}: this file cannot be read: {}", helper.string(), failure.what()),
            "see that you may read it");
      }
    }
    return std::nullopt;
  };
  link(find, true);
}

LibrarySet::LibrarySet(const fs::path& folder, const std::map<std::string, std::string>& libraries,
                       const std::string& main) {
  std::map<fs::path, const std::string*> given;
  for (const auto& [name, bytes] : libraries) given[(folder / name).lexically_normal()] = &bytes;
  add(folder / main, [&] { return libraries.at(main); });
  const auto find = [&](const std::string& name, Paths likely) -> std::optional<std::size_t> {
    // A build tool names the folder in which it built the helper, which may since have moved.
    for (const auto& [file, bytes] : given) {
      if (has_search_path_ && file.filename() == fs::path(name).filename()) likely.push_back(file);
    }
    for (const fs::path& helper : likely) {
      if (given.contains(helper)) return add(helper, [&] { return *given.at(helper); });
    }
    if (name.find('/') == std::string::npos) return std::nullopt;
    throw SharedLibrary::Failure(
        fmt::format("it asks for {} by a path, which trust does not cover", name),
        "put that library in the plugin's folder, and link with -rpath '$ORIGIN'");
  };
  link(find, false);
}

std::size_t LibrarySet::add(const fs::path& file, const std::function<std::string()>& read) {
  const auto is_it = [&](const Member& each) {
    return each.file.lexically_normal() == file.lexically_normal();
  };
  const auto index =
      static_cast<std::size_t>(std::ranges::find_if(members_, is_it) - members_.begin());
  if (index < members_.size()) return index;
  members_.push_back({file, read(), make_alias(file)});
  if (index == 0) return index;
  // A helper that is still being written would crash the loader.
  const std::string fault = inspect_library(members_.back().bytes).fault;
  if (fault.empty()) return index;
  throw SharedLibrary::Failure(fmt::format("{} {}", file.string(), fault),
                               "rebuild the kit, or install it again");
}

void LibrarySet::link(const Finder& find, bool keeps_search_paths) {
  // The list grows on the way.
  for (std::size_t index = 0; index < members_.size(); ++index)
    link_member(index, find, keeps_search_paths);
}

void LibrarySet::link_member(std::size_t index, const Finder& find, bool keeps_search_paths) {
  using Kind = LoaderText::Kind;
  const fs::path file = members_[index].file;
  const std::vector<LoaderText> texts = read_loader_texts(members_[index].bytes);
  Paths folders;
  for (const LoaderText& each : texts) {
    if (each.kind != Kind::search_path) continue;
    has_search_path_ = has_search_path_ || each.text.size() >= origin.size();
    for (const std::string& folder : split_search_path(each.text)) {
      if (auto own = expand_origin(folder, file)) folders.push_back(std::move(*own));
    }
  }
  folders.insert(folders.end(), shared_folders_.begin(), shared_folders_.end());
  if (index == 0) shared_folders_ = folders;

  for (const LoaderText& each : texts) {
    if (each.kind != Kind::needed || is_of_the_toolchain(each.text)) continue;
    const std::optional<fs::path> beside = expand_origin(each.text, file);
    Paths likely;
    if (beside) likely.push_back(*beside);
    for (const fs::path& folder : folders) {
      if (each.text.find('/') == std::string::npos) likely.push_back(folder / each.text);
    }
    if (const std::optional<std::size_t> helper = find(each.text, likely)) {
      const std::string& alias = members_[*helper].alias;
      overwrite(members_[index].bytes, each, beside ? fmt::format("{}/{}", origin, alias) : alias);
    }
  }
  Member& member = members_[index];
  for (const LoaderText& each : texts) {
    if (each.kind == Kind::own_name) overwrite(member.bytes, each, member.alias);
    if (each.kind != Kind::search_path) continue;
    overwrite(member.bytes, each,
              rewrite_search_path(each, members_.size() > 1, keeps_search_paths));
  }
}

std::string LibrarySet::with_real_names(std::string message, const fs::path& folder) const {
  for (const Member& each : members_) {
    for (const std::string& alias : {(folder / each.alias).string(), each.alias}) {
      if (const std::size_t at = message.find(alias); at != std::string::npos)
        message.replace(at, alias.size(), each.file.string());
    }
  }
  return message;
}

}  // namespace kithost
