#include "arguments.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace kithost::cli::verify {
namespace {

constexpr std::size_t pool_size = 4096;
constexpr int attempts = 24;
constexpr int deepest = 12;
/// Below this depth, lists and maps get only what their schemas require.
constexpr int deepest_optional = 4;
constexpr std::int64_t longest = 4096;

constexpr std::array<std::string_view, 12> odd_texts = {
    "",   " ",    ".",    "a.b.c", "../x",      "%s%n{}",
    "-1", "null", "\"\\", "a\nb",  {"a\0b", 3}, "\xc3\xa9\xf0\x9f\x8e\xb2"};
constexpr std::array<std::string_view, 7> json_types = {"null",   "boolean", "integer", "number",
                                                        "string", "array",   "object"};

/// For a list or map, "things" holds what an argument would call a "thing".
std::string_view singular(std::string_view key) {
  return key.ends_with('s') ? key.substr(0, key.size() - 1) : key;
}

std::int64_t saturated(double number) {
  if (number >= 0x1p63) return std::numeric_limits<std::int64_t>::max();
  return static_cast<std::int64_t>(std::max(number, -0x1p63));
}

std::int64_t integer_or(const Value& value, std::int64_t fallback) {
  if (!value.is_number()) return fallback;
  return value.is_integer() ? value.as_integer() : saturated(value.as_real());
}

double real_or(const Value& value, double fallback) {
  return value.is_number() ? value.as_real() : fallback;
}

const Value& follow(const Value& root, std::string_view pointer) {
  const Value* at = &root;
  for (std::size_t slash = pointer.find('/'); slash != std::string_view::npos;) {
    pointer.remove_prefix(slash + 1);
    slash = pointer.find('/');
    at = &(*at)[pointer.substr(0, slash)];
  }
  return *at;
}

/// Near enough to "both hold" to guess from. The real schema then judges the guess.
void merge(Value& schema, const Value& other) {
  for (const Member& member : other.members()) {
    Value* own = schema.find(member.key);
    if (own != nullptr && own->is_map() && member.value.is_map()) {
      merge(*own, member.value);
    } else if (own != nullptr && own->is_list() && member.key == "required") {
      for (const Value& key : member.value.items()) own->push_back(key);
    } else {
      schema.set(member.key, member.value);
    }
  }
}

/// The schema with its reference followed and a branch chosen, if it has any such.
std::optional<Value> simplified(const Value& schema, const Value& root, Dice& dice) {
  for (const std::string_view keyword : {"$ref", "allOf", "anyOf", "oneOf", "if"}) {
    const Value* found = schema.find(keyword);
    if (found == nullptr) continue;
    Value rest = schema;
    rest.erase(keyword);
    const auto add = [&](const Value& part) {
      merge(rest, part["$ref"].is_text() ? follow(root, part["$ref"].as_text()) : part);
    };
    if (keyword == "$ref") {
      add(schema);
    } else if (keyword == "allOf") {
      for (const Value& part : found->items()) add(part);
    } else if (keyword != "if") {
      if (!found->items().empty()) add(dice.pick(found->items()));
    } else if (dice.one_in(2)) {
      add(*found);
      add(schema["then"]);
    } else {
      add(schema["else"]);
    }
    return rest;
  }
  return std::nullopt;
}

}  // namespace

void CommandMaker::Pool::add(const Value& value) {
  if (values.size() < pool_size && seen.insert(to_json(value)).second) values.push_back(value);
}

CommandMaker::CommandMaker(const Project& project, Dice& dice) : project_(project), dice_(dice) {
  for (const auto& [kit, config] : project.configs) learn("config", config);
  for (const Declaration* kind : project.catalog.all(KH_KIND_CONTENT)) {
    const Value& documents = project.documents[project.catalog.index_of(*kind)];
    learn(kind->name, documents);
    learn_calls(documents);
  }
  for (const auto& [asset, files] : project.assets) learn("asset", asset);
  for (const kh_kind kind : {KH_KIND_COMPONENT, KH_KIND_EVENT, KH_KIND_HOOK, KH_KIND_VERB}) {
    for (const Declaration* each : project.catalog.all(kind))
      by_key_[std::string(kind_name(kind))].add(each->name);
  }
}

void CommandMaker::learn(std::string_view key, const Value& value) {
  for (const Value& item : value.items()) learn(key, item);
  for (const Member& member : value.members()) {
    learn(key, member.key);
    learn(member.key, member.value);
  }
  if (!value.is_text() && !value.is_number()) return;
  (value.is_text() ? texts_ : numbers_).add(value);
  by_key_[std::string(singular(key))].add(value);
}

void CommandMaker::learn_calls(const Value& value) {
  for (const Value& item : value.items()) learn_calls(item);
  for (const Member& member : value.members()) {
    learn_calls(member.value);
    if (project_.catalog.search(KH_KIND_VERB, member.key).found == nullptr) continue;
    Command command;
    command.verb = member.key;
    command.args = member.value;
    Diagnostics ignored;
    if (const Declaration* verb = check_command(project_, command, ignored))
      successes_[verb->qualified_name()].add(command.args);
  }
}

void CommandMaker::learn_paths(const std::string& prefix, const Value& value) {
  for (const Member& member : value.members()) {
    by_key_["path"].add(prefix + member.key);
    learn_paths(prefix + member.key + ".", member.value);
  }
}

void CommandMaker::look_at(const Session& world) {
  const Value state = describe_world(world.world());
  for (const Value& scene : state["scenes"].items()) learn("scene", scene["id"]);
  for (const char* part : {"variables", "kits"}) {
    learn(part, state[part]);
    learn_paths("", state[part]);
  }
  alive_.clear();
  for (const Value& entity : state["entities"].items()) {
    alive_.push_back(entity["handle"]);
    ever_alive_.add(entity["handle"]);
    for (const char* part : {"name", "scene", "components", "fields"}) learn(part, entity[part]);
    if (!entity["name"].is_text()) continue;
    alive_.push_back(entity["name"]);
    for (const char* part : {"components", "fields"})
      learn_paths(std::string(entity["name"].as_text()) + ".", entity[part]);
  }
}

void CommandMaker::note_success(const Declaration& callee, const Value& args) {
  successes_[callee.qualified_name()].add(args);
  proven_.insert(callee.qualified_name());
}

bool CommandMaker::fits(const Schema& schema, const Value& value, const Manifest& kit) const {
  Diagnostics ignored;
  std::vector<Reference> references;
  return schema.validate(value, "", ignored, &references) &&
         std::ranges::all_of(references, [&](const Reference& reference) {
           return project_.check_reference(reference, kit, nullptr);
         });
}

std::optional<Command> CommandMaker::make(const Declaration& callee) {
  const Manifest& kit = *project_.catalog.manifest(callee.kit);
  const std::vector<Value>& successes = successes_[callee.qualified_name()].values;
  if (!successes.empty() && !proven_.contains(callee.qualified_name()) && dice_.one_in(2)) {
    Command as_in_content;
    as_in_content.verb = callee.qualified_name();
    as_in_content.args = dice_.pick(successes);
    return as_in_content;
  }
  for (int attempt = 0; attempt < attempts; ++attempt) {
    // A boundary is of most use when the other arguments get past the verb's own checks.
    const bool is_variation = !successes.empty() && dice_.one_in(3);
    Command command;
    command.verb = callee.qualified_name();
    command.args = is_variation ? dice_.pick(successes) : Value::map();
    for (const Field& field : callee.record->fields()) {
      if (is_variation && !dice_.one_in(3)) continue;
      command.args.erase(field.name);
      if (!field.is_required && dice_.one_in(3)) continue;
      if (auto value = make_field(field, kit)) command.args.set(field.name, std::move(*value));
    }
    // A service's arguments are all required, and many drawn together are seldom all acceptable.
    if (callee.kind == KH_KIND_SERVICE && !proven_.contains(command.verb) && dice_.one_in(2))
      make_plain(*callee.record, command.args);
    if (!fits(callee.schema, command.args, kit)) continue;
    command.from_player = callee.for_players && dice_.one_in(2);
    if (dice_.one_in(2)) command.self = make_entity();
    if (dice_.one_in(2)) command.actor = make_entity();
    return command;
  }
  return std::nullopt;
}

void CommandMaker::make_plain(const RecordType& record, Value& args) {
  for (const Field& field : record.fields()) {
    if (field.type == KH_TYPE_LIST) args.set(field.name, Value::list());
    if (args[field.name].is_number() && field.type != KH_TYPE_ENTITY) args.set(field.name, 0);
    if (field.type == KH_TYPE_ENTITY && &field != record.fields().data() && dice_.one_in(2))
      args.set(field.name, {});
  }
}

std::optional<Value> CommandMaker::make_field(const Field& field, const Manifest& kit) {
  return make_fitting(field.schema, field.schema_source, field.name, kit);
}

std::optional<Value> CommandMaker::make_fitting(const Schema& schema, const Value& source,
                                                std::string_view key, const Manifest& kit) {
  for (int attempt = 0; attempt < attempts; ++attempt) {
    Value value = make_value(source, {kit, source, key});
    if (fits(schema, value, kit)) return value;
  }
  return std::nullopt;
}

Value CommandMaker::make_value(const Value& schema, const Spot& spot) {
  if (spot.depth > deepest) return {};
  if (const auto simpler = simplified(schema, spot.root, dice_))
    return make_value(*simpler, spot.inside(spot.key));
  if (const Value* only = schema.find("const")) return *only;
  if (!schema["enum"].items().empty()) return dice_.pick(schema["enum"].items());
  if (!schema["examples"].items().empty() && dice_.one_in(3))
    return dice_.pick(schema["examples"].items());
  if (schema.find("default") != nullptr && dice_.one_in(8)) return schema["default"];
  if (schema["format"].as_text() == "entity") return make_entity();
  if (schema["refersTo"].is_text()) return make_reference(schema["refersTo"].as_text(), spot.kit);

  const Value& types = schema["type"];
  const Value type = types.is_text()                 ? types
                     : !types.items().empty()        ? dice_.pick(types.items())
                     : schema["properties"].is_map() ? Value("object")
                                                     : Value(dice_.pick(json_types));
  return make_of_type(type.as_text(), schema, spot);
}

Value CommandMaker::make_of_type(std::string_view type, const Value& schema, const Spot& spot) {
  if (type == "null") return {};
  if (type == "boolean") return dice_.one_in(2);
  if (type == "array") return make_list(schema, spot);
  if (type == "object") return make_map(schema, spot);
  if (const auto namesakes = by_key_.find(singular(spot.key));
      namesakes != by_key_.end() && dice_.one_in(2)) {
    Value value = dice_.pick(namesakes->second.values);
    if (value.is_text() == (type == "string")) return value;
  }
  if (type == "string") return make_text(schema);
  if (!numbers_.values.empty() && dice_.one_in(8)) return dice_.pick(numbers_.values);
  return type == "integer" ? make_integer(schema) : make_real(schema);
}

Value CommandMaker::make_integer(const Value& schema) {
  using Limits = std::numeric_limits<std::int64_t>;
  const std::int64_t low =
      integer_or(schema["minimum"], integer_or(schema["exclusiveMinimum"], Limits::min()));
  const std::int64_t high = std::max(
      low, integer_or(schema["maximum"], integer_or(schema["exclusiveMaximum"], Limits::max())));
  // Unsigned, since the whole range does not fit a signed number.
  const auto first = static_cast<std::uint64_t>(low);
  const std::uint64_t span = static_cast<std::uint64_t>(high) - first;
  auto number = static_cast<std::int64_t>(dice_.below(12)) - 2;
  if (dice_.one_in(5)) {
    const std::uint64_t inset = std::min(dice_.below(2), span);
    number = static_cast<std::int64_t>(first + (dice_.one_in(2) ? inset : span - inset));
  } else if (number < low || number > high || dice_.one_in(8)) {
    number =
        static_cast<std::int64_t>(first + (span + 1 == 0 ? dice_.bits() : dice_.below(span + 1)));
  }
  const std::int64_t step = integer_or(schema["multipleOf"], 1);
  return step > 1 ? number - number % step : number;
}

Value CommandMaker::make_real(const Value& schema) {
  constexpr double huge = std::numeric_limits<float>::max();
  const double low = real_or(schema["minimum"], real_or(schema["exclusiveMinimum"], -huge));
  const double high = real_or(schema["maximum"], real_or(schema["exclusiveMaximum"], huge));
  if (dice_.one_in(5)) return dice_.pick(std::array{low, high, 0.0, -0.0, 1e-30, 1.0, -1.0});
  const double small = static_cast<double>(dice_.below(49)) / 4 - 2;
  if (small >= low && small <= high) return small;
  const double share = static_cast<double>(dice_.below(1001)) / 1000;
  return low * (1 - share) + high * share;
}

Value CommandMaker::make_text(const Value& schema) {
  if (dice_.one_in(16)) {
    const std::int64_t length = dice_.one_in(2) ? integer_or(schema["minLength"], 1)
                                                : integer_or(schema["maxLength"], longest);
    return std::string(static_cast<std::size_t>(std::min(length, longest)), 'x');
  }
  if (texts_.values.empty() || dice_.one_in(6)) return dice_.pick(odd_texts);
  return dice_.pick(texts_.values);
}

Value CommandMaker::make_reference(std::string_view kind, const Manifest& kit) {
  if (const Declaration* found = project_.catalog.search(KH_KIND_CONTENT, kind, &kit).found) {
    const auto documents = project_.documents[project_.catalog.index_of(*found)].members();
    return documents.empty() ? Value() : Value(documents[dice_.below(documents.size())].key);
  }
  const auto known = by_key_.find(kind);
  return known == by_key_.end() ? Value("") : dice_.pick(known->second.values);
}

Value CommandMaker::make_entity() {
  if (alive_.empty() || dice_.one_in(16)) return {};
  if (dice_.one_in(16)) return static_cast<std::int64_t>(dice_.below(std::uint64_t{1} << 53));
  return dice_.pick(dice_.one_in(6) ? ever_alive_.values : alive_);
}

Value CommandMaker::make_list(const Value& schema, const Spot& spot) {
  const Value& items = schema["items"];
  const std::int64_t fewest = integer_or(schema["minItems"], std::ssize(items.items()));
  const std::uint64_t spread = spot.depth == 0 && dice_.one_in(12) ? 64 : 4;
  const auto extra =
      static_cast<std::int64_t>(spot.depth < deepest_optional ? dice_.below(spread) : 0);
  const std::int64_t count =
      std::min(std::min(fewest, longest) + extra, integer_or(schema["maxItems"], longest));
  Value list = Value::list();
  for (std::int64_t i = 0; i < count; ++i) {
    const Value& item = !items.is_list()                ? items
                        : i < std::ssize(items.items()) ? items.items()[i]
                                                        : schema["additionalItems"];
    list.push_back(make_value(item, spot.inside(spot.key)));
  }
  return list;
}

Value CommandMaker::make_map(const Value& schema, const Spot& spot) {
  const Value& properties = schema["properties"];
  const Value& others = schema["additionalProperties"];
  Value map = Value::map();
  const auto add = [&](std::string_view key) {
    const Value* listed = properties.find(key);
    if (map.find(key) == nullptr)
      map.set(key, make_value(listed != nullptr ? *listed : others, spot.inside(key)));
  };
  for (const Value& key : schema["required"].items()) add(key.as_text());
  if (spot.depth >= deepest_optional) return map;
  for (const Member& property : properties.members()) {
    if (!dice_.one_in(3)) add(property.key);
  }
  if (others == Value(false)) return map;
  Value key_schema = schema["propertyNames"];
  key_schema.set("type", "string");
  for (std::uint64_t left = dice_.below(properties.is_map() ? 2 : 4); left > 0; --left)
    add(make_value(key_schema, spot.inside(spot.key)).as_text());
  return map;
}

}  // namespace kithost::cli::verify
