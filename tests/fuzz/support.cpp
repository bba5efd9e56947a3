#include "support.hpp"

#include <xxhash.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "authoring/bundler.hpp"

// libFuzzer goes on reading a library's coverage counters, so no kit may be unloaded.
extern "C" int dlclose(void* /*library*/) { return 0; }

namespace kithost::fuzz {

void require(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "this does not hold: %s\n", what);
  std::abort();
}

void require_sound(Session& world) {
  const SaveData save = world.save();
  Session twin(world.game(), {.save = save, .uses_slots = false});
  require(twin.hash() == world.hash(), "a loaded world hashes as it was saved");
  // A load drops the parked data of entities that have gone since the last load.
  const SaveData tidied = twin.save();
  if (tidied.bytes != save.bytes) {
    require(tidied.bytes.size() < save.bytes.size() && diff_saves(save, tidied).empty() &&
                Session(world.game(), {.save = tidied, .uses_slots = false}).save().bytes ==
                    tidied.bytes,
            "equal worlds give equal saves");
  }
  require(describe_world(twin.world())["tick"] == describe_world(world.world())["tick"],
          "a loaded world can be shown");
}

const GamePtr& game() {
  struct Opened {
    test::Sandbox sandbox{"{save_rich: {config: {population: 3}}, game.engine: {}}"};
    GamePtr game = sandbox.open();
  };
  static const Opened opened;
  return opened.game;
}

const test::Sandbox& bundle() {
  struct Bundled {
    Bundled() {
      sandbox.write("content/world.yaml", "{vars: {run: {count: 0}}}");
      sandbox.write("content/archetypes/hero.yaml", "{components: {state: {hp: 1.5}}}");
      sandbox.write("content/scenes/hall.yaml",
                    "{map: hall, instances: [{id: player, archetype: hero, at: [1, 0]}]}");
      sandbox.write("content/scripts/count.yaml",
                    "{rules: [{when: tick, then: [{add_state: {run.count: =player.hp * 2}}]}]}");
      sandbox.write("content/text/en.yaml", "{hello: 'Hello, {run.count}'}");
      sandbox.write("content/maps/hall.tmx", R"(
<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
<layer name="ground" width="2" height="1"><data encoding="csv">0,0</data></layer></map>)");
      for (const char* kit : {"game.engine", "grid"})
        sandbox.install(test::bundled_kits() / kit, kit);
      convert_to_bundle(Host({test::bundled_kits()}), sandbox.folder(), NativeLibraries::kept,
                        nullptr);
      game = sandbox.open();
    }
    test::Sandbox sandbox{"{grid: {}, game.engine: {config: {sceneFlow: {start: hall}}}}"};
    GamePtr game;  // Keeps the kits loaded, for each later opening to share.
  };
  static const Bundled bundled;
  return bundled.sandbox;
}

// Written from docs/bundles.md alone, so it checks that page too.
void reseal_index(std::string& index) {
  constexpr std::size_t checksum_at = 16 + sizeof(std::uint32_t);
  constexpr std::size_t body_at = checksum_at + sizeof(std::uint64_t);
  if (index.size() < body_at) return;
  const std::uint64_t checksum = XXH3_64bits(index.data() + body_at, index.size() - body_at);
  std::memcpy(index.data() + checksum_at, &checksum, sizeof checksum);
}

// Written from docs/save-format.md alone, so it checks that page too.
void reseal(std::string& save) {
  constexpr std::size_t signature_size = 16;
  std::array<std::uint32_t, 3> seed{};  // The format, the number of blocks and a block's index.
  std::size_t at = signature_size + 2 * sizeof(std::uint32_t);
  if (save.size() < at) return;
  std::memcpy(seed.data(), save.data() + signature_size, at - signature_size);
  for (std::uint64_t size = 0; save.size() - at >= 2 * sizeof size; ++seed[2]) {
    std::memcpy(&size, save.data() + at, sizeof size);
    at += sizeof size;
    if (size > save.size() - at - sizeof size) return;
    const std::uint64_t checksum =
        XXH3_64bits_withSeed(save.data() + at, size, XXH3_64bits(seed.data(), sizeof seed));
    std::memcpy(save.data() + at + size, &checksum, sizeof checksum);
    at += size + sizeof checksum;
  }
}

}  // namespace kithost::fuzz
