#pragma once

#include <kithost/sdk/kit.hpp>
#include <memory>
#include <type_traits>

/// Adapts a kit's class to the ABI's C callbacks. Only generated headers use this.
namespace kh {

template <class K>
struct Lifecycle {
  using Shared = typename K::Shared;
  using Base = typename K::KitBase;

  /// Nodes in the shared data point to the `Game`, so the two are stored together.
  struct Compiled {
    Game game;
    Shared shared{};
  };

  static constexpr bool finishes = requires { &Shared::finish; };

  static constexpr kh_kit describe(Text id, Text version, kh_list imports, kh_list handlers) {
    constexpr bool saves = !std::is_same_v<decltype(&K::save), decltype(&Base::save)>;
    constexpr bool loads = !std::is_same_v<decltype(&K::load), decltype(&Base::load)>;
    static_assert(saves == loads, "a kit overrides both save() and load(), or neither");
    return {sizeof(kh_kit),
            KH_ABI_MAJOR,
            KH_ABI_MINOR,
            id.raw(),
            version.raw(),
            imports,
            handlers,
            compile,
            finishes ? finish : nullptr,
            release,
            setup,
            shutdown,
            if_overridden(&K::start, &Base::start, start),
            restored,
            if_overridden(&K::migrate, &Base::migrate, migrate),
            if_overridden(&K::reconcile, &Base::reconcile, reconcile),
            if_overridden(&K::scene_enter, &Base::scene_enter, scene_enter),
            if_overridden(&K::scene_exit, &Base::scene_exit, scene_exit),
            saves ? save : nullptr,
            loads ? load : nullptr};
  }

  template <class Body>
  static kh_status on_instance(void* self, Body body) noexcept {
    K& kit = *static_cast<K*>(self);
    forget_state(kit);
    return kit.world.api().guard([&] { return body(kit); });
  }

 private:
  static void forget_state(Base& kit) { kit.state_ = nullptr; }

  template <class Own, class Inherited, class Function>
  static constexpr Function if_overridden(Own /*own*/, Inherited /*inherited*/, Function function) {
    return std::is_same_v<Own, Inherited> ? nullptr : function;
  }

  static kh_status compile(kh_context* context, void** shared) noexcept {
    return Api(context).guard([&] {
      auto compiled = std::make_unique<Compiled>();
      compiled->game.attach(context);
      if constexpr (!requires { &K::compile; }) {
        if constexpr (requires { Shared::compile(compiled->game); }) {
          compiled->shared = Shared::compile(compiled->game);
        } else {
          static_assert(std::is_same_v<Shared, Nothing>,
                        "a Kit<Shared> needs a public `static Shared compile(const kh::Game&)`, in "
                        "Shared or in the kit's class");
        }
      } else if constexpr (std::is_void_v<decltype(K::compile(compiled->game))>) {
        K::compile(compiled->game);
      } else {
        compiled->shared = K::compile(compiled->game);
      }
      *shared = compiled.release();
    });
  }

  static kh_status finish(kh_context* /*context*/, void* shared) noexcept {
    auto& compiled = *static_cast<Compiled*>(shared);
    return compiled.game.api().guard([&] {
      if constexpr (finishes) compiled.shared.finish(compiled.game);
    });
  }

  static void release(void* shared) noexcept { delete static_cast<Compiled*>(shared); }

  static kh_status setup(kh_context* context, const void* shared, void** self) noexcept {
    return Api(context).guard([&] {
      auto kit = std::make_unique<K>();
      Base& base = *kit;
      base.world.attach(context);
      base.shared_ = &static_cast<const Compiled*>(shared)->shared;
      base.config_ = base.world.template config<typename Base::Config>();
      base.setup();
      *self = kit.release();
    });
  }

  static void shutdown(void* self) noexcept {
    forget_state(*static_cast<K*>(self));
    delete static_cast<K*>(self);
  }

  static kh_status start(void* self, kh_context* /*context*/) noexcept {
    return on_instance(self, [](Base& kit) { kit.start(); });
  }

  static kh_status restored(void* self, kh_context* /*context*/) noexcept {
    return on_instance(self, [](Base& kit) {
      kit.config_ = kit.world.template config<typename Base::Config>();
      kit.restored();
    });
  }

  static kh_status migrate(void* self, kh_context* /*context*/, const kh_migration* from) noexcept {
    return on_instance(self, [&](Base& kit) {
      kit.migrate({Text(from->from_version).view(), kit.world.node(Value(from->saved))});
    });
  }

  static kh_status reconcile(void* self, kh_context* /*context*/) noexcept {
    return on_instance(self, [](Base& kit) { kit.reconcile(); });
  }

  static kh_status scene_enter(void* self, kh_context* /*context*/, kh_entity scene) noexcept {
    return on_instance(self, [&](Base& kit) { kit.scene_enter(Entity(scene)); });
  }

  static kh_status scene_exit(void* self, kh_context* /*context*/, kh_entity scene) noexcept {
    return on_instance(self, [&](Base& kit) { kit.scene_exit(Entity(scene)); });
  }

  static kh_status save(void* self, kh_context* /*context*/, const void** bytes,
                        std::uint64_t* size) noexcept {
    return on_instance(self, [&](Base& kit) {
      kit.saved_.clear();
      kit.save(kit.saved_);
      *bytes = kit.saved_.data();
      *size = kit.saved_.size();
    });
  }

  static kh_status load(void* self, kh_context* /*context*/, const void* bytes,
                        std::uint64_t size) noexcept {
    return on_instance(
        self, [&](Base& kit) { kit.load({static_cast<const std::byte*>(bytes), to_size(size)}); });
  }
};

namespace glue {

template <class T>
inline constexpr bool is_result = false;
template <class T>
inline constexpr bool is_result<Result<T>> = true;

/// Passes a handler's return value to the host. `Expected` is the declared result.
template <class Expected, bool IsPlain, class Returned>
kh_status deliver(const Api& api, const Returned& returned) {
  if constexpr (std::is_same_v<Returned, Refusal>) {
    return api.calls->refuse(api.context, returned.code.hash(), Text(returned.message).raw());
  } else if constexpr (is_result<Returned>) {
    return returned.ok() ? deliver<Expected, IsPlain>(api, *returned)
                         : deliver<Expected, IsPlain>(api, returned.refusal());
  } else if constexpr (std::is_same_v<Returned, Replied>) {
    return KH_OK;
  } else if constexpr (std::is_same_v<Expected, Nothing>) {
    static_assert(std::is_same_v<Returned, Nothing>, "kit.yaml declares no result here");
    return KH_OK;
  } else {
    static_assert(
        IsPlain || !std::is_same_v<Returned, Expected>,
        "this result points at memory that may be gone on return: return a std::string or "
        "std::vector, or `world.reply<Verb>(result)`");
    const Expected result = returned;
    return api.calls->reply(api.context, &result, record_size<Expected>);
  }
}

template <class Expected, bool IsPlain, class Handler>
kh_status answer(const Api& api, Handler handler) {
  if constexpr (std::is_void_v<decltype(handler())>) {
    static_assert(std::is_same_v<Expected, Nothing>, "kit.yaml declares a result here");
    handler();
    return KH_OK;
  } else {
    return deliver<Expected, IsPlain>(api, handler());
  }
}

inline Call call_of(const kh_call& raw) {
  return {Entity(raw.self), Entity(raw.actor), static_cast<Origin>(raw.origin),
          Name::from_hash(raw.sender), raw.omitted};
}

/// Calls the kit's method with as many of the arguments as it accepts.
template <class Method, class K, class First, class Second>
decltype(auto) pass(K& kit, First& first, const Second& second) {
  if constexpr (std::is_invocable_v<Method, K&, First&, const Second&>) {
    return Method()(kit, first, second);
  } else if constexpr (std::is_invocable_v<Method, K&, First&>) {
    return Method()(kit, first);
  } else {
    static_assert(std::is_invocable_v<Method, K&>,
                  "the kit's class lacks a public method for a system, verb or service function of "
                  "kit.yaml, or its parameters are wrong; its name is in this error's context");
    return Method()(kit);
  }
}

template <class K, class Method>
kh_status system(void* self, kh_context* /*context*/, const kh_tick* raw) noexcept {
  return Lifecycle<K>::on_instance(self, [&](K& kit) {
    const Tick tick{raw->number, raw->hz, raw->dt};
    pass<Method>(kit, tick, Nothing());
  });
}

template <class K, class E>
kh_status listener(void* self, kh_context* /*context*/, const kh_list* batch) noexcept {
  return Lifecycle<K>::on_instance(self, [&](K& kit) {
    if constexpr (requires { kit.on(List<E>()); }) {
      kit.on(List<E>(*batch));
    } else {
      static_assert(
          requires(const E& event) { kit.on(event); },
          "each event under `listens` needs a public `void on(const Event&)`");
      if (batch->count == 1) {
        kit.on(*static_cast<const E*>(batch->data));
      } else if (batch->stride == sizeof(E)) {  // A known stride lets the loop vectorise.
        for (const E& event :
             std::span(static_cast<const E*>(batch->data), to_size(batch->count))) {
          kit.on(event);
        }
      } else {
        for (const E& event : List<E>(*batch)) kit.on(event);
      }
    }
  });
}

template <class K, class H>
kh_status hook(void* self, kh_context* /*context*/, const kh_call* raw) noexcept {
  return Lifecycle<K>::on_instance(self, [&](K& kit) {
    H& decision = *static_cast<H*>(raw->args);
    return answer<Nothing, true>(kit.world.api(), [&] {
      if constexpr (requires { kit.on(decision, Call()); }) {
        return kit.on(decision, call_of(*raw));
      } else {
        static_assert(
            requires { kit.on(decision); },
            "each hook under `handles` needs a public `kh::Result<> on(Hook&)`");
        return kit.on(decision);
      }
    });
  });
}

template <class K, class Callee, class Method>
kh_status callee(void* self, kh_context* /*context*/, const kh_call* raw) noexcept {
  return Lifecycle<K>::on_instance(self, [&](K& kit) {
    const Callee& args = *static_cast<const Callee*>(raw->args);
    return answer<typename Callee::Result, Callee::Meta::has_plain_result>(
        kit.world.api(), [&] { return pass<Method>(kit, args, call_of(*raw)); });
  });
}

/// A service function marked `compile` is a method of the shared data.
template <class K, class Callee, class Method>
kh_status compile_callee(void* shared, kh_context* /*context*/, const kh_call* raw) noexcept {
  auto& compiled = *static_cast<typename Lifecycle<K>::Compiled*>(shared);
  const Api& api = compiled.game.api();
  return api.guard([&] {
    const Callee& args = *static_cast<const Callee*>(raw->args);
    return answer<typename Callee::Result, Callee::Meta::has_plain_result>(
        api, [&] { return pass<Method>(compiled.shared, args, compiled.game); });
  });
}

}  // namespace glue
}  // namespace kh
