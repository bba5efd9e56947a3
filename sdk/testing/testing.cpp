// The fixture is a client of <kithost/embed.h>. It borrows the YAML reader, so that a test may
// write its values in YAML, and the check of what a save may replace.

#include <fmt/core.h>
#include <kithost/embed.h>
#include <kithost/testing.h>

#include <deque>
#include <map>

#include "manifest/strings.hpp"
#include "platform/atomic_file.hpp"
#include "platform/files.hpp"
#include "saves/outputs.hpp"
#include "yaml/yaml.hpp"

namespace {

using namespace kithost;

std::string_view text_of(const char* text) { return text != nullptr ? text : ""; }

Value parse(const char* text, const char* what) {
  Diagnostics faults;
  auto value = parse_document(text_of(text), Syntax::yaml, what, faults);
  if (!value) throw Error(faults);
  return *std::move(value);
}

/// Thrown after libkithost has printed why a call failed.
struct Reported {};

kh_status check(kh_status status) {
  if (status < 0) throw Reported();
  return status;
}

}  // namespace

struct kh_test_world {
  kh_test_world() = default;
  kh_test_world(const kh_test_world&) = delete;
  kh_test_world& operator=(const kh_test_world&) = delete;
  ~kh_test_world() {
    kithost_destroy_world(world);
    kithost_close_game(game);
  }

  /// Runs `work`, and keeps the text that it gives.
  template <class Work>
  const char* attempt(Work work) {
    try {
      return texts.emplace_back(work()).c_str();
    } catch (const Reported&) {
      has_failed = true;
    } catch (const std::exception& error) {
      fmt::print(stderr, "{}\n", error.what());
      has_failed = true;
    }
    return "";
  }

  /// A world that did not open, or has stopped, has said why already.
  template <class Work>
  const char* use(Work work) {
    kithost_world_info info{sizeof info};
    if (world == nullptr || kithost_get_info(world, &info) != KH_OK || info.is_stopped != 0)
      return "";
    return attempt([&] {
      std::string text(work());
      take_events();
      return text;
    });
  }

  /// Goes on in a new world, which begins from `save` unless that is null.
  void replace_world(std::uint64_t seed, const std::string* save) {
    kithost_world_options options{sizeof options, seed, KITHOST_ALL_EVENTS};
    if (save != nullptr) options.save = save->data();
    if (save != nullptr) options.save_size = save->size();
    kithost_world* made = nullptr;
    check(kithost_create_world(game, &options, &made));
    kithost_destroy_world(std::exchange(world, made));
    take_events();
  }

  void take_events() {
    for (kithost_event event{sizeof event}; check(kithost_poll_event(world, &event)) == KH_OK;) {
      std::string& list = events[fmt::format("{}.{}", view(event.kit), view(event.name))];
      list.append(list.empty() ? "" : ",").append(view(event.data));
    }
  }

  [[nodiscard]] std::string save() const {
    const void* bytes = nullptr;
    std::uint64_t size = 0;
    check(kithost_save(world, &bytes, &size));
    return {static_cast<const char*>(bytes), size};
  }

  [[nodiscard]] std::uint64_t hash() const {
    std::uint64_t value = 0;
    check(kithost_hash(world, &value));
    return value;
  }

  kithost_game* game = nullptr;
  kithost_world* world = nullptr;
  std::map<std::string, std::string> events;  ///< By full name, their JSON with commas between.
  std::deque<std::string> texts;
  bool has_failed = false;
};

kh_test_world* kh_test_open(const char* game, const char* kit, const char* config, uint64_t seed) {
  auto test = std::make_unique<kh_test_world>();
  test->attempt([&] {
    const std::string json = to_json(parse(config, "config"));
    const kh_str kit_path = kithost_str(kit);
    const kithost_game_options options{.size = sizeof options,
                                       .flags = KITHOST_STRICT_PLUGINS | KITHOST_LIBRARIES_IN_PLACE,
                                       .config = to_str(json),
                                       .kit_paths = &kit_path,
                                       .kit_path_count = 1};
    check(kithost_open_folder(kithost_str(game), &options, &test->game));
    test->replace_world(seed, nullptr);
    return "";
  });
  return test.release();
}

int kh_test_close(kh_test_world* test) {
  const std::unique_ptr<kh_test_world> owned(test);
  return owned->has_failed ? 1 : 0;
}

void kh_test_step(kh_test_world* test, uint64_t ticks) {
  test->use([&] {
    // One at a time, since only so many events can wait.
    for (; ticks > 0; --ticks) {
      check(kithost_step(test->world, 1));
      test->take_events();
    }
    return "";
  });
}

const char* kh_test_call(kh_test_world* test, const char* verb, const char* args) {
  return test->use([&] {
    const std::string json = to_json(parse(args, "args"));
    const kithost_command command{sizeof command, kithost_str(verb), to_str(json), {}};
    kithost_result result{sizeof result};
    return check(kithost_call(test->world, &command, &result)) == KH_REFUSED
               ? to_json(Value::map({{"refusal", view(result.refusal)}}))
               : std::string(view(result.value));
  });
}

const char* kh_test_get(kh_test_world* test, const char* path) {
  return test->use([&] {
    kh_str json{};
    if (check(kithost_get(test->world, kithost_str(path), &json)) == KH_ABSENT)
      throw Error("no-such-path", {}, std::string(view(json)));
    return view(json);
  });
}

const char* kh_test_events(kh_test_world* test, const char* event) {
  return test->use([&] {
    if (text_of(event).empty()) throw Error("unknown-event", {}, "an event's name is needed");
    kh_str full_name{};
    check(kithost_subscribe(test->world, kithost_str(event), &full_name));
    return "[" + std::exchange(test->events[std::string(view(full_name))], {}) + "]";
  });
}

void kh_test_save_and_load(kh_test_world* test) {
  test->use([&] {
    const std::uint64_t before = test->hash();
    const std::string save = test->save();
    test->replace_world(0, &save);
    if (test->hash() != before) {
      throw Error("verify-failed", {}, "saving and loading changed the world",
                  "`kithost kit verify` finds where");
    }
    return "";
  });
}

void kh_test_save(kh_test_world* test, const char* file) {
  test->use([&] {
    const std::string save = test->save();
    check_save_output(text_of(file), read_game_id(save));
    const std::string_view piece = save;
    write_atomically(text_of(file), {&piece, 1});
    return "";
  });
}

void kh_test_load(kh_test_world* test, const char* file) {
  test->use([&] {
    const std::string save = read_bytes(text_of(file));
    test->replace_world(0, &save);
    return "";
  });
}

int kh_test_expect(kh_test_world* test, const char* actual, const char* expected, const char* file,
                   int line) {
  bool is_equal = false;
  test->attempt([&] {
    is_equal = !text_of(actual).empty() && parse(actual, "actual") == parse(expected, "expected");
    return "";
  });
  if (is_equal) return 1;
  fmt::print(stderr, "{}:{}: expected {}, but got {}\n", text_of(file), line, text_of(expected),
             text_of(actual).empty() ? "a fault" : actual);
  test->has_failed = true;
  return 0;
}
