#include "editing/image_checks.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "documents/accents.hpp"
#include "editing/image_files.hpp"
#include "project/asset_patches.hpp"
#include "runtime/bus/commands.hpp"
#include "runtime/world.hpp"

namespace kithost {
namespace {

constexpr std::string_view image_query = "check_images";

class ImageChecker {
 public:
  ImageChecker(const Game& game, Diagnostics& diagnostics)
      : project_(game.project), has_scenes_(!game.scenes.all().empty()), diagnostics_(diagnostics) {
    for (const auto& [id, plan] : game.scenes.all())
      in_scenes_.insert(plan.assets.begin(), plan.assets.end());
  }

  /// Gives the sizes, by each id that content uses.
  Value check() {
    for (const auto& [target, references] : project_.references) {
      for (const auto& [reference, viewer] : references) {
        marked_.insert(reference.location.to_string());
        if (reference.kind == asset_kind) use(reference.id, reference.location, true);
      }
    }
    for (const Value& documents : project_.documents) {
      for (const Member& document : documents.members()) find_unmarked_uses(document.value);
    }
    if (!project_.icon.empty())
      use(project_.icon, Location::of_path(project_.asset_path(project_.icon).string()), true);
    for (const Member& patch : project_.plugins->asset_patches.members()) {
      if (is_image_name(patch.key)) check_patched(patch.key, patch.value);
    }

    std::vector<Member> sizes;
    sizes.reserve(sizes_.size());
    for (auto& [id, size] : sizes_) sizes.push_back({id, std::move(size), {}, 0});
    return Value::map_of(std::move(sizes));
  }

 private:
  // A schema cannot mark a text that may be an asset or something else, such as a colour.
  void find_unmarked_uses(const Value& value) {
    if (value.is_text()) use(value.as_text(), value.location, false);
    for (const Value& item : value.items()) find_unmarked_uses(item);
    for (const Member& member : value.members()) {
      if (member.key != "id") find_unmarked_uses(member.value);
    }
  }

  void use(std::string_view id, const Location& where, bool is_marked) {
    const auto files = project_.assets.find(compose_accents(id));
    if (files == project_.assets.end()) return;
    if (!is_marked && marked_.contains(where.to_string())) return;
    for (const std::string& file : files->second) {
      if (!is_image_name(file) || (!is_marked && has_scenes_ && !in_scenes_.contains(file)))
        continue;
      const Value& replacement = project_.plugins->asset_patches[file]["src"];
      const ImageInfo& image =
          replacement.is_text() ? examine_source(replacement) : examine_original(file, where);
      if (image.width > 0 && image.height > 0)
        sizes_[std::string(id)] = Value::list({image.width, image.height});
    }
  }

  void check_patched(const std::string& file, const Value& patch) {
    const Value& replacement = patch["src"];
    const ImageInfo& original =
        examine_original(file, Location::of_path(original_asset_path(project_, file).string()));
    const ImageInfo& image = replacement.is_text() ? examine_source(replacement) : original;
    if (image.width == 0) return;
    if (image.width < original.width || image.height < original.height) {
      diagnostics_.warning(
          "bad-asset", replacement.location,
          fmt::format("this image is {} by {} pixels, and replaces {}, which is {} by {}",
                      image.width, image.height, quoted(file), original.width, original.height),
          "to change only a part, use `overlay`");
    }
    for (const Value& overlay : patch["overlays"].items()) check_overlay(overlay, file, image);
  }

  void check_overlay(const Value& overlay, const std::string& file, const ImageInfo& image) {
    const ImageInfo& piece = examine_source(overlay["src"]);
    const auto number = [&](std::string_view key, std::size_t index, std::int64_t fallback = 0) {
      return overlay[key].is_list() ? overlay[key].items()[index].as_integer() : fallback;
    };
    const auto check_within = [&](std::string_view key, std::string_view name,
                                  const ImageInfo& bounds) {
      if (number(key, 0) + number("crop", 2, piece.width) <= bounds.width &&
          number(key, 1) + number("crop", 3, piece.height) <= bounds.height) {
        return;
      }
      diagnostics_.warning(
          "bad-asset", overlay.location,
          fmt::format("this overlay reaches outside {}, which is {} by {} pixels", quoted(name),
                      bounds.width, bounds.height),
          fmt::format("that part is left out; correct `{}`, which is in pixels", key));
    };
    if (piece.width == 0) return;
    check_within("crop", overlay["src"].as_text(), piece);
    check_within("at", file, image);
  }

  const ImageInfo& examine_source(const Value& source) {
    const std::string name(source.as_text());
    return examine(name, project_.plugins->asset_sources.at(name), source.location);
  }

  const ImageInfo& examine_original(const std::string& file, const Location& where) {
    return examine(file, original_asset_path(project_, file), where);
  }

  /// A fault is reported once, at the first use.
  const ImageInfo& examine(const std::string& file, const std::filesystem::path& path,
                           const Location& where) {
    const auto [entry, is_new] = images_.try_emplace(file);
    ImageInfo& image = entry->second;
    if (!is_new) return image;
    try {
      image = inspect_image(file, project_.file_system->read_all(path));
    } catch (const ReadFailure& failure) {
      image.fault = {fmt::format("cannot be read: {}", failure.what()),
                     "put a readable file in its place"};
    }
    if (image.fault) {
      diagnostics_.warning("bad-asset", where,
                           fmt::format("the image {} {}", quoted(file), image.fault->what),
                           image.fault->hint);
    }
    return image;
  }

  const Project& project_;
  bool has_scenes_;
  Diagnostics& diagnostics_;
  std::set<std::string> in_scenes_;
  std::set<std::string> marked_;  ///< The places of references of any kind.
  std::map<std::string, ImageInfo> images_;
  std::map<std::string, Value> sizes_;
};

}  // namespace

void check_images(const GamePtr& game, Diagnostics& diagnostics, CrashContext* crash_context) {
  const Value sizes = ImageChecker(*game, diagnostics).check();
  std::vector<const Declaration*> queries;
  for (const Declaration* verb : game->catalog().all(KH_KIND_VERB)) {
    if (verb->name == image_query && verb->verb_kind == VerbKind::query) queries.push_back(verb);
  }
  if (queries.empty() || sizes.members().empty()) return;

  // It is never started, so none of the game's rules run.
  UserContext user;
  World world(game, 0, crash_context, user);
  Command command;
  command.args = Value::map({{"sizes", sizes}});
  try {
    run_guarded(world, [&] {
      world.set_up();
      world.runtime.reports = &diagnostics;
      for (const Declaration* query : queries) run_command(world, *query, command);
    });
  } catch (const Error& error) {
    diagnostics.append(error.diagnostics());
  }
}

}  // namespace kithost
