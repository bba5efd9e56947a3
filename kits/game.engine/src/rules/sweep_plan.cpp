// Finds the rules that can be swept, and turns each into steps.

#include <algorithm>
#include <limits>

#include "sweep.hpp"

namespace kits::game_engine {
namespace {

using Step = Sweep::Step;

class SweepPlanner {
 public:
  SweepPlanner(const kh::Game& game, const TypedPaths& typed) : game_(game), typed_(typed) {
    sweep_.terms = {{Instance::Meta::id, Instance::Field::archetype::index, KH_TERM_READ},
                    {Instance::Meta::id, Instance::Field::tags::index, KH_TERM_READ}};
    sweep_.types = {KH_TYPE_NAME, KH_TYPE_LIST};
  }

  std::shared_ptr<const Sweep> plan(const Condition& guard, const Action& action) {
    sweep_.condition = condition(guard);
    for (const Assignment& each : action.assignments) store(each, action.kind == Action::Kind::add);
    return is_possible_ ? std::make_shared<const Sweep>(std::move(sweep_)) : nullptr;
  }

 private:
  struct Operand {
    std::uint32_t step = 0;
    bool is_bool = false;
  };

  void require(bool holds) { is_possible_ = is_possible_ && holds; }

  std::uint32_t add(const Step& step) {
    constexpr std::size_t most_steps = 256;
    require(sweep_.steps.size() < most_steps);
    sweep_.steps.push_back(step);
    return static_cast<std::uint32_t>(sweep_.steps.size() - 1);
  }

  [[nodiscard]] TypedPaths::Found field_of(const Reference& reference) const {
    if (reference.root != Reference::Root::self) return {};
    std::string path;
    for (const std::string& key : reference.keys) path.append(path.empty() ? "" : ".").append(key);
    const TypedPaths::Found found = typed_.find(path);
    return found.rest.empty() ? found : TypedPaths::Found();
  }

  std::uint32_t term(const TypedPaths::Found& found, std::uint32_t access) {
    sweep_.terms.push_back({found.component->id(), found.component->index_of(*found.field),
                            access | KH_TERM_OPTIONAL});
    sweep_.types.push_back(found.field->type);
    constexpr std::size_t most_terms = 64;
    require(sweep_.terms.size() <= most_terms);
    return static_cast<std::uint32_t>(sweep_.terms.size() - 1);
  }

  Operand column(const Reference& reference) {
    const TypedPaths::Found found = field_of(reference);
    require(found.field != nullptr && found.field->type <= KH_TYPE_F64);
    if (!is_possible_) return {};
    return {add({.kind = Step::Kind::column, .left = term(found, KH_TERM_READ)}),
            found.field->type == KH_TYPE_BOOL};
  }

  /// Whether the sweep cannot change it: a field of the event, a variable or a kit's state.
  [[nodiscard]] bool is_fixed(const Reference& reference) const {
    if (reference.is_whole_local()) return true;
    if (reference.root != Reference::Root::path || reference.owner) return false;
    // A variable may hold an entity, through which the path goes on to a swept field.
    for (std::string_view rest = reference.text; rest.find('.') != std::string_view::npos;) {
      rest.remove_prefix(rest.find('.') + 1);
      if (typed_.find(rest).field != nullptr) return false;
    }
    return true;
  }

  Operand value(const Expression& source) {
    using Op = Expression::Op;
    if (source.op == Op::constant && source.constant.is_bool())
      return {add({.constant = source.constant.as_bool() ? 1.0 : 0.0}), true};
    if (source.op == Op::constant || (source.op == Op::read && is_fixed(source.reference))) {
      require(source.op == Op::read || source.constant.is_number());
      return {add({.source = &source}), false};
    }
    if (source.op == Op::read) return column(source.reference);
    require(source.op != Op::list && source.op != Op::map && source.op != Op::remainder &&
            source.op <= Op::round);
    if (!is_possible_) return {};
    std::uint32_t result = number(value(source.operands[0]));
    if (source.operands.size() == 1) {
      require(source.op == Op::negate || source.op >= Op::abs);
      return {calculate(source.op, result, result), false};
    }
    for (std::size_t index = 1; index < source.operands.size(); ++index) {
      const Op op = source.op != Op::clamp ? source.op : index == 1 ? Op::max : Op::min;
      result = calculate(op, result, number(value(source.operands[index])));
    }
    return {result, false};
  }

  std::uint32_t number(Operand operand) {
    require(!operand.is_bool);
    return operand.step;
  }

  std::uint32_t calculate(Expression::Op op, std::uint32_t left, std::uint32_t right) {
    return add({.kind = Step::Kind::calculate, .left = left, .right = right, .op = op});
  }

  std::uint32_t test(const Expression& subject, const Test& test) {
    const bool is_equality = test.comparison <= Comparison::ne;
    const TypedPaths::Found found =
        subject.op == Expression::Op::read ? field_of(subject.reference) : TypedPaths::Found();
    if (found.field != nullptr && found.field->type == KH_TYPE_NAME) {
      const std::string_view text = test.operand.constant.as_text();
      require(is_equality && test.operand.op == Expression::Op::constant && !text.empty());
      return add({.kind = Step::Kind::name,
                  .left = term(found, KH_TERM_READ),
                  .comparison = test.comparison,
                  .name = name_for(text)});
    }
    const Operand left = value(subject);
    const Operand right = value(test.operand);
    require(test.comparison != Comparison::in && left.is_bool == right.is_bool &&
            (is_equality || !left.is_bool));
    return add({.kind = Step::Kind::compare,
                .left = left.step,
                .right = right.step,
                .comparison = test.comparison});
  }

  std::uint32_t joined(Step::Kind kind, const std::vector<std::uint32_t>& parts) {
    if (parts.empty()) return add({.constant = kind == Step::Kind::all ? 1.0 : 0.0});
    std::uint32_t result = parts.front();
    for (std::size_t index = 1; index < parts.size(); ++index)
      result = add({.kind = kind, .left = result, .right = parts[index]});
    return result;
  }

  std::uint32_t condition(const Condition& source) {
    using Kind = Condition::Kind;
    require(source.kind != Kind::call);
    if (source.kind == Kind::value && source.tests.empty()) {
      const Operand operand = value(source.value);
      require(operand.is_bool);
      return operand.step;
    }
    std::vector<std::uint32_t> parts;
    parts.reserve(source.tests.size() + source.parts.size());
    for (const Test& each : source.tests) parts.push_back(test(source.value, each));
    for (const Condition& each : source.parts) parts.push_back(condition(each));
    const std::uint32_t result =
        joined(source.kind == Kind::any ? Step::Kind::any : Step::Kind::all, parts);
    return source.kind == Kind::negation ? add({.kind = Step::Kind::negation, .left = result})
                                         : result;
  }

  void store(const Assignment& assignment, bool adds) {
    const TypedPaths::Found found = field_of(assignment.target);
    require(found.field != nullptr && found.field->type <= KH_TYPE_F64);
    Operand result = value(assignment.value);
    if (!is_possible_) return;
    if (adds)
      result = {calculate(Expression::Op::add, number(column(assignment.target)), number(result))};
    const kh_type type = found.field->type;
    require(result.is_bool == (type == KH_TYPE_BOOL));
    const std::uint32_t written = term(found, KH_TERM_WRITE);
    for (const Sweep::Store& other : sweep_.stores) {
      require(sweep_.terms[other.term].component != sweep_.terms[written].component ||
              sweep_.terms[other.term].field != sweep_.terms[written].field);
    }
    auto [least, most] = range_of(type);
    const Node spec = found.component->manifest(game_)["fields"][name_of(*found.field)];
    if (spec["minimum"].is_number()) least = std::max(least, spec["minimum"].as_real());
    if (spec["maximum"].is_number()) most = std::min(most, spec["maximum"].as_real());
    sweep_.stores.push_back({written, result.step, least, most, assignment.target.tails.front()});
  }

  static std::pair<double, double> range_of(kh_type type) {
    switch (type) {
      case KH_TYPE_BOOL: return {0, 1};
      case KH_TYPE_U8: return {0, std::numeric_limits<std::uint8_t>::max()};
      case KH_TYPE_U16: return {0, std::numeric_limits<std::uint16_t>::max()};
      case KH_TYPE_U32: return {0, std::numeric_limits<std::uint32_t>::max()};
      case KH_TYPE_I32: return {-0x1p31, 0x1p31 - 1};
      case KH_TYPE_I64: return {-0x1p51, 0x1p51};  // As far as a sweep can test for a fraction.
      default: return {-0x1p53, 0x1p53};
    }
  }

  const kh::Game& game_;
  const TypedPaths& typed_;
  Sweep sweep_;
  bool is_possible_ = true;
};

}  // namespace

std::shared_ptr<const Sweep> plan_sweep(const kh::Game& game, const TypedPaths& typed,
                                        const Rule& rule) {
  const Selectors& on = rule.scope.on;
  if (on.empty() || !std::ranges::all_of(on, &Selector::is_by_mark) || rule.is_once ||
      rule.then.size() != 1 || !rule.otherwise.empty()) {
    return nullptr;
  }
  const Action& action = rule.then.front();
  const bool assigns = action.kind == Action::Kind::set || action.kind == Action::Kind::add;
  return assigns && !action.target ? SweepPlanner(game, typed).plan(rule.condition, action)
                                   : nullptr;
}

}  // namespace kits::game_engine
