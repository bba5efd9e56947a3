#include "runtime/callback_counts.hpp"

#include "runtime/runtime.hpp"

namespace kithost {
namespace {

void add(const Callback& callback, const std::string& name, Counts& counts) {
  const auto [entry, is_new] = counts.try_emplace(
      {callback.kit, callback.what, name}, CallbackCount{callback.kit, callback.what, name, 0, 0});
  entry->second.calls += callback.calls;
  entry->second.refusals += callback.refusals;
}

void add_callbacks(const Runtime& runtime, std::uint64_t fewest_calls, Counts& counts) {
  for (const Callback& handler : runtime.handlers()) {
    if (handler.calls >= fewest_calls) add(handler, handler.name, counts);
  }
  for (std::uint32_t kit = 0; kit < runtime.game.kits.size(); ++kit) {
    const kh_kit& code = runtime.game.kits[kit].code;
    for (const auto& [stage, is_there] : {std::pair{Stage::compile, code.compile != nullptr},
                                          {Stage::finish, code.finish != nullptr},
                                          {Stage::reconcile, code.reconcile != nullptr},
                                          {Stage::setup, code.setup != nullptr},
                                          {Stage::start, code.start != nullptr},
                                          {Stage::restored, code.restored != nullptr},
                                          {Stage::migrate, code.migrate != nullptr},
                                          {Stage::scene_enter, code.scene_enter != nullptr},
                                          {Stage::scene_exit, code.scene_exit != nullptr},
                                          {Stage::save, code.save != nullptr},
                                          {Stage::load, code.load != nullptr}}) {
      const Callback& callback = runtime.context(kit).stages[static_cast<std::size_t>(stage)];
      if (is_there && callback.calls >= fewest_calls) add(callback, "", counts);
    }
  }
}

}  // namespace

void add_counts(const Runtime& runtime, Counts& counts) { add_callbacks(runtime, 0, counts); }

void add_calls(const Runtime& runtime, Counts& counts) { add_callbacks(runtime, 1, counts); }

}  // namespace kithost
