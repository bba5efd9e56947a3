#include <gtest/gtest.h>

#include "runtime/opening.hpp"
#include "support/sandbox.hpp"

namespace kithost::test {
namespace {

// A document that was parsed again has a new copy of its text.
TEST(Reload, ParsesOnlyTheFilesThatChanged) {
  const Sandbox box("{game.engine: {}}");
  box.write("content/archetypes/same.yaml", "tags: [old]");
  box.write("content/archetypes/edited.yaml", "tags: [old]");
  Session session = box.start();
  const auto tags_of = [&](const char* id) {
    const Catalog& catalog = session.project().catalog;
    const Declaration& kind = *catalog.search(KH_KIND_CONTENT, "archetype").found;
    return session.project().documents[catalog.index_of(kind)][id]["tags"];
  };
  const Value same = tags_of("same");
  box.write("content/archetypes/edited.yaml", "tags: [new]");
  reload_files(session);
  ASSERT_TRUE(same.location.file);
  EXPECT_EQ(tags_of("same").location.file, same.location.file);
  EXPECT_EQ(tags_of("edited"), yaml("[new]"));
}

}  // namespace
}  // namespace kithost::test
