#include "project/patch_conditions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "documents/compare.hpp"
#include "manifest/spelling.hpp"
#include "project/json_pointer.hpp"

namespace kithost {
namespace {

std::string_view absent_partner(const Catalog& catalog, const Value& patch) {
  const Value& partners = patch["with"];
  for (const Value& partner : partners.is_text() ? std::span(&partners, 1) : partners.items()) {
    if (catalog.manifest(partner.as_text()) == nullptr) return partner.as_text();
  }
  return {};
}

// As in rules, what is missing counts as 0 or false.
bool counts_as_true(const Value& value) {
  if (value.is_number()) return value.as_real() != 0;
  return value.as_bool() || !value.as_text().empty() || !value.items().empty() ||
         !value.members().empty();
}

bool counts_as_equal(const Value& value, const Value& other) {
  return value == other || (value.is_null() && !counts_as_true(other));
}

bool passes_comparison(const Value& value, const Member& comparison) {
  const std::string& name = comparison.key;
  const Value& operand = comparison.value;
  if (name == "eq" || name == "ne") return counts_as_equal(value, operand) == (name == "eq");
  if (name == "in") {
    return std::ranges::any_of(operand.items(),
                               [&](const Value& each) { return counts_as_equal(value, each); });
  }
  if (!value.is_number() && !value.is_null()) {
    throw Error("wrong-type", comparison.key_location,
                fmt::format("`{}` compares numbers, and this is {}", name, describe(value)));
  }
  const auto order = documents::compare_numbers(value.is_null() ? Value(0) : value, operand);
  if (name == "lt") return std::is_lt(order);
  if (name == "gt") return std::is_gt(order);
  return name == "lte" ? std::is_lteq(order) : std::is_gteq(order);
}

/// Throws for a key that a config's schema does not allow for.
void check_config_key(const Value& schema, const std::string& key, const Value& name) {
  const bool lists_all = schema["properties"].is_map() &&
                         !schema["additionalProperties"].is_map() &&
                         schema.find("patternProperties") == nullptr;
  if (!lists_all || schema["properties"].find(key) != nullptr) return;
  std::vector<std::string> keys;
  for (const Member& member : schema["properties"].members()) keys.push_back(member.key);
  throw Error("unknown-key", name.location,
              fmt::format("there is no {} in {}", quoted(key), quoted(name.as_text())),
              suggest(key, keys));
}

}  // namespace

bool PatchConditions::has_partners(const Value& patch) const {
  return absent_partner(project_.catalog, patch).empty();
}

std::string PatchConditions::why_idle(const Value& patch, const Manifest* author) {
  if (const std::string_view absent = absent_partner(project_.catalog, patch); !absent.empty()) {
    if (check_name(absent, "a plugin", ".", patch["with"].location, diagnostics_))
      check_spelling(absent, patch["with"].location, author);
    return fmt::format("it is for a game that has {}", absent);
  }
  readings_.clear();
  const Value* condition = patch.find("if");
  if (condition == nullptr || holds(*condition)) return {};
  return fmt::format("its `if` does not hold{}{}", readings_.empty() ? "" : ": ",
                     fmt::join(readings_, ", "));
}

// Every part is looked at, so that a slip in one does not wait for some player's options.
bool PatchConditions::holds(const Value& condition) {
  const auto count_holding = [&](const Value& list) {
    return static_cast<std::size_t>(
        std::ranges::count_if(list.items(), [&](const Value& each) { return holds(each); }));
  };
  if (condition.is_list()) return count_holding(condition) == condition.items().size();
  const Value* name = condition.find("var");
  const auto has = [&](std::string_view key) { return condition.find(key) != nullptr; };
  const bool combines = has("all") || has("any") || has("not");
  if (combines ? condition.members().size() != 1 : name == nullptr) {
    throw Error("bad-patch", condition.location,
                "a patch's condition has one of `var`, `all`, `any` and `not`",
                "write it as {var: config.PLUGIN.KEY, eq: VALUE}");
  }
  if (has("all")) return holds(condition["all"]);
  if (has("any")) return count_holding(condition["any"]) != 0;
  if (has("not")) return !holds(condition["not"]);

  const Value* schema = nullptr;
  const Value& value = read_variable(*name, schema);
  if (schema != nullptr) {
    for (const char* key : {"eq", "ne"}) check_choice(*schema, condition[key]);
    for (const Value& each : condition["in"].items()) check_choice(*schema, each);
  }
  readings_.push_back(fmt::format("{} is {}", name->as_text(), to_json(value)));
  if (condition.members().size() == 1) return counts_as_true(value);
  return std::ranges::all_of(condition.members(), [&](const Member& member) {
    return member.key == "var" || passes_comparison(value, member);
  });
}

// Only a near miss is reported, since another version of the plugin may have more choices.
void PatchConditions::check_choice(const Value& schema, const Value& operand) {
  if (!operand.is_text()) return;
  std::vector<std::string> choices;
  for (const Value& choice : schema["enum"].items()) {
    if (choice == operand) return;
    if (choice.is_text()) choices.emplace_back(choice.as_text());
  }
  const std::string_view meant = closest(operand.as_text(), choices);
  if (meant.empty()) return;
  diagnostics_.warning("idle-patch", operand.location,
                       fmt::format("this option is never {}", quoted(operand.as_text())),
                       fmt::format("did you mean {}?", quoted(meant)));
}

const Value& PatchConditions::read_variable(const Value& name, const Value*& schema) {
  constexpr std::string_view prefix = "config.";
  std::string_view rest = name.as_text();
  if (!rest.starts_with(prefix) || rest.rfind('.') < prefix.size()) {
    throw Error("bad-patch", name.location,
                fmt::format("a patch cannot depend on {}", quoted(rest)),
                "it applies before play begins, so it can read only config.PLUGIN.KEY");
  }
  rest.remove_prefix(prefix.size());
  // An id may have dots of its own.
  const Manifest* kit = nullptr;
  for (const ManifestPtr& each : project_.catalog.manifests().subspan(1)) {
    if (rest.starts_with(each->id + ".") && (kit == nullptr || each->id.size() > kit->id.size()))
      kit = each.get();
  }
  if (kit == nullptr) {
    check_spelling(rest.substr(0, rest.find('.')), name.location, nullptr);
    return name[""];  // Null, as for any key that is missing.
  }
  rest.remove_prefix(kit->id.size());
  const Value* value = &config_of(*kit);
  schema = &kit->source["config"];
  while (!rest.empty()) {
    const std::string key(rest.substr(1, rest.find('.', 1) - 1));
    rest.remove_prefix(key.size() + 1);
    if (value->find(key) == nullptr) check_config_key(*schema, key, name);
    const auto index = index_in(key);
    value = index && *index < value->items().size() ? &value->items()[*index] : &(*value)[key];
    schema = &(*schema)["properties"][key];
  }
  return *value;
}

const Value& PatchConditions::config_of(const Manifest& kit) {
  const auto [entry, is_new] = configs_.try_emplace(kit.id, project_.configs.at(kit.id));
  if (!is_new) return entry->second;
  if (const Value* override = overrides_.find(kit.id)) merge_patch(entry->second, *override);
  Diagnostics unheard;  // They are reported once the config is final.
  kit.config.apply(entry->second, "", unheard);
  return entry->second;
}

// Else the patch would wait for ever, in silence.
void PatchConditions::check_spelling(std::string_view partner, const Location& where,
                                     const Manifest* unmeant) {
  if (project_.plugins->find(partner) != nullptr) return;
  std::vector<std::string> ids;
  for (const ManifestPtr& kit : project_.catalog.manifests().subspan(1)) {
    if (kit.get() != unmeant) ids.push_back(kit->id);
  }
  const std::string_view meant = closest(partner, ids);
  if (meant.empty()) return;
  diagnostics_.warning("idle-patch", where,
                       fmt::format("this patch waits for {}, which is not loaded", quoted(partner)),
                       fmt::format("did you mean {}?", quoted(meant)));
}

}  // namespace kithost
