#include "editing/kit_config.hpp"

#include <algorithm>

#include "yaml/yaml.hpp"

namespace kithost {
namespace {

enum class Fit : std::uint8_t { wrong_type, wrong_value, fits };

/// Asks the validator rather than reading the schema, so that references and branches count too.
Fit fit_of(Value value, const KeyPath& key, Value config, const Schema& schema) {
  const Location marker = Location::of_path("");
  value.location = marker;
  set_at(config, key, std::move(value));
  Diagnostics faults;
  schema.validate(config, "", faults);
  Fit fit = Fit::fits;
  for (const Diagnostic& fault : faults.all()) {
    if (fault.severity != Severity::error || fault.location.file != marker.file) continue;
    fit = std::min(fit, fault.code == "wrong-type" ? Fit::wrong_type : Fit::wrong_value);
  }
  return fit;
}

}  // namespace

std::optional<Assignment> parse_assignment(std::string_view text) {
  const std::size_t equals = text.find('=');
  std::optional<KeyPath> key = parse_key_path(text.substr(0, equals));
  if (equals == std::string_view::npos || !key) return std::nullopt;
  return Assignment{std::move(*key), std::string(text.substr(equals + 1))};
}

std::optional<Value> value_meant(const Assignment& assignment, const Value& config,
                                 const Schema& schema, Diagnostics& diagnostics) {
  const std::string& text = assignment.value;
  if (!is_utf8(text) || !std::ranges::all_of(assignment.key, is_utf8)) {
    diagnostics.error("bad-encoding", {}, "a key or value is not UTF-8",
                      "set the terminal to UTF-8");
    return std::nullopt;
  }
  if (text == "null") return Value();

  const auto fit = [&](Value value) {
    return fit_of(std::move(value), assignment.key, config, schema);
  };
  Diagnostics faults;
  std::optional<Value> parsed =
      parse_document(text, Syntax::yaml, "<value of " + assignment.key.back() + ">", faults);
  if (!parsed) {
    const bool was_meant_as_collection = text.starts_with('[') || text.starts_with('{');
    const Fit rival = !was_meant_as_collection ? Fit::wrong_type
                                               : fit(text[0] == '[' ? Value::list() : Value::map());
    if (fit(text) != Fit::wrong_type && rival == Fit::wrong_type) return text;
    diagnostics.append(faults);
    return std::nullopt;
  }
  // YAML would drop a part of "a #b", and all of "#b".
  const bool is_quoted = text.starts_with('"') || text.starts_with('\'');
  if (parsed->is_null() || (parsed->is_text() && !is_quoted)) return text;
  if (!parsed->is_text() && fit(text) > fit(*parsed)) return text;
  return parsed;
}

}  // namespace kithost
