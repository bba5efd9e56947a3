#include <array>
#include <optional>

#include "runner.hpp"

namespace kits::behavior {
namespace {

// The types are spelt out because g++ 12 may put an array of deduced type in writable memory.
constexpr std::array<const char*, 9> watched_fields{"archetype",
                                                    "tags",
                                                    "instance.archetype",
                                                    "instance.tags",
                                                    "game.engine.instance.archetype",
                                                    "game.engine.instance.tags",
                                                    "machines",
                                                    "behavior.machines",
                                                    "states"};
/// The first field of each is the entity.
constexpr std::array<kh_id, 5> watched_events{
    host::EntitySpawned::Meta::id, game_engine::Teleported::Meta::id,
    game_engine::InstanceRemoved::Meta::id, MachinesRemoved::Meta::id,
    MachinesAwakeRemoved::Meta::id};

}  // namespace

class Behavior final : public Kit<Library> {
 public:
  // Whatever could part an entity's machines from its content is heard and mended at once, so that
  // `reconcile` finds nothing to do after a load. A game with no machine pays for none of this.
  void setup() override {
    runner_.emplace(world, shared());
    if (shared().machines.empty()) return;
    const kh::Api& api = world.api();
    for (const char* field : watched_fields) {
      world.watch(field);
    }
    for (const kh_id event : watched_events) {
      api.check(api.events->listen(api.context, event, match_each, this));
    }
  }

  void restored() override { runner_.emplace(world, shared()); }

  // Entry actions wait for the next tick, when every kit is whole and watchers can see them.
  void reconcile() override {
    if (!shared().machines.empty()) roster().match_all();
  }

  void poll() {
    if (shared().needs_ticks) runner_->poll();
  }

  void on(const calendar::TimeTick& tick) {
    if (shared().needs_times) runner_->keep_time(tick.tickInDay);
  }

  void on(const calendar::DayEnd& /*day*/) {
    if (shared().needs_times) runner_->keep_time(std::nullopt);
  }

  void on(const host::PathChange& change) {
    const auto is_changed = [&](const char* field) { return change.path.is(field); };
    if (!shared().machines.empty() && std::ranges::any_of(watched_fields, is_changed)) {
      match(change.entity);
    }
  }

  kh::Result<> triggers_fire(const TriggersFire& event, const kh::Call& call) {
    if (call.origin == kh::Origin::tool) {
      return kh::refuse(refusals::not_allowed, "only the engine knows when a trigger is met");
    }
    runner_->fire(event);
    return {};
  }

  kh::Result<kh::Name> get_machine_state(const GetMachineState& args, const kh::Call& call) const {
    const auto subject = find_subject({shared().find(args.machine)}, args.target, call.self);
    if (subject.refused()) return subject.refusal();
    return roster().find(*subject)->state;
  }

  kh::Result<bool> in_state(const InState& args, const kh::Call& call) const {
    const auto subject = subject_of(args, call);
    if (subject.refused()) return subject.refusal();
    return roster().find(*subject)->state == args.state;
  }

  kh::Result<> set_machine_state(const SetMachineState& args, const kh::Call& call) {
    const auto subject = subject_of(args, call);
    if (subject.refused()) return subject.refusal();
    return runner_->force(*subject, args.state, call.actor);
  }

 private:
  static kh_status match_each(void* self, kh_context* /*context*/, const kh_list* batch) noexcept {
    auto& kit = *static_cast<Behavior*>(self);
    return kit.world.api().guard([&] {
      for (const kh::Entity entity : kh::List<kh::Entity>(*batch)) kit.match(entity);
    });
  }

  [[nodiscard]] const Roster& roster() const { return runner_->roster(); }

  void match(kh::Entity entity) {
    for (const Subject& subject : roster().match(entity)) {
      if (world.alive(entity) && !roster().is_frozen(subject)) runner_->enter(subject);
    }
  }

  template <class Args>
  [[nodiscard]] kh::Result<Subject> subject_of(const Args& args, const kh::Call& call) const {
    if (const Machine* named = shared().find(args.machine)) {
      if (named->state(args.state) != nullptr) return find_subject({named}, args.target, call.self);
      return kh::refuse(refusals::no_such_state,
                        world.unknown("state", args.state, named->state_names()));
    }
    const auto owners = shared().owners.find(args.state);
    if (owners != shared().owners.end())
      return find_subject(owners->second, args.target, call.self);
    std::vector<kh::Name> known;
    known.reserve(shared().owners.size());
    for (const auto& [state, machines] : shared().owners) known.push_back(state);
    return kh::refuse(refusals::no_such_state, world.unknown("state", args.state, known));
  }

  /// The one of these machines that the target runs; with no target, that self or anyone does.
  [[nodiscard]] kh::Result<Subject> find_subject(const std::vector<const Machine*>& machines,
                                                 kh::Entity target, kh::Entity self) const {
    std::vector<Subject> found;
    const auto consider = [&](const Subject& subject) {
      if (roster().find(subject)) found.push_back(subject);
    };
    for (const Machine* machine : machines) consider({target ? target : self, machine});
    if (found.empty() && !target) {
      for (const Machine* machine : machines) {
        for (const kh::Entity entity : roster().audience(*machine)) consider({entity, machine});
      }
    }
    if (found.size() == 1) return found.front();
    if (found.empty()) {
      return kh::refuse(
          refusals::not_running,
          (target ? kh::format("{} does not run ", roster().describe(target)) : "nothing runs ") +
              world.text(machines.front()->id));
    }
    return kh::refuse(refusals::ambiguous,
                      kh::format("this could mean {} or {}; say which with `machine` and `target`",
                                 roster().describe(found[0]), roster().describe(found[1])));
  }

  std::optional<Runner> runner_;
};

}  // namespace kits::behavior

KITHOST_KIT(kits::behavior::Behavior)
