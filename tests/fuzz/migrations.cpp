// The input is content/migrations.yaml for an update of a game, which then loads an old save.
// If the first byte is odd, the other bytes pick the entries instead, which gets past the schema
// far more often.

#include <fmt/format.h>

#include <array>

#include "documents/documents.hpp"
#include "support.hpp"
#include "yaml/yaml.hpp"

namespace {

using namespace kithost;

/// Two of each kind of thing that a migration can name.
struct Ids {
  std::string_view first;
  std::string_view second;
};

void write_version(const test::Sandbox& game, std::string_view version, const Ids& ids) {
  game.write("game.yaml",
             fmt::format("{{id: sandbox, version: {}, kits: {{inventory: {{}}, game.engine: "
                         "{{config: {{sceneFlow: {{start: b}}}}}}}}}}",
                         version));
  game.write("content/archetypes/hero.yaml", "components: {bag: {}, state: {hp: 1}}");
  game.write("content/world.yaml",
             fmt::format("{{vars: {{run: {{{}: 0, {}: 0}}}}, instances: [{{id: player, archetype: "
                         "hero}}]}}",
                         ids.first, ids.second));
  for (const std::string_view id : {ids.first, ids.second}) {
    game.write(fmt::format("content/items/{}.yaml", id), "{}");
    game.write(fmt::format("content/quests/{}.yaml", id), "objectives: [{id: o, count: 3}]");
    game.write(fmt::format("content/scenes/{}.yaml", id),
               fmt::format("instances: [{{id: {}, archetype: hero}}, {{id: {}, archetype: hero}}]",
                           ids.first, ids.second));
  }
}

/// The old version has the ids a and b, and play has changed all of them.
const SaveData& old_save() {
  static const SaveData save = [] {
    const test::Sandbox game;
    write_version(game, "1.0.0", {"a", "b"});
    Session world = game.start({.uses_slots = false});
    for (const std::string id : {"a", "b"}) {
      const bool played =
          !world.call("load_scene", id).refused() && !world.call("give_item", id).refused() &&
          !world.call("start_quest", id).refused() && !world.set("run." + id, 5).refused() &&
          !world.set(id + "/a.hp", 7).refused();
      fuzz::require(played, "the old version plays");
    }
    return world.save();
  }();
  return save;
}

/// The update has the ids b and c.
const test::Sandbox& update() {
  static const test::Sandbox game;
  // Keeps the kits loaded, for each later opening to share.
  [[maybe_unused]] static const GamePtr first = [] {
    write_version(game, "4.0.0", {"b", "c"});
    return game.open();
  }();
  return game;
}

/// Four bytes make each entry: what it does and its version, a kind, an old id and a new id.
std::string entries_from(std::string_view bytes) {
  constexpr std::array prefixes = {"item/",       "scene/",      "quest/",      "var/run.",
                                   "instance/a/", "instance/b/", "instance/c/", "instance/"};
  constexpr std::array actions = {"{give_item: {item: @, count: 500}}",
                                  "{load_scene: @}",
                                  "{add_state: {run.c: =run.@ + 1}}",
                                  "{complete_quest: @}",
                                  "{despawn: b/@}",
                                  "{count_item: @, as: n}"};
  std::string text;
  for (; bytes.size() >= 4 && text.size() < 1000; bytes.remove_prefix(4)) {
    const auto pick = [&](std::size_t at) { return static_cast<std::uint8_t>(bytes[at]); };
    const std::string_view prefix = prefixes.at(pick(1) % prefixes.size());
    const auto from = static_cast<char>('a' + pick(2) % 4);
    std::string to(1, static_cast<char>('a' + pick(3) % 4));
    if (prefix == "var/run.") to.insert(0, "run.");
    if (prefix.starts_with("instance/") && pick(3) >= 128)
      to.insert(0, pick(3) >= 192 ? "b/" : "c/");
    std::string action = actions.at(pick(1) % actions.size());
    action[action.find('@')] = from;

    text += fmt::format("- version: {}.0.0\n", 2 + pick(0) / 4 % 3);
    switch (pick(0) % 4) {
      case 0: text += fmt::format("  remove: [{}{}]\n", prefix, from); break;
      case 1: text += fmt::format("  then: [{}]\n", action); break;
      default: text += fmt::format("  rename: {{{}{}: {}}}\n", prefix, from, to);
    }
  }
  return text;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  const std::string_view input = fuzz::text_of(data + 1, size - 1);
  const std::string text = data[0] % 2 == 0 ? std::string(input) : entries_from(input);
  // Opening a game is slow, and the target `documents` covers syntax errors.
  if (Diagnostics ignored; !parse_document(text, Syntax::yaml, "input", ignored)) return 0;
  update().write("content/migrations.yaml", text);

  GamePtr game;
  const Diagnostics errors = test::faults_of([&] { game = update().open(); });
  fuzz::require((game != nullptr) != errors.has_errors(), "a game opens or says why not");
  if (!game) return 0;

  // No migration that passes the checks may cost a player the save, so this must not throw.
  Session world(game, {.save = old_save(), .uses_slots = false});
  world.step(2);
  fuzz::require(world.find("player.hp").has_value(), "the player is never removed");
  fuzz::require_sound(world);
  return 0;
}
