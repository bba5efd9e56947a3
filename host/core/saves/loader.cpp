#include "saves/loader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kits/strings.hpp"
#include "kits/variants.hpp"
#include "saves/carry_over.hpp"
#include "saves/envelope.hpp"
#include "saves/placement.hpp"
#include "world/misuse.hpp"
#include "world/values.hpp"

namespace kithost {
namespace {

/// A kit that both the save and the game have.
struct Returning {
  Version version;
  SavedKit saved;
  Changes changes;
};

class Loader {
 public:
  Loader(Location where, const Saved& saved, World& world, Diagnostics& warnings)
      : where_(std::move(where)),
        saved_(saved),
        world_(world),
        game_(world.game),
        state_(world.state),
        warnings_(warnings) {}

  void load(const SavedHost& host) {
    check_game();
    sort_kits();
    throw_faults();

    state_.tick = host.tick;
    state_.seed = host.seed;
    state_.rate = host.rate;
    Placement placement(host, world_);
    for (auto& [index, kit] : kits_) give_components(index, kit, placement);
    placement.finish();
    for (auto& [index, kit] : kits_) {
      read_components(index, kit);
      read_own_state(index, kit);
      read_timers(index, kit);
      report_changes(index, kit);
    }
    throw_faults();
    wake_kits();
  }

 private:
  void throw_faults() const {
    if (faults_.has_errors()) throw Error(faults_);
  }

  void check_game() {
    const std::string_view id = saved_.game["id"].as_text();
    if (id == game_.project.id) return;
    faults_.error("wrong-game", where_,
                  fmt::format("this save is of the game {}, not of {}", quoted(id),
                              quoted(game_.project.id)));
  }

  void sort_kits() {
    for (const auto& [id, kit] : saved_.kits) {
      const std::string version = kit.version.to_string();
      const Manifest* today = game_.catalog().manifest(id);
      SavedKit parsed = SavedKit::parse(kit.section);
      if (today == nullptr) {
        state_.carried.push_back(
            std::make_shared<const CarriedKit>(CarriedKit{id, version, std::string(kit.section)}));
        if (kit.section.empty()) continue;
        warnings_.warning("absent-kit", where_,
                          fmt::format("this save has data of the kit {} {}, which the game lacks",
                                      quoted(id), version),
                          "it is kept in later saves, and works again when the kit returns");
      } else if (kit.version > today->version) {
        faults_.error(
            "newer-save", where_,
            fmt::format("this save was made with {} {}, which is newer than this game's {}", id,
                        version, today->version.to_string()),
            fmt::format("update the kit {} to {} or later", id, version));
      } else {
        world_.names.merge(parsed.names);
        kits_.emplace(game_.kit_index(id), Returning{kit.version, std::move(parsed), {}});
      }
    }
  }

  [[nodiscard]] const Declaration* component_for(std::uint32_t kit,
                                                 const SavedKit::Component& saved) const {
    return match_declaration(*game_.kits[kit].manifest, KH_KIND_COMPONENT, saved.name);
  }

  void give_components(std::uint32_t index, Returning& kit, Placement& placement) const {
    for (const SavedKit::Group& group : kit.saved.groups) {
      for (const SavedKit::Component& saved : group.components) {
        const Declaration* component = component_for(index, saved);
        if (component == nullptr) {
          kit.changes.dropped.insert(fmt::format("the component {}", saved.name));
        } else if (placement.give(group.entities, game_.catalog().index_of(*component)) != 0) {
          kit.changes.dropped.insert(
              fmt::format("{} where another component excludes it", saved.name));
        }
      }
    }
  }

  void read_components(std::uint32_t index, Returning& kit) {
    for (const SavedKit::Group& group : kit.saved.groups) {
      const bool is_together = lie_together(group.entities);
      for (const SavedKit::Component& saved : group.components) {
        const Declaration* declaration = component_for(index, saved);
        if (declaration == nullptr) continue;
        const std::uint32_t component = game_.catalog().index_of(*declaration);
        for (const FieldMatch& match :
             match_fields(saved.columns, *declaration->record, declaration->name, kit.changes)) {
          read_column(group.entities, component, match, is_together);
        }
      }
    }
  }

  /// Whether they are all alive and in consecutive rows, as they are unless the kits have changed.
  [[nodiscard]] bool lie_together(const Handles& entities) const {
    const Slot* first = entities.size() != 0 ? state_.store.find(entities[0]) : nullptr;
    if (first == nullptr) return false;
    const Table& table = state_.store.table(first->table);
    if (entities.size() > table.size() - first->row) return false;
    const kh_entity* rows = table.entities() + first->row;
    for (std::size_t i = 0; i < entities.size(); ++i) {
      if (rows[i] != entities[i]) return false;
    }
    return true;
  }

  void read_column(const Handles& entities, std::uint32_t component, const FieldMatch& match,
                   bool is_together) {
    const std::string_view bytes = match.saved->cells;
    for (std::size_t row = 0; row < entities.size(); ++row) {
      std::byte* cell = state_.store.cell(entities[row], component, match.index);
      if (cell == nullptr) continue;
      if (is_together && match.is_verbatim()) {
        std::memcpy(cell, bytes.data(), bytes.size());
        return;
      }
      kh_value borrowed;  // The largest cell.
      read_cell(match, row, &borrowed, scratch_);
      assign_cell(*match.field, cell, &borrowed, world_.names);
      scratch_.reset();
    }
  }

  Record read_whole(const SavedColumns& saved, const RecordType& type, const std::string& owner,
                    Changes& changes) {
    RecordBuffer borrowed;
    read_record(match_fields(saved, type, owner, changes), type, 0, borrowed.bytes, scratch_);
    return {type, borrowed.bytes, type.size(), world_.names};
  }

  void read_own_state(std::uint32_t index, Returning& kit) {
    const LoadedKit& today = game_.kits[index];
    KitState& own = state_.kits[index];
    if (today.state != nullptr) {
      own.record = read_whole(kit.saved.state, *today.state->record, "state", kit.changes);
    } else if (!kit.saved.state.empty()) {
      kit.changes.dropped.insert("its state");
    }
    own.streams = kit.saved.streams;
    const auto* payload = reinterpret_cast<const std::byte*>(kit.saved.payload.data());
    if (today.code.load != nullptr) {
      own.payload.assign(payload, payload + kit.saved.payload.size());
    } else if (!kit.saved.payload.empty()) {
      kit.changes.dropped.insert("what its `save` callback wrote");
    }
  }

  void read_timers(std::uint32_t index, Returning& kit) {
    state_.timers.of(index).issued = kit.saved.timers_issued;
    for (const SavedKit::Timer& timer : kit.saved.timers) {
      if (timer.owner != 0 && state_.store.find(timer.owner) == nullptr) continue;
      const Manifest* owner = game_.catalog().manifest(timer.event_kit);
      const Declaration* event = game_.catalog().find(KH_KIND_EVENT, timer.event_kit, timer.event);
      if (event == nullptr && owner != nullptr) {
        event = match_declaration(*owner, KH_KIND_EVENT, timer.event);
      }
      if (event == nullptr) {
        kit.changes.dropped.insert(fmt::format("timers for {}.{}", timer.event_kit, timer.event));
        continue;
      }
      state_.timers.add(index,
                        {timer.handle, game_.catalog().index_of(*event), timer.owner, timer.period,
                         timer.remaining, false,
                         read_whole(timer.payload, *event->record, event->name, kit.changes)},
                        state_.store, state_.tick);
    }
  }

  [[nodiscard]] bool migrates(std::uint32_t index, const Returning& kit) const {
    return kit.version < game_.kits[index].manifest->version &&
           game_.kits[index].code.migrate != nullptr;
  }

  void report_changes(std::uint32_t index, const Returning& kit) {
    const Manifest& today = *game_.kits[index].manifest;
    for (const auto& [kind, names] : kit.changes.references) {
      for (const kh_name name : names) {
        const std::string id = world_.names.text(name);
        if (name == 0 || game_.project.check_reference({kind, id, {}}, today, nullptr)) continue;
        warnings_.warning(
            "missing-content", where_,
            fmt::format("this save uses the {} {}, which the game no longer has", kind, quoted(id)),
            "what names it is kept, and works again when it returns");
      }
    }
    if (migrates(index, kit)) return;
    for (const std::string& change : kit.changes.retyped) {
      faults_.error(
          "needs-migration", where_, fmt::format("kit {}: {}", today.id, change),
          fmt::format(
              "give the kit a version above {} and a `migrate` callback, or the field a new name",
              kit.version.to_string()));
    }
    if (kit.changes.dropped.empty()) return;
    warnings_.warning(
        "dropped-data", where_,
        fmt::format("kit {} has no place for this saved data: {}", today.id,
                    fmt::join(kit.changes.dropped, "; ")),
        "a later save will lack it; if it was renamed, give the new one `renamedFrom`");
  }

  // Each kit is made whole before the next, which may call on it.
  void wake_kits() {
    world_.runtime.reports = &warnings_;
    world_.runtime.activity().tick = state_.tick;
    world_.set_up();
    for (std::uint32_t index = 1; index < game_.kits.size(); ++index) {
      const auto kit = kits_.find(index);
      if (kit == kits_.end()) {
        world_.start_kit(index);
      } else {
        world_.load_payload(index);
        if (migrates(index, kit->second)) migrate(index, kit->second);
      }
      world_.announce_restored(index);
    }
    world_.reconcile();
    world_.settle();
    world_.runtime.reports = nullptr;
  }

  void migrate(std::uint32_t index, const Returning& kit) {
    const std::string version = kit.version.to_string();
    const Value saved = describe_kit(
        kit.saved, [&](kh_entity entity) { return state_.store.find(entity) != nullptr; });
    const kh_migration migration{sizeof(kh_migration), to_str(version), lend(saved)};
    world_.runtime.run_stage(index, Stage::migrate, permit::writing, &kh_kit::migrate, &migration);
  }

  Location where_;
  const Saved& saved_;
  World& world_;
  const Game& game_;
  State& state_;
  Diagnostics& warnings_;
  Diagnostics faults_;
  std::map<std::uint32_t, Returning> kits_;  ///< By place in the game.
  Arena scratch_;
};

std::vector<kh_name> shown_scenes(const SavedHost& host) {
  std::vector<kh_name> shown;
  for (std::size_t index = 0; index < host.stack.size(); ++index) {
    const auto scene = std::ranges::find(host.scenes, host.stack[index], &SavedHost::Scene::entity);
    if (scene != host.scenes.end() && brings_config(scene->state, scene->visible)) {
      shown.push_back(hash_name(scene->id));
    }
  }
  return shown;
}

}  // namespace

LoadReport load_save(const SaveData& save, const GamePtr& authored,
                     const std::function<World&(GamePtr)>& make_world, Diagnostics& warnings) {
  try {
    const Location where = Location::of_path(save.name);
    const Saved saved = Saved::parse(save);
    const SavedHost host = SavedHost::parse(saved.host);
    const GamePtr edited = with_edits(authored, host.edits, where, warnings);
    Loader(where, saved, make_world(with_layers(edited, shown_scenes(host))), warnings).load(host);
    return {.is_changed = !warnings.empty()};
  } catch (const Damaged& damage) {
    report_damage(save, damage.what());
  } catch (const Misuse& contradiction) {
    report_damage(save, contradiction.what());
  }
}

}  // namespace kithost
