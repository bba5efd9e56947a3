// Who wrote a document's parts, what they may do, and what their actions lead to.

#include "manifest/strings.hpp"
#include "project/moddable.hpp"
#include "project/targets.hpp"
#include "runtime/interfaces/boundary.hpp"
#include "runtime/interfaces/interfaces.hpp"
#include "runtime/plugin_warnings.hpp"
#include "runtime/world.hpp"

namespace kithost {
namespace {

kh_status author(kh_context* raw, const kh_node* node, kh_name* plugin) noexcept {
  return guarded(raw, permit::compile, "author", [&](Context& context) {
    const Plugins& plugins = *context.runtime->game.project.plugins;
    const std::optional<Location> found = place_in_plugin(plugins, node);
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
    const std::optional<Location> where = place_in_plugin(*game.project.plugins, node);
    if (!where) return KH_OK;
    auto fault = forbidden(game, *game.project.plugins->at(*where)->manifest, kind, text);
    if (!fault) return KH_OK;
    fault->location = *where;
    context.runtime->reports->add(std::move(*fault));
    return KH_REFUSED;
  });
}

kh_status plugin_version(kh_context* raw, kh_name id, kh_str* version) noexcept {
  return guarded(raw, permit::compile, "version", [&](Context& context) {
    Runtime& runtime = *context.runtime;
    const Plugin* plugin = runtime.game.project.plugins->loaded(runtime.names.text(id));
    need(version);
    if (plugin != nullptr)
      *version = runtime.arena.keep(std::string_view(plugin->manifest->version.to_string()));
    return found_if(plugin != nullptr);
  });
}

kh_status describe_cascade(kh_context* raw, const void* event, kh_cascade* cascade) noexcept {
  return guarded(raw, permit::read, "describe_cascade", [&](Context& context) {
    World& world = *context.world;
    const Causes& causes = world.runtime.causes;
    write_sized(cascade, {0, causes.serial(), causes.round(), causes.bytes_in_round(),
                          world.bus.pending().mark().used, causes.of(event, 1),
                          world.scenes.depth(), world.scenes.request_count()});
  });
}

kh_status set_cause(kh_context* raw, std::uint64_t cause) noexcept {
  return guarded(raw, permit::emit, "set_cause", [&](Context& context) {
    context.runtime->causes.set(context.world->bus.pending().mark().used, cause);
  });
}

}  // namespace

const kh_plugins plugins_table = {sizeof(kh_plugins), author,           permit_use,
                                  plugin_version,     describe_cascade, set_cause};

}  // namespace kithost
