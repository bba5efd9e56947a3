// Who set each value of a document.

#include <fmt/format.h>

#include <algorithm>

#include "documents/accents.hpp"
#include "project/asset_patches.hpp"
#include "project/patch_files.hpp"
#include "project/project.hpp"
#include "project/targets.hpp"

namespace kithost {
namespace {

/// A document, config or asset that is asked about.
struct Subject {
  std::string name;  ///< As in `Plugins::histories`.
  const Value* document = nullptr;
  /// The places at which a plugin that is not loaded would have added to it.
  std::function<std::vector<Location>(const Manifest&)> find_parts;
  std::function<bool(std::string_view target)> is_named_by;
};

std::string describe_skipping(const Plugin& plugin) {
  const auto first = std::ranges::find(plugin.faults.all(), Severity::error, &Diagnostic::severity);
  return first->message + (first->location.file ? ", at " + first->location.to_string() : "");
}

class Report {
 public:
  Report(const Project& project, const Subject& subject)
      : project_(project), plugins_(*project.plugins), subject_(subject) {
    const auto found = plugins_.histories.find(subject.name);
    if (found != plugins_.histories.end()) history_ = found->second;
    for (const PatchHistory::Loss& loss : history_.losses) {
      if (!loss.is_removal) overwritten_[to_pointer(loss.path)].push_back(&loss);
    }
  }

  Value make() {
    const Value* document = subject_.document;
    if (document != nullptr) walk(*document);
    return Value::map({{"target", subject_.name},
                       {"document", document != nullptr ? *document : Value()},
                       {"values", std::move(values_)},
                       {"removed", removed()},
                       {"unapplied", unapplied()},
                       {"skipped", skipped()}});
  }

 private:
  [[nodiscard]] Value place(const Location& location) const {
    const Plugin* plugin = plugins_.at(location);
    return Value::map({{"file", location.file ? Value(location.file->path) : Value()},
                       {"line", location.line != 0 ? Value(std::int64_t{location.line}) : Value()},
                       {"plugin", plugin != nullptr ? Value(plugin->id) : Value()}});
  }

  [[nodiscard]] Value entry(std::span<const std::string> path, const Value& value) const {
    Value made = Value::map({{"path", to_pointer(path)}, {"value", value}});
    const Value where = place(value.location);
    for (const Member* each : where.members_as_written()) made.set(each->key, each->value);
    return made;
  }

  void walk(const Value& value) {
    auto earlier = overwritten_.extract(to_pointer(path_));
    const bool is_leaf = value.items().empty() && value.members().empty();
    if (is_leaf || earlier) {
      Value& made = values_.push_back(entry(path_, value));
      made.set("default", is_in_a_manifest(value.location));
      Value& replaced = made.set("replaced", Value::list());
      for (std::size_t index = earlier ? earlier.mapped().size() : 0; index-- > 0;)
        replaced.push_back(entry(path_, earlier.mapped()[index]->value));
    }
    const auto enter = [&](std::string key, const Value& child) {
      path_.push_back(std::move(key));
      walk(child);
      path_.pop_back();
    };
    for (std::size_t index = 0; index < value.items().size(); ++index)
      enter(std::to_string(index), value.items()[index]);
    for (const Member* member : value.members_as_written()) enter(member->key, member->value);
  }

  [[nodiscard]] bool is_in_a_manifest(const Location& location) const {
    for (const ManifestPtr& kit : project_.catalog.manifests()) {
      if (kit->source.location.file == location.file) return true;
    }
    return false;
  }

  // With those that were overwritten at a place which has since gone.
  [[nodiscard]] Value removed() const {
    Value list = Value::list();
    for (const PatchHistory::Loss& loss : history_.losses) {
      if (!loss.is_removal && !overwritten_.contains(to_pointer(loss.path))) continue;
      list.push_back(entry(loss.path, loss.value)).set("by", place(loss.by));
    }
    return list;
  }

  [[nodiscard]] Value unapplied() const {
    Value list = Value::list();
    const auto add = [&](const Location& patch, const std::string& reason) {
      list.push_back(place(patch)).set("reason", reason);
    };
    for (const auto& [patch, reason] : history_.unapplied) add(patch, reason);
    for (const Plugin& plugin : plugins_.all) {
      if (plugin.is_loaded() || !plugin.manifest) continue;
      const std::string reason = "its plugin is skipped: " + describe_skipping(plugin);
      for (const Location& part : subject_.find_parts(*plugin.manifest)) add(part, reason);
      Diagnostics unheard;
      for (const Value& patch : read_patches(*project_.file_system, *plugin.manifest, unheard)) {
        if (subject_.is_named_by(patch["target"].as_text())) add(patch.location, reason);
      }
    }
    return list;
  }

  // All of them, since what a damaged one would have changed cannot be known.
  [[nodiscard]] Value skipped() const {
    Value list = Value::list();
    for (const Plugin& plugin : plugins_.all) {
      if (!plugin.is_loaded())
        list.push_back(Value::map({{"plugin", plugin.id}, {"reason", describe_skipping(plugin)}}));
    }
    return list;
  }

  const Project& project_;
  const Plugins& plugins_;
  const Subject& subject_;
  PatchHistory history_;
  std::map<std::string, std::vector<const PatchHistory::Loss*>> overwritten_;
  std::vector<std::string> path_;
  Value values_ = Value::list();
};

std::vector<Location> find_files_named(const FileSystem& files, const std::filesystem::path& folder,
                                       std::string_view name) {
  std::vector<Location> found;
  for (const std::filesystem::path& path : files.list(folder)) {
    if (path.stem() == name || path.filename() == name)
      found.push_back(Location::of_path(path.string()));
  }
  return found;
}

/// Null when nothing is known of it.
Value report_on(const Project& project, const Subject& subject) {
  Value report = Report(project, subject).make();
  const bool is_known = subject.document != nullptr || !report["removed"].items().empty() ||
                        !report["unapplied"].items().empty();
  return is_known ? report : Value();
}

Value report_on_document(const Project& project, const Target& target) {
  const auto find_parts = [&](const Manifest& plugin) {
    if (target.kind == nullptr) return std::vector<Location>();
    return find_files_named(*project.file_system, plugin.folder / "content" / target.kind->folder,
                            target.id);
  };
  const auto is_named_by = [&](std::string_view text) {
    Diagnostics unheard;
    const auto other = parse_target(project.catalog, text, unheard);
    return other && other->kind == target.kind && fits_pattern(other->id, target.id);
  };
  return report_on(project, {target.text(), target.find(project), find_parts, is_named_by});
}

Value report_on_asset(const Project& project, std::string_view id) {
  const Value& patches = project.plugins->asset_patches;
  const std::vector<std::string> files = project.assets.contains(compose_accents(id))
                                             ? find_asset_files(project, id)
                                             : std::vector<std::string>();
  std::string file = files.empty() ? std::string(id) : files.front();
  for (const std::string& each : files) {
    if (patches.find(each) != nullptr) file = each;
  }
  Value document = patches[file];
  if (document.find("src") == nullptr)
    document.set("src", file).location =
        Location::of_path(original_asset_path(project, file).string());
  const auto find_parts = [&](const Manifest& plugin) {
    const std::filesystem::path path = plugin.folder / "content/assets" / file;
    return find_files_named(*project.file_system, path.parent_path(), path.filename().string());
  };
  const auto is_named_by = [&](std::string_view text) {
    const auto pattern = asset_in_target(project.catalog, text);
    return pattern && std::ranges::count(find_asset_files(project, *pattern), file) != 0;
  };
  return report_on(project,
                   {"asset/" + file, files.empty() ? nullptr : &document, find_parts, is_named_by});
}

}  // namespace

Value provenance(const Project& project, std::string_view text) {
  Diagnostics faults;
  if (const auto asset = asset_in_target(project.catalog, text)) {
    if (Value report = report_on_asset(project, *asset); !report.is_null()) return report;
    project.check_reference({std::string(asset_kind), std::string(*asset), {}},
                            *project.catalog.manifests().front(), &faults);
  } else if (const std::optional<Target> target = parse_target(project.catalog, text, faults)) {
    if (Value report = report_on_document(project, *target); !report.is_null()) return report;
    report_missing(project, *target, faults);
  }
  for (const Plugin& plugin : project.plugins->all) {
    if (plugin.is_loaded()) continue;
    faults.warning(
        "missing-plugin", plugin.wanted_at,
        fmt::format("the plugin {} is skipped: {}", plugin.id, describe_skipping(plugin)));
  }
  throw Error(faults);
}

}  // namespace kithost
