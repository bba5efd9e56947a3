#include "manifest/contracts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

namespace kithost {
namespace {

using ContractKeys = std::span<const std::string_view>;

/// A channel under `shows`, and the result of its query. A result of the type `value` fits any.
struct ChannelPart {
  enum class Result : std::uint8_t { record, list, number };

  std::string_view name;
  bool is_by_scene = false;
  Result result = Result::record;
  ContractKeys fields;  ///< Those that a record must have.

  /// Each kit then has a channel of its own, whose name ends with the kit's id.
  [[nodiscard]] bool is_for_each_kit() const { return name.ends_with('-'); }
};

/// A content kind in a folder, or a key of the config, with the keys that it must allow.
struct DocumentPart {
  std::string_view name;
  ContractKeys keys;
};

/// A part with no name is not needed.
struct Contract {
  std::string_view name;
  std::int64_t version = 1;
  /// Of a second provider. Kits may share a channel, since one that refuses passes to the next.
  Severity rivalry = Severity::warning;
  ChannelPart channel;
  DocumentPart content;
  DocumentPart config;
};

constexpr std::string_view scene_kind_name = "scene";
constexpr std::array<std::string_view, 2> tile_map_fields = {"width", "height"};
constexpr std::array<std::string_view, 5> scene_keys = {"title", "kind", "role", "next", "assets"};
constexpr std::array<std::string_view, 5> scene_flow_keys = {"start", "order", "menu", "loading",
                                                             "end"};

constexpr auto known_contracts = std::to_array<Contract>({
    {.name = scenes_contract,
     .rivalry = Severity::error,
     .content = {scene_kind_name, scene_keys},
     .config = {flow_key, scene_flow_keys}},
    {.name = "view.camera", .channel = {.name = "camera"}},
    {.name = "view.controls", .channel = {.name = "controls"}},
    {.name = "view.framing", .channel = {.name = "framing", .is_by_scene = true}},
    {.name = "view.music", .channel = {.name = "music"}},
    {.name = "view.options", .channel = {.name = "options"}},
    {.name = "view.overlay", .channel = {.name = "overlay-", .is_by_scene = true}},
    {.name = "view.panels", .channel = {.name = "panels", .result = ChannelPart::Result::list}},
    {.name = "view.particles", .channel = {.name = "particles"}},
    {.name = "view.screen", .channel = {.name = "screen"}},
    {.name = "view.sounds", .channel = {.name = "sounds"}},
    {.name = "view.sprites", .channel = {.name = "sprites"}},
    {.name = "view.stage", .channel = {.name = "stage"}},
    {.name = "view.text", .channel = {.name = "text"}},
    {.name = "view.theme", .channel = {.name = "theme"}},
    {.name = "view.tiles",
     .channel = {.name = "tiles", .is_by_scene = true, .fields = tile_map_fields}},
    {.name = "view.volume", .channel = {.name = "volume", .result = ChannelPart::Result::number}},
});

const Contract* find_contract(std::string_view name) {
  const auto found = std::ranges::find(known_contracts, name, &Contract::name);
  return found != known_contracts.end() ? &*found : nullptr;
}

const Declaration* find_own(const Manifest& kit, kh_kind kind, std::string_view name) {
  const auto found = std::ranges::find_if(kit.declarations, [&](const Declaration& each) {
    return each.kind == kind && each.name == name;
  });
  return found != kit.declarations.end() ? &*found : nullptr;
}

const Declaration* find_folder_kind(const Manifest& kit, std::string_view name) {
  const Declaration* kind = find_own(kit, KH_KIND_CONTENT, name);
  return kind != nullptr && !kind->folder.empty() ? kind : nullptr;
}

const Value& config_key_schema(const Manifest& kit, std::string_view key) {
  return kit.source["config"]["properties"][key];
}

/// Reports what one kit lacks of one contract.
class ContractChecker {
 public:
  ContractChecker(const Manifest& kit, const Member& claim, Diagnostics& diagnostics)
      : kit_(kit), claim_(claim), diagnostics_(diagnostics) {}

  void check(const Contract& contract) {
    if (!contract.channel.name.empty()) check_channel(contract.channel);
    if (!contract.content.name.empty()) check_content(contract.content);
    if (!contract.config.name.empty()) check_config(contract.config);
  }

 private:
  void check_channel(const ChannelPart& part) {
    const std::string name = std::string(part.name) + (part.is_for_each_kit() ? kit_.id : "");
    const Value* channel = kit_.source["shows"].find(name);
    if (channel == nullptr) return lacks(fmt::format("the channel `{}` under `shows`", name));
    if ((*channel)["each"].is_text() != part.is_by_scene) {
      lacks(fmt::format("the channel `{}` {} `each: scene`", name,
                        part.is_by_scene ? "with" : "without"));
    }
    const Declaration* query = find_own(kit_, KH_KIND_VERB, (*channel)["query"].as_text());
    if (query != nullptr) check_result(*query, part);
  }

  void check_result(const Declaration& query, const ChannelPart& part) {
    const Value& result = query.source["result"];
    const std::string_view type = (result.is_text() ? result : result["type"]).as_text();
    if (type == "value") return;
    const auto needs = [&](std::string_view what) {
      lacks(fmt::format("{} as the result of `{}`", what, query.name));
    };
    constexpr std::array<std::string_view, 7> numbers = {"u8",  "u16", "i32", "u32",
                                                         "i64", "f32", "f64"};
    if (part.result == ChannelPart::Result::number) {
      if (std::ranges::count(numbers, type) == 0) needs("a number");
    } else if (part.result == ChannelPart::Result::list) {
      if (type != "list") needs("a list");
    } else if (!type.empty() || !result["fields"].is_map()) {
      needs("`fields` or a `value`");
    } else {
      for (const std::string_view field : part.fields) {
        if (result["fields"].find(field) != nullptr) continue;
        lacks(fmt::format("the field `{}` in the result of `{}`", field, query.name));
      }
    }
  }

  void check_content(const DocumentPart& part) {
    const Declaration* kind = find_folder_kind(kit_, part.name);
    if (kind == nullptr)
      return lacks(fmt::format("the content kind `{}`, with a `folder`", part.name));
    check_keys(kind->source["schema"], part);
  }

  void check_config(const DocumentPart& part) {
    const Value& schema = config_key_schema(kit_, part.name);
    if (schema.is_null()) return lacks(fmt::format("the key `{}` in its config", part.name));
    check_keys(schema, part);
  }

  void check_keys(const Value& schema, const DocumentPart& part) {
    if (schema["additionalProperties"] != Value(false)) return;
    for (const std::string_view key : part.keys) {
      if (schema["properties"].find(key) != nullptr) continue;
      lacks(fmt::format("the key `{}` in the schema of `{}`", key, part.name));
    }
  }

  void lacks(const std::string& part) {
    diagnostics_.error("broken-contract", claim_.key_location,
                       fmt::format("to provide {}, this kit needs {}", claim_.key, part),
                       "`kithost docs contracts` says what each contract needs");
  }

  const Manifest& kit_;
  const Member& claim_;
  Diagnostics& diagnostics_;
};

const Manifest* find_provider(std::span<const ManifestPtr> kits, std::string_view contract) {
  const auto found = std::ranges::find_if(kits, [&](const ManifestPtr& kit) {
    return kit->source["provides"].find(contract) != nullptr;
  });
  return found != kits.end() ? found->get() : nullptr;
}

}  // namespace

void check_contracts(const Manifest& kit, Diagnostics& diagnostics) {
  for (const Member& claim : kit.source["provides"].members()) {
    const Contract* contract = find_contract(claim.key);
    if (contract == nullptr) {
      std::vector<std::string> names;
      names.reserve(known_contracts.size());
      for (const Contract& each : known_contracts) names.emplace_back(each.name);
      diagnostics.error("unknown-contract", claim.key_location,
                        fmt::format("there is no contract {}", quoted(claim.key)),
                        suggest(claim.key, names));
    } else if (claim.value.as_integer() == contract->version) {
      ContractChecker(kit, claim, diagnostics).check(*contract);
    } else if (claim.value.is_integer()) {
      diagnostics.error("unknown-contract", claim.value.location,
                        fmt::format("this host has version {} of {}, not version {}",
                                    contract->version, claim.key, claim.value.as_integer()),
                        "provide that version, or update Kithost");
    }
  }
}

void check_providers(std::span<const ManifestPtr> kits, Diagnostics& diagnostics) {
  std::map<std::string_view, const Manifest*> providers;
  for (const ManifestPtr& kit : kits) {
    for (const Member& claim : kit->source["provides"].members()) {
      const auto [first, is_new] = providers.try_emplace(claim.key, kit.get());
      const Contract* contract = find_contract(claim.key);
      if (is_new || contract == nullptr || contract->channel.is_for_each_kit()) continue;
      diagnostics.add(
          {contract->rivalry, "duplicate-provider",
           fmt::format("{} and {} both provide {}", first->second->id, kit->id, claim.key),
           claim.key_location,
           contract->rivalry == Severity::error
               ? "remove one of the two from the game"
               : fmt::format("{} loads later, so the viewport asks it first", kit->id)});
    }
  }
}

const Declaration* find_scene_kind(std::span<const ManifestPtr> kits) {
  if (const Manifest* provider = find_provider(kits, scenes_contract))
    return find_folder_kind(*provider, scene_kind_name);
  for (const ManifestPtr& kit : kits) {
    if (config_key_schema(*kit, flow_key).is_null()) continue;
    if (const Declaration* kind = find_folder_kind(*kit, scene_kind_name)) return kind;
  }
  return nullptr;
}

std::vector<const Manifest*> find_scene_starters(std::span<const ManifestPtr> kits) {
  if (const Manifest* provider = find_provider(kits, scenes_contract)) return {provider};
  std::vector<const Manifest*> starters;
  for (const ManifestPtr& kit : kits) {
    if (config_key_schema(*kit, flow_key)["properties"].find("start") != nullptr)
      starters.push_back(kit.get());
  }
  return starters;
}

}  // namespace kithost
