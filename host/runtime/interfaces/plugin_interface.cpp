// Who wrote a document's parts, and what they may do.

#include "project/moddable.hpp"
#include "project/targets.hpp"
#include "runtime/interfaces/boundary.hpp"
#include "runtime/interfaces/interfaces.hpp"
#include "store/values.hpp"

namespace kithost {
namespace {

/// The first place, at the node or inside it, that a plugin wrote.
std::optional<Location> trace(const Plugins& plugins, const kh_node* node) {
  if (node == nullptr || plugins.all.empty()) return std::nullopt;
  if (const Value* value = value_of(node)) {
    const Location* found = plugins.trace_in(*value);
    return found != nullptr ? std::optional(*found) : std::nullopt;
  }
  const Location key = location_of(node);
  return plugins.at(key) != nullptr ? std::optional(key) : std::nullopt;
}

kh_status author(kh_context* raw, const kh_node* node, kh_name* plugin) noexcept {
  return guarded(raw, permit::compile, "author", [&](Context& context) {
    const Plugins& plugins = *context.runtime->game.project.plugins;
    const std::optional<Location> found = trace(plugins, node);
    need(plugin);
    if (found) *plugin = context.runtime->names.intern(plugins.at(*found)->id);
    return found_if(found.has_value());
  });
}

std::optional<Diagnostic> forbidden_path(const Game& game, std::string_view plugin,
                                         std::string_view text) {
  if (!path_fault(text).empty()) return std::nullopt;
  const BoundPath path = bind_path(game, text);
  const Catalog& catalog = game.catalog();
  if (path.state) return forbidden_use(catalog, plugin, *game.kits[path.state->owner].state);
  if (!path.component) return std::nullopt;
  return forbidden_use(catalog, plugin, *catalog.all(KH_KIND_COMPONENT)[path.component->owner]);
}

std::optional<Diagnostic> forbidden_target(const Catalog& catalog, const Manifest& plugin,
                                           std::string_view text) {
  Diagnostics unheard;
  const std::optional<Target> target = parse_target(catalog, text, unheard, {}, &plugin);
  if (!target) return std::nullopt;
  if (target->kind != nullptr) return forbidden_use(catalog, plugin.id, *target->kind);
  const std::size_t slash = target->id.find('/');
  const Manifest* kit = catalog.manifest(target->id.substr(0, slash));
  if (kit == nullptr) return std::nullopt;
  return forbidden_config(plugin.id, *kit,
                          slash != std::string::npos ? target->id.substr(slash + 1) : "");
}

std::optional<Diagnostic> forbidden(const Game& game, const Manifest& plugin, kh_kind kind,
                                    std::string_view name) {
  if (kind == KH_KIND_STATE) return forbidden_path(game, plugin.id, name);
  if (kind == KH_KIND_CONTENT) return forbidden_target(game.catalog(), plugin, name);
  const Declaration* found = game.catalog().resolve_for(kind, name, &plugin).found;
  return found != nullptr ? forbidden_use(game.catalog(), plugin.id, *found) : std::nullopt;
}

kh_status permit_use(kh_context* raw, const kh_node* node, kh_kind kind, kh_str name) noexcept {
  return guarded(raw, permit::compile, "permit", [&](Context& context) -> kh_status {
    check_kind(kind);
    const std::string_view text = checked_text(name);
    const Game& game = context.runtime->game;
    const std::optional<Location> where = trace(*game.project.plugins, node);
    if (!where) return KH_OK;
    auto fault = forbidden(game, *game.project.plugins->at(*where)->manifest, kind, text);
    if (!fault) return KH_OK;
    fault->location = *where;
    context.runtime->reports->add(std::move(*fault));
    return KH_REFUSED;
  });
}

}  // namespace

const kh_plugins plugins_table = {sizeof(kh_plugins), author, permit_use};

}  // namespace kithost
