#pragma once

#include <kithost/abi.h>

#include <exception>
#include <kithost/sdk/types.hpp>
#include <stdexcept>
#include <string>

namespace kh {

/// Thrown when a call to the host returns an error, or when the SDK is misused. If your kit does
/// not catch it, the world stops with this message.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The raw context and interface tables of the C ABI. Use `api()` to get one when the typed classes
/// do not cover what you need.
struct Api {
  Api() = default;
  explicit Api(kh_context* for_context) : context(for_context) {
    fetch(errors, KH_ERRORS);
    fetch(calls, KH_CALLS);
    fetch(components, KH_COMPONENTS);
    fetch(content, KH_CONTENT);
    fetch(entities, KH_ENTITIES);
    fetch(events, KH_EVENTS);
    fetch(files, KH_FILES);
    fetch(hooks, KH_HOOKS);
    fetch(loop, KH_LOOP);
    fetch(names, KH_NAMES);
    fetch(paths, KH_PATHS);
    fetch(queries, KH_QUERIES);
    fetch(random, KH_RANDOM);
    fetch(reflection, KH_REFLECTION);
    fetch(saves, KH_SAVES);
    fetch(scenes, KH_SCENES);
    fetch(settings, KH_SETTINGS);
    fetch(plugins, KH_PLUGINS);
    fetch(timers, KH_TIMERS);
    fetch(values, KH_VALUES);
  }

  /// Throws `Error` for a negative status. Otherwise returns whether the status is KH_OK.
  bool check(kh_status status) const {
    if (status < 0) [[unlikely]]
      raise();
    return status == KH_OK;
  }

  /// The reason for the most recent error that the host returned to this kit.
  [[nodiscard]] std::string last_error() const {
    kh_str message{};
    errors->last_error(context, &message);
    return Text(message).string();
  }

  /// Runs a callback's body. An exception stops the world instead of unwinding into the host.
  template <class Body>
  kh_status guard(Body&& body) const noexcept {
    try {
      if constexpr (std::is_void_v<decltype(body())>) {
        body();
        return KH_OK;
      } else {
        return body();
      }
    } catch (const std::exception& error) {
      return errors->fail(context, Text(error.what()).raw());
    } catch (...) {
      return errors->fail(context, Text("it threw something that is not a std::exception").raw());
    }
  }

  kh_context* context = nullptr;
  const kh_calls* calls = nullptr;
  const kh_components* components = nullptr;
  const kh_content* content = nullptr;
  const kh_entities* entities = nullptr;
  const kh_errors* errors = nullptr;
  const kh_events* events = nullptr;
  const kh_files* files = nullptr;
  const kh_hooks* hooks = nullptr;
  const kh_loop* loop = nullptr;
  const kh_names* names = nullptr;
  const kh_paths* paths = nullptr;
  const kh_queries* queries = nullptr;
  const kh_random* random = nullptr;
  const kh_reflection* reflection = nullptr;
  const kh_saves* saves = nullptr;
  const kh_scenes* scenes = nullptr;
  const kh_settings* settings = nullptr;
  const kh_plugins* plugins = nullptr;
  const kh_timers* timers = nullptr;
  const kh_values* values = nullptr;

 private:
  // The host has checked the library's ABI version, so it has every table named here.
  template <class Table>
  void fetch(const Table*& table, Text name) {
    table = static_cast<const Table*>(context->get_interface(name.raw(), 1));
  }

  [[noreturn, gnu::cold, gnu::noinline]] void raise() const { throw Error(last_error()); }
};

}  // namespace kh
