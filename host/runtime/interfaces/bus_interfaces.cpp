// Events, hooks, verbs and services.

#include "documents/documents.hpp"
#include "runtime/bus/calls.hpp"
#include "runtime/interfaces/boundary.hpp"
#include "runtime/interfaces/interfaces.hpp"
#include "runtime/kit_build.hpp"
#include "runtime/world.hpp"
#include "store/values.hpp"

namespace kithost {
namespace {

[[gnu::noinline]] kh_status emit_with_checks(kh_context* raw, kh_id id, const void* record,
                                             std::uint64_t size) noexcept {
  return guarded(raw, permit::emit, "emit", [&](Context& context) -> kh_status {
    const Binding* event = bound_to_emit(context, id);
    if (event == nullptr) return KH_ABSENT;
    check_record(*event->declaration->record, record, size);
    context.world->bus.emit(event->index, record, size);
    return KH_OK;
  });
}

// Four bytes, because the kit has just stored the record's fields, and a load that spans two stores
// stalls the processor.
inline void copy_word(std::byte* to, const void* from, std::size_t offset) {
  std::uint32_t word = 0;
  std::memcpy(&word, static_cast<const std::byte*>(from) + offset, sizeof word);
  asm("" : "+r"(word));  // Keeps the compiler from widening the copy again.
  std::memcpy(to + offset, &word, sizeof word);
}

// A whole, plain record is copied straight into the queue.
kh_status emit(kh_context* raw, kh_id id, const void* record, std::uint64_t size) noexcept {
  const auto* context = static_cast<const Context*>(raw);
  if (context != nullptr && (context->permits & permit::emit) != 0 && id < context->binding_count &&
      record != nullptr && size >= 4) [[likely]] {
    const Binding& event = context->bindings[id];
    EventQueue& queue = context->world->bus.pending();
    const auto bytes = static_cast<std::size_t>(size);
    if (event.kind == KH_KIND_EVENT && event.plain_size == size && queue.has_room(bytes))
        [[likely]] {
      std::byte* place = queue.append(event.index, static_cast<std::uint32_t>(bytes));
      copy_word(place, record, 0);
      for (std::size_t at = 4; at + 4 < bytes; at += 4) copy_word(place, record, at);
      copy_word(place, record, bytes - 4);
      return KH_OK;
    }
  }
  return emit_with_checks(raw, id, record, size);
}

kh_status listen(kh_context* raw, kh_id id, kh_listener listener, void* user) noexcept {
  return guarded(raw, permit::setup, "listen", [&](Context& context) -> kh_status {
    if (listener == nullptr) misuse("the listener is null");
    const Binding* event = bound(context, id, KH_KIND_EVENT);
    if (event == nullptr) return KH_ABSENT;
    Callback& callback = context.runtime->add_handler(
        context, {{event->declaration, 0}, {id, nullptr, listener, nullptr}});
    callback.self = user;
    callback.tier = 1;
    return KH_OK;
  });
}

kh_status declare(kh_context* raw, const kh_value* name, const kh_value* entry) noexcept {
  return guarded(raw, permit::compile, "declare", [&](Context& context) -> kh_status {
    Runtime& runtime = *context.runtime;
    const Value key = located_copy(need(name), runtime.names);
    Value source = Value::map({{"id", context.kit->id()}, {"version", "0.0.0"}});
    source.set("events", Value::map())
        .set(key.as_text(), located_copy(need(entry), runtime.names), key.location);
    const ManifestPtr parsed = parse_manifest(std::move(source), {}, *runtime.reports);
    if (!parsed) return KH_REFUSED;
    const Declaration& event = parsed->declarations.front();

    Catalog& catalog = runtime.compiling->project.catalog;
    for (const ManifestPtr& kit : catalog.manifests()) {
      const Declaration* rival = catalog.find(KH_KIND_EVENT, kit->id, event.name);
      if (rival == nullptr) continue;
      // A variant of the game has the events of the one before it.
      if (runtime.game.authored && rival->kit == event.kit && rival->source == event.source) {
        return KH_OK;
      }
      runtime.reports->error(
          "duplicate-name", key.location,
          fmt::format("the kit {} has an event {} already", rival->kit, quoted(rival->name)),
          "give this one another name");
      return KH_REFUSED;
    }
    intern_constants(*event.record, runtime.names);
    catalog.adopt(parsed);
    return KH_OK;
  });
}

// Whole structs are used in place, since a copy's wide loads stall on what the kit has just stored.
template <class Body>
kh_status with_whole(const kh_call* request, kh_outcome* given, Body body) {
  if (need(given).size >= sizeof(kh_outcome) && need(request).size >= sizeof(kh_call)) [[likely]] {
    return body(*request, *given);
  }
  kh_outcome outcome = read_sized(given);
  const kh_status status = body(read_sized(request), outcome);
  write_sized(given, outcome);
  return status;
}

kh_status call_callee(kh_context* raw, kh_id id, const kh_call* request,
                      kh_outcome* given) noexcept {
  return guarded(raw, permit::any, "call", [&](Context& context) -> kh_status {
    const bool is_service =
        id < context.binding_count && context.bindings[id].kind == KH_KIND_SERVICE;
    const Binding* found = bound(context, id, is_service ? KH_KIND_SERVICE : KH_KIND_VERB);
    if (found == nullptr) return KH_ABSENT;
    const Binding callee = *found;  // The callee may bind more, and move the table.
    return with_whole(request, given, [&](const kh_call& whole, kh_outcome& outcome) {
      if (context.world == nullptr) [[unlikely]]
        return call_while_compiling(context, callee, whole, outcome);
      return call(*context.runtime, context.permits, callee, whole, outcome);
    });
  });
}

kh_status reply(kh_context* raw, const void* result, std::uint64_t size) noexcept {
  return guarded(raw, permit::any, "reply", [&](Context& context) {
    CallFrame& frame = frame_of(context);
    if (frame.declaration.kind == KH_KIND_HOOK)
      misuse("a hook has no result; change its mutable fields");
    const RecordType& type = *frame.declaration.result;
    check_record(type, result, size);
    widen(type, frame.result.bytes, result, size);
    keep_record(type, frame.result.bytes, context.runtime->arena);
  });
}

kh_status refuse(kh_context* raw, kh_name code, kh_str message) noexcept {
  return guarded(raw, permit::any, "refuse", [&](Context& context) {
    CallFrame& frame = frame_of(context);
    if (code == 0 || context.runtime->names.find(code) == nullptr) {
      misuse("a refusal needs a code from the manifest's `refusals`, or from `intern`");
    }
    if (!is_utf8(checked_text(message))) misuse("the message must be UTF-8");
    return frame.refuse(code, checked_text(message));
  });
}

kh_status ask_hook(kh_context* raw, kh_id id, const kh_call* request, kh_outcome* given) noexcept {
  return guarded(raw, permit::read, "ask", [&](Context& context) -> kh_status {
    const Binding* found = bound(context, id, KH_KIND_HOOK);
    if (found == nullptr) return KH_ABSENT;
    const Binding hook = *found;
    return with_whole(request, given, [&](const kh_call& whole, kh_outcome& outcome) {
      return ask(*context.world, context.permits, hook, whole, outcome);
    });
  });
}

kh_status handle(kh_context* raw, kh_id id, std::int32_t priority, std::uint32_t origin,
                 kh_callee handler, void* user) noexcept {
  return guarded(raw, permit::setup, "handle", [&](Context& context) -> kh_status {
    if (handler == nullptr) misuse("the handler is null");
    if (origin != KH_ORIGIN_GAME && origin != KH_ORIGIN_PLUGIN) {
      misuse("a handler acts for the game or for a plugin");
    }
    const Binding* hook = bound(context, id, KH_KIND_HOOK);
    if (hook == nullptr) return KH_ABSENT;
    Callback& callback = context.runtime->add_handler(
        context, {{hook->declaration, priority}, {id, nullptr, nullptr, handler}});
    callback.self = user;
    callback.tier = origin == KH_ORIGIN_GAME ? 1 : 2;
    return KH_OK;
  });
}

kh_status change(kh_context* raw, std::uint32_t index, const void* cell) noexcept {
  return guarded(raw, permit::read, "change", [&](Context& context) {
    CallFrame& frame = frame_of(context);
    const std::vector<Field>& fields = frame.declaration.record->fields();
    if (index >= fields.size() || !fields[index].is_mutable) {
      misuse("{} has no mutable field {}", frame.declaration.qualified_name(), index);
    }
    const Field& field = fields[index];
    check_cell(field, &need(static_cast<const std::byte*>(cell)));
    std::byte* decided = frame.result.bytes + field.offset;
    copy_bytes(decided, cell, field.size);
    keep_cell(field, decided, context.runtime->arena);
    copy_bytes(frame.args.bytes + field.offset, decided, field.size);
  });
}

}  // namespace

const kh_events events_table = {sizeof(kh_events), emit, listen, declare};
const kh_calls calls_table = {sizeof(kh_calls), call_callee, reply, refuse};
const kh_hooks hooks_table = {sizeof(kh_hooks), ask_hook, handle, change};

}  // namespace kithost
