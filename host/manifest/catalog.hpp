#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "manifest/manifest.hpp"

namespace kithost {

/// For a refusal, which has no place for a hint of its own.
inline std::string with_hint(const std::string& message, const std::string& hint) {
  return hint.empty() ? message : message + "; " + hint;
}

/// The result of looking a name up: a declaration, or what to tell the user.
struct Lookup {
  const Declaration* found = nullptr;
  std::string code;
  std::string message;
  std::string hint;

  /// The message and the hint as one.
  [[nodiscard]] std::string why() const { return with_hint(message, hint); }
  /// Reports the failure, if it is one.
  const Declaration* or_report(const Location& location, Diagnostics& diagnostics) const;
};

/// Every declaration of a set of kits and of the host, by name.
class Catalog {
 public:
  Catalog() = default;
  explicit Catalog(std::vector<ManifestPtr> kits);
  /// Those of `kits` that are not the game's `own` are plugins, or are here for plugins' sake.
  Catalog(std::vector<ManifestPtr> kits, std::span<const ManifestPtr> own);

  /// Adds the events that a kit declared for content, after all others, so that no index changes.
  void adopt(ManifestPtr events);

  /// In load order, after the host's own.
  [[nodiscard]] std::span<const ManifestPtr> manifests() const { return manifests_; }
  [[nodiscard]] const Manifest* manifest(std::string_view id) const;

  /// By kit and then name, so that adding a kit keeps the order of the rest.
  [[nodiscard]] std::span<const Declaration* const> all(kh_kind kind) const;
  /// The declaration's place in `all`.
  [[nodiscard]] std::uint32_t index_of(const Declaration& declaration) const;

  [[nodiscard]] const Declaration* find(kh_kind kind, std::string_view kit,
                                        std::string_view name) const;

  /// Resolves "name" or "kit.name" among what `viewer` sees, or with no viewer among all. The
  /// viewer's own names come first, and the host's last, so that neither can be taken from under
  /// it. Only after those come what plugins brought, which so change the meaning of no name.
  [[nodiscard]] Lookup resolve(kh_kind kind, std::string_view name,
                               const Manifest* viewer = nullptr) const;

  /// As `resolve`, but does not spend time on saying why a name is unknown.
  [[nodiscard]] Lookup search(kh_kind kind, std::string_view name,
                              const Manifest* viewer = nullptr) const;

  /// As with no viewer. Where plugins share the name, what `author` sees decides, if there is one.
  [[nodiscard]] Lookup resolve_for(kh_kind kind, std::string_view name,
                                   const Manifest* author) const;

  /// Whether `name` is qualified by an optional dependency of `viewer` that is not here.
  [[nodiscard]] bool is_of_absent_kit(std::string_view name, const Manifest& viewer) const;

 private:
  [[nodiscard]] Lookup unknown(kh_kind kind, std::string_view name, const Manifest* viewer) const;

  std::vector<ManifestPtr> manifests_;
  std::vector<ManifestPtr> adopted_;
  std::set<std::string_view> brought_by_plugins_;
  std::map<std::string_view, const Manifest*> by_id_;
  std::array<std::vector<const Declaration*>, KH_KIND_SYSTEM + 1> by_kind_;
  std::array<std::multimap<std::string, const Declaration*>, KH_KIND_SYSTEM + 1> by_name_;
  std::unordered_map<const Declaration*, std::uint32_t> indexes_;
};

/// Something for which a kit's library must have a function.
struct Duty {
  const Declaration* declaration = nullptr;
  std::int32_t priority = 0;  ///< Of a hook handler.
};

/// The kit's systems, verbs and service functions, and what it `listens` to and `handles`.
/// Reports names that do not resolve, and passes over those of an absent optional kit.
std::vector<Duty> duties_of(const Manifest& kit, const Catalog& catalog, Diagnostics& diagnostics);

/// The form in which names are compared: "-" and "_" are the same.
std::string fold_name(std::string_view name);

/// The kit's declaration of that name, or the one that was renamed from it. May be null.
const Declaration* match_declaration(const Manifest& kit, kh_kind kind,
                                     std::string_view saved_name);

}  // namespace kithost
