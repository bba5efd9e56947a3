#include "documents/schema_defaults.hpp"

#include <algorithm>

#include "documents/limits.hpp"
#include "documents/schema_validator.hpp"

namespace kithost::documents {
namespace {

/// A branch that does not hold yet gives no defaults, but an empty `key:` may be all that it lacks.
enum class Reach : std::uint8_t { empties, empties_and_defaults };

class Filler {
 public:
  explicit Filler(Budget& budget) : budget_(budget) {}

  void fill(const SchemaNode& node, Value& value, Reach reach) {
    if (value.is_null()) make_empty(node, value);
    if (!value.is_map() && !value.is_list()) return;

    const Budget::Level level(budget_);
    const SchemaNodes parts = conjuncts_of(node, budget_);
    const std::size_t outer_count = enclosing_.size();
    enclosing_.insert(enclosing_.end(), parts.begin(), parts.end());
    for (const SchemaNode* part : parts) fill_children(*part, value, reach);
    if (value.is_map() && reach == Reach::empties_and_defaults) add_members(parts, value);
    // Last, so that a condition sees the defaults.
    for (const SchemaNode* part : parts) fill_branches(*part, value, reach);
    enclosing_.resize(outer_count);
  }

 private:
  static void make_empty(const SchemaNode& node, Value& value) {
    if (node.possible_types != types::map && node.possible_types != types::list) return;
    Value empty = node.possible_types == types::map ? Value::map() : Value::list();
    empty.location = value.location;
    value = std::move(empty);
  }

  void fill_children(const SchemaNode& node, Value& value, Reach reach) {
    budget_.spend(value.items().size() +
                  std::uint64_t{value.members().size()} * (1 + node.pattern_properties.size()));
    std::size_t index = 0;
    for (Value& entry : value.items()) {
      if (const SchemaNode* schema = node.schema_at(index++)) fill(*schema, entry, reach);
    }
    for (Member& member : value.members()) {
      for (const SchemaNode* schema : node.schemas_for(member.key)) {
        fill(*schema, member.value, reach);
      }
    }
  }

  /// A written default comes before a map that is made up, whichever part gives it.
  void add_members(const SchemaNodes& parts, Value& map) {
    for (const bool makes_maps : {false, true}) {
      for (const SchemaNode* part : parts) {
        if (!part->leads_to_default) continue;
        budget_.spend(part->properties.size());
        for (const Member* listed : (*part->source)["properties"].members_as_written()) {
          const SchemaNode& schema = *part->properties.at(listed->key);
          if (!schema.leads_to_default || map.find(listed->key) != nullptr) continue;
          if (makes_maps) {
            add_map(parts, listed->key, schema, map);
          } else {
            add_default(parts, *listed, schema, map);
          }
        }
      }
    }
  }

  void add_default(const SchemaNodes& parts, const Member& listed, const SchemaNode& schema,
                   Value& map) {
    const SchemaNodes own = conjuncts_of(schema, budget_);
    const auto giver = std::ranges::find_if(
        own, [](const SchemaNode* node) { return node->default_value != nullptr; });
    if (giver == own.end()) return;
    // A default that is filled by its own schema would otherwise gain a copy of itself for ever.
    const Value* written = (*giver)->default_value;
    if (std::ranges::find(open_defaults_, written) != open_defaults_.end()) return;

    count_added(weight_of(*written));
    Value value = *written;
    open_defaults_.push_back(written);
    fill_member(parts, listed.key, value);
    open_defaults_.pop_back();
    map.set(listed.key, std::move(value), listed.key_location);
  }

  void add_map(const SchemaNodes& parts, std::string_view key, const SchemaNode& schema,
               Value& map) {
    if (schema.possible_types != types::map) return;
    for (const SchemaNode* part : conjuncts_of(schema, budget_)) {
      const bool recurs =
          !part->properties.empty() && std::ranges::find(enclosing_, part) != enclosing_.end();
      if (recurs || !part->required.empty()) return;
    }
    count_added(1);
    Value value = Value::map();
    value.location = map.location;
    fill_member(parts, key, value);
    if (value.members().empty() || !holds(schema, value)) return;
    map.set(key, std::move(value), map.location);
  }

  void fill_member(const SchemaNodes& parts, std::string_view key, Value& value) {
    for (const SchemaNode* part : parts) {
      for (const SchemaNode* schema : part->schemas_for(key)) {
        fill(*schema, value, Reach::empties_and_defaults);
      }
    }
  }

  void fill_branches(const SchemaNode& node, Value& value, Reach reach) {
    if (node.condition != nullptr) {
      const auto* branch = holds(*node.condition, value) ? node.then_branch : node.else_branch;
      if (branch != nullptr) fill(*branch, value, reach);
    }
    for (const auto& [key, schema] : node.schema_dependencies) {
      if (value.find(key) != nullptr) fill(*schema, value, reach);
    }
    if (!node.any_of.empty()) fill_alternative(node.any_of, value, reach);
    if (!node.one_of.empty()) fill_alternative(node.one_of, value, reach);
  }

  void fill_alternative(const SchemaNodes& branches, Value& value, Reach reach) {
    const SchemaNode* chosen = nullptr;
    bool chosen_holds = false;
    {
      Validator judge(*branches.front(), {}, budget_, unheard_, nullptr);
      const auto holding = std::ranges::find_if(
          branches, [&](const SchemaNode* branch) { return judge.holds(*branch, value); });
      chosen_holds = holding != branches.end();
      chosen = chosen_holds ? *holding : judge.best_branch(branches, value);
    }
    if (chosen == nullptr) return;
    if (!chosen_holds) fill(*chosen, value, Reach::empties);
    if (reach == Reach::empties_and_defaults && (chosen_holds || holds(*chosen, value))) {
      fill(*chosen, value, reach);
    }
  }

  /// A validator remembers its verdicts, so none can outlive a change to the value.
  bool holds(const SchemaNode& node, const Value& value) {
    return Validator(node, {}, budget_, unheard_, nullptr).holds(node, value);
  }

  void count_added(std::size_t nodes) {
    added_ += nodes;
    if (added_ > limits::document_nodes) {
      throw Overrun{std::to_string(limits::document_nodes) + " nodes of defaults"};
    }
  }

  Budget& budget_;
  Diagnostics unheard_;
  SchemaNodes enclosing_;  ///< The schemas of the value being filled, and of those around it.
  std::vector<const Value*> open_defaults_;
  std::size_t added_ = 0;
};

}  // namespace

void fill_defaults(const SchemaNode& root, Value& value, Budget& budget) {
  Filler(budget).fill(root, value, Reach::empties_and_defaults);
}

}  // namespace kithost::documents
