#include <algorithm>
#include <array>
#include <cmath>

#include "scheme.hpp"

namespace kits::input {
namespace {

using Held = ControlsHeldItem;
using Tilt = ControlsAxesItem;

/// The most for a delta axis in a tick, and for the pointer's position.
constexpr double farthest = 1e6;

double within(const Axis& axis, double value) {
  const double most = axis.is_delta ? farthest : 1;
  return std::clamp(value, -most, most);
}

/// Where the pointer was, in each of the forms that events and rules take. All are empty if
/// nowhere.
struct Pointer {
  Pointer(const kh::World& world, const Held& held) {
    std::vector<Value> exact;
    std::vector<Value> whole;
    if (held.pointed) exact = {held.x, held.y};
    for (const Value& each : exact) {
      const double at = std::isnan(each.as_real()) ? 0 : each.as_real();
      tile.push_back(static_cast<std::int32_t>(std::floor(std::clamp(at, -farthest, farthest))));
      whole.emplace_back(tile.back());
    }
    locals = {world.make_list(whole), world.make_list(exact)};
  }

  std::vector<std::int32_t> tile;
  std::array<Value, 2> locals;
};

}  // namespace

class Input final : public Kit<Scheme> {
 public:
  void restored() override { is_acting_ = false; }

  kh::Result<> send_input(const SendInput& args, const kh::Call& call) {
    if (auto checked = check(args); checked.refused()) return checked;
    const bool is_playing = plays(call.actor);
    for (const auto& [name, value] : world.node(args.axes).members()) {
      move_axis(*shared().axis(name.as_name()), value.as_real(), call, is_playing);
    }

    Held input{
        .sender = call.sender, .actor = call.actor, .down = true, .pointed = !args.at.empty()};
    if (input.pointed) {
      input.x = std::clamp(args.at[0], -farthest, farthest);
      input.y = std::clamp(args.at[1], -farthest, farthest);
    }
    // All are decided before any runs, so that of two on one key the first cannot enable the
    // second.
    std::vector<Held> presses;
    for (const Name name : args.pressed) {
      const Action& action = *shared().action(name);
      input.action = name;
      input.wait = action.repeat_delay;
      if (is_down(input) || std::ranges::count(presses, name, &Held::action) != 0) continue;
      if (counts(action, input, is_playing)) presses.push_back(input);
    }
    for (const Held& each : presses) press(each);
    for (const Name name : args.released) {
      input.action = name;
      release(input);
    }
    return {};
  }

  [[nodiscard]] kh::Result<bool> is_held(const IsHeld& args, const kh::Call& call) const {
    const Action* action = shared().action(args.action);
    if (action == nullptr) return no_such_action(args.action);
    return holds(*action, call.actor, args.sender);
  }

  [[nodiscard]] kh::Result<double> get_axis(const GetAxis& args, const kh::Call& call) const {
    const Axis* axis = shared().axis(args.axis);
    if (axis == nullptr) return no_such_axis(args.axis);
    return value_of(*axis, call.actor, args.sender);
  }

  [[nodiscard]] bool inputs_held(const InputsHeld& args, const kh::Call& call) const {
    const Action* action = shared().action(args.action);
    return action != nullptr && holds(*action, args.actor ? args.actor : call.actor, {});
  }

  [[nodiscard]] double inputs_axis(const InputsAxis& args, const kh::Call& call) const {
    const Axis* axis = shared().axis(args.axis);
    return axis != nullptr ? value_of(*axis, args.actor ? args.actor : call.actor, {}) : 0;
  }

  [[nodiscard]] kh::Replied get_controls() const {
    return world.reply<GetControls>(describe_controls(world, shared()));
  }

  void on(const host::SenderLeft& left) {
    const auto is_theirs = [&](const auto& each) {
      return !left.sender || each.sender == left.sender;
    };
    for (Held each : hands().held) {
      each.pointed = false;
      if (is_theirs(each)) release(each);
    }
    Hands now = hands();
    for (const Tilt& each : now.axes) {
      const Axis* axis = shared().axis(each.axis);
      if (!is_theirs(each) || axis == nullptr || axis->is_delta) continue;
      world.emit(AxisChange{each.axis, each.actor, each.sender, 0});
    }
    std::erase_if(now.held, is_theirs);
    std::erase_if(now.axes, is_theirs);
    keep(now);
  }

  void repeat_actions() {
    Hands& now = read_hands(spare_hands_);
    if (now.held.empty()) return;
    due_.clear();
    for (auto each = now.held.begin(); each != now.held.end(); ++each) {
      const Action* action = shared().action(each->action);
      // The press itself ran just before its first tick.
      if (action == nullptr || action->repeat_every == 0 || !each->down || !each->counted) continue;
      const bool is_overruled = std::any_of(each + 1, now.held.end(), [&](const Held& later) {
        const Action* other = shared().action(later.action);
        return action->group && other != nullptr && other->group == action->group &&
               later.sender == each->sender;
      });
      if (is_overruled || --each->wait > 0) continue;
      each->wait = action->repeat_every;
      due_.push_back(*each);
    }
    keep(now);
    for (const Held& each : due_) {
      const Action& action = *shared().action(each.action);
      if (counts(action, each, plays(each.actor))) fire(action, each, true);
    }
  }

  void settle_input() {
    if (!world.has<Controls>(kh::world_entity)) return;
    Hands& now = read_hands(spare_hands_);
    std::erase_if(now.held, [&](const Held& each) {
      return !each.down || shared().action(each.action) == nullptr;
    });
    for (Held& each : now.held) each.counted = true;
    std::erase_if(now.axes, [&](const Tilt& each) {
      const Axis* axis = shared().axis(each.axis);
      return axis == nullptr || axis->is_delta;
    });
    keep(now);
  }

 private:
  /// A copy of the world's `controls`, with lists that can be changed.
  struct Hands {
    std::vector<Held> held;
    std::vector<Tilt> axes;
  };

  [[nodiscard]] Controls controls() const {
    return world.find<Controls>(kh::world_entity).value_or(Controls{});
  }

  Hands& read_hands(Hands& into) const {
    const Controls now = controls();
    into.held.assign(now.held.begin(), now.held.end());
    into.axes.assign(now.axes.begin(), now.axes.end());
    return into;
  }

  [[nodiscard]] Hands hands() const {
    Hands copy;
    read_hands(copy);
    return copy;
  }

  void keep(const Hands& hands) const {
    if (hands.held.empty() && hands.axes.empty()) {
      world.remove<Controls>(kh::world_entity);
    } else if (world.has<Controls>(kh::world_entity)) {  // In place, where `add` would allocate.
      world.assign<Controls::Field::held>(kh::world_entity, hands.held);
      world.assign<Controls::Field::axes>(kh::world_entity, hands.axes);
    } else {
      world.add(kh::world_entity, Controls{hands.held, hands.axes});
    }
  }

  template <class Declared>
  [[nodiscard]] std::string unknown(const char* what, Name name, const Declared& declared) const {
    std::vector<Name> known;
    known.reserve(declared.size());
    for (const auto& each : declared) known.push_back(each.name);
    return world.unknown(what, name, known);
  }

  [[nodiscard]] kh::Refusal no_such_action(Name name) const {
    return kh::refuse(refusals::no_such_action, unknown("action", name, shared().actions));
  }

  [[nodiscard]] kh::Refusal no_such_axis(Name name) const {
    return kh::refuse(refusals::no_such_axis, unknown("axis", name, shared().axes));
  }

  [[nodiscard]] kh::Result<> check(const SendInput& args) const {
    if (is_acting_) return kh::refuse(refusals::too_deep, "an action cannot send input");
    for (const kh::List<Name>& list : {args.pressed, args.released}) {
      for (const Name name : list) {
        if (shared().action(name) == nullptr) return no_such_action(name);
      }
    }
    for (const auto& [name, value] : world.node(args.axes).members()) {
      if (shared().axis(name.as_name()) == nullptr) return no_such_axis(name.as_name());
      if (std::isfinite(value.as_real())) continue;
      return kh::refuse(refusals::bad_value, "an axis needs a finite number");
    }
    if (args.at.empty() ||
        (args.at.size() == 2 && std::isfinite(args.at[0]) && std::isfinite(args.at[1]))) {
      return {};
    }
    return kh::refuse(refusals::bad_value, "`at` must be [x, y]");
  }

  /// Whether the actor's level runs, with nothing in front of it.
  [[nodiscard]] bool plays(kh::Entity actor) const {
    if (shared().has_scenes) {
      const kh::Entity standing = world.alive(actor) ? actor : kh::world_entity;
      const kh::Entity level = *world.call(game_engine::SpaceSceneOf{.entity = standing});
      const auto info = level ? world.scene_info(level) : std::nullopt;
      if (!info || info->state != kh::SceneState::running) return false;
    }
    for (const kh::Entity scene : world.scene_stack()) {
      const auto info = world.scene_info(scene);
      if (info && info->visible && shared().time_stoppers.contains(info->id)) return false;
    }
    const auto is_covered = world.call(presentation::InModalPanel{}, {.actor = actor});
    return is_covered.refused() || !*is_covered;
  }

  template <class Entry>
  static bool belongs(const Entry& entry, kh::Entity actor, Name sender) {
    return sender ? entry.sender == sender : entry.actor == actor;
  }

  [[nodiscard]] bool holds(const Action& action, kh::Entity actor, Name sender) const {
    return std::ranges::any_of(controls().held, [&](const Held& each) {
      return each.action == action.name && belongs(each, actor, sender) &&
             (action.is_always || plays(each.actor));
    });
  }

  [[nodiscard]] double value_of(const Axis& axis, kh::Entity actor, Name sender) const {
    double sum = 0;
    for (const Tilt& each : controls().axes) {
      if (each.axis != axis.name || !belongs(each, actor, sender)) continue;
      if (axis.is_always || plays(each.actor)) sum += each.value;
    }
    return within(axis, sum);
  }

  // A continuous axis is followed even during a pause, since a view tells only of its changes.
  void move_axis(const Axis& axis, double sent, const kh::Call& call, bool is_playing) const {
    const bool is_live = is_playing || axis.is_always;
    if (axis.is_delta && !is_live) return;
    Hands now = hands();
    auto own = std::ranges::find_if(now.axes, [&](const Tilt& each) {
      return each.axis == axis.name && each.sender == call.sender;
    });
    if (own == now.axes.end()) own = now.axes.insert(own, {call.sender, call.actor, axis.name, 0});
    const double value = within(axis, sent);
    const double before = own->value;
    own->actor = call.actor;
    own->value = axis.is_delta ? within(axis, before + value) : value;
    if (own->value == before) return;
    if (own->value == 0) now.axes.erase(own);
    keep(now);
    if (is_live) world.emit(AxisChange{axis.name, call.actor, call.sender, value});
  }

  static auto same_as(const Held& input) {
    return [&](const Held& each) {
      return each.action == input.action && each.sender == input.sender;
    };
  }

  [[nodiscard]] bool is_down(const Held& input) const {
    const kh::List<Held> held = controls().held;
    const auto own = std::ranges::find_if(held, same_as(input));
    return own != held.end() && own->down;
  }

  [[nodiscard]] bool counts(const Action& action, const Held& input, bool is_playing) const {
    if (!is_playing && !action.is_always) return false;
    const Pointer pointer(world, input);
    if (action.conditions && !*world.call(game_engine::RulesTest{*action.conditions, input.actor,
                                                                 input.actor, pointer.locals})) {
      return false;
    }
    BeforeInputPress hook{input.action, input.actor, input.sender, pointer.tile};
    return world.ask(hook, {.actor = input.actor}).ok();
  }

  void press(const Held& input) {
    Hands now = hands();
    std::erase_if(now.held, same_as(input));
    now.held.push_back(input);
    keep(now);
    fire(*shared().action(input.action), input, false);
  }

  void fire(const Action& action, const Held& input, bool is_repeat) {
    const Pointer pointer(world, input);
    world.emit(InputPress{input.action, input.actor, input.sender, pointer.tile, is_repeat});
    run(action.on_press, input, pointer);
  }

  // What was pressed in play is released whatever has happened since.
  void release(const Held& input) {
    Hands now = hands();
    const auto own = std::ranges::find_if(now.held, same_as(input));
    if (own == now.held.end() || !std::exchange(own->down, false)) return;
    if (own->counted) now.held.erase(own);
    keep(now);
    const Action* action = shared().action(input.action);
    if (action == nullptr) return;
    const Pointer pointer(world, input);
    world.emit(InputRelease{input.action, input.actor, input.sender, pointer.tile});
    run(action->on_release, input, pointer);
  }

  void run(Code actions, const Held& input, const Pointer& pointer) {
    if (!actions || (input.actor && !world.alive(input.actor))) return;
    is_acting_ = true;
    world
        .call(game_engine::RulesRun{.code = *actions,
                                    .self = input.actor,
                                    .actor = input.actor,
                                    .with = pointer.locals,
                                    .asPlayer = true},
              {.origin = kh::Origin::player, .sender = input.sender})
        .value();
    is_acting_ = false;
  }

  bool is_acting_ = false;  ///< False between callbacks.
  // Spare memory for the systems.
  Hands spare_hands_;
  std::vector<Held> due_;
};

}  // namespace kits::input

KITHOST_KIT(kits::input::Input)
