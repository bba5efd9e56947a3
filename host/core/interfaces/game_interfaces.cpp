// What needs no world: errors, names, values, content and reflection.

#include <algorithm>

#include "interfaces/boundary.hpp"
#include "interfaces/interfaces.hpp"
#include "kits/scalars.hpp"
#include "kits/strings.hpp"
#include "world/values.hpp"
#include "world/world.hpp"

namespace kithost {
namespace {

kh_status log(kh_context* raw, std::uint32_t level, kh_str message) noexcept {
  return guarded(raw, permit::any, "log", [&](Context& context) {
    if (level > KH_LOG_ERROR) misuse("{} is not a log level", level);
    LogRecord record{static_cast<LogLevel>(level), context.kit->id(), {}, checked_text(message)};
    if (context.world != nullptr) record.tick = context.world->state.tick;
    context.runtime->game.host.log(record);
  });
}

kh_status fail(kh_context* raw, kh_str message) noexcept {
  guarded(raw, permit::any, "fail",
          [&](Context& context) { context.runtime->fail(checked_text(message)); });
  return KH_FAILED;
}

kh_status last_error(kh_context* raw, kh_str* message) noexcept {
  if (raw == nullptr || message == nullptr) return KH_MISUSE;
  *message = to_str(static_cast<Context*>(raw)->last_error);
  return KH_OK;
}

// A kit's shared data may keep the context of its compile, and read through it from any world.
// So these two do not ask for a running callback unless they would change something.
kh_status intern(kh_context* raw, kh_str text, kh_name* name) noexcept {
  if (raw != nullptr && name != nullptr && text.data != nullptr) {
    const std::string* known = static_cast<Context*>(raw)->runtime->names.find(kh_hash_name(text));
    if (known != nullptr && *known == view(text)) {
      *name = kh_hash_name(text);
      return KH_OK;
    }
  }
  return guarded(raw, permit::any, "intern", [&](Context& context) {
    need(name) = context.runtime->names.intern(checked_text(text));
  });
}

kh_status name_text(kh_context* raw, kh_name name, kh_str* text) noexcept {
  if (raw == nullptr || text == nullptr) return KH_MISUSE;
  const std::string* known = static_cast<Context*>(raw)->runtime->names.find(name);
  if (known != nullptr) *text = to_str(*known);
  return found_if(known != nullptr);
}

kh_status suggest_name(kh_context* raw, kh_name name, const kh_list* candidates,
                       kh_str* hint) noexcept {
  return guarded(raw, permit::any, "suggest", [&](Context& context) {
    Runtime& runtime = *context.runtime;
    std::vector<std::string> texts;
    for (std::uint64_t i = 0; i < need(candidates).count; ++i) {
      const std::byte* items = &need(static_cast<const std::byte*>(candidates->data));
      texts.push_back(runtime.names.text(load<kh_name>(items + i * candidates->stride)));
    }
    need(hint) = runtime.arena.keep(std::string_view(suggest(runtime.names.text(name), texts)));
  });
}

kh_status value_at(const kh_node* node, std::uint64_t index, kh_value* key,
                   kh_value* value) noexcept {
  const Value* parent = value_of(node);
  if (parent == nullptr || value == nullptr) return KH_MISUSE;
  const bool is_item = index < parent->items().size();
  if (!is_item && index >= parent->members().size()) return KH_ABSENT;
  if (key != nullptr) *key = is_item ? kh_value{} : lend_key(parent->members()[index]);
  *value = lend(is_item ? parent->items()[index] : parent->members()[index].value);
  return KH_OK;
}

kh_status value_find(const kh_node* node, kh_str key, kh_value* value) noexcept {
  const Value* parent = value_of(node);
  if (parent == nullptr || value == nullptr || (key.data == nullptr && key.size != 0))
    return KH_MISUSE;
  const Value* found = parent->find(view(key));
  if (found != nullptr) *value = lend(*found);
  return found_if(found != nullptr);
}

kh_status config(kh_context* raw, kh_str kit, kh_value* value) noexcept {
  return guarded(raw, permit::any, "config", [&](Context& context) {
    const std::string_view id = kit.size == 0 ? context.kit->id() : checked_text(kit);
    if (!context.kit->manifest->sees(id))
      misuse("{} is not among this kit's dependencies", quoted(id));
    const auto& configs = context.runtime->game.project.configs;
    const auto found = configs.find(id);
    if (found != configs.end()) need(value) = lend(found->second);
    return found_if(found != configs.end());
  });
}

kh_status documents(kh_context* raw, kh_id id, kh_value* value) noexcept {
  return guarded(raw, permit::any, "documents", [&](Context& context) {
    const Binding* kind = bound(context, id, KH_KIND_CONTENT);
    if (kind != nullptr) need(value) = lend(context.runtime->game.project.documents[kind->index]);
    return found_if(kind != nullptr);
  });
}

kh_status report(kh_context* raw, const kh_diagnostic* given) noexcept {
  return guarded(raw, permit::any, "report", [&](Context& context) {
    const kh_diagnostic fault = read_sized(given);
    if (fault.severity > KH_SEVERITY_WARNING) misuse("{} is not a severity", fault.severity);
    const bool is_warning = fault.severity == KH_SEVERITY_WARNING;
    if (!is_warning && (context.permits & permit::compile) == 0) deny(context, permit::compile);
    if (fault.code.size == 0) misuse("a diagnostic needs a code");
    Diagnostic diagnostic{is_warning ? Severity::warning : Severity::error,
                          std::string(checked_text(fault.code)),
                          std::string(checked_text(fault.message)), location_of(fault.where),
                          std::string(checked_text(fault.hint))};
    // A default was written in the manifest, but is mended in the game.
    const Location& manifest = context.kit->manifest->source.location;
    if (!diagnostic.location.file || diagnostic.location.file == manifest.file) {
      diagnostic.location = context.runtime->game.project.configs.at(context.kit->id()).location;
    }
    if (context.runtime->reports == nullptr) return log(raw, KH_LOG_WARNING, fault.message);
    context.runtime->reports->add(std::move(diagnostic));
    return kh_status{KH_OK};
  });
}

void check_kind(kh_kind kind) {
  if (kind < KH_KIND_COMPONENT || kind > KH_KIND_SYSTEM) misuse("{} is not a kind", kind);
}

kh_declaration reflect(const Declaration& declaration) {
  return {0,
          to_str(declaration.kit),
          to_str(declaration.name),
          &declaration.record->info(),
          &declaration.result->info(),
          lend(declaration.source)};
}

kh_status list(kh_context* raw, kh_kind kind, std::uint64_t index, kh_declaration* found) noexcept {
  return guarded(raw, permit::any, "list", [&](Context& context) {
    check_kind(kind);
    const auto all = context.runtime->game.catalog().all(kind);
    if (index < all.size()) write_sized(found, reflect(*all[index]));
    return found_if(index < all.size());
  });
}

kh_status bind(kh_context* raw, kh_kind kind, kh_str name, kh_str owner, kh_id* id) noexcept {
  return guarded(raw, permit::any, "bind", [&](Context& context) -> kh_status {
    check_kind(kind);
    if (kind == KH_KIND_STATE || kind == KH_KIND_SERVICE || kind == KH_KIND_SYSTEM) {
      misuse("a {} is reached only by declaring its kit a dependency", kind_name(kind));
    }
    const Catalog& catalog = context.runtime->game.catalog();
    const Manifest* viewer = catalog.manifest(checked_text(owner));
    if (viewer == nullptr && owner.size != 0) misuse("there is no kit {}", quoted(view(owner)));
    const Lookup lookup = catalog.resolve(kind, checked_text(name), viewer);
    if (lookup.found == nullptr) {
      context.last_error =
          lookup.hint.empty() ? lookup.message : lookup.message + "; " + lookup.hint;
      return KH_ABSENT;
    }
    const auto known = std::ranges::find(context.bindings, lookup.found, &Binding::declaration);
    need(id) = static_cast<kh_id>(known - context.bindings.begin());
    if (known == context.bindings.end())
      context.bindings.push_back(Binding::to(*lookup.found, catalog));
    context.binding_count = static_cast<std::uint32_t>(context.bindings.size());
    return KH_OK;
  });
}

kh_status describe_id(kh_context* raw, kh_id id, kh_declaration* found) noexcept {
  return guarded(raw, permit::any, "describe", [&](Context& context) {
    if (id >= context.binding_count) wrong_id(context, id, 0);
    const Declaration* declaration = context.bindings[id].declaration;
    if (declaration != nullptr) write_sized(found, reflect(*declaration));
    return found_if(declaration != nullptr);
  });
}

}  // namespace

const kh_errors errors_table = {sizeof(kh_errors), log, fail, last_error};
const kh_names names_table = {sizeof(kh_names), intern, name_text, suggest_name};
const kh_values values_table = {sizeof(kh_values), value_at, value_find};
const kh_content content_table = {sizeof(kh_content), config, documents, report};
const kh_reflection reflection_table = {sizeof(kh_reflection), list, bind, describe_id};

}  // namespace kithost
