// Errors, names, values and reflection.

#include <algorithm>

#include "documents/documents.hpp"
#include "manifest/scalars.hpp"
#include "manifest/strings.hpp"
#include "project/name_sets.hpp"
#include "runtime/inspection.hpp"
#include "runtime/interfaces/boundary.hpp"
#include "runtime/interfaces/interfaces.hpp"
#include "runtime/kit_build.hpp"
#include "runtime/world.hpp"
#include "store/conversion.hpp"
#include "store/values.hpp"

namespace kithost {
namespace {

kh_status log(kh_context* raw, std::uint32_t level, kh_str message) noexcept {
  return guarded(raw, permit::any, "log", [&](Context& context) {
    if (level > KH_LOG_ERROR) misuse("{} is not a log level", level);
    LogRecord record{static_cast<LogLevel>(level), context.kit->id(), {}, checked_text(message)};
    if (context.world != nullptr) record.tick = context.world->state.tick;
    context.runtime->game.environment->log(record);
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

kh_status is_explaining(kh_context* raw) noexcept {
  return guarded(raw, permit::read, "is_explaining", [&](Context& context) {
    return found_if(context.world->user.is_explaining || context.world->bus.is_tracing());
  });
}

kh_status explain_decision(kh_context* raw, const kh_node* where, kh_str message) noexcept {
  return guarded(raw, permit::read, "explain", [&](Context& context) {
    UserContext& user = context.world->user;
    if (context.world->bus.is_tracing()) context.world->bus.trace(location_of(where));
    if (!user.is_explaining) return;
    user.explanations.push_back({context.world->state.tick, context.kit->id(), location_of(where),
                                 std::string(checked_text(message))});
  });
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

std::vector<std::string> texts_of_names(const Runtime& runtime, const kh_list& names) {
  std::vector<std::string> texts;
  texts.reserve(to_size(names.count));
  for (std::uint64_t i = 0; i < names.count; ++i) {
    texts.push_back(runtime.names.text(item_of<kh_name>(names, i)));
  }
  return texts;
}

kh_status suggest_name(kh_context* raw, kh_name name, const kh_list* candidates,
                       kh_str* hint) noexcept {
  return guarded(raw, permit::any, "suggest", [&](Context& context) {
    Runtime& runtime = *context.runtime;
    const std::vector<std::string> texts = texts_of_names(runtime, need(candidates));
    need(hint) = runtime.arena.keep(std::string_view(suggest(runtime.names.text(name), texts)));
  });
}

kh_status closest_name(kh_context* raw, kh_name name, const kh_list* candidates,
                       kh_name* match) noexcept {
  return guarded(raw, permit::any, "closest", [&](Context& context) {
    const Runtime& runtime = *context.runtime;
    const std::vector<std::string> texts = texts_of_names(runtime, need(candidates));
    const std::string_view found = closest(runtime.names.text(name), texts);
    need(match) = kh_hash_name(to_str(found));
    return found_if(!found.empty());
  });
}

kh_status value_at(const kh_node* node, std::uint64_t index, kh_value* key,
                   kh_value* value) noexcept {
  const Value* parent = value_of(node);
  if (parent == nullptr || value == nullptr) return KH_MISUSE;
  const bool is_item = index < parent->items().size();
  if (!is_item && index >= parent->members().size()) return KH_ABSENT;
  if (key != nullptr) *key = is_item ? kh_value{} : lend_key(parent->members()[to_size(index)]);
  const Value& found =
      is_item ? parent->items()[to_size(index)] : parent->members()[to_size(index)].value;
  found.trace.note_read();
  *value = lend(found);
  return KH_OK;
}

kh_status value_find(const kh_node* node, kh_str key, kh_value* value) noexcept {
  const Value* parent = value_of(node);
  if (parent == nullptr || value == nullptr || (key.data == nullptr && key.size != 0))
    return KH_MISUSE;
  const Value* found = parent->find(view(key));
  if (found != nullptr) {
    found->trace.note_read();
    *value = lend(*found);
  }
  return found_if(found != nullptr);
}

kh_value keep(Runtime& runtime, Value value, const kh_value* items, std::uint64_t count) {
  if (depth_of(value) > limits::document_depth) {
    misuse("a value may be {} levels deep", limits::document_depth);
  }
  for (std::uint64_t index = 0; index < count && !value.location.file; ++index) {
    value.location = location_of(items[index].node);
  }
  value.seal();  // Kits nest what they make, which then needs no copying.
  return lend(runtime.arena.keep(std::move(value)));
}

kh_status make_list(kh_context* raw, const kh_value* items, std::uint64_t count,
                    kh_value* made) noexcept {
  return guarded(raw, permit::any, "make_list", [&](Context& context) {
    Value list = Value::list();
    for (std::uint64_t index = 0; index < count; ++index) {
      list.push_back(located_copy((&need(items))[index], context.runtime->names));
    }
    need(made) = keep(*context.runtime, std::move(list), items, count);
  });
}

kh_status make_map(kh_context* raw, const kh_str* keys, const kh_value* items, std::uint64_t count,
                   kh_value* made) noexcept {
  return guarded(raw, permit::any, "make_map", [&](Context& context) {
    Value map = Value::map();
    for (std::uint64_t index = 0; index < count; ++index) {
      const std::string_view key = checked_text((&need(keys))[index]);
      if (!is_utf8(key)) misuse("a key must be UTF-8");
      const kh_value& item = (&need(items))[index];
      map.set(key, located_copy(item, context.runtime->names), location_of(item.node));
    }
    need(made) = keep(*context.runtime, std::move(map), items, count);
  });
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
    if (index < all.size()) write_sized(found, reflect(*all[to_size(index)]));
    return found_if(index < all.size());
  });
}

kh_status bind(kh_context* raw, kh_kind kind, kh_str name, kh_str owner, const kh_node* where,
               kh_id* id) noexcept {
  return guarded(raw, permit::any, "bind", [&](Context& context) -> kh_status {
    check_kind(kind);
    if (kind == KH_KIND_STATE || kind == KH_KIND_SYSTEM) {
      misuse("a {} is reached only by declaring its kit a dependency", kind_name(kind));
    }
    const Catalog& catalog = context.runtime->game.catalog();
    const Manifest* viewer = catalog.manifest(checked_text(owner));
    if (viewer == nullptr && owner.size != 0) misuse("there is no kit {}", quoted(view(owner)));
    const Plugin* author = context.runtime->game.project.plugins->at(location_of(where));
    const Lookup lookup =
        viewer != nullptr || author == nullptr
            ? catalog.resolve(kind, checked_text(name), viewer)
            : catalog.resolve_for(kind, checked_text(name), author->manifest.get());
    if (lookup.found == nullptr) {
      if (where != nullptr && context.runtime->compiling != nullptr) {
        lookup.or_report(location_of(where), *context.runtime->reports);
      }
      return because(context, KH_ABSENT, lookup.why());
    }
    if (kind == KH_KIND_SERVICE && !lookup.found->is_callback) {
      misuse("{} is no callback, so it is reached only by declaring its kit a dependency",
             lookup.found->qualified_name());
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

kh_status convert(kh_context* raw, kh_id id, std::uint32_t index, const kh_value* given,
                  void* cell) noexcept {
  return guarded(raw, permit::any, "convert", [&](Context& context) -> kh_status {
    if (id >= context.binding_count) wrong_id(context, id, 0);
    const Declaration* owner = context.bindings[id].declaration;
    if (owner == nullptr) return KH_ABSENT;
    const Field& field = field_at(context.bindings[id], index);
    need(static_cast<std::byte*>(cell));
    Runtime& runtime = *context.runtime;
    const Value& value = runtime.arena.keep(located_copy(need(given), runtime.names));

    if (KitBuild* build = build_of(context)) build->has_checked_references = true;
    Diagnostics faults;
    std::vector<Reference> names;
    if (context.world == nullptr || !context.world->may_name_old_content(*owner, field))
      names = check_field(runtime.game.project, *owner, field, value, quoted(field.name), faults);
    try {
      const State* state = context.world != nullptr ? &context.world->state : nullptr;
      if (!faults.has_errors())
        CellWriter(runtime.names, runtime.arena, state).cell(field, value, cell);
    } catch (const Misuse& fault) {
      faults.error("bad-value", value.location, fault.what());
    }
    if (runtime.compiling != nullptr) runtime.reports->append(faults);
    // A variant's warnings are shown to nobody.
    if (runtime.compiling != nullptr && !runtime.compiling->authored && !faults.has_errors())
      note_literal(runtime.compiling->project, field, value, std::move(names), *runtime.reports);
    return faults.has_errors() ? because(context, KH_REFUSED, one_line(faults)) : KH_OK;
  });
}

}  // namespace

const kh_errors errors_table = {sizeof(kh_errors), log,           fail,
                                last_error,        is_explaining, explain_decision};
const kh_names names_table = {sizeof(kh_names), intern, name_text, suggest_name, closest_name};
const kh_values values_table = {sizeof(kh_values), value_at, value_find, make_list, make_map};
const kh_reflection reflection_table = {sizeof(kh_reflection), list, bind, describe_id, convert};

}  // namespace kithost
