#include <dlfcn.h>
#include <fmt/core.h>
#include <kithost/testing.h>

#include <deque>

#include "documents/documents.hpp"
#include "session/session.hpp"

namespace {

namespace fs = std::filesystem;
using namespace kithost;

fs::path bundled_kits() {
  Dl_info library{};
  ::dladdr(reinterpret_cast<void*>(&bundled_kits), &library);
  return fs::canonical(library.dli_fname).parent_path() / "kithost/kits";
}

std::string_view text_of(const char* text) { return text != nullptr ? text : ""; }

Value parse(const char* text, const char* what) {
  Diagnostics faults;
  auto value = parse_document(text_of(text), Syntax::yaml, what, faults);
  if (!value) throw Error(faults);
  return *std::move(value);
}

}  // namespace

struct kh_test_world {
  /// Runs `work`, and keeps the text of the value that it gives.
  template <class Work>
  const char* attempt(Work work) {
    try {
      const Value value = work();
      if (session) fmt::print(stderr, "{}", render(session->take_notices()));
      return texts.emplace_back(to_json(value)).c_str();
    } catch (const std::exception& error) {
      fmt::print(stderr, "{}\n", error.what());
      has_failed = true;
      return "";
    }
  }

  /// A world that did not open, or has stopped, has said why already.
  template <class Work>
  const char* use(Work work) {
    if (!session || session->is_stopped()) return "";
    return attempt([&] { return work(*session); });
  }

  SessionOptions options(std::uint64_t seed) {
    const auto keep = [this](const Event& event) { events.push_back(event); };
    return {.seed = seed, .watches = {{{}, keep}}, .uses_slots = false};
  }

  std::vector<Event> events;
  std::deque<std::string> texts;
  std::optional<Session> session;
  bool has_failed = false;
};

kh_test_world* kh_test_open(const char* game, const char* kit, const char* config, uint64_t seed) {
  auto world = std::make_unique<kh_test_world>();
  world->attempt([&] {
    Diagnostics faults;
    const GameOptions options{.kit_paths = {text_of(kit)},
                              .config = parse(config, "config"),
                              .libraries_in_place = true,
                              .plugin_faults = Severity::error};
    const GamePtr opened = Host({bundled_kits()}).open(text_of(game), options, faults);
    if (!opened) throw Error(faults);
    fmt::print(stderr, "{}", render(faults));
    world->session.emplace(opened, world->options(seed));
    return Value();
  });
  return world.release();
}

int kh_test_close(kh_test_world* world) {
  const std::unique_ptr<kh_test_world> owned(world);
  return owned->has_failed ? 1 : 0;
}

void kh_test_step(kh_test_world* world, uint64_t ticks) {
  world->use([&](Session& session) {
    session.step(ticks);
    return Value();
  });
}

const char* kh_test_call(kh_test_world* world, const char* verb, const char* args) {
  return world->use([&](Session& session) {
    const CommandResult result = session.call(std::string(text_of(verb)), parse(args, "args"));
    return result.refused() ? Value::map({{"refusal", result.refusal}}) : result.value;
  });
}

const char* kh_test_get(kh_test_world* world, const char* path) {
  return world->use([&](Session& session) { return session.get(text_of(path)); });
}

const char* kh_test_events(kh_test_world* world, const char* event) {
  return world->use([&](const Session& session) {
    const Lookup wanted = session.project().catalog.resolve(KH_KIND_EVENT, text_of(event));
    if (wanted.found == nullptr) throw Error(wanted.code, {}, wanted.message, wanted.hint);
    const auto is_wanted = [&](const Event& each) {
      return each.kit == wanted.found->kit && each.name == wanted.found->name;
    };
    Value found = Value::list();
    for (const Event& each : world->events) {
      if (is_wanted(each)) found.push_back(each.data);
    }
    std::erase_if(world->events, is_wanted);
    return found;
  });
}

void kh_test_save_and_load(kh_test_world* world) {
  world->use([&](Session& session) {
    SessionOptions options = world->options(session.seed());
    options.save = session.save();
    const std::string hash = session.hash().to_string();
    session = Session(session.game(), std::move(options));
    if (session.hash().to_string() != hash) {
      throw Error("verify-failed", {}, "saving and loading changed the world",
                  "`kithost kit verify` finds where");
    }
    return Value();
  });
}

int kh_test_expect(kh_test_world* world, const char* actual, const char* expected, const char* file,
                   int line) {
  bool is_equal = false;
  world->attempt([&] {
    is_equal = !text_of(actual).empty() && parse(actual, "actual") == parse(expected, "expected");
    return Value();
  });
  if (is_equal) return 1;
  fmt::print(stderr, "{}:{}: expected {}, but got {}\n", text_of(file), line, text_of(expected),
             text_of(actual).empty() ? "a fault" : actual);
  world->has_failed = true;
  return 0;
}
