#include "runtime/plugin_faults.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "runtime/game.hpp"

namespace kithost {
namespace {

using Blame = std::map<std::string, Diagnostics, std::less<>>;

std::vector<Diagnostic> errors_of(const OpeningAttempt& attempt) {
  std::vector<Diagnostic> errors;
  std::ranges::copy_if(attempt.faults.all(), std::back_inserter(errors),
                       [](const Diagnostic& each) { return each.severity == Severity::error; });
  return errors;
}

std::string identity_of(const Diagnostic& fault) {
  return fault.location.to_string() + fault.code + fault.message;
}

std::vector<const Plugin*> loaded_in(const OpeningAttempt& attempt) {
  std::vector<const Plugin*> loaded;
  for (const Plugin& plugin : attempt.game->project.plugins->all) {
    if (plugin.is_loaded()) loaded.push_back(&plugin);
  }
  return loaded;
}

Blame blame_by_place(const OpeningAttempt& attempt) {
  Blame blame;
  for (const Diagnostic& error : errors_of(attempt)) {
    const Plugin* plugin = attempt.game->project.plugins->at(error.location);
    if (plugin != nullptr && plugin->is_loaded()) blame[plugin->id].add(error);
  }
  return blame;
}

/// Finds who caused faults that lie in the game's own files, as when a patch removes what they
/// need. It halves the plugins, and then the patches of the one that it finds.
class Search {
 public:
  Search(const Opener& open, PluginOptions options, const OpeningAttempt& whole)
      : open_(open), options_(std::move(options)), whole_(whole) {
    for (const Diagnostic& error : errors_of(whole)) sought_.insert(identity_of(error));
  }

  Blame blame() {
    const std::vector<const Plugin*> loaded = loaded_in(whole_);
    options_.most_plugins = 0;
    if (loaded.empty() || !sought_in(open_(options_)).empty()) return {};
    options_.most_plugins = least(&PluginOptions::most_plugins, 1, loaded.size());
    const Plugin& plugin = *loaded[options_.most_plugins - 1];
    options_.most_patches = least(&PluginOptions::most_patches, 0, plugin.patches.size());

    const bool is_a_patch = options_.most_patches > 0;
    Blame blame;
    for (Diagnostic& error : sought_in(open_(options_))) {
      // The plugin's entry in game.yaml is where its config is mended.
      const Location& entry = plugin.config.location;
      if (is_a_patch || !entry.file || entry.file->path != path_of(error)) {
        error.message = fmt::format("with this {}, {}{}", is_a_patch ? "patch" : "plugin",
                                    error.message, place_of(error));
        if (!error.hint.empty()) error.hint = "change this; or there, " + error.hint;
        error.location = is_a_patch ? plugin.patches[options_.most_patches - 1]
                                    : plugin.manifest->source["id"].location;
      }
      blame[plugin.id].add(std::move(error));
    }
    return blame;
  }

 private:
  static std::string path_of(const Diagnostic& error) {
    return error.location.file ? error.location.file->path : "";
  }
  static std::string place_of(const Diagnostic& error) {
    return error.location.file ? fmt::format(" (at {})", error.location.to_string()) : "";
  }

  [[nodiscard]] std::vector<Diagnostic> sought_in(const OpeningAttempt& attempt) const {
    std::vector<Diagnostic> errors = errors_of(attempt);
    std::erase_if(errors, [&](const auto& each) { return !sought_.contains(identity_of(each)); });
    return errors;
  }

  /// The least count, from `low` to `high`, at which one of the faults appears.
  std::size_t least(std::size_t PluginOptions::* count, std::size_t low, std::size_t high) const {
    PluginOptions trial = options_;
    while (low < high) {
      trial.*count = low + (high - low) / 2;
      if (sought_in(open_(trial)).empty()) {
        low = trial.*count + 1;
      } else {
        high = trial.*count;
      }
    }
    return high;
  }

  const Opener& open_;
  PluginOptions options_;
  const OpeningAttempt& whole_;
  std::set<std::string> sought_;
};

}  // namespace

OpeningAttempt open_around_faulty_plugins(const Opener& open, PluginOptions options) {
  for (;;) {
    OpeningAttempt attempt = open(options);
    if (!attempt.faults.has_errors()) return attempt;
    Blame blame = blame_by_place(attempt);
    if (blame.empty()) blame = Search(open, options, attempt).blame();
    if (blame.empty()) return attempt;
    options.known_faults.merge(blame);
  }
}

void report_skipped(const Plugins& plugins, Severity severity, Diagnostics& diagnostics) {
  for (const Plugin& plugin : plugins.all) {
    if (plugin.is_off) continue;
    for (Diagnostic fault : plugin.faults.all()) {
      if (fault.severity == Severity::error) {
        fault.severity = plugin.is_unwanted ? Severity::warning : severity;
        fault.message = fmt::format("the plugin {} is skipped: {}", plugin.id, fault.message);
      }
      diagnostics.add(std::move(fault));
    }
  }
}

}  // namespace kithost
