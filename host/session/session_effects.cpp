// How a session acts on what its world asks for: assets, settings, slots and new games.

#include <algorithm>
#include <ranges>

#include "documents/limits.hpp"
#include "runtime/bus/commands.hpp"
#include "session/session_parts.hpp"
#include "session/settings.hpp"

namespace kithost {

namespace {

std::string_view shorten_label(std::string_view label) {
  constexpr std::size_t most_bytes = 200;
  std::size_t size = std::min(label.size(), most_bytes);
  const auto continues_character = [](char byte) { return (byte & 0xC0) == 0x80; };
  while (size > 0 && size < label.size() && continues_character(label[size])) --size;
  return label.substr(0, size);
}

/// The last kit with an answer wins.
std::string ask_for_label(Stepper& stepper) {
  const Game& game = stepper.running().game;
  for (const LoadedKit& kit : std::views::reverse(game.kits)) {
    const Value& name = kit.manifest->source["saveLabel"];
    if (!name.is_text()) continue;
    const Declaration& query = *game.catalog().find(KH_KIND_VERB, kit.id(), name.as_text());
    const CommandResult result = stepper.ask(query, {.args = Value::map()});
    if (!result.value.as_text().empty()) return std::string(result.value.as_text());
  }
  return {};
}

}  // namespace

SaveData save_with_label(Stepper& stepper, std::string label) {
  if (label.empty()) label = ask_for_label(stepper);
  return stepper.save(shorten_label(label));
}

void Session::Parts::act(bool has_ticked) {
  load_assets(has_ticked);
  if (apply_effects()) {
    begin_new_game();
    apply_effects();
  }
  follow_assets();
}

bool Session::Parts::apply_effects() {
  const std::vector<Effect> effects = stepper->take_effects();
  Value changes = Value::map();
  for (const Effect& effect : effects) {
    for (const Member& change : effect.settings.members()) changes.set(change.key, change.value);
  }
  if (keeps_settings && !changes.members().empty())
    write_settings(stepper->world().game, settings_storage.get(), changes, notices);

  const std::uint64_t epoch = stepper->epoch();
  for (const Effect& effect : effects) {
    if (effect.kind == Effect::Kind::save || effect.kind == Effect::Kind::load)
      apply_slot_effect(effect);
  }
  // After a load, only the loaded world's own wish counts.
  if (stepper->epoch() != epoch) return stepper->world().drop_effects(Effect::Kind::new_game);
  return std::ranges::count(effects, Effect::Kind::new_game, &Effect::kind) != 0;
}

// Whether a slot can be written or read is no fact of the world, so a failure reaches only the
// user, through the keeper.
void Session::Parts::apply_slot_effect(const Effect& effect) {
  if (!saves && warns_without_slots) {
    notices.warning(
        "no-storage", {},
        "the game asked for the slot " + quoted(effect.slot) + ", and has no place for saves",
        "give the world a folder or a storage for them");
  }
  if (!saves) return;
  try {
    if (effect.kind == Effect::Kind::load) return load_slot(choose_slot(effect.slot));
    saves->write(slot_prefix + effect.slot, save_with_label(*stepper, effect.label),
                 stepper->tick());
  } catch (const Error& error) {
    if (stepper->is_stopped()) throw;
    if (effect.kind == Effect::Kind::save) saves->note_failed_save(error, stepper->tick());
  }
}

void Session::Parts::load_assets(bool has_ticked) {
  constexpr std::size_t bytes_in_a_tick = 4 * limits::mebibyte;
  if (asset_loading == AssetLoading::reported) return;
  const bool is_paced = asset_loading != AssetLoading::at_once;
  std::size_t budget = !is_paced ? SIZE_MAX : has_ticked && !assets.is_held() ? bytes_in_a_tick : 0;
  // Scenes that load each other on entry get a tick between every few.
  for (std::size_t loads = 0; budget > 0 && loads < limits::cascade_depth;) {
    const World& world = stepper->world();
    if (world.state.loading.scene.empty()) return assets.abandon();
    if (world.state.loading.due > world.state.tick) return;
    Command report = assets.load_more(world, budget, notices);
    if (report.args["done"].as_bool() || report.args["error"].is_text()) ++loads;
    record_and_apply(std::move(report));
  }
}

void Session::Parts::follow_assets() {
  if (asset_loading != AssetLoading::reported) assets.follow(stepper->world(), notices);
}

void Session::Parts::autosave(std::string_view spared) {
  if (!saves || stepper->is_stopped() || !saves->wants_autosave(stepper->tick())) return;
  saves->autosave(save_with_label(*stepper), stepper->tick(), std::string(spared));
}

void Session::autosave() { parts_->autosave(); }

bool Session::draft_autosave() {
  if (saves() == nullptr || is_stopped() || !saves()->wants_autosave(tick())) return false;
  saves()->draft_autosave(save_with_label(stepper()));
  return true;
}

void Session::Parts::load_slot(std::string_view name) {
  if (!saves) throw Error("not-allowed", {}, "this world has no save slots");
  const bool was_stopped = stepper->is_stopped();
  try {
    const SaveData save = saves->read(name);
    autosave(name);
    load(GamePtr(stepper->world().authored_game()), save);
  } catch (const Error& error) {
    if (stepper->is_stopped() == was_stopped) saves->note_failed_load(error, stepper->tick());
    throw;
  }
}

void Session::load_slot(std::string_view name) {
  parts_->load_slot(name);
  parts_->serve(false);
}

std::string Session::Parts::choose_slot(std::string_view slot) {
  if (slot_prefix.empty()) return std::string(slot);
  const std::string own = slot_prefix + std::string(slot);
  saves->refresh();
  const SaveStatus status = saves->status();
  const auto is_own = [&](const Value& save) { return save["slot"].as_text() == own; };
  return std::ranges::any_of(status.saves->items(), is_own) ? own : std::string(slot);
}

void Session::Parts::begin_new_game() {
  autosave();
  const World& world = stepper->world();
  restart(world.authored_game(), next_seed ? next_seed() : world.state.seed);
  if (saves) saves->note_new_game();
}

void Session::begin_new_game() {
  parts_->begin_new_game();
  parts_->serve(false);
}

// It is not recorded, since no kit runs it. A recording goes on from the state that it leads to.
std::optional<CommandResult> Session::Parts::recover_by(Command& command) {
  Diagnostics faults;
  const Declaration* verb = check_command(stepper->world().game.project, command, faults);
  if (verb == nullptr || verb->kit != host_id || command.from_player) return std::nullopt;
  if (verb->name == "get_saves" && saves) {
    saves->refresh();
    return CommandResult{*saves->status().saves};
  }
  if (verb->name == "new_game") {
    begin_new_game();
  } else if (verb->name == "load_game" && saves) {
    const Value& slot = command.args["slot"];
    load_slot(choose_slot(slot.is_text() ? slot.as_text() : "quick"));
  } else {
    return std::nullopt;
  }
  return CommandResult();
}

}  // namespace kithost
