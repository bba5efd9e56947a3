#include "documents/documents.hpp"
#include "support.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace kithost;
  SaveData save{std::string(fuzz::text_of(data, size))};
  fuzz::reseal(save.bytes);

  std::optional<Session> world;
  try {
    fuzz::require(is_utf8(to_json(describe_save(save))), "a description is UTF-8");
    world.emplace(fuzz::game(), SessionOptions{.save = save, .uses_slots = false});
    diff_saves(save, world->save());
    world->step(3);
  } catch (const Error& error) {
    fuzz::require(error.diagnostics().has_errors(), "a refusal says why");
    return 0;
  }
  // Whatever was let in must be a sound world, which saves and loads as any other does.
  const SaveData again = world->save();
  Session twin(fuzz::game(), {.save = again, .uses_slots = false});
  fuzz::require(twin.hash() == world->hash(), "a loaded world hashes as it was saved");
  fuzz::require(twin.save().bytes == again.bytes, "equal worlds give equal saves");
  fuzz::require(describe_world(twin.world())["tick"] == describe_world(world->world())["tick"],
                "a loaded world can be shown");
  return 0;
}
