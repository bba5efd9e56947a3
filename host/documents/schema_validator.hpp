#pragma once

#include <set>
#include <tuple>
#include <unordered_map>

#include "documents/schema_budget.hpp"
#include "documents/schema_messages.hpp"
#include "documents/schema_node.hpp"

namespace kithost::documents {

/// Where a value is in its document.
struct Place {
  const Place* parent = nullptr;
  const Member* member = nullptr;  ///< Null for the root, and for an entry of a list.
  std::size_t index = 0;
  bool is_key = false;  ///< The value is the member's key, under `propertyNames`.
};

/// What a check is to produce besides its verdict. With nothing, it stops at the first fault.
struct Wanted {
  bool faults = false;
  bool references = false;

  [[nodiscard]] bool nothing() const { return !faults && !references; }
};

/// One run of a schema over a value, which must not change meanwhile. Throws Overrun.
class Validator {
 public:
  Validator(const SchemaNode& root, std::string_view subject, Budget& budget,
            Diagnostics& diagnostics, std::vector<Reference>* references)
      : root_(root),
        subject_(subject),
        budget_(budget),
        diagnostics_(diagnostics),
        references_(references) {}

  bool validate(const Value& value);
  bool holds(const SchemaNode& node, const Value& value);
  /// The branch that the author most likely meant, or null when none takes the value's type.
  const SchemaNode* best_branch(const SchemaNodes& branches, const Value& value);

 private:
  struct Visit {
    const SchemaNode& node;
    const Value& value;
    const Place& place;
    Wanted wanted;
  };

  /// Tracks a verdict over several checks.
  struct Verdict {
    Wanted wanted;
    bool valid = true;

    /// False when there is no reason to check any more.
    bool take(bool holds) {
      valid = valid && holds;
      return valid || wanted.faults;
    }
  };

  using Pairing = std::pair<const SchemaNode*, const Value*>;
  struct HashPairing {
    std::size_t operator()(const Pairing& pairing) const {
      const std::hash<const void*> hash;
      return hash(pairing.first) * 31 + hash(pairing.second);
    }
  };

  // schema_validator.cpp
  bool check(const Visit& visit);
  bool check_also(const SchemaNode& node, const Visit& visit);
  bool check_target(const Visit& visit);
  bool check_meta_schema(const Visit& visit);
  bool check_choices(const Visit& visit);
  bool check_number(const Visit& visit);
  bool check_text(const Visit& visit);
  bool check_size(const Visit& visit, const SizeRange& range, std::size_t size);
  bool check_list(const Visit& visit);
  bool check_contains(const Visit& visit);
  bool check_unique(const Visit& visit);
  void collect_reference(const Visit& visit);
  [[nodiscard]] std::string name_of(const Place& place) const;

  // schema_objects.cpp
  bool check_map(const Visit& visit);
  bool check_member(const Visit& visit, const Member& member);
  bool check_required(const Visit& visit);
  bool check_dependencies(const Visit& visit);
  void report_unknown_key(const Visit& visit, const Member& member);
  void warn_of_near_misses(const Visit& visit);
  std::vector<std::string> absent_keys(const Visit& visit);
  std::set<std::string> misspelt_keys(const Visit& visit);
  SchemaNodes schemas_at(const Place& place);

  // schema_branches.cpp
  bool check_branches(const Visit& visit);
  bool check_alternatives(const Visit& visit, const SchemaNodes& branches, bool only_one);
  bool check_condition(const Visit& visit);
  void explain_alternatives(const Visit& visit, const SchemaNodes& branches);
  bool explain_by_tag(const Visit& visit, const SchemaNodes& branches);
  bool explain_by_required(const Visit& visit, const SchemaNodes& branches);
  std::vector<const Value*> choices_of(const SchemaNode& node);
  std::ptrdiff_t score_branch(const SchemaNode& branch, const Value& value);
  std::ptrdiff_t score_entries(const SchemaNode& node, const Value& value);
  std::ptrdiff_t score_keys(const SchemaNode& node, const Value& value);

  /// Always false. `word_fault` is called only when someone will read the result.
  template <typename WordFault>
  bool fail(const Visit& visit, const Location& location, WordFault word_fault) {
    if (!visit.wanted.faults) return false;
    const Fault fault = is_full(diagnostics_) ? Fault{} : word_fault();
    diagnostics_.add({Severity::error, std::string(fault.code),
                      name_of(visit.place) + ' ' + fault.complaint, location, fault.hint,
                      fault.has_near_miss});
    return false;
  }
  template <typename WordFault>
  bool fail(const Visit& visit, WordFault word_fault) {
    return fail(visit, visit.value.location, word_fault);
  }

  const SchemaNode& root_;
  std::string_view subject_;
  Budget& budget_;
  Diagnostics& diagnostics_;
  std::vector<Reference>* references_;
  std::set<std::tuple<const void*, std::string_view, std::size_t>> collected_;
  /// Without these, a recursive `anyOf` would take exponential time on an ordinary document.
  std::unordered_map<Pairing, bool, HashPairing> verdicts_;
};

}  // namespace kithost::documents
