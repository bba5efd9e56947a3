#include "documents/schema_messages.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "documents/documents.hpp"
#include "documents/limits.hpp"
#include "documents/unicode.hpp"

namespace kithost::documents {
namespace {

constexpr std::size_t most_choices_shown = 8;

std::string name_types(Types wanted) {
  std::vector<std::string> names;
  if ((wanted & types::text) != 0) names.emplace_back("text");
  if ((wanted & types::fraction) != 0) {
    names.emplace_back("a number");
  } else if ((wanted & types::whole) != 0) {
    names.emplace_back("a whole number");
  }
  if ((wanted & types::list) != 0) names.emplace_back("a list");
  if ((wanted & types::map) != 0) names.emplace_back("a map");
  if ((wanted & types::boolean) != 0) names.insert(names.end(), {"true", "false"});
  if ((wanted & types::null) != 0) names.emplace_back("null");
  return join_with_or(names);
}

std::string hint_for_text(Types wanted, std::string_view text) {
  if ((wanted & types::boolean) != 0) {
    const std::string word = ascii_lower(text.substr(0, 8));
    if (word == "yes" || word == "on" || word == "y") return "write true; " + word + " is text";
    if (word == "no" || word == "off" || word == "n") return "write false; " + word + " is text";
    if (word == "true" || word == "false") return "write " + word + ", without quotes";
  }
  Diagnostics unheard;
  const std::optional<Value> unquoted = parse_json(text, "", unheard);
  if (unquoted && unquoted->is_number() && (type_of(*unquoted) & wanted) != 0) {
    return "write the number without quotes";
  }
  if ((wanted & types::number) != 0 && text.find_first_of("0123456789") < 2) {
    return "write a bare number such as 1500 or 0.5, with no unit and no separator";
  }
  if ((wanted & types::map) != 0 && text.find(':') != std::string_view::npos) {
    return "put a space after the colon, as in key: value";
  }
  if ((wanted & types::list) != 0 && text.starts_with('-')) {
    return "put a space after the dash that starts each entry";
  }
  return {};
}

std::string type_hint(Types wanted, const Value& value) {
  if (value.is_null() && (wanted & types::text) != 0)
    return "give it a value, or leave it out; inside {...}, quote a text that contains a comma";
  if (value.is_null()) return "give it a value, or leave it out";
  if (value.is_text()) {
    std::string hint = hint_for_text(wanted, value.as_text());
    if (!hint.empty()) return hint;
  }
  if ((wanted & types::text) != 0) {
    if (value.is_number() || value.is_bool()) return "put it in quotes to make it text";
    if (value.members().size() == 1) return "if this is text that holds a colon, put it in quotes";
  }
  if ((wanted & types::boolean) != 0 && (value == Value(0) || value == Value(1))) {
    return value == Value(1) ? "write true" : "write false";
  }
  if (wanted == types::list) return "write a list as [a, b], or start each entry with \"- \"";
  return {};
}

std::string show(const Value& value) {
  if (value.is_text()) return quoted(value.as_text());
  const std::string json = to_json(value);
  return json.size() <= 60 ? printable(json) : describe(value);
}

std::string counted(std::uint64_t count, const Value& value) {
  if (value.is_list()) return fmt::format("{} {}", count, count == 1 ? "entry" : "entries");
  return fmt::format("{} {}{}", count, value.is_map() ? "key" : "character", count == 1 ? "" : "s");
}

}  // namespace

Fault wrong_type(Types wanted, const Value& value) {
  const bool is_huge = std::isfinite(value.as_real()) && std::fabs(value.as_real()) >= 0x1p63;
  if (is_huge && (wanted & types::whole) != 0) {
    return {"out-of-range",
            fmt::format("must be from {} to {}, not {}", std::numeric_limits<std::int64_t>::min(),
                        std::numeric_limits<std::int64_t>::max(), show(value)),
            {}};
  }
  return {"wrong-type", fmt::format("must be {}, not {}", name_types(wanted), describe(value)),
          type_hint(wanted, value)};
}

Fault not_a_choice(std::span<const Value* const> choices, const Value& value) {
  std::vector<std::string> words;
  std::vector<std::string> shown;
  Types offered = 0;
  for (const Value* choice : choices) {
    offered |= type_of(*choice);
    if (choice->is_text()) words.emplace_back(choice->as_text());
    if (shown.size() > most_choices_shown) continue;
    std::string text = show(*choice);
    if (std::ranges::find(shown, text) == shown.end()) shown.push_back(std::move(text));
  }

  Fault fault{"not-allowed", "cannot be " + show(value), {}};
  const bool lists_all = !shown.empty() && shown.size() <= most_choices_shown;
  if (lists_all) {
    fault.complaint = fmt::format("must be {}, not {}", join_with_or(shown), show(value));
  }
  if (!closest(value.as_text(), words).empty()) {
    fault.hint = suggest(value.as_text(), words);
    fault.has_near_miss = !closest(value.as_text(), words).empty();
  } else if (!lists_all && !shown.empty()) {
    shown.back() = "others";
    fault.hint = "it can be " + join_with_or(shown);
  } else if ((offered & type_of(value)) == 0 &&
             (value.is_text() || std::ranges::find(words, show(value)) != words.end())) {
    fault.hint = type_hint(offered, value);
  }
  return fault;
}

Fault out_of_bounds(const SchemaNode& node, const Value& value) {
  std::string bounds;
  const auto add = [&](std::string_view words, const Value* bound) {
    if (bound == nullptr) return;
    bounds += fmt::format("{}{} {}", bounds.empty() ? "" : " and ", words, show(*bound));
  };
  add("at least", node.minimum);
  add("more than", node.exclusive_minimum);
  add("at most", node.maximum);
  add("less than", node.exclusive_maximum);
  return {"out-of-range", fmt::format("must be {}, not {}", bounds, show(value)), {}};
}

Fault wrong_size(const SizeRange& range, std::size_t size, const Value& value) {
  std::string bounds;
  if (range.least == range.most) {
    bounds = "exactly " + counted(range.most, value);
  } else if (range.most == SizeRange{}.most) {
    bounds = "at least " + counted(range.least, value);
  } else if (range.least == 0) {
    bounds = "at most " + counted(range.most, value);
  } else {
    bounds = fmt::format("from {} to {}", range.least, counted(range.most, value));
  }
  return {"out-of-range", fmt::format("must have {}, not {}", bounds, size), {}};
}

std::string show_schema(const SchemaNode& node) {
  const std::string json = to_json(*node.source);
  if (json.size() <= 80) return "the schema " + printable(json);
  const Location& location = node.source->location;
  return location.file ? "the schema at " + location.to_string() : "its schema";
}

std::string join_with_or(std::span<const std::string> words) {
  std::string joined;
  for (std::size_t index = 0; index < words.size(); ++index) {
    if (index > 0) joined += index + 1 == words.size() ? " or " : ", ";
    joined += words[index];
  }
  return joined;
}

bool is_full(const Diagnostics& diagnostics) {
  return diagnostics.all().size() > limits::diagnostics;
}

}  // namespace kithost::documents
