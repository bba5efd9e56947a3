#include "shapes.hpp"

#include <algorithm>

namespace kits::presentation {
namespace {

Shape shape_of_field(const kh::FieldInfo& field, bool is_personal) {
  if (field.type == KH_TYPE_LIST) return {&field.item(), true, is_personal};
  return {.is_personal =
              is_personal && (field.type == KH_TYPE_TEXT || field.type == KH_TYPE_VALUE)};
}

/// A record of one nameless field stands for that field alone.
Shape shape_of_record(const kh::RecordInfo& record, bool is_personal) {
  if (!record.is_scalar()) return {&record, false, is_personal};
  const kh::FieldInfo& only = record.fields()[0];
  if (only.type == KH_TYPE_LIST) return shape_of_field(only, is_personal);
  return {.is_personal = is_personal};
}

bool begins_path(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_' ||
         static_cast<unsigned char>(letter) >= 0x80;
}

bool continues_path(char letter) {
  return begins_path(letter) ||
         std::string_view("0123456789.-/").find(letter) != std::string_view::npos;
}

std::string_view root_of(std::string_view path) { return path.substr(0, path.find('.')); }

}  // namespace

Shape Shape::of_query(const kh::Game& game, std::string_view verb) {
  const auto found = kh::Signature::find(game, KH_KIND_VERB, verb);
  if (!found) return {};
  return shape_of_record(found->result(), found->manifest(game)["personal"].as_bool());
}

bool Shape::is_verb(const kh::Game& game, std::string_view name) {
  return kh::Signature::find(game, KH_KIND_VERB, name).has_value();
}

Shape Shape::row() const {
  return is_list ? shape_of_record(*record, is_personal) : Shape{.is_personal = is_personal};
}

std::optional<Shape> Shape::member(std::string_view key) const {
  if (record == nullptr) return *this;
  if (is_list) {
    const bool is_index = key.find_first_not_of("0123456789") == std::string_view::npos;
    return is_index ? std::optional(row()) : std::nullopt;
  }
  const kh::FieldInfo* field = record->field(key);
  return field != nullptr ? std::optional(shape_of_field(*field, is_personal)) : std::nullopt;
}

Value Shape::impersonal(const kh::Context& context, const Value& value) const {
  if (!is_personal || value.is_null()) return value;
  if (record == nullptr) return {};
  if (is_list) {
    std::vector<Value> rows;
    for (const Node& each : context.node(value).items()) {
      rows.push_back(row().impersonal(context, each));
    }
    return context.make_list(rows);
  }
  Members members;
  for (const kh::FieldInfo& field : record->fields()) {
    const kh::Text key(field.name());
    members.emplace_back(
        key, shape_of_field(field, true).impersonal(context, context.node(value)[key.view()]));
  }
  return context.make_map(members);
}

std::vector<std::string_view> paths_in(std::string_view text) {
  std::vector<std::string_view> paths;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
    end = start + 1;
    if (text[start] == '\'') end = std::min(text.find('\'', end), text.size()) + 1;
    if (!begins_path(text[start])) continue;
    while (end < text.size() && continues_path(text[end])) ++end;
    paths.push_back(text.substr(start, end - start));
  }
  return paths;
}

Shape shape_at(const kh::Game& game, const Locals& locals, std::string_view path,
               const Node& where) {
  const auto local = std::ranges::find(locals, root_of(path), &Local::name);
  if (local == locals.end()) return {};
  Shape shape = local->shape;
  for (std::size_t known = local->name.size(); known < path.size();) {
    const std::string_view key = root_of(path.substr(known + 1));
    if (const auto member = shape.member(key)) {
      shape = *member;
      known += key.size() + 1;
      continue;
    }
    std::vector<kh::Name> fields;
    for (const kh::FieldInfo& field : shape.record->fields()) {
      fields.push_back(game.name(field.name()));
    }
    game.error(where, codes::unknown_field,
               kh::format("{} has no field {:?}", path.substr(0, known), key),
               shape.is_list ? "it is a list; show it with `list`, or pick a row by its number"
                             : game.suggest(game.name(key), fields));
    return {};
  }
  return shape;
}

std::optional<PersonalUse> check_fields(const kh::Game& game, const Locals& locals,
                                        const Node& code, bool is_path) {
  std::optional<PersonalUse> first;
  for (std::size_t index = 0; index < code.size(); ++index) {
    auto use = check_fields(game, locals, code.at(index), code.key_at(index).as_text() == "var");
    if (!first) first = std::move(use);
  }
  const std::string_view text = code.as_text();
  if (!is_path && (!text.starts_with('=') || text.starts_with("=="))) return first;
  for (const std::string_view path : paths_in(text)) {
    const bool is_personal = shape_at(game, locals, path, code).is_all_personal();
    if (is_personal && !first) first = PersonalUse{code, std::string(path)};
  }
  return first;
}

bool mentions(const Node& code, std::string_view name) {
  for (std::size_t index = 0; index < code.size(); ++index) {
    if (mentions(code.at(index), name)) return true;
  }
  return std::ranges::count(paths_in(code.as_text()), name, root_of) != 0;
}

}  // namespace kits::presentation
