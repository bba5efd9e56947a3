#include "project/moddable.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace kithost {
namespace {

bool lists(const Manifest& kit, std::string_view name) {
  return std::ranges::any_of(kit.source["moddable"].items(), [&](const Value& entry) {
    return fold_name(entry.as_text()) == fold_name(name);
  });
}

Diagnostic refusal(const Manifest& kit, const std::string& deed) {
  std::vector<std::string_view> open;
  for (const Value& entry : kit.source["moddable"].items()) open.push_back(entry.as_text());
  constexpr std::size_t few = 12;
  std::string hint = open.empty() ? fmt::format("{} marks nothing as moddable", kit.id)
                     : open.size() > few
                         ? fmt::format("`kithost kit show {}` lists what is moddable", kit.id)
                         : fmt::format("{} marks as moddable: {}", kit.id, fmt::join(open, ", "));
  return {Severity::error, "not-moddable", "a plugin cannot " + deed, {}, std::move(hint)};
}

std::string deed_for(const Declaration& declaration) {
  switch (declaration.kind) {
    case KH_KIND_VERB: return "call " + declaration.name;
    case KH_KIND_EVENT: return "emit " + declaration.name;
    case KH_KIND_HOOK: return "handle " + declaration.name;
    case KH_KIND_STATE: return "write the state of " + declaration.kit;
    case KH_KIND_CONTENT: return fmt::format("add or change any {} document", declaration.name);
    default: return fmt::format("change the {} {}", kind_name(declaration.kind), declaration.name);
  }
}

}  // namespace

std::optional<Diagnostic> forbidden_use(const Catalog& catalog, std::string_view plugin,
                                        const Declaration& declaration) {
  const Manifest& kit = *catalog.manifest(declaration.kit);
  const bool only_reads =
      declaration.kind == KH_KIND_VERB && declaration.verb_kind != VerbKind::action;
  if (kit.id == plugin || only_reads || lists(kit, declaration.name)) return std::nullopt;
  // An event that content declares is no kit's fact to vouch for.
  const auto is_it = [&](const Declaration& each) { return &each == &declaration; };
  if (std::ranges::none_of(kit.declarations, is_it)) return std::nullopt;
  return refusal(kit, deed_for(declaration));
}

std::optional<Diagnostic> forbidden_config(std::string_view plugin, const Manifest& kit,
                                           std::string_view key) {
  if (kit.id == plugin || lists(kit, "config") || lists(kit, fmt::format("config.{}", key)))
    return std::nullopt;
  return refusal(kit, fmt::format("change {}the config of {}",
                                  key.empty() ? "" : quoted(key) + " in ", kit.id));
}

}  // namespace kithost
