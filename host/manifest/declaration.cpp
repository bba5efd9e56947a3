#include <fmt/compile.h>

#include <algorithm>

#include "manifest/manifest.hpp"
#include "manifest/strings.hpp"

namespace kithost {
namespace {

// Each word carries its offset, so "every old word still holds" means "the old fields are a
// prefix".
void add_words(const RecordType& record, const std::string& prefix, bool with_defaults,
               std::vector<std::string>& words) {
  for (const Field& field : record.fields()) {
    const std::string name = prefix + field.name;
    words.push_back(
        fmt::format(FMT_COMPILE("{}:{}@{}"), name, type_name(field.type), field.offset));
    if (with_defaults && !field.default_value.is_null()) {
      const Value value = is_real(field.type) ? field.default_value.as_real() : field.default_value;
      words.push_back(fmt::format("{}={:x}", name, hash_name(to_json(value))));
    }
    if (field.item) add_words(*field.item, name + "/", with_defaults, words);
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

std::vector<std::string> Declaration::layout(bool with_defaults) const {
  std::vector<std::string> words;
  if (kind == KH_KIND_SERVICE) words.push_back(fmt::format("v{}", service_version));
  if (at_compile) words.emplace_back("compile");
  add_words(*record, "", with_defaults, words);
  add_words(*result, "result/", with_defaults, words);
  return words;
}

bool Manifest::sees(std::string_view kit) const {
  const auto names = [&](const Dependency& dependency) { return dependency.id == kit; };
  return kit == id || kit == host_id || std::ranges::any_of(required, names) ||
         std::ranges::any_of(optional, names);
}

}  // namespace kithost
