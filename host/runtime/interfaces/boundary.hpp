#pragma once

#include <algorithm>
#include <cstring>
#include <string_view>

#include "runtime/runtime.hpp"
#include "store/misuse.hpp"

/// The checks that stand between a kit's call and the host.
namespace kithost {

[[noreturn, gnu::cold]] void deny(const Context& context, std::uint32_t needed);
/// Turns the exception in flight into a status, and keeps its message for `last_error`.
[[gnu::cold]] kh_status explain(Context& context, const char* function) noexcept;

/// Runs the body of an ABI function if the caller holds the permit. Nothing is thrown past it.
template <class Body>
kh_status guarded(kh_context* raw, std::uint32_t needed, const char* function, Body body) noexcept {
  if (raw == nullptr) return KH_MISUSE;
  auto& context = *static_cast<Context*>(raw);
  try {
    if ((context.permits & needed) == 0) deny(context, needed);
    if constexpr (std::is_void_v<decltype(body(context))>) {
      body(context);
      return KH_OK;
    } else {
      return body(context);
    }
  } catch (...) {
    return explain(context, function);
  }
}

constexpr kh_status found_if(bool is_there) { return is_there ? KH_OK : KH_ABSENT; }

template <class T>
T& need(T* pointer) {
  if (pointer == nullptr) misuse("a pointer is null");
  return *pointer;
}

inline std::string_view checked_text(kh_str text) {
  if (text.data == nullptr && text.size != 0) misuse("a text has a null pointer");
  return {text.data, to_size(text.size)};
}

/// An item of a kit's list, which may have any stride that holds a `T`.
template <class T>
T item_of(const kh_list& list, std::uint64_t index) {
  if (list.stride < sizeof(T)) misuse("a list's stride is too small for its items");
  T item;
  std::memcpy(&item, &need(static_cast<const std::byte*>(list.data)) + index * list.stride,
              sizeof item);
  return item;
}

inline void check_kind(kh_kind kind) {
  if (kind < KH_KIND_COMPONENT || kind > KH_KIND_SYSTEM) misuse("{} is not a kind", kind);
}

inline const Field& field_at(const Binding& binding, std::uint32_t field) {
  const std::vector<Field>& fields = binding.declaration->record->fields();
  if (field >= fields.size())
    misuse("{} has no field {}", binding.declaration->qualified_name(), field);
  return fields[field];
}

/// Gives `status`, with the reason left for `last_error`.
inline kh_status because(Context& context, kh_status status, std::string why) {
  context.last_error = std::move(why);
  return status;
}

/// A struct that begins with its size, with zeros for what an older kit did not know.
template <class T>
T read_sized(const T* from) {
  if (need(from).size >= sizeof(T)) [[likely]]
    return *from;
  if (from->size < 2 * sizeof from->size) misuse("a struct's `size` was not set");
  T whole{};
  std::memcpy(&whole, from, to_size(from->size));
  return whole;
}

template <class T>
void write_sized(T* to, T whole) {
  whole.size = read_sized(to).size;
  std::memcpy(to, &whole, to_size(std::min<std::uint64_t>(whole.size, sizeof whole)));
}

[[noreturn, gnu::cold]] void wrong_id(const Context& context, std::uint64_t id, kh_kind kind);

/// Null when its optional kit is absent. Throws Misuse for an id that is not of this kind.
inline const Binding* bound(const Context& context, std::uint64_t id, kh_kind kind) {
  if (id < context.binding_count) [[likely]] {
    const Binding& binding = context.bindings[to_size(id)];
    if (binding.kind == kind) [[likely]]
      return &binding;
    if (binding.kind == 0) return nullptr;
  }
  wrong_id(context, id, kind);
}

/// As `bound`, for an event that the kit means to emit.
inline const Binding* bound_to_emit(const Context& context, std::uint64_t id) {
  const Binding* event = bound(context, id, KH_KIND_EVENT);
  if (event != nullptr &&
      (event->declaration->is_lifecycle || event->declaration->kit == host_id)) {
    misuse("only the host emits {}", event->declaration->qualified_name());
  }
  return event;
}

}  // namespace kithost
