// Generated from the manifest of save_rich. Edit kit.yaml, not this.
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

namespace kits::save_rich {

struct Config {
  int64_t population{};
  double speed{};
  kh::Node source;  ///< For diagnostics.
  struct Meta {
    static constexpr const char* kit = "save_rich";
  };
};
inline void read(const kh::Node& node, Config& into) {
  into.source = node;
  read(node["population"], into.population);
  read(node["speed"], into.speed);
}

struct Position {
  float x{};
  double y{};
  struct Field {
    using x = kh::Field<Position, float, 0>;
    using y = kh::Field<Position, double, 1>;
  };
  struct Ref {
    float& x;
    double& y;
  };
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_COMPONENT;
    static constexpr kh_id id = 20;
    static constexpr const char* name = "save_rich.position";
    static constexpr std::size_t field_count = 2;
    static Position load([[maybe_unused]] void* const* columns, [[maybe_unused]] std::size_t row) {
      return {static_cast<float*>(columns[0])[row],
              static_cast<double*>(columns[1])[row]};
    }
    static Ref refer([[maybe_unused]] void* const* columns, [[maybe_unused]] std::size_t row) {
      return {static_cast<float*>(columns[0])[row],
              static_cast<double*>(columns[1])[row]};
    }
  };
};
static_assert(kh::record_size<Position> == 16);

struct Creature {
  kh::Name species{};
  double size = (double)1.0;
  kh::Entity rival{};
  struct Field {
    using species = kh::Field<Creature, kh::Name, 0>;
    using size = kh::Field<Creature, double, 1>;
    using rival = kh::Field<Creature, kh::Entity, 2>;
  };
  struct Ref {
    kh::Name& species;
    double& size;
    kh::Entity& rival;
  };
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_COMPONENT;
    static constexpr kh_id id = 21;
    static constexpr const char* name = "save_rich.creature";
    static constexpr std::size_t field_count = 3;
    static Creature load([[maybe_unused]] void* const* columns, [[maybe_unused]] std::size_t row) {
      return {static_cast<kh::Name*>(columns[0])[row],
              static_cast<double*>(columns[1])[row],
              static_cast<kh::Entity*>(columns[2])[row]};
    }
    static Ref refer([[maybe_unused]] void* const* columns, [[maybe_unused]] std::size_t row) {
      return {static_cast<kh::Name*>(columns[0])[row],
              static_cast<double*>(columns[1])[row],
              static_cast<kh::Entity*>(columns[2])[row]};
    }
  };
};
static_assert(kh::record_size<Creature> == 24);

/// A field of every type.
struct Sample {
  bool flag{};
  uint8_t tiny{};
  uint16_t small{};
  int32_t whole{};
  uint32_t natural{};
  int64_t wide{};
  alignas(8) float single{};
  double precise{};
  kh::Name tag{};
  kh::Entity other{};
  kh::Text note{};
  kh::List<int32_t> scores{};
  kh::Value anything{};
  struct Field {
    using flag = kh::Field<Sample, bool, 0>;
    using tiny = kh::Field<Sample, uint8_t, 1>;
    using small = kh::Field<Sample, uint16_t, 2>;
    using whole = kh::Field<Sample, int32_t, 3>;
    using natural = kh::Field<Sample, uint32_t, 4>;
    using wide = kh::Field<Sample, int64_t, 5>;
    using single = kh::Field<Sample, float, 6>;
    using precise = kh::Field<Sample, double, 7>;
    using tag = kh::Field<Sample, kh::Name, 8>;
    using other = kh::Field<Sample, kh::Entity, 9>;
    using note = kh::Field<Sample, kh::Text, 10>;
    using scores = kh::Field<Sample, kh::List<int32_t>, 11>;
    using anything = kh::Field<Sample, kh::Value, 12>;
  };
  struct Ref {
    bool& flag;
    uint8_t& tiny;
    uint16_t& small;
    int32_t& whole;
    uint32_t& natural;
    int64_t& wide;
    float& single;
    double& precise;
    kh::Name& tag;
    kh::Entity& other;
    const kh::Text& note;
    const kh::List<int32_t>& scores;
    const kh::Value& anything;
  };
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_COMPONENT;
    static constexpr kh_id id = 22;
    static constexpr const char* name = "save_rich.sample";
    static constexpr std::size_t field_count = 13;
    static Sample load([[maybe_unused]] void* const* columns, [[maybe_unused]] std::size_t row) {
      return {static_cast<bool*>(columns[0])[row],
              static_cast<uint8_t*>(columns[1])[row],
              static_cast<uint16_t*>(columns[2])[row],
              static_cast<int32_t*>(columns[3])[row],
              static_cast<uint32_t*>(columns[4])[row],
              static_cast<int64_t*>(columns[5])[row],
              static_cast<float*>(columns[6])[row],
              static_cast<double*>(columns[7])[row],
              static_cast<kh::Name*>(columns[8])[row],
              static_cast<kh::Entity*>(columns[9])[row],
              static_cast<kh::Text*>(columns[10])[row],
              static_cast<kh::List<int32_t>*>(columns[11])[row],
              static_cast<kh::Value*>(columns[12])[row]};
    }
    static Ref refer([[maybe_unused]] void* const* columns, [[maybe_unused]] std::size_t row) {
      return {static_cast<bool*>(columns[0])[row],
              static_cast<uint8_t*>(columns[1])[row],
              static_cast<uint16_t*>(columns[2])[row],
              static_cast<int32_t*>(columns[3])[row],
              static_cast<uint32_t*>(columns[4])[row],
              static_cast<int64_t*>(columns[5])[row],
              static_cast<float*>(columns[6])[row],
              static_cast<double*>(columns[7])[row],
              static_cast<kh::Name*>(columns[8])[row],
              static_cast<kh::Entity*>(columns[9])[row],
              static_cast<kh::Text*>(columns[10])[row],
              static_cast<kh::List<int32_t>*>(columns[11])[row],
              static_cast<kh::Value*>(columns[12])[row]};
    }
  };
};
static_assert(kh::record_size<Sample> == 128);

struct BagSlotsItem {
  kh::Name item{};
  kh::Text label{};
  alignas(8) float weight{};
  kh::List<kh::Text> marks{};
};
static_assert(sizeof(BagSlotsItem) == 56);

struct Bag {
  kh::List<BagSlotsItem> slots{};
  struct Field {
    using slots = kh::Field<Bag, kh::List<BagSlotsItem>, 0>;
  };
  struct Ref {
    const kh::List<BagSlotsItem>& slots;
  };
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_COMPONENT;
    static constexpr kh_id id = 23;
    static constexpr const char* name = "save_rich.bag";
    static constexpr std::size_t field_count = 1;
    static Bag load([[maybe_unused]] void* const* columns, [[maybe_unused]] std::size_t row) {
      return {static_cast<kh::List<BagSlotsItem>*>(columns[0])[row]};
    }
    static Ref refer([[maybe_unused]] void* const* columns, [[maybe_unused]] std::size_t row) {
      return {static_cast<kh::List<BagSlotsItem>*>(columns[0])[row]};
    }
  };
};
static_assert(kh::record_size<Bag> == 24);

/// Has no fields.
struct Marked {
  struct Ref {
  };
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_COMPONENT;
    static constexpr kh_id id = 24;
    static constexpr const char* name = "save_rich.marked";
    static constexpr std::size_t field_count = 0;
    static Marked load([[maybe_unused]] void* const* columns, [[maybe_unused]] std::size_t row) {
      return {};
    }
    static Ref refer([[maybe_unused]] void* const* columns, [[maybe_unused]] std::size_t row) {
      return {};
    }
  };
};
static_assert(kh::record_size<Marked> == 0);

struct StateDiaryItem {
  int64_t tick{};
  kh::Text line{};
  kh::Name mood{};
};
static_assert(sizeof(StateDiaryItem) == 32);

struct State {
  int64_t stirs{};
  int64_t rings{};
  int64_t lastAlarm{};  ///< A timer's handle.
  const kh::Text motto{kh_str{"onward", 6}};
  kh::Entity favourite{};
  const kh::List<StateDiaryItem> diary{};
  const kh::Value anything{};
  struct Field {
    using stirs = kh::Field<State, int64_t, 0>;
    using rings = kh::Field<State, int64_t, 1>;
    using lastAlarm = kh::Field<State, int64_t, 2>;
    using motto = kh::Field<State, kh::Text, 3>;
    using favourite = kh::Field<State, kh::Entity, 4>;
    using diary = kh::Field<State, kh::List<StateDiaryItem>, 5>;
    using anything = kh::Field<State, kh::Value, 6>;
  };
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_STATE;
    static constexpr kh_id id = 25;
    static constexpr const char* name = "save_rich.state";
  };
};
static_assert(kh::record_size<State> == 104);

/// An entity's position was added.
struct PositionAdded {
  kh::Entity entity{};
  struct Field {
    using entity = kh::Field<PositionAdded, kh::Entity, 0>;
  };
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_EVENT;
    static constexpr kh_id id = 26;
    static constexpr const char* name = "save_rich.position-added";
  };
};
static_assert(kh::record_size<PositionAdded> == 8);

/// An entity's position was removed.
struct PositionRemoved {
  kh::Entity entity{};
  struct Field {
    using entity = kh::Field<PositionRemoved, kh::Entity, 0>;
  };
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_EVENT;
    static constexpr kh_id id = 27;
    static constexpr const char* name = "save_rich.position-removed";
  };
};
static_assert(kh::record_size<PositionRemoved> == 8);

/// An entity's creature was added.
struct CreatureAdded {
  kh::Entity entity{};
  struct Field {
    using entity = kh::Field<CreatureAdded, kh::Entity, 0>;
  };
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_EVENT;
    static constexpr kh_id id = 28;
    static constexpr const char* name = "save_rich.creature-added";
  };
};
static_assert(kh::record_size<CreatureAdded> == 8);

/// An entity's creature was removed.
struct CreatureRemoved {
  kh::Entity entity{};
  struct Field {
    using entity = kh::Field<CreatureRemoved, kh::Entity, 0>;
  };
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_EVENT;
    static constexpr kh_id id = 29;
    static constexpr const char* name = "save_rich.creature-removed";
  };
};
static_assert(kh::record_size<CreatureRemoved> == 8);

/// An entity's sample was added.
struct SampleAdded {
  kh::Entity entity{};
  struct Field {
    using entity = kh::Field<SampleAdded, kh::Entity, 0>;
  };
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_EVENT;
    static constexpr kh_id id = 30;
    static constexpr const char* name = "save_rich.sample-added";
  };
};
static_assert(kh::record_size<SampleAdded> == 8);

/// An entity's sample was removed.
struct SampleRemoved {
  kh::Entity entity{};
  struct Field {
    using entity = kh::Field<SampleRemoved, kh::Entity, 0>;
  };
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_EVENT;
    static constexpr kh_id id = 31;
    static constexpr const char* name = "save_rich.sample-removed";
  };
};
static_assert(kh::record_size<SampleRemoved> == 8);

/// An entity's bag was added.
struct BagAdded {
  kh::Entity entity{};
  struct Field {
    using entity = kh::Field<BagAdded, kh::Entity, 0>;
  };
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_EVENT;
    static constexpr kh_id id = 32;
    static constexpr const char* name = "save_rich.bag-added";
  };
};
static_assert(kh::record_size<BagAdded> == 8);

/// An entity's bag was removed.
struct BagRemoved {
  kh::Entity entity{};
  struct Field {
    using entity = kh::Field<BagRemoved, kh::Entity, 0>;
  };
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_EVENT;
    static constexpr kh_id id = 33;
    static constexpr const char* name = "save_rich.bag-removed";
  };
};
static_assert(kh::record_size<BagRemoved> == 8);

/// An entity's marked was added.
struct MarkedAdded {
  kh::Entity entity{};
  struct Field {
    using entity = kh::Field<MarkedAdded, kh::Entity, 0>;
  };
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_EVENT;
    static constexpr kh_id id = 34;
    static constexpr const char* name = "save_rich.marked-added";
  };
};
static_assert(kh::record_size<MarkedAdded> == 8);

/// An entity's marked was removed.
struct MarkedRemoved {
  kh::Entity entity{};
  struct Field {
    using entity = kh::Field<MarkedRemoved, kh::Entity, 0>;
  };
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_EVENT;
    static constexpr kh_id id = 35;
    static constexpr const char* name = "save_rich.marked-removed";
  };
};
static_assert(kh::record_size<MarkedRemoved> == 8);

/// A timer has fired.
struct Rang {
  kh::Entity who{};
  kh::Text word{};
  kh::Name mood{};
  struct Field {
    using who = kh::Field<Rang, kh::Entity, 0>;
    using word = kh::Field<Rang, kh::Text, 1>;
    using mood = kh::Field<Rang, kh::Name, 2>;
  };
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_EVENT;
    static constexpr kh_id id = 36;
    static constexpr const char* name = "save_rich.rang";
  };
};
static_assert(kh::record_size<Rang> == 32);

/// Makes random changes of every kind.
struct Stir {
  uint8_t times = 1;
  struct Field {
    using times = kh::Field<Stir, uint8_t, 0>;
  };
  using Result = kh::Nothing;
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_VERB;
    static constexpr kh_id id = 37;
    static constexpr const char* name = "save_rich.stir";
    static constexpr bool has_plain_result = true;
  };
};
static_assert(kh::record_size<Stir> == 1);

/// Spawns creatures.
struct Breed {
  uint8_t count = 1;
  struct Field {
    using count = kh::Field<Breed, uint8_t, 0>;
  };
  using Result = kh::Nothing;
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_VERB;
    static constexpr kh_id id = 38;
    static constexpr const char* name = "save_rich.breed";
    static constexpr bool has_plain_result = true;
  };
};
static_assert(kh::record_size<Breed> == 1);

/// Despawns creatures.
struct Cull {
  uint8_t count = 1;
  struct Field {
    using count = kh::Field<Cull, uint8_t, 0>;
  };
  using Result = kh::Nothing;
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_VERB;
    static constexpr kh_id id = 39;
    static constexpr const char* name = "save_rich.cull";
    static constexpr bool has_plain_result = true;
  };
};
static_assert(kh::record_size<Cull> == 1);

/// Makes a scene or changes the state of one.
struct Shift {
  using Result = kh::Nothing;
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_VERB;
    static constexpr kh_id id = 40;
    static constexpr const char* name = "save_rich.shift";
    static constexpr bool has_plain_result = true;
  };
};
static_assert(kh::record_size<Shift> == 0);

/// Sets a timer that no entity owns.
struct Alarm {
  uint16_t delay = 1;
  uint16_t period = 0;
  struct Field {
    using delay = kh::Field<Alarm, uint16_t, 0>;
    using period = kh::Field<Alarm, uint16_t, 1>;
  };
  using Result = kh::Nothing;
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_VERB;
    static constexpr kh_id id = 41;
    static constexpr const char* name = "save_rich.alarm";
    static constexpr bool has_plain_result = true;
  };
};
static_assert(kh::record_size<Alarm> == 4);

/// Adds to the diary and to the payload.
struct Write {
  kh::Text line{};
  struct Field {
    using line = kh::Field<Write, kh::Text, 0>;
  };
  using Result = kh::Nothing;
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_VERB;
    static constexpr kh_id id = 42;
    static constexpr const char* name = "save_rich.write";
    static constexpr bool has_plain_result = true;
  };
};
static_assert(kh::record_size<Write> == 16);

/// The payload's text.
struct Ledger {
  using Result = kh::Text;
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_VERB;
    static constexpr kh_id id = 43;
    static constexpr const char* name = "save_rich.ledger";
    static constexpr bool has_plain_result = false;
  };
};
static_assert(kh::record_size<Ledger> == 0);

struct SpeciesDocument {
  double size{};
  kh::Node source;  ///< For diagnostics.
};
inline void read(const kh::Node& node, SpeciesDocument& into) {
  into.source = node;
  read(node["size"], into.size);
}

/// What creatures are born as. A game need have none.
struct SpeciesContent {
  using Document = SpeciesDocument;
  struct Meta {
    static constexpr kh_kind kind = KH_KIND_CONTENT;
    static constexpr kh_id id = 44;
    static constexpr const char* name = "save_rich.species";
    static constexpr bool is_file = false;
  };
};

}  // namespace kits::save_rich

namespace kits::codes {
using namespace ::kh::codes;
}  // namespace kits::codes

namespace kits::save_rich {

/// Derive your kit's class from this. `Shared` is the type that its `compile` returns.
template <class Shared = kh::Nothing>
using Kit = kh::KitBase<Config, State, Shared>;

namespace entry {

struct method_alarm {
  template <class K, class... Args>
  auto operator()(K& kit, Args&... args) const -> decltype(kit.alarm(args...)) {
    return kit.alarm(args...);
  }
};
struct method_breed {
  template <class K, class... Args>
  auto operator()(K& kit, Args&... args) const -> decltype(kit.breed(args...)) {
    return kit.breed(args...);
  }
};
struct method_churn {
  template <class K, class... Args>
  auto operator()(K& kit, Args&... args) const -> decltype(kit.churn(args...)) {
    return kit.churn(args...);
  }
};
struct method_cull {
  template <class K, class... Args>
  auto operator()(K& kit, Args&... args) const -> decltype(kit.cull(args...)) {
    return kit.cull(args...);
  }
};
struct method_drift {
  template <class K, class... Args>
  auto operator()(K& kit, Args&... args) const -> decltype(kit.drift(args...)) {
    return kit.drift(args...);
  }
};
struct method_ledger {
  template <class K, class... Args>
  auto operator()(K& kit, Args&... args) const -> decltype(kit.ledger(args...)) {
    return kit.ledger(args...);
  }
};
struct method_shift {
  template <class K, class... Args>
  auto operator()(K& kit, Args&... args) const -> decltype(kit.shift(args...)) {
    return kit.shift(args...);
  }
};
struct method_stir {
  template <class K, class... Args>
  auto operator()(K& kit, Args&... args) const -> decltype(kit.stir(args...)) {
    return kit.stir(args...);
  }
};
struct method_write {
  template <class K, class... Args>
  auto operator()(K& kit, Args&... args) const -> decltype(kit.write(args...)) {
    return kit.write(args...);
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
    {KH_KIND_COMPONENT, {"save_rich", 9}, {"position", 8}, {"x:f32@0 y:f64@8", 15}},
    {KH_KIND_COMPONENT, {"save_rich", 9}, {"creature", 8}, {"species:name@0 size:f64@8 size=457d3b18182e1cd2 rival:entity@16", 63}},
    {KH_KIND_COMPONENT, {"save_rich", 9}, {"sample", 6}, {"flag:bool@0 tiny:u8@1 small:u16@2 whole:i32@4 natural:u32@8 wide:i64@16 single:f32@24 precise:f64@32 tag:name@40 other:entity@48 note:text@56 scores:list@72 scores/:i32@0 anything:value@96", 188}},
    {KH_KIND_COMPONENT, {"save_rich", 9}, {"bag", 3}, {"slots:list@0 slots/item:name@0 slots/label:text@8 slots/weight:f32@24 slots/marks:list@32 slots/marks/:text@0", 109}},
    {KH_KIND_COMPONENT, {"save_rich", 9}, {"marked", 6}, {"", 0}},
    {KH_KIND_STATE, {"save_rich", 9}, {"state", 5}, {"stirs:i64@0 rings:i64@8 lastAlarm:i64@16 motto:text@24 motto=7a51a6eb6ef52528 favourite:entity@40 diary:list@48 diary/tick:i64@0 diary/line:text@8 diary/mood:name@24 anything:value@72", 183}},
    {KH_KIND_EVENT, {"save_rich", 9}, {"position-added", 14}, {"entity:entity@0", 15}},
    {KH_KIND_EVENT, {"save_rich", 9}, {"position-removed", 16}, {"entity:entity@0", 15}},
    {KH_KIND_EVENT, {"save_rich", 9}, {"creature-added", 14}, {"entity:entity@0", 15}},
    {KH_KIND_EVENT, {"save_rich", 9}, {"creature-removed", 16}, {"entity:entity@0", 15}},
    {KH_KIND_EVENT, {"save_rich", 9}, {"sample-added", 12}, {"entity:entity@0", 15}},
    {KH_KIND_EVENT, {"save_rich", 9}, {"sample-removed", 14}, {"entity:entity@0", 15}},
    {KH_KIND_EVENT, {"save_rich", 9}, {"bag-added", 9}, {"entity:entity@0", 15}},
    {KH_KIND_EVENT, {"save_rich", 9}, {"bag-removed", 11}, {"entity:entity@0", 15}},
    {KH_KIND_EVENT, {"save_rich", 9}, {"marked-added", 12}, {"entity:entity@0", 15}},
    {KH_KIND_EVENT, {"save_rich", 9}, {"marked-removed", 14}, {"entity:entity@0", 15}},
    {KH_KIND_EVENT, {"save_rich", 9}, {"rang", 4}, {"who:entity@0 word:text@8 mood:name@24", 37}},
    {KH_KIND_VERB, {"save_rich", 9}, {"stir", 4}, {"times:u8@0 times=af63ac4c86019afc", 33}},
    {KH_KIND_VERB, {"save_rich", 9}, {"breed", 5}, {"count:u8@0 count=af63ac4c86019afc", 33}},
    {KH_KIND_VERB, {"save_rich", 9}, {"cull", 4}, {"count:u8@0 count=af63ac4c86019afc", 33}},
    {KH_KIND_VERB, {"save_rich", 9}, {"shift", 5}, {"", 0}},
    {KH_KIND_VERB, {"save_rich", 9}, {"alarm", 5}, {"delay:u16@0 delay=af63ac4c86019afc period:u16@2 period=af63ad4c86019caf", 71}},
    {KH_KIND_VERB, {"save_rich", 9}, {"write", 5}, {"line:text@0", 11}},
    {KH_KIND_VERB, {"save_rich", 9}, {"ledger", 6}, {"result/:text@0", 14}},
    {KH_KIND_CONTENT, {"save_rich", 9}, {"species", 7}, {"", 0}},
    {KH_KIND_SYSTEM, {"save_rich", 9}, {"drift", 5}, {"", 0}},
    {KH_KIND_SYSTEM, {"save_rich", 9}, {"churn", 5}, {"", 0}},
};

template <class K>
inline constexpr kh_handler handlers[] = {
    {37, nullptr, nullptr, kh::glue::callee<K, ::kits::save_rich::Stir, method_stir>},
    {38, nullptr, nullptr, kh::glue::callee<K, ::kits::save_rich::Breed, method_breed>},
    {39, nullptr, nullptr, kh::glue::callee<K, ::kits::save_rich::Cull, method_cull>},
    {40, nullptr, nullptr, kh::glue::callee<K, ::kits::save_rich::Shift, method_shift>},
    {41, nullptr, nullptr, kh::glue::callee<K, ::kits::save_rich::Alarm, method_alarm>},
    {42, nullptr, nullptr, kh::glue::callee<K, ::kits::save_rich::Write, method_write>},
    {43, nullptr, nullptr, kh::glue::callee<K, ::kits::save_rich::Ledger, method_ledger>},
    {45, kh::glue::system<K, method_drift>, nullptr, nullptr},
    {46, kh::glue::system<K, method_churn>, nullptr, nullptr},
    {36, nullptr, kh::glue::listener<K, ::kits::save_rich::Rang>, nullptr},
    {}};

template <class K>
inline constexpr kh_kit kit = kh::Lifecycle<K>::describe(
    "save_rich", "1.0.0", {imports, 47, sizeof(kh_import)}, {handlers<K>, 10, sizeof(kh_handler)});

}  // namespace entry
}  // namespace kits::save_rich

/// Defines the library's entry point. Use it once, outside any namespace.
#define KITHOST_KIT(Class) \
  KH_EXPORT const kh_kit* kithost_kit() { return &::kits::save_rich::entry::kit<Class>; }
