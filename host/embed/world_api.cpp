// The functions of embed.h that make worlds, move them on, and save and load them.

#include "embed/callbacks.hpp"
#include "embed/handles.hpp"
#include "platform/folders.hpp"
#include "runtime/scenes.hpp"
#include "session/replay.hpp"
#include "session/save_keeper.hpp"

using namespace kithost;
using namespace kithost::embed;

namespace {

template <class Work>
kh_status with_game(kithost_game* game, const Work& work) {
  return (game != nullptr ? game->reporter : Reporter()).guard([&] {
    return work(require(game, "game"));
  });
}

SessionOptions read_world_options(const kithost_world_options& given) {
  constexpr std::uint64_t known_flags =
      KITHOST_ALL_EVENTS | KITHOST_CONTINUE | KITHOST_VIEWPORT_LOADS_ASSETS;
  if ((given.flags & ~known_flags) != 0) reject("`flags` has a flag that this library lacks");
  SessionOptions options{.seed = given.seed};
  if ((given.flags & KITHOST_VIEWPORT_LOADS_ASSETS) != 0)
    options.asset_loading = AssetLoading::by_viewport;
  if (given.next_seed != nullptr) options.next_seed = std::bind_front(given.next_seed, given.user);
  if (given.save != nullptr || given.save_size != 0)
    options.save = SaveData{std::string(bytes_in(given.save, given.save_size, "save"))};
  const std::string_view folder = path_in(given.saves_folder, "saves_folder");
  if (!folder.empty() && given.storage != nullptr)
    reject("give `saves_folder` or `storage`, but not both");
  if (!folder.empty()) options.storage = make_folder_storage(make_absolute(folder));
  if (given.storage != nullptr)
    options.storage = make_callback_storage(struct_in(given.storage, "storage"));
  options.settings_storage = options.storage;
  options.uses_slots = options.storage != nullptr;
  options.warns_without_slots = true;
  options.offers_mods = true;
  options.autosave = AutosaveOptions{.offers_continue = true};
  return options;
}

/// The newest that is not known to be unfit.
std::optional<SaveData> read_newest_save(const SessionOptions& options, const Game& game) {
  if (!options.storage || options.save)
    reject("KITHOST_CONTINUE needs a `saves_folder` or a `storage`, and no `save`");
  SaveSlots slots(options.storage, project_of(game).id);
  for (const SaveInfo& save : slots.list()) {
    if (save.problem.empty()) return slots.read(save.name);
  }
  return std::nullopt;
}

void require_slots(const Session& session) {
  if (session.saves() == nullptr)
    reject("this world has no slots", "give it a `saves_folder` or a `storage`");
}

kh_status write_autosave(Session& session) {
  session.autosave();
  if (session.saves()->wait()) return KH_OK;
  throw Error("unwritable-file", {}, "the game could not be autosaved");
}

}  // namespace

kh_status kithost_create_world(kithost_game* game, const kithost_world_options* options,
                               kithost_world** world) {
  return with_game(game, [&](const kithost_game& opened) {
    require(world, "world");
    const kithost_world_options given = struct_in(options, "options");
    SessionOptions start = read_world_options(given);
    const bool continues = (given.flags & KITHOST_CONTINUE) != 0;
    if (continues) start.save = read_newest_save(start, *opened.game);
    const bool has_continued = continues && start.save;
    auto made = std::make_unique<kithost_world>(opened.reporter);
    made->on_notice = given.on_notice;
    made->notice_user = given.user;
    made->viewport_loads_assets = start.asset_loading == AssetLoading::by_viewport;
    start.crash_context = &made->crash_context;
    if ((given.flags & KITHOST_ALL_EVENTS) != 0) {
      made->subscribed.emplace();
      start.watches.push_back({{}, std::bind_front(&kithost_world::keep_event, made.get())});
    }
    made->session.emplace(opened.game, std::move(start));
    if (has_continued) release_keys(*made->session);
    made->pass_on_news();
    *world = made.release();
    return KH_OK;
  });
}

kh_status kithost_replay(kithost_game* game, const void* recording, uint64_t size,
                         kithost_world** world, uint64_t* checked) {
  return with_game(game, [&](const kithost_game& opened) {
    Diagnostics diagnostics;
    auto made = std::make_unique<kithost_world>(opened.reporter);
    Replay result = replay(opened.game, Recording::borrow(bytes_in(recording, size, "recording")),
                           diagnostics, {.crash_context = &made->crash_context});
    opened.reporter.report(diagnostics);
    if (diagnostics.has_errors() || !result.session) return KH_FAILED;
    made->session = std::move(result.session);
    if (world != nullptr) *world = made.release();
    if (checked != nullptr) *checked = result.checked_ticks;
    return KH_OK;
  });
}

kh_status kithost_destroy_world(kithost_world* world) {
  if (world == nullptr) return KH_OK;
  const kh_status status = with_world(world, [&](Session& session) {
    world->viewport.reset();  // So that `on_notice` hears of a failure.
    return session.saves() != nullptr ? write_autosave(session) : KH_OK;
  });
  if (status != KH_MISUSE) delete world;
  return status;
}

kh_status kithost_get_info(kithost_world* world, kithost_world_info* info) {
  return with_world(world, [&](Session& session) {
    check_size(require(info, "info").size, "info");
    struct_out(*info, {0, session.tick(), session.seed(), session.rate(),
                       session.is_stopped() ? 1U : 0U, world->alpha});
    return KH_OK;
  });
}

kh_status kithost_step(kithost_world* world, uint64_t ticks) {
  return change_world(world, [&](Session& session) {
    session.step(ticks);
    return KH_OK;
  });
}

kh_status kithost_advance(kithost_world* world, uint64_t nanoseconds) {
  return change_world(world, [&](Session& session) {
    session.stepper().running();
    if (nanoseconds > INT64_MAX) reject("this is no length of time", "was it negative?");
    if (world->viewport && world->viewport->server.is_held()) return KH_OK;
    const Accumulator::Frame frame = session.pace(std::chrono::nanoseconds(nanoseconds));
    world->alpha = frame.alpha;
    for (std::uint32_t left = frame.ticks; left > 0 && !is_time_stopped(session.world()); --left)
      session.step();
    return KH_OK;
  });
}

kh_status kithost_take_snapshot(kithost_world* world, kithost_snapshot** snapshot) {
  return with_world(world, [&](Session& session) {
    require(snapshot, "snapshot");
    *snapshot = new kithost_snapshot{session.snapshot()};
    return KH_OK;
  });
}

kh_status kithost_restore(kithost_world* world, const kithost_snapshot* snapshot) {
  return change_world(world, [&](Session& session) {
    session.restore(require(snapshot, "snapshot").snapshot);
    return KH_OK;
  });
}

void kithost_free_snapshot(kithost_snapshot* snapshot) { delete snapshot; }

kh_status kithost_save(kithost_world* world, const void** bytes, uint64_t* size) {
  return with_world(world, [&](Session& session) {
    require(bytes, "bytes");
    require(size, "size");
    const kh_str save = world->lend(session.save().bytes);
    *bytes = save.data;
    *size = save.size;
    return KH_OK;
  });
}

kh_status kithost_load(kithost_world* world, const void* bytes, uint64_t size) {
  return change_world(world, [&](Session& session) {
    const SaveData save{std::string(bytes_in(bytes, size, "bytes"))};
    session.autosave();
    session.load(save);
    world->senders_epoch = session.stepper().epoch();  // The caller wants these very bytes.
    return KH_OK;
  });
}

kh_status kithost_autosave(kithost_world* world) {
  return with_world(world, [&](Session& session) {
    require_slots(session);
    session.stepper().running();
    return write_autosave(session);
  });
}

kh_status kithost_draft_autosave(kithost_world* world) {
  return with_world(world, [&](Session& session) {
    require_slots(session);
    return session.draft_autosave() ? KH_OK : KH_ABSENT;
  });
}

kh_status kithost_record(kithost_world* world, kithost_add_lines add, void* user) {
  return with_world(world, [&](Session& session) {
    if (add == nullptr) reject("add is null");
    // A copy, so that it ends with a NUL.
    session.record({.hashes = false, .sink = [=](std::string_view lines) {
                      add(user, to_str(std::string(lines)));
                    }});
    return KH_OK;
  });
}

kh_status kithost_hash(kithost_world* world, uint64_t* hash) {
  return with_world(world, [&](Session& session) {
    require(hash, "hash");
    *hash = session.hash().whole;
    return KH_OK;
  });
}
