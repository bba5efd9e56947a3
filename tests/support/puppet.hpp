#pragma once

#include <gmock/gmock.h>

#include <bit>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "fixtures/puppet/script.hpp"
#include "support/sandbox.hpp"

namespace kithost::test {

using namespace kits::puppet;
using Lines = std::vector<std::string>;
using Entities = std::vector<kh::Entity>;
using testing::HasSubstr;

/// A game with the puppet kit, which is loaded as any kit is and runs `script` in its callbacks.
/// A test thus uses the SDK, and makes its assertions, from inside a real callback.
class PuppetGame {
 public:
  /// `others` adds to game.yaml's kits, as "echo: {}" does. `table` is for `table_of`.
  explicit PuppetGame(const std::string& others = "", const std::string& table = "{}",
                      std::uint64_t seed = 0)
      : sandbox(
            "{puppet: {config: {script: " + std::to_string(std::bit_cast<std::int64_t>(&script)) +
            ", table: " + table + "}}, " + others + "}"),
        seed_(seed) {}

  /// The world starts on first use, so that a test can fill in the script before.
  Session& operator*() { return *operator->(); }
  Session* operator->() {
    if (!session_) session_.emplace(sandbox.start({.seed = seed_}));
    return &*session_;
  }

  /// Runs `cue` in a command: by default an action, else "judge" (a condition) or "peek" (a query).
  void act(const Cue& cue, const std::string& verb = "act") {
    int runs = 0;
    script.callee = [&](WorldRef world, const kh::Call& /*call*/) -> kh::Result<> {
      if (++runs == 1) cue(world);
      return {};
    };
    (*this)->call(verb);
    script.callee = nullptr;
    EXPECT_GT(runs, 0);
  }

  /// What was logged since this was last asked.
  Lines heard() { return std::exchange(sandbox.log, {}); }

  Script script;
  Sandbox sandbox;

 private:
  std::uint64_t seed_;
  std::optional<Session> session_;
};

inline kh::Node table_of(const kh::Context& context) {
  return context.config<Config>().source["table"];
}

template <class Call>
bool is_misuse(Call call) {
  try {
    static_cast<void>(call());
    return false;
  } catch (const kh::Error&) {
    return true;
  }
}

/// The entities that a query visits, in order.
template <class... Terms>
Entities matching(WorldRef world, const kh::Scope& scope = {}) {
  Entities found;
  world.each<kh::Entity, Terms...>(scope, [&](kh::Entity entity) { found.push_back(entity); });
  return found;
}

/// Makes a scene, which is in this state once the command has ended.
inline kh::Entity make_scene(WorldRef world, const char* id,
                             kh::SceneState state = kh::SceneState::running) {
  const kh::Entity scene = world.create_scene(world.name(id));
  world.change_scene(scene, state);
  return scene;
}

/// Binds a declaration by name, through reflection.
inline std::optional<kh_id> id_of(const kh::Context& context, kh_kind kind, kh::Text name,
                                  kh::Text owner = {}) {
  const kh::Api& api = context.api();
  kh_id id = 0;
  if (!api.check(api.reflection->bind(api.context, kind, name.raw(), owner.raw(), nullptr, &id)))
    return {};
  return id;
}

/// In `setup`, adds a handler to any kit's hook.
inline void handle(WorldRef world, kh::Text hook, kh_callee handler, int priority = 0,
                   std::uint32_t origin = KH_ORIGIN_GAME) {
  const kh::Api& api = world.api();
  const kh_id id = id_of(world, KH_KIND_HOOK, hook).value();
  api.check(api.hooks->handle(api.context, id, priority, origin, handler, nullptr));
}

/// A handler that cancels.
inline kh_status decline(void* /*user*/, kh_context* context, const kh_call* /*call*/) {
  return kh::Api(context).calls->refuse(context, refusals::declined.hash(), {});
}

/// The one diagnostic of the Error that `action` throws, as "code: message".
inline std::string failure_of(const std::function<void()>& action) {
  const Diagnostics faults = faults_of(action);
  if (faults.all().size() != 1) return std::to_string(faults.all().size()) + " diagnostics";
  return faults.all()[0].code + ": " + faults.all()[0].message;
}

}  // namespace kithost::test
