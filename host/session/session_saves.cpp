// The driver's part in saving and loading: turning its world into a save, and back.

#include <algorithm>
#include <ranges>

#include "runtime/bus/commands.hpp"
#include "session/stepper.hpp"
#include "saves/writer.hpp"

namespace kithost {
namespace {

std::string_view shorten_label(std::string_view label) {
  constexpr std::size_t most_bytes = 200;
  std::size_t size = std::min(label.size(), most_bytes);
  const auto continues_character = [](char byte) { return (byte & 0xC0) == 0x80; };
  while (size > 0 && size < label.size() && continues_character(label[size])) --size;
  return label.substr(0, size);
}

/// Not through the driver, which would record the query. The last kit with an answer wins.
std::string ask_for_label(World& world) {
  for (const LoadedKit& kit : std::views::reverse(world.game.kits)) {
    const Value& name = kit.manifest->source["saveLabel"];
    if (!name.is_text()) continue;
    const Declaration& query =
        *world.game.catalog().find(KH_KIND_VERB, kit.manifest->id, name.as_text());
    world.runtime.crash_context().advance();
    const CommandResult result =
        run_guarded(world, [&] { return run_command(world, query, {.args = Value::map()}); });
    world.runtime.arena.reset();
    if (!result.value.as_text().empty()) return std::string(result.value.as_text());
  }
  return {};
}

}  // namespace

SaveKeeper& Session::Driver::require_saves() const {
  if (!saves) throw Error("not-allowed", {}, "this world has no save slots");
  return *saves;
}

SaveData Session::Driver::save_with_label(std::string label) {
  if (label.empty()) label = ask_for_label(running());
  return write_save(world->game, whole().state, world->names, shorten_label(label));
}

void Session::Driver::save_slot(std::string_view slot, std::string label) {
  require_saves().write(slot, save_with_label(std::move(label)), world->state.tick);
}

void Session::Driver::autosave(std::string_view spared) {
  if (!saves || world->runtime.is_stopped() || !saves->wants_autosave(world->state.tick)) return;
  saves->autosave(save_with_label({}), world->state.tick, std::string(spared));
}

void Session::Driver::load_slot(std::string_view name) {
  SaveKeeper& keeper = require_saves();
  const bool was_stopped = world->runtime.is_stopped();
  try {
    const SaveData save = keeper.read(name);
    autosave(name);
    load(GamePtr(world->authored_game()), save, "load");
  } catch (const Error& error) {
    if (world->runtime.is_stopped() == was_stopped)
      keeper.note_failed_load(error, world->state.tick);
    throw;
  }
}

void Session::Driver::begin_new_game() {
  autosave();
  begin_again(world->authored_game(), next_seed_ ? next_seed_() : world->state.seed);
  if (saves) saves->note_new_game();
}

std::string Session::Driver::choose_slot(std::string_view slot) {
  if (slot_prefix_.empty()) return std::string(slot);
  const std::string own = slot_prefix_ + std::string(slot);
  saves->refresh();
  const SaveStatus status = saves->status();
  const auto is_own = [&](const Value& save) { return save["slot"].as_text() == own; };
  return std::ranges::any_of(status.saves->items(), is_own) ? own : std::string(slot);
}

// Whether a slot can be written or read is no fact of the world, so a failure reaches only the
// user, through the keeper.
void Session::Driver::serve_slot_requests() {
  for (const World::SlotRequest& request : std::exchange(world->slot_requests, {})) {
    if (!saves) break;
    try {
      if (request.is_save) {
        save_slot(slot_prefix_ + request.slot, request.label);
      } else {
        load_slot(choose_slot(request.slot));
      }
    } catch (const Error& error) {
      if (world->runtime.is_stopped()) throw;
      if (request.is_save) saves->note_failed_save(error, world->state.tick);
    }
  }
}

// It is not recorded, since no kit runs it. A recording goes on from the state that it leads to.
bool Session::Driver::recover_by(Command& command) {
  Diagnostics faults;
  const Declaration* verb = check_command(world->game.project, command, faults);
  if (verb == nullptr || verb->kit != host_id || command.from_player) return false;
  if (verb->name == "new_game") {
    begin_new_game();
  } else if (verb->name == "load_game" && saves) {
    const Value& slot = command.args["slot"];
    load_slot(choose_slot(slot.is_text() ? slot.as_text() : "quick"));
  } else {
    return false;
  }
  return true;
}

}  // namespace kithost
