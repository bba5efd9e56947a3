// Writes first inputs for each target, under the folder that it is given.

#include <fstream>

#include "project/bundle_index.hpp"
#include "support.hpp"

namespace {

namespace fs = std::filesystem;
using namespace kithost;

void write(const fs::path& folder, const std::string& name, std::string_view bytes) {
  fs::create_directories(folder);
  std::ofstream(folder / name, std::ios::binary) << bytes;
}

void write_documents(const fs::path& folder) {
  for (const char* name : {"kits/weather/kit.yaml", "kits/game.engine/kit.yaml",
                           "tests/fixtures/save_rich/kit.yaml", "games/valley/game.yaml"}) {
    const std::string text = SaveData::read(test::source_dir() / name).bytes;
    const std::string stem = fs::path(name).parent_path().filename().string();
    write(folder, stem + ".yaml", "0" + text);
    write(folder, stem + ".json", "1" + to_json(test::yaml(text), 1));
  }
  write(folder, "features.yaml",
        "0---\nbase: &b {a: 0x1F, b: !!str 2, c: [1.5e3, ~, 'it''s', \"\\u00e9\"]}\n"
        "more:\n  <<: *b\n  ? d\n  : |+\n    text\n  e: >-\n    folded\n...\n");
  write(
      folder, "schema.yaml",
      "0$id: http://a/b\ndefinitions: {n: {type: object, properties: {next: {$ref: "
      "'#/definitions/n'}}}}\n"
      "properties:\n  a: {oneOf: [{pattern: '^a+$'}, {multipleOf: 0.1}], default: 1}\n"
      "  b: {items: [{const: 1}], additionalItems: {$ref: '#/definitions/n'}, uniqueItems: true}\n"
      "if: {required: [a]}\nthen: {dependencies: {a: [b]}}\npropertyNames: {refersTo: x}\n"
      "examples: [{a: aa, b: [1, {next: {}}]}]\n");
}

void write_ranges(const fs::path& folder) {
  int number = 0;
  for (const char* text : {"1.2.3\n^1.0", "0.2.0-beta.1+b7\n>=0.2.0-alpha <1 || ~0.1.x",
                           "2.0.0\n1.2 - 2", "3.1.4\n*"}) {
    write(folder, std::to_string(++number), text);
  }
}

void write_expressions(const fs::path& folder) {
  int number = 0;
  for (const char* text :
       {"v.n * 2 + player.hp % 2 - -v.x / 3", "v.big + v.n", "'slot' + v.n + v.text",
        "if(v.yes and not v.n in [1, 2.5] or foe.hp >= 3, route.points[1].y, v.map['b'][0])",
        "clamp(hypot(player.transform.x, sqrt(abs(v.x))), min(1, 2), max(3, ceil(4.5)))",
        "lerp(sin(30), cos(60), atan2(1, 2)) != round(floor(sign(1e3)))",
        "len(range(2, v.n)) + config.game.engine.tick.hz"}) {
    write(folder, std::to_string(++number), text);
  }
}

void write_migrations(const fs::path& folder) {
  write(folder, "written", R"(0- version: 2.0.0
  rename: {item/a: c, scene/a: c, quest/a: c, var/run.a: run.c, instance/b/a: c}
- version: 3.0.0
  remove: [instance/c/a]
  then: [{count_item: a, as: n}, {give_item: {item: c, count: =n + 1, to: player}}]
)");
  // In the target's short form: a rename of each kind, and then a removal and an action.
  write(folder, "picked", "12002210222022302650284009202");
}

void write_bundles(const fs::path& folder) {
  const std::string bytes = fuzz::bundle().read(std::string(bundle_index_name));
  std::string resealed = bytes;
  resealed[20] ^= 1;
  fuzz::reseal_index(resealed);
  fuzz::require(resealed == bytes, "an index's checksum is as the manual says");
  write(folder, "whole", bytes);
  // Without the source text, more of the damage falls where it matters.
  BundleIndex index = read_bundle_index(bytes, "seed");
  for (auto& [path, file] : index.files) file.text.clear();
  write(folder, "bare", write_bundle_index(index));
}

void write_runs(const fs::path& folder) {
  fs::create_directories(folder / "replays");
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    const RecordOptions record{folder / "replays" / std::to_string(seed), true,
                               seed == 1 ? 8U : 0U};
    Session world(fuzz::game(), {.seed = seed, .record = record, .uses_slots = false});
    world.call("stir", static_cast<std::int64_t>(seed * 4));
    world.call("shift");
    world.step(3);
    world.call("alarm", 9);
    world.call("write", "a line");
    world.set("story.key", test::yaml("{a: [1, 2.5, text]}"));
    const SaveData save = world.save();
    std::string resealed = save.bytes;
    resealed.back() ^= 1;
    fuzz::reseal(resealed);
    fuzz::require(resealed == save.bytes, "the checksums are as the manual says");
    write(folder / "saves", std::to_string(seed), save.bytes);
    if (seed == 2) world.load(save);
    world.step(2);
    world.stop_recording();
  }
}

}  // namespace

int main(int argc, char** argv) try {
  fuzz::require(argc == 2, "a folder is given");
  const fs::path folder = argv[1];
  write_documents(folder / "documents");
  write_ranges(folder / "ranges");
  write_expressions(folder / "expressions");
  write_migrations(folder / "migrations");
  write_bundles(folder / "bundles");
  write_runs(folder);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
