#include "saves/loader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "manifest/strings.hpp"
#include "runtime/references.hpp"
#include "runtime/variants.hpp"
#include "saves/envelope.hpp"
#include "saves/migration_plan.hpp"
#include "saves/placement.hpp"
#include "saves/section_reader.hpp"
#include "store/misuse.hpp"
#include "store/values.hpp"

namespace kithost {
namespace {

/// A kit that both the save and the game have.
struct Returning {
  Version version;
  SavedKit saved;
  std::optional<ParkedData> unplaced;
};

class Loader {
 public:
  Loader(const Saved& saved, World& world, Update& update)
      : saved_(saved),
        world_(world),
        game_(world.game),
        state_(world.state),
        update_(update),
        scope_(world, update) {}

  void load(const SavedHost& host) {
    sort_kits();
    throw_faults();

    state_.tick = host.tick;
    state_.seed = host.seed;
    state_.rate = host.rate;
    Placement placement(host, world_);
    for (const auto& [index, kit] : kits_) give_components(index, kit, placement);
    placement.finish();
    for (auto& [index, kit] : kits_) {
      kit.unplaced.emplace(
          SectionReader(world_, index, kit.saved, SectionReader::Role::own).read());
      if (!migrates(index, kit)) refuse_retyped_fields(index, kit);
    }
    throw_faults();
    read_parked_sections();
    wake_kits();
  }

 private:
  void throw_faults() const {
    if (faults_.has_errors()) throw Error(faults_);
  }

  void sort_kits() {
    for (const auto& [id, kit] : saved_.kits) {
      const Manifest* today = game_.catalog().manifest(id);
      SavedKit parsed = SavedKit::parse(kit.section);
      if (today == nullptr) {
        carry_absent_kit(id, kit);
      } else if (kit.version <= today->version || may_go_back(*today, kit)) {
        kits_.emplace(game_.kit_index(id), Returning{kit.version, std::move(parsed), {}});
      }
    }
  }

  void carry_absent_kit(const std::string& id, const Saved::Kit& kit) {
    const std::string version = kit.version.to_string();
    state_.carried.push_back(std::make_shared<const CarriedKit>(
        CarriedKit{id, version, std::string(kit.section), kit.is_one_way,
                   kit.renames_seen.value_or(saved_.migrations.renames.items().size())}));
    if (kit.section.empty()) return;
    update_.warnings.warning(
        "absent-kit", update_.where,
        fmt::format("this save has data of the kit {} {}, which the game lacks", quoted(id),
                    version),
        "it is kept in later saves, and works again when the kit returns");
    if (!kit.renames_seen) update_.tell_of_parking();
  }

  /// For a kit that is older than the save. Its data is safe when fields were only added.
  bool may_go_back(const Manifest& today, const Saved::Kit& kit) {
    if (kit.section.empty()) return true;
    const bool is_safe = !kit.is_one_way && kit.version.major == today.version.major;
    const std::string version = kit.version.to_string();
    (is_safe ? update_.warnings : faults_)
        .add({is_safe ? Severity::warning : Severity::error, "newer-save",
              fmt::format("this save was made with {} {}, which is newer than this game's {}",
                          today.id, version, today.version.to_string()),
              update_.where, fmt::format("update the kit {} to {} or later", today.id, version)});
    update_.is_changed = true;
    return is_safe;
  }

  // A component that another excludes is left for `SectionReader` to park.
  void give_components(std::uint32_t index, const Returning& kit, Placement& placement) const {
    for (const SavedKit::Group& group : kit.saved.groups) {
      for (const SavedKit::Component& saved : group.components) {
        if (const Declaration* component =
                match_declaration(*game_.kits[index].manifest, KH_KIND_COMPONENT, saved.name)) {
          placement.give(group.entities, game_.catalog().index_of(*component));
        }
      }
    }
  }

  [[nodiscard]] bool migrates(std::uint32_t index, const Returning& kit) const {
    return kit.version < game_.kits[index].manifest->version &&
           game_.kits[index].code.migrate != nullptr;
  }

  void refuse_retyped_fields(std::uint32_t index, const Returning& kit) {
    for (const std::string& change : kit.unplaced->retyped()) {
      faults_.error(
          "needs-migration", update_.where,
          fmt::format("kit {}: {}", game_.kits[index].id(), change),
          fmt::format(
              "give the kit a version above {} and a `migrate` callback, or the field a new name",
              kit.version.to_string()));
    }
  }

  void read_parked_sections() {
    for (const auto& [kit, section, is_whole] : saved_.parked_sections) {
      const SavedKit parsed = SavedKit::parse(section);
      if (game_.catalog().manifest(kit) == nullptr) {
        state_.parked_sections.push_back(std::make_shared<const ParkedSection>(
            ParkedSection{kit, std::string(section), is_whole}));
        continue;
      }
      using Role = SectionReader::Role;
      SectionReader(world_, game_.kit_index(kit), parsed,
                    is_whole ? Role::parked_whole : Role::parked_fields)
          .read()
          .park(kit, state_);
    }
  }

  // Each kit is made whole before the next, which may call on it.
  void wake_kits() {
    world_.runtime.reports = &update_.warnings;
    world_.runtime.crash_context().tick = state_.tick;
    world_.set_up();
    const auto older_sections = std::exchange(state_.parked_sections, {});
    for (std::uint32_t index = 1; index < game_.kits.size(); ++index) {
      const auto kit = kits_.find(index);
      if (kit == kits_.end()) {
        world_.start_kit(index);
      } else {
        world_.load_payload(index);
        if (migrates(index, kit->second)) migrate(index, kit->second);
        park_unplaced(index, *kit->second.unplaced);
        rename_references(world_, index, update_.renames_for(index));
      }
      world_.announce_restored(index);
    }
    std::ranges::copy(older_sections, std::back_inserter(state_.parked_sections));
    world_.reconcile(update_);
    warn_of_missing_content(world_);
    world_.settle();
    world_.runtime.reports = nullptr;
  }

  void migrate(std::uint32_t index, Returning& kit) {
    const std::string version = kit.version.to_string();
    Value saved = describe_kit(
        kit.saved, [&](kh_entity entity) { return state_.store.find(entity) != nullptr; });
    trace_reads(saved);
    const kh_migration migration{sizeof(kh_migration), to_str(version), lend(saved)};
    world_.runtime.run_stage(index, Stage::migrate, permit::writing, &kh_kit::migrate, &migration);
    for (const kh_entity entity : kit.unplaced->drop_what_was_read(saved))
      update_.migrated.emplace(entity, index);
    update_.is_changed = true;
  }

  void park_unplaced(std::uint32_t index, const ParkedData& unplaced) {
    const std::set<std::string> names = unplaced.names();
    if (names.empty()) return;
    unplaced.park(game_.kits[index].id(), state_);
    update_.warnings.warning("dropped-data", update_.where,
                             fmt::format("kit {} has no place for this saved data: {}",
                                         game_.kits[index].id(), fmt::join(names, "; ")),
                             "it is parked in the save until it has one; if it was renamed, give "
                             "the new one `renamedFrom`, or read it in `migrate`");
    update_.tell_of_parking();
  }

  const Saved& saved_;
  World& world_;
  const Game& game_;
  State& state_;
  Update& update_;
  UpdateScope scope_;
  Diagnostics faults_;
  std::map<std::uint32_t, Returning> kits_;  ///< By place in the game.
};

void check_game(const Saved& saved, const Project& project, Update& update) {
  const std::string_view id = saved.game["id"].as_text();
  if (id != project.id) {
    throw Error(
        "wrong-game", update.where,
        fmt::format("this save is of the game {}, not of {}", quoted(id), quoted(project.id)));
  }
  const std::optional<Version> version = Version::parse(saved.game["version"].as_text());
  if (!version || *version <= project.version) return;
  update.warnings.warning(
      "newer-save", update.where,
      fmt::format("this save was made with version {} of the game, and this is {}",
                  version->to_string(), project.version.to_string()),
      "what this version lacks is kept, and returns when the game is updated");
  update.tell_player("This save comes from a newer version of the game.");
}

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
    const Saved saved = Saved::parse(save);
    SavedHost host = SavedHost::parse(saved.host);
    Update update;
    update.where = Location::of_path(save.name);
    update.was_parked = saved.parked_entities;
    check_game(saved, authored->project, update);
    MigrationLog log = plan_migrations(saved, *authored, update);
    rename_in_host(host, authored->project, update);

    const GamePtr edited = with_edits(authored, host.edits, update.where, update.warnings);
    std::vector<GamePtr> none_recent;
    World& world = make_world(with_layers(edited, shown_scenes(host), none_recent));
    world.state.migrations = std::move(log);
    Loader(saved, world, update).load(host);
    warnings.append(update.warnings);
    return {update.is_changed, std::move(update.for_player)};
  } catch (const Damaged& damage) {
    report_damage(save, damage.what());
  } catch (const Misuse& contradiction) {
    report_damage(save, contradiction.what());
  } catch (const std::bad_alloc&) {
    report_no_memory(save.name);
  }
}

}  // namespace kithost
