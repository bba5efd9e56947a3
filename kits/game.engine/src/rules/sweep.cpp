#include "sweep.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "decimal.hpp"
#include "interpreter.hpp"

namespace kits::game_engine {
namespace {

/// Below this a double holds every whole number, and so agrees with the interpreter's integers.
constexpr double exact_limit = 0x1p53;

double truth(bool holds) { return holds ? 1.0 : 0.0; }

template <class Function>
void fill(double* __restrict to, std::size_t count, Function function) {
  for (std::size_t row = 0; row < count; ++row) to[row] = function(row);
}

/// Sets the marks of the rows for which `is_fine` fails.
template <class IsFine>
void mark_unless(double* __restrict marks, std::size_t count, IsFine is_fine) {
  for (std::size_t row = 0; row < count; ++row) marks[row] += truth(!is_fine(row));
}

template <class Visit>
void with_cells(kh_type type, void* column, Visit visit) {
  switch (type) {
    case KH_TYPE_BOOL:
    case KH_TYPE_U8: return visit(static_cast<std::uint8_t*>(column));
    case KH_TYPE_U16: return visit(static_cast<std::uint16_t*>(column));
    case KH_TYPE_I32: return visit(static_cast<std::int32_t*>(column));
    case KH_TYPE_U32: return visit(static_cast<std::uint32_t*>(column));
    case KH_TYPE_I64: return visit(static_cast<std::int64_t*>(column));
    case KH_TYPE_F32: return visit(static_cast<float*>(column));
    default: return visit(static_cast<double*>(column));
  }
}

// Adding zero makes -0 into 0, as the interpreter's whole numbers do.
void calculate_all(Expression::Op op, double* to, const double* a, const double* b,
                   std::size_t count) {
  using Op = Expression::Op;
  const auto with = [&](auto function) {
    fill(to, count, [=](std::size_t row) { return function(a[row], b[row]) + 0.0; });
  };
  switch (op) {
    case Op::negate: return with([](double x, double) { return -x; });
    case Op::add: return with([](double x, double y) { return add_decimals(x, y); });
    case Op::subtract: return with([](double x, double y) { return add_decimals(x, -y); });
    case Op::multiply: return with([](double x, double y) { return multiply_decimals(x, y); });
    case Op::divide: return with([](double x, double y) { return divide_decimals(x, y); });
    case Op::min: return with([](double x, double y) { return std::min(x, y); });
    case Op::max: return with([](double x, double y) { return std::max(x, y); });
    case Op::abs: return with([](double x, double) { return std::abs(x); });
    case Op::floor: return with([](double x, double) { return std::floor(x); });
    case Op::ceil: return with([](double x, double) { return std::ceil(x); });
    default: return with([](double x, double) { return std::round(x); });
  }
}

void compare_all(Comparison comparison, double* to, const double* a, const double* b,
                 std::size_t count) {
  const auto with = [&](auto holds) {
    fill(to, count, [=](std::size_t row) { return truth(holds(a[row], b[row])); });
  };
  switch (comparison) {
    case Comparison::eq: return with(std::equal_to());
    case Comparison::ne: return with(std::not_equal_to());
    case Comparison::lt: return with(std::less());
    case Comparison::lte: return with(std::less_equal());
    case Comparison::gt: return with(std::greater());
    default: return with(std::greater_equal());
  }
}

}  // namespace

bool Sweeper::run(const kh::World& world, Interpreter& interpreter, const Rule& rule,
                  std::vector<Entity>& left_over) {
  const Sweep& sweep = *rule.sweep;
  const kh::Api& api = world.api();
  const auto is_watched = [&](const Sweep::Store& store) {
    return api.check(api.paths->is_watched(api.context, store.path.id));
  };
  if (std::ranges::any_of(sweep.stores, is_watched) || !fix_values(interpreter, sweep))
    return false;

  auto visit = [&](const kh_run& run) {
    for (std::size_t first = 0; first < run.count; first += block)
      run_block(rule, run, first, std::min(block, kh::to_size(run.count - first)), left_over);
  };
  const kh_visitor trampoline = [](void* user, const kh_run* run) noexcept -> kh_status {
    (*static_cast<decltype(visit)*>(user))(*run);
    return KH_OK;
  };
  const std::uint64_t include =
      rule.scope.is_everywhere ? KH_INCLUDE_PAUSED | KH_INCLUDE_DORMANT : 0;
  const kh_query query{sizeof(kh_query), sweep.terms.data(), sweep.terms.size(), include, 0};
  api.check(api.queries->each(api.context, &query, trampoline, &visit));
  return true;
}

bool Sweeper::fix_values(Interpreter& interpreter, const Sweep& sweep) {
  if (results_.size() < sweep.steps.size()) results_.resize(sweep.steps.size());
  for (std::size_t index = 0; index < sweep.steps.size(); ++index) {
    const Sweep::Step& step = sweep.steps[index];
    if (step.kind != Sweep::Step::Kind::fixed) continue;
    const Value value = step.source != nullptr ? interpreter.evaluate(*step.source) : step.constant;
    if (!value.is_number() || !(std::abs(value.as_real()) < exact_limit)) return false;
    results_[index].fill(value.as_real());
  }
  return true;
}

bool Sweeper::select(const Selectors& on, const kh_run& run, std::size_t first, std::size_t count) {
  const Name* archetypes = static_cast<const Name*>(run.columns[0]) + first;
  const auto* tags = static_cast<const kh::List<Name>*>(run.columns[1]) + first;
  if (on.size() == 1 && on.front().kind == Selector::Kind::archetype) {
    const Name wanted = on.front().value;
    fill(selected_.data(), count,
         [=](std::size_t row) { return truth(archetypes[row] == wanted); });
  } else {
    fill(selected_.data(), count, [&](std::size_t row) {
      return truth(std::ranges::any_of(
          on, [&](const Selector& each) { return each.marks(archetypes[row], tags[row]); }));
    });
  }
  return std::find(selected_.data(), selected_.data() + count, 1.0) != selected_.data() + count;
}

void Sweeper::take_step(const Sweep& sweep, std::size_t index, const kh_run& run, std::size_t first,
                        std::size_t count) {
  using Kind = Sweep::Step::Kind;
  const Sweep::Step& step = sweep.steps[index];
  double* to = results_[index].data();
  const auto mark_inexact = [&] {
    mark_unless(unusual_.data(), count,
                [=](std::size_t row) { return std::abs(to[row]) < exact_limit; });
  };
  if (step.kind == Kind::column) {
    const kh_type type = sweep.types[step.left];
    with_cells(type, run.columns[step.left], [&](const auto* cells) {
      fill(to, count, [=](std::size_t row) { return static_cast<double>(cells[first + row]); });
    });
    if (type >= KH_TYPE_I64) mark_inexact();
    return;
  }
  if (step.kind == Kind::name) {
    const Name* names = static_cast<const Name*>(run.columns[step.left]) + first;
    const bool wants_equal = step.comparison == Comparison::eq;
    return fill(to, count,
                [&](std::size_t row) { return truth((names[row] == step.name) == wants_equal); });
  }
  const double* a = results_[step.left].data();
  const double* b = results_[step.right].data();
  switch (step.kind) {
    case Kind::calculate: calculate_all(step.op, to, a, b, count); return mark_inexact();
    case Kind::compare: return compare_all(step.comparison, to, a, b, count);
    case Kind::all: return fill(to, count, [=](std::size_t row) { return a[row] * b[row]; });
    case Kind::any:
      return fill(to, count, [=](std::size_t row) { return std::max(a[row], b[row]); });
    case Kind::negation: return fill(to, count, [=](std::size_t row) { return 1 - a[row]; });
    default: return;
  }
}

void Sweeper::run_block(const Rule& rule, const kh_run& run, std::size_t first, std::size_t count,
                        std::vector<Entity>& left_over) {
  const Sweep& sweep = *rule.sweep;
  if (!select(rule.scope.on, run, first, count)) return;
  const auto leave = [&](std::size_t row) {
    if (selected_[row] != 0) left_over.emplace_back(run.entities[first + row]);
    selected_[row] = 0;
  };
  if (std::count(run.columns, run.columns + sweep.terms.size(), nullptr) != 0) {
    for (std::size_t row = 0; row < count; ++row) leave(row);
    return;
  }

  std::fill_n(unusual_.data(), count, 0.0);
  for (std::size_t index = 0; index < sweep.steps.size(); ++index)
    take_step(sweep, index, run, first, count);
  const double* holds = results_[sweep.condition].data();
  for (const Sweep::Store& store : sweep.stores) {
    const double* values = results_[store.step].data();
    const double least = store.minimum;
    const double most = store.maximum;
    const bool may_have_fraction = sweep.types[store.term] >= KH_TYPE_F32;
    // Adding and taking away this rounds to a whole number, or else the value is left over.
    const double rounder = may_have_fraction ? 0.0 : 0x1.8p52;
    double* __restrict unusual = unusual_.data();
    for (std::size_t row = 0; row < count; ++row) {
      const double fitted = (std::min(std::max(values[row], least), most) + rounder) - rounder;
      unusual[row] += holds[row] * truth(fitted != values[row]);
    }
  }
  std::uint64_t any_unusual = 0;
  for (std::size_t row = 0; row < count; ++row)
    any_unusual |= std::bit_cast<std::uint64_t>(unusual_[row]);
  for (std::size_t row = 0; row < count && any_unusual != 0; ++row) {
    if (unusual_[row] != 0) leave(row);
  }

  std::array<std::uint8_t, block> rows;
  std::size_t chosen = 0;
  for (std::size_t row = 0; row < count; ++row) {
    rows[chosen] = static_cast<std::uint8_t>(row);
    chosen += static_cast<std::size_t>(static_cast<int>(holds[row] * selected_[row]));
  }
  for (const Sweep::Store& store : sweep.stores) {
    const double* values = results_[store.step].data();
    with_cells(sweep.types[store.term], run.columns[store.term], [&]<class Cell>(Cell* cells) {
      for (const std::uint8_t row : std::span(rows.data(), chosen))
        cells[first + row] = static_cast<Cell>(values[row]);
    });
  }
}

}  // namespace kits::game_engine
