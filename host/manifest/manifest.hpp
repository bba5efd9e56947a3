#pragma once

#include <kithost/abi/base.h>

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "documents/diagnostics.hpp"
#include "documents/schema.hpp"
#include "manifest/record_type.hpp"
#include "manifest/semver.hpp"

namespace kithost {

inline constexpr std::array<std::string_view, 5> phase_names = {
    "pre-physics", "physics", "post-physics", "update", "late-update"};

/// Where in a kit's folder its library may be: there itself, or where CMake or Cargo leaves it.
inline constexpr std::array<std::string_view, 3> library_folders = {"", "build", "target/release"};

enum class VerbKind : std::uint8_t { action, condition, query };

/// "component", "verb" and so on.
std::string_view kind_name(kh_kind kind);
std::string_view kind_name(VerbKind kind);

/// A name that a manifest uses, and where.
struct Mention {
  std::string name;
  Location location;
};

struct Period {
  std::uint64_t every = 1;
  std::uint64_t offset = 0;
  double hz = 0;  ///< When positive, `every` follows the tick rate.
};

/// One thing that a kit declares. Members that do not suit its kind are left empty.
struct Declaration {
  kh_kind kind = 0;
  std::string kit;
  std::string name;
  std::string summary;
  Value source;
  Location location;

  std::shared_ptr<const RecordType> record;  ///< Fields or arguments. Never null.
  std::shared_ptr<const RecordType> result;  ///< Never null.
  Schema schema;                             ///< Of the record, or of a content kind's documents.

  // Components.
  std::vector<Mention> required;
  std::vector<Mention> excluded;
  std::string renamed_from;
  bool is_read_only = false;  ///< No write by path may change it.

  // Events.
  std::string narration;
  bool is_lifecycle = false;  ///< Emitted by the host, and only when a kit listens.
  bool is_internal = false;   ///< For kits alone. So is every lifecycle event.

  // Verbs and services.
  VerbKind verb_kind = VerbKind::action;
  std::string primary;
  std::string rest;  ///< The argument that gathers keys which name no other.
  bool for_players = false;
  bool at_compile = false;
  bool is_callback = false;
  std::int64_t service_version = 0;
  std::vector<std::string> refusals;

  // Content kinds: one of these two.
  std::string file;
  std::string folder;
  std::vector<std::string> extensions;  ///< Of other files in the folder that are documents.
  std::string importer;  ///< The library that turns a document with a `file` into one without.

  // Systems.
  std::uint32_t phase = 0;
  Period period;

  std::string layout;      ///< As in `kh_import.layout`, in another kit's library.
  std::string own_layout;  ///< In its own kit's library, which also records the defaults.

  [[nodiscard]] std::string qualified_name() const { return kit + "." + name; }
  /// Sets those two from the rest.
  void describe_layout();
};

struct Dependency {
  std::string id;
  VersionRange range;
  Location location;
};

struct HookUse {
  Mention hook;
  std::int32_t priority = 0;
};

/// A key that a kit adds to another kit's content kind.
struct Extension {
  Mention kind;
  std::string key;
  Location location;
  Schema schema;
  Value default_value;
};

/// A kit.yaml, checked. Reading one loads no library.
struct Manifest {
  std::string id;
  Version version;
  std::string summary;
  std::filesystem::path folder;
  Value source;

  std::string library;  ///< Empty for a kit that is only data.
  std::uint32_t abi_major = 0;
  std::uint32_t abi_minor = 0;
  bool is_tolerant = false;  ///< It compiles even faulty content, to report what else is wrong.

  std::vector<Dependency> required;
  std::vector<Dependency> optional;
  std::vector<Dependency> conflicts;

  Schema config;
  std::vector<Declaration> declarations;  ///< By kind, then as written.
  std::vector<Mention> listens;
  std::vector<HookUse> handles;
  std::vector<Extension> extensions;

  /// Whether `kit` is this kit, the host or a declared dependency.
  [[nodiscard]] bool sees(std::string_view kit) const;
};

Value config_schema_of(const Manifest& kit);

using ManifestPtr = std::shared_ptr<const Manifest>;

/// Null after a fault.
ManifestPtr parse_manifest(Value document, std::filesystem::path folder, Diagnostics& diagnostics);

/// The host's own events and verbs, declared as a kit's are.
inline constexpr std::string_view host_id = "host";
const ManifestPtr& host_manifest();

}  // namespace kithost
