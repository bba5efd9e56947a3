#include "manifest/catalog.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "documents/shortlist.hpp"

namespace kithost {
namespace {

std::string unknown_code(kh_kind kind) {
  const std::string_view name = kind_name(kind);
  return fmt::format("unknown-{}", name.substr(0, name.find(' ')));
}

}  // namespace

std::string fold_name(std::string_view name) {
  std::string folded(name);
  std::ranges::replace(folded, '-', '_');
  return folded;
}

const Declaration* Lookup::or_report(const Location& location, Diagnostics& diagnostics) const {
  if (found == nullptr) diagnostics.error(code, location, message, hint);
  return found;
}

Catalog::Catalog(std::vector<ManifestPtr> kits) : manifests_(std::move(kits)) {
  manifests_.insert(manifests_.begin(), host_manifest());
  for (const ManifestPtr& manifest : manifests_) {
    by_id_.emplace(manifest->id, manifest.get());
    for (const Declaration& declaration : manifest->declarations) {
      by_kind_[declaration.kind].push_back(&declaration);
    }
  }
  for (auto& declarations : by_kind_) {
    std::ranges::sort(declarations, {},
                      [](const Declaration* each) { return std::tie(each->kit, each->name); });
    for (std::uint32_t index = 0; index < declarations.size(); ++index) {
      const Declaration* declaration = declarations[index];
      indexes_.emplace(declaration, index);
      by_name_[declaration->kind].emplace(fold_name(declaration->name), declaration);
    }
  }
}

Catalog::Catalog(std::vector<ManifestPtr> kits, std::span<const ManifestPtr> own)
    : Catalog(std::move(kits)) {
  for (const ManifestPtr& kit : manifests().subspan(1)) brought_by_plugins_.insert(kit->id);
  for (const ManifestPtr& kit : own) brought_by_plugins_.erase(kit->id);
}

void Catalog::adopt(ManifestPtr events) {
  for (const Declaration& event : events->declarations) {
    indexes_.emplace(&event, static_cast<std::uint32_t>(by_kind_[event.kind].size()));
    by_kind_[event.kind].push_back(&event);
    by_name_[event.kind].emplace(fold_name(event.name), &event);
  }
  adopted_.push_back(std::move(events));
}

const Manifest* Catalog::manifest(std::string_view id) const {
  const auto found = by_id_.find(id);
  return found == by_id_.end() ? nullptr : found->second;
}

std::span<const Declaration* const> Catalog::all(kh_kind kind) const { return by_kind_.at(kind); }

std::uint32_t Catalog::index_of(const Declaration& declaration) const {
  return indexes_.at(&declaration);
}

const Declaration* Catalog::find(kh_kind kind, std::string_view kit, std::string_view name) const {
  if (kind >= by_name_.size()) return nullptr;
  const auto [first, last] = by_name_[kind].equal_range(fold_name(name));
  const auto found =
      std::find_if(first, last, [&](const auto& each) { return each.second->kit == kit; });
  return found == last ? nullptr : found->second;
}

Lookup Catalog::resolve(kh_kind kind, std::string_view name, const Manifest* viewer) const {
  Lookup lookup = search(kind, name, viewer);
  if (lookup.found != nullptr || !lookup.code.empty()) return lookup;
  return unknown(kind, name, viewer);
}

Lookup Catalog::search(kh_kind kind, std::string_view name, const Manifest* viewer) const {
  const auto is_seen = [&](const Declaration& declaration) {
    return viewer == nullptr || viewer->sees(declaration.kit);
  };
  if (const Declaration* own = viewer != nullptr ? find(kind, viewer->id, name) : nullptr) {
    return {own, {}, {}, {}};
  }

  std::vector<const Declaration*> matches;
  const auto [first, last] = by_name_.at(kind).equal_range(fold_name(name));
  for (auto each = first; each != last; ++each) {
    const Declaration& declaration = *each->second;
    if (declaration.kit != host_id && is_seen(declaration)) matches.push_back(&declaration);
  }
  const auto is_brought = [&](const Declaration* each) {
    return brought_by_plugins_.contains(each->kit);
  };
  if (viewer == nullptr &&
      (!std::ranges::all_of(matches, is_brought) || find(kind, host_id, name) != nullptr)) {
    std::erase_if(matches, is_brought);
  }
  if (matches.size() == 1) return {matches[0], {}, {}, {}};
  if (matches.size() > 1) {
    std::vector<std::string> choices;
    choices.reserve(matches.size());
    for (const Declaration* match : matches) choices.push_back(quoted(match->qualified_name()));
    return {nullptr, "ambiguous-name",
            fmt::format("more than one kit has the {} {}", kind_name(kind), quoted(name)),
            fmt::format("write {}", fmt::join(choices, " or "))};
  }

  // Both ids and names may have dots, so each is tried, from the last.
  for (auto dot = name.rfind('.'); dot != std::string_view::npos && dot > 0;
       dot = name.rfind('.', dot - 1)) {
    const Declaration* found = find(kind, name.substr(0, dot), name.substr(dot + 1));
    if (found != nullptr && is_seen(*found)) return {found, {}, {}, {}};
  }
  return {find(kind, host_id, name), {}, {}, {}};
}

Lookup Catalog::resolve_for(kh_kind kind, std::string_view name, const Manifest* author) const {
  Lookup lookup = resolve(kind, name);
  if (lookup.found != nullptr || author == nullptr) return lookup;
  Lookup own = resolve(kind, name, author);
  return own.found != nullptr ? own : lookup;
}

Lookup Catalog::unknown(kh_kind kind, std::string_view name, const Manifest* viewer) const {
  const bool is_qualified = name.find('.') != std::string_view::npos;
  // A game may declare any number of events, so then only a shortlist is compared.
  std::vector<const Declaration*> near;
  const auto& by_name = by_name_.at(kind);
  const bool is_long = kind == KH_KIND_EVENT && by_name.size() > short_list;
  if (is_long) {
    const auto first_from = [&](const std::string& text) {
      const auto found = by_name.lower_bound(text);
      return found != by_name.end() ? std::string_view(found->first) : std::string_view();
    };
    const std::string word = fold_name(name.substr(name.rfind('.') + 1));
    for (const std::string& key : shortlist(word, by_name.size(), first_from))
      near.push_back(by_name.find(key)->second);
  }
  std::vector<std::string> candidates;
  for (const Declaration* each : is_long ? std::span<const Declaration* const>(near) : all(kind)) {
    if (viewer != nullptr && !viewer->sees(each->kit)) continue;
    if (!each->is_internal || !closest(name, {&each->name, 1}).empty()) {
      candidates.push_back(is_qualified ? each->qualified_name() : each->name);
    }
  }
  std::string message = fmt::format("there is no {} {}", kind_name(kind), quoted(name));
  std::string hint = suggest(name, candidates);
  if (viewer != nullptr) {
    message += fmt::format(" in {} or its dependencies", viewer->id);
    if (closest(name, candidates).empty()) {
      hint = "list its kit under `requires`; for a kit under `optional`, write KIT.NAME";
    }
  }
  return {nullptr, unknown_code(kind), std::move(message), std::move(hint)};
}

bool Catalog::is_of_absent_kit(std::string_view name, const Manifest& viewer) const {
  return std::ranges::any_of(viewer.optional, [&](const Dependency& dependency) {
    return manifest(dependency.id) == nullptr && name.starts_with(dependency.id + ".");
  });
}

std::vector<Duty> duties_of(const Manifest& kit, const Catalog& catalog, Diagnostics& diagnostics) {
  std::vector<Duty> duties;
  for (const Declaration& own : kit.declarations) {
    if (own.kind == KH_KIND_SYSTEM || own.kind == KH_KIND_VERB || own.kind == KH_KIND_SERVICE) {
      duties.push_back({&own, 0});
    }
  }
  const auto add = [&](kh_kind kind, const Mention& mention, std::int32_t priority) {
    if (catalog.is_of_absent_kit(mention.name, kit)) return;
    const Declaration* found =
        catalog.resolve(kind, mention.name, &kit).or_report(mention.location, diagnostics);
    if (found == nullptr) return;
    if (std::ranges::find(duties, found, &Duty::declaration) != duties.end()) {
      diagnostics.error("duplicate-name", mention.location,
                        fmt::format("{} is listed twice", found->qualified_name()));
    }
    duties.push_back({found, priority});
  };
  for (const Member& channel : kit.source["shows"].members()) {
    for (const Value& event : channel.value["on"].items()) {
      if (catalog.is_of_absent_kit(event.as_text(), kit)) continue;
      catalog.resolve(KH_KIND_EVENT, event.as_text(), &kit).or_report(event.location, diagnostics);
    }
  }
  for (const Mention& event : kit.listens) add(KH_KIND_EVENT, event, 0);
  for (const HookUse& use : kit.handles) add(KH_KIND_HOOK, use.hook, use.priority);
  return duties;
}

const Declaration* match_declaration(const Manifest& kit, kh_kind kind,
                                     std::string_view saved_name) {
  const std::string wanted = fold_name(saved_name);
  const Declaration* renamed = nullptr;
  for (const Declaration& declaration : kit.declarations) {
    if (declaration.kind != kind) continue;
    if (fold_name(declaration.name) == wanted) return &declaration;
    if (!wanted.empty() && fold_name(declaration.renamed_from) == wanted) renamed = &declaration;
  }
  return renamed;
}

}  // namespace kithost
