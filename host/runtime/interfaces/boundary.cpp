#include "runtime/interfaces/boundary.hpp"

#include <array>

#include "runtime/interfaces/interfaces.hpp"

namespace kithost {

const void* get_interface(kh_str name, std::uint32_t major) {
  constexpr std::array<std::pair<std::string_view, const void*>, 20> tables = {{
      {KH_CALLS, &calls_table},     {KH_COMPONENTS, &components_table},
      {KH_CONTENT, &content_table}, {KH_ENTITIES, &entities_table},
      {KH_ERRORS, &errors_table},   {KH_EVENTS, &events_table},
      {KH_FILES, &files_table},     {KH_HOOKS, &hooks_table},
      {KH_LOOP, &loop_table},       {KH_NAMES, &names_table},
      {KH_PATHS, &paths_table},     {KH_QUERIES, &queries_table},
      {KH_RANDOM, &random_table},   {KH_REFLECTION, &reflection_table},
      {KH_SCENES, &scenes_table},   {KH_SETTINGS, &settings_table},
      {KH_PLUGINS, &plugins_table}, {KH_TIMERS, &timers_table},
      {KH_VALUES, &values_table},   {KH_SAVES, &saves_table},
  }};
  if (major != 1 || name.data == nullptr) return nullptr;
  for (const auto& [known, table] : tables) {
    if (known == std::string_view(name.data, to_size(name.size))) return table;
  }
  return nullptr;
}

void deny(const Context& context, std::uint32_t needed) {
  if (context.runtime->is_stopped()) throw Stopped();
  if (context.permits == 0) misuse("a context works only inside one of its own kit's callbacks");
  const std::string place = describe(*context.runtime->running());
  switch (needed) {
    case permit::compile: misuse("this is for `compile`, not for {}", place);
    case permit::setup: misuse("this is for `setup`, not for {}", place);
    case permit::read: misuse("there is no world to use in {}; do this in `start`", place);
    default:
      if ((context.permits & permit::read) == 0) deny(context, permit::read);
      misuse("the world cannot be changed in {}{}", place,
             (context.permits & permit::emit) != 0 ? "; emit an event, and act on that" : "");
  }
}

kh_status explain(Context& context, const char* function) noexcept {
  try {
    try {
      throw;
    } catch (const Misuse& fault) {
      context.last_error = fmt::format("{}: {}", function, fault.what());
      return KH_MISUSE;
    } catch (const Stopped&) {
      context.last_error = context.runtime->failure().message;
    } catch (const std::exception& error) {
      context.runtime->fail(fmt::format("{}: {}", function, error.what()));
    } catch (...) {
      context.runtime->fail(
          fmt::format("{}: something that is not a std::exception was thrown", function));
    }
  } catch (...) {
    context.last_error.clear();  // There is no memory even for the message.
  }
  return KH_FAILED;
}

void wrong_id(const Context& context, std::uint64_t id, kh_kind kind) {
  if (id >= context.binding_count) misuse("the id {} was never issued to this kit", id);
  const Declaration& declaration = *context.bindings[to_size(id)].declaration;
  misuse("the {} {} is not a {}", kind_name(declaration.kind), declaration.qualified_name(),
         kind_name(kind));
}

}  // namespace kithost
