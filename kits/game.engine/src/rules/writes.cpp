// Runs `set_state` and `add_state`.

#include "interpreter.hpp"

namespace kits::game_engine {

void write_one(const kh::World& world, const Write& write, std::uint32_t flags) {
  const kh::Api& api = world.api();
  const kh_status status =
      api.paths->set(api.context, write.path.id, write.self.handle(), &write.value.raw(), flags);
  if (status == KH_MISUSE) {
    throw Fault{refusals::bad_value,
                kh::format("cannot set {}: {}", write.text, reason_for_misuse(world))};
  }
  if (!api.check(status))
    throw Fault{refusals::no_such_path, kh::format("there is no {:?}", write.text)};
}

void write_all(const kh::World& world, std::vector<Write>& writes) {
  for (std::size_t index = 0; index < writes.size() && writes.size() > 1; ++index) {
    Write& write = writes[index];
    write_one(world, write, KH_SET_TRIAL);
    for (const Write& other : writes) {
      if (&other == &write || write.text.empty() || !lies_under(other.text, write.text)) continue;
      throw Fault{refusals::bad_value,
                  kh::format("{} is inside {}, which is set too", other.text, write.text)};
    }
    // It may lie in what an earlier write is about to replace.
    write.value = lasting(world, write.value);
  }
  for (const Write& write : writes) write_one(world, write, 0);
}

kh::Result<> try_writes(const kh::World& world, std::vector<Write>& writes) {
  try {
    write_all(world, writes);
    return {};
  } catch (const Fault& fault) {
    return kh::refuse(fault.code, fault.message);
  }
}

// One value that is at hand needs no list of writes. If the host objects, `assign_each` says why.
void Interpreter::assign(const Action& action) {
  if (action.is_plain_set && watchdog.payer() == 0) {
    const auto& [target, source] = action.assignments.front();
    const kh::Api& api = world_.api();
    frame_->cells = nullptr;
    if (api.paths->set(api.context, target.path.id, 0, &at_hand(source)->raw(), 0) == KH_OK) return;
  }
  assign_each(action);
}

// Every value is worked out before any is set, since the keys of a map have no order.
[[gnu::noinline]] void Interpreter::assign_each(const Action& action) {
  const Entity owner = action.target ? evaluate(*action.target).as_entity() : frame_->self;
  writes_.clear();
  for (const auto& [target, source] : action.assignments) {
    const bool is_own = target.own_field != 0;
    Write& write = writes_.emplace_back(is_own ? Write{target.tails.front(), owner, {}, target.text}
                                               : target_of(target, owner));
    write.value = evaluate(source);
    if (action.kind == Action::Kind::add) {
      const Value old = is_own ? read(target) : world_.value_at(write.path, write.self);
      write.value = calculate(world_, Expression::Op::add, old, write.value);
    }
    watchdog.charge_value(write.value);
  }
  if (watchdog.payer() != 0 && watchdog.is_halted()) return;
  if (action.may_move) neighbours_.forget();
  if (frame_->cells != nullptr && store_in_cells(action)) return;
  frame_->cells = nullptr;
  writes_.size() == 1 ? write_one(world_, writes_.front()) : write_all(world_, writes_);
}

bool Interpreter::store_in_cells(const Action& action) {
  for (std::size_t index = 0; index < writes_.size(); ++index) {
    const std::uint32_t field = action.assignments[index].target.own_field;
    if (!fits_cell(*cell_of(field), writable_[field], writes_[index].value)) return false;
  }
  for (std::size_t index = 0; index < writes_.size(); ++index)
    store_cell(*cell_of(action.assignments[index].target.own_field), writes_[index].value);
  return true;
}

}  // namespace kits::game_engine
