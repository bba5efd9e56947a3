// The input is a game's bundle.index. One that reads is put into a real bundle, which is then
// played.

#include "documents/bytes.hpp"
#include "project/bundle_index.hpp"
#include "support.hpp"

namespace {

using namespace kithost;

/// Whether the document decodes. One that does must survive being encoded again.
bool decodes(const std::string& bytes) {
  const auto decode = [](const std::string& encoded) {
    return decode_located(encoded, [](std::string_view name) {
      return std::make_shared<const SourceFile>(SourceFile{std::string(name), ""});
    });
  };
  Value document;
  try {
    document = decode(bytes);
  } catch (const Damaged&) {
    return false;
  }
  const std::string again =
      encode_located(document, [](const SourceFile& file) { return file.path; });
  fuzz::require(to_json(decode(again)) == to_json(document), "a document survives being encoded");
  return true;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::string bytes(fuzz::text_of(data, size));
  fuzz::reseal_index(bytes);
  BundleIndex index;
  if (test::faults_of([&] { index = read_bundle_index(bytes, "input"); }).has_errors()) return 0;
  const std::string written = write_bundle_index(index);
  fuzz::require(write_bundle_index(read_bundle_index(written, "again")) == written,
                "an index survives being written");
  // Opening a game is slow, so it is left for the inputs that get furthest.
  for (const auto& [path, file] : index.files) {
    if (!file.document.empty() && !decodes(file.document)) return 0;
  }

  fuzz::bundle().write(bundle_index_name, bytes);
  GamePtr game;
  const Diagnostics errors = test::faults_of([&] { game = fuzz::bundle().open(); });
  fuzz::require((game != nullptr) != errors.has_errors(), "a bundle opens or says why not");
  fuzz::require(is_utf8(to_json(to_value(errors))) && !render(errors).empty() == !game,
                "its errors can be shown");
  if (!game) return 0;
  std::optional<Session> world;
  // Damaged content may be a game whose own rules stop it.
  const Diagnostics failure = test::faults_of([&] {
    world.emplace(game, SessionOptions{.uses_slots = false});
    world->step(3);
  });
  if (!failure.has_errors() && world) fuzz::require_sound(*world);
  return 0;
}
