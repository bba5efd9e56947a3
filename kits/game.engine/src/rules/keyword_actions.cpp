// Runs the actions that keywords.cpp compiles, and loops over lists.

#include <cmath>

#include "interpreter.hpp"

namespace kits::game_engine {

// Every value is worked out before any is set, as in `set_state`.
void Interpreter::let(const Action& action) {
  writes_.clear();
  for (const Assignment& each : action.assignments) writes_.push_back({.value = hold(each.value)});
  for (std::size_t index = 0; index < writes_.size(); ++index)
    (*frame_)[action.assignments[index].target.slot] = writes_[index].value;
}

bool Interpreter::attempt(const Action& action) {
  ++attempts_;
  const bool has_worked = run(action.then);
  --attempts_;
  if (action.slot) (*frame_)[*action.slot] = has_worked ? Value() : Value(stop.code);
  return has_worked || run(action.otherwise);
}

bool Interpreter::for_each_item(const Action& action) {
  constexpr std::size_t most_items = 1'000'000;
  const Node list = world_.node(hold(*action.operand));
  if (!list.is_list() && !list.is_null())
    throw Fault{refusals::bad_value, kh::format("{:?} is not a list", show(world_, list, &world_))};
  items_ += list.size();
  if (items_ > most_items) {
    throw past_limit(kh::format("one rule's loops may come to {} items", most_items));
  }
  watchdog.charge(list.size());
  Frame& frame = *frame_;
  if (!action.slot) frame.cells = nullptr;
  const Entity self = frame.self;
  for (std::size_t index = 0; index < list.size() && !action.slot; ++index) {
    if (list.at(index).is_integer() && list.at(index).as_entity() >= kh::world_entity) continue;
    throw Fault{refusals::bad_value, "these items are not entities, so give them a name with `as`"};
  }
  bool went_on = true;
  for (std::size_t index = 0; went_on && !frame.returned && index < list.size(); ++index) {
    const Value item = list.at(index);
    const bool is_entity = item.is_integer() && world_.alive(item.as_entity());
    if (action.slot) {
      frame[*action.slot] = item_of(*action.operand, item);
    } else if (is_entity) {
      frame.self = item.as_entity();
    } else {
      continue;
    }
    went_on = !watchdog.is_halted() && (!holds(action.condition) || run(action.then));
  }
  frame.self = self;
  return went_on;
}

void Interpreter::search(const Action& action) {
  const Entity centre = action.target ? evaluate(*action.target).as_entity() : frame_->self;
  const std::optional<Transform> at = world_.find<Transform>(centre);
  if (!at) {
    throw Fault{world_.alive(centre) ? refusals::bad_value : refusals::no_such_path,
                kh::format("this searches round {}, which has no position; name another with `of`",
                           show(world_, centre, &world_))};
  }
  const double radius =
      action.operand
          ? calculate(world_, Expression::Op::max, evaluate(*action.operand), 0).as_real()
          : HUGE_VAL;
  std::vector<Neighbours::Found>& found =
      neighbours_.find(world_, action.selectors, centre, *at, radius);
  watchdog.charge(neighbours_.scanned() / budget::scanned_per_step + found.size() / 8);
  Value& result = (*frame_)[*action.slot];
  if (action.kind == Action::Kind::nearest) {
    result = found.empty() ? Value() : Value(std::ranges::min(found).entity);
    return;
  }
  std::ranges::sort(found);
  std::vector<Value> entities;
  entities.reserve(found.size());
  for (const Neighbours::Found& each : found) entities.emplace_back(each.entity);
  charge(entities.size());
  result = world_.make_list(entities);
}

}  // namespace kits::game_engine
