// The interpreter's lists, text and logic.

#include "interpreter.hpp"

namespace kits::game_engine {

Value Interpreter::apply(const Expression& expression) {
  using Op = Expression::Op;
  const auto operand = [&](std::size_t index) { return evaluate(expression.operands[index]); };
  if (expression.op == Op::range) return make_range(expression);
  const Value first = operand(0);
  switch (expression.op) {
    case Op::index:
      return follow_keys(item_of(expression.operands[0], item_at(first, operand(1))),
                         expression.reference);
    case Op::compare: {
      const Value second = operand(1);
      watchdog.charge(second.size() / 4);
      return compare(world_, expression.comparison, first, second);
    }
    case Op::both: return is_truthy(first) && is_truthy(operand(1));
    case Op::either: return is_truthy(first) || is_truthy(operand(1));
    case Op::negation: return !is_truthy(first);
    case Op::choice: return operand(is_truthy(first) ? 1 : 2);
    case Op::lerp: {
      const Value span = calculate(world_, Op::subtract, operand(1), first);
      return calculate(world_, Op::add, first, calculate(world_, Op::multiply, span, operand(2)));
    }
    default: break;
  }
  if (is_wordy(first)) {
    const auto begins_character = [](char byte) { return (byte & 0xC0) != 0x80; };
    return std::int64_t{std::ranges::count_if(text_of(world_, first), begins_character)};
  }
  if (first.is_list() || first.is_map() || first.is_null())
    return static_cast<std::int64_t>(first.size());
  throw Fault{refusals::bad_value, kh::format("{:?} has no length", show(world_, first, &world_))};
}

Value Interpreter::item_at(const Value& whole, const Value& index) {
  if (whole.is_null()) return {};
  const Node node = world_.node(whole);
  if (node.is_map()) return node[show(world_, index, &world_)];
  if (!node.is_list())
    throw Fault{refusals::bad_value,
                kh::format("{:?} is not a list", show(world_, whole, &world_))};
  const std::int64_t number = calculate(world_, Expression::Op::floor, index, {}).as_integer();
  if (number >= 0 && number < static_cast<std::int64_t>(node.size()))
    return node.at(static_cast<std::size_t>(number));
  throw Fault{refusals::bad_value,
              kh::format("this list has {} items, counted from 0, and so no item {}", node.size(),
                         show(world_, index))};
}

Value Interpreter::join(const Value& left, const Value& right) {
  constexpr std::size_t most_bytes = 65536;
  const auto text = [&](const Value& value) {
    return value.is_null() ? "" : show(world_, value, &world_);
  };
  const std::string whole = text(left) + text(right);
  watchdog.charge_value(whole);
  if (whole.size() <= most_bytes) return world_.keep(whole);
  throw past_limit(kh::format("joined text may have {} bytes", most_bytes));
}

Value Interpreter::make_range(const Expression& expression) {
  constexpr std::int64_t most_items = 65536;
  const auto bound = [&](const Expression& source) {
    return calculate(world_, Expression::Op::floor, evaluate(source), {});
  };
  const Value first = expression.operands.size() == 2 ? bound(expression.operands[0]) : Value(0);
  const Value count =
      calculate(world_, Expression::Op::subtract, bound(expression.operands.back()), first);
  if (count.as_real() > most_items)
    throw past_limit(kh::format("a range may have {} items", most_items));
  std::vector<Value> items;
  items.reserve(static_cast<std::size_t>(std::max<std::int64_t>(count.as_integer(), 0)));
  for (std::int64_t step = 0; step < count.as_integer(); ++step)
    items.push_back(calculate(world_, Expression::Op::add, first, step));
  charge(items.size());
  return world_.make_list(items);
}

void Interpreter::charge(std::size_t items) {
  constexpr std::size_t most_items = 2'000'000;
  watchdog.charge(items);
  copied_ += items;
  if (copied_ <= most_items) return;
  throw past_limit(kh::format("one rule may make or copy {} items of lists", most_items));
}

void Interpreter::charge_copy(const Value& value, std::size_t depth) {
  constexpr std::size_t deepest = 100;
  if (!value.is_list() && !value.is_map()) return;
  if (depth == deepest) throw past_limit(kh::format("lists may be nested {} deep", deepest));
  const Node node = world_.node(value);
  charge(node.size());
  for (std::size_t index = 0; index < node.size(); ++index) charge_copy(node.at(index), depth + 1);
}

Value Interpreter::hold(const Expression& expression) {
  using Op = Expression::Op;
  const Value value = evaluate(expression);
  const bool is_local = expression.op == Op::read && expression.reference.is_whole_local();
  if (is_local || expression.op == Op::list || expression.op == Op::range) return value;
  charge_copy(value);
  watchdog.charge(value.as_text().size() / budget::value_bytes_per_step);
  return lasting(world_, value);
}

Value Interpreter::item_of(const Expression& list, const Value& item) const {
  const bool is_found = list.op == Expression::Op::read && list.reference.is_whole_local() &&
                        std::ranges::count(frame_->scope.found_lists, list.reference.slot) != 0;
  return is_found && item.is_integer() && world_.alive(item.as_entity()) ? Value(item.as_entity())
                                                                         : item;
}

Value Interpreter::floor_items(const Value& list) {
  const Node given = world_.node(list);
  std::vector<Value> items;
  items.reserve(given.size());
  for (std::size_t index = 0; index < given.size(); ++index) {
    const Value item = given.at(index);
    const bool is_number = item.is_number() || item.is_null();
    items.push_back(is_number ? calculate(world_, Expression::Op::floor, item, {}) : item);
  }
  return world_.make_list(items);
}

}  // namespace kits::game_engine
