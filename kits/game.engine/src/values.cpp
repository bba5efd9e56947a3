#include "values.hpp"

#include <array>
#include <charconv>

namespace kits::game_engine {
namespace {

bool is_numeric(const Value& value) { return value.is_number() || value.is_entity(); }

std::int64_t whole_of(const Value& value) {
  return value.is_entity() ? static_cast<std::int64_t>(value.as_entity().handle())
                           : value.as_integer();
}

Name word_of(const Value& value) {
  return value.is_name() ? Name::from_hash(value.raw().as.name) : name_for(value.as_text());
}

bool have_equal_parts(const kh::World& world, const Node& left, const Node& right) {
  if (left.is_map() != right.is_map() || left.size() != right.size()) return false;
  for (std::size_t index = 0; index < left.size(); ++index) {
    if (left.key_at(index).as_text() != right.key_at(index).as_text() ||
        !are_equal(world, left.at(index), right.at(index))) {
      return false;
    }
  }
  return true;
}

std::string show_real(double number) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
}

std::string show_parts(const kh::Context& context, const Node& node, const kh::World* world) {
  std::string text;
  for (std::size_t index = 0; index < node.size(); ++index) {
    if (index != 0) text += ", ";
    if (node.is_map()) text.append(node.key_at(index).as_text()).append(": ");
    text += show(context, node.at(index), world);
  }
  return node.is_map() ? "{" + text + "}" : "[" + text + "]";
}

}  // namespace

std::string_view text_of(const kh::Context& context, const Value& value) {
  return value.is_name() ? context.view(word_of(value)) : value.as_text();
}

bool is_truthy(const Value& value) {
  if (value.is_bool()) return value.as_bool();
  if (value.is_number()) return value.as_real() != 0;
  if (value.is_entity()) return static_cast<bool>(value.as_entity());
  return is_wordy(value) ? static_cast<bool>(word_of(value)) : value.size() != 0;
}

bool are_equal(const kh::World& world, const Value& left, const Value& right) {
  if (left.is_null() || right.is_null()) return !is_truthy(left) && !is_truthy(right);
  if (left.is_bool() || right.is_bool()) {
    return left.is_bool() && right.is_bool() && left.as_bool() == right.as_bool();
  }
  if (is_numeric(left) && is_numeric(right)) {
    const bool has_real = left.raw().type == KH_VALUE_REAL || right.raw().type == KH_VALUE_REAL;
    return has_real ? left.as_real() == right.as_real() : whole_of(left) == whole_of(right);
  }
  if (left.is_text() && right.is_text()) return left.as_text() == right.as_text();
  if (is_wordy(left) && is_wordy(right)) return word_of(left) == word_of(right);
  // An entity that has been kept in a list or a variable is a number.
  const auto is_entity = [&](const Value& value) {
    return value.is_entity() || (value.is_integer() && value.as_entity() >= kh::world_entity &&
                                 world.alive(value.as_entity()));
  };
  if (is_wordy(right) && is_entity(left)) return world.name_of(left.as_entity()) == word_of(right);
  if (is_wordy(left) && is_entity(right)) return are_equal(world, right, left);
  const auto has_parts = [](const Value& value) { return value.is_list() || value.is_map(); };
  return has_parts(left) && has_parts(right) &&
         have_equal_parts(world, world.node(left), world.node(right));
}

std::string text_to_digest(const kh::Context& context, const Value& value) {
  return (is_wordy(value) ? "'" : "") + show(context, value);
}

std::int64_t digest_of_text(std::string_view text) {
  return static_cast<std::int64_t>(name_for(text).hash());
}

std::int64_t digest(const kh::Context& context, const Value& value) {
  return digest_of_text(text_to_digest(context, value));
}

std::string show(const kh::Context& context, const Value& value, const kh::World* world) {
  if (value.is_null()) return "nothing";
  if (value.is_bool()) return value.as_bool() ? "true" : "false";
  if (is_wordy(value)) return std::string(text_of(context, value));
  if (value.is_list() || value.is_map()) return show_parts(context, context.node(value), world);
  if (value.is_entity() && world != nullptr) {
    if (!value.as_entity()) return "nobody";
    const Name name = world->name_of(value.as_entity());
    return name ? world->text(name) : "#" + std::to_string(whole_of(value));
  }
  const bool is_whole = value.raw().type != KH_VALUE_REAL ||
                        static_cast<double>(value.as_integer()) == value.as_real();
  return is_whole ? std::to_string(whole_of(value)) : show_real(value.as_real());
}

namespace {

std::vector<Name> intern_all(const kh::Context& context, const Words& words) {
  std::vector<Name> names;
  names.reserve(words.size());
  for (const std::string& word : words) names.push_back(context.name(word));
  return names;
}

}  // namespace

std::string hint_for(const kh::Context& context, std::string_view word, const Words& candidates) {
  const std::vector<Name> known = intern_all(context, candidates);
  return context.suggest(context.name(word), known);
}

std::optional<std::string> near_miss_hint(const kh::Context& context, std::string_view word,
                                          const Words& candidates) {
  const std::vector<Name> known = intern_all(context, candidates);
  return context.near_miss_hint(context.name(word), known);
}

bool is_one_slip(std::string_view word, std::string_view meant) {
  const auto fold = [](std::string_view text) {
    std::string folded;
    for (const char c : text) {
      if (c != '-' && c != '_')
        folded += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return folded;
  };
  const std::string one = fold(word);
  const std::string other = fold(meant);
  std::string_view a = one;
  std::string_view b = other;
  while (!a.empty() && b.starts_with(a.front())) {
    a.remove_prefix(1);
    b.remove_prefix(1);
  }
  while (!a.empty() && b.ends_with(a.back())) {
    a.remove_suffix(1);
    b.remove_suffix(1);
  }
  return (a.size() <= 1 && b.size() <= 1) ||
         (a.size() == 2 && b.size() == 2 && a[0] == b[1] && a[1] == b[0]);
}

std::string with_hint(const std::string& message, const std::string& hint) {
  return hint.empty() ? message : kh::format("{}; {}", message, hint);
}

std::string reason_for_misuse(const kh::Context& context) {
  const std::string why = context.api().last_error();
  return why.substr(std::min(why.find(' ') + 1, why.size()));
}

Words split_path(std::string_view path) {
  Words parts;
  for (std::size_t start = 0; start <= path.size();) {
    const std::size_t end = std::min(path.find('.', start), path.size());
    parts.emplace_back(path.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

bool lies_under(std::string_view path, std::string_view prefix) {
  return path.starts_with(prefix) && (path.size() == prefix.size() || path[prefix.size()] == '.');
}

// A kit's id may have dots, so the longest one is tried first.
std::pair<Node, std::size_t> find_config(const kh::Context& game,
                                         std::span<const std::string> parts) {
  const kh::Api& api = game.api();
  for (std::size_t used = parts.size(); used != 0; --used) {
    std::string kit = parts.front();
    for (const std::string& part : parts.subspan(1, used - 1)) kit.append(".").append(part);
    kh_value config{};
    if (api.check(api.content->config(api.context, kh::Text(kit).raw(), &config)))
      return {game.node(Value(config)), used};
  }
  return {};
}

std::optional<kh::Path> try_path(const kh::Context& context, std::string_view text) {
  const kh::Api& api = context.api();
  kh::Path path;
  const kh_status status = api.paths->bind(api.context, kh::Text(text).raw(), &path.id);
  if (status == KH_MISUSE) return std::nullopt;
  api.check(status);
  return path;
}

}  // namespace kits::game_engine
