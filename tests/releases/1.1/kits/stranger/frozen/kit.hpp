// Generated from the manifest of stranger. Edit kit.yaml, not this.
#pragma once

#include <kithost/sdk/glue.hpp>

namespace kits::host {

struct Config {
  kh::Node source;  ///< For diagnostics.
  struct Meta {
    static constexpr const char* kit = "host";
  };
};
inline void read(const kh::Node& node, Config& into) {
  into.source = node;
}

/// An entity was created.
struct EntitySpawned {
  kh::Entity entity{};
  struct Field {
    using entity = kh::Field<EntitySpawned, kh::Entity, 0>;
  };
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_EVENT;
    static constexpr kh_id id = 0;
    static constexpr const char* name = "host.entity-spawned";
  };
};
static_assert(kh::record_size<EntitySpawned> == 8);

/// An entity was destroyed.
struct EntityDespawned {
  kh::Entity entity{};
  struct Field {
    using entity = kh::Field<EntityDespawned, kh::Entity, 0>;
  };
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_EVENT;
    static constexpr kh_id id = 1;
    static constexpr const char* name = "host.entity-despawned";
  };
};
static_assert(kh::record_size<EntityDespawned> == 8);

/// A write by path changed a field that a kit watches. If `entity` is empty, it changed a variable.
struct PathChange {
  kh::Entity entity{};
  kh::Name path{};
  kh::Value from{};
  kh::Value to{};
  struct Field {
    using entity = kh::Field<PathChange, kh::Entity, 0>;
    using path = kh::Field<PathChange, kh::Name, 1>;
    using from = kh::Field<PathChange, kh::Value, 2>;
    using to = kh::Field<PathChange, kh::Value, 3>;
  };
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_EVENT;
    static constexpr kh_id id = 2;
    static constexpr const char* name = "host.path-change";
  };
};
static_assert(kh::record_size<PathChange> == 80);

/// A sender, which is a source of commands, connected.
struct SenderJoined {
  kh::Name sender{};
  struct Field {
    using sender = kh::Field<SenderJoined, kh::Name, 0>;
  };
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_EVENT;
    static constexpr kh_id id = 3;
    static constexpr const char* name = "host.sender-joined";
  };
};
static_assert(kh::record_size<SenderJoined> == 8);

/// A sender disconnected. If `sender` is empty, all senders did.
struct SenderLeft {
  kh::Name sender{};
  struct Field {
    using sender = kh::Field<SenderLeft, kh::Name, 0>;
  };
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_EVENT;
    static constexpr kh_id id = 4;
    static constexpr const char* name = "host.sender-left";
  };
};
static_assert(kh::record_size<SenderLeft> == 8);

/// Reports how many bytes of a scene's assets have loaded.
struct AssetsProgress {
  kh::Name scene{};
  int64_t loaded{};
  int64_t total{};
  struct Field {
    using scene = kh::Field<AssetsProgress, kh::Name, 0>;
    using loaded = kh::Field<AssetsProgress, int64_t, 1>;
    using total = kh::Field<AssetsProgress, int64_t, 2>;
  };
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_EVENT;
    static constexpr kh_id id = 5;
    static constexpr const char* name = "host.assets-progress";
  };
};
static_assert(kh::record_size<AssetsProgress> == 24);

/// A scene's assets finished loading.
struct AssetsReady {
  kh::Name scene{};
  struct Field {
    using scene = kh::Field<AssetsReady, kh::Name, 0>;
  };
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_EVENT;
    static constexpr kh_id id = 6;
    static constexpr const char* name = "host.assets-ready";
  };
};
static_assert(kh::record_size<AssetsReady> == 8);

/// A scene's assets could not be loaded.
struct AssetsFailed {
  kh::Name scene{};
  kh::Text error{};
  struct Field {
    using scene = kh::Field<AssetsFailed, kh::Name, 0>;
    using error = kh::Field<AssetsFailed, kh::Text, 1>;
  };
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_EVENT;
    static constexpr kh_id id = 7;
    static constexpr const char* name = "host.assets-failed";
  };
};
static_assert(kh::record_size<AssetsFailed> == 24);

/// A player asked to see the list of saved games.
struct SavesRequested {
  kh::Entity to{};
  struct Field {
    using to = kh::Field<SavesRequested, kh::Entity, 0>;
  };
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_EVENT;
    static constexpr kh_id id = 8;
    static constexpr const char* name = "host.saves-requested";
  };
};
static_assert(kh::record_size<SavesRequested> == 8);

/// Sets a field or variable by path. Null removes a free-form field or a variable.
struct SetPath {
  kh::Text path{};
  kh::Value value{};
  struct Field {
    using path = kh::Field<SetPath, kh::Text, 0>;
    using value = kh::Field<SetPath, kh::Value, 1>;
  };
  using Result = kh::Nothing;
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_VERB;
    static constexpr kh_id id = 9;
    static constexpr const char* name = "host.set_path";
    static constexpr bool has_plain_result = true;
  };
};
static_assert(kh::record_size<SetPath> == 48);

/// Sets one field of a component on many entities. If any value is refused, nothing changes.
struct SetColumn {
  kh::Text component{};
  kh::Text field{};
  kh::List<kh::Entity> entities{};
  kh::Value values{};
  struct Field {
    using component = kh::Field<SetColumn, kh::Text, 0>;
    using field = kh::Field<SetColumn, kh::Text, 1>;
    using entities = kh::Field<SetColumn, kh::List<kh::Entity>, 2>;
    using values = kh::Field<SetColumn, kh::Value, 3>;
  };
  using Result = kh::Nothing;
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_VERB;
    static constexpr kh_id id = 10;
    static constexpr const char* name = "host.set_column";
    static constexpr bool has_plain_result = true;
  };
};
static_assert(kh::record_size<SetColumn> == 88);

/// Reports progress in loading a scene's assets. The host sends this command so that replays record it.
struct ReportAssets {
  int64_t loaded = 0;
  int64_t total = 0;
  alignas(8) bool done = false;
  kh::Text error{kh_str{"", 0}};
  struct Field {
    using loaded = kh::Field<ReportAssets, int64_t, 0>;
    using total = kh::Field<ReportAssets, int64_t, 1>;
    using done = kh::Field<ReportAssets, bool, 2>;
    using error = kh::Field<ReportAssets, kh::Text, 3>;
  };
  using Result = kh::Nothing;
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_VERB;
    static constexpr kh_id id = 11;
    static constexpr const char* name = "host.report_assets";
    static constexpr bool has_plain_result = true;
  };
};
static_assert(kh::record_size<ReportAssets> == 40);

/// Reports that a sender connected, by emitting `sender-joined`.
struct ConnectSender {
  kh::Name sender{};
  struct Field {
    using sender = kh::Field<ConnectSender, kh::Name, 0>;
  };
  using Result = kh::Nothing;
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_VERB;
    static constexpr kh_id id = 12;
    static constexpr const char* name = "host.connect_sender";
    static constexpr bool has_plain_result = true;
  };
};
static_assert(kh::record_size<ConnectSender> == 8);

/// Reports that a sender disconnected, by emitting `sender-left`.
struct DisconnectSender {
  kh::Name sender{};
  struct Field {
    using sender = kh::Field<DisconnectSender, kh::Name, 0>;
  };
  using Result = kh::Nothing;
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_VERB;
    static constexpr kh_id id = 13;
    static constexpr const char* name = "host.disconnect_sender";
    static constexpr bool has_plain_result = true;
  };
};
static_assert(kh::record_size<DisconnectSender> == 8);

/// Starts a new game when this tick or command ends. The seed stays the same, except that `kithost play` picks a new one.
struct NewGame {
  using Result = kh::Nothing;
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_VERB;
    static constexpr kh_id id = 14;
    static constexpr const char* name = "host.new_game";
    static constexpr bool has_plain_result = true;
  };
};
static_assert(kh::record_size<NewGame> == 0);

/// Saves to a slot when this tick or command ends. The slot's earlier saves are kept.
struct SaveGame {
  kh::Text slot{kh_str{"quick", 5}};
  kh::Text label{};  ///< The label that lists of saves show. By default the game supplies one.
  struct Field {
    using slot = kh::Field<SaveGame, kh::Text, 0>;
    using label = kh::Field<SaveGame, kh::Text, 1>;
  };
  using Result = kh::Nothing;
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_VERB;
    static constexpr kh_id id = 15;
    static constexpr const char* name = "host.save_game";
    static constexpr bool has_plain_result = true;
  };
};
static_assert(kh::record_size<SaveGame> == 32);

/// Loads a slot, or an earlier save such as quick@3, when this tick or command ends. If loading fails, play continues.
struct LoadGame {
  kh::Text slot{kh_str{"quick", 5}};
  struct Field {
    using slot = kh::Field<LoadGame, kh::Text, 0>;
  };
  using Result = kh::Nothing;
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_VERB;
    static constexpr kh_id id = 16;
    static constexpr const char* name = "host.load_game";
    static constexpr bool has_plain_result = true;
  };
};
static_assert(kh::record_size<LoadGame> == 16);

/// Opens the built-in list of saved games for the actor.
struct ShowSaves {
  using Result = kh::Nothing;
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_VERB;
    static constexpr kh_id id = 17;
    static constexpr const char* name = "host.show_saves";
    static constexpr bool has_plain_result = true;
  };
};
static_assert(kh::record_size<ShowSaves> == 0);

/// Returns the user's saves, newest first, each as {slot, label, time, savedAt, tick, kind, problem}.
struct GetSaves {
  using Result = kh::Value;
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_VERB;
    static constexpr kh_id id = 18;
    static constexpr const char* name = "host.get_saves";
    static constexpr bool has_plain_result = false;
  };
};
static_assert(kh::record_size<GetSaves> == 0);

/// Returns one slot's entry from `get_saves`. For a slot with no save, the entry's `kind` is `empty`.
struct GetSave {
  kh::Text slot{kh_str{"quick", 5}};
  struct Field {
    using slot = kh::Field<GetSave, kh::Text, 0>;
  };
  using Result = kh::Value;
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_VERB;
    static constexpr kh_id id = 19;
    static constexpr const char* name = "host.get_save";
    static constexpr bool has_plain_result = false;
  };
};
static_assert(kh::record_size<GetSave> == 16);

namespace refusals {
inline constexpr kh::Name bad_slot = kh::Name::from_hash(UINT64_C(0x6226a01a83fc6323));
inline constexpr kh::Name bad_value = kh::Name::from_hash(UINT64_C(0xc708ac7800ea8144));
inline constexpr kh::Name no_such_path = kh::Name::from_hash(UINT64_C(0xcec86c04dc2072c2));
inline constexpr kh::Name not_loading = kh::Name::from_hash(UINT64_C(0x406eec3b7f66a677));
}  // namespace refusals

}  // namespace kits::host

namespace kits::stranger {

struct ConfigSceneFlow {
  kh::Name start{};
  kh::Node source;  ///< For diagnostics.
};
inline void read(const kh::Node& node, ConfigSceneFlow& into) {
  into.source = node;
  read(node["start"], into.start);
}

struct Config {
  ConfigSceneFlow sceneFlow{};
  kh::Node source;  ///< For diagnostics.
  struct Meta {
    static constexpr const char* kit = "stranger";
  };
};
inline void read(const kh::Node& node, Config& into) {
  into.source = node;
  read(node["sceneFlow"], into.sceneFlow);
}

struct GetChartResult {
  int32_t width{};
  int32_t height{};
};
static_assert(sizeof(GetChartResult) == 8);

/// The size of the chart that has the scene's id.
struct GetChart {
  kh::Name scene{};
  struct Field {
    using scene = kh::Field<GetChart, kh::Name, 0>;
  };
  using Result = GetChartResult;
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_VERB;
    static constexpr kh_id id = 20;
    static constexpr const char* name = "stranger.get_chart";
    static constexpr bool has_plain_result = true;
  };
};
static_assert(kh::record_size<GetChart> == 8);

struct SceneContent {
  using Document = kh::Node;
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_CONTENT;
    static constexpr kh_id id = 21;
    static constexpr const char* name = "stranger.scene";
    static constexpr bool is_file = false;
  };
};

struct ChartDocument {
  std::vector<std::string_view> lines{};
  kh::Node source;  ///< For diagnostics.
};
inline void read(const kh::Node& node, ChartDocument& into) {
  into.source = node;
  read(node["lines"], into.lines);
}

struct ChartContent {
  using Document = ChartDocument;
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_CONTENT;
    static constexpr kh_id id = 22;
    static constexpr const char* name = "stranger.chart";
    static constexpr bool is_file = false;
  };
};

}  // namespace kits::stranger

namespace kits::codes {
using namespace ::kh::codes;
}  // namespace kits::codes

namespace kits::stranger {

/// Derive your kit's class from this. `Shared` is the type that its `compile` returns.
template <class Shared = kh::Nothing>
using Kit = kh::KitBase<Config, kh::Nothing, Shared>;

namespace entry {

struct method_get_chart {
  template <class K, class... Args>
  auto operator()(K& kit, Args&... args) const -> decltype(kit.get_chart(args...)) {
    return kit.get_chart(args...);
  }
};

inline constexpr kh_import imports[] = {
    {KH_KIND_EVENT, {"host", 4}, {"entity-spawned", 14}, {"entity:entity@0", 15}},
    {KH_KIND_EVENT, {"host", 4}, {"entity-despawned", 16}, {"entity:entity@0", 15}},
    {KH_KIND_EVENT, {"host", 4}, {"path-change", 11}, {"entity:entity@0 path:name@8 from:value@16 to:value@48", 53}},
    {KH_KIND_EVENT, {"host", 4}, {"sender-joined", 13}, {"sender:name@0", 13}},
    {KH_KIND_EVENT, {"host", 4}, {"sender-left", 11}, {"sender:name@0", 13}},
    {KH_KIND_EVENT, {"host", 4}, {"assets-progress", 15}, {"scene:name@0 loaded:i64@8 total:i64@16", 38}},
    {KH_KIND_EVENT, {"host", 4}, {"assets-ready", 12}, {"scene:name@0", 12}},
    {KH_KIND_EVENT, {"host", 4}, {"assets-failed", 13}, {"scene:name@0 error:text@8", 25}},
    {KH_KIND_EVENT, {"host", 4}, {"saves-requested", 15}, {"to:entity@0", 11}},
    {KH_KIND_VERB, {"host", 4}, {"set_path", 8}, {"path:text@0 value:value@16", 26}},
    {KH_KIND_VERB, {"host", 4}, {"set_column", 10}, {"component:text@0 field:text@16 entities:list@32 entities/:entity@0 values:value@56", 82}},
    {KH_KIND_VERB, {"host", 4}, {"report_assets", 13}, {"loaded:i64@0 total:i64@8 done:bool@16 error:text@24", 51}},
    {KH_KIND_VERB, {"host", 4}, {"connect_sender", 14}, {"sender:name@0", 13}},
    {KH_KIND_VERB, {"host", 4}, {"disconnect_sender", 17}, {"sender:name@0", 13}},
    {KH_KIND_VERB, {"host", 4}, {"new_game", 8}, {"", 0}},
    {KH_KIND_VERB, {"host", 4}, {"save_game", 9}, {"slot:text@0 label:text@16", 25}},
    {KH_KIND_VERB, {"host", 4}, {"load_game", 9}, {"slot:text@0", 11}},
    {KH_KIND_VERB, {"host", 4}, {"show_saves", 10}, {"", 0}},
    {KH_KIND_VERB, {"host", 4}, {"get_saves", 9}, {"result/:value@0", 15}},
    {KH_KIND_VERB, {"host", 4}, {"get_save", 8}, {"slot:text@0 result/:value@0", 27}},
    {KH_KIND_VERB, {"stranger", 8}, {"get_chart", 9}, {"scene:name@0 result/width:i32@0 result/height:i32@4", 51}},
    {KH_KIND_CONTENT, {"stranger", 8}, {"scene", 5}, {"", 0}},
    {KH_KIND_CONTENT, {"stranger", 8}, {"chart", 5}, {"", 0}},
};

template <class K>
inline constexpr kh_handler handlers[] = {
    {20, nullptr, nullptr, kh::glue::callee<K, ::kits::stranger::GetChart, method_get_chart>},
    {}};

template <class K>
inline constexpr kh_kit kit = kh::Lifecycle<K>::describe(
    "stranger", "1.0.0", {imports, 23, sizeof(kh_import)}, {handlers<K>, 1, sizeof(kh_handler)});

}  // namespace entry
}  // namespace kits::stranger

/// Defines the library's entry point. Use it once, outside any namespace.
#define KITHOST_KIT(Class) \
  KH_EXPORT const kh_kit* kithost_kit() { return &::kits::stranger::entry::kit<Class>; }
