#include "project/asset_patches.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "documents/accents.hpp"
#include "documents/unicode.hpp"
#include "project/targets.hpp"

namespace kithost {
namespace {

namespace fs = std::filesystem;

std::string lower_extension(const fs::path& file) {
  return documents::ascii_lower(file.extension().string());
}

/// Files of one sort can stand in for each other, since a viewport goes by their bytes.
std::string sort_of_asset(const fs::path& file) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 4> sorts = {
      {{"image", ".png .jpg .jpeg .gif .webp .avif .bmp .svg "},
       {"sound", ".ogg .oga .opus .wav .mp3 .flac .m4a "},
       {"video", ".webm .mp4 .ogv "},
       {"font", ".woff2 .woff .ttf .otf "}}};
  const std::string extension = lower_extension(file);
  for (const auto& [sort, extensions] : sorts) {
    if (!extension.empty() && extensions.find(extension + " ") != std::string_view::npos)
      return std::string(sort);
  }
  return extension + " file";
}

void require_png(std::string_view file, const Location& where) {
  if (lower_extension(file) == ".png") return;
  throw Error("bad-patch", where,
              fmt::format("an overlay needs two PNG files, and {} is not one", quoted(file)),
              "convert it, or replace the whole asset with `file`");
}

/// From its header. A file that has none counts as one pixel.
std::array<double, 2> read_png_size(const FileSystem& files, const fs::path& path) {
  constexpr std::size_t width_at = 16;
  constexpr std::size_t header_bytes = 24;
  std::string head;
  try {
    files.read_more(path, head, header_bytes);
  } catch (const ReadFailure&) {
    return {1, 1};
  }
  if (head.size() < header_bytes || !head.starts_with("\x89PNG")) return {1, 1};
  std::array<double, 2> size{};
  for (std::size_t at = width_at; at < header_bytes; ++at) {
    double& side = size.at((at - width_at) / 4);
    side = side * 256 + static_cast<unsigned char>(head[at]);
  }
  return size;
}

void check_asset_patch(const Value& patch) {
  if (const Value* overlay = patch.find("overlay"))
    return require_png((*overlay)["file"].as_text(), (*overlay)["file"].location);
  if (patch.find("file") != nullptr) return;
  throw Error("bad-patch", patch.location, "an asset's patch has `file` or `overlay`",
              "to replace it, write `file: PATH`");
}

}  // namespace

std::optional<std::string_view> asset_in_target(const Catalog& catalog, std::string_view target) {
  if (!target.starts_with("asset/") && !target.starts_with("assets/")) return std::nullopt;
  const std::size_t slash = target.find('/');
  // A kit may have a content kind of that name.
  if (catalog.search(KH_KIND_CONTENT, target.substr(0, slash)).found != nullptr)
    return std::nullopt;
  return target.substr(slash + 1);
}

std::vector<std::string> find_asset_files(const Project& project, std::string_view pattern) {
  const std::string wanted = compose_accents(pattern);
  if (const auto exact = project.assets.find(wanted); exact != project.assets.end())
    return exact->second;
  std::set<std::string> files;
  for (const auto& [id, its_files] : project.assets) {
    if (fits_pattern(wanted, id)) files.insert(its_files.begin(), its_files.end());
  }
  return {files.begin(), files.end()};
}

fs::path original_asset_path(const Project& project, std::string_view file) {
  const auto home = project.asset_homes.find(file);
  return (home != project.asset_homes.end() ? home->second : project.folder / "content") /
         "assets" / file;
}

void AssetPatcher::apply(const Value& patch, const std::string& why_idle) {
  check_asset_patch(patch);
  const Value* overlay = patch.find("overlay");
  const Value source = add_source(overlay != nullptr ? (*overlay)["file"] : patch["file"]);
  if (source.is_null()) return;
  const Value& target = patch["target"];
  std::vector<std::string> files =
      find_asset_files(project_, *asset_in_target(project_.catalog, target.as_text()));
  const std::string sort = sort_of_asset(source.as_text());
  std::erase_if(files, [&](const std::string& file) { return sort_of_asset(file) != sort; });
  if (files.empty() && why_idle.empty()) return report_no_target(target, source);

  for (const std::string& file : files) {
    if (!why_idle.empty()) {
      plugins_.histories["asset/" + file].unapplied.push_back({patch.location, why_idle});
    } else if (overlay == nullptr) {
      replace(file, source);
    } else {
      Value laid = *overlay;
      laid.erase("file");
      laid.set("src", source);
      lay_over(file, std::move(laid));
    }
  }
}

Value AssetPatcher::add_source(const Value& path) {
  const std::optional<NamedFile> file = finder_.find(path, diagnostics_);
  if (!file) return {};
  if (!project_.file_system->exists(file->path)) {
    throw Error("unreadable-file", path.location,
                fmt::format("there is no file {}", file->path.string()));
  }
  const fs::path from_owner = fs::path("content/" + file->place).lexically_normal();
  Value source = compose_accents(
      fmt::format("{}:{}", file->owner ? std::string_view(file->owner->id) : host_id,
                  from_owner.generic_string()));
  source.location = path.location;
  plugins_.asset_sources.emplace(source.as_text(), file->path);
  return source;
}

void AssetPatcher::report_no_target(const Value& target, const Value& source) const {
  const std::string id(*asset_in_target(project_.catalog, target.as_text()));
  const std::string sort = sort_of_asset(source.as_text());
  if (id.find('*') != std::string::npos) {
    diagnostics_.warning("idle-patch", target.location,
                         fmt::format("no {} matches {}", sort, quoted(target.as_text())));
  } else if (project_.check_reference({std::string(asset_kind), id, target.location},
                                      *project_.catalog.manifests().front(), &diagnostics_)) {
    diagnostics_.error(
        "wrong-type", source.location,
        fmt::format("this {} cannot stand in for the {} {}", sort,
                    sort_of_asset(find_asset_files(project_, id).front()), quoted(id)));
  }
}

Value& AssetPatcher::patch_of(const std::string& file) {
  Value* known = plugins_.asset_patches.find(file);
  return known != nullptr ? *known : plugins_.asset_patches.set(file, Value::map());
}

void AssetPatcher::replace(const std::string& file, const Value& source) {
  const Location original = Location::of_path(original_asset_path(project_, file).string());
  const Manifest* owner = find_owner(project_, original);
  if (project_.files.contains(NamedFile{{}, owner, "assets/" + file}.key())) {
    throw Error("bad-patch", source.location,
                fmt::format("{} has been imported into a document, so replacing it does nothing",
                            quoted(file)),
                "patch the document that uses it");
  }
  Value& patch = patch_of(file);
  const std::string target = "asset/" + file;
  auto& losses = plugins_.histories[target].losses;
  if (const Value* overlays = patch.find("overlays")) {
    losses.push_back({{"overlays"}, *overlays, source.location, true});
    conflicts_.warn_of_loss(target, {{}, *overlays, source.location}, nullptr);
  }
  Value earlier = file;
  earlier.location = original;
  if (const Value* replacement = patch.find("src")) {
    earlier = *replacement;
    conflicts_.warn_of_overwrite(target, {}, earlier.location, source.location);
  }
  losses.push_back({{"src"}, std::move(earlier), source.location, false});
  patch = Value::map({{"src", source}});
}

void AssetPatcher::lay_over(const std::string& file, Value overlay) {
  Value& patch = patch_of(file);
  require_png(patch["src"].is_text() ? patch["src"].as_text() : file, overlay.location);
  Value* overlays = patch.find("overlays");
  if (overlays == nullptr) overlays = &patch.set("overlays", Value::list());
  overlays->push_back(std::move(overlay));
  conflicts_.warn_of_overlap("asset/" + file, overlays->items(),
                             [this](const Value& each) { return box_of(each); });
}

PatchConflicts::Box AssetPatcher::box_of(const Value& overlay) {
  const std::span<const Value> at = overlay["at"].items();
  const double x = at.empty() ? 0 : at[0].as_real();
  const double y = at.empty() ? 0 : at[1].as_real();
  if (const std::span<const Value> crop = overlay["crop"].items(); !crop.empty())
    return {x, y, crop[2].as_real(), crop[3].as_real()};
  const auto [size, is_new] = sizes_.try_emplace(std::string(overlay["src"].as_text()));
  if (is_new)
    size->second = read_png_size(*project_.file_system, plugins_.asset_sources.at(size->first));
  return {x, y, size->second[0], size->second[1]};
}

}  // namespace kithost
