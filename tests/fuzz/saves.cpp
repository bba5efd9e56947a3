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
  fuzz::require_sound(*world);
  return 0;
}
