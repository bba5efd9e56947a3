#include "project/config_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace kithost {
namespace {

/// A schema can refer to itself, so these bound the search.
constexpr std::size_t most_option_depth = 4;
constexpr std::size_t most_option_visits = 500;
constexpr int most_reference_hops = 8;

/// Follows each `$ref` that is a plain path into the same schema.
const Value& follow_references(const Value& root, const Value& schema) {
  const Value* at = &schema;
  for (int hops = 0; hops < most_reference_hops; ++hops) {
    std::string_view rest = (*at)["$ref"].as_text();
    if (!rest.starts_with("#/")) break;
    at = &root;
    for (rest.remove_prefix(1); !rest.empty();) {
      const std::size_t end = std::min(rest.find('/', 1), rest.size());
      at = &(*at)[rest.substr(1, end - 1)];
      rest.remove_prefix(end);
    }
  }
  return *at;
}

/// From an `enum`, or from branches that each have a `const` and perhaps a `title`.
Value list_option_choices(const Value& schema) {
  Value choices = Value::list();
  const auto add = [&](const Value& value, const Value& title) {
    if (!value.is_text() && !value.is_number() && !value.is_bool()) return;
    Value& choice = choices.push_back(Value::map({{"value", value}}));
    if (title.is_text()) choice.set("label", title);
  };
  for (const Value& value : schema["enum"].items()) add(value, {});
  for (const char* keyword : {"oneOf", "anyOf"}) {
    for (const Value& branch : schema[keyword].items()) add(branch["const"], branch["title"]);
  }
  return choices;
}

Value describe_number_option(const Value& schema) {
  const bool is_integer = schema["type"] == "integer";
  const Value& least = schema["minimum"];
  const Value& most = schema["maximum"];
  const bool is_bounded = least.is_number() && most.is_number();
  double step = is_integer ? 1 : 0.1;
  if (schema["multipleOf"].is_number()) {
    step = schema["multipleOf"].as_real();
  } else if (is_bounded && !is_integer) {
    // The roundest step that gives the slider at least 20 places.
    const double widest = (most.as_real() - least.as_real()) / 20;
    step = 0.001;
    double unit = step;
    while (unit <= widest && std::isfinite(unit)) {
      step = 5 * unit <= widest * 1.001 ? 5 * unit : unit;
      unit *= 10;
    }
  }
  Value shown = Value::map({{"type", is_bounded ? "slider" : "number"}, {"step", step}});
  // A slider counts its steps from its start, which must so be a multiple too.
  const bool is_on_grid = is_integer || schema["multipleOf"].is_number();
  constexpr double slack = 1e-9;
  if (least.is_number())
    shown.set("min", is_on_grid ? Value(std::ceil(least.as_real() / step - slack) * step) : least);
  if (most.is_number())
    shown.set("max", is_on_grid ? Value(std::floor(most.as_real() / step + slack) * step) : most);
  return shown;
}

/// Null for what no menu can change.
Value describe_option(const Value& schema) {
  if (Value choices = list_option_choices(schema); !choices.items().empty())
    return Value::map({{"type", "choice"}, {"choices", std::move(choices)}});
  if (schema["type"] == "boolean") return Value::map({{"type", "toggle"}});
  const bool is_number = schema["type"] == "integer" || schema["type"] == "number";
  return is_number ? describe_number_option(schema) : Value();
}

class OptionLister {
 public:
  explicit OptionLister(const Value& root) : root_(root) {}

  void add_properties(const Value& schema) {
    for (const Member* property : schema["properties"].members_as_written()) {
      if (++visits_ > most_option_visits) return;
      path_.push_back(property->key);
      add(property->value);
      path_.pop_back();
    }
  }

  std::vector<ConfigOption> options;

 private:
  void add(const Value& written) {
    const Value& schema = follow_references(root_, written);
    const auto annotation = [&](const char* keyword) -> const Value& {
      return written.find(keyword) != nullptr ? written[keyword] : schema[keyword];
    };
    if (annotation("readOnly").as_bool()) return;
    Value shown = describe_option(schema);
    if (shown.is_null()) {
      if (path_.size() < most_option_depth) add_properties(schema);
      return;
    }
    std::string key = fmt::format("{}", fmt::join(path_, "."));
    shown.set("key", key);
    if (annotation("title").is_text()) shown.set("label", annotation("title"));
    if (annotation("description").is_text()) shown.set("description", annotation("description"));
    options.push_back({path_, std::move(key), std::move(shown)});
  }

  const Value& root_;
  std::vector<std::string> path_;
  std::size_t visits_ = 0;
};

}  // namespace

const Value& ConfigOption::value_in(const Value& config) const {
  const Value* at = &config;
  for (const std::string& step : path) at = &(*at)[step];
  return *at;
}

Value ConfigOption::patch_for(Value value) const {
  for (const std::string& step : std::views::reverse(path)) {
    Value outer = Value::map();
    outer.set(step, std::move(value));
    value = std::move(outer);
  }
  return value;
}

std::vector<ConfigOption> list_config_options(const Manifest& plugin) {
  const Value& root = plugin.source["config"];
  OptionLister lister(root);
  lister.add_properties(follow_references(root, root));
  return std::move(lister.options);
}

}  // namespace kithost
