#include "authoring/host.hpp"
#include "support/kits.hpp"

namespace kithost::test::loading {
namespace {

constexpr std::string_view imported_kind = R"(id: sketches
version: 1.0.0
library: sketches
abi: "1.1"
content:
  sketch:
    folder: sketches
    extensions: [txt]
    importer: sketches_importer
    schema: {type: object, additionalProperties: false, properties: {size: {type: integer, default: 1}}})";

class ImportHookTest : public ::testing::Test {
 protected:
  ImportHookTest() {
    box.write("kits/sketches/kit.yaml", imported_kind);
    box.write("content/sketches/boat.txt", "");
    box.write("content/sketches/own.yaml", "size: 2");
  }

  Project read(const ImportHook& hook) {
    return read_project(disk_files(), box.folder(), {}, {}, faults, nullptr, nullptr, hook);
  }

  Sandbox box{"{sketches: {}}"};
  Diagnostics faults;
};

TEST_F(ImportHookTest, GetsOnlyDocumentsWithAFileAndItsResultsPassTheSchema) {
  std::vector<std::string> ids;
  const Project project = read([&](Project&, std::span<ImportJob> jobs, Diagnostics&) {
    for (ImportJob& job : jobs) {
      ids.push_back(job.id);
      *job.document = Value::map();
      job.is_done = true;
    }
  });
  EXPECT_EQ(ids, std::vector<std::string>{"boat"});
  EXPECT_EQ(project.documents.at(0), yaml("{boat: {size: 1}, own: {size: 2}}"));
  EXPECT_TRUE(faults.empty());
}

TEST_F(ImportHookTest, WithoutOneADocumentIsLeftUnchecked) {
  const Project project = read({});
  EXPECT_TRUE(faults.empty());
  EXPECT_EQ(project.documents.at(0)["boat"], yaml("file: boat.txt"));
}

}  // namespace
}  // namespace kithost::test::loading
