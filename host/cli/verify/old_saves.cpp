#include "old_saves.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "saves/outputs.hpp"

namespace kithost::cli::verify {
namespace {

constexpr std::uint64_t ticks_after_loading = 100;

bool is_blank(const Value& value) {
  if (value.is_list()) return value.items().empty();
  if (value.is_map()) return value.members().empty();
  return value.is_null() || value == false || value == 0 || value == 0.0 || value == "";
}

/// `declared` is null for a component that the kit no longer has.
bool has_set_field(const Value& fields, const Declaration* declared) {
  return std::ranges::any_of(fields.members(), [&](const Member& each) {
    const Field* field = declared != nullptr ? declared->record->find(each.key) : nullptr;
    return !is_blank(each.value) && (field == nullptr || each.value != field->default_value);
  });
}

/// Whether a kit's part of a save has more in it than zeros and defaults.
bool holds_something(const Value& data, const Catalog& catalog, const std::string& kit) {
  if (has_set_field(data["state"], catalog.find(KH_KIND_STATE, kit, "state"))) return true;
  for (const Member& component : data["components"].members()) {
    const Declaration* declared = catalog.find(KH_KIND_COMPONENT, kit, component.key);
    for (const Value& row : component.value.items()) {
      if (row["fields"].members().empty() || has_set_field(row["fields"], declared)) return true;
    }
  }
  return !data["payload"].is_null();
}

Value part_of_save(const SaveData& save, const std::string& kit) {
  const Value described = describe_save(save);
  return described["kits"][kit]["data"];
}

bool hold_the_same(const Value& left, const Value& right) {
  return left["state"] == right["state"] && left["components"] == right["components"] &&
         left["payload"] == right["payload"];
}

void require_nothing_dropped(const Diagnostics& notices, const std::string& kit) {
  for (const Diagnostic& notice : notices.all()) {
    if (notice.code == "dropped-data" && notice.message.starts_with("kit " + kit + " "))
      throw std::runtime_error(notice.message);
  }
}

void require_expected(Session& world, const Value& expected) {
  for (const Member& each : expected.members()) {
    const std::optional<Value> found = world.find(each.key);
    if (found && *found == each.value) continue;
    throw std::runtime_error(fmt::format("{} is {}, and should be {}", each.key,
                                         found ? abridged(to_json(*found)) : "missing",
                                         abridged(to_json(each.value))));
  }
}

}  // namespace

std::vector<OldSave> read_old_saves(const Manifest& kit) {
  const std::filesystem::path folder = kit.folder / "tests/saves";
  const FileSystemPtr files = disk_files();
  std::vector<OldSave> saves;
  for (const Storage::Entry& entry : make_folder_storage(folder)->list()) {
    const std::filesystem::path file = folder / entry.name;
    if (file.extension() != ".save") continue;
    OldSave& save = saves.emplace_back(OldSave{SaveData::read(file), {}, {}});
    save.game_id = read_game_id(save.data.bytes);
    for (const auto& document : files->documents_named(folder, file.stem().string())) {
      Diagnostics faults;
      std::optional<Value> expected = files->read_document(document, faults);
      if (!expected) throw Error(faults);
      if (!expected->is_map()) {
        throw Error("wrong-type", expected->location, "this must be a map from paths to values",
                    "write what the loaded save must hold, as in `player.money: 12`");
      }
      save.expected = std::move(*expected);
    }
  }
  return saves;
}

Value load_old_save(Guarded& guarded, const Plan& plan, const OldSave& save) {
  const GamePtr game = guarded.keep(plan.game.open(guarded.crash_context));
  Run loaded(guarded, "loading " + save.data.name, game, plan.seed, save.data);
  Session& world = loaded.world();
  require_nothing_dropped(world.take_notices(), plan.kit);
  require_expected(world, save.expected);

  // An author who says what the save must hold knows better than this guess.
  const Catalog& catalog = world.project().catalog;
  const Value before = part_of_save(save.data, plan.kit);
  if (save.expected.is_null() && holds_something(before, catalog, plan.kit)) {
    const Value after = part_of_save(world.save(), plan.kit);
    const Value fresh = part_of_save(Run(guarded, "", game, world.seed()).world().save(), plan.kit);
    loaded.begin("loading " + save.data.name);
    const bool has_begun_anew = hold_the_same(after, fresh) && !hold_the_same(before, fresh);
    if (has_begun_anew || !holds_something(after, catalog, plan.kit))
      throw std::runtime_error("none of the kit's saved data is left");
  }
  loaded.begin("playing on from " + save.data.name);
  world.step(ticks_after_loading);
  return counts_of(world, plan.kit);
}

}  // namespace kithost::cli::verify
