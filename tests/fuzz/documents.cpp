// The first byte picks the syntax. A document that parses is also tried as a schema and a manifest.

#include "documents/documents.hpp"
#include "manifest/manifest.hpp"
#include "support.hpp"
#include "yaml/yaml.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace kithost;
  if (size == 0) return 0;
  const std::string_view text = fuzz::text_of(data + 1, size - 1);
  Diagnostics diagnostics;
  const auto value =
      parse_document(text, data[0] % 2 == 0 ? Syntax::yaml : Syntax::json, "input", diagnostics);
  fuzz::require(value.has_value() != diagnostics.has_errors(),
                "a document is read or refused, never both");
  if (value) {
    Diagnostics unexpected;
    const auto again = parse_document(to_json(*value), Syntax::json, "again", unexpected);
    fuzz::require(again ? *again == *value : unexpected.all().front().code == "limit-exceeded",
                  "a value survives being written as JSON");
    if (const auto schema = Schema::compile(*value, diagnostics)) {
      Value instance =
          (*value)["examples"].items().empty() ? *value : (*value)["examples"].items()[0];
      schema->apply(instance, "the input", diagnostics);
    }
    parse_manifest(*value, "input", diagnostics);
  }
  fuzz::require(is_utf8(render(diagnostics)), "diagnostics are UTF-8");
  return 0;
}
