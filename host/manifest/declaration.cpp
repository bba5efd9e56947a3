#include <fmt/compile.h>

#include <algorithm>

#include "manifest/manifest.hpp"
#include "manifest/strings.hpp"

namespace kithost {
namespace {

void add_word(std::string& text, std::string_view word) {
  if (!text.empty()) text += ' ';
  text += word;
}

// Each word carries its offset, so "every old word still holds" means "the old fields are a
// prefix".
void add_words(const RecordType& record, const std::string& prefix, Declaration& declaration) {
  for (const Field& field : record.fields()) {
    const std::string name = prefix + field.name;
    const std::string word =
        fmt::format(FMT_COMPILE("{}:{}@{}"), name, type_name(field.type), field.offset);
    add_word(declaration.layout, word);
    add_word(declaration.own_layout, word);
    if (!field.default_value.is_null()) {
      const Value value = is_real(field.type) ? field.default_value.as_real() : field.default_value;
      add_word(declaration.own_layout, fmt::format("{}={:x}", name, hash_name(to_json(value))));
    }
    if (field.item) add_words(*field.item, name + "/", declaration);
  }
}

}  // namespace

std::string_view kind_name(kh_kind kind) {
  constexpr std::array<std::string_view, KH_KIND_SYSTEM + 1> names = {
      "declaration", "component",        "state",        "event", "hook",
      "verb",        "service function", "content kind", "system"};
  return names[kind < names.size() ? kind : 0];
}

std::string_view kind_name(VerbKind kind) {
  constexpr std::array<std::string_view, 3> names = {"action", "condition", "query"};
  return names.at(static_cast<std::size_t>(kind));
}

void Declaration::describe_layout() {
  if (kind == KH_KIND_SERVICE) add_word(layout, fmt::format("v{}", service_version));
  if (at_compile) add_word(layout, "compile");
  own_layout = layout;
  add_words(*record, "", *this);
  add_words(*result, "result/", *this);
}

bool Manifest::sees(std::string_view kit) const {
  const auto names = [&](const Dependency& dependency) { return dependency.id == kit; };
  return kit == id || kit == host_id || std::ranges::any_of(required, names) ||
         std::ranges::any_of(optional, names);
}

}  // namespace kithost
