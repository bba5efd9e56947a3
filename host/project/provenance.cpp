// Who set each value of a document.

#include <fmt/format.h>

#include "project/document_patch.hpp"
#include "project/patches.hpp"
#include "project/project.hpp"
#include "project/targets.hpp"

namespace kithost {
namespace {

class Report {
 public:
  Report(const Project& project, const Target& target)
      : project_(project), plugins_(*project.plugins), target_(target) {
    const auto found = plugins_.histories.find(target.text());
    if (found != plugins_.histories.end()) history_ = found->second;
    for (const PatchHistory::Loss& loss : history_.losses) {
      if (!loss.is_removal) overwritten_[to_pointer(loss.path)].push_back(&loss);
    }
  }

  Value make() {
    const Value* document = target_.find(project_);
    if (document != nullptr) walk(*document);
    return Value::map({{"target", target_.text()},
                       {"document", document != nullptr ? *document : Value()},
                       {"values", std::move(values_)},
                       {"removed", removed()},
                       {"unapplied", unapplied()}});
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
      Diagnostics unheard;
      for (const Value& patch : read_patches(*project_.file_system, *plugin.manifest, unheard)) {
        const auto target = parse_target(project_.catalog, patch["target"].as_text(), unheard);
        if (!target || target->text() != target_.text()) continue;
        const Diagnostic& first = plugin.faults.all().front();
        add(patch.location,
            fmt::format("its plugin is skipped: {}{}", first.message,
                        first.location.file ? ", at " + first.location.to_string() : ""));
      }
    }
    return list;
  }

  const Project& project_;
  const Plugins& plugins_;
  const Target& target_;
  PatchHistory history_;
  std::map<std::string, std::vector<const PatchHistory::Loss*>> overwritten_;
  std::vector<std::string> path_;
  Value values_ = Value::list();
};

}  // namespace

Value provenance(const Project& project, std::string_view text) {
  Diagnostics faults;
  const std::optional<Target> target = parse_target(project.catalog, text, faults);
  if (!target) throw Error(faults);
  Value report = Report(project, *target).make();
  if (target->find(project) == nullptr && report["removed"].items().empty() &&
      report["unapplied"].items().empty()) {
    report_missing(project, *target, faults);
    throw Error(faults);
  }
  return report;
}

}  // namespace kithost
