#include "documents/schema_budget.hpp"

#include <algorithm>
#include <set>

namespace kithost::documents {
namespace {

constexpr std::size_t free_steps = 2'000'000;
constexpr std::size_t most_steps_per_node = 1'000;
/// Enough for eight schemas at each level of the deepest document.
constexpr std::size_t deepest_recursion = 1'024;

template <typename Neighbours>
SchemaNodes closure_of(const SchemaNodes& starts, Budget& budget, Neighbours visit_neighbours) {
  SchemaNodes found;
  std::set<const SchemaNode*> seen;
  const auto add = [&](const SchemaNode* node) {
    budget.spend(1);
    if (seen.insert(node).second) found.push_back(node);
  };
  for (const SchemaNode* start : starts) add(start);
  for (std::size_t done = 0; done < found.size(); ++done) visit_neighbours(*found[done], add);
  return found;
}

}  // namespace

std::size_t weight_of(const Value& value) {
  std::size_t weight = 1 + value.as_text().size() / 64;
  for (const Value& entry : value.items()) weight += weight_of(entry);
  for (const Member& member : value.members()) {
    weight += member.key.size() / 64 + weight_of(member.value);
  }
  return weight;
}

Budget::Budget(const Schema::Compiled& schema, const Value& value)
    : allowed_(free_steps + std::uint64_t{weight_of(value)} *
                                std::min(16 + 8 * schema.nodes().size(), most_steps_per_node)) {}

void Budget::spend(std::uint64_t steps) {
  spent_ += steps;
  if (spent_ > allowed_) throw Overrun{std::to_string(allowed_) + " steps"};
}

Budget::Level::Level(Budget& budget) : budget_(budget) {
  budget.spend(1);
  if (budget.depth_ == deepest_recursion) {
    throw Overrun{std::to_string(deepest_recursion) + " nested schemas"};
  }
  ++budget.depth_;
}

SchemaNodes conjuncts_of(const SchemaNode& node, Budget& budget) {
  if (node.target == nullptr && node.all_of.empty()) return {&node};
  return closure_of({&node}, budget, [](const SchemaNode& from, const auto& add) {
    if (from.target != nullptr) add(from.target);
    for (const SchemaNode* part : from.all_of) add(part);
  });
}

SchemaNodes relatives_of(const SchemaNodes& nodes, Budget& budget) {
  return closure_of(nodes, budget, [](const SchemaNode& from, const auto& add) {
    for (const SchemaNode* next : from.in_place) add(next);
  });
}

}  // namespace kithost::documents
