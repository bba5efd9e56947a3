#include "runtime/runtime.hpp"

#include <fmt/core.h>

#include "runtime/bus/calls.hpp"
#include "runtime/interfaces/interfaces.hpp"
#include "runtime/world.hpp"

namespace kithost {
namespace {

constexpr std::array<const char*, static_cast<std::size_t>(Stage::count)> stage_names = {
    "compile", "finish",    "setup",       "shutdown",   "start", "restored",
    "migrate", "reconcile", "scene_enter", "scene_exit", "save",  "load"};

const char* role_of(kh_kind kind) {
  switch (kind) {
    case KH_KIND_EVENT: return "listener for";
    case KH_KIND_HOOK: return "handler for";
    case KH_KIND_VERB: return "verb";
    case KH_KIND_SERVICE: return "service function";
    default: return "system";
  }
}

}  // namespace

std::string describe(const Place& place) {
  return *place.name == '\0' ? place.what : fmt::format("{} {}", place.what, place.name);
}

Runtime::Runtime(const Game& its_game, Names& its_names, CrashContext* crash_context, World* world)
    : game(its_game),
      names(its_names),
      verbs_(game.catalog().all(KH_KIND_VERB).size()),
      services_(game.catalog().all(KH_KIND_SERVICE).size()) {
  report_to(crash_context);
  for (std::uint32_t index = 0; index < game.kits.size(); ++index) {
    const LoadedKit& kit = game.kits[index];
    Context& context = contexts_.emplace_back();
    context.size = sizeof(kh_context);
    context.get_interface = get_interface;
    context.world = world;
    context.runtime = this;
    context.kit = &kit;
    context.kit_index = index;
    context.bindings =
        world != nullptr ? game.compiled_context(index).bindings : kit.links.bindings;
    context.binding_count = static_cast<std::uint32_t>(context.bindings.size());
    if (world != nullptr) {
      context.paths = game.compiled_context(index).paths;
      context.path_ids = game.compiled_context(index).path_ids;
    }
    for (std::size_t stage = 0; stage < stage_names.size(); ++stage) {
      context.stages[stage].kit = kit.id().c_str();
      context.stages[stage].what = stage_names[stage];
      context.stages[stage].context = &context;
    }
  }
}

Runtime::~Runtime() {
  for (auto context = contexts_.rbegin(); context != contexts_.rend(); ++context) {
    const kh_kit& code = context->kit->code;
    const auto end = context->world != nullptr ? code.shutdown : code.release;
    if (!context->has_self || end == nullptr) continue;
    const Place* outer = crash_context_->place;
    crash_context_->set_place(&context->stage(Stage::shutdown));
    context->permits = permit::any;
    end(context->self);
    crash_context_->set_place(outer);
  }
}

// The arena is never reset, since shared data may point into it.
template <class Body>
bool Runtime::while_compiling(Body body) {
  crash_context_->advance();
  try {
    body();
    return true;
  } catch (const Stopped&) {
    reports->add(failure_);
    is_stopped_ = false;  // So that the other kits can still report their faults.
    return false;
  }
}

bool Runtime::compile(std::uint32_t kit) {
  Context& context = contexts_[kit];
  return while_compiling([&] {
    if (const auto function = context.kit->code.compile) {
      invoke(context.stage(Stage::compile), permit::any | permit::compile,
             [&] { return function(&context, &context.self); });
      context.has_self = true;
    }
    add_handlers(context);
  });
}

bool Runtime::finish(std::uint32_t kit) {
  Context& context = contexts_[kit];
  const auto function = context.kit->code.finish;
  return function == nullptr || while_compiling([&] {
           invoke(context.stage(Stage::finish), permit::any | permit::compile,
                  [&] { return function(&context, context.self); });
         });
}

void Runtime::set_up(std::uint32_t kit) {
  Context& context = contexts_[kit];
  if (const auto function = context.kit->code.setup) {
    const void* shared = game.compiled_context(kit).self;
    invoke(context.stage(Stage::setup), permit::any | permit::setup,
           [&] { return function(&context, shared, &context.self); });
  }
  context.has_self = true;
  add_handlers(context);
}

void Runtime::add_handlers(Context& context) {
  for (const Handler& handler : context.kit->links.handlers) {
    const Declaration& declaration = *handler.duty.declaration;
    if (declaration.at_compile != (context.world == nullptr)) continue;
    Callback& callback = add_handler(context, handler);
    if (declaration.kind == KH_KIND_HOOK && game.project.plugins->loaded(context.kit->id()))
      callback.tier = 2;
    const std::uint32_t index = game.catalog().index_of(declaration);
    if (declaration.kind == KH_KIND_VERB) verbs_[index] = &callback;
    if (declaration.kind == KH_KIND_SERVICE) services_[index] = &callback;
  }
}

Callback& Runtime::add_handler(Context& context, const Handler& handler) {
  const Declaration& declaration = *handler.duty.declaration;
  Callback& callback = handlers_.emplace_back();
  callback.kit = context.kit->id().c_str();
  callback.what = role_of(declaration.kind);
  callback.name = declaration.name.c_str();
  callback.context = &context;
  callback.self = context.self;
  callback.code = handler.code;
  callback.declaration = &declaration;
  callback.priority = handler.duty.priority;
  return callback;
}

void Runtime::check_status(const Callback& callback, kh_status status, const Place* outer_place) {
  const bool is_refusal =
      status == KH_REFUSED && call != nullptr && call->handler == &callback && call->is_refused;
  if (is_refusal && !is_stopped_) return;
  const std::string& why = callback.context->last_error;
  if (status == KH_MISUSE && !why.empty()) {
    fail(why);
  } else if (status == KH_REFUSED) {
    fail("it gave KH_REFUSED, which only `refuse` may make");
  } else {
    fail(fmt::format("it gave the status {}", status));
  }
  crash_context_->set_place(outer_place);
  throw Stopped();
}

void Runtime::fail_with_exception() {
  try {
    throw;
  } catch (const std::exception& error) {
    fail(fmt::format("it threw: {}", error.what()));
  } catch (...) {
    fail("it threw something that is not a std::exception");
  }
}

void Runtime::stop(Diagnostic why) {
  if (std::exchange(is_stopped_, true)) return;
  failure_ = std::move(why);
  for (Context& context : contexts_) context.permits = 0;
}

void Runtime::fail(std::string_view message) {
  const Callback* callback = running();
  if (callback == nullptr)
    return stop({Severity::error, "kit-failed", std::string(message), {}, {}});
  const Context& context = *callback->context;
  const bool is_its_own =
      callback->declaration != nullptr && callback->declaration->kit == callback->kit;
  const std::string when =
      context.world != nullptr ? fmt::format(" at tick {}", context.world->state.tick) : "";
  stop({Severity::error, "kit-failed",
        fmt::format("kit {} failed in {}{}: {}", callback->kit, describe(*callback), when, message),
        is_its_own ? callback->declaration->location : context.kit->manifest->source["id"].location,
        "this is a bug in the kit's code, for its author to fix"});
}

}  // namespace kithost
