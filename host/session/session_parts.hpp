#pragma once

#include "runtime/world.hpp"
#include "session/assets.hpp"
#include "session/history.hpp"
#include "session/save_keeper.hpp"
#include "session/session.hpp"

namespace kithost {

/// What a `Session` holds. These point at each other, so they stay in place when the session moves.
struct Session::Parts {
  // session.cpp
  void after_tick();
  CommandResult record_and_apply(Command command);
  /// Runs `replace`, which replaces the world or its state, and then brings the assets, the history
  /// and the recording in line. `why` is the recording's word for it.
  void replace_world(std::string_view why, const std::function<void()>& replace);
  void note_replacement(std::uint64_t former_tick, std::string_view why);
  void load(const GamePtr& game, const SaveData& save);
  void restart(GamePtr game, std::uint64_t seed);
  void record(RecordOptions options);
  void stop_recording();
  Recorder::Ending ending();

  // session_effects.cpp
  /// Does what the world has asked of the outside, and tells the watchers.
  void serve(bool has_ticked) {
    const World& world = stepper->world();
    if (world.has_effects() || !world.state.loading.scene.empty()) [[unlikely]]
      act(has_ticked);
    stepper->deliver_events();
  }
  void act(bool has_ticked);
  /// Does all but a new game, and gives whether one is wanted.
  bool apply_effects();
  void apply_slot_effect(const Effect& effect);
  void load_assets(bool has_ticked);
  void follow_assets();
  void load_slot(std::string_view name);
  /// What `load_game` loads: the slot with this run's prefix, if that holds a save.
  std::string choose_slot(std::string_view slot);
  void begin_new_game();
  /// `spared` is an autosave that is about to be loaded.
  void autosave(std::string_view spared = {});
  /// For a stopped world. It lists the saves, loads one or begins a new game. Nothing for
  /// any other command.
  std::optional<CommandResult> recover_by(Command& command);

  Diagnostics notices;
  std::unique_ptr<SaveKeeper> saves;          ///< Null without slots.
  std::shared_ptr<Storage> settings_storage;  ///< Null when there is no place for settings.
  std::shared_ptr<Storage> mods_storage;      ///< Null unless the player may choose mods.
  bool keeps_settings = false;
  bool warns_without_slots = false;
  std::string slot_prefix;
  std::function<std::uint64_t()> next_seed;
  AssetLoading asset_loading = AssetLoading::at_once;
  Assets assets;
  Accumulator accumulator;
  std::unique_ptr<Stepper> stepper;
  History history{0};  ///< After the stepper, whose game it points into.
  std::unique_ptr<Recorder> recorder;
};

}  // namespace kithost
