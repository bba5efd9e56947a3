// The interpreter's values and conditions.

#include <algorithm>

#include "interpreter.hpp"

namespace kits::game_engine {
namespace {

/// Text has no keys, so a path goes on through the entity that it names.
Value entity_or_itself(const kh::World& world, const Value& value) {
  const Entity named = is_wordy(value) ? world.entity(text_of(world, value)) : Entity();
  return named ? Value(named) : value;
}

Value child_of(const kh::World& world, const Value& parent, const std::string& key) {
  const Node node = world.node(parent);
  if (!node.is_list()) return node[key];
  const bool is_index = key.size() < 10 && key.find_first_not_of("0123456789") == std::string::npos;
  return is_index ? node.at(std::stoul(key)) : Node();
}

}  // namespace

Entity Interpreter::actor_of(Entity given) const {
  if (given) return given;
  const Node player = world_.value_at(content_.player);
  return player.is_entity() ? player.as_entity() : Entity();
}

Value Interpreter::read(const Reference& reference) {
  Value value;
  switch (reference.root) {
    case Reference::Root::path: return world_.value_at(reference.path);
    case Reference::Root::self:
      if (const kh_cell* cell = cell_of(reference.own_field); cell != nullptr && cell->type != 0)
        return load_cell(*cell);
      if (reference.tails.empty()) return frame_->self;
      return world_.value_at(reference.tails.front(), frame_->self);
    case Reference::Root::actor: value = actor_of(frame_->actor); break;
    case Reference::Root::local: value = (*frame_)[reference.slot]; break;
  }
  return reference.keys.empty() ? value : follow_keys(value, reference);
}

Value Interpreter::follow_keys(Value value, const Reference& reference) {
  for (std::size_t index = 0; index < reference.keys.size(); ++index) {
    value = entity_or_itself(world_, value);
    if (is_handle(value)) return world_.value_at(reference.tails[index], value.as_entity());
    value = child_of(world_, value, reference.keys[index]);
  }
  return value;
}

Write Interpreter::target_of(const Reference& reference, Entity self) {
  if (reference.root == Reference::Root::path) {
    // Without its entity the path would make a variable.
    if (!reference.owner || world_.value_at(*reference.owner).is_entity()) {
      return {reference.path, {}, {}, reference.text};
    }
  } else {
    Value value = reference.root == Reference::Root::self    ? Value(self)
                  : reference.root == Reference::Root::actor ? Value(actor_of(frame_->actor))
                                                             : (*frame_)[reference.slot];
    for (std::size_t index = 0; index < reference.keys.size(); ++index) {
      value = entity_or_itself(world_, value);
      if (is_handle(value)) return {reference.tails[index], value.as_entity(), {}, reference.text};
      value = child_of(world_, value, reference.keys[index]);
    }
  }
  throw Fault{refusals::no_such_path,
              kh::format("the entity of {:?} is not there", reference.text)};
}

Value Interpreter::evaluate(const Expression& expression) {
  using Op = Expression::Op;
  const std::vector<Expression>& operands = expression.operands;
  switch (expression.op) {
    case Op::constant: return expression.constant;
    case Op::read: return read(expression.reference);
    case Op::list:
    case Op::map: return build(expression);
    default: break;
  }
  if (expression.op >= Op::lerp) return apply(expression);
  Value result = evaluate(operands[0]);
  if (operands.size() == 1) return calculate(world_, expression.op, result, {});
  for (std::size_t index = 1; index < operands.size(); ++index) {
    const Op op = expression.op != Op::clamp ? expression.op : index == 1 ? Op::max : Op::min;
    const Value next = evaluate(operands[index]);
    const bool is_text = op == Op::add && (is_wordy(result) || is_wordy(next));
    result = is_text ? join(result, next) : calculate(world_, op, result, next);
  }
  return result;
}

Value Interpreter::build(const Expression& expression) {
  std::vector<Value> items;
  items.reserve(expression.operands.size());
  for (const Expression& operand : expression.operands)
    charge_copy(items.emplace_back(evaluate(operand)));
  for (const Value& item : items) watchdog.charge_value(item);
  if (watchdog.is_halted()) return {};
  const kh::Api& api = world_.api();
  const auto* raw = reinterpret_cast<const kh_value*>(items.data());
  kh_value made{};
  const kh_status status =
      expression.op == Expression::Op::list
          ? api.values->make_list(api.context, raw, items.size(), &made)
          : api.values->make_map(api.context,
                                 reinterpret_cast<const kh_str*>(expression.keys.data()), raw,
                                 items.size(), &made);
  if (status == KH_MISUSE) throw past_limit(reason_for_misuse(world_));
  api.check(status);
  return Value(made);
}

bool Interpreter::passes(const std::vector<Test>& tests, const Value& value) {
  return std::ranges::all_of(tests, [&](const Test& test) {
    const Value operand = evaluate(test.operand);
    watchdog.charge(operand.size() / 4);
    return compare(world_, test.comparison, value, operand);
  });
}

bool Interpreter::judge(const Condition& condition, Account* account) {
  const auto part_holds = [&](const Condition& part) { return judge(part, account); };
  switch (condition.kind) {
    case Condition::Kind::all: return std::ranges::all_of(condition.parts, part_holds);
    case Condition::Kind::negation: {
      const bool inner = std::ranges::all_of(condition.parts, part_holds);
      if (account != nullptr) account->text = kh::format("not: {}", account->text);
      return !inner;
    }
    case Condition::Kind::any: {
      std::string failures;
      for (const Condition& part : condition.parts) {
        if (part_holds(part)) return true;
        if (account != nullptr) failures.append(failures.empty() ? "" : "; ").append(account->text);
      }
      if (account != nullptr)
        *account = {condition.source,
                    failures.empty() ? "false" : kh::format("none of: {}", failures)};
      return false;
    }
    default: try { return holds_leaf(condition, account);
      } catch (const Fault& fault) {
        warn(condition.source, fault);
        if (account != nullptr) *account = {condition.source, fault.message};
        return false;
      }
  }
}

bool Interpreter::holds_in_range(const Condition& condition) {
  const Reference& reference = condition.value.reference;
  const auto is_in_range = [&](const Value& value) {
    return value.is_number() ? lies_in(value.as_real(), *condition.range)
                             : judge(condition, nullptr);
  };
  if (reference.root != Reference::Root::path) return is_in_range(read(reference));
  const kh::Api& api = world_.api();
  kh_value found{};
  api.check(api.paths->get(api.context, reference.path.id, 0, &found));
  return is_in_range(Value(found));
}

bool Interpreter::holds_leaf(const Condition& condition, Account* account) {
  const bool is_call = condition.kind == Condition::Kind::call;
  Value value = is_call ? Value() : evaluate(condition.value);
  const bool is_refused = is_call && !invoke(condition.call, &value);
  const bool result =
      !is_refused && (condition.tests.empty() ? is_truthy(value) : passes(condition.tests, value));
  if (account == nullptr) return result;

  const Watchdog::Pause pause(watchdog);
  const Node& source = condition.source;
  std::string text = show(world_, is_call || source.is_text() ? source : source["var"]);
  text += is_refused ? kh::format(" was refused: {}", stop.message)
                     : kh::format(" is {}", show(world_, value, &world_));
  for (const Argument& argument : condition.call.computed) {
    text.append(", with ").append(argument.field->name()).append(" ");
    text += show(world_, evaluate(argument.value), &world_);
  }
  for (const Test& test : condition.tests) {
    text.append(&test == condition.tests.data() ? ", wanted " : " and ");
    text.append(comparison_names.at(static_cast<std::size_t>(test.comparison))).append(" ");
    text += show(world_, evaluate(test.operand), &world_);
  }
  *account = {source, std::move(text)};
  return result;
}

bool Interpreter::decide(const Condition& condition, const std::string& subject) {
  if (condition.parts.empty() || !world_.is_explaining()) return holds(condition);
  Account account;
  if (judge(condition, &account)) return true;
  world_.explain(account.where,
                 kh::format("{}a condition failed: {}",
                            subject.empty() ? "" : kh::format("{}: ", subject), account.text));
  return false;
}

// Once for each place, since a rule may meet its fault on every tick.
void Interpreter::warn(const Node& where, const Fault& fault) {
  if (fault.is_past_limit && watchdog.blame(fault.message)) return;
  if (warned_.insert(where.raw().node).second)
    world_.warning(where, codes::rule_failed, fault.message);
}

std::optional<Value> Interpreter::look_up(std::string_view path, const kh::Call& caller) {
  const Words parts = split_path(path);
  const bool is_of_event = parts.size() > 1 && parts[0] == "event";
  const Words none;
  const Words& locals = frame_ != nullptr ? frame_->scope.locals : none;
  const auto local = std::ranges::find(locals, is_of_event ? "event." + parts[1] : parts[0]);
  Value value;
  std::size_t next = is_of_event ? 2 : 1;
  if (local != locals.end()) {
    value = (*frame_)[static_cast<std::size_t>(local - locals.begin())];
  } else if (parts[0] == "self" || parts[0] == "actor") {
    value = parts[0] == "self" ? caller.self : actor_of(caller.actor);
  } else {
    const auto whole = try_path(world_, path);
    const Node found = whole ? world_.value_at(*whole) : Node();
    if (!found.is_null()) return found;
    if (parts.size() > 1) return std::nullopt;
    value = caller.self;
    next = 0;
  }
  std::size_t used = 0;
  for (std::size_t index = 0; index < parts.size(); used += parts[index++].size() + 1) {
    if (index < next) continue;
    if (is_handle(value)) {
      const auto tail = try_path(world_, "self." + std::string(path.substr(used)));
      value = tail ? world_.value_at(*tail, value.as_entity()) : Node();
      break;
    }
    value = child_of(world_, value, parts[index]);
  }
  return value.is_null() ? std::nullopt : std::optional(value);
}

}  // namespace kits::game_engine
